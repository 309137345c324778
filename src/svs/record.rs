//! The answers, in the order in which they were learned.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Answer;

/// A key has several entries if it was skipped at first, or if answers are not recalled.
#[derive(Clone, Debug)]
pub(super) struct Record<K> {
    entries: Vec<(K, Answer)>,
    /// The place of each key's last entry.
    latest: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl<K> Record<K> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            latest: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub(super) fn entries(&self) -> &[(K, Answer)] {
        &self.entries
    }

    /// The place of `key`'s last entry.
    pub(super) fn find<Q>(&self, key: &Q) -> Option<usize>
    where
        Q: ?Sized + Eq + Hash,
        K: Borrow<Q>,
    {
        let is_key = |&at: &usize| self.entries[at].0.borrow() == key;
        self.latest.find(self.hasher.hash_one(key), is_key).copied()
    }

    /// Adds an entry, and returns its place.
    pub(super) fn push<Q>(&mut self, key: &Q, answer: Answer) -> usize
    where
        Q: ?Sized + Eq + Hash + ToOwned<Owned = K>,
        K: Borrow<Q>,
    {
        let place = self.entries.len();
        self.entries.push((key.to_owned(), answer));
        let key_at = |&at: &usize| self.entries[at].0.borrow();
        let hash = |key: &Q| self.hasher.hash_one(key);
        self.latest
            .entry(hash(key), |at| key_at(at) == key, |at| hash(key_at(at)))
            .insert(place);
        place
    }
}
