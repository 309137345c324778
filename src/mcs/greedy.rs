//! Nearly equal pairs: Myers's O(ND) search, on a budget.
//!
//! Front `d` holds, for each `x` in `0..=d`, the most pairs that can be made from the start while
//! skipping `x` symbols of `a` and `d - x` of `b`:
//!
//! ```text
//! pairs = max(front[d - 1][x - 1], front[d - 1][x])
//! front[d][x] = pairs + common_prefix(a[pairs + x..], b[pairs + d - x..])
//! ```

use fearless_simd::{Level, Simd, dispatch};

use super::symbol::{Symbol, common_prefix, common_suffix};
use super::trace::Trace;

/// The distance up to which the search beats the bit-parallel paths.
pub(super) fn budget(a_len: usize, b_len: usize) -> usize {
    let len = a_len.min(b_len);
    (len * (len / 128).min(6)).isqrt()
}

/// Finds the distance, showing each front before the last to `keep`.
///
/// A fifth of the budget is granted outright and the rest in step with the progress made, so that
/// unrelated pairs waste little.
#[inline(always)]
fn search<S: Simd, T: Symbol>(
    simd: S,
    a: &[T],
    b: &[T],
    budget: usize,
    mut keep: impl FnMut(&[usize]),
) -> Option<usize> {
    if a.len().abs_diff(b.len()) > budget {
        return None;
    }
    let pairs_per_skip = a.len().min(b.len()) / budget.max(1);
    let mut front = Vec::with_capacity(budget + 1);
    for distance in 0..=budget {
        front.push(0);
        let (mut left, mut most) = (0, 0);
        for (x, entry) in front.iter_mut().enumerate() {
            let pairs = left.max(*entry);
            left = *entry;
            *entry = match (a.get(pairs + x..), b.get(pairs + distance - x..)) {
                (Some(a), Some(b)) => pairs + common_prefix(simd, a, b),
                _ => pairs,
            };
            most = most.max(*entry);
        }
        if 2 * most + distance >= a.len() + b.len() {
            return Some(distance);
        }
        if distance.saturating_sub(budget / 5) * pairs_per_skip > most {
            break;
        }
        keep(&front);
    }
    None
}

/// The length, unless the search runs out of `budget`.
pub(super) fn length<T: Symbol>(level: Level, a: &[T], b: &[T], budget: usize) -> Option<usize> {
    let distance = dispatch!(level, simd => search(simd, a, b, budget, |_| {}))?;
    Some((a.len() + b.len() - distance) / 2)
}

/// An alignment that is rightmost in `a`, unless the search runs out of `budget`.
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T], budget: usize) -> Option<Trace> {
    let mut fronts = Vec::new();
    dispatch!(level, simd => {
        let mut distance = search(simd, a, b, budget, |front| fronts.extend_from_slice(front))?;
        let mut trace = Trace::with_capacity(distance + 1);
        let (mut i, mut j) = (a.len(), b.len());
        loop {
            let len = common_suffix(simd, &a[..i], &b[..j]);
            (i, j) = (i - len, j - len);
            trace.push(i, j, len);
            if i == 0 || j == 0 {
                return Some(trace);
            }
            let x = (distance + i - j) / 2;
            let before = &fronts[distance * (distance - 1) / 2..][..distance];
            if before.get(x).is_some_and(|&pairs| pairs + x >= i) {
                j -= 1;
            } else {
                i -= 1;
            }
            distance -= 1;
        }
    })
}
