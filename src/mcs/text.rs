//! Short strings by character, without decoding them.
//!
//! Each byte is a row or a column. A character matches at its last byte, where every byte since its
//! first has matched. Rows and columns without a match change nothing, so the rest do no harm.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};

use super::row::sweep;
use super::trace::{Run, Trace, Word};
use super::window::Window;

/// The most bytes on either side.
pub(super) const MAX_BYTES: usize = 64;

#[inline(always)]
pub(super) fn starts_char(byte: u8) -> bool {
    byte >> 6 != 0b10
}

#[inline(always)]
fn sweep_chars<S: Simd>(
    simd: S,
    a: &[u8],
    b: &[u8],
    keep: impl FnMut(usize, usize, Word),
) -> usize {
    let window = Window::<S, u8, 1, MAX_BYTES>::of(simd, b);
    let (mut so_far, mut lead) = (0_u64, 0_u8);
    sweep(
        a,
        b.len(),
        None,
        #[inline(always)]
        |byte| {
            let is_first = starts_char(byte);
            so_far = window.matches(byte)[0] & select_unpredictable(is_first, !0, so_far << 1);
            // A first byte has a leading one for each byte of its character.
            lead = select_unpredictable(is_first, byte, lead << 1);
            [select_unpredictable(lead < 0b1100_0000, so_far, 0)]
        },
        keep,
    )
}

/// The length of two UTF-8 strings, in characters.
pub(super) fn length(level: Level, a: &[u8], b: &[u8]) -> usize {
    let (a, b) = select_unpredictable(a.len() <= b.len(), (a, b), (b, a));
    dispatch!(level, simd => sweep_chars(simd, a, b, |_, _, _| {}))
}

/// An optimal alignment of two UTF-8 strings, in runs that count bytes.
pub(super) fn align(level: Level, a: &[u8], b: &[u8]) -> Vec<Run> {
    let mut trace = Trace::for_shorter(a.len().min(b.len()));
    dispatch!(level, simd => {
        let mut rows = [Word::default(); MAX_BYTES];
        sweep_chars(simd, a, b, |i, _, word| rows[i % MAX_BYTES] = word);
        trace.walk_back(&mut (0..a.len()), &mut (0..b.len()), |i| rows[i % MAX_BYTES]);
    });
    // Only last bytes are paired, so each run grows back to the start of its first character.
    let mut runs = trace.into_runs();
    runs.reverse();
    runs.iter_mut().for_each(|run| {
        let more = a[..=run.a]
            .iter()
            .rev()
            .take_while(|&&byte| !starts_char(byte))
            .count();
        (run.a, run.b, run.len) = (run.a - more, run.b - more, run.len + more);
    });
    runs.dedup_by(|next, run| {
        let continues = (run.a + run.len, run.b + run.len) == (next.a, next.b);
        run.len += if continues { next.len } else { 0 };
        continues
    });
    runs
}
