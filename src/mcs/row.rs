//! The recurrence, with a row of the table in machine words.

use super::trace::{Word, low_bits};

/// Runs all of `a` over `len` symbols of `b` in `WORDS` words, and counts the last row's steps.
///
/// `carries`, one for each row, link these words to their neighbours. `keep` sees each word of
/// each row, after their two indices.
#[inline(always)]
pub(super) fn sweep<T: Copy, const WORDS: usize>(
    a: &[T],
    len: usize,
    carries: Option<&mut [u8]>,
    mut matches: impl FnMut(T) -> [u64; WORDS],
    mut keep: impl FnMut(usize, usize, Word),
) -> usize {
    let mut carries = carries.map(|carries| &mut carries[..a.len()]);
    let mut flat = [u64::MAX; WORDS];
    for (i, &symbol) in a.iter().enumerate() {
        let matches = matches(symbol);
        let mut carry = carries.as_ref().is_some_and(|carries| carries[i] != 0);
        for word in 0..WORDS {
            let fresh = flat[word] & matches[word];
            let (sum, first) = flat[word].overflowing_add(fresh);
            let (sum, second) = sum.overflowing_add(u64::from(carry));
            (flat[word], carry) = (sum | (flat[word] - fresh), first | second);
            let (matches, steps) = (matches[word], !flat[word]);
            keep(i, word, Word { matches, steps });
        }
        if let Some(carries) = &mut carries {
            carries[i] = carry.into();
        }
    }
    flat[WORDS - 1] |= !low_bits(len - 64 * (WORDS - 1));
    flat.iter().map(|word| word.count_zeros() as usize).sum()
}
