//! Nearly equal pairs: Myers's O(ND) search, on a budget.
//!
//! Front `d` holds, for each `x` in `0..=d`, the most pairs that can be made from the start while
//! skipping `x` symbols of `a` and `d - x` of `b`:
//!
//! ```text
//! pairs = max(front[d - 1][x - 1], front[d - 1][x])
//! front[d][x] = pairs + common_prefix(a[pairs + x..], b[pairs + d - x..])
//! ```

use fearless_simd::{Level, Simd};

use super::band::Guess;
use super::level::dispatch;
use super::symbol::{Symbol, common_prefix, common_suffix, glance};
use super::trace::Trace;

/// The distance up to which the search beats a band, given the shorter length.
pub(super) fn length_budget(len: usize) -> usize {
    match len {
        ..=128 => 0,
        _ => (2 * len.isqrt() + len / 128).min(align_budget(len)),
    }
}

/// The same for an alignment, which costs the bit-parallel paths more than it costs the search.
pub(super) fn align_budget(len: usize) -> usize {
    match len {
        ..=128 => 0,
        _ => (len * (4 + len / 128).min(16)).isqrt(),
    }
}

/// Finds the distance, and appends each front before the last to `fronts`.
///
/// An eighth of the budget is granted outright and the rest in step with the progress made, so
/// that unrelated pairs waste little.
fn search<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    budget: usize,
    mut fronts: Option<&mut Vec<u32>>,
) -> Result<usize, Guess> {
    let (shorter, difference) = (a.len().min(b.len()), a.len().abs_diff(b.len()));
    if difference >= budget || u32::try_from(shorter).is_err() {
        return Err(Guess::default());
    }
    let (granted, pairs_per_skip) = (budget / 8 + 1, (shorter / budget).max(1));
    let (mut front, mut most) = (Vec::with_capacity(budget.min(256)), 0);
    dispatch!(level, simd => loop {
        let distance = front.len();
        front.push(0);
        advance(simd, a, b, &mut front);
        if distance >= difference {
            let x = (distance + a.len() - b.len()) / 2;
            if 2 * front[x] as usize + distance >= a.len() + b.len() {
                return Ok(distance);
            }
        }
        let progress_due = distance.saturating_sub(granted) * pairs_per_skip;
        if most < progress_due {
            most = front.iter().fold(0, |most, &pairs| pairs.max(most)) as usize;
        }
        if most < progress_due {
            // Half of the skips are on the shorter side. So small a sample needs a margin.
            return Err(Guess::new(distance * 2 / 3, most + distance / 2, shorter));
        }
        if let Some(fronts) = &mut fronts {
            fronts.extend_from_slice(&front);
        }
    })
}

/// Turns one front, with a zero after it, into the next.
#[inline(always)]
fn advance<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T], front: &mut [u32]) {
    let (mut left, distance) = (0, front.len() - 1);
    for (x, entry) in front.iter_mut().enumerate() {
        let pairs = left.max(*entry);
        left = *entry;
        let (i, j) = (pairs as usize + x, pairs as usize + distance - x);
        *entry = pairs
            + match glance(simd, a, i, b, j) {
                Some(len) => len,
                None => common_prefix(simd, &a[i.min(a.len())..], &b[j.min(b.len())..]) as u32,
            };
    }
}

/// The length, unless the search runs out of `budget`.
pub(super) fn length<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    budget: usize,
) -> Result<usize, Guess> {
    let distance = search(level, a, b, budget, None)?;
    Ok((a.len() + b.len() - distance) / 2)
}

/// Traces an alignment that is rightmost in `a`, unless the search runs out of `budget`.
pub(super) fn align<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    budget: usize,
    trace: &mut Trace,
) -> Result<(), Guess> {
    let mut fronts = Vec::with_capacity(budget.min(16).pow(2));
    let mut distance = search(level, a, b, budget, Some(&mut fronts))?;
    dispatch!(level, simd => {
        let (mut i, mut j) = (a.len(), b.len());
        loop {
            let len = common_suffix(simd, &a[..i], &b[..j]);
            (i, j) = (i - len, j - len);
            trace.push(i, j, len);
            if i == 0 || j == 0 {
                return Ok(());
            }
            let x = (distance + i - j) / 2;
            let before = &fronts[distance * (distance - 1) / 2..][..distance];
            if before.get(x).is_some_and(|&pairs| pairs as usize + x >= i) {
                j -= 1;
            } else {
                i -= 1;
            }
            distance -= 1;
        }
    })
}
