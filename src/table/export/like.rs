//! Patterns as SQL's `LIKE` and SQLite's `GLOB`.

use super::error::Obstacle;
use super::terms::text;
use crate::pattern::{CharSet, Class, Pattern, Repeat, Token, case_variants};

/// What takes the meaning from a wildcard in `LIKE`. A backslash would need escaping itself in Spark.
pub(super) const ESCAPE: char = '!';
/// The most globs that one pattern is spelt as.
const MAX_GLOBS: usize = 32;
/// The longest glob that SQLite takes, in bytes.
const MAX_GLOB_LEN: usize = 50_000;

/// `pattern` for `LIKE`, if it has only text, `*` and `?`.
pub(super) fn like(pattern: &Pattern) -> Option<String> {
    let piece = |token: &Token| match token {
        Token::Literal(literal) => {
            let escaped = |c| {
                ['%', '_', ESCAPE]
                    .contains(&c)
                    .then_some(ESCAPE)
                    .into_iter()
                    .chain([c])
            };
            Some(
                text(literal)
                    .ok()?
                    .chars()
                    .flat_map(escaped)
                    .collect::<String>(),
            )
        }
        Token::Set(CharSet::Class(Class::Any), repeat) => Some(match repeat {
            Repeat::One => "_".into(),
            Repeat::ZeroOrMore => "%".into(),
            Repeat::OneOrMore => "_%".into(),
        }),
        _ => None,
    };
    pattern.tokens().iter().map(piece).collect()
}

/// Globs of which a text matches one exactly if it matches `pattern`.
pub(super) fn globs(pattern: &Pattern) -> Result<Vec<String>, Obstacle> {
    let mut globs = vec![String::new()];
    for token in pattern.tokens() {
        let choices = match token {
            Token::Literal(word) => vec![plain(word)?],
            Token::Words(group) => group.words().map(plain).collect::<Result<_, _>>()?,
            Token::Folded(word) => {
                let cases = |c| match case_variants(c).collect::<String>() {
                    only if only.chars().count() == 1 => plain(only.as_bytes()),
                    all => Ok(format!("[{all}]")),
                };
                vec![word.chars().map(cases).collect::<Result<_, _>>()?]
            }
            Token::Directories => vec![String::new(), "*/".into()],
            Token::Set(CharSet::Class(Class::Any), repeat) => vec![match repeat {
                Repeat::One => "?".into(),
                Repeat::ZeroOrMore => "*".into(),
                Repeat::OneOrMore => "?*".into(),
            }],
            Token::Set(set, Repeat::One) => vec![brackets(set)?],
            _ => return Err(Obstacle::Pattern),
        };
        let longer = globs
            .iter()
            .flat_map(|glob| choices.iter().map(move |choice| format!("{glob}{choice}")));
        globs = longer.take(MAX_GLOBS + 1).collect();
        if globs.len() > MAX_GLOBS || globs.iter().any(|glob| glob.len() > MAX_GLOB_LEN) {
            return Err(Obstacle::TooLarge);
        }
    }
    Ok(globs)
}

fn plain(word: &[u8]) -> Result<String, Obstacle> {
    let spelt = |c: char| {
        if "*?[".contains(c) {
            format!("[{c}]")
        } else {
            c.into()
        }
    };
    Ok(text(word)?.chars().map(spelt).collect())
}

/// Brackets have no escapes, so the signs that they reserve are refused.
fn brackets(set: &CharSet) -> Result<String, Obstacle> {
    let (mut members, mut glob) = (set.members(), String::from("["));
    if set.holds_invalid_bytes() {
        members.negate();
        glob.push('^');
    }
    for range in members.iter() {
        let (start, end) = (range.start(), range.end());
        if [start, end].iter().any(|&c| "\0]^-".contains(c)) {
            return Err(Obstacle::Pattern);
        }
        glob.push(start);
        glob.extend((start < end).then_some(['-', end]).into_iter().flatten());
    }
    (!members.ranges().is_empty())
        .then(|| glob + "]")
        .ok_or(Obstacle::Pattern)
}
