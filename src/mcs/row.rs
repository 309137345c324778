//! The recurrence, with a row of the table in machine words.

use super::trace::{Word, low_bits};

/// Runs all of `a` over `len` symbols of `b` in `WORDS` words, and counts the last row's steps.
///
/// `keep` sees each row, after its index.
#[inline(always)]
pub(super) fn sweep<T: Copy, const WORDS: usize>(
    a: &[T],
    len: usize,
    mut matches: impl FnMut(T) -> [u64; WORDS],
    mut keep: impl FnMut(usize, [Word; WORDS]),
) -> usize {
    let mut steps = [0_u64; WORDS];
    for (i, &symbol) in a.iter().enumerate() {
        let (matches, mut row, mut borrow) = (matches(symbol), [Word::default(); WORDS], false);
        for word in 0..WORDS {
            let (before, matches) = (steps[word], matches[word]);
            let (difference, first) = before.overflowing_sub(matches & !before);
            let (difference, second) = difference.overflowing_sub(u64::from(borrow));
            (steps[word], borrow) = (difference & (before | matches), first | second);
            row[word] = Word {
                matches,
                steps: steps[word],
            };
        }
        keep(i, row);
    }
    steps[WORDS - 1] &= low_bits(len - 64 * (WORDS - 1));
    let mut length = 0;
    for word in steps {
        length += word.count_ones() as usize;
    }
    length
}
