//! Alignments as runs, and the walk back that finds them.

use std::hint::select_unpredictable;
use std::ops::Range;

/// A stretch that two sequences share: `a[run.a..][..run.len] == b[run.b..][..run.len]`.
///
/// For strings all three fields count bytes, and a run never splits a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// Where the run starts in the first sequence.
    pub a: usize,
    /// Where the run starts in the second sequence.
    pub b: usize,
    /// How long it is.
    pub len: usize,
}

/// What the walk back needs of one word of one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub(super) matches: u64,
    pub(super) steps: u64,
}

/// A word with its lowest `count` bits set, for a `count` up to 64.
#[inline(always)]
pub(super) fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// An alignment under construction, from its end to its start.
pub(super) struct Trace {
    /// The last run comes first.
    runs: Vec<Run>,
    /// Where the part being aligned starts in each whole sequence.
    pub(super) origin: (usize, usize),
}

impl Trace {
    #[inline]
    pub(super) fn with_capacity(runs: usize) -> Self {
        Self {
            runs: Vec::with_capacity(runs),
            origin: (0, 0),
        }
    }

    /// With room for most alignments whose shorter side is `len`.
    #[inline]
    pub(super) fn for_shorter(len: usize) -> Self {
        // The allocator serves up to 40 runs from its quickest cache.
        Self::with_capacity((len / 2 + 2).min(40))
    }

    /// Adds `len` pairs, counted from the origin, ahead of all the others.
    #[inline]
    pub(super) fn push(&mut self, a: usize, b: usize, len: usize) {
        let (a, b) = (self.origin.0 + a, self.origin.1 + b);
        match self.runs.last_mut() {
            Some(next) if (next.a, next.b) == (a + len, b + len) => {
                *next = Run {
                    a,
                    b,
                    len: len + next.len,
                };
            }
            _ if len > 0 => self.runs.push(Run { a, b, len }),
            _ => {}
        }
    }

    /// Walks back through the rows `in_a` and across one word, which covers `in_b`.
    ///
    /// It shortens both ranges from their ends, until one is empty. Whether a symbol is paired is
    /// unpredictable, so pairs are first noted as bits, without a branch.
    #[inline(always)]
    pub(super) fn walk_back(
        &mut self,
        in_a: &mut Range<usize>,
        in_b: &mut Range<usize>,
        word_at: impl Fn(usize) -> Word,
    ) {
        let mut unused = low_bits(in_b.len());
        while in_a.start < in_a.end && unused != 0 {
            let (mut paired_a, mut paired_b) = (0_u64, 0_u64);
            let (mut i, last) = (in_a.end, in_a.end - in_a.len().min(64));
            while i > last {
                let Word { matches, steps } = word_at(i - 1);
                let (matches, steps) = (matches & unused, steps & unused);
                if in_b.start > 0 && matches | steps == 0 {
                    // This row's last stop is in an earlier word.
                    unused = 0;
                    break;
                }
                let is_paired = matches > steps & !matches;
                let before = (u64::MAX >> 1).wrapping_shr(matches.leading_zeros());
                unused = select_unpredictable(is_paired, before, unused);
                paired_a = paired_a << 1 | u64::from(is_paired);
                paired_b |= select_unpredictable(is_paired, before + 1, 0);
                i -= 1;
            }
            self.push_bits(i, paired_a, in_b.start, paired_b);
            in_a.end = i;
        }
        in_b.end = in_b.start + unused.count_ones() as usize;
    }

    /// Pairs the set bits of two words, in order. Their lowest bits stand for `a` and `b`.
    #[inline(always)]
    fn push_bits(&mut self, a: usize, mut paired_a: u64, b: usize, mut paired_b: u64) {
        while paired_a != 0 {
            let (after_a, after_b) = (paired_a.leading_zeros(), paired_b.leading_zeros());
            let len = (paired_a << after_a & paired_b << after_b).leading_ones();
            let (bit_a, bit_b) = (64 - after_a - len, 64 - after_b - len);
            paired_a &= !(u64::MAX << bit_a);
            paired_b &= !(u64::MAX << bit_b);
            self.push(a + bit_a as usize, b + bit_b as usize, len as usize);
        }
    }

    /// Moves each pair as late in `b` as the pairs after it allow.
    ///
    /// That turns any alignment that is rightmost in `a` into the rightmost one.
    pub(super) fn postponed<T: Eq>(self, b: &[T]) -> Self {
        let (mut moved, mut end) = (Self::with_capacity(self.runs.len()), b.len());
        for mut run in self.runs {
            while run.len > 0 && run.b + run.len < end {
                run.len -= 1;
                let symbol = &b[run.b + run.len];
                end -= 1 + b[..end]
                    .iter()
                    .rev()
                    .take_while(|&other| other != symbol)
                    .count();
                moved.push(run.a + run.len, end, 1);
            }
            moved.push(run.a, run.b, run.len);
            end -= run.len;
        }
        moved
    }

    /// The runs, the last one first.
    #[inline]
    pub(super) fn into_runs(self) -> Vec<Run> {
        self.runs
    }
}
