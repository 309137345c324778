//! Splitting text into units, and adjusting them to a prototype's.
//!
//! ```
//! use coverset::unit::{self, Prototype};
//!
//! let units: Vec<&[u8]> = unit::split(b"Test123.c~").collect();
//! assert_eq!(units, ["T", "est", "123", ".", "c", "~"].map(str::as_bytes));
//!
//! let adjusted = Prototype::new("test.ss~").adjust(b"concept42.c");
//! assert_eq!(*adjusted, ["concept42", ".", "c", ""].map(str::as_bytes));
//! ```

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Deref;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::pattern::Character;
use crate::{Escaped, Item};

/// The units of `text`: its longest runs of one leaf [`Class`](crate::pattern::Class).
///
/// A combining mark stays in the unit of the character before it. No unit is empty, and nothing is
/// allocated.
#[inline]
pub fn split(text: &[u8]) -> Split<'_> {
    Split { rest: text }
}

/// The iterator that [`split`] returns.
#[derive(Clone, Debug)]
pub struct Split<'t> {
    rest: &'t [u8],
}

impl<'t> Iterator for Split<'t> {
    type Item = &'t [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'t [u8]> {
        let first = Character::first(self.rest)?;
        let (class, mut len) = (first.class(), first.len());
        while let Some(next) = Character::first(&self.rest[len..])
            && (next.class() == class || next.is_mark())
        {
            len += next.len();
        }
        self.rest.split_off(..len)
    }
}

impl FusedIterator for Split<'_> {}

/// The first example of a concept, which fixes how many units every item has.
#[derive(Clone)]
pub struct Prototype {
    text: Box<[u8]>,
    /// A number for each distinct text among the inner units.
    anchors: HashMap<Box<[u8]>, usize>,
    /// The number of each inner unit.
    inner: Vec<usize>,
    unit_count: usize,
}

impl Prototype {
    /// Splits `item`'s text. The empty text counts as one empty unit.
    pub fn new(item: impl Item) -> Self {
        let text = item.text();
        let unit_count = split(text).count().max(1);
        let mut anchors = HashMap::new();
        let number = |unit: &[u8]| {
            let next = anchors.len();
            *anchors.entry(unit.into()).or_insert(next)
        };
        let inner = split(text)
            .take(unit_count - 1)
            .skip(1)
            .map(number)
            .collect();
        Self {
            text: text.into(),
            anchors,
            inner,
            unit_count,
        }
    }

    /// The whole text.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// How many units the prototype has: at least one.
    pub fn unit_count(&self) -> usize {
        self.unit_count
    }

    /// Cuts `text` into as many parts as the prototype has units. They join back to `text`.
    ///
    /// An inner unit of the prototype that `text` also has is an anchor: the two are lined up, and
    /// each side of them is adjusted alone. Anchors are tried from the right, and meet their first
    /// occurrence. Between anchors, surplus units join the first part, and missing ones are empty
    /// parts at the end.
    ///
    /// It takes time in proportion to the sum of the two lengths.
    pub fn adjust<'t>(&self, text: &'t [u8]) -> Adjusted<'t> {
        // Where each unit starts, and then where the text ends.
        let mut starts = SmallVec::<[usize; 16]>::new();
        let mut first_seen: SmallVec<[usize; 8]> = smallvec![usize::MAX; self.anchors.len()];
        let mut start = 0;
        for (at, unit) in split(text).enumerate() {
            if let Some(&anchor) = self.anchors.get(unit) {
                first_seen[anchor] = first_seen[anchor].min(at);
            }
            starts.push(start);
            start += unit.len();
        }
        starts.push(start);

        // Whatever lies right of the rightmost anchor holds no other, so the paper's recursion
        // only ever goes left, and is this loop.
        let mut parts: SmallVec<_> = smallvec![&text[..0]; self.unit_count];
        let (mut open_parts, mut open_units) = (self.unit_count, starts.len() - 1);
        for (slot, &anchor) in (1..self.inner.len() + 1).zip(&self.inner).rev() {
            let at = first_seen[anchor];
            if slot + 1 < open_parts && at < open_units {
                parts[slot] = &text[starts[at]..starts[at + 1]];
                spread(
                    text,
                    &starts[at + 1..=open_units],
                    &mut parts[slot + 1..open_parts],
                );
                (open_parts, open_units) = (slot, at);
            }
        }
        spread(text, &starts[..=open_units], &mut parts[..open_parts]);
        Adjusted { parts }
    }
}

impl fmt::Debug for Prototype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prototype({})", Escaped(&self.text))
    }
}

/// An item's text, cut to fit a [`Prototype`]: a slice with one part for each of its units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Adjusted<'t> {
    parts: SmallVec<[&'t [u8]; 8]>,
}

impl<'t> Deref for Adjusted<'t> {
    type Target = [&'t [u8]];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.parts
    }
}

/// Deals the units between `borders` out to `parts`, the surplus going to the first.
#[inline]
fn spread<'t>(text: &'t [u8], borders: &[usize], parts: &mut [&'t [u8]]) {
    let surplus = (borders.len() - 1).saturating_sub(parts.len());
    let mut start = borders[0];
    for (part, &end) in parts.iter_mut().zip(&borders[surplus + 1..]) {
        *part = &text[start..end];
        start = end;
    }
}
