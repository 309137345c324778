//! The rows that the learner reasons about, and their terms.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::pool::ItemId;
use crate::learner::inference::terms::{Row, TermId, Terms};
use crate::learner::source::offers::Spellings;
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::Weights;
use crate::learner::words::{Mark, hash};

/// How many rows stand in for a text that is none of them.
const LIKE: usize = 16;

pub(crate) struct Space<R: Rule> {
    pub(super) source: R::Source,
    pub(super) texts: Vec<Box<[u8]>>,
    /// The item of each of the first rows. The other rows are answered texts from outside the pool.
    pub(crate) members: Vec<ItemId>,
    rows: hashbrown::HashTable<Row>,
    pub(crate) terms: Arc<Terms>,
    pub(crate) spellings: Spellings<<R::Source as Source<R>>::Form>,
    holders: OnceLock<HashMap<Mark, SmallVec<[Row; 2]>>>,
}

impl<R: Rule> Space<R> {
    pub(crate) fn new(
        texts: &[&[u8]],
        members: &[ItemId],
        source: &R::Source,
        weights: &Weights,
    ) -> Self {
        let (terms, spellings) = source.offer(texts, weights).finish();
        let mut rows = hashbrown::HashTable::with_capacity(texts.len());
        for (row, text) in (0..).zip(texts) {
            rows.insert_unique(hash(text), row, |&row| hash(texts[row as usize]));
        }
        Self {
            source: source.clone(),
            texts: texts.iter().map(|&text| text.into()).collect(),
            members: members.to_vec(),
            rows,
            terms: Arc::new(terms),
            spellings,
            holders: OnceLock::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.texts.len()
    }

    pub(super) fn text(&self, row: Row) -> &[u8] {
        &self.texts[row as usize]
    }

    pub(super) fn row(&self, text: &[u8]) -> Option<Row> {
        self.rows
            .find(hash(text), |&row| self.text(row) == text)
            .copied()
    }

    /// One of the spellings, by its place.
    pub(super) fn spell(&self, spelling: usize) -> R::Term {
        self.source
            .spell(&self.spellings.forms, spelling, &self.texts)
    }

    pub(super) fn spell_best(&self, term: TermId) -> R::Term {
        self.spell(self.spellings.best(term))
    }

    /// For each of `terms`, the rows that it matches.
    pub(super) fn matching(&self, terms: &[&R::Term]) -> Vec<Vec<Row>> {
        let (tests, mut matched) = (self.source.tests(terms), vec![Vec::new(); terms.len()]);
        for (row, text) in (0..).zip(&self.texts).filter(|_| !terms.is_empty()) {
            tests(text, &mut |place| matched[place].push(row));
        }
        matched
    }

    /// A few wanted rows that have the rarest mark of `text` that any of them has.
    pub(super) fn rows_like(&self, text: &[u8], is_wanted: impl Fn(Row) -> bool) -> Vec<Row> {
        let holders = self.holders.get_or_init(|| {
            let mut holders = HashMap::<_, SmallVec<_>>::new();
            for (row, text) in (0..).zip(&self.texts) {
                self.source
                    .marks(text, |mark| holders.entry(mark).or_default().push(row));
            }
            holders
        });
        let mut lists = Vec::new();
        self.source
            .marks(text, |mark| lists.extend(holders.get(&mark)));
        lists.sort_by_key(|rows| rows.len());
        let mut wanted = lists.into_iter().map(|rows| {
            rows.iter()
                .copied()
                .filter(|&row| is_wanted(row))
                .take(LIKE)
                .collect::<Vec<_>>()
        });
        wanted.find(|rows| !rows.is_empty()).unwrap_or_default()
    }
}
