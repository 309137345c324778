//! A pair recoded so that its symbols can index a table.
//!
//! A code of `a` equals one of `b` exactly where their symbols do.

use fearless_simd::Level;
use smallvec::SmallVec;

use super::alphabet::Alphabet;
use super::level::dispatch;
use super::symbol::Symbol;

/// Room for both sequences as bytes.
pub(super) type Buffer = SmallVec<[u8; 512]>;

/// The pair as bytes, unless the shorter side has more than 255 distinct symbols.
#[inline]
pub(super) fn bytes<'a, T: Symbol>(
    level: Level,
    a: &'a [T],
    b: &'a [T],
    buffer: &'a mut Buffer,
) -> Option<(&'a [u8], &'a [u8])> {
    if const { size_of::<T>() == 1 } {
        return T::as_bytes(a).zip(T::as_bytes(b));
    }
    buffer.resize(a.len() + b.len(), 0);
    let (for_a, for_b) = buffer.split_at_mut(a.len());
    let mut sides = [(a, for_a), (b, for_b)];
    if !dispatch!(level, _ => narrow(&mut sides)) {
        sides.swap(0, usize::from(b.len() < a.len()));
        number(&mut sides)?;
    }
    Some(buffer.split_at(a.len()))
}

/// Keeps the low bits, which is enough if all but ASCII lie in one aligned run of 128.
///
/// The letters of most scripts do, and then no table is needed to tell them apart.
#[inline(always)]
fn narrow<T: Symbol>(sides: &mut [(&[T], &mut [u8]); 2]) -> bool {
    let (mut most, mut least) = (0, u32::MAX);
    for (symbols, bytes) in sides {
        for (byte, &symbol) in bytes.iter_mut().zip(*symbols) {
            let symbol = u32::try_from(symbol.into()).unwrap_or(u32::MAX);
            // Less 128, ASCII wraps around to the top.
            (most, least) = (most.max(symbol), least.min(symbol.wrapping_sub(128)));
            *byte = symbol.min(symbol & 127 | 128) as u8;
        }
    }
    most < u32::MAX && most / 128 <= least / 128 + 1
}

/// Numbers the first side's symbols from 1, in a hash table that needs no allocation.
fn number<T: Symbol>(sides: &mut [(&[T], &mut [u8]); 2]) -> Option<()> {
    const SLOT_BITS: u32 = 11;
    let (mut slots, mut known, mut last) = ([0_u8; 1 << SLOT_BITS], [0; 256], 0_u8);
    for (side, (symbols, bytes)) in sides.iter_mut().enumerate() {
        for (byte, &symbol) in bytes.iter_mut().zip(*symbols) {
            let symbol: u64 = symbol.into();
            let mut slot =
                (symbol.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
            // An empty slot then seems to hold the symbol, which saves a branch.
            known[0] = symbol;
            while known[usize::from(slots[slot])] != symbol {
                slot = (slot + 1) % slots.len();
            }
            if side == 0 && slots[slot] == 0 {
                last = last.checked_add(1)?;
                (slots[slot], known[usize::from(last)]) = (last, symbol);
            }
            *byte = slots[slot];
        }
    }
    Some(())
}

/// Any pair, in the codes that strips take.
pub(super) struct Coded {
    pub(super) a: Vec<u32>,
    pub(super) b: Vec<u32>,
    /// Every code is less.
    pub(super) limit: usize,
}

impl Coded {
    pub(super) fn new<T: Symbol>(a: &[T], b: &[T]) -> Self {
        let limit = a
            .iter()
            .chain(b)
            .fold(0, |most, &symbol| most | symbol.into());
        if limit < 2 * (a.len() + b.len()).max(128) as u64 {
            let widen = |side: &[T]| side.iter().map(|&symbol| symbol.into() as u32).collect();
            let (a, b, limit) = (widen(a), widen(b), limit as usize + 1);
            return Self { a, b, limit };
        }
        // Symbols that `a` lacks can share one code.
        let mut alphabet = Alphabet::with_capacity(a.len().min(1024));
        Self {
            a: a.iter().map(|&symbol| alphabet.add(symbol)).collect(),
            b: b.iter().map(|&symbol| alphabet.code(symbol)).collect(),
            limit: alphabet.len(),
        }
    }
}
