//! Symbols held in vector registers, to find one among them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::symbol::{Sealed, Symbol, low_byte};

/// The eight bytes from `start`, each XORed with `key`, with zeros for those past the end.
///
/// An overlapping load spares the branches on the length that a copy would mispredict.
#[inline(always)]
pub(super) fn word_at(bytes: &[u8], start: usize, key: u8) -> u64 {
    let (len, key) = (bytes.len(), u64::from_ne_bytes([key; 8]));
    if let Some(last) = len.checked_sub(8) {
        let at = start.min(last);
        let word = u64::from_le_bytes(bytes[at..at + 8].try_into().expect("eight bytes"));
        return (word ^ key).unbounded_shr(8 * (start - at) as u32);
    }
    let word = match (bytes.first_chunk(), bytes.last_chunk()) {
        _ if start > 0 => return 0,
        (Some(&head), Some(&tail)) => {
            u64::from(u32::from_le_bytes(head))
                | u64::from(u32::from_le_bytes(tail)) << (8 * (len - 4))
        }
        _ => (bytes.iter().rev()).fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word ^ (key & !(u64::MAX << (8 * len)))
}

/// Up to `WORDS` times `BITS` symbols, laid out to be compared with one symbol at once.
pub(super) struct Window<S, T: Symbol, const WORDS: usize, const BITS: usize> {
    simd: S,
    lanes: [[T::Lane; BITS]; WORDS],
}

impl<S: Simd, T: Symbol, const WORDS: usize, const BITS: usize> Window<S, T, WORDS, BITS> {
    /// Loads `symbols` straight into registers. A copy through memory would stall them.
    #[inline(always)]
    pub(super) fn of(simd: S, symbols: &[T]) -> Self {
        let mut lanes = [[T::Lane::default(); BITS]; WORDS];
        let step = T::Vector::<S>::LEN;
        match symbols.len().checked_sub(step) {
            Some(last) if WORDS * BITS > step => {
                let vectors = lanes.as_flattened_mut().chunks_exact_mut(step);
                for (index, vector) in vectors.enumerate() {
                    // A load that would pass the end starts earlier, and is shifted down.
                    let at = last.min(index * step);
                    let shift = ((index * step - at) * size_of::<T>()) as u8;
                    let order = u8x32::from_fn(simd, |byte| byte as u8) + shift;
                    let bytes = T::load(simd, &symbols[at..]).to_bytes().swizzle_dyn(order);
                    bytes.bitcast::<T::Vector<S>>().store_slice(vector);
                }
            }
            _ => only_vector(simd, symbols).store_slice(&mut lanes[0][..step]),
        }
        Self { simd, lanes }
    }

    /// One bit for each position that holds `symbol`. Bits past the symbols given mean nothing.
    #[inline(always)]
    pub(super) fn matches(&self, symbol: T) -> [u64; WORDS] {
        type Native<S, T> = <<T as Sealed>::Lane as SimdIntElement>::Native<S>;
        let mut words = [0; WORDS];
        for (word, lanes) in words.iter_mut().zip(&self.lanes) {
            *word = if Native::<S, T>::LEN <= BITS {
                positions::<S, Native<S, T>>(self.simd, lanes, symbol.lane())
            } else {
                positions::<S, T::Vector<S>>(self.simd, lanes, symbol.lane())
            };
        }
        words
    }
}

impl<S: Simd, const WORDS: usize, const BITS: usize> Window<S, u8, WORDS, BITS> {
    /// The low bytes of `symbols`.
    #[inline(always)]
    pub(super) fn narrowing(simd: S, symbols: &[impl Symbol]) -> Self {
        let mut lanes = [[0; BITS]; WORDS];
        for (lane, &symbol) in lanes.as_flattened_mut().iter_mut().zip(symbols) {
            *lane = low_byte(symbol);
        }
        Self { simd, lanes }
    }
}

/// At most a vector's worth of `symbols`, and then any others.
#[inline(always)]
fn only_vector<S: Simd, T: Symbol>(simd: S, symbols: &[T]) -> T::Vector<S> {
    if let Some(bytes) = T::as_bytes(symbols) {
        let words = [
            word_at(bytes, 0, 0),
            word_at(bytes, 8, 0),
            word_at(bytes, 16, 0),
            word_at(bytes, 24, 0),
        ];
        return u64x4::simd_from(simd, words).bitcast();
    }
    match symbols.len().checked_sub(1) {
        Some(last) => T::Vector::from_fn(simd, |lane| symbols[lane.min(last)].lane()),
        None => T::Vector::splat(simd, T::Lane::default()),
    }
}

#[inline(always)]
fn positions<S: Simd, V: SimdBase<S>>(simd: S, lanes: &[V::Element], wanted: V::Element) -> u64 {
    let mut bits = 0;
    for (index, chunk) in lanes.chunks_exact(V::LEN).enumerate() {
        bits |= V::from_slice(simd, chunk).simd_eq(wanted).to_bitmask() << (index * V::LEN);
    }
    bits
}
