//! Pairs that fit a few words, with no table to build.
//!
//! `b` sits in vector registers, and each match mask comes from a comparison.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x4};

use super::level::dispatch;
use super::row::sweep;
use super::symbol::Symbol;
use super::trace::{Trace, Word};

/// The most symbols of any type that are compared at once.
pub(super) const TINY: usize = 32;
pub(super) const WORD: usize = 64;
/// The most bytes that words align sooner than blocks do.
pub(super) const SHORT: usize = 2 * WORD;
/// The same for a length.
pub(super) const LONGEST: usize = 3 * WORD;

/// Up to `BITS` symbols in vectors, each with the position that it starts at.
pub(super) struct Window<S: Simd, T: Symbol, const BITS: usize>([(T::Vector<S>, usize); 8]);

impl<S: Simd, T: Symbol, const BITS: usize> Window<S, T, BITS> {
    const VECTORS: usize = BITS / T::LANES;

    /// A load that would pass the end starts earlier, since a padded copy would stall it.
    #[inline(always)]
    pub(super) fn new(simd: S, symbols: &[T]) -> Self {
        let step = T::LANES;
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
    fn positions(&self, test: impl Fn(T::Vector<S>) -> u64) -> u64 {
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

impl<S: Simd> Window<S, u8, WORD> {
    /// The positions whose byte has `bit` set.
    #[inline(always)]
    pub(super) fn plane(&self, bit: usize) -> u64 {
        self.positions(
            #[inline(always)]
            |bytes| {
                let raised = bytes.bitcast::<u64x4<S>>() << (7 - bit) as u32;
                raised.to_bytes().cast_signed().simd_lt(0).to_bitmask()
            },
        )
    }
}

/// Runs `a` over at most `BITS` of `b`, and gives the length.
#[inline(always)]
fn sweep_one<S: Simd, T: Symbol, const BITS: usize>(
    simd: S,
    a: &[T],
    b: &[T],
    mut keep: impl FnMut(usize, Word),
) -> usize {
    let window = Window::<S, T, BITS>::new(simd, b);
    sweep(
        a,
        b.len(),
        #[inline(always)]
        |symbol| [window.matches(symbol)],
        |i, [word]| keep(i, word),
    )
}

/// Runs `a` over `WORDS` words of `b`, the last of which has from one to `TAIL` bytes.
#[inline(always)]
fn sweep_many<S: Simd, const WORDS: usize, const TAIL: usize>(
    simd: S,
    a: &[u8],
    b: &[u8],
    keep: impl FnMut(usize, [Word; WORDS]),
) -> usize {
    let first = Window::<S, u8, WORD>::new(simd, &b[..WORD]);
    let second = Window::<S, u8, WORD>::new(simd, &b[(WORDS - 2) * WORD..][..WORD]);
    let tail = Window::<S, u8, TAIL>::new(simd, &b[b.len() - TAIL..]);
    let overlap = ((WORDS - 1) * WORD + TAIL - b.len()) as u32;
    sweep(
        a,
        b.len(),
        #[inline(always)]
        |byte| {
            let mut words = [first.matches(byte); WORDS];
            words[1] = second.matches(byte);
            words[WORDS - 1] = tail.matches(byte).wrapping_shr(overlap);
            words
        },
        keep,
    )
}

/// The length, where `b` is at most [`TINY`].
pub(super) fn tiny_length<T: Symbol>(level: Level, a: &[T], b: &[T]) -> usize {
    dispatch!(level, simd => sweep_one::<_, T, TINY>(simd, a, b, |_, _| {}))
}

/// The length, where `b` is at most [`LONGEST`].
#[inline(always)]
pub(super) fn length<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> usize {
    match b.len() {
        ..=TINY => sweep_one::<_, u8, TINY>(simd, a, b, |_, _| {}),
        len if len <= WORD => sweep_one::<_, u8, WORD>(simd, a, b, |_, _| {}),
        len if len <= WORD + TINY => sweep_many::<_, 2, TINY>(simd, a, b, |_, _| {}),
        len if len <= SHORT => sweep_many::<_, 2, WORD>(simd, a, b, |_, _| {}),
        _ => sweep_many::<_, 3, WORD>(simd, a, b, |_, _| {}),
    }
}

/// Traces the rightmost alignment, where both sequences are at most `BITS`.
pub(super) fn align_one<T: Symbol, const BITS: usize>(
    level: Level,
    a: &[T],
    b: &[T],
    trace: &mut Trace,
) {
    dispatch!(level, simd => {
        let mut rows = [Word::default(); BITS];
        sweep_one::<_, T, BITS>(simd, a, b, |i, word| rows[i % BITS] = word);
        trace.walk_back(&mut (0..a.len()), &mut (0..b.len()), |i| rows[i % BITS]);
    });
}

/// Traces an alignment that is rightmost in `a`, where both sequences are at most [`SHORT`].
pub(super) fn align(level: Level, a: &[u8], b: &[u8], trace: &mut Trace) {
    dispatch!(level, simd => {
        let (mut rows, mut in_a) = ([[Word::default(); 2]; SHORT], 0..a.len());
        match b.len() {
            ..=WORD => sweep_one::<_, u8, WORD>(simd, a, b, |i, word| rows[i % SHORT][0] = word),
            _ => sweep_many::<_, 2, WORD>(simd, a, b, |i, row| rows[i % SHORT] = row),
        };
        for word in (0..b.len().div_ceil(WORD).min(2)).rev() {
            let mut in_b = word * WORD..b.len().min((word + 1) * WORD);
            trace.walk_back(&mut in_a, &mut in_b, |i| rows[i % SHORT][word]);
        }
    });
}
