//! Which texts of a large pool the learner reasons about.
//!
//! A small pool is its own sample. A large one gives an even draw, then a few texts for each word
//! or pair of words that the draw all but missed, then each answered text with its look-alikes.
//! The sample depends only on the pool and on the order of the answers, so a replay finds the same
//! one.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};
use smallvec::SmallVec;

use super::pool::{Pool, TextId};

const MOST_ROWS: usize = 2048;
/// Long texts make the sample smaller, but never smaller than [`FEWEST_ROWS`].
const MOST_BYTES: usize = 4 << 20;
const FEWEST_ROWS: usize = 256;
/// Enough texts with one word to show what they share.
const WITNESSES: usize = 3;
/// When the census holds this many entries, it forgets the rarest.
const CENSUS_SIZE: usize = 200_000;
/// How many words of an answered text may bring in look-alikes, and how many each may bring.
const FINDS: usize = 3;
const LOOK_ALIKES: usize = 12;

#[derive(Clone)]
pub(super) struct Sample {
    members: Vec<TextId>,
    known: HashSet<TextId>,
    /// How many of the first members are the even draw.
    drawn: usize,
    additions: Vec<Addition>,
}

/// What one answer brought into the sample.
#[derive(Clone)]
struct Addition {
    text: Arc<[u8]>,
    members_before: usize,
}

impl Sample {
    pub(super) fn new(pool: &Pool) -> Self {
        let mut sample = Self {
            members: Vec::new(),
            known: HashSet::new(),
            drawn: 0,
            additions: Vec::new(),
        };
        let mean_len = pool.byte_len() / pool.len().max(1);
        let room = (MOST_BYTES / mean_len.max(1)).clamp(FEWEST_ROWS, MOST_ROWS);
        if pool.len() <= room {
            sample.extend(pool.ids());
            sample.drawn = pool.len();
            return sample;
        }
        // Steps of the golden ratio spread evenly and fall in with no period of the input.
        let place = |step: usize| (step as f64 * 0.618_033_988_749_895).fract() * pool.len() as f64;
        sample.extend((0..room / 2).map(|step| TextId::new(place(step) as usize)));
        sample.drawn = sample.members.len();
        sample.add_unusual(pool, room);
        sample
    }

    /// The texts, each once: the members of the pool, then the answered texts from outside it.
    pub(super) fn texts<'s>(&'s self, pool: &'s Pool) -> Vec<&'s [u8]> {
        let added = self.additions.iter().map(|addition| &*addition.text);
        let members = self.members.iter().map(|&id| pool.text(id));
        members
            .chain(added.filter(|text| pool.find(text).is_none()))
            .collect()
    }

    /// The pool's text for each of the first rows.
    pub(super) fn members(&self) -> &[TextId] {
        &self.members
    }

    pub(super) fn contains(&self, id: TextId) -> bool {
        self.known.contains(&id)
    }

    /// The members that were drawn evenly, and so stand for the texts left out.
    pub(super) fn drawn(&self) -> usize {
        self.drawn
    }

    /// Takes in the text of the answer at `place`, and says whether the sample changed.
    pub(super) fn admit(&mut self, pool: &Pool, text: &Arc<[u8]>, place: usize) -> bool {
        let (id, members_before) = (pool.find(text), self.members.len());
        let is_new = id.is_none_or(|id| !self.contains(id));
        self.extend(id);
        let has_room =
            self.members.len() < pool.len().min(2 * MOST_ROWS) && self.additions.len() < 64;
        if has_room && (is_new || place == 0) {
            self.add_look_alikes(pool, text);
        }
        let changed = is_new || self.members.len() > members_before;
        if changed {
            self.additions.push(Addition {
                text: text.clone(),
                members_before,
            });
        }
        changed
    }

    /// Undoes the latest [`admit`](Self::admit), and says whether the sample changed.
    pub(super) fn retract(&mut self, text: &[u8]) -> bool {
        let Some(addition) = self.additions.pop_if(|addition| *addition.text == *text) else {
            return false;
        };
        for id in self.members.drain(addition.members_before..) {
            self.known.remove(&id);
        }
        true
    }

