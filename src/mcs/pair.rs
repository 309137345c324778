//! Choosing the path for one pair.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::band::{Band, Guess};
use super::coded::{Buffers, Coded};
use super::greedy;
use super::replay::{self, CELLS_PER_SYMBOL};
use super::strip::Strip;
use super::symbol::{Symbol, common_prefix, common_suffix};
use super::trace::{Run, Trace};
use super::words::{self, BLOCK, TABLED, TINY};

/// The lengths of the common prefix and of the common suffix, which goes first where they overlap.
#[inline(always)]
fn affixes<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> (usize, usize) {
    let suffix = common_suffix(simd, a, b);
    (
        common_prefix(simd, a, b).min(a.len().min(b.len()) - suffix),
        suffix,
    )
}

/// The length if it is at least `least`, and otherwise some smaller number.
#[inline]
pub(super) fn length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    let (a, b) = select_unpredictable(a.len() <= b.len(), (a, b), (b, a));
    if b.len() <= TINY {
        // Trimming would cost names more than it saves.
        dispatch!(level, simd => words::tiny_length(simd, a, b))
    } else {
        trimmed_length(level, a, b, least)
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
        prefix + suffix + if a.len() <= BLOCK {
            words::length(simd, a, b)
        } else {
            long_length(level, a, b, least.saturating_sub(prefix + suffix))
        }
    })
}

#[inline(never)]
fn long_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    // Below this size, a table gives the length as quickly as the search does at its best.
    let budget = if a.len() > TABLED / 2 {
        greedy::budget(a.len())
    } else {
        0
    };
    greedy::length(level, a, b, budget).unwrap_or_else(|guess| {
        match Coded::new(a, b, &mut Buffers::default()) {
            Coded::Bytes(a, b) if b.len() <= TABLED => words::tabled_length(level, a, b),

            coded => strips_length(level, coded, least, guess).unwrap_or(0),
        }
    })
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
    if shorter <= BLOCK {
        return words::align(level, a, b, trace);
    }
    let Err(guess) = greedy::align(level, a, b, greedy::budget(shorter), trace) else {
        return;
    };
    match Coded::new(a, b, &mut Buffers::default()) {
        Coded::Bytes(a, b) if a.len().max(b.len()) <= TABLED => {
            words::tabled_align(level, a, b, trace)
        }
        coded => strips_align(level, coded, guess, CELLS_PER_SYMBOL, trace),
    }
}

/// Traces the common suffix, and the common prefix if `trims_prefix`, around the rest.
fn trace<T: Symbol>(level: Level, a: &[T], b: &[T], trims_prefix: bool) -> Trace {
    dispatch!(level, simd => {
        let (mut prefix, mut suffix) = (0, 0);
        if a.len().max(b.len()) > TINY {
            (prefix, suffix) = affixes(simd, a, b);
            prefix *= usize::from(trims_prefix);
        }
        let (a, b) = (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]);
        // Most alignments fit, and the allocator serves up to 40 runs from its quickest cache.
        let mut trace = Trace::with_capacity((a.len().min(b.len()) / 2 + 2).min(40));
        trace.origin = (prefix, prefix);
        trace.push(a.len(), b.len(), suffix);
        if a.len().max(b.len()) <= TINY {
            words::tiny_align(simd, a, b, &mut trace);
        } else {
            trace_untrimmed(level, a, b, &mut trace);
        }
        trace.origin = (0, 0);
        trace.push(0, 0, prefix);
        trace
    })
}

/// Some optimal alignment, which depends on the sequences alone.
#[inline]
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    let mut runs = trace(level, a, b, true).into_runs();
    runs.reverse();
    runs
}

/// The leftmost alignment: the mirror image of the rightmost one of the reversed sequences.
pub(super) fn align_leftmost<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    let mut reversed = SmallVec::<[T; 2 * TINY]>::new();
    reversed.extend_from_slice(b);
    reversed.extend_from_slice(a);
    reversed.reverse();
    let (a, b) = reversed.split_at(a.len());
    // Trimming the prefix would break ties the other way.
    let mut found = trace(level, a, b, false);
    if a.len().max(b.len()) > TINY {
        found = found.postponed(b);
    }
    let mut runs = found.into_runs();
    for run in &mut runs {
        (run.a, run.b) = (a.len() - run.a - run.len, b.len() - run.b - run.len);
    }
    runs
}
