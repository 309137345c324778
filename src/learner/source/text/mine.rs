//! Mining the rows for fragments, and naming the features of each.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cut::{End, Style};
use super::form::{self, Form};
use super::fragment::{Cutter, Fragment};
use super::tree::Tree;
use super::trie::Trie;
use super::view::{END, START, View};
use crate::learner::inference::terms::Row;
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, ln};

/// How many fragments that no other row has are kept for a row, besides its extension.
const OWN_FRAGMENTS: u8 = 2;

/// One text of a view, with the rows that have it.
struct Seen {
    text: Vec<u8>,
    rows: SmallVec<[Row; 2]>,
}

/// A fragment where it lies most naturally, and the texts that it was cut from.
struct Tally<'t> {
    fragment: Fragment<'t>,
    texts: usize,
    last_text: usize,
}

pub(super) fn offer(rows: &[&[u8]], tree: &Tree<'_>, offers: &mut Offers<'_, Form>) {
    for view in View::ALL {
        let texts = texts(view, rows);
        let tallies = tallies(view, &texts, tree);
        let trie = Trie::new(tallies.iter().map(|tally| tally.fragment.text));
        // For each fragment, the texts that hold it: the last, how many, and their rows.
        let mut holders = vec![(usize::MAX, 0, SmallVec::<[Row; 4]>::new()); tallies.len()];
        for (index, seen) in texts.iter().enumerate() {
            trie.find_all(&seen.text, |place| {
                let (last, count, rows) = &mut holders[place];
                if std::mem::replace(last, index) != index {
                    *count += 1;
                    seen.rows.iter().for_each(|&row| rows.push(row));
                }
            });
        }
        for (tally, (_, count, members)) in tallies.iter().zip(&holders) {
            // Where all agree on a number or a case, the plain text says more.
            let is_needless = matches!(view, View::Folded | View::Shape)
                && offers.spellings.find(members).is_some();
            // A word that mostly turns up inside others is a poor way to name their rows.
            let is_prefix = tally.fragment.text.starts_with(START);
            let strays = if is_prefix || tally.fragment.kind == Feature::Character {
                1
            } else {
                count / tally.texts
            };
            if !is_needless && strays < 8 {
                let mut offer = describe(view, tally.fragment, members.len(), rows.len(), tree);
                offer.blemishes += u8::from(strays > 1);
                if !is_prefix {
                    offer
                        .features
                        .set(Feature::WholeShare, ln(tally.texts) - ln(*count));
                }
                offers.add(members, offer);
            }
        }
    }
}

/// The distinct texts in `view`, sorted. Log lines that differ only in their numbers may be one.
fn texts(view: View, rows: &[&[u8]]) -> Vec<Seen> {
    let has_sentences = rows.iter().any(|text| Style::of(text) == Style::Sentence);
    let is_wanted = |text: &[u8]| match view {
        View::Verbatim => text.iter().any(u8::is_ascii_digit),
        View::Shape => has_sentences,
        View::Words | View::Folded => true,
    };
    let wanted = (0..).zip(rows).filter(|(_, text)| is_wanted(text));
    let mut texts: Vec<_> = wanted
        .map(|(row, text)| Seen {
            text: view.of(text),
            rows: SmallVec::from_slice(&[row]),
        })
        .collect();
    texts.sort_by(|a, b| a.text.cmp(&b.text));
    texts.dedup_by(|later, first| {
        let is_same = later.text == first.text;
        if is_same {
            first.rows.push(later.rows[0]);
        }
        is_same
    });
    texts
}

/// The distinct fragments that two rows share, and a few that each row has to itself.
fn tallies<'t>(view: View, texts: &'t [Seen], tree: &Tree<'_>) -> Vec<Tally<'t>> {
    let shared = |a: &Seen, b: &Seen| {
        a.text
            .iter()
            .zip(&b.text)
            .take_while(|(a, b)| a == b)
            .count()
    };
    let mut tallies: Vec<Tally<'_>> = Vec::new();
    let (mut places, mut pieces) = (HashMap::with_capacity(8 * texts.len()), Vec::new());
    for (index, seen) in texts.iter().enumerate() {
        let has_slash = seen.text[START.len()..].contains(&b'/');
        let mut found = |fragment: Fragment<'t>| {
            // The tree has the directories, and a list of names has no depths.
            let is_needless = match tree.is_of_paths() {
                true => fragment.text.starts_with(START) && fragment.ends[1] == End::Slash,
                false => fragment.ends[0] == End::Slash && !has_slash,
            };
            if is_needless {
                return;
            }
            let place = *places.entry(fragment.text).or_insert(tallies.len());
            let Some(tally) = tallies.get_mut(place) else {
                return tallies.push(Tally {
                    fragment,
                    texts: 1,
                    last_text: index,
                });
            };
            tally.texts += usize::from(std::mem::replace(&mut tally.last_text, index) != index);
            if fragment.ends < tally.fragment.ends {
                tally.fragment = fragment;
            }
        };
        let cutter = Cutter::new(&seen.text, view, &mut pieces);
        let neighbours = [index.checked_sub(1), Some(index + 1)].map(|other| texts.get(other?));
        let mut shared = neighbours.map(|other| other.map_or(0, |other| shared(seen, other)));
        if seen.rows.len() > 1 {
            shared[1] = shared[1].max(seen.text.len() - END.len());
        }
        if view != View::Shape {
            cutter.suffixes(&mut found);
        }
        cutter.prefixes(shared, &mut found);
        if view != View::Shape {
            cutter.infixes(&mut found);
        }
        if view == View::Words && !tree.is_of_paths() {
            cutter.characters(&mut found);
        }
        // A prefix is cut from only the first text that has it.
        let own = tallies
            .iter_mut()
            .rev()
            .take_while(|tally| tally.last_text == index);
        for tally in own.filter(|tally| tally.fragment.text.starts_with(START)) {
            tally.texts += usize::from(tally.fragment.text.len() <= shared[1]);
        }
    }
    let mut own = vec![0; texts.len()];
    tallies.retain(|tally| {
        let is_shared = tally.texts > 1 || texts[tally.last_text].rows.len() > 1;
        let is_plain = view == View::Words
            && tally.fragment.words > 0
            && tally.fragment.kind != Feature::FileName
            && !tally.fragment.text.contains(&b'0');
        is_shared || tally.fragment.kind == Feature::Extension && view != View::Folded || {
            let count = &mut own[tally.last_text];
            *count = (*count + u8::from(is_plain)).min(OWN_FRAGMENTS + 1);
            is_plain && *count <= OWN_FRAGMENTS
        }
    });
    tallies
}

