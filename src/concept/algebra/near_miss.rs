//! Made-up items that tell rival rules apart: Nédellec's near misses, for text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::compare::{unnamed, witness};
use super::parts::align;
use super::work::Work;
use crate::Item;
use crate::concept::rule::Concept;
use crate::pattern::{Pattern, Token};

/// The most real items that made-up ones are built from, and the longest of them, in bytes.
const MAX_MODELS: usize = 8;
const MAX_MODEL_LEN: usize = 400;
/// How many of the list's words may stand in for another, and from how many items they are taken.
const MAX_WORDS: usize = 12;
const MAX_SAMPLE: usize = 1000;
/// The most steps in the search for one rival's item, where no simple edit gives one.
const MAX_STEPS: usize = 1 << 21;

/// A made-up item on which a rule and some of its rivals disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// The item, which is not in the list.
    pub text: Vec<u8>,
    /// Whether the rule selects it.
    pub is_selected: bool,
    /// The indices of the rivals that say otherwise.
    pub rivals: Vec<usize>,
}

impl Concept {
    /// Up to `limit` made-up items that part this rule from `rivals` which agree with it on `items`.
    /// An answer for one rules out either the rule or some rivals. The most telling comes first.
    ///
    /// Each is a real item with one small change, where such a change will do. A rival that no item
    /// parts is equivalent to the rule, or too intricate to tell.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let (rule, rival): (Concept, Concept) = ("*build/*".parse()?, "**/build/*".parse()?);
    /// let misses = rule.near_misses(&[rival], ["tools/build/gen.py", "src/main.c"], 3);
    /// assert_eq!(misses[0].text, b"tools/prebuild/gen.py");
    /// assert!(misses[0].is_selected);
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn near_misses(
        &self,
        rivals: &[Self],
        items: impl IntoIterator<Item: Item>,
        limit: usize,
    ) -> Vec<NearMiss> {
        let items = Vec::from_iter(items);
        let texts = Vec::from_iter(items.iter().map(Item::text));
        let (models, words) = (self.models(&texts), common_words(&texts));
        let judge = |text: Vec<u8>| {
            let is_selected = self.matches(&text);
            let rivals = (0..rivals.len()).filter(|&at| rivals[at].matches(&text) != is_selected);
            NearMiss {
                rivals: rivals.collect(),
                is_selected,
                text,
            }
        };

        let mut edits = Vec::from_iter(models.iter().flat_map(|model| edits(model, &words)));
        edits.sort_by_key(|(oddness, text)| (*oddness, text.len()));
        let mut candidates = Vec::from_iter(edits.into_iter().map(|(_, text)| judge(text)));
        candidates.retain(|miss| !miss.rivals.is_empty());
        for (at, rival) in rivals.iter().enumerate() {
            if !candidates.iter().any(|miss| miss.rivals.contains(&at)) {
                candidates.extend(searched(self, rival, &models).map(judge));
            }
        }

        let (mut misses, mut parted) = (Vec::new(), BTreeSet::new());
        while misses.len() < limit {
            let gain = |miss: &NearMiss| {
                miss.rivals
                    .iter()
                    .filter(|&at| !parted.contains(at))
                    .count()
            };
            let useful = (0..candidates.len()).filter(|&at| gain(&candidates[at]) > 0);
            let Some(best) = useful.min_by_key(|&at| Reverse(gain(&candidates[at]))) else {
                break;
            };
            let miss = candidates.remove(best);
            if !texts.contains(&&*miss.text) {
                parted.extend(miss.rivals.iter().copied());
                misses.push(miss);
            }
        }
        misses
    }

    /// Short items that the rule's patterns decide, shared out among the patterns.
    fn models<'t>(&self, texts: &[&'t [u8]]) -> Vec<&'t [u8]> {
        let any = Self::new(self.patterns().cloned(), []).with_part(self.part());
        let mut decided = Vec::from_iter(any.compile().filter(texts.iter().copied()));
        decided.retain(|text| text.len() <= MAX_MODEL_LEN);
        let mut sample = Vec::from_iter(spread(&decided));
        sample.sort_by_key(|text| text.len());
        let mut counts = BTreeMap::<_, usize>::new();
        let mut ranked = Vec::new();
        for text in sample {
            if let Some(pattern) = self.explain(text).pattern() {
                let count = counts.entry(pattern).or_default();
                ranked.push((*count, text));
                *count += 1;
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked
            .into_iter()
            .map(|(_, text)| text)
            .take(MAX_MODELS)
            .collect()
    }
}

fn spread<'t>(texts: &[&'t [u8]]) -> impl Iterator<Item = &'t [u8]> {
    texts.iter().copied().step_by(texts.len() / MAX_SAMPLE + 1)
}

