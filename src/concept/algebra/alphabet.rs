//! One character for each kind that some patterns tell apart, so that a search tries few.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};
use smallvec::SmallVec;

use super::work::{AlgebraError, Work};
use crate::pattern::{CharGroup, CharSet, Character, Class, Repeat, Token};

/// What a witness is best made of, best first.
const READABLE: &str = "xyzabcdefghijklmnopqrstuvw1234567890XYZABCDEFGHIJKLMNOPQRSTUVW_-./";

/// What one move of an automaton reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label<'p> {
    Any,
    One(Character),
    Set(&'p CharSet),
}

impl Label<'_> {
    #[inline]
    pub(super) fn holds(self, character: Character) -> bool {
        match self {
            Self::Any => true,
            Self::One(only) => only == character,
            Self::Set(set) => set.contains(character),
        }
    }
}

pub(super) struct Alphabet<'p> {
    /// The most readable of each kind, the most readable kinds first.
    pub(super) characters: Vec<Character>,
    /// The codes of those that are a kind of their own.
    named: BTreeSet<u32>,
    sets: BTreeSet<&'p CharSet>,
    pub(super) names_invalid_bytes: bool,
}

impl<'p> Alphabet<'p> {
    pub(super) fn new(
        labels: impl Iterator<Item = Label<'p>>,
        work: &mut Work,
    ) -> Result<Self, AlgebraError> {
        let mut alphabet = Self {
            characters: Vec::new(),
            named: BTreeSet::new(),
            sets: BTreeSet::new(),
            names_invalid_bytes: false,
        };
        for label in labels {
            match label {
                Label::Any => {}
                Label::One(character) => {
                    alphabet.named.insert(character.code());
                    alphabet.names_invalid_bytes |= matches!(character, Character::Invalid(_));
                }
                Label::Set(set) => drop(alphabet.sets.insert(set)),
            }
        }

        let candidates = alphabet.candidates();
        work.spend(candidates.len() * (4 + alphabet.sets.len()))?;
        let mut kinds = HashSet::new();
        for character in candidates {
            let name = alphabet.is_named(character).then(|| character.code());
            let sets = alphabet.sets.iter().map(|set| set.contains(character));
            if kinds.insert((name, SmallVec::<[_; 16]>::from_iter(sets))) {
                alphabet.characters.push(character);
            }
        }
        Ok(alphabet)
    }

    /// Characters among which there is one of each kind.
    fn candidates(&self) -> Vec<Character> {
        // Beyond ASCII, only a character's class matters from one of these codes to the next.
        let mut cuts = BTreeSet::from([0x80]);
        cuts.extend(self.named.iter().flat_map(|&code| [code, code + 1]));
        for set in &self.sets {
            if let CharSet::Group(group) = set {
                let ranges = group.ranges().map(|range| range.into_inner());
                cuts.extend(ranges.flat_map(|(first, last)| [first.into(), u32::from(last) + 1]));
            }
        }
        let leaves = [Class::Lower, Class::Upper, Class::Special];
        let firsts = cuts
            .range(0x80..)
            .flat_map(|&code| leaves.map(|leaf| leaf.first_from(code)));

        let valid = READABLE.chars().chain(' '..='~').chain("éÉ€\t".chars());
        let valid = valid
            .chain(firsts.flatten())
            .chain('\x01'..' ')
            .chain(['\x7F', '\0']);
        let named = (0x80..=0xFF).filter(|&byte| self.is_named(Character::Invalid(byte)));
        let invalid = self.spare_byte().into_iter().chain(named);
        valid
            .map(Character::Valid)
            .chain(invalid.map(Character::Invalid))
            .collect()
    }

    /// An invalid byte that no pattern names and that joins no other in a character. It can stand
    /// for all that are not named.
    fn spare_byte(&self) -> Option<u8> {
        let is_spare = |&byte: &u8| !self.named.contains(&Character::Invalid(byte).code());
        (0xF5..=0xFF).rev().find(is_spare)
    }

    fn is_named(&self, character: Character) -> bool {
        match character {
            Character::Invalid(_) if !self.names_invalid_bytes => false,
            Character::Invalid(_) if self.spare_byte().is_none() => true,
            _ => self.named.contains(&character.code()),
        }
    }

    /// The token for one character of the same kind as any of `chosen`, which are in the alphabet's
    /// order. The alphabet must name no invalid byte, as no set can.
    pub(super) fn token(&self, chosen: &[Character]) -> Token {
        if let [only] = *chosen
            && self.is_named(only)
        {
            let mut text = Vec::new();
            only.push_to(&mut text);
            return Token::Literal(text);
        }
        Token::Set(self.set(chosen), Repeat::One)
    }

    /// As [`token`](Self::token), always as a set.
    pub(super) fn set(&self, chosen: &[Character]) -> CharSet {
        let any = CharSet::from(Class::Any);
        let is_it = |set: &&CharSet| {
            self.characters
                .iter()
                .filter(|&&c| set.contains(c))
                .eq(chosen)
        };
        if let Some(known) = self.sets.iter().copied().chain([&any]).find(is_it) {
            return known.clone();
        }

        let mut members = ClassUnicode::empty();
        for &character in chosen {
            members.union(&self.kind(character));
        }
        let is_negated = chosen.iter().any(|&character| {
            let agrees = |set: &&CharSet| set.contains(character) == set.holds_invalid_bytes();
            !self.is_named(character) && self.sets.iter().all(agrees)
        });
        if is_negated {
            members.negate();
        }
        let group = CharGroup::new(members.iter().map(|range| range.start()..=range.end()));
        CharSet::Group(if is_negated { group.negated() } else { group })
    }

    /// The valid characters of the same kind as `character`.
    fn kind(&self, character: Character) -> ClassUnicode {
        let just = |c| ClassUnicodeRange::new(c, c);
        match character {
            Character::Valid(c) if self.is_named(character) => ClassUnicode::new([just(c)]),
            _ => {
                let named = self.named.iter().filter_map(|&code| char::from_u32(code));
                let mut kind = CharSet::from(Class::Any).members();
                kind.difference(&ClassUnicode::new(named.map(just)));
                for set in &self.sets {
                    match set.contains(character) {
                        true => kind.intersect(&set.members()),
                        false => kind.difference(&set.members()),
                    }
                }
                kind
            }
        }
    }
}
