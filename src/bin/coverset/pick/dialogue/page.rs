//! The lists that the user moves about in.

use std::sync::Arc;

use coverset::learner::{Group, TermCount};
use fixedbitset::FixedBitSet;

/// The most items that one section lists. A search narrows them down.
const MAX_LISTED: usize = 5000;

#[derive(Clone)]
pub(in crate::pick) enum Row<T> {
    Heading(String),
    /// The heading of the selected items, or of the others.
    Side(bool),
    /// A term of the rule, after the word that joins it to the one before.
    Term(&'static str, TermCount<T>),
    Spelling {
        old: T,
        new: T,
    },
    Group(Standing<T>),
    Item(usize),
    /// Rows for which there was no room, and what they are.
    More(String, Arc<[Row<T>]>),
}

/// A group, and what has become of it.
#[derive(Clone)]
pub(in crate::pick) struct Standing<T> {
    pub(in crate::pick) group: Group<T>,
    /// How many of its items are still on its side.
    staying: usize,
    pub(in crate::pick) example: usize,
    pub(in crate::pick) is_one_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::pick) enum Kind {
    Outline,
    Opened,
    Search,
    /// What a rule that is being typed would do.
    Preview,
}

#[derive(Clone)]
pub(in crate::pick) struct Page<T> {
    /// It stays the same while the rows after the `head` do.
    pub(in crate::pick) id: usize,
    pub(in crate::pick) kind: Kind,
    pub(in crate::pick) title: String,
    pub(in crate::pick) rows: Vec<Row<T>>,
    /// How many rows at the top are made anew after each step.
    pub(in crate::pick) head: usize,
    /// Where the cursor starts.
    pub(in crate::pick) home: usize,
    /// What was searched for.
    pub(in crate::pick) sought: Option<T>,
}

impl<T> Row<T> {
    /// Whether the cursor can rest on it.
    pub(in crate::pick) fn is_stop(&self) -> bool {
        !matches!(self, Self::Heading(_) | Self::Side(_))
    }

    /// The item that it shows.
    pub(in crate::pick) fn item(&self) -> Option<usize> {
        match self {
            Self::Group(line) => Some(line.example),
            Self::Item(index) => Some(*index),
            _ => None,
        }
    }
}

impl<T> Standing<T> {
    pub(super) fn new(group: Group<T>, is_one_text: bool) -> Self {
        let staying = group.items().len();
        Self {
            staying,
            example: group.example(),
            group,
            is_one_text,
        }
    }

    pub(in crate::pick) fn has_moved(&self) -> bool {
        self.staying == 0
    }

    /// The side that it stands on now.
    pub(in crate::pick) fn is_selected(&self) -> bool {
        self.group.is_selected() != self.has_moved()
    }

    /// How many of its items are on that side.
    pub(in crate::pick) fn len(&self) -> usize {
        match self.staying {
            0 => self.group.items().len(),
            staying => staying,
        }
    }

    pub(super) fn restate(&mut self, selection: &FixedBitSet) {
        let stays = |&index: &usize| selection[index] == self.group.is_selected();
        let mut examples = [self.group.example()].into_iter().chain(self.group.items());
        self.example = examples.find(stays).unwrap_or(self.group.example());
        self.staying = self.group.items().filter(stays).count();
    }
}

/// A section that lists items, or nothing if there are none.
pub(super) fn listing<T>(title: &str, items: &[usize]) -> Vec<Row<T>> {
    use crate::terminal::text::number;

    let heading = match items.len() {
        0 => return Vec::new(),
        len @ ..=MAX_LISTED => format!("{title} ({})", number(len)),
        len => format!(
            "{title} (the first {} of {})",
            number(MAX_LISTED),
            number(len)
        ),
    };
    let items = items.iter().take(MAX_LISTED).map(|&index| Row::Item(index));
    [Row::Heading(heading)].into_iter().chain(items).collect()
}

/// A row for each term, or for those that decide the most items if they do not fit in `room`.
pub(super) fn terms<T: Clone>(counts: Vec<TermCount<T>>, room: usize) -> Vec<Row<T>> {
    let mut sizes: Vec<_> = (0..counts.len()).collect();
    sizes.sort_by_key(|&at| std::cmp::Reverse(counts[at].items));
    let all = joined(counts.iter());
    if all.len() <= room {
        return all;
    }
    sizes.truncate(room - 1);
    sizes.sort_unstable();
    let mut rows = joined(sizes.iter().map(|&at| &counts[at]));
    rows.push(Row::More(format!("all {} terms", all.len()), all.into()));
    rows
}

fn joined<'c, T: Clone + 'c>(counts: impl Iterator<Item = &'c TermCount<T>>) -> Vec<Row<T>> {
    let mut before = None;
    let row = |count: &TermCount<T>| {
        let word = match (before.replace(count.takes_in), count.takes_in) {
            (None, true) => "Rule",
            (Some(before), now) if before == now => "or",
            (_, true) => "plus",
            (_, false) => "except",
        };
        Row::Term(word, count.clone())
    };
    counts.map(row).collect()
}
