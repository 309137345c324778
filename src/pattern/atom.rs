//! A pattern seen one character at a time, as Generalize, subsumption and the metric see it.

use smallvec::{SmallVec, smallvec};

use super::{
    CharSet, Character, Class, NumberRange, Pattern, Repeat, Token, WordGroup, case_variants,
    characters,
};

/// One character of a literal, or a whole token of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Atom<'p> {
    Exact(Character),
    Folded(char),
    Set(&'p CharSet, Repeat),
    Words(&'p WordGroup),
    Directories,
    Number(&'p NumberRange),
}

pub(crate) type Atoms<'p> = SmallVec<[Atom<'p>; 32]>;

impl Pattern {
    /// Those of a conjunction are its first conjunct's, which match all that it does.
    pub(crate) fn atoms(&self) -> Atoms<'_> {
        Atom::of(&self.tokens)
    }
}

impl<'p> Atom<'p> {
    /// The atoms of `tokens`, up to any [`Token::And`]. A test of directories counts as `*`.
    pub(crate) fn of(tokens: &'p [Token]) -> Atoms<'p> {
        let mut atoms = SmallVec::new();
        for token in tokens {
            match token {
                Token::Literal(text) => atoms.extend(characters(text).map(Atom::Exact)),
                Token::Folded(text) => atoms.extend(text.chars().map(Atom::Folded)),
                Token::Set(set, repeat) => atoms.push(Atom::Set(set, *repeat)),
                Token::Words(group) => atoms.push(Atom::Words(group)),
                Token::Directories => atoms.push(Atom::Directories),
                Token::Number(range) => atoms.push(Atom::Number(range)),
                Token::And => break,
                Token::Inside | Token::Outside => {
                    return smallvec![Atom::Set(&CharSet::Class(Class::Any), Repeat::ZeroOrMore)];
                }
            }
        }
        atoms
    }

    /// Whether this always matches exactly one character.
    pub(super) fn is_single(self) -> bool {
        matches!(
            self,
            Self::Exact(_) | Self::Folded(_) | Self::Set(_, Repeat::One)
        )
    }

    pub(super) fn may_be_empty(self) -> bool {
        match self {
            Self::Set(_, Repeat::ZeroOrMore) | Self::Directories => true,
            Self::Words(group) => group.contains(""),
            _ => false,
        }
    }

    /// Whether every character that this can match is in `set`.
    pub(super) fn is_within(self, set: &CharSet) -> bool {
        match self {
            Self::Exact(character) => set.contains(character),
            Self::Folded(c) => case_variants(c).all(|c| set.contains(Character::Valid(c))),
            Self::Set(own, _) => set.includes(own),
            Self::Words(group) => group.words().flat_map(characters).all(|c| set.contains(c)),
            Self::Directories => set.includes(&Class::Any.into()),
            Self::Number(range) => {
                let mut atoms = range.spellings().iter().flat_map(Pattern::atoms);
                atoms.all(|atom| atom.is_within(set))
            }
        }
    }

    /// The lowest class that holds every character that this can match.
    pub(super) fn class(self) -> Class {
        match self {
            Self::Exact(character) => character.class(),
            Self::Set(CharSet::Class(class), _) => *class,
            _ => Class::all()
                .find(|&class| self.is_within(&class.into()))
                .unwrap_or(Class::Any),
        }
    }
}
