//! Printing patterns, in their own syntax and in Baltes's.

use std::fmt::{self, Display, Formatter, Write};

use super::{CharGroup, CharSet, Class, Pattern, Repeat, Token, WordGroup};
use crate::item::write_escaped;

/// The double quote is here so that a concept can put quotes around a printed pattern.
const RESERVED: &str = r#"\*?[]{}<""#;
const RESERVED_IN_WORDS: &str = r#"\*?[]{}<","#;
const RESERVED_IN_FOLDED: &str = r#"\*?[]{}<">"#;
const RESERVED_IN_LIST: &str = r#"\[]^!-""#;

impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let star_follows = self
                .tokens
                .get(at + 1)
                .is_some_and(|next| next.is_anything() || *next == Token::Directories);
            // Two stars in a row would parse as one token.
            if token.is_anything() && star_follows {
                out.push_str("<any*>");
            } else {
                write!(out, "{token}")?;
            }
        }
        f.pad(&out)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({self})")
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(text) => write_escaped(f, text, RESERVED),
            Self::Folded(text) => {
                f.write_str("<anycase:")?;
                write_escaped(f, text.as_bytes(), RESERVED_IN_FOLDED)?;
                f.write_char('>')
            }
            Self::Set(CharSet::Class(Class::Any), Repeat::One) => f.write_char('?'),
            Self::Set(CharSet::Class(Class::Any), Repeat::ZeroOrMore) => f.write_char('*'),
            Self::Set(CharSet::Group(group), Repeat::One) => group.fmt(f),
            Self::Set(set, repeat) => {
                let repeat = match repeat {
                    Repeat::One => "",
                    Repeat::ZeroOrMore => "*",
                    Repeat::OneOrMore => "+",
                };
                match set {
                    CharSet::Class(class) => write!(f, "<{}{repeat}>", class.name()),
                    CharSet::Group(group) => write!(f, "<{group}{repeat}>"),
                }
            }
            Self::Words(group) => group.fmt(f),
            Self::Directories => f.write_str("**/"),
            Self::Number(range) => range.fmt(f),
            Self::And => f.write_str("<and>"),
            Self::Inside => f.write_str("<inside>"),
            Self::Outside => f.write_str("<outside>"),
        }
    }
}

impl Display for CharGroup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let member = |f: &mut Formatter<'_>, c: char| {
            write_escaped(f, c.encode_utf8(&mut [0; 4]).as_bytes(), RESERVED_IN_LIST)
        };
        f.write_str(if self.is_negated() { "[^" } else { "[" })?;
        for range in self.ranges() {
            member(f, *range.start())?;
            if range.start() != range.end() {
                f.write_char('-')?;
                member(f, *range.end())?;
            }
        }
        f.write_char(']')
    }
}

impl Display for WordGroup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (at, word) in self.words().enumerate() {
            f.write_char(if at == 0 { '{' } else { ',' })?;
            write_escaped(f, word, RESERVED_IN_WORDS)?;
        }
        f.write_char('}')
    }
}

impl Pattern {
    /// Displays the pattern as Baltes's paper does: `$l` is one lower-case letter and `$L` any
    /// number of them.
    ///
    /// A literal `$` or space gets a backslash, the empty pattern is `""`, and tokens that the
    /// paper lacks keep their usual form.
    pub fn baltes(&self) -> impl Display {
        Baltes(self)
    }
}

struct Baltes<'p>(&'p Pattern);

impl Display for Baltes<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.tokens.is_empty() {
            return f.write_str(r#""""#);
        }
        self.0.tokens.iter().try_for_each(|token| match token {
            Token::Literal(text) => write_escaped(f, text, r#"\$ ()[{<""#),
            Token::Set(CharSet::Class(class), Repeat::One) => {
                write!(f, "${}", class.letter().to_ascii_lowercase())
            }
            Token::Set(CharSet::Class(class), Repeat::ZeroOrMore) => {
                write!(f, "${}", class.letter())
            }
            other => other.fmt(f),
        })
    }
}