    fn extend(&mut self, ids: impl IntoIterator<Item = TextId>) {
        self.members
            .extend(ids.into_iter().filter(|&id| self.known.insert(id)));
    }

    fn add_unusual(&mut self, pool: &Pool, room: usize) {
        let hasher = DefaultHashBuilder::default();
        // The marks that the sample has once, and more than once: one text alone shows no pattern.
        let (mut met, mut covered) = (HashSet::new(), HashSet::new());
        let mut done = 0;
        for (mark, entry) in census(pool, &hasher) {
            for &id in &self.members[done..] {
                let own: HashSet<_> = marks(pool.text(id), &hasher).collect();
                covered.extend(own.into_iter().filter(|&mark| !met.insert(mark)));
            }
            done = self.members.len();
            if done + WITNESSES > room {
                break;
            }
            if !covered.contains(&mark) {
                self.extend(entry.witnesses);
            }
        }
    }

    /// Adds texts that share the words of `text` that are rarest in the sample.
    fn add_look_alikes(&mut self, pool: &Pool, text: &[u8]) {
        let holders = |word: &[u8]| {
            let finder = memchr::memmem::Finder::new(word);
            let holds = |&&id: &&TextId| finder.find(pool.text(id)).is_some();
            self.members.iter().filter(holds).take(LOOK_ALIKES).count()
        };
        let mut rare: Vec<_> = words(text)
            .take(32)
            .map(|word| (holders(word), word))
            .collect();
        rare.sort_by_key(|&(holders, _)| holders);
        rare.retain(|&(holders, _)| holders < LOOK_ALIKES);
        let mut finds = 0;
        for (_, word) in rare {
            let before = self.members.len();
            self.extend(pool.containing(word).take(LOOK_ALIKES));
            // An identifier finds only its own text, and must not use up the searches.
            finds += usize::from(self.members.len() > before);
            if finds == FINDS {
                break;
            }
        }
    }
}

struct Entry {
    texts: u32,
    /// Its place among the marks of its first text, which breaks ties without the hash.
    place: u32,
    last: TextId,
    witnesses: SmallVec<[TextId; WITNESSES]>,
}

/// The marks of the pool, the most common first.
fn census(pool: &Pool, hasher: &DefaultHashBuilder) -> Vec<(u64, Entry)> {
    let mut census = HashMap::<u64, Entry>::new();
    for id in pool.ids() {
        for (place, mark) in (0..).zip(marks(pool.text(id), hasher)) {
            let entry = census.entry(mark).or_insert_with(|| Entry {
                texts: 0,
                place,
                last: id,
                witnesses: SmallVec::new(),
            });
            if entry.texts == 0 || entry.last != id {
                (entry.texts, entry.last) = (entry.texts + 1, id);
                if entry.witnesses.len() < WITNESSES {
                    entry.witnesses.push(id);
                }
            }
        }
        if census.len() >= CENSUS_SIZE {
            let mut floor = 1;
            while census.len() > CENSUS_SIZE / 2 {
                census.retain(|_, entry| entry.texts > floor);
                floor *= 2;
            }
        }
    }
    let mut census: Vec<_> = census.into_iter().collect();
    census
        .sort_unstable_by_key(|(_, entry)| (Reverse(entry.texts), entry.witnesses[0], entry.place));
    census
}

/// A hash of each of the first words of `text`, and of each with the word before it.
fn marks(text: &[u8], hasher: &DefaultHashBuilder) -> impl Iterator<Item = u64> {
    let hashes = words(text).take(64).map(|word| hasher.hash_one(word));
    hashes
        .scan(1, |previous: &mut u64, hash| {
            Some([
                hash,
                std::mem::replace(previous, hash).rotate_left(21) ^ hash,
            ])
        })
        .flatten()
}

/// Runs of letters. Those that touch a digit are left out, as most are identifiers.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    runs.filter(|run| !run.is_empty() && !run.iter().any(u8::is_ascii_digit))
}
