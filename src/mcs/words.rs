//! Pairs that fit one word, with no table to build.
//!
//! `b` sits in vector registers, and each match mask comes from a comparison.

use fearless_simd::prelude::*;

use super::row::sweep;
use super::symbol::Symbol;
use super::trace::{Trace, Word};

/// The most symbols of any type that are compared at once.
pub(super) const TINY: usize = 32;
/// The same for bytes.
pub(super) const WORD: usize = 64;

/// Up to `BITS` symbols in vectors, each with the position that it starts at.
pub(super) struct Window<S: Simd, T: Symbol, const BITS: usize>([(T::Vector<S>, usize); 8]);

impl<S: Simd, T: Symbol, const BITS: usize> Window<S, T, BITS> {
    const VECTORS: usize = BITS / T::Vector::<S>::LEN;

    /// A load that would pass the end starts earlier, since a padded copy would stall it.
    #[inline(always)]
    pub(super) fn new(simd: S, symbols: &[T]) -> Self {
        let step = T::Vector::<S>::LEN;
        let Some(last) = symbols.len().checked_sub(step).filter(|_| BITS > step) else {
            return Self([(T::load_few(simd, symbols), 0); 8]);
        };
        let mut vectors = [(T::load(simd, symbols), 0); 8];
        for (index, vector) in vectors.iter_mut().enumerate().take(Self::VECTORS) {
            let start = last.min(index * step);
            *vector = (T::load(simd, &symbols[start..]), start);
        }
        Self(vectors)
    }

    /// One bit for each position, from the bits that `test` gives for each vector. Those past the
    /// symbols mean nothing.
    #[inline(always)]
    pub(super) fn positions(&self, test: impl Fn(T::Vector<S>) -> u64) -> u64 {
        let mut bits = 0;
        for &(vector, start) in &self.0[..Self::VECTORS] {
            bits |= test(vector) << start;
        }
        bits
    }

    /// The positions that hold `symbol`.
    #[inline(always)]
    pub(super) fn matches(&self, symbol: T) -> u64 {
        self.positions(
            #[inline(always)]
            |vector| vector.simd_eq(symbol.lane()).to_bitmask(),
        )
    }
}

/// The length, where `b` is at most `BITS`.
#[inline(always)]
pub(super) fn length<S: Simd, T: Symbol, const BITS: usize>(simd: S, a: &[T], b: &[T]) -> usize {
    let window = Window::<S, T, BITS>::new(simd, b);
    sweep(
        a,
        b.len(),
        None,
        #[inline(always)]
        |symbol| [window.matches(symbol)],
        |_, _, _| {},
    )
}

/// Traces the rightmost alignment, where both sequences are at most `BITS`.
#[inline(always)]
pub(super) fn align<S: Simd, T: Symbol, const BITS: usize>(
    simd: S,
    a: &[T],
    b: &[T],
    trace: &mut Trace,
) {
    let (window, mut rows) = (Window::<S, T, BITS>::new(simd, b), [Word::default(); BITS]);
    sweep(
        a,
        b.len(),
        None,
        #[inline(always)]
        |symbol| [window.matches(symbol)],
        |i, _, word| rows[i % BITS] = word,
    );
    trace.walk_word(a.len(), b.len(), |i| rows[i % BITS]);
}
