//! Alignments as runs.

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

    /// Adds the pairs of `found`, each moved as late in `b` as the pairs after it allow.
    pub(super) fn push_postponed<T: Eq>(&mut self, found: Self, b: &[T]) {
        self.runs.reserve(found.runs.len() + 1);
        let mut end = b.len();
        for mut run in found.runs {
            while run.len > 0 && run.b + run.len < end {
                run.len -= 1;
                let symbol = &b[run.b + run.len];
                end -= 1 + b[..end]
                    .iter()
                    .rev()
                    .take_while(|&other| other != symbol)
                    .count();
                self.push(run.a + run.len, end, 1);
            }
            self.push(run.a, run.b, run.len);
            end -= run.len;
        }
    }

    /// The runs, the last one first.
    #[inline]
    pub(super) fn into_runs(self) -> Vec<Run> {
        self.runs
    }
}
