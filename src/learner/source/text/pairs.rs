//! Conjunctions, such as `src/*.py` and `*ERROR*disk*`: the heaviest fragments of each row, in pairs.

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::form::{self, Form};
use super::view::{END, START, View};
use crate::learner::inference::terms::{Row, TermId, Ties};
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, Heritage};

/// How many of a row's terms can come first in a pair, and second.
const PARTS: [usize; 2] = [6, 3];
const PAIRS: usize = 3000;
/// About how many short texts may be matched, to see which have their fragments in order.
const WORK: usize = 24_000;

/// One half of a pair.
#[derive(Clone, Copy)]
struct Part {
    term: TermId,
    spelling: usize,
    weight: f32,
    is_anchored: bool,
}

pub(super) fn offer(rows: &[&[u8]], offers: &mut Offers<'_, Form>) {
    let [firsts, seconds] = [0, 1].map(|half| parts(offers, half));
    let mut pairs = pairs(offers, [&firsts, &seconds]);
    let total = offers.total();
    let weight = |&[a, b]: &[usize; 2]| firsts[a].weight / total * seconds[b].weight;
    pairs.sort_by(|a, b| weight(b).total_cmp(&weight(a)));

    let (mut sets, mut patterns) = (HashMap::<_, FixedBitSet>::new(), HashMap::new());
    let (mut members, mut work) = (Vec::new(), 0);
    for pair in pairs.iter().take(PAIRS) {
        let (first, second) = (firsts[pair[0]], seconds[pair[1]]);
        let mut halves = [first.term, second.term];
        halves.sort_by_key(|&term| offers.terms[term].size());
        let larger = sets
            .entry(halves[1])
            .or_insert_with(|| offers.terms.row_set(halves[1]));
        members.clear();
        members.extend(
            offers
                .terms
                .rows(halves[0])
                .iter()
                .filter(|&&row| larger[row as usize]),
        );
        if members.len() < 2 || members.len() == offers.terms[halves[0]].size() {
            continue;
        }
        let (head, tail) = (offers.ties(first.term), offers.ties(second.term));
        let is_plain = matches!(offers.spellings.forms[first.spelling], Form::Directory(..))
            && matches!(&offers.spellings.forms[second.spelling], Form::Fragment(_, text) if text.starts_with(b".") && second.is_anchored);
        if !is_plain {
            if work > WORK || offers.spellings.find(&members).is_some() {
                continue;
            }
            for part in [first, second] {
                let spell = || form::spell(&offers.spellings.forms, part.spelling, rows);
                patterns.entry(part.spelling).or_insert_with(spell);
            }
            let pattern = form::in_order(&patterns[&first.spelling], &patterns[&second.spelling]);
            work += members
                .iter()
                .map(|&row| 1 + rows[row as usize].len() / 128)
                .sum::<usize>();
            members.retain(|&row: &Row| pattern.matches(rows[row as usize]));
            if members.len() < 2 {
                continue;
            }
        }
        let kind = if is_plain {
            Feature::DirectoryAndExtension
        } else {
            Feature::Conjunction
        };
        offers.add(
            &members,
            Offer {
                form: Form::Both(first.spelling, second.spelling),
                features: Features::inheriting(kind, weight(pair))
                    .by(Heritage::Product([first.spelling, second.spelling])),
                ties: Ties {
                    family: kind as u64,
                    place: head.place,
                    words: [head.words[0], tail.words[0]],
                },
                blemishes: offers.terms[first.term].blemishes
                    + offers.terms[second.term].blemishes
                    + u8::from(!is_plain),
            },
        );
    }
}

/// The terms of several rows that have a spelling which can be this `half` of a pair, heaviest first.
fn parts(offers: &Offers<'_, Form>, half: usize) -> Vec<Part> {
    let mut parts = vec![None::<Part>; offers.terms.ids().len()];
    let all = &offers.spellings.all;
    for (place, (spelling, form)) in all.iter().zip(&offers.spellings.forms).enumerate() {
        let anchors = match form {
            Form::Directory(..) => [true, false],
            Form::Fragment(View::Words | View::Verbatim, text) => {
                [text.starts_with(START), text.ends_with(END)]
            }
            _ => continue,
        };
        let term = spelling.term;
        if !anchors[1 - half] && term != TermId::EVERYTHING && offers.terms[term].size() > 1 {
            let own = Part {
                term,
                spelling: place,
                weight: 0.0,
                is_anchored: anchors[half],
            };
            let part = parts[term.index()].get_or_insert(own);
            if spelling.appeal > all[part.spelling].appeal {
                *part = Part {
                    weight: part.weight,
                    ..own
                };
            }
            part.weight += spelling.weight;
        }
    }
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    parts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    parts
}

/// The places of each two parts that are among the heaviest of some row.
fn pairs(offers: &Offers<'_, Form>, parts: [&[Part]; 2]) -> Vec<[usize; 2]> {
    let mut heaviest =
        vec![[SmallVec::<[u32; 6]>::new(), SmallVec::new()]; offers.terms.row_count()];
    for half in 0..2 {
        for (place, part) in (0..).zip(parts[half]) {
            for &row in offers.terms.rows(part.term) {
                let own = &mut heaviest[row as usize][half];
                if own.len() < PARTS[half] {
                    own.push(place);
                }
            }
        }
    }
    let mut seen = HashSet::new();
    let pairs = heaviest.iter().flat_map(|[firsts, seconds]| {
        firsts
            .iter()
            .flat_map(move |&a| seconds.iter().map(move |&b| [a as usize, b as usize]))
    });
    pairs.filter(|&pair| seen.insert(pair)).collect()
}
