//! Which texts of a large pool the learner reasons about.
//!
//! A small pool is its own sample. A large one gives an even draw, then a few texts for each mark
//! that the draw all but missed, then each answered text with its look-alikes. The sample depends
//! only on the pool and on the order of the answers, so a replay finds the same one.

use std::cmp::Reverse;
use std::sync::Arc;

use aho_corasick::{AhoCorasick, MatchKind};
use hashbrown::{HashMap, HashSet};
use memchr::memmem::Finder;
use smallvec::SmallVec;

use super::pool::{ItemId, Pool, draw};
use crate::learner::source::rule::{Rule, Source};
use crate::learner::words::{Mark, is_number, words};

const MOST_ROWS: usize = 2048;
/// Long texts make the sample smaller, but never smaller than [`FEWEST_ROWS`].
const MOST_BYTES: usize = 4 << 20;
const FEWEST_ROWS: usize = 256;
/// Enough texts with one mark to show what they share.
const WITNESSES: usize = 3;
/// How many marks that may be mere chance get witnesses.
const INCIDENTAL: usize = 100;
/// The census reads about this many texts. When it holds this many marks, it forgets the rarest.
const CENSUS_TEXTS: usize = 512 << 10;
const CENSUS_MARKS: usize = 100_000;
/// How many words of an answered text may bring in look-alikes, and how many each may bring.
const NEEDLES: usize = 16;
const LOOK_ALIKES: usize = 12;

#[derive(Clone, Default)]
pub(super) struct Sample {
    /// Each is the first item with its text.
    members: Vec<ItemId>,
    known: HashSet<ItemId>,
    /// Answered texts that no item has.
    outsiders: Vec<Arc<[u8]>>,
    known_outsiders: HashSet<Arc<[u8]>>,
    /// How many of the first members are the even draw, and so stand for the texts left out.
    drawn: usize,
    searches: usize,
}

impl Sample {
    /// A sample of `items`, which have distinct texts.
    pub(super) fn new<R: Rule>(pool: Pool<'_>, items: &[ItemId], source: &R::Source) -> Self {
        let mut sample = Self::default();
        let bytes: usize = draw(items, MOST_ROWS)
            .map(|item| pool.text(item).len())
            .sum();
        let mean_len = bytes / items.len().clamp(1, MOST_ROWS);
        let room = (MOST_BYTES / mean_len.max(1)).clamp(FEWEST_ROWS, MOST_ROWS);
        sample.extend(draw(
            items,
            if items.len() <= room { room } else { room / 2 },
        ));
        sample.drawn = sample.members.len();
        if items.len() > room {
            sample.add_unusual::<R>(pool, items, room, source);
        }
        sample
    }

    /// The texts, each once: the members, then the outsiders.
    pub(super) fn texts<'s>(&'s self, pool: Pool<'s>) -> Vec<&'s [u8]> {
        let members = self.members.iter().map(|&item| pool.text(item));
        members
            .chain(self.outsiders.iter().map(|text| &**text))
            .collect()
    }

    pub(super) fn members(&self) -> &[ItemId] {
        &self.members
    }

    pub(super) fn drawn(&self) -> usize {
        self.drawn
    }

    /// The number of texts, which only grows.
    pub(super) fn len(&self) -> usize {
        self.members.len() + self.outsiders.len()
    }

    pub(super) fn extend(&mut self, items: impl IntoIterator<Item = ItemId>) {
        self.members
            .extend(items.into_iter().filter(|&item| self.known.insert(item)));
    }

    /// Takes in a text, and says whether it is new.
    pub(super) fn admit(&mut self, pool: Pool<'_>, text: &Arc<[u8]>) -> bool {
        let before = self.len();
        match pool.find(text) {
            Some(item) => self.extend([item]),
            None if self.known_outsiders.insert(text.clone()) => self.outsiders.push(text.clone()),
            None => {}
        }
        self.len() > before
    }

    /// Takes in one of the texts that stand for an answered group, unless there are too many.
    pub(super) fn admit_witness(&mut self, pool: Pool<'_>, text: &Arc<[u8]>) {
        if self.len() < 4 * MOST_ROWS {
            self.admit(pool, text);
        }
    }

    fn add_unusual<R: Rule>(
        &mut self,
        pool: Pool<'_>,
        items: &[ItemId],
        room: usize,
        source: &R::Source,
    ) {
        let mut seen = Census::default();
        self.members
            .iter()
            .for_each(|&item| seen.count::<R>(item, pool.text(item), source, |_| true));
        // One text alone shows no pattern.
        let is_covered = |seen: &Census, mark: Mark| {
            seen.entries.get(&mark).is_some_and(|entry| entry.texts > 1)
        };
        let mut census = Census::default();
        for item in draw(items, CENSUS_TEXTS) {
            census.count::<R>(item, pool.text(item), source, |mark| {
                !is_covered(&seen, mark)
            });
        }
        let mut chances = INCIDENTAL;
        for (mark, entry) in census.ranked() {
            chances -= usize::from(!mark.is_natural() || entry.texts == 1);
            if self.members.len() + WITNESSES > room || chances == 0 {
                break;
            }
            let before = self.members.len();
            if !is_covered(&seen, mark) {
                self.extend(entry.witnesses);
            }
            self.members[before..]
                .iter()
                .for_each(|&item| seen.count::<R>(item, pool.text(item), source, |_| true));
        }
    }

