//! The maximal common subsequence (MCS), better known as the longest common subsequence.

/// A stretch of symbols that both sequences share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Where the run starts in the first sequence.
    pub a: usize,
    /// Where the run starts in the second sequence.
    pub b: usize,
    /// How many symbols it holds.
    pub len: usize,
}

fn table<T: Eq>(a: &[T], b: &[T]) -> Vec<Vec<usize>> {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            table[i][j] = if a[i] == b[j] {
                table[i + 1][j + 1] + 1
            } else {
                table[i + 1][j].max(table[i][j + 1])
            };
        }
    }
    table
}

/// The length of a longest common subsequence.
pub fn length<T: Eq>(a: &[T], b: &[T]) -> usize {
    table(a, b)[0][0]
}

/// A longest common subsequence, each pair as early as possible in `a`, then in `b`.
pub fn align_leftmost<T: Eq>(a: &[T], b: &[T]) -> Vec<Run> {
    let table = table(a, b);
    let (mut runs, mut from) = (Vec::<Run>::new(), 0);
    for i in 0..a.len() {
        let fits = |&j: &usize| a[i] == b[j] && table[i + 1][j + 1] + 1 == table[i][from];
        let Some(j) = (from..b.len()).find(fits) else {
            continue;
        };
        match runs.last_mut() {
            Some(run) if (run.a + run.len, run.b + run.len) == (i, j) => run.len += 1,
            _ => runs.push(Run { a: i, b: j, len: 1 }),
        }
        from = j + 1;
    }
    runs
}
