//! Using the caller's groups in terms, and proposing new ones.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::form::{self, Form};
use crate::Concept;
use crate::learner::inference::terms::{Row, TermId};
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features};
use crate::learner::words::words;
use crate::pattern::{CharSet, Group, Pattern, Repeat, Token, Vocabulary, WordGroup, characters};

/// How many of the heaviest terms may have a word replaced, and how many results are tried.
const WIDENED: usize = 4096;
const TRIED: usize = 128;

/// The terms so far, each with one of its words replaced by a group that holds the word.
pub(super) fn offer(vocabulary: &Vocabulary, rows: &[&[u8]], offers: &mut Offers<'_, Form>) {
    if vocabulary.iter().next().is_none() {
        return;
    }
    let mut terms: Vec<_> = offers.terms.ids().skip(1).collect();
    terms.sort_by(|&a, &b| offers.terms[b].weight.total_cmp(&offers.terms[a].weight));
    let (mut widened, mut places) = (Vec::<(Pattern, TermId, f32)>::new(), HashMap::new());
    for term in terms.into_iter().take(WIDENED) {
        let pattern = form::spell(&offers.spellings.forms, offers.spellings.best(term), rows);
        for slot in slots(&pattern).take(16) {
            for token in vocabulary
                .iter()
                .filter_map(|(_, group)| stand_in(group, slot.word))
            {
                let place = *places
                    .entry(slot.filled(token))
                    .or_insert_with_key(|pattern| {
                        widened.push((pattern.clone(), term, 0.0));
                        widened.len() - 1
                    });
                widened[place].2 += offers.terms[term].weight;
            }
        }
    }
    widened.sort_by(|a, b| b.2.total_cmp(&a.2));
    for (pattern, like, weight) in widened.into_iter().take(TRIED) {
        let members: Vec<Row> = (0..)
            .zip(rows)
            .filter(|(_, text)| pattern.matches(text))
            .map(|(row, _)| row)
            .collect();
        // A group that adds no row only makes the term harder to read.
        if members.len() > offers.terms[like].size() {
            offers.add(
                &members,
                Offer {
                    form: Form::Spelt(pattern),
                    features: Features::inheriting(Feature::VocabularyGroup, weight),
                    ties: offers.ties(like),
                    blemishes: offers.terms[like].blemishes,
                },
            );
        }
    }
}

fn stand_in(group: &Group, word: &[u8]) -> Option<Token> {
    match group {
        Group::Words(words) => words.contains(word).then(|| Token::Words(words.clone())),
        Group::Chars(chars) => {
            let set = CharSet::Group(chars.clone());
            characters(word)
                .all(|c| set.contains(c))
                .then_some(Token::Set(set, Repeat::OneOrMore))
        }
    }
}

/// The words in which terms of `concept` differ, where they differ in nothing else.
pub(crate) fn propose(concept: &Concept) -> Vec<WordGroup> {
    let mut groups = Vec::new();
    for terms in concept.layers() {
        let mut words_by_frame = BTreeMap::<_, Vec<_>>::new();
        for slot in terms
            .iter()
            .filter(|term| term.as_literal().is_none())
            .flat_map(slots)
        {
            words_by_frame
                .entry(slot.filled(Token::ANYTHING))
                .or_default()
                .push(slot.word);
        }
        groups.extend(
            words_by_frame
                .into_values()
                .filter_map(WordGroup::new)
                .filter(|group| group.words().len() > 1),
        );
    }
    groups
}

/// A whole word, of letters and digits, in a literal of a pattern.
struct Slot<'p> {
    leading: &'p [Token],
    before: &'p [u8],
    word: &'p [u8],
    after: &'p [u8],
    trailing: &'p [Token],
}

impl Slot<'_> {
    fn filled(&self, token: Token) -> Pattern {
        let middle = [
            Token::Literal(self.before.into()),
            token,
            Token::Literal(self.after.into()),
        ];
        Pattern::new([self.leading, &middle, self.trailing].concat())
    }
}

fn slots(pattern: &Pattern) -> impl Iterator<Item = Slot<'_>> {
    let tokens = pattern.tokens();
    tokens.iter().enumerate().flat_map(move |(index, token)| {
        let text = match token {
            Token::Literal(text) => text.as_slice(),
            _ => &[],
        };
        words(text).map(move |word| Slot {
            leading: &tokens[..index],
            before: &text[..word.start],
            after: &text[word.end..],
            word: &text[word],
            trailing: &tokens[index + 1..],
        })
    })
}
