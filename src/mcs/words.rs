//! The bit-parallel recurrence on machine words.

use super::{Run, Symbol};

/// Visits the steps of each word of `b`, for each symbol of `a`.
fn sweep<T: Symbol>(a: &[T], b: &[T], mut visit: impl FnMut(u64)) -> usize {
    let mut carries = vec![false; a.len()];
    for chunk in b.chunks(64) {
        let mut flat = u64::MAX;
        for (symbol, carry) in a.iter().zip(&mut carries) {
            let bits = chunk.iter().rev();
            let matches = bits.fold(0, |bits, other| bits << 1 | u64::from(other == symbol));
            let sum = u128::from(flat) + u128::from(flat & matches) + u128::from(*carry);
            *carry = sum >> 64 != 0;
            flat = sum as u64 | (flat & !matches);
            visit(!flat);
        }
    }
    carries.into_iter().filter(|&carry| carry).count()
}

pub(super) fn length<T: Symbol>(a: &[T], b: &[T]) -> usize {
    sweep(a, b, |_| {})
}

pub(super) fn align_leftmost<T: Symbol>(a: &[T], b: &[T]) -> Vec<Run> {
    let reversed = |symbols: &[T]| symbols.iter().rev().copied().collect::<Vec<T>>();
    let mut steps = Vec::new();
    sweep(&reversed(a), &reversed(b), |word| steps.push(word));
    let (mut runs, mut from) = (Vec::<Run>::new(), 0);
    for i in 0..a.len() {
        let stops = |&j: &usize| {
            let (row, column) = (a.len() - 1 - i, b.len() - 1 - j);
            a[i] == b[j] || steps[column / 64 * a.len() + row] >> (column % 64) & 1 == 1
        };
        let Some(j) = (from..b.len()).find(stops).filter(|&j| a[i] == b[j]) else {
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
