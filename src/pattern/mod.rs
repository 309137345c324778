//! The pattern language that every learner, export and saved file shares.
//!
//! A [`Pattern`] reads like a glob and matches a whole text.
//!
//! | Syntax | Matches |
//! |---|---|
//! | `main.c` | Itself. A backslash makes the next sign plain, and `\n`, `\r`, `\t`, `\xFF` and `\u{202E}` are escapes |
//! | `*` | Any run of characters, **`/` included** |
//! | `?` | Any one character |
//! | `**/` | Nothing, or any run that ends in `/`: some leading directories |
//! | `[a-f0-9]`, `[^/]` | One character in, or not in, the list |
//! | `<digit>` | One character of a [`Class`] |
//! | `<digit*>`, `<digit+>`, `<[^/]*>` | Zero or more, or one or more, characters of a class or list |
//! | `{c,h}` | One of the words |
//! | `<anycase:readme>` | The text, in upper or lower case |
//! | `<400..499>`, `<0.4..>` | A number in that [range](NumberRange) |
//! | `src/*<and>*.c` | What both sides match. A concept writes it `src/* and *.c` |
//! | `<inside>**/build<outside>src/*` | A path [inside](Token::Inside) a directory that matches the first part and not the second |
//!
//! A character is a Unicode scalar value, or one byte that is not part of valid UTF-8. No pattern
//! matches part of a character.
//!
//! ```
//! use coverset::pattern::Pattern;
//!
//! let sources: Pattern = "src/*.{c,h}".parse()?;
//! assert!(sources.matches("src/net/tcp.c"));
//!
//! let merged = Pattern::literal("test1.ss").generalize(&Pattern::literal("test2.c"));
//! assert_eq!(merged.to_string(), "test<digit>.<lower*>");
//! assert_eq!(merged.baltes().to_string(), "test$d.$L");
//! # Ok::<(), coverset::pattern::ParseError>(())
//! ```

mod atom;
mod character;
mod class;
mod cursor;
mod decimal;
mod directory;
mod generalize;
mod highlight;
mod matching;
mod number;
mod numerals;
mod parse;
mod print;
mod search;
mod set;
mod subsume;
mod vocabulary;

pub(crate) use atom::Atom;
pub(crate) use character::{Character, case_variants, characters};
pub use class::Class;
pub(crate) use cursor::{Cursor, find_unescaped};
pub use decimal::Decimal;
#[cfg(feature = "table")]
pub(crate) use decimal::Numeral;
pub(crate) use directory::DirectoryTest;
pub use number::NumberRange;
pub use parse::{ParseError, ParseErrorKind};
pub use set::{CharGroup, CharSet, WordGroup};
pub use vocabulary::{Group, Vocabulary, VocabularyError};

use crate::Item;

/// A sequence of [`Token`]s that matches a whole text. The [module docs](self) give the syntax.
///
/// A pattern prints as text that parses back to an equal pattern.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    tokens: Vec<Token>,
    /// Whether a token is [`Token::And`] or a directory mark, which matching would otherwise look for each time.
    is_conjunction: bool,
}

/// One step of a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Token {
    /// Exactly this text.
    Literal(Vec<u8>),
    /// This text, in any case. Folding is Unicode's simple kind, except that an ASCII letter
    /// equals only ASCII letters: `k` does not match the Kelvin sign.
    Folded(String),
    /// Characters from a set.
    Set(CharSet, Repeat),
    /// One word of a group.
    Words(WordGroup),
    /// Nothing, or any text that ends in `/`.
    Directories,
    /// A numeral whose value is in a range.
    Number(NumberRange),
    /// The tokens before this one must match the whole text, and so must those after it.
    And,
    /// Turns a conjunct into a test of the directories above a path: the texts that end before a
    /// `/`. This token and [`Outside`](Self::Outside) each start a run of tokens. The path matches
    /// if, for some directory, the last run that matches it starts with this one.
    ///
    /// That is how git ignores a directory, with no way back for what it holds.
    ///
    /// ```
    /// # use coverset::pattern::Pattern;
    /// let hidden: Pattern = "<inside>**/.<[^/]*><outside>.github".parse()?;
    /// assert!(hidden.matches(".venv/pip") && hidden.matches(".github/.cache/pip"));
    /// assert!(!hidden.matches(".github/ci.yml"));
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    Inside,
    /// Starts an exception to the runs before it: see [`Inside`](Self::Inside).
    Outside,
}

