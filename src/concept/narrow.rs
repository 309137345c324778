//! Keeping a pattern inside one part of an item.

use std::ops::RangeInclusive;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use crate::pattern::{
    CharGroup, CharSet, Character, Class, Pattern, Repeat, Token, WordGroup, case_variants,
};

/// The tokens that match what `pattern` does among texts free of `separators`, which are ASCII, or
/// `None` if it matches no such text. The caller must keep `**/` and numbers off them itself.
pub(super) fn narrow(pattern: &Pattern, separators: &[u8]) -> Option<Vec<Token>> {
    let is_free = |text: &[u8]| !text.iter().any(|byte| separators.contains(byte));
    if pattern.tokens().iter().any(Token::is_directory_mark) {
        return (!separators.contains(&b'/')).then(|| pattern.tokens().to_vec());
    }
    let mut tokens = Vec::new();
    for token in pattern.tokens() {
        match token {
            Token::Literal(text) => tokens.push(is_free(text).then(|| token.clone())?),
            Token::Folded(text)
                if is_free(text.to_ascii_lowercase().as_bytes())
                    && is_free(text.to_ascii_uppercase().as_bytes()) =>
            {
                tokens.push(token.clone());
            }
            Token::Folded(text) => {
                for c in text.chars() {
                    tokens.push(Token::Set(without(&cases(c), separators)?, Repeat::One));
                }
            }
            Token::Words(group) => {
                let words = group.words().filter(|word| is_free(word));
                tokens.push(Token::Words(WordGroup::new(words)?));
            }
            Token::Set(set, repeat) => match without(set, separators) {
                Some(set) => tokens.push(Token::Set(set, *repeat)),
                None if *repeat == Repeat::ZeroOrMore => {}
                None => return None,
            },
            Token::Number(_) | Token::And | Token::Inside | Token::Outside => {
                tokens.push(token.clone())
            }
            Token::Directories if separators.contains(&b'/') => {}
            Token::Directories => tokens.push(Token::Directories),
        }
    }
    Some(tokens)
}

/// Every character but the separators.
pub(super) fn all_but(separators: &[u8]) -> CharSet {
    match separators {
        [] => Class::Any.into(),
        _ => group(separators).negated().into(),
    }
}

pub(super) fn group(ascii: &[u8]) -> CharGroup {
    CharGroup::new(ascii.iter().map(|&byte| byte.into()..=byte.into()))
}

/// `c` in every case.
pub(super) fn cases(c: char) -> CharSet {
    CharGroup::new(case_variants(c).map(|c| c..=c)).into()
}

/// `set` less the separators, unless that leaves nothing.
pub(super) fn without(set: &CharSet, separators: &[u8]) -> Option<CharSet> {
    let holds = |&byte: &u8| set.contains(Character::Valid(byte.into()));
    if !separators.iter().any(holds) {
        let is_empty =
            matches!(set, CharSet::Group(g) if !g.is_negated() && g.ranges().count() == 0);
        return (!is_empty).then(|| set.clone());
    }
    let mut listing = Listing::of(set);
    let separators = CharSet::from(group(separators)).members();
    if listing.negated {
        listing.listed.union(&separators);
        Some(CharGroup::new(listing.ranges()).negated().into())
    } else {
        listing.listed.difference(&separators);
        (listing.len() > 0).then(|| CharGroup::new(listing.ranges()).into())
    }
}

/// A set as brackets would write it: its members or, if it holds invalid bytes, what it lacks.
pub(super) struct Listing {
    pub(super) listed: ClassUnicode,
    pub(super) negated: bool,
}

impl Listing {
    /// The most characters that are written as alternatives, where brackets cannot hold them.
    pub(super) const MAX_ALTERNATIVES: usize = 128;

    pub(super) fn of(set: &CharSet) -> Self {
        let (mut listed, negated) = (set.members(), set.holds_invalid_bytes());
        if negated {
            listed.negate();
        }
        Self { listed, negated }
    }

    pub(super) fn len(&self) -> usize {
        self.listed.iter().map(ClassUnicodeRange::len).sum()
    }

    pub(super) fn ranges(&self) -> impl Iterator<Item = RangeInclusive<char>> {
        self.listed.iter().map(|range| range.start()..=range.end())
    }

    /// Moves the listed characters in `range` to a listing of their own.
    pub(super) fn take(&mut self, range: RangeInclusive<char>) -> Self {
        let mut listed = ClassUnicode::new([ClassUnicodeRange::new(*range.start(), *range.end())]);
        listed.intersect(&self.listed);
        self.listed.difference(&listed);
        Self {
            listed,
            negated: false,
        }
    }

    pub(super) fn take_beyond_ascii(&mut self) -> Self {
        self.take('\u{80}'..=char::MAX)
    }

    /// The ranges as they stand between brackets.
    pub(super) fn write(&self, mut member: impl FnMut(&mut String, char)) -> String {
        let mut out = String::new();
        for (start, end) in self.ranges().map(RangeInclusive::into_inner) {
            member(&mut out, start);
            if (start..end).nth(1).is_some() {
                out.push('-');
            }
            if start != end {
                member(&mut out, end);
            }
        }
        out
    }
}
