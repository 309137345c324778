//! Medium pairs, with the match masks of `b` in a table.
//!
//! The sweep is not dispatched, and each word has a table of its own. Otherwise the compiler is
//! tempted to put the carry chain in vectors, which makes it several times slower.

use fearless_simd::{Level, dispatch};

use super::row::sweep;
use super::trace::{Trace, Word};

/// The most symbols of `b` for which a table gives the length sooner than strips do.
pub(super) const MAX_LENGTH: usize = 768;
/// The same for an alignment, which strips must replay.
pub(super) const MAX_ALIGN: usize = 1280;
/// The most words of a row that stay in registers.
const WORDS: usize = 4;
/// The symbols of `b` that they cover.
pub(super) const BLOCK: usize = 64 * WORDS;

/// Where each byte occurs among 64 symbols.
type Masks = [u64; 256];

/// The length. It is quickest when `a` is the shorter.
pub(super) fn length(a: &[u8], b: &[u8]) -> usize {
    if b.len() <= BLOCK {
        return sweep_block(a, b, &mut [[0; 256]; WORDS], None, None);
    }
    let (mut carries, mut length) = (vec![0; a.len()], 0);
    for block in b.chunks(BLOCK) {
        length += sweep_block(a, block, &mut [[0; 256]; WORDS], Some(&mut carries), None);
    }
    length
}

/// Traces the rightmost alignment, keeping one bit for each cell.
pub(super) fn align(level: Level, a: &[u8], b: &[u8], trace: &mut Trace) {
    let blocks = b.len().div_ceil(BLOCK);
    let mut masks = vec![[[0; 256]; WORDS]; blocks];
    let mut steps = vec![[0; WORDS]; blocks * a.len()];
    let mut carries = vec![0; a.len()];
    for (index, (block, masks)) in b.chunks(BLOCK).zip(&mut masks).enumerate() {
        let steps = &mut steps[index * a.len()..];
        sweep_block(a, block, masks, Some(&mut carries), Some(steps));
    }
    dispatch!(level, _ => {
        let mut in_a = 0..a.len();
        for (word, masks) in masks.as_flattened()[..b.len().div_ceil(64)].iter().enumerate().rev() {
            let steps = &steps[word / WORDS * a.len()..][..a.len()];
            trace.walk_back(&mut in_a, &mut (64 * word..b.len().min(64 * word + 64)), |i| Word {
                matches: masks[usize::from(a[i])],
                steps: steps[i][word % WORDS],
            });
        }
    });
}

/// Fills `masks`, which must be zero, from `block`, and runs all of `a` over it.
#[inline(always)]
fn sweep_block(
    a: &[u8],
    block: &[u8],
    masks: &mut [Masks; WORDS],
    carries: Option<&mut [u8]>,
    steps: Option<&mut [[u64; WORDS]]>,
) -> usize {
    for (masks, symbols) in masks.iter_mut().zip(block.chunks(64)) {
        let mut bit = 1;
        for &symbol in symbols {
            masks[usize::from(symbol)] |= bit;
            bit <<= 1;
        }
    }
    match block.len().div_ceil(64) {
        0 => 0,
        1 => sweep_words::<1>(a, block.len(), masks, carries, steps),
        2 => sweep_words::<2>(a, block.len(), masks, carries, steps),
        3 => sweep_words::<3>(a, block.len(), masks, carries, steps),
        _ => sweep_words::<WORDS>(a, block.len(), masks, carries, steps),
    }
}

#[inline(always)]
fn sweep_words<const USED: usize>(
    a: &[u8],
    len: usize,
    masks: &[Masks; WORDS],
    carries: Option<&mut [u8]>,
    steps: Option<&mut [[u64; WORDS]]>,
) -> usize {
    let mut steps = steps.map(|steps| &mut steps[..a.len()]);
    let matches = |byte| std::array::from_fn(|word| masks[word][usize::from(byte)]);
    sweep::<u8, USED>(a, len, carries, matches, |i, index, word| {
        if let Some(steps) = &mut steps {
            steps[i][index] = word.steps;
        }
    })
}
