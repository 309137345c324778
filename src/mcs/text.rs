//! Short strings by character, without decoding them.
//!
//! Each byte is a row or a column. A character matches at its last byte, where every byte since its
//! first has matched. Rows and columns without a match change nothing, so the rest do no harm.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd};

use super::level::dispatch;
use super::row::sweep;
use super::trace::{Pairs, Run, Trace, Word, low_bits};
use super::words::Window;

/// The most bytes on either side.
pub(super) const MAX_BYTES: usize = 64;

/// Read as signed, only the later bytes of a character are below this.
const LEAST_FIRST: i8 = -64;

type Bytes<S> = Window<S, u8, MAX_BYTES>;

#[inline(always)]
fn sweep_chars<S: Simd>(simd: S, a: &[u8], b: &[u8], keep: impl FnMut(usize, [Word; 1])) -> usize {
    let window = Bytes::new(simd, b);
    let (mut so_far, mut lead) = (0_u64, 0_u8);
    sweep(
        a,
        b.len(),
        #[inline(always)]
        |byte| {
            let is_first = byte.cast_signed() >= LEAST_FIRST;
            so_far = window.matches(byte) & select_unpredictable(is_first, !0, so_far << 1);
            // A first byte has a leading one for each byte of its character.
            lead = select_unpredictable(is_first, byte, lead << 1);
            [select_unpredictable(lead < 0b1100_0000, so_far, 0)]
        },
        keep,
    )
}

/// The length of two UTF-8 strings, in characters.
#[inline]
pub(super) fn length(level: Level, a: &[u8], b: &[u8]) -> usize {
    let (a, b) = select_unpredictable(a.len() <= b.len(), (a, b), (b, a));
    dispatch!(level, simd => sweep_chars(simd, a, b, |_, _| {}))
}

/// An optimal alignment of two UTF-8 strings, in runs that count bytes.
#[inline]
pub(super) fn align(level: Level, a: &[u8], b: &[u8]) -> Vec<Run> {
    let mut trace = Trace::for_shorter(a.len().min(b.len()));
    dispatch!(level, simd => {
        let mut rows = [Word::default(); MAX_BYTES];
        sweep_chars(simd, a, b, |i, [word]| rows[i % MAX_BYTES] = word);
        let (pairs, _) = Pairs::walk(0..a.len(), &mut low_bits(b.len()), false, |i| rows[i % MAX_BYTES]);
        let (a, b) = (whole_chars(simd, a, pairs.a), whole_chars(simd, b, pairs.b));
        trace.push_pairs(0, 0, Pairs { a, b });
    });
    trace.into_forward_runs()
}

/// Spreads `bits` from the last byte of each character of `text` to its others.
#[inline(always)]
fn whole_chars<S: Simd>(simd: S, text: &[u8], bits: u64) -> u64 {
    let window = Bytes::new(simd, text);
    let later = window.plane(7) & !window.plane(6);
    (1..char::MAX.len_utf8()).fold(bits, |bits, _| bits | (bits & later) >> 1)
}
