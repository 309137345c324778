//! Symbols, and comparing a vector of them at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8, u64x4};

/// An element of a [`Sequence`](super::Sequence): `u8`, `u16`, `u32`, `u64` or `char`.
pub trait Symbol: Sealed {}

/// What the kernels need of a [`Symbol`]. Other crates cannot name it, so they cannot implement it.
pub trait Sealed: Copy + Eq + Into<u64> + Send + Sync + 'static {
    /// The integer that stands for the symbol in a vector.
    type Lane: SimdIntElement + From<Self>;
    /// 256 bits of them.
    type Vector<S: Simd>: SimdInt<S, Element = Self::Lane, ByteVector = u8x32<S>>;

    /// The symbol as a lane.
    #[inline(always)]
    fn lane(self) -> Self::Lane {
        From::from(self)
    }

    /// The first vector's worth of `symbols`.
    #[inline(always)]
    fn load<S: Simd>(simd: S, symbols: &[Self]) -> Self::Vector<S> {
        let symbols = &symbols[..Self::Vector::<S>::LEN];
        Self::Vector::from_fn(simd, |lane| symbols[lane].lane())
    }

    /// The same slice, if the symbols are bytes.
    #[inline(always)]
    fn as_bytes(_symbols: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Symbol for u8 {}

impl Sealed for u8 {
    type Lane = u8;
    type Vector<S: Simd> = u8x32<S>;

    #[inline(always)]
    fn load<S: Simd>(simd: S, symbols: &[u8]) -> u8x32<S> {
        u8x32::from_slice(simd, &symbols[..32])
    }

    #[inline(always)]
    fn as_bytes(symbols: &[u8]) -> Option<&[u8]> {
        Some(symbols)
    }
}

macro_rules! wide_symbols {
    ($($symbol:ty => $lane:ty, $vector:ident;)*) => {$(
        impl Symbol for $symbol {}

        impl Sealed for $symbol {
            type Lane = $lane;
            type Vector<S: Simd> = $vector<S>;
        }
    )*};
}

wide_symbols! {
    u16 => u16, u16x16;
    u32 => u32, u32x8;
    u64 => u64, u64x4;
    char => u32, u32x8;
}

/// Whether every symbol is below 256.
#[inline(always)]
pub(super) fn fit_bytes<T: Symbol>(a: &[T], b: &[T]) -> bool {
    let none = T::Lane::default();
    let bits = |symbols: &[T]| {
        symbols
            .iter()
            .fold(none, |bits, &symbol| bits | symbol.lane())
    };
    // In two shifts, as one of 8 would overflow a byte.
    (bits(a) | bits(b)) >> 4 >> 4 == none
}

#[inline(always)]
pub(super) fn low_byte(symbol: impl Symbol) -> u8 {
    symbol.into() as u8
}

/// One bit for each of the first vector's worth of positions, set where `a` and `b` differ.
#[inline(always)]
fn differences<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> u32 {
    T::load(simd, a).simd_ne(T::load(simd, b)).to_bitmask() as u32
}

/// How many symbols `a` and `b` share at the start.
#[inline(always)]
pub(super) fn common_prefix<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    let (lanes, len) = (T::Vector::<S>::LEN, a.len().min(b.len()));
    let Some(last) = len.checked_sub(lanes) else {
        return a.iter().zip(b).take_while(|(x, y)| x == y).count();
    };
    let mut at = 0;
    loop {
        match differences(simd, &a[at..], &b[at..]) {
            0 if at == last => return len,
            0 => at = last.min(at + lanes),
            bits => return at + bits.trailing_zeros() as usize,
        }
    }
}

/// The common prefix of `a[i..]` and `b[j..]`, which is likely short. Either may start past its end.
#[inline(always)]
pub(super) fn common_from<S: Simd, T: Symbol>(
    simd: S,
    a: &[T],
    i: usize,
    b: &[T],
    j: usize,
) -> usize {
    let lanes = T::Vector::<S>::LEN;
    if let (Some(a), Some(b)) = (a.get(i..i + lanes), b.get(j..j + lanes)) {
        let bits = differences(simd, a, b);
        if bits != 0 {
            return bits.trailing_zeros() as usize;
        }
    }
    common_prefix(simd, &a[i.min(a.len())..], &b[j.min(b.len())..])
}

/// How many symbols `a` and `b` share at the end.
#[inline(always)]
pub(super) fn common_suffix<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    let (lanes, len) = (T::Vector::<S>::LEN, a.len().min(b.len()));
    let (a, b) = (&a[a.len() - len..], &b[b.len() - len..]);
    let Some(mut at) = len.checked_sub(lanes) else {
        return a.iter().zip(b).rev().take_while(|(x, y)| x == y).count();
    };
    loop {
        match differences(simd, &a[at..], &b[at..]).checked_ilog2() {
            None if at == 0 => return len,
            None => at = at.saturating_sub(lanes),
            Some(top) => return len - 1 - at - top as usize,
        }
    }
}
