//! Mining the rows for candidates.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::candidate::{Candidates, Kind};
use super::fragment::{Cutter, Fragment};
use super::trie::Trie;
use super::view::View;
use crate::pattern::{CharGroup, Pattern, Repeat, Token};

pub(super) fn mine(rows: &[&[u8]]) -> Candidates {
    let set = |members: &mut dyn Iterator<Item = usize>| {
        let mut set = FixedBitSet::with_capacity(rows.len());
        set.extend(members);
        set
    };
    let mut candidates = Candidates::default();
    candidates.add(set(&mut (0..rows.len())), Kind::Anything, f32::MAX, || {
        Pattern::new([Token::ANYTHING])
    });
    for (row, text) in rows.iter().enumerate() {
        // People name the files at the top of a tree, and seldom a long line.
        let depth = memchr::memchr_iter(b'/', text).count() + text.len() / 32;
        let weight = k!(NAME, 0.42) * libm::powf(k!(NDECAY, 0.33), depth.min(6) as f32);
        candidates.add(set(&mut [row].into_iter()), Kind::Name, weight, || {
            Pattern::literal(text)
        });
    }
    for view in View::ALL {
        mine_view(view, rows, &mut candidates);
    }
    let is_tree = 3 * rows
        .iter()
        .filter(|text| text.contains(&b'/') && !text.contains(&b' '))
        .count()
        > rows.len();
    let directories = rows
        .iter()
        .map(|text| &text[..memchr::memrchr(b'/', text).map_or(0, |slash| slash + 1)]);
    for (directory, members) in distinct(directories) {
        let weight = if directory.contains(&b' ') || !is_tree {
            continue;
        } else {
            k!(CHILDREN, 0.039)
        };
        let name = Token::Set(
            CharGroup::new(['/'..='/']).negated().into(),
            Repeat::ZeroOrMore,
        );
        let children = || Pattern::new([Token::Literal(directory.to_vec()), name]);
        candidates.add(set(&mut members.into_iter()), Kind::Other, weight, children);
    }
    candidates.normalise();
    candidates
}

/// A fragment, summed over the texts that it was cut from.
struct Tally<'t> {
    fragment: Fragment<'t>,
    texts: usize,
    last_text: usize,
    cut_from: usize,
}

fn mine_view(view: View, rows: &[&[u8]], candidates: &mut Candidates) {
    // Log lines that differ only in their numbers are one text here.
    let seen: Vec<_> = rows.iter().map(|text| view.of(text)).collect();
    let texts = distinct(seen.iter().map(Vec::as_slice));

    let mut tallies: Vec<Tally<'_>> = Vec::new();
    let mut places = HashMap::new();
    let mut cutter = Cutter::new(view);
    for (index, (text, members)) in texts.iter().enumerate() {
        cutter.fragments(text, |fragment| {
            let place = *places.entry(fragment.text).or_insert(tallies.len());
            match tallies.get_mut(place) {
                Some(tally) if tally.last_text == index => {}
                Some(tally) => {
                    tally.fragment.weight += fragment.weight;
                    tally.cut_from += 1;
                    (tally.texts, tally.last_text) = (tally.texts + members.len(), index);
                }
                None => tallies.push(Tally {
                    fragment,
                    texts: members.len(),
                    last_text: index,
                    cut_from: 1,
                }),
            }
        });
    }
    tallies.retain(|tally| tally.texts > 1 || tally.fragment.weight >= k!(ONEOFF, 0.2));

    let trie = Trie::new(tallies.iter().map(|tally| tally.fragment.text));
    let mut matches = vec![(FixedBitSet::with_capacity(rows.len()), 0u32); tallies.len()];
    for (text, members) in &texts {
        trie.find_all(text, |place| {
            let (set, count) = &mut matches[place];
            if !set.contains(members[0]) {
                members.iter().for_each(|&row| set.insert(row));
                *count += 1;
            }
        });
    }
    for (
        Tally {
            fragment, cut_from, ..
        },
        (set, count),
    ) in tallies.into_iter().zip(matches)
    {
        // A word that mostly turns up inside other words is a poor way to name those texts.
        let weight = fragment.weight / count as f32
            * (count as f32 / cut_from as f32).powf(k!(UNDILUTE, 0.19));
        candidates.add(set, fragment.kind, weight, || view.pattern(fragment.text));
    }
}

/// Each distinct text with the places where it stands, in order of first appearance.
fn distinct<'t>(texts: impl Iterator<Item = &'t [u8]>) -> Vec<(&'t [u8], Vec<usize>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for (index, text) in texts.enumerate() {
        let place = *places.entry(text).or_insert_with(|| {
            groups.push((text, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(index);
    }
    groups
}
