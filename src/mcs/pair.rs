//! Choosing the path for one pair.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd};
use smallvec::SmallVec;

use super::band::{self, Guess};
use super::blocks::{self, BLOCK};
use super::coded::{self, Buffer, Coded};
use super::greedy;
use super::level::dispatch;
use super::replay::{self, CELLS_PER_SYMBOL};
use super::strip::NARROW_CAPACITY;
use super::symbol::{Symbol, common_prefix, common_suffix};
use super::trace::{Goal, Run, Trace};
use super::words::{self, LONGEST, SHORT, TINY, WORD};

/// The widest band, in diagonals, that blocks sweep sooner than strips do.
const MAX_BAND: usize = 5 * BLOCK / 2;
/// The most cells for which blocks, which keep them all, align sooner than strips do.
const MAX_CELLS: usize = 2560 * 2560;

/// The lengths of the common prefix and of the common suffix, which goes first where they overlap.
#[inline(always)]
fn affixes<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> (usize, usize) {
    let suffix = common_suffix(simd, a, b);
    let rest = a.len().min(b.len()) - suffix;
    (common_prefix(simd, a, b).min(rest), suffix)
}

/// The length if it is at least `least`, and otherwise some smaller number.
#[inline]
pub(super) fn length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    let (a, b) = select_unpredictable(a.len() <= b.len(), (a, b), (b, a));
    if b.len() > TINY {
        trimmed_length(level, a, b, least)
    } else if size_of::<T>() > 1 && a == b {
        a.len()
    } else {
        // Trimming would cost names more than it saves.
        words::tiny_length(level, a, b)
    }
}

/// The same, where `a` is the shorter.
fn trimmed_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    if a.len() < least {
        return 0;
    }
    dispatch!(level, simd => {
        let (prefix, suffix) = affixes(simd, a, b);
        let (a, b) = (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]);
        prefix + suffix + match T::as_bytes(a).zip(T::as_bytes(b)) {
            Some((a, b)) if const { size_of::<T>() == 1 } && b.len() <= LONGEST => words::length(simd, a, b),
            _ => long_length(level, a, b, least.saturating_sub(prefix + suffix)),
        }
    })
}

#[inline(never)]
fn long_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    if b.len() <= TINY {
        return words::tiny_length(level, a, b);
    }
    let budget = greedy::budget(Goal::Length, a.len());
    let guess = match greedy::search(level, a, b, budget, Goal::Length, &mut Trace::default()) {
        Ok(length) => return length,
        Err(guess) => guess,
    };
    match coded::bytes(level, a, b, &mut Buffer::new()) {
        Some((a, b)) if b.len() <= LONGEST => length(level, a, b, least),
        Some((a, b)) => bytes_length(level, a, b, least, guess),
        None => band::length(level, &Coded::new(a, b), least, guess).unwrap_or(0),
    }
}

/// The same for bytes, once the search has given up.
fn bytes_length(level: Level, a: &[u8], b: &[u8], mut least: usize, guess: Guess) -> usize {
    let width = |least| b.len().min(a.len() + b.len() - 2 * least);
    let likely = a.len().saturating_sub(guess.0 + guess.0 / 4);
    let is_narrow = width(likely) <= MAX_BAND.min(b.len() / 3);
    if is_narrow && b.len() > BLOCK && guess.0 > 0 && likely > least {
        let found = blocks::length(level, a, b, likely);
        if found >= likely {
            return found;
        }
        // The band was too narrow to prove it, but the answer is no less.
        least = least.max(found);
    }
    let fills_one_strip = (2 * BLOCK + 1..=NARROW_CAPACITY).contains(&width(least));
    if a.len() <= BLOCK || width(least) <= MAX_BAND && !fills_one_strip {
        blocks::length(level, a, b, least)
    } else {
        band::length(level, &Coded::new(a, b), least, guess).unwrap_or(0)
    }
}

/// Traces the alignment that `goal` asks for, ahead of what `trace` holds.
#[inline]
fn trace_untrimmed<T: Symbol>(level: Level, a: &[T], b: &[T], goal: Goal, trace: &mut Trace) {
    match (a.len().max(b.len()), T::as_bytes(a).zip(T::as_bytes(b))) {
        (..=TINY, _) => words::align_one::<T, TINY>(level, a, b, trace),
        (..=WORD, Some((a, b))) => words::align_one::<u8, WORD>(level, a, b, trace),
        (..=SHORT, Some((a, b))) => words::align(level, a, b, trace),
        _ => trace_long(level, a, b, goal, trace),
    }
}

#[inline(never)]
fn trace_long<T: Symbol>(level: Level, a: &[T], b: &[T], goal: Goal, trace: &mut Trace) {
    let shorter = a.len().min(b.len());
    let Err(guess) = greedy::search(level, a, b, greedy::budget(goal, shorter), goal, trace) else {
        return;
    };
    let suits_blocks = shorter <= SHORT || a.len().saturating_mul(b.len()) <= MAX_CELLS;
    match coded::bytes(level, a, b, &mut Buffer::new()) {
        Some((a, b)) if a.len().max(b.len()) <= SHORT => words::align(level, a, b, trace),
        Some((a, b)) if suits_blocks => blocks::align(level, a, b, trace),
        Some((a, b)) => replay::align(level, &Coded::new(a, b), guess, CELLS_PER_SYMBOL, trace),
        None => replay::align(level, &Coded::new(a, b), guess, CELLS_PER_SYMBOL, trace),
    }
}

/// Some optimal alignment, which depends on the sequences alone.
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    if a == b && !a.is_empty() {
        let len = a.len();
        return vec![Run { a: 0, b: 0, len }];
    }
    let (prefix, suffix) = match a.len().max(b.len()) {
        ..=TINY => (0, 0),
        _ => dispatch!(level, simd => affixes(simd, a, b)),
    };
    let (a, b) = (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]);
    let mut trace = Trace::for_shorter(a.len().min(b.len()));
    trace.origin = (prefix, prefix);
    trace.push(a.len(), b.len(), suffix);
    trace_untrimmed(level, a, b, Goal::Any, &mut trace);
    trace.origin = (0, 0);
    trace.push(0, 0, prefix);
    trace.into_forward_runs()
}

/// The leftmost alignment: the mirror image of the rightmost one of the reversed sequences.
pub(super) fn align_leftmost<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    // Trimming the suffix too would break ties the other way.
    let prefix = dispatch!(level, simd => common_prefix(simd, a, b));
    let mut reversed = SmallVec::<[T; 2 * SHORT]>::new();
    reversed.extend_from_slice(&b[prefix..]);
    reversed.extend_from_slice(&a[prefix..]);
    reversed.reverse();
    let (a_rest, b_rest) = reversed.split_at(a.len() - prefix);
    let mut trace = Trace::for_shorter(a_rest.len().min(b_rest.len()));
    trace.push(a_rest.len(), b_rest.len(), prefix);
    trace_untrimmed(level, a_rest, b_rest, Goal::Rightmost, &mut trace);
    // A walk within one word is rightmost in `b` already.
    if a_rest.len().max(b_rest.len()) > WORD {
        trace = trace.postponed(b_rest);
    }
    let mut runs = trace.into_runs();
    for run in &mut runs {
        (run.a, run.b) = (a.len() - run.a - run.len, b.len() - run.b - run.len);
    }
    runs
}
