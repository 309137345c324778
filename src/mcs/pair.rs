//! Choosing the path for one pair.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::band::{Band, Guess};
use super::coded::{Buffers, Coded, Narrow, narrowed};
use super::replay::{self, CELLS_PER_SYMBOL};
use super::strip::Strip;
use super::symbol::{Symbol, common_prefix, common_suffix};
use super::trace::{Run, Trace};
use super::words::{self, BLOCK, TINY};
use super::{greedy, table};

/// The widest band, in diagonals, that words sweep faster than strips do.
const MAX_NARROW: usize = 400;

/// The lengths of the common prefix and of the common suffix, which goes first where they overlap.
#[inline(always)]
fn affixes<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> (usize, usize) {
    let suffix = common_suffix(simd, a, b);
    (
        common_prefix(simd, a, b).min(a.len().min(b.len()) - suffix),
        suffix,
    )
}

/// Whether a table would not repay its making, for which wide symbols must first be recoded.
#[inline(always)]
fn suits_words<T>(shorter: usize, longer: usize) -> bool {
    shorter <= BLOCK || size_of::<T>() > 1 && longer <= 2 * BLOCK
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
        dispatch!(level, simd => words::tiny_length(simd, a, b))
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
        prefix + suffix + if b.len() <= TINY || size_of::<T>() == 1 && b.len() <= BLOCK {
            words::block_length(simd, a, b)
        } else {
            long_length(level, a, b, least.saturating_sub(prefix + suffix))
        }
    })
}

#[inline(never)]
fn long_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    if suits_words::<T>(a.len(), b.len()) {
        return match narrowed(level, a, b, &mut Narrow::new()) {
            Some((a, b)) => length(level, a, b, least),
            None => words::length(level, a, b, least),
        };
    }
    // One block of a table is as quick as the search is at its best.
    let budget = if b.len() > table::BLOCK {
        greedy::length_budget(a.len())
    } else {
        0
    };
    greedy::length(level, a, b, budget).unwrap_or_else(|guess| {
        match Coded::new(level, a, b, &mut Buffers::default()) {
            Coded::Bytes(a, b) => bytes_length(level, a, b, least, guess),
            coded => strips_length(level, coded, least, guess).unwrap_or(0),
        }
    })
}

/// The same for bytes, once the search has given up.
fn bytes_length(level: Level, a: &[u8], b: &[u8], mut least: usize, guess: Guess) -> usize {
    let is_narrow = |least| a.len() + b.len() - 2 * least <= MAX_NARROW.min(b.len() / 3);
    let likely = a.len().saturating_sub(guess.0 + guess.0 / 4);
    if guess.0 > 0 && likely > least && is_narrow(likely) {
        let found = words::length(level, a, b, likely);
        if found >= likely {
            return found;
        }
        // The band was too narrow to prove it, but the answer is no less.
        least = least.max(found);
    }
    if is_narrow(least) {
        words::length(level, a, b, least)
    } else if b.len() <= table::MAX_LENGTH {
        table::length(a, b)
    } else {
        strips_length(level, Coded::Bytes(a, b), least, guess).unwrap_or(0)
    }
}

/// The length, if it is at least `least`, which neither sequence may be shorter than.
pub(super) fn strips_length(
    level: Level,
    coded: Coded<'_>,
    least: usize,
    guess: Guess,
) -> Option<usize> {
    let strip = &mut Strip::new(level, coded.alphabet_len());
    match coded {
        Coded::Bytes(a, b) => Band { a, b, least }.length(strip, guess),
        Coded::Wide(a, b, _) => Band { a, b, least }.length(strip, guess),
    }
}

/// Traces an alignment that is rightmost in `a`.
pub(super) fn strips_align(
    level: Level,
    coded: Coded<'_>,
    guess: Guess,
    cells_per_symbol: usize,
    trace: &mut Trace,
) {
    let strip = &mut Strip::new(level, coded.alphabet_len());
    match coded {
        Coded::Bytes(a, b) => replay::align(a, b, strip, guess, cells_per_symbol, trace),
        Coded::Wide(a, b, _) => replay::align(a, b, strip, guess, cells_per_symbol, trace),
    }
}

/// Traces an alignment that is rightmost in `a`, and depends on the sequences alone.
#[inline(never)]
fn trace_untrimmed<T: Symbol>(level: Level, a: &[T], b: &[T], trace: &mut Trace) {
    let shorter = a.len().min(b.len());
    if suits_words::<T>(shorter, a.len().max(b.len())) {
        return match narrowed(level, a, b, &mut Narrow::new()) {
            Some((a, b)) => trace_untrimmed(level, a, b, trace),
            None => words::align(level, a, b, trace),
        };
    }
    let Err(guess) = greedy::align(level, a, b, greedy::align_budget(shorter), trace) else {
        return;
    };
    match Coded::new(level, a, b, &mut Buffers::default()) {
        Coded::Bytes(a, b) if a.len().max(b.len()) <= table::MAX_ALIGN => {
            table::align(level, a, b, trace)
        }
        coded => strips_align(level, coded, guess, CELLS_PER_SYMBOL, trace),
    }
}

/// Traces an alignment that is rightmost in `a`, ahead of what `trace` holds.
#[inline(always)]
fn trace_rest<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T], trace: &mut Trace) {
    if a.len().max(b.len()) <= TINY {
        words::tiny_align(simd, a, b, trace);
    } else {
        trace_untrimmed(simd.level(), a, b, trace);
    }
}

/// Some optimal alignment, which depends on the sequences alone.
#[inline]
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    if a == b && !a.is_empty() {
        let len = a.len();
        return vec![Run { a: 0, b: 0, len }];
    }
    dispatch!(level, simd => {
        let is_tiny = a.len().max(b.len()) <= TINY;
        let (prefix, suffix) = if is_tiny { (0, 0) } else { affixes(simd, a, b) };
        let (a, b) = (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]);
        let mut trace = Trace::for_shorter(a.len().min(b.len()));
        trace.origin = (prefix, prefix);
        trace.push(a.len(), b.len(), suffix);
        trace_rest(simd, a, b, &mut trace);
        trace.origin = (0, 0);
        trace.push(0, 0, prefix);
        trace.into_forward_runs()
    })
}

/// The leftmost alignment: the mirror image of the rightmost one of the reversed sequences.
pub(super) fn align_leftmost<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    let mut runs = dispatch!(level, simd => {
        // Trimming the suffix too would break ties the other way.
        let prefix = common_prefix(simd, a, b);
        let mut reversed = SmallVec::<[T; 2 * BLOCK]>::new();
        reversed.extend_from_slice(&b[prefix..]);
        reversed.extend_from_slice(&a[prefix..]);
        reversed.reverse();
        let (a, b) = reversed.split_at(a.len() - prefix);
        let mut trace = Trace::for_shorter(a.len().min(b.len()));
        trace.push(a.len(), b.len(), prefix);
        trace_rest(simd, a, b, &mut trace);
        // A walk within one word is rightmost in `b` already.
        if b.len() > 64 {
            trace = trace.postponed(b);
        }
        trace.into_runs()
    });
    for run in &mut runs {
        (run.a, run.b) = (a.len() - run.a - run.len, b.len() - run.b - run.len);
    }
    runs
}
