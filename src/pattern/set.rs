//! Sets of characters and of words.

use std::ops::RangeInclusive;
use std::sync::Arc;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::{Character, Class, class};
use crate::Item;

/// The characters that a [`Token::Set`](super::Token::Set) may take.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CharSet {
    /// One of Baltes's classes.
    Class(Class),
    /// A list of characters.
    Group(CharGroup),
}

impl CharSet {
    #[inline(always)]
    pub(crate) fn contains(&self, character: Character) -> bool {
        match (self, character) {
            (Self::Class(class), _) => class.includes(character.class()),
            (Self::Group(group), Character::Valid(c)) => group.contains(c),
            (Self::Group(group), Character::Invalid(_)) => group.negated,
        }
    }

    /// The valid characters of this set.
    pub(crate) fn members(&self) -> ClassUnicode {
        match self {
            Self::Class(class) => class.members().clone(),
            Self::Group(group) => {
                let mut set = unicode(group.ranges());
                if group.negated {
                    set.negate();
                }
                set
            }
        }
    }

    /// The number of its valid characters.
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Class(class) => class.len(),
            Self::Group(group) => {
                let listed = group.ranges().map(Iterator::count).sum();
                if group.negated {
                    Class::Any.len() - listed
                } else {
                    listed
                }
            }
        }
    }

    /// A set holds either every invalid byte or none.
    pub(crate) fn holds_invalid_bytes(&self) -> bool {
        self.contains(Character::Invalid(0xFF))
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        if let (Self::Class(this), Self::Class(other)) = (self, other) {
            return this.includes(*other);
        }
        // Comparing Unicode tables is slow, and ASCII nearly always decides.
        if let Self::Group(group) = other
            && !group.negated
            && group.ranges().all(|range| range.end().is_ascii())
        {
            return group
                .ranges()
                .flatten()
                .all(|c| self.contains(Character::Valid(c)));
        }
        let mut ascii = ('\0'..='\x7F').map(Character::Valid);
        if ascii.any(|c| other.contains(c) && !self.contains(c)) {
            return false;
        }
        let mut outside = other.members();
        outside.difference(&self.members());
        outside.ranges().is_empty() && (self.holds_invalid_bytes() || !other.holds_invalid_bytes())
    }
}

impl From<Class> for CharSet {
    fn from(class: Class) -> Self {
        Self::Class(class)
    }
}

impl From<CharGroup> for CharSet {
    fn from(group: CharGroup) -> Self {
        Self::Group(group)
    }
}

/// A list of characters, such as `[0-9a-f]`, or everything outside one, such as `[^/]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CharGroup {
    ranges: Arc<[(char, char)]>,
    negated: bool,
}

impl CharGroup {
    /// The characters in any of the ranges.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Self {
        let mut set = unicode(ranges);
        // These two are neighbours across the surrogates. Unless one range holds both,
        // `regex-syntax` puts them in the set's negation too.
        let (below, above) = ('\u{D7FF}', '\u{E000}');
        if class::holds(&set, below) && class::holds(&set, above) {
            set.push(ClassUnicodeRange::new(below, above));
        }
        let ranges = set
            .iter()
            .map(|range| (range.start(), range.end()))
            .collect();
        Self {
            ranges,
            negated: false,
        }
    }

    /// Every character that this group lacks, invalid bytes included.
    #[must_use]
    pub fn negated(self) -> Self {
        Self {
            negated: !self.negated,
            ..self
        }
    }

    /// Whether `c` is a member.
    pub fn contains(&self, c: char) -> bool {
        let listed = self
            .ranges
            .binary_search_by(|&(start, end)| class::place(start, end, c));
        listed.is_ok() != self.negated
    }

    /// The listed ranges, sorted: the members or, if negated, the exceptions.
    pub fn ranges(&self) -> impl Iterator<Item = RangeInclusive<char>> {
        self.ranges.iter().map(|&(start, end)| start..=end)
    }

    /// Whether this is everything outside its [ranges](Self::ranges).
    pub fn is_negated(&self) -> bool {
        self.negated
    }
}

fn unicode(ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> ClassUnicode {
    let ranges = ranges.into_iter().filter(|range| !range.is_empty());
    ClassUnicode::new(ranges.map(|range| ClassUnicodeRange::new(*range.start(), *range.end())))
}

/// A choice of words, such as `{c,h}`. A word is any text, the empty one included.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordGroup {
    words: Arc<[Box<[u8]>]>,
}

impl WordGroup {
    /// The group of these words, or `None` if there are none.
    pub fn new(words: impl IntoIterator<Item: Item>) -> Option<Self> {
        let mut words: Vec<Box<[u8]>> = words.into_iter().map(|word| word.text().into()).collect();
        words.sort_unstable();
        words.dedup();
        (!words.is_empty()).then(|| Self {
            words: words.into(),
        })
    }

    /// The words, sorted bytewise.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.words.iter().map(|word| &**word)
    }

    /// Whether `word` is a member.
    pub fn contains(&self, word: impl Item) -> bool {
        self.words
            .binary_search_by(|member| (**member).cmp(word.text()))
            .is_ok()
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        other.words().all(|word| self.contains(word))
    }
}
