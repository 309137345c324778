//! Printing and parsing concepts.
//!
//! ```text
//! concept = [part ":"] layers
//! term    = pattern {"and" pattern}
//! part    = "whole item" | "base name" | ("field" | "fields") run ["split at" quoted]
//! ```

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::Concept;
use crate::concept::part::{Fields, Part};
use crate::layers::{Explanation, Layers, Source};
use crate::pattern::ParseErrorKind::{self, Expected, TooManyPatterns};
use crate::pattern::{ParseError, Pattern, Token};

const KEYWORDS: [&str; 3] = ["or", "except", "nothing"];

impl Display for Concept {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let layers = self.layers.print(term);
        f.pad(&match self.part {
            Part::Whole => layers,
            part => format!("{part}: {layers}"),
        })
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.print(term))
    }
}

fn term(pattern: &Pattern) -> String {
    let words: Vec<_> = pattern.conjuncts().map(word).collect();
    words.join(" and ")
}

/// A conjunct as one word of a concept.
fn word(tokens: &[Token]) -> String {
    let text = Pattern::new(tokens.to_vec()).to_string();
    let needs_quotes = text.is_empty()
        || text.contains(char::is_whitespace)
        || text.ends_with(',')
        || KEYWORDS.contains(&&*text);
    if needs_quotes {
        format!("\"{text}\"")
    } else {
        text
    }
}

impl FromStr for Concept {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Parser::whole(source, "`or`, `, except` or the end", Parser::concept)
    }
}

impl FromStr for Part {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Parser::whole(source, "the end", |parser| {
            let expected = parser.error(Expected(
                "`whole item`, `relative path`, `base name` or `fields`",
            ));
            parser.part()?.ok_or(expected)
        })
    }
}

/// Between steps, it stands at the start of a word or at the end.
#[derive(Clone, Copy)]
struct Parser<'s> {
    source: &'s str,
    at: usize,
    patterns: usize,
}

impl<'s> Parser<'s> {
    /// Runs `parse`, which must use up `source`.
    fn whole<T>(
        source: &'s str,
        next: &'static str,
        parse: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        ParseError::check_len(source, Concept::MAX_SOURCE_LEN)?;
        let mut parser = Self {
            source,
            at: 0,
            patterns: 0,
        };
        parser.advance(0);
        let value = parse(&mut parser)?;
        match parser.rest() {
            "" => Ok(value),
            _ => Err(parser.error(Expected(next))),
        }
    }

    fn concept(&mut self) -> Result<Concept, ParseError> {
        let part = self.part()?;
        if part.is_some() && !self.sign(":") {
            return Err(self.error(Expected("`:`")));
        }
        Ok(Concept {
            part: part.unwrap_or_default(),
            layers: Layers::parse(self)?,
        })
    }

    /// A part's first word could be a pattern, so its second decides.
    fn part(&mut self) -> Result<Option<Part>, ParseError> {
        let start = *self;
        for (first, second, part) in [
            ("whole", "item", Part::Whole),
            ("relative", "path", Part::Path),
            ("base", "name", Part::BaseName),
        ] {
            if self.keyword(first) && self.sign(second) {
                return Ok(Some(part));
            }
            *self = start;
        }
        let in_run = |c: char| c.is_ascii_digit() || c == '-';
        if !((self.keyword("field") || self.keyword("fields")) && self.rest().starts_with(in_run)) {
            *self = start;
            return Ok(None);
        }

        let run = self.rest().split(|c| !in_run(c)).next().unwrap_or_default();
        let expected = self.error(Expected("a run of fields, such as `2`, `2-4` or `2-`"));
        let mut fields: Fields = run.parse().map_err(|_| expected)?;
        self.advance(run.len());
        if self.keyword("split") {
            let expected = self.error(Expected("`at` and one ASCII character in quotes"));
            let delimiter = self.keyword("at").then(|| self.pattern()).transpose()?;
            fields = match delimiter.as_ref().and_then(Pattern::as_literal) {
                Some(&[byte]) => fields.split_at(byte.into()).map_err(|_| expected)?,
                _ => return Err(expected),
            };
            if self.keyword("outside") {
                if !self.sign("quotes") {
                    return Err(self.error(Expected("`quotes`")));
                }
                fields = fields.quoted();
            }
        }
        Ok(Some(Part::Fields(fields)))
    }

    fn pattern(&mut self) -> Result<Pattern, ParseError> {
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
    fn word(&self) -> &'s str {
        let word = self.rest().split_whitespace().next().unwrap_or_default();
        word.strip_suffix(',').unwrap_or(word)
    }

    fn sign(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.advance(sign.len());
        }
        found
    }

    fn advance(&mut self, len: usize) {
        self.at = self.source.len() - self.rest()[len..].trim_start().len();
    }

    fn rest(&self) -> &'s str {
        &self.source[self.at..]
    }

    fn error(&self, kind: ParseErrorKind) -> ParseError {
        ParseError {
            kind,
            offset: self.at,
        }
    }
}

impl Source for Parser<'_> {
    type Term = Pattern;
    type Error = ParseError;

    fn term(&mut self) -> Result<Pattern, ParseError> {
        let limit = Concept::MAX_PATTERNS;
        if self.patterns == limit {
            return Err(self.error(TooManyPatterns { limit }));
        }
        self.patterns += 1;
        let mut tokens = self.pattern()?.tokens().to_vec();
        while self.keyword("and") {
            tokens.push(Token::And);
            tokens.extend_from_slice(self.pattern()?.tokens());
        }
        Ok(Pattern::new(tokens))
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.word() == keyword && self.sign(keyword)
    }

    fn comma(&mut self) -> bool {
        self.sign(",")
    }

    fn expected(&self, what: &'static str) -> ParseError {
        self.error(Expected(what))
    }
}

/// The offset of the first `sign` that has no backslash of its own.
pub(in crate::concept) fn find_unescaped(text: &str, sign: u8) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let found = byte == sign && !escaped;
        escaped = byte == b'\\' && !escaped;
        found
    })
}
