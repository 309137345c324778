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
use crate::layers::{Explanation, Layers};
use crate::pattern::ParseErrorKind::Expected;
use crate::pattern::{Cursor, ParseError, Pattern, Token};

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
    let word = |tokens: &[Token]| Pattern::new(tokens.to_vec()).to_word(&[]);
    let words: Vec<_> = pattern.conjuncts().map(word).collect();
    words.join(" and ")
}

impl FromStr for Concept {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Cursor::whole(source, "`or`, `, except` or the end", concept)
    }
}

impl FromStr for Part {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Cursor::whole(source, "the end", |cursor| {
            let expected = cursor.error(Expected(
                "`whole item`, `relative path`, `base name` or `fields`",
            ));
            part(cursor)?.ok_or(expected)
        })
    }
}

fn concept(cursor: &mut Cursor<'_>) -> Result<Concept, ParseError> {
    let part = part(cursor)?;
    if part.is_some() && !cursor.sign(":") {
        return Err(cursor.error(Expected("`:`")));
    }
    Ok(Concept {
        part: part.unwrap_or_default(),
        layers: Layers::parse(cursor, conjunction)?,
    })
}

/// A part's first word could be a pattern, so its second decides.
fn part(cursor: &mut Cursor<'_>) -> Result<Option<Part>, ParseError> {
    let start = *cursor;
    for (first, second, part) in [
        ("whole", "item", Part::Whole),
        ("relative", "path", Part::Path),
        ("base", "name", Part::BaseName),
    ] {
        if cursor.keyword(first) && cursor.sign(second) {
            return Ok(Some(part));
        }
        *cursor = start;
    }
    let in_run = |c: char| c.is_ascii_digit() || c == '-';
    if !((cursor.keyword("field") || cursor.keyword("fields")) && cursor.rest().starts_with(in_run))
    {
        *cursor = start;
        return Ok(None);
    }

    let run = cursor
        .rest()
        .split(|c| !in_run(c))
        .next()
        .unwrap_or_default();
    let expected = cursor.error(Expected("a run of fields, such as `2`, `2-4` or `2-`"));
    let mut fields: Fields = run.parse().map_err(|_| expected)?;
    cursor.advance(run.len());
    if cursor.keyword("split") {
        let expected = cursor.error(Expected("`at` and one ASCII character in quotes"));
        let delimiter = cursor.keyword("at").then(|| cursor.pattern()).transpose()?;
        fields = match delimiter.as_ref().and_then(Pattern::as_literal) {
            Some(&[byte]) => fields.split_at(byte.into()).map_err(|_| expected)?,
            _ => return Err(expected),
        };
        if cursor.keyword("outside") {
            if !cursor.sign("quotes") {
                return Err(cursor.error(Expected("`quotes`")));
            }
            fields = fields.quoted();
        }
    }
    Ok(Some(Part::Fields(fields)))
}

fn conjunction(cursor: &mut Cursor<'_>) -> Result<Pattern, ParseError> {
    cursor.count_term(Concept::MAX_PATTERNS)?;
    let mut tokens = cursor.pattern()?.tokens().to_vec();
    while cursor.keyword("and") {
        tokens.push(Token::And);
        tokens.extend_from_slice(cursor.pattern()?.tokens());
    }
    Ok(Pattern::new(tokens))
}
