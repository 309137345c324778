//! Alignments as runs, and the walk back that finds them.

use std::hint::select_unpredictable;
use std::mem;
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

/// What is wanted of a pair.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Length,
    /// An alignment that depends on the sequences alone.
    Any,
    /// One that is also rightmost in `a`.
    Rightmost,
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

/// Part of an alignment: the set bits of two words, paired in order.
///
/// Whether a symbol is paired is unpredictable, and bits can note it without a branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    pub(super) a: u64,
    pub(super) b: u64,
}

impl Pairs {
    /// Walks back through at most 64 `rows` of one word, taking pairs from its `unused` bits.
    ///
    /// It also gives the row that the lowest bit of `a` stands for, which is where it stopped.
    #[inline(always)]
    pub(super) fn walk(
        rows: Range<usize>,
        unused: &mut u64,
        has_earlier_word: bool,
        word_at: impl Fn(usize) -> Word,
    ) -> (Self, usize) {
        let (mut pairs, mut i, all) = (Self::default(), rows.end, *unused);
        while i > rows.start {
            let Word { matches, steps } = word_at(i - 1);
            let (matches, steps) = (matches & *unused, steps & *unused);
            if has_earlier_word && matches | steps == 0 {
                // This row's last stop is there.
                *unused = 0;
                break;
            }
            let is_paired = matches > steps & !matches;
            let before = (u64::MAX >> 1).wrapping_shr(matches.leading_zeros());
            *unused = select_unpredictable(is_paired, before, *unused);
            pairs.a = pairs.a << 1 | u64::from(is_paired);
            // That is the bit of the latest pair, or one that is cleared below.
            pairs.b |= unused.wrapping_add(1);
            i -= 1;
        }
        pairs.b &= all;
        (pairs, i)
    }
}

/// An alignment under construction, from its end to its start.
#[derive(Default)]
pub(super) struct Trace {
    /// The last run comes first.
    runs: Vec<Run>,
    /// Where the part being aligned starts in each whole sequence.
    pub(super) origin: (usize, usize),
}

impl Trace {
    /// With room for most alignments whose shorter side is `len`.
    #[inline]
    pub(super) fn for_shorter(len: usize) -> Self {
        // The allocator serves up to 40 runs from its quickest cache.
        let most = if len <= 128 { 40 } else { 256 };
        let (runs, origin) = (Vec::with_capacity(most.min(len / 2 + 2)), (0, 0));
        Self { runs, origin }
    }

    /// Adds `len` pairs, counted from the origin, ahead of all the others.
    #[inline]
    pub(super) fn push(&mut self, a: usize, b: usize, len: usize) {
        let (a, b) = (self.origin.0 + a, self.origin.1 + b);
        match self.runs.last_mut() {
            Some(next) if (next.a, next.b) == (a + len, b + len) => {
                (next.a, next.b, next.len) = (a, b, len + next.len);
            }
            _ if len > 0 => self.runs.push(Run { a, b, len }),
            _ => {}
        }
    }

    /// Walks back through the rows `in_a` and across one word, which covers `in_b`.
    ///
    /// It shortens `in_a` from its end, until that is empty or the walk leaves the word. `in_b`
    /// keeps what is still unused.
    #[inline(always)]
    pub(super) fn walk_back(
        &mut self,
        in_a: &mut Range<usize>,
        in_b: &mut Range<usize>,
        word_at: impl Fn(usize) -> Word,
    ) {
        let mut unused = low_bits(in_b.len());
        while in_a.start < in_a.end && unused != 0 {
            let rows = in_a.end - in_a.len().min(64)..in_a.end;
            let (pairs, end) = Pairs::walk(rows, &mut unused, in_b.start > 0, &word_at);
            self.push_pairs(end, in_b.start, pairs);
            in_a.end = end;
        }
        in_b.end = in_b.start + unused.count_ones() as usize;
    }

    /// Adds `pairs`, whose lowest bits stand for `a` and `b`.
    #[inline(always)]
    pub(super) fn push_pairs(&mut self, a: usize, b: usize, mut pairs: Pairs) {
        let (origin, mut is_last) = (self.origin, true);
        while pairs.a != 0 {
            let (after_a, after_b) = (pairs.a.leading_zeros(), pairs.b.leading_zeros());
            let len = (pairs.a << after_a & pairs.b << after_b).leading_ones();
            let (bit_a, bit_b) = (64 - after_a - len, 64 - after_b - len);
            pairs.a &= !(u64::MAX << bit_a);
            pairs.b &= !(u64::MAX << bit_b);
            let (a, b, len) = (a + bit_a as usize, b + bit_b as usize, len as usize);
            // Only the last of these runs can touch another.
            if mem::take(&mut is_last) {
                self.push(a, b, len);
            } else {
                let (a, b) = (origin.0 + a, origin.1 + b);
                self.runs.push(Run { a, b, len });
            }
        }
    }

    /// Moves each pair as late in `b` as the pairs after it allow.
    ///
    /// That turns any alignment that is rightmost in `a` into the rightmost one.
    pub(super) fn postponed<T: Eq>(self, b: &[T]) -> Self {
        let mut moved = Self::for_shorter(b.len());
        // The last run may be a common suffix that `b` leaves out.
        let mut end = (self.runs.first()).map_or(0, |last| b.len().max(last.b + last.len));
        for mut run in self.runs {
            while run.len > 0 && run.b + run.len < end {
                run.len -= 1;
                let symbol = &b[run.b + run.len];
                end = b[..end]
                    .iter()
                    .rposition(|other| other == symbol)
                    .unwrap_or(0);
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

    /// The runs in order.
    #[inline]
    pub(super) fn into_forward_runs(mut self) -> Vec<Run> {
        self.runs.reverse();
        self.runs
    }
}