/// Where the runs of letters and digits are.
fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let mut end = 0;
    text.chunk_by(move |a, b| in_word(a) == in_word(b))
        .filter_map(move |run| {
            end += run.len();
            in_word(&run[0]).then(|| end - run.len()..end)
        })
}

/// The signs on both sides of a word, and whether it is a number. Words that share them can stand
/// in for each other.
type Setting = (Option<u8>, Option<u8>, bool);

fn setting(text: &[u8], word: &Range<usize>) -> Setting {
    let before = text[..word.start]
        .last()
        .copied()
        .filter(|&sign| sign != b'/');
    (
        before,
        text.get(word.end).copied(),
        text[word.start].is_ascii_digit(),
    )
}

/// The commonest words of each setting.
fn common_words<'t>(texts: &[&'t [u8]]) -> BTreeMap<Setting, Vec<&'t [u8]>> {
    let mut counts = BTreeMap::<_, usize>::new();
    for text in spread(texts).filter(|text| text.len() <= MAX_MODEL_LEN) {
        for word in words(text) {
            *counts
                .entry((setting(text, &word), &text[word]))
                .or_default() += 1;
        }
    }
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_by_key(|&(_, count)| Reverse(count));
    let mut common = BTreeMap::<_, Vec<_>>::new();
    for ((setting, word), _) in ranked {
        let words = common.entry(setting).or_default();
        words.extend((words.len() < MAX_WORDS).then_some(word));
    }
    common
}

/// The kinds of change, from the likeliest to be met in a real list to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    OtherWord,
    OtherDepth,
    LongerWord,
    OtherCase,
}

fn edits(model: &[u8], common: &BTreeMap<Setting, Vec<&[u8]>>) -> Vec<(Edit, Vec<u8>)> {
    let mut edits = vec![(Edit::LongerWord, [model, b".old"].concat())];
    for span in words(model) {
        let (head, word, tail) = (
            &model[..span.start],
            &model[span.clone()],
            &model[span.end..],
        );
        let mut put = |edit, pieces: [&[u8]; 2]| {
            edits.push((edit, [head, pieces[0], pieces[1], tail].concat()))
        };
        let setting @ (.., is_number) = setting(model, &span);
        for other in common.get(&setting).into_iter().flatten() {
            put(Edit::OtherWord, [other, b""]);
        }
        put(
            Edit::LongerWord,
            [if is_number { b"1" } else { b"pre" }, word],
        );
        put(
            Edit::LongerWord,
            [word, if is_number { b"0" } else { b"s" }],
        );
        put(Edit::OtherCase, [&word.to_ascii_uppercase(), b""]);
        put(Edit::OtherCase, [&word.to_ascii_lowercase(), b""]);
        if matches!(head, [] | [.., b'/']) {
            for directory in common.get(&(None, Some(b'/'), false)).into_iter().flatten() {
                if *directory != word && !words(head).any(|other| head[other] == **directory) {
                    put(Edit::OtherDepth, [&[directory, &b"/"[..]].concat(), word]);
                }
            }
            edits.extend(
                tail.strip_prefix(b"/")
                    .map(|tail| (Edit::OtherDepth, [head, tail].concat())),
            );
        }
    }
    edits
}

/// An item that parts the two: a model with one word rewritten, or else any.
fn searched(rule: &Concept, rival: &Concept, models: &[&[u8]]) -> Option<Vec<u8>> {
    let [rule, rival] = align(rule, rival).ok()?;
    let work = &mut Work(MAX_STEPS);
    let mut sides = [(&rule, &rival), (&rival, &rule)].into_iter();
    let (inside, outside, bare) =
        sides.find_map(|(a, b)| Some((a, b, witness(a, b, work).ok()??)))?;

    let mut rewritten = Vec::new();
    for &model in models {
        let span = rule.part().span(model);
        let text = &model[span.clone()];
        for word in words(text) {
            let [head, tail] =
                [&text[..word.start], &text[word.end..]].map(|end| Token::Literal(end.into()));
            let template = Pattern::new([head, Token::ANYTHING, tail]);
            if let Ok(Some(found)) = unnamed(inside, outside, Some(&template), work) {
                let item = [&model[..span.start], &found, &model[span.end..]].concat();
                rewritten.push((found.len().abs_diff(text.len()), item));
            }
        }
    }
    rewritten.retain(|(_, item)| rule.matches(item) != rival.matches(item));
    let closest = rewritten.into_iter().min_by_key(|&(change, _)| change);
    Some(closest.map_or(bare, |(_, item)| item))
}
