//! A pair recoded so that its symbols can index a table.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use smallvec::SmallVec;

use super::alphabet::Alphabet;
use super::symbol::Symbol;

/// Two sequences in codes. One of `a` equals one of `b` exactly where their symbols do.
#[derive(Clone, Copy)]
pub(super) enum Coded<'a> {
    Bytes(&'a [u8], &'a [u8]),
    /// With the number of codes.
    Wide(&'a [u32], &'a [u32], usize),
}

/// Room for the codes.
pub(super) type Buffers = (Narrow, Vec<u32>);

/// Room for both sequences as bytes.
pub(super) type Narrow = SmallVec<[u8; 512]>;

impl<'a> Coded<'a> {
    pub(super) fn new<T: Symbol>(
        level: Level,
        a: &'a [T],
        b: &'a [T],
        (bytes, wide): &'a mut Buffers,
    ) -> Self {
        if let (Some(a), Some(b)) = (T::as_bytes(a), T::as_bytes(b)) {
            return Self::Bytes(a, b);
        }
        if narrowed(level, a, b, bytes).is_none() {
            // Symbols that `a` lacks can share one code.
            let mut alphabet = Alphabet::with_capacity(a.len().min(1024));
            wide.reserve(a.len() + b.len());
            wide.extend(a.iter().map(|&symbol| alphabet.add(symbol)));
            wide.extend(b.iter().map(|&symbol| alphabet.code(symbol)));
            if alphabet.len() > 256 {
                let (a, b) = wide.split_at(a.len());
                return Self::Wide(a, b, alphabet.len());
            }
            *bytes = wide.iter().map(|&code| code as u8).collect();
        }
        let (a, b) = bytes.split_at(a.len());
        Self::Bytes(a, b)
    }

    pub(super) fn alphabet_len(self) -> usize {
        match self {
            Self::Bytes(..) => 256,
            Self::Wide(.., len) => len,
        }
    }
}

/// Wide symbols as bytes, if all but ASCII lie in one aligned run of 128.
///
/// The letters of most scripts do, and then no table is needed to tell them apart.
pub(super) fn narrowed<'a, T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    bytes: &'a mut Narrow,
) -> Option<(&'a [u8], &'a [u8])> {
    if const { size_of::<T>() == 1 } {
        return None;
    }
    dispatch!(level, simd => narrow(simd, [a, b], bytes)).then(|| bytes.split_at(a.len()))
}

#[inline(always)]
fn narrow<S: Simd, T: Symbol>(simd: S, sides: [&[T]; 2], bytes: &mut Narrow) -> bool {
    let (step, total) = (T::Vector::<S>::LEN, sides[0].len() + sides[1].len());
    *bytes = Narrow::from_buf([0; _]);
    if total + step > bytes.len() {
        *bytes = vec![0; total + step].into();
    }
    let low = usize::from(cfg!(target_endian = "big")) * (size_of::<T>() - 1);
    let low_bytes = u8x32::from_fn(simd, |lane| ((lane * size_of::<T>() + low) % 32) as u8);
    let ascii = T::Vector::splat(simd, 127.into());
    let top = T::Vector::splat(simd, 128.into());
    let (mut most, mut least) = (ascii, !ascii);
    for (symbols, offset) in sides.into_iter().zip([0, sides[0].len()]) {
        let (bytes, last) = (&mut bytes[offset..], symbols.len().saturating_sub(step));
        for start in (0..symbols.len()).step_by(step) {
            let at = start.min(last);
            let lanes = if symbols.len() < step {
                T::load_few(simd, symbols)
            } else {
                T::load(simd, &symbols[at..])
            };
            // Less 128, ASCII wraps around to the top.
            (most, least) = (most.max(lanes), least.min(lanes - top));
            let codes = lanes
                .min(lanes & ascii | top)
                .to_bytes()
                .swizzle_dyn(low_bytes);
            bytes[at..][..step].copy_from_slice(&codes.as_slice()[..step]);
        }
    }
    bytes.truncate(total);
    let (most, least): (u64, u64) = (most.reduce_max().into(), least.reduce_min().into());
    most / 128 <= least / 128 + 1
}