    /// Adds texts that share the words of `text` that are rare in the sample.
    pub(super) fn add_look_alikes(&mut self, pool: Pool<'_>, text: &[u8]) {
        if self.members.len() >= pool.distinct().min(2 * MOST_ROWS) || self.searches == 64 {
            return;
        }
        let mut previous = 0;
        let needles = words(text).take(64).map(|word| {
            // A number means little without the word before it.
            let start = if is_number(&text[word.clone()]) {
                previous
            } else {
                word.start
            };
            previous = word.start;
            Finder::new(
                &text[start.saturating_sub(1)..text.len().min(word.end + 1).min(start + 64)],
            )
        });
        let holders = |needle: &Finder<'_>| {
            let holds = |&&item: &&ItemId| needle.find(pool.text(item)).is_some();
            self.members.iter().filter(holds).take(LOOK_ALIKES).count()
        };
        let mut wanted: Vec<_> = needles
            .map(|needle| (LOOK_ALIKES - holders(&needle), needle))
            .collect();
        wanted.retain(|&(lacking, _)| lacking > 0);
        wanted.sort_by_key(|&(lacking, _)| Reverse(lacking));
        wanted.truncate(NEEDLES);
        self.searches += usize::from(!wanted.is_empty());

        let mut items = pool.firsts().peekable();
        // Common needles are soon satisfied, so the stretches between new searchers can grow.
        for stretch in (10..).map(|power| 1 << power) {
            let needles = wanted.iter().map(|(_, needle)| needle.needle());
            let any = AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostFirst)
                .build(needles);
            let (Ok(any), false) = (any, wanted.is_empty() || items.peek().is_none()) else {
                break;
            };
            let hits = pool.sift(items.by_ref().take(stretch), 1, &|text, found| {
                if any.is_match(text) {
                    found(0);
                }
            });
            for (lacking, needle) in &mut wanted {
                let holds = |&item: &ItemId| needle.find(pool.text(item)).is_some();
                let found: Vec<_> = hits[0]
                    .iter()
                    .copied()
                    .filter(holds)
                    .take(*lacking)
                    .collect();
                *lacking -= found.len();
                self.extend(found);
            }
            wanted.retain(|&(lacking, _)| lacking > 0);
        }
    }
}

/// How many texts have each mark.
#[derive(Default)]
pub(super) struct Census {
    entries: HashMap<Mark, Entry>,
}

pub(super) struct Entry {
    pub(super) texts: u32,
    /// Its place among the marks of its first text, which breaks ties.
    place: u32,
    last: ItemId,
    pub(super) witnesses: SmallVec<[ItemId; WITNESSES]>,
}

impl Census {
    /// Counts the marks of an item's text that are wanted.
    #[inline]
    pub(super) fn count<R: Rule>(
        &mut self,
        item: ItemId,
        text: &[u8],
        source: &R::Source,
        is_wanted: impl Fn(Mark) -> bool,
    ) {
        let mut place = 0;
        source.marks(text, |mark| {
            place += 1;
            if !is_wanted(mark) {
                return;
            }
            let new = || Entry {
                texts: 0,
                place,
                last: item,
                witnesses: SmallVec::new(),
            };
            let entry = self.entries.entry(mark).or_insert_with(new);
            if entry.texts == 0 || entry.last != item {
                (entry.texts, entry.last) = (entry.texts + 1, item);
                if entry.witnesses.len() < WITNESSES {
                    entry.witnesses.push(item);
                }
            }
        });
        if self.entries.len() >= CENSUS_MARKS {
            let mut floor = 1;
            while self.entries.len() > CENSUS_MARKS / 2 {
                self.entries.retain(|_, entry| entry.texts > floor);
                floor *= 2;
            }
        }
    }

    /// The natural marks and then the others, the most common first.
    pub(super) fn ranked(self) -> Vec<(Mark, Entry)> {
        let mut ranked: Vec<_> = self.entries.into_iter().collect();
        ranked.sort_unstable_by_key(|(mark, entry)| {
            (
                Reverse(mark.is_natural() && entry.texts > 1),
                Reverse(entry.texts),
                entry.witnesses[0],
                entry.place,
            )
        });
        ranked
    }
}
