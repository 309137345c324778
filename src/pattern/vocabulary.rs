//! The caller's own named groups of characters and words.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{CharGroup, CharSet, Character, ParseError, Pattern, Repeat, Token, WordGroup};
use crate::Escaped;

/// Named groups that a learner may use beside Baltes's classes.
///
/// As text, a vocabulary has a `name = [characters]` or `name = {words}` on each line. Blank lines
/// and lines that start with `#` are passed over. Patterns spell out the groups that they use, so
/// a learned rule does not need the vocabulary.
///
/// ```
/// use coverset::pattern::{Vocabulary, WordGroup};
///
/// let mut vocabulary: Vocabulary = "hex = [0-9a-f]".parse()?;
/// vocabulary.define("source", WordGroup::new(["c", "h", "ss"]).unwrap())?;
/// assert_eq!(vocabulary.to_string(), "hex = [0-9a-f]\nsource = {c,h,ss}\n");
/// # Ok::<(), coverset::pattern::VocabularyError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vocabulary {
    groups: BTreeMap<String, Group>,
}

/// An entry of a [`Vocabulary`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    /// Characters that go together, such as hex digits.
    Chars(CharGroup),
    /// Words that go together, such as the extensions of source files.
    Words(WordGroup),
}

/// A group that a [`Vocabulary`] refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VocabularyError {
    /// The name is empty, or holds something other than letters, digits, `-` and `_`.
    #[error("`{}` is not a group name: use letters, digits, `-` and `_`", Escaped(.0))]
    BadName(String),
    /// Another group has the name.
    #[error("the group `{0}` is defined twice")]
    Duplicate(String),
    /// There are more than [`Vocabulary::MAX_GROUPS`].
    #[error("there are more than {} groups", Vocabulary::MAX_GROUPS)]
    TooManyGroups,
    /// This line, counted from 1, does not define one group.
    #[error("line {0} is neither `name = [characters]` nor `name = {{word,word}}`")]
    NotAGroup(usize),
    /// A group is malformed.
    #[error("the group on line {line} is malformed")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with the text after `=`.
        source: ParseError,
    },
}

impl Vocabulary {
    /// The most groups that a vocabulary holds.
    pub const MAX_GROUPS: usize = 1024;

    /// A vocabulary with no groups.
    pub const fn new() -> Self {
        Self {
            groups: BTreeMap::new(),
        }
    }

    /// Adds a group.
    ///
    /// # Errors
    ///
    /// If the name is malformed or taken, or the vocabulary is full.
    pub fn define(&mut self, name: &str, group: impl Into<Group>) -> Result<(), VocabularyError> {
        let allowed =
            |c: char| c.is_alphanumeric() || "-_".contains(c) || Character::Valid(c).is_mark();
        if name.is_empty() || !name.chars().all(allowed) {
            Err(VocabularyError::BadName(name.into()))
        } else if self.groups.contains_key(name) {
            Err(VocabularyError::Duplicate(name.into()))
        } else if self.groups.len() == Self::MAX_GROUPS {
            Err(VocabularyError::TooManyGroups)
        } else {
            self.groups.insert(name.into(), group.into());
            Ok(())
        }
    }

    /// The groups, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Group)> {
        self.groups
            .iter()
            .map(|(name, group)| (name.as_str(), group))
    }

    pub(crate) fn char_groups(&self) -> impl Iterator<Item = &CharGroup> {
        self.groups.values().filter_map(|group| match group {
            Group::Chars(group) => Some(group),
            Group::Words(_) => None,
        })
    }

    pub(crate) fn word_groups(&self) -> impl Iterator<Item = &WordGroup> {
        self.groups.values().filter_map(|group| match group {
            Group::Words(group) => Some(group),
            Group::Chars(_) => None,
        })
    }

    /// The smallest word group that holds two different patterns, each a word or a group of words.
    pub(crate) fn shared_word_group(&self, a: &Pattern, b: &Pattern) -> Option<&WordGroup> {
        let holds = |group: &WordGroup, pattern: &Pattern| match pattern.tokens() {
            [Token::Words(words)] => group.includes(words),
            _ => pattern
                .as_literal()
                .is_some_and(|word| group.contains(word)),
        };
        self.word_groups()
            .filter(|group| holds(group, a) && holds(group, b) && a != b)
            .min_by_key(|group| group.words().len())
    }
}

impl From<CharGroup> for Group {
    fn from(group: CharGroup) -> Self {
        Self::Chars(group)
    }
}

impl From<WordGroup> for Group {
    fn from(group: WordGroup) -> Self {
        Self::Words(group)
    }
}

impl FromStr for Vocabulary {
    type Err = VocabularyError;

    fn from_str(text: &str) -> Result<Self, VocabularyError> {
        let mut vocabulary = Self::new();
        // Editors may add a byte order mark, and end lines with `\n`, `\r\n` or `\r`.
        let lines = text.trim_start_matches('\u{FEFF}').lines();
        let lines = lines.flat_map(|line| line.split('\r'));
        for (line, entry) in (1..).zip(lines.map(str::trim)) {
            if entry.is_empty() || entry.starts_with('#') {
                continue;
            }
            let (name, group) = entry
                .split_once('=')
                .ok_or(VocabularyError::NotAGroup(line))?;
            let group = group.trim_start().parse::<Pattern>();
            let group = match group
                .map_err(|source| VocabularyError::Syntax { line, source })?
                .tokens()
            {
                [Token::Set(CharSet::Group(group), Repeat::One)] => Group::Chars(group.clone()),
                [Token::Words(group)] => Group::Words(group.clone()),
                _ => return Err(VocabularyError::NotAGroup(line)),
            };
            vocabulary.define(name.trim_end(), group)?;
        }
        Ok(vocabulary)
    }
}

impl fmt::Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, group)| match group {
            Group::Chars(group) => writeln!(f, "{name} = {group}"),
            Group::Words(group) => writeln!(f, "{name} = {group}"),
        })
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Vocabulary;
    use crate::saved::Saved;

    /// The lines of the text form.
    #[derive(Serialize, Deserialize)]
    struct Stored(Vec<String>);

    impl Saved for Stored {
        const FORMAT: &'static str = "coverset.vocabulary";
    }

    impl Vocabulary {
        pub(crate) fn to_lines(&self) -> Vec<String> {
            self.to_string().lines().map(String::from).collect()
        }

        pub(crate) fn from_lines<E: de::Error>(lines: &[String]) -> Result<Self, E> {
            lines.join("\n").parse().map_err(E::custom)
        }
    }

    impl Serialize for Vocabulary {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Stored(self.to_lines()).save(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Vocabulary {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Self::from_lines(&Stored::load(deserializer)?.0)
        }
    }
}
