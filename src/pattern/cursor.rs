//! Patterns as words among others, as in a concept or a filter.

use super::Pattern;
use super::parse::ParseError;
use super::parse::ParseErrorKind::{self, Expected, TooManyPatterns};

/// The words that are never a pattern, unless they are in quotes.
const KEYWORDS: [&str; 3] = ["or", "except", "nothing"];

impl Pattern {
    /// The pattern as one word, in quotes if it would otherwise be several, or one of `reserved`.
    pub(crate) fn to_word(&self, reserved: &[&str]) -> String {
        let text = self.to_string();
        let needs_quotes = text.is_empty()
            || text.contains(char::is_whitespace)
            || text.ends_with(',')
            || KEYWORDS.iter().chain(reserved).any(|word| *word == text);
        if needs_quotes {
            format!("\"{text}\"")
        } else {
            text
        }
    }
}

/// A place in the text of a rule. Between steps, it stands at the start of a word or at the end.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'s> {
    source: &'s str,
    at: usize,
    terms: usize,
}

impl<'s> Cursor<'s> {
    /// The longest text, in bytes.
    pub(crate) const MAX_SOURCE_LEN: usize = 64 << 20;

    /// Runs `parse`, which must use up `source`. If it does not, `next` was expected.
    pub(crate) fn whole<T>(
        source: &'s str,
        next: &'static str,
        parse: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        ParseError::check_len(source, Self::MAX_SOURCE_LEN)?;
        let mut cursor = Self {
            source,
            at: 0,
            terms: 0,
        };
        cursor.advance(0);
        let value = parse(&mut cursor)?;
        match cursor.rest() {
            "" => Ok(value),
            _ => Err(cursor.error(Expected(next))),
        }
    }

    /// Counts one more term, of which there may be `limit`.
    pub(crate) fn count_term(&mut self, limit: usize) -> Result<(), ParseError> {
        if self.terms == limit {
            return Err(self.error(TooManyPatterns { limit }));
        }
        self.terms += 1;
        Ok(())
    }

    pub(crate) fn pattern(&mut self) -> Result<Pattern, ParseError> {
        let (text, quote) = match self.rest().strip_prefix('"') {
            Some(quoted) => {
                let unclosed = || self.error(Expected("a closing `\"` for this one"));
                (
                    &quoted[..find_unescaped(quoted, b'"').ok_or_else(unclosed)?],
                    1,
                )
            }
            None if self.word().is_empty() || KEYWORDS.contains(&self.word()) => {
                return Err(self.error(Expected("a pattern")));
            }
            None => (self.word(), 0),
        };
        let pattern = text.parse().map_err(|error: ParseError| ParseError {
            offset: self.at + quote + error.offset,
            ..error
        })?;
        self.advance(text.len() + 2 * quote);
        Ok(pattern)
    }

    /// The text up to the next white space, less a comma at its end.
    pub(crate) fn word(&self) -> &'s str {
        let word = self.rest().split_whitespace().next().unwrap_or_default();
        word.strip_suffix(',').unwrap_or(word)
    }

    /// Steps over `keyword`, if it is the next word.
    pub(crate) fn keyword(&mut self, keyword: &str) -> bool {
        self.rest().starts_with(keyword) && self.word() == keyword && self.sign(keyword)
    }

    /// Steps over `sign`, if it comes next.
    pub(crate) fn sign(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.advance(sign.len());
        }
        found
    }

    pub(crate) fn advance(&mut self, len: usize) {
        self.at = self.source.len() - self.rest()[len..].trim_start().len();
    }

    pub(crate) fn rest(&self) -> &'s str {
        &self.source[self.at..]
    }

    pub(crate) fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError {
            kind,
            offset: self.at,
        }
    }
}

/// The offset of the first `sign` that has no backslash of its own.
pub(crate) fn find_unescaped(text: &str, sign: u8) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let found = byte == sign && !escaped;
        escaped = byte == b'\\' && !escaped;
        found
    })
}
