//! Candidates: the patterns that a term of the concept might be, merged by the rows they match.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::{SmallVec, smallvec};

use crate::pattern::{Pattern, Token};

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

/// A hash of the letters that a pattern spells out, whatever their case and the signs around them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wording(u64);

impl Wording {
    fn of(pattern: &Pattern) -> Self {
        let texts = pattern.tokens().iter().flat_map(|token| match token {
            Token::Literal(text) => text.as_slice(),
            Token::Folded(text) => text.as_bytes(),
            _ => &[],
        });
        let letters = texts.filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        // Not the hasher of the maps: results must not vary with its random seed.
        Self(letters.fold(0, |hash, byte| {
            hash.wrapping_mul(257)
                .wrapping_add(byte.to_ascii_lowercase().into())
        }))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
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
    /// The kind and the wording of the first spelling.
    pub(super) kind: Kind,
    pub(super) wording: Wording,
    /// The most natural spellings, best first. Items outside the rows may tell them apart.
    pub(super) spellings: SmallVec<[Spelling; Candidate::SPELLINGS]>,
}

impl Candidate {
    const SPELLINGS: usize = 3;

    pub(super) fn new(rows: FixedBitSet, kind: Kind, weight: f32, pattern: Pattern) -> Self {
        Self {
            size: rows.count_ones(..),
            rows,
            weight,
            kind,
            wording: Wording::of(&pattern),
            spellings: smallvec![Spelling { pattern, weight }],
        }
    }

    pub(super) fn pattern(&self) -> &Pattern {
        &self.spellings[0].pattern
    }
}

/// Candidates with distinct sets of rows, in order of first appearance.
pub(super) struct Candidates {
    list: Vec<Candidate>,
    /// The places in `list`, by the hash of their rows.
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
    /// The rows being added. Most such sets are known already, and need no memory of their own.
    rows: FixedBitSet,
}

impl Candidates {
    /// Only the candidate that matches all of the `rows`.
    pub(super) fn new(rows: usize) -> Self {
        let mut candidates = Self {
            list: Vec::new(),
            places: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            rows: FixedBitSet::with_capacity(rows),
        };
        // No other spelling of it may come first.
        candidates.add(0..rows, Kind::Anything, f32::MAX, || {
            Pattern::new([Token::ANYTHING])
        });
        candidates
    }

    /// Adds a spelling's weight to the candidate for `rows`. Most spellings are never needed.
    pub(super) fn add(
        &mut self,
        rows: impl IntoIterator<Item = usize>,
        kind: Kind,
        weight: f32,
        pattern: impl FnOnce() -> Pattern,
    ) {
        self.rows.clear();
        rows.into_iter().for_each(|row| self.rows.insert(row));
        let Some(place) = self.find(&self.rows) else {
            let (list, hasher) = (&mut self.list, &self.hasher);
            list.push(Candidate::new(self.rows.clone(), kind, weight, pattern()));
            let hash = |&place: &usize| hasher.hash_one(&list[place].rows);
            let place = list.len() - 1;
            self.places.insert_unique(hash(&place), place, hash);
            return;
        };
        let known = &mut self.list[place];
        known.weight += weight;
        let place = known
            .spellings
            .partition_point(|spelling| spelling.weight >= weight);
        if place < Candidate::SPELLINGS {
            let pattern = pattern();
            if place == 0 {
                (known.kind, known.wording) = (kind, Wording::of(&pattern));
            }
            known.spellings.truncate(Candidate::SPELLINGS - 1);
            known.spellings.insert(place, Spelling { pattern, weight });
        }
    }

    pub(super) fn has(&self, rows: &FixedBitSet) -> bool {
        self.find(rows).is_some()
    }

    fn find(&self, rows: &FixedBitSet) -> Option<usize> {
        let same = |&place: &usize| self.list[place].rows.as_slice() == rows.as_slice();
        self.places.find(self.hasher.hash_one(rows), same).copied()
    }

    pub(super) fn as_slice(&self) -> &[Candidate] {
        &self.list
    }

    /// Turns the summed weights of spellings into shares of one.
    pub(super) fn normalise(&mut self) {
        let (anything, rest) = self.list.split_first_mut().expect("one matches everything");
        anything.weight = 0.05;
        for candidate in &mut *rest {
            // Large sets are meant more often than small ones, and seldom is a single item.
            candidate.weight *= match (candidate.size, candidate.kind) {
                (1, Kind::Extension) => 1.0,
                (1, _) => 0.3,
                (size, _) => libm::sqrtf(size as f32),
            };
        }
        let total: f32 = rest.iter().map(|candidate| candidate.weight).sum();
        rest.iter_mut()
            .for_each(|candidate| candidate.weight /= total);
    }
}
