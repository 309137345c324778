//! The distinct texts of the items, in one buffer.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use hashbrown::{DefaultHashBuilder, HashTable};
use memchr::memmem;

use crate::Concept;
use crate::pattern::{Pattern, Token};

/// A distinct text, numbered in order of first appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TextId(u32);

impl TextId {
    pub(super) fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("the item limit fits in 32 bits"))
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct Pool {
    bytes: Vec<u8>,
    /// Where each text ends in `bytes`.
    ends: Vec<usize>,
    /// For each text, the first item that has it.
    first_items: Vec<u32>,
    /// For each item, its text.
    item_texts: Vec<TextId>,
    lookup: HashTable<TextId>,
    hasher: DefaultHashBuilder,
}

impl Pool {
    pub(super) fn extend<'t>(&mut self, texts: impl ExactSizeIterator<Item = &'t [u8]> + Clone) {
        let Self {
            bytes,
            ends,
            first_items,
            item_texts,
            lookup,
            hasher,
        } = self;
        bytes.reserve(texts.clone().map(<[u8]>::len).sum());
        ends.reserve(texts.len());
        item_texts.reserve(texts.len());
        lookup.reserve(texts.len(), |&id| hasher.hash_one(slice(bytes, ends, id)));
        for text in texts {
            let (next, same) = (TextId::new(ends.len()), |&id: &TextId| {
                slice(bytes, ends, id) == text
            });
            let entry = lookup.entry(hasher.hash_one(text), same, |&id| {
                hasher.hash_one(slice(bytes, ends, id))
            });
            let id = *entry.or_insert(next).get();
            if id == next {
                bytes.extend_from_slice(text);
                ends.push(bytes.len());
                first_items.push(item_texts.len() as u32);
            }
            item_texts.push(id);
        }
    }

    /// The number of distinct texts.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn byte_len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = TextId> + use<> {
        (0..self.len()).map(TextId::new)
    }

    pub(super) fn text(&self, id: TextId) -> &[u8] {
        slice(&self.bytes, &self.ends, id)
    }

    pub(super) fn find(&self, text: &[u8]) -> Option<TextId> {
        self.lookup
            .find(self.hasher.hash_one(text), |&id| self.text(id) == text)
            .copied()
    }

    pub(super) fn first_item(&self, id: TextId) -> usize {
        self.first_items[id.index()] as usize
    }

    pub(super) fn item_texts(&self) -> &[TextId] {
        &self.item_texts
    }

    /// The texts that `concept` selects.
    pub(super) fn selection(&self, concept: &Concept) -> FixedBitSet {
        let mut selected = FixedBitSet::with_capacity(self.len());
        for pattern in concept.include() {
            selected.extend(self.matching(pattern).map(TextId::index));
        }
        for pattern in concept.exclude() {
            self.matching(pattern)
                .for_each(|id| selected.remove(id.index()));
        }
        selected
    }

    /// The texts that `pattern` matches, in order.
    pub(super) fn matching(&self, pattern: &Pattern) -> impl Iterator<Item = TextId> {
        let longest = Token::longest_literal(pattern.tokens()).unwrap_or_default();
        self.containing(longest)
            .filter(|&id| pattern.matches(self.text(id)))
    }

    /// The texts that contain `needle`, in order, found by searching the whole buffer at once.
    pub(super) fn containing(&self, needle: &[u8]) -> impl Iterator<Item = TextId> {
        let finder = memmem::Finder::new(needle);
        let (mut next, mut from) = (0, 0);
        std::iter::from_fn(move || {
            loop {
                let end = from + finder.find(&self.bytes[from..])? + needle.len();
                let id =
                    TextId::new(next + self.ends[next..].iter().position(|&last| last >= end)?);
                let start = end - needle.len();
                if self.ends[id.index()] - self.text(id).len() <= start {
                    (next, from) = (id.index() + 1, self.ends[id.index()]);
                    return Some(id);
                }
                // The occurrence began in an earlier text.
                (next, from) = (id.index(), self.ends[id.index() - 1]);
            }
        })
    }
}

fn slice<'b>(bytes: &'b [u8], ends: &[usize], id: TextId) -> &'b [u8] {
    let start = id
        .index()
        .checked_sub(1)
        .map_or(0, |previous| ends[previous]);
    &bytes[start..ends[id.index()]]
}
