//! The caller's items as texts, and passes over all of them.

use fixedbitset::FixedBitSet;
use hashbrown::HashTable;

use crate::Item;
use crate::learner::words::hash;

/// Texts are fetched this many at a time, since the items need not be `Sync`.
const BATCH: usize = 1 << 16;

/// An item's place in the pool. The limit on items keeps it small.
pub(super) type ItemId = u32;

pub(super) trait Texts {
    fn text(&self, item: ItemId) -> &[u8];
}

impl<T: Item> Texts for Vec<T> {
    #[inline]
    fn text(&self, item: ItemId) -> &[u8] {
        self[item as usize].text()
    }
}

/// Which items have equal texts. It holds no text itself.
#[derive(Clone, Default)]
pub(super) struct Index {
    /// For each item, the first that has its text.
    firsts: Vec<ItemId>,
    /// The first items, each with half of its text's hash, which spares most comparisons.
    lookup: HashTable<(ItemId, u32)>,
}

fn widen(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

impl Index {
    /// Takes in the items that it lacks, of the first `len`.
    pub(super) fn extend(&mut self, texts: &impl Texts, len: usize) {
        self.lookup
            .reserve(len - self.firsts.len(), |&(_, short)| widen(short));
        let added = self.firsts.len() as ItemId..len as ItemId;
        self.firsts
            .extend(added.clone().map(|item| hash(texts.text(item)) as u32));
        for item in added {
            let short = self.firsts[item as usize];
            let same =
                |&(first, other): &_| other == short && texts.text(first) == texts.text(item);
            let entry = self
                .lookup
                .entry(widen(short), same, |&(_, short)| widen(short));
            self.firsts[item as usize] = entry.or_insert((item, short)).get().0;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pool<'p> {
    pub(super) texts: &'p dyn Texts,
    pub(super) index: &'p Index,
}

impl<'p> Pool<'p> {
    pub(super) fn len(self) -> usize {
        self.index.firsts.len()
    }

    /// The number of distinct texts.
    pub(super) fn distinct(self) -> usize {
        self.index.lookup.len()
    }

    pub(super) fn text(self, item: ItemId) -> &'p [u8] {
        self.texts.text(item)
    }

    pub(super) fn items(self) -> std::ops::Range<ItemId> {
        0..self.len() as ItemId
    }

    /// The first item that has the text of `item`.
    pub(super) fn first(self, item: ItemId) -> ItemId {
        self.index.firsts[item as usize]
    }

    /// The first item with each text.
    pub(super) fn firsts(self) -> impl Iterator<Item = ItemId> + Clone {
        self.items().filter(move |&item| self.first(item) == item)
    }

    /// The first item that has `text`.
    pub(super) fn find(self, text: &[u8]) -> Option<ItemId> {
        let found = self
            .index
            .lookup
            .find(widen(hash(text) as u32), |&(first, _)| {
                self.text(first) == text
            });
        found.map(|&(first, _)| first)
    }

    pub(super) fn set_of(self, items: impl IntoIterator<Item = ItemId>) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.len());
        items.into_iter().for_each(|item| set.insert(item as usize));
        set
    }

    /// The items whose texts pass `test`.
    pub(super) fn filter(self, test: impl Fn(&[u8]) -> bool + Sync) -> FixedBitSet {
        let passed = self.sift(self.items(), 1, &|text, found| {
            if test(text) {
                found(0);
            }
        });
        self.set_of(passed.into_iter().flatten())
    }

    /// For each of `count` tests, the `items` that pass it, in order.
    pub(super) fn sift(
        self,
        mut items: impl Iterator<Item = ItemId>,
        count: usize,
        tests: &Tests<'_>,
    ) -> Vec<Vec<ItemId>> {
        let (mut passed, mut batch) = (vec![Vec::new(); count], Vec::new());
        loop {
            batch.clear();
            batch.extend(
                items
                    .by_ref()
                    .take(BATCH)
                    .map(|item| (item, self.text(item))),
            );
            if batch.is_empty() {
                return passed;
            }
            sift(&batch, tests, &mut passed);
        }
    }
}

/// Hands over the place of each test that a text passes.
type Tests<'t> = dyn Fn(&[u8], &mut dyn FnMut(usize)) + Sync + 't;

fn sift(batch: &[(ItemId, &[u8])], tests: &Tests<'_>, passed: &mut [Vec<ItemId>]) {
    #[cfg(feature = "rayon")]
    if batch.len() > BATCH / 8 {
        let (first, second) = batch.split_at(batch.len() / 2);
        let mut later = vec![Vec::new(); passed.len()];
        rayon::join(
            || sift(first, tests, passed),
            || sift(second, tests, &mut later),
        );
        return passed
            .iter_mut()
            .zip(later)
            .for_each(|(passed, later)| passed.extend(later));
    }
    for &(item, text) in batch {
        tests(text, &mut |test| passed[test].push(item));
    }
}

/// The members of a set of items.
pub(super) fn members(set: &FixedBitSet) -> impl Iterator<Item = ItemId> {
    set.ones().map(|item| item as ItemId)
}

/// At most about `count` of `items`, spread evenly and in step with no period of the input.
pub(super) fn draw(items: &[ItemId], count: usize) -> impl Iterator<Item = ItemId> {
    let stride = items.len().div_ceil(count.max(1)).max(1);
    let offset = |step: u64| hash(&step.to_le_bytes());
    (0..)
        .zip(items.chunks(stride))
        .map(move |(step, run)| run[(offset(step) % run.len() as u64) as usize])
}
