//! Symbols, and comparing a vector of them at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8, u64x4};

/// An element of a [`Sequence`](super::Sequence): `u8`, `u16`, `u32`, `u64` or `char`.
pub trait Symbol: Sealed {}

/// What the kernels need of a [`Symbol`]. Other crates cannot name it, so they cannot implement it.
pub trait Sealed: Copy + Eq + Into<u64> + Send + Sync + 'static {
    /// The integer that stands for the symbol in a vector.
    type Lane: SimdIntElement + From<Self> + From<u8> + Into<u64>;
    /// 256 bits of them.
    type Vector<S: Simd>: SimdInt<S, Element = Self::Lane, ByteVector = u8x32<S>>;

    /// How many a vector holds.
    const LANES: usize = 32 / size_of::<Self>();

    /// The symbol as a lane.
    #[inline(always)]
    fn lane(self) -> Self::Lane {
        From::from(self)
    }

    /// The first vector's worth of `symbols`.
    #[inline(always)]
    fn load<S: Simd>(simd: S, symbols: &[Self]) -> Self::Vector<S> {
        let symbols = &symbols[..Self::LANES];
        Self::Vector::from_fn(simd, |lane| symbols[lane].lane())
    }

    /// At most a vector's worth of `symbols`, and then repeats or zeros.
    #[inline(always)]
    fn load_few<S: Simd>(simd: S, symbols: &[Self]) -> Self::Vector<S> {
        match symbols.len().checked_sub(1) {
            Some(last) => Self::Vector::from_fn(simd, |lane| symbols[lane.min(last)].lane()),
            None => Self::Vector::splat(simd, Self::Lane::default()),
        }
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
    fn load_few<S: Simd>(simd: S, symbols: &[u8]) -> u8x32<S> {
        let words = [
            word_at(symbols, 0),
            word_at(symbols, 8),
            word_at(symbols, 16),
            word_at(symbols, 24),
        ];
        u64x4::simd_from(simd, words).to_bytes()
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

/// One bit for each of the first vector's worth of positions, set where `a` and `b` differ.
#[inline(always)]
pub(super) fn differences<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> u32 {
    T::load(simd, a).simd_ne(T::load(simd, b)).to_bitmask() as u32
}

/// How many symbols `a` and `b` share at the start.
#[inline(always)]
pub(super) fn common_prefix<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    let (lanes, len) = (T::LANES, a.len().min(b.len()));
    let Some(last) = len.checked_sub(lanes) else {
        return a.iter().zip(b).take_while(|(x, y)| x == y).count();
    };
    let (a, b, mut at) = (&a[..len], &b[..len], 0);
    while at < last {
        match differences(simd, &a[at..], &b[at..]) {
            0 => at += lanes,
            bits => return at + bits.trailing_zeros() as usize,
        }
    }
    let bits = differences(simd, &a[last..], &b[last..]);
    last + lanes.min(bits.trailing_zeros() as usize)
}

/// How many symbols `a` and `b` share at the end.
#[inline(always)]
pub(super) fn common_suffix<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    let (lanes, len) = (T::LANES, a.len().min(b.len()));
    let (a, b) = (&a[a.len() - len..], &b[b.len() - len..]);
    let Some(mut at) = len.checked_sub(lanes) else {
        return a.iter().zip(b).rev().take_while(|(x, y)| x == y).count();
    };
    while at >= lanes {
        match differences(simd, &a[at..], &b[at..]).checked_ilog2() {
            None => at -= lanes,
            Some(top) => return len - 1 - at - top as usize,
        }
    }
    let bits =
        u64::from(differences(simd, &a[at..], &b[at..])) << at | u64::from(differences(simd, a, b));
    len - (u64::BITS - bits.leading_zeros()) as usize
}

/// The eight bytes from `start` in memory order, with zeros past the end.
///
/// An overlapping load spares the branches on the length that a copy would mispredict.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], start: usize) -> u64 {
    let len = bytes.len();
    if let Some(last) = len.checked_sub(8) {
        let at = start.min(last);
        let word = u64::from_le_bytes(bytes[at..at + 8].try_into().expect("eight bytes"));
        return word.unbounded_shr(8 * (start - at) as u32).to_le();
    }
    let word = match (bytes.first_chunk(), bytes.last_chunk()) {
        _ if start > 0 => return 0,
        (Some(&head), Some(&tail)) => {
            u64::from(u32::from_le_bytes(head))
                | u64::from(u32::from_le_bytes(tail)) << (8 * (len - 4))
        }
        _ => (bytes.iter().rev()).fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word.to_le()
}