fn describe(
    view: View,
    fragment: Fragment<'_>,
    size: usize,
    rows: usize,
    tree: &Tree<'_>,
) -> Offer<Form> {
    use Feature::*;

    let Fragment {
        text,
        kind,
        ends,
        words,
    } = fragment;
    let mut features = Features::of(kind, size, rows);
    let is_sentence = matches!(kind, Opening | Ending | Phrase | Sentence);
    let body = text.strip_prefix(START).unwrap_or(text);
    let body = body.strip_suffix(END).unwrap_or(body);
    match kind {
        Extension => features.set(ExtensionSize, ln(size)),
        _ if is_sentence => {
            features.set(SentenceSize, ln(size));
            features.set(SentenceWords, ln(words));
        }
        _ => {}
    }

    let mut blemishes = 0;
    for end in ends {
        let (feature, blemish) = match end {
            End::Slash if matches!(kind, Infix | Suffix) => (EndsAtSlash, 0),
            End::Closed | End::Slash => continue,
            End::InCompound if view == View::Verbatim => (EndsInCompound, 4),
            End::InCompound => (EndsInCompound, 1),
            End::AmidNumbers => (EndsOpen, 6),
            End::Open => (EndsOpen, 2),
            End::Seam => (EndsAtSeam, 2),
            End::InWord => (EndsInWord, 3),
        };
        features.set(feature, 1.0);
        blemishes += blemish;
    }
    let blur = match view {
        View::Verbatim => Some(Digits).filter(|_| !matches!(kind, Extension | Component)),
        View::Words => body.contains(&b'0').then_some(AnyDigits),
        View::Folded => Some(AnyCase),
        View::Shape => Some(AnyLetters),
    };
    blur.into_iter().for_each(|blur| features.set(blur, 1.0));
    let wildcards = match blur {
        Some(AnyDigits) => body.iter().filter(|&&byte| byte == b'0').count(),
        Some(AnyCase | AnyLetters) => 1,
        _ => 0,
    };
    // One last word seldom says what a sentence is about.
    let is_slight = kind == Ending && words < 2;
    // Nor does a short number with no word beside it.
    let is_bare_number = is_sentence && body.len() < 8 && !body.iter().any(|&byte| byte > b'@');
    blemishes += 2 * u8::from(is_bare_number);
    blemishes += (wildcards + body.len() / 40).min(4) as u8
        + u8::from(is_slight)
        + 3 * u8::from(kind == Character)
        + u8::from(matches!(kind, Infix | Phrase) && body.len() < 4);
    features.flag(Short, matches!(kind, Infix | Phrase) && body.len() < 4);

    let is_anchored = matches!(kind, Prefix | Name);
    let (directory, name) = match body.iter().rposition(|&byte| byte == b'/') {
        _ if kind == Component || kind == FileName => (None, &body[1..]),
        Some(slash) if is_anchored => (Some(&body[..=slash]), &body[slash + 1..]),
        _ => (is_anchored.then_some(&body[..0]), body),
    };
    if !is_sentence && kind != Extension {
        features.set(NameWords, ln(crate::learner::words::words(name).count()));
        features.flag(
            Hidden,
            name.starts_with(b".") && (is_anchored || ends[0] == End::Slash),
        );
    }
    if !tree.is_of_paths() && !is_sentence {
        features.flag(FlatPrefix, kind == Prefix);
        features.flag(FlatInfix, matches!(kind, Infix | Suffix | Character));
    }
    if matches!(kind, Prefix | Infix | Suffix | Character) {
        features.set(FragmentSize, ln(size));
    }
    features.alternative = match kind {
        Extension => Some(OrExtension),
        _ if is_sentence => Some(OrSentence),
        _ => (!tree.is_of_paths()).then_some(OrFlat),
    };
    if let Some(directory) = directory {
        tree.locate(directory, &mut features);
    }
    let mut ties = form::ties(kind, directory, name);
    if kind == Extension {
        // Related extensions often start alike.
        ties.place = form::ties(kind, Some(&body[..body.len().min(2)]), b"").place;
    }
    Offer {
        form: Form::Fragment(view, text.into()),
        features,
        ties,
        blemishes,
    }
}
