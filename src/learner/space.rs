//! The rows that the learner reasons about, and what it knows of them before any answer.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::HashMap;

use fixedbitset::FixedBitSet;

use super::candidate::{Candidate, Candidates, Kind};
use super::pool::{Pool, TextId};
use super::view::{self, View};
use super::{compose, mine};
use crate::mcs;
use crate::pattern::{Pattern, Vocabulary};
use crate::similarity::Difference;

/// Only this much of a text counts towards its similarity to another.
const COMPARED_BYTES: usize = 256;

/// A *row* is a text of the sample, known by its place in it.
pub(super) struct Space {
    rows: Pool,
    pub(super) candidates: Candidates,
    /// The total weight of the candidates of each kind.
    pub(super) kind_weights: [f32; Kind::COUNT],
    pub(super) vocabulary: Vocabulary,
    /// What is compared of each row, and its length.
    gists: mcs::Collection,
    gist_lens: Vec<usize>,
    /// Worked out for a row when it is answered.
    composites: Vec<OnceLock<Vec<Candidate>>>,
    differences: Vec<OnceLock<Vec<u8>>>,
    merges: Mutex<HashMap<[usize; 2], Arc<[Candidate]>>>,
}

impl Space {
    pub(super) fn new(texts: &[&[u8]], vocabulary: Vocabulary) -> Self {
        let candidates = mine::mine(texts);
        let mut rows = Pool::default();
        rows.extend(texts.iter().copied());
        let mut kind_weights = [0.0; Kind::COUNT];
        for candidate in candidates.as_slice() {
            kind_weights[candidate.kind as usize] += candidate.weight;
        }
        let gists: Vec<_> = texts.iter().map(|text| gist(text)).collect();
        Self {
            rows,
            candidates,
            kind_weights,
            vocabulary,
            merges: Mutex::default(),
            gist_lens: gists.iter().map(Vec::len).collect(),
            gists: mcs::Collection::new(gists.iter().map(Vec::as_slice)),
            composites: vec![OnceLock::new(); texts.len()],
            differences: vec![OnceLock::new(); texts.len()],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn text(&self, row: usize) -> &[u8] {
        self.rows.text(TextId::new(row))
    }

    pub(super) fn row(&self, text: &[u8]) -> Option<usize> {
        self.rows.find(text).map(TextId::index)
    }

    pub(super) fn no_rows(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.len())
    }

    /// The rows that `pattern` matches.
    pub(super) fn matching(&self, pattern: &Pattern) -> FixedBitSet {
        let mut matched = self.no_rows();
        matched.extend(self.rows.matching(pattern).map(TextId::index));
        matched
    }

    /// The further candidates that a yes to `row` suggests.
    pub(super) fn composites(&self, row: usize) -> &[Candidate] {
        self.composites[row].get_or_init(|| compose::around(self, row))
    }

    /// The further candidates that a yes to both rows suggests.
    pub(super) fn merges(&self, a: usize, b: usize) -> Arc<[Candidate]> {
        let mut merges = self.merges.lock().unwrap_or_else(PoisonError::into_inner);
        merges
            .entry([a, b])
            .or_insert_with(|| compose::between(self, a, b).into())
            .clone()
    }

    /// The difference, from 0 to 100, between `row` and each row.
    pub(super) fn differences(&self, row: usize) -> &[u8] {
        self.differences[row].get_or_init(|| self.differences_from(self.text(row)))
    }

    pub(super) fn differences_from(&self, text: &[u8]) -> Vec<u8> {
        let gist = gist(text);
        let pairs = self
            .gists
            .lengths(gist.as_slice())
            .into_iter()
            .zip(&self.gist_lens);
        pairs
            .map(|(common, &len)| Difference::from_lengths(gist.len(), len, common).percent())
            .collect()
    }
}

/// Lines that differ only in their numbers are alike.
fn gist(text: &[u8]) -> Vec<u8> {
    view::unmarked(&View::Words.of(head(text))).to_vec()
}

pub(super) fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(COMPARED_BYTES)]
}