/// How many characters a [`Token::Set`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Repeat {
    /// Exactly one.
    One,
    /// Any number, none included.
    ZeroOrMore,
    /// At least one.
    OneOrMore,
}

impl Token {
    /// `*`: any run of characters.
    pub const ANYTHING: Self = Self::Set(CharSet::Class(Class::Any), Repeat::ZeroOrMore);

    pub(crate) fn is_anything(&self) -> bool {
        matches!(
            self,
            Self::Set(CharSet::Class(Class::Any), Repeat::ZeroOrMore)
        )
    }

    /// The bytes of its text, with one for a wildcard or the end of a word.
    pub(crate) fn text_len(&self) -> usize {
        match self {
            Self::Literal(text) => text.len(),
            Self::Folded(text) => text.len(),
            Self::Words(group) => group.words().map(|word| word.len() + 1).sum(),
            Self::Number(range) => {
                let tokens = range.spellings().iter().flat_map(Pattern::tokens);
                tokens.map(Self::text_len).sum()
            }
            Self::Set(..) | Self::Directories | Self::And | Self::Inside | Self::Outside => 1,
        }
    }

    /// The longest exact text among `tokens`, which each of their matches holds.
    pub(crate) fn longest_literal(tokens: &[Self]) -> Option<&[u8]> {
        if tokens.iter().any(Self::is_directory_mark) {
            return None;
        }
        let literals = tokens.iter().filter_map(|token| match token {
            Self::Literal(text) => Some(text.as_slice()),
            _ => None,
        });
        literals.max_by_key(|text| text.len())
    }
}

impl Pattern {
    /// The longest text that parses as a pattern, in bytes: room for any item, fully escaped.
    pub const MAX_SOURCE_LEN: usize = 8 << 20;

    /// Builds a pattern, joining neighbouring literals and dropping empty ones.
    pub fn new(tokens: impl IntoIterator<Item = Token>) -> Self {
        let mut pattern = Self::default();
        tokens.into_iter().for_each(|token| pattern.push(token));
        pattern
    }

    /// The pattern that matches `text` and nothing else.
    pub fn literal(text: impl Item) -> Self {
        Self::new([Token::Literal(text.text().to_vec())])
    }

    /// The tokens, in order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The pattern that matches what both do.
    ///
    /// ```
    /// # use coverset::pattern::Pattern;
    /// let both = "*ERROR*".parse::<Pattern>()?.and(&"*disk*".parse()?);
    /// assert!(both.matches("disk: ERROR") && !both.matches("ERROR: network"));
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self::new([self.tokens(), other.tokens()].join(&Token::And))
    }

    /// The runs of tokens that must each match the whole text. Without a [`Token::And`] there is one.
    pub fn conjuncts(&self) -> impl Iterator<Item = &[Token]> + Clone {
        self.tokens.split(|token| matches!(token, Token::And))
    }

    /// The [conjuncts](Self::conjuncts), each as a pattern.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Self> {
        self.conjuncts().map(|side| Self::new(side.to_vec()))
    }

    /// Whether its tokens are not one plain run, and so must not be spliced with others.
    pub(crate) fn is_conjunction(&self) -> bool {
        self.is_conjunction
    }

    /// The only text that this pattern matches, if it is a plain literal.
    pub fn as_literal(&self) -> Option<&[u8]> {
        match self.tokens() {
            [] => Some(&[]),
            [Token::Literal(text)] => Some(text),
            _ => None,
        }
    }

    fn push(&mut self, token: Token) {
        self.is_conjunction |= matches!(token, Token::And | Token::Inside | Token::Outside);
        match (self.tokens.last_mut(), token) {
            (_, Token::Literal(text)) if text.is_empty() => {}
            (_, Token::Folded(text)) if text.is_empty() => {}
            (Some(Token::Literal(last)), Token::Literal(text)) => last.extend(text),
            (Some(Token::Folded(last)), Token::Folded(text)) => last.push_str(&text),
            (_, token) => self.tokens.push(token),
        }
    }
}

/// A pattern is stored as its printed form, inside the saved value that holds it.
#[cfg(feature = "serde")]
impl serde::Serialize for Pattern {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let source = self.to_string();
        // What could not be loaded is not saved.
        ParseError::check_len(&source, Self::MAX_SOURCE_LEN).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(&source)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pattern {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        source.parse().map_err(serde::de::Error::custom)
    }
}
