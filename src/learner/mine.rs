//! Mining the rows for candidates.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::candidate::{Candidates, Kind};
use super::cut::{HEAD_BYTES, Style};
use super::fragment::{self, Fragment};
use super::trie::Trie;
use super::view::View;
use crate::pattern::{CharGroup, Pattern, Repeat, Token};

/// A fragment of a single row must weigh this much, as an extension does, to be a candidate.
const ONE_OFF: f32 = 0.2;

pub(super) fn mine(rows: &[&[u8]]) -> Candidates {
    let mut candidates = Candidates::new(rows.len());
    add_names(rows, &mut candidates);
    for view in View::ALL {
        add_fragments(view, rows, &mut candidates);
    }
    add_children(rows, &mut candidates);
    candidates.normalise();
    candidates
}

/// Each row by its whole text, so that any answers can be explained.
fn add_names(rows: &[&[u8]], candidates: &mut Candidates) {
    for (row, text) in rows.iter().enumerate() {
        // People name the files at the top of a tree, and seldom a long or numbered line.
        let numbered = Style::of(text) == Style::Prose && text.iter().any(u8::is_ascii_digit);
        let depth =
            memchr::memchr_iter(b'/', text).count() + text.len() / 32 + 2 * usize::from(numbered);
        let weight = 0.4 * libm::powf(1.0 / 3.0, depth.min(6) as f32);
        let name = || Pattern::literal(text);
        candidates.add([row], Kind::Name, weight, name);
    }
}

/// The files that are directly in each directory, if over a third of the rows are paths.
fn add_children(rows: &[&[u8]], candidates: &mut Candidates) {
    let is_path = |text: &[u8]| text.contains(&b'/') && Style::of(text) == Style::Name;
    if 3 * rows.iter().filter(|text| is_path(text)).count() <= rows.len() {
        return;
    }
    let directories = rows
        .iter()
        .map(|text| &text[..memchr::memrchr(b'/', text).map_or(0, |slash| slash + 1)]);
    let mut directories = distinct(directories);
    directories.retain(|(directory, _)| directory.len() < HEAD_BYTES);
    for (directory, members) in directories {
        let children = || {
            let no_slash = CharGroup::new(['/'..='/']).negated();
            let name = Token::Set(no_slash.into(), Repeat::ZeroOrMore);
            Pattern::new([Token::Literal(directory.to_vec()), name])
        };
        candidates.add(members, Kind::Other, 0.04, children);
    }
}

/// A fragment, summed over the texts that it was cut from.
struct Tally<'t> {
    fragment: Fragment<'t>,
    rows: usize,
    last_text: usize,
}

fn add_fragments(view: View, rows: &[&[u8]], candidates: &mut Candidates) {
    // Log lines that differ only in their numbers are one text here.
    let seen: Vec<_> = rows.iter().map(|text| view.of(text)).collect();
    let mut texts = distinct(seen.iter().map(Vec::as_slice));
    if view == View::Verbatim {
        texts.retain(|(text, _)| text.iter().any(u8::is_ascii_digit));
    }
    let fragments = worthwhile(view, &texts);

    let trie = Trie::new(fragments.iter().map(|fragment| fragment.text));
    let mut holders = vec![SmallVec::<[u16; 8]>::new(); fragments.len()];
    for (index, (text, _)) in texts.iter().enumerate() {
        let index = u16::try_from(index).expect("the sample and the answers fit in 16 bits");
        trie.find_all(text, |place| {
            if holders[place].last() != Some(&index) {
                holders[place].push(index);
            }
        });
    }
    for (fragment, holders) in fragments.into_iter().zip(holders) {
        // The mean over the texts matched: a word that mostly turns up inside other words is a
        // poor way to name them.
        let weight = fragment.weight / holders.len() as f32;
        let members = holders.iter().flat_map(|&text| &texts[usize::from(text)].1);
        let pattern = || view.pattern(fragment.text);
        candidates.add(members.copied(), fragment.kind, weight, pattern);
    }
}

/// The distinct fragments, with their summed weights, that two rows share, that are heavy, or that
/// are the best that a row has to itself.
fn worthwhile<'t>(view: View, texts: &[(&'t [u8], Vec<usize>)]) -> Vec<Fragment<'t>> {
    let mut tallies: Vec<Tally<'_>> = Vec::new();
    let bytes: usize = texts.iter().map(|(text, _)| text.len().min(64)).sum();
    let (mut places, mut cuts) = (HashMap::with_capacity(bytes), Vec::new());
    for (index, (text, members)) in texts.iter().enumerate() {
        fragment::each(text, view, &mut cuts, |fragment| {
            let place = *places.entry(fragment.text).or_insert(tallies.len());
            match tallies.get_mut(place) {
                Some(tally) if tally.last_text == index => {}
                Some(tally) => {
                    tally.fragment.weight += fragment.weight;
                    (tally.rows, tally.last_text) = (tally.rows + members.len(), index);
                }
                None => tallies.push(Tally {
                    fragment,
                    rows: members.len(),
                    last_text: index,
                }),
            }
        });
    }
    let mut heaviest_own = vec![0.0; texts.len()];
    for tally in tallies
        .iter()
        .filter(|tally| tally.rows == 1 && view == View::Words)
    {
        heaviest_own[tally.last_text] = tally.fragment.weight.max(heaviest_own[tally.last_text]);
    }
    tallies.retain(|tally| {
        let weight = tally.fragment.weight;
        tally.rows > 1 || weight >= ONE_OFF || weight == heaviest_own[tally.last_text]
    });
    tallies.into_iter().map(|tally| tally.fragment).collect()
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
