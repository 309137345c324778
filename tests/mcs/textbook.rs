//! The quadratic table, as an independent reference.

/// The pairs of a longest common subsequence, each as early as possible in `a`, then in `b`.
pub(crate) fn leftmost<T: Eq>(a: &[T], b: &[T]) -> Vec<(usize, usize)> {
    // `table[i][j]` is the length for `a[i..]` and `b[j..]`.
    let mut table = vec![vec![0u16; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            table[i][j] = if a[i] == b[j] {
                table[i + 1][j + 1] + 1
            } else {
                table[i + 1][j].max(table[i][j + 1])
            };
        }
    }
    let (mut pairs, mut from) = (Vec::new(), 0);
    for i in 0..a.len() {
        let is_optimal = |&j: &usize| a[i] == b[j] && table[i + 1][j + 1] + 1 == table[i][from];
        if let Some(j) = (from..b.len()).find(is_optimal) {
            pairs.push((i, j));
            from = j + 1;
        }
    }
    pairs
}
