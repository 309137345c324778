//! Nearly equal pairs: Myers's O(ND) search, on a budget.
//!
//! Front `d` holds, for each `x` in `0..=d`, the most pairs that can be made from the start while
//! skipping `x` symbols of `a` and `d - x` of `b`:
//!
//! ```text
//! pairs = max(front[d - 1][x - 1], front[d - 1][x])
//! front[d][x] = pairs + common_prefix(a[pairs + x..], b[pairs + d - x..])
//! ```
//!
//! Fronts from both ends meet after half the work, but leave no say in which alignment is found.

use std::mem;

use fearless_simd::Level;

use super::band::Guess;
use super::level::dispatch;
use super::symbol::{Symbol, common_prefix, common_suffix, differences};
use super::trace::{Goal, Trace};

/// The distance up to which the search beats the other paths, given the shorter length.
pub(super) fn budget(goal: Goal, len: usize) -> usize {
    // An alignment keeps every front, so the square of its budget must stay linear.
    let root = |times: usize| ((times * len) as f64).sqrt() as usize;
    match (goal, len) {
        (_, ..=128) | (Goal::Length, ..=248) => 0,
        (Goal::Length, _) => root(8) + len / 128,
        (Goal::Any, _) => root((8 + len / 128).min(16)),
        (Goal::Rightmost, _) => root((4 + len / 128).min(24)),
    }
}

/// The search from the start, or if `BACK` from the end.
#[derive(Default)]
struct End<const BACK: bool> {
    /// The latest front, after the earlier ones if they are kept.
    fronts: Vec<u32>,
    /// The entries of the latest.
    width: usize,
    /// The most pairs in it.
    most: usize,
}

impl<const BACK: bool> End<BACK> {
    fn front(&self) -> &[u32] {
        &self.fronts[self.fronts.len() - self.width..]
    }

    #[inline(always)]
    fn advance<T: Symbol>(&mut self, level: Level, a: &[T], b: &[T], goal: Goal) {
        let mut start = 0;
        if goal != Goal::Length {
            start = self.fronts.len();
            self.fronts.extend_from_within(start - self.width..);
        }
        self.fronts.push(0);
        self.width += 1;
        let front = &mut self.fronts[start..];
        self.most = dispatch!(level, simd => {
            // Both sides are cut to one length, so that one limit serves.
            let (len, lanes) = (a.len().min(b.len()), T::LANES);
            let (near_a, near_b) = if BACK { (&a[a.len() - len..], &b[b.len() - len..]) } else { (&a[..len], &b[..len]) };
            let (mut left, mut most, last) = (0, 0, near_a[lanes..].len());
            let mut y = front.len();
            for (x, entry) in front.iter_mut().enumerate() {
                y -= 1;
                let mut pairs = mem::replace(&mut left, *entry as usize).max(*entry as usize);
                let (i, j) = (pairs + x, pairs + y);
                // One comparison settles nearly every diagonal.
                pairs += 'slide: {
                    if let Some(from_a) = last.checked_sub(i) && let Some(from_b) = last.checked_sub(j) {
                        let (i, j) = if BACK { (from_a, from_b) } else { (i, j) };
                        match differences(simd, &near_a[i..i + lanes], &near_b[j..j + lanes]) {
                            0 => {}
                            bits if BACK => break 'slide bits.leading_zeros() as usize + lanes - 32,
                            bits => break 'slide bits.trailing_zeros() as usize,
                        }
                    }
                    let (i, j) = (i.min(a.len()), j.min(b.len()));
                    match BACK {
                        false => common_prefix(simd, &a[i..], &b[j..]),
                        true => common_suffix(simd, &a[..a.len() - i], &b[..b.len() - j]),
                    }
                };
                (*entry, most) = (pairs as u32, most.max(pairs));
            }
            most
        });
    }

    /// Walks from `i` and `j` symbols away to this end, and shows `found` where each run is nearest.
    fn retrace<T: Symbol>(
        &self,
        level: Level,
        a: &[T],
        b: &[T],
        (mut i, mut j): (usize, usize),
        mut found: impl FnMut(usize, usize, usize),
    ) {
        let mut distance = self.width - 1;
        dispatch!(level, simd => loop {
            let len = match BACK {
                false => common_suffix(simd, &a[..i], &b[..j]),
                true => common_prefix(simd, &a[a.len() - i..], &b[b.len() - j..]),
            };
            (i, j) = (i - len, j - len);
            found(i, j, len);
            if i == 0 || j == 0 {
                return;
            }
            let x = (distance + i - j) / 2;
            let before = &self.fronts[distance * (distance - 1) / 2..][..distance];
            let skips_b = before.get(x).is_some_and(|&pairs| pairs as usize + x >= i);
            (i, j, distance) = (i - usize::from(!skips_b), j - usize::from(skips_b), distance - 1);
        });
    }
}

/// The length, unless the search runs out of `budget`. It traces the alignment that `goal` asks for.
///
/// An eighth of the budget is granted outright and the rest in step with the progress made, so
/// that unrelated pairs waste little.
pub(super) fn search<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    budget: usize,
    goal: Goal,
    trace: &mut Trace,
) -> Result<usize, Guess> {
    let (shorter, total) = (a.len().min(b.len()), a.len() + b.len());
    if total - 2 * shorter >= budget || !(T::LANES..u32::MAX as usize).contains(&shorter) {
        return Err(Guess::default());
    }
    let (granted, pairs_per_skip) = (budget / 8 + 1, (shorter / budget).max(1));
    let (mut ahead, mut behind) = (End::<false>::default(), End::<true>::default());
    (ahead.fronts, behind.fronts) = (Vec::with_capacity(256), Vec::with_capacity(256));
    match goal {
        Goal::Rightmost => (behind.fronts, behind.width) = (vec![0], 1),
        _ => behind.advance(level, a, b, goal),
    }
    let (length, x) = loop {
        if goal != Goal::Rightmost && behind.width < ahead.width {
            behind.advance(level, a, b, goal);
        } else {
            ahead.advance(level, a, b, goal);
        }
        let (distance, most) = (ahead.width + behind.width - 2, ahead.most + behind.most);
        let length = (total - distance) / 2;
        if length <= most.min(shorter) && (total - distance) % 2 == 0 {
            // The two ends share out the skips of `a`.
            let skips = a.len() - length;
            let meets =
                |x: &usize| (ahead.front()[*x] + behind.front()[skips - x]) as usize >= length;
            if let Some(x) =
                ((skips + 1).saturating_sub(behind.width)..ahead.width.min(skips + 1)).find(meets)
            {
                break (length, x);
            }
        }
        if most < distance.saturating_sub(granted) * pairs_per_skip {
            // Half of the skips are on the shorter side. So small a sample needs a margin.
            return Err(Guess::new(distance * 2 / 3, most + distance / 2, shorter));
        }
    };
    if goal != Goal::Length {
        let pairs = ahead.front()[x] as usize;
        let (i, j) = (pairs + x, pairs + ahead.width - 1 - x);
        let mut later = Vec::with_capacity(behind.width);
        behind.retrace(level, a, b, (a.len() - i, b.len() - j), |i, j, len| {
            later.push((i + len, j + len, len))
        });
        for &(i, j, len) in later.iter().rev() {
            trace.push(a.len() - i, b.len() - j, len);
        }
        ahead.retrace(level, a, b, (i, j), |i, j, len| trace.push(i, j, len));
    }
    Ok(length)
}
