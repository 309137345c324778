//! Symbols held in vector registers, to find one among them.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::symbol::{Sealed, Symbol};

/// Up to `WORDS` times `BITS` symbols, laid out to be compared with one symbol at once.
pub(super) struct Window<S, T: Symbol, const WORDS: usize, const BITS: usize> {
    simd: S,
    lanes: [[T::Lane; BITS]; WORDS],
}

impl<S: Simd, T: Symbol, const WORDS: usize, const BITS: usize> Window<S, T, WORDS, BITS> {
    /// Loads `symbols`, straight into registers if they fit four. A copy would stall them.
    #[inline(always)]
    pub(super) fn new(simd: S, symbols: &[T]) -> Self {
        let mut lanes = [[T::Lane::default(); BITS]; WORDS];
        let step = T::Vector::<S>::LEN;
        match symbols.len().checked_sub(step) {
            _ if const { WORDS * BITS > 4 * T::Vector::<S>::LEN } => {
                for (lane, symbol) in lanes.as_flattened_mut().iter_mut().zip(symbols) {
                    *lane = symbol.lane();
                }
            }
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
            _ => T::load_few(simd, symbols).store_slice(&mut lanes[0][..step]),
        }
        Self { simd, lanes }
    }

    /// The symbols given, and then any others.
    #[inline(always)]
    pub(super) fn lanes(&self) -> &[T::Lane] {
        self.lanes.as_flattened()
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

#[inline(always)]
fn positions<S: Simd, V: SimdBase<S>>(simd: S, lanes: &[V::Element], wanted: V::Element) -> u64 {
    let mut bits = 0;
    for (index, chunk) in lanes.chunks_exact(V::LEN).enumerate() {
        bits |= V::from_slice(simd, chunk).simd_eq(wanted).to_bitmask() << (index * V::LEN);
    }
    bits
}
