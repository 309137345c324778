//! Using the caller's groups in candidates, and proposing new ones.

use std::collections::BTreeMap;

use super::candidate::Candidate;
use super::space::Space;
use crate::Concept;
use crate::pattern::{
    CharSet, Character, Class, Group, Pattern, Repeat, Token, WordGroup, characters,
};

/// Someone who defined a group expects to meet it, so it outweighs the word that it replaces.
const GROUP_WEIGHT: f32 = 3.0;

/// Each of `parts` with one of its words replaced by a group that holds the word.
pub(super) fn widen(space: &Space, parts: &[&Candidate]) -> Vec<Candidate> {
    let mut widened = Vec::new();
    for (_, group) in space.vocabulary.iter() {
        for part in parts {
            for slot in part
                .spellings
                .iter()
                .flat_map(|spelling| slots(&spelling.pattern))
            {
                if let Some(token) = stand_in(group, slot.word) {
                    let pattern = slot.filled(token);
                    let rows = space.matching(&pattern);
                    widened.push(Candidate::new(
                        rows,
                        part.kind,
                        GROUP_WEIGHT * part.weight,
                        pattern,
                    ));
                    break;
                }
            }
        }
    }
    widened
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
pub(super) fn propose(concept: &Concept) -> Vec<WordGroup> {
    let mut groups = Vec::new();
    for terms in [concept.include(), concept.exclude()] {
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

fn slots(pattern: &Pattern) -> Vec<Slot<'_>> {
    let tokens = pattern.tokens();
    let in_word = |c: &Character| Class::Alphanumeric.includes(c.class());
    let mut slots = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let Token::Literal(text) = token else {
            continue;
        };
        let mut at = 0;
        while let Some(next) = Character::first(&text[at..]) {
            let len: usize = characters(&text[at..])
                .take_while(in_word)
                .map(Character::len)
                .sum();
            if len > 0 {
                let (leading, trailing) = (&tokens[..index], &tokens[index + 1..]);
                slots.push(Slot {
                    leading,
                    before: &text[..at],
                    word: &text[at..at + len],
                    after: &text[at + len..],
                    trailing,
                });
            }
            at += len.max(next.len());
        }
    }
    slots
}
