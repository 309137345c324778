//! Choosing the path for one pair.

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::alphabet::Alphabet;
use super::band::Band;
use super::greedy;
use super::replay::{Aligner, CELLS_PER_SYMBOL};
use super::strip::Strip;
use super::symbol::{Symbol, common_prefix, common_suffix};
use super::trace::{Run, Trace};
use super::words::{self, BLOCK, TINY};

/// The longest short side for which words beat strips. Wide symbols take more comparisons.
fn words_limit<T>() -> usize {
    if size_of::<T>() == 1 {
        2 * BLOCK
    } else {
        BLOCK / 2
    }
}

#[inline(always)]
fn shorter_first<'a, T>(a: &'a [T], b: &'a [T]) -> (&'a [T], &'a [T]) {
    std::hint::select_unpredictable(a.len() <= b.len(), (a, b), (b, a))
}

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
    let (a, b) = shorter_first(a, b);
    if b.len() <= TINY {
        // Trimming would cost names more than it saves.
        dispatch!(level, simd => words::tiny_length(simd, a, b))
    } else {
        trimmed_length(level, a, b, least)
    }
}

fn trimmed_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    if a.len() < least {
        return 0;
    }
    dispatch!(level, simd => {
        let (prefix, suffix) = affixes(simd, a, b);
        let (a, b) = (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]);
        let trimmed = prefix + suffix;
        trimmed + if b.len() <= TINY {
            words::tiny_length(simd, a, b)
        } else if a.len() <= BLOCK.min(words_limit::<T>()) {
            words::length(level, a, b)
        } else {
            long_length(level, a, b, least.saturating_sub(trimmed))
        }
    })
}

#[inline(never)]
fn long_length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    greedy::length(level, a, b, greedy::budget(a.len(), b.len())).unwrap_or_else(|| {
        if a.len() <= words_limit::<T>() {
            words::length(level, a, b)
        } else {
            strips_length(level, a, b, least).unwrap_or(0)
        }
    })
}

/// Evaluates `$body` with the sequences as codes, and a strip for them.
macro_rules! with_codes {
    ($level:expr, $a:ident, $b:ident, $strip:ident => $body:expr) => {
        if let (Some($a), Some($b)) = (T::as_bytes($a), T::as_bytes($b)) {
            let $strip = &mut Strip::new($level, 256);
            $body
        } else {
            let mut alphabet = Alphabet::new();
            let $b: &[u32] = &Vec::from_iter($b.iter().map(|&symbol| alphabet.add(symbol)));
            let $a: &[u32] = &Vec::from_iter($a.iter().map(|&symbol| alphabet.code(symbol)));
            let $strip = &mut Strip::new($level, alphabet.len());
            $body
        }
    };
}

/// The length, if it is at least `least`, which neither sequence may be shorter than.
pub(super) fn strips_length<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    least: usize,
) -> Option<usize> {
    with_codes!(level, a, b, strip => Band { a, b, least }.length(strip))
}

/// An alignment that is rightmost in `a`.
pub(super) fn strips_align<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    cells_per_symbol: usize,
) -> Trace {
    with_codes!(level, a, b, strip => Aligner::align(a, b, strip, cells_per_symbol))
}

/// Traces the rightmost alignment.
fn trace_rightmost<T: Symbol>(level: Level, a: &[T], b: &[T], trace: &mut Trace) {
    let shorter = a.len().min(b.len());
    if shorter > BLOCK / 2
        && let Some(found) = greedy::align(level, a, b, greedy::budget(a.len(), b.len()))
    {
        trace.push_postponed(found, b);
    } else if shorter <= words_limit::<T>() {
        words::align(level, a, b, trace);
    } else {
        trace.push_postponed(strips_align(level, a, b, CELLS_PER_SYMBOL), b);
    }
}

/// Some optimal alignment, which depends on the sequences alone.
#[inline]
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    if a.len().max(b.len()) <= TINY {
        return dispatch!(level, simd => words::tiny_align(simd, a, b));
    }
    let (prefix, suffix) = dispatch!(level, simd => affixes(simd, a, b));
    let mut runs = align_between(level, a, b, prefix, suffix);
    runs.reverse();
    runs
}

/// The given affixes and the rightmost alignment of the rest, the last run first.
fn align_between<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    prefix: usize,
    suffix: usize,
) -> Vec<Run> {
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    let mut trace = Trace::with_capacity((a.len().min(b.len()) - prefix).min(38) + 2);
    trace.push(a.len(), b.len(), suffix);
    trace.origin = (prefix, prefix);
    trace_rightmost(level, &a[prefix..], &b[prefix..], &mut trace);
    trace.origin = (0, 0);
    trace.push(0, 0, prefix);
    trace.into_runs()
}

/// The leftmost alignment: the mirror image of the rightmost one of the reversed sequences.
pub(super) fn align_leftmost<T: Symbol>(level: Level, a: &[T], b: &[T]) -> Vec<Run> {
    let reversed = |symbols: &[T]| {
        let mut copy = SmallVec::<[T; 64]>::from_slice(symbols);
        copy.reverse();
        copy
    };
    let (a, b) = (&*reversed(a), &*reversed(b));
    let mut runs = if a.len().max(b.len()) <= TINY {
        let mut runs = align(level, a, b);
        runs.reverse();
        runs
    } else {
        // Trimming the prefix too would break the tie the other way.
        align_between(
            level,
            a,
            b,
            0,
            dispatch!(level, simd => common_suffix(simd, a, b)),
        )
    };
    for run in &mut runs {
        (run.a, run.b) = (a.len() - run.a - run.len, b.len() - run.b - run.len);
    }
    runs
}
