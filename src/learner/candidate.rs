//! Candidates: the patterns that a term of the concept might be, merged by the rows they match.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use crate::pattern::Pattern;

/// The form of a pattern. A rule's terms tend to share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Anything,
    Directory,
    Prefix,
    Extension,
    Suffix,
    Infix,
    /// One item, by its whole text.
    Name,
    Other,
}

impl Kind {
    pub(super) const COUNT: usize = Self::Other as usize + 1;
}

/// One way to write a candidate.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    pub(super) pattern: Pattern,
    pub(super) weight: f32,
}

/// All the patterns that match one set of rows.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) rows: FixedBitSet,
    pub(super) size: usize,
    /// How likely a person is to mean this set, as a share of all candidates.
    pub(super) weight: f32,
    /// The kind of the first spelling.
    pub(super) kind: Kind,
    /// The most natural spellings, best first. Items outside the rows may tell them apart.
    pub(super) spellings: SmallVec<[Spelling; Candidate::SPELLINGS]>,
}

impl Candidate {
    const SPELLINGS: usize = 3;

    pub(super) fn new(rows: FixedBitSet, kind: Kind, weight: f32, pattern: Pattern) -> Self {
        let spellings = [Spelling { pattern, weight }].into_iter().collect();
        Self {
            size: rows.count_ones(..),
            rows,
            weight,
            kind,
            spellings,
        }
    }

    pub(super) fn pattern(&self) -> &Pattern {
        &self.spellings[0].pattern
    }
}

/// Candidates with distinct sets of rows, in order of first appearance.
#[derive(Default)]
pub(super) struct Candidates {
    list: Vec<Candidate>,
    by_rows: HashMap<FixedBitSet, usize>,
}

impl Candidates {
    /// Adds a spelling's weight to the candidate for `rows`. Most spellings are never needed.
    pub(super) fn add(
        &mut self,
        rows: FixedBitSet,
        kind: Kind,
        weight: f32,
        pattern: impl FnOnce() -> Pattern,
    ) {
        let known = match self.by_rows.entry(rows) {
            Entry::Occupied(entry) => &mut self.list[*entry.get()],
            Entry::Vacant(entry) => {
                self.list
                    .push(Candidate::new(entry.key().clone(), kind, weight, pattern()));
                entry.insert(self.list.len() - 1);
                return;
            }
        };
        known.weight += weight;
        let place = known
            .spellings
            .partition_point(|spelling| spelling.weight >= weight);
        if place == 0 {
            known.kind = kind;
        }
        if place < Candidate::SPELLINGS {
            known.spellings.truncate(Candidate::SPELLINGS - 1);
            known.spellings.insert(
                place,
                Spelling {
                    pattern: pattern(),
                    weight,
                },
            );
        }
    }

    pub(super) fn has(&self, rows: &FixedBitSet) -> bool {
        self.by_rows.contains_key(rows)
    }

    pub(super) fn as_slice(&self) -> &[Candidate] {
        &self.list
    }

    /// Turns the summed weights of spellings into shares of one.
    pub(super) fn normalise(&mut self) {
        for candidate in &mut self.list {
            let lone = if candidate.size == 1 && candidate.kind == Kind::Extension {
                k!(LONEEXT, 1.0)
            } else if candidate.size == 1 {
                k!(LONE, 0.29)
            } else {
                1.0
            };
            candidate.weight = libm::powf(candidate.weight, k!(WPOW, 1.1))
                * lone
                * libm::powf(candidate.size as f32, k!(SIZE, 0.51));
        }
        let proper = || {
            self.list
                .iter()
                .filter(|candidate| candidate.kind != Kind::Anything)
        };
        let total: f32 = proper().map(|candidate| candidate.weight).sum();
        for candidate in &mut self.list {
            candidate.weight = match candidate.kind {
                Kind::Anything => k!(ANYTHING, 0.056),
                _ => candidate.weight / total,
            };
        }
    }
}
