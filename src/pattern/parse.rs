//! Parsing patterns.

use std::ops::Bound;
use std::str::FromStr;

use super::{
    CharGroup, CharSet, Character, Class, Decimal, NumberRange, Pattern, Repeat, Token, WordGroup,
};
use crate::Escaped;

/// Text that is not a well-formed pattern or concept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}, at byte {offset}")]
pub struct ParseError {
    pub(crate) kind: ParseErrorKind,
    pub(crate) offset: usize,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// Where it is wrong, in bytes from the start of the text. It never lies inside a character.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn check_len(source: &str, limit: usize) -> Result<(), Self> {
        if source.len() > limit {
            return Err(error(TooLong { limit }, 0));
        }
        Ok(())
    }
}

/// What a [`ParseError`] found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else had to stand here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The name between `<` and `>` is not that of a [`Class`].
    #[error("`{}` is not a character class (write `\\<` for a plain `<`)", Escaped(.0))]
    UnknownClass(String),
    /// A backslash starts no known escape.
    #[error("unknown escape (write `\\\\` for a plain backslash)")]
    BadEscape,
    /// A range of characters or numbers ends before it starts.
    #[error("the range ends before it starts")]
    BackwardRange,
    /// A bound of a range of numbers has more digits than the limit.
    #[error("the number has more than {limit} digits")]
    TooManyDigits {
        /// The most digits allowed.
        limit: usize,
    },
    /// A wildcard or a group stands where only plain text can.
    #[error("`{0}` cannot stand inside a group (write `\\{0}` for a plain one)")]
    Nested(char),
    /// The text is over the limit.
    #[error("the text is over the limit of {limit} bytes")]
    TooLong {
        /// The longest text allowed, in bytes.
        limit: usize,
    },
    /// A concept has more patterns than the limit.
    #[error("there are more than {limit} patterns")]
    TooManyPatterns {
        /// The most patterns allowed.
        limit: usize,
    },
}

use ParseErrorKind::*;

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        ParseError::check_len(source, Self::MAX_SOURCE_LEN)?;
        let mut parser = Parser { source, at: 0 };
        let mut pattern = Self::default();
        while parser.peek().is_some() {
            pattern.push(parser.token()?);
        }
        Ok(pattern)
    }
}

/// The signs that start a token other than a literal.
const OPENERS: &str = "*?[{<";

struct Parser<'s> {
    source: &'s str,
    at: usize,
}

impl<'s> Parser<'s> {
    fn token(&mut self) -> Result<Token, ParseError> {
        Ok(if self.eat("**/") {
            Token::Directories
        } else if self.eat("**") || self.eat("*") {
            Token::ANYTHING
        } else if self.eat("?") {
            Token::Set(Class::Any.into(), Repeat::One)
        } else if self.eat("[") {
            Token::Set(self.list()?.into(), Repeat::One)
        } else if self.eat("{") {
            Token::Words(self.words()?)
        } else if self.eat("<anycase:") {
            let start = self.at;
            let text = String::from_utf8(self.word(">")?);
            self.expect(">", "`>`")?;
            Token::Folded(text.map_err(|_| error(Expected("valid UTF-8"), start))?)
        } else if self.eat("<and>") {
            Token::And
        } else if self.eat("<inside>") {
            Token::Inside
        } else if self.eat("<outside>") {
            Token::Outside
        } else if self.eat("<") {
            self.numbers()?
                .map_or_else(|| self.set(), |range| Ok(Token::Number(range)))?
        } else {
            Token::Literal(self.text("")?)
        })
    }

    /// The rest of a range of numbers, if that is what the `<` before it opens.
    fn numbers(&mut self) -> Result<Option<NumberRange>, ParseError> {
        let at = self.at;
        if self.eat("whole>") {
            return Ok(NumberRange::whole(..));
        } else if self.eat("decimal>") {
            return Ok(NumberRange::decimal(..));
        } else if !self.peek().is_some_and(in_numeral) {
            return Ok(None);
        }
        let mut has_point = false;
        let start = self.bound(&mut has_point)?;
        let above = start.is_some() && self.eat("<");
        self.expect(
            "..",
            "`..`, as in `<400..499>` (write `\\<` for a plain `<`)",
        )?;
        let below = self.eat("<");
        let end = self.bound(&mut has_point)?;
        if below && end.is_none() {
            return Err(error(Expected("a number"), self.at));
        }
        self.expect(">", "`>`")?;
        let bounds = [(start, above), (end, below)].map(|bound| match bound {
            (Some(value), true) => Bound::Excluded(value),
            (Some(value), false) => Bound::Included(value),
            (None, _) => Bound::Unbounded,
        });
        let new = if has_point {
            NumberRange::decimal
        } else {
            NumberRange::whole
        };
        new(<(_, _)>::from(bounds))
            .map(Some)
            .ok_or(error(BackwardRange, at))
    }

    fn bound(&mut self, has_point: &mut bool) -> Result<Option<Decimal>, ParseError> {
        let run = self
            .rest()
            .split(|c| !in_numeral(c))
            .next()
            .unwrap_or_default();
        let text = run.split_once("..").map_or(run, |(text, _)| text);
        if text.is_empty() {
            return Ok(None);
        }
        let value: Decimal = text
            .parse()
            .map_err(|why: ParseError| error(why.kind, self.at))?;
        let limit = NumberRange::MAX_DIGITS;
        if value.len() > limit {
            return Err(error(TooManyDigits { limit }, self.at));
        }
        *has_point |= text.contains('.');
        self.at += text.len();
        Ok(Some(value))
    }

    fn set(&mut self) -> Result<Token, ParseError> {
        let start = self.at;
        let set = if self.eat("[") {
            CharSet::Group(self.list()?)
        } else {
            let name = self.take_while(|c| c.is_alphanumeric());
            Class::named(name)
                .ok_or_else(|| error(UnknownClass(name.into()), start))?
                .into()
        };
        let repeat = if self.eat("*") {
            Repeat::ZeroOrMore
        } else if self.eat("+") {
            Repeat::OneOrMore
        } else {
            Repeat::One
        };
        self.expect(">", "`>`")?;
        Ok(Token::Set(set, repeat))
    }

    fn list(&mut self) -> Result<CharGroup, ParseError> {
        let negated = self.eat("^") || self.eat("!");
        let mut ranges = Vec::new();
        while !self.eat("]") {
            let start = self.at;
            // `[[:digit:]]` would otherwise parse, and mean something else.
            if self.peek() == Some('[') {
                return Err(error(Nested('['), start));
            }
            let first = self.member()?;
            let is_range = !self.rest().starts_with("-]") && self.eat("-");
            let last = if is_range { self.member()? } else { first };
            if last < first {
                return Err(error(BackwardRange, start));
            }
            ranges.push(first..=last);
        }
        let group = CharGroup::new(ranges);
        Ok(if negated { group.negated() } else { group })
    }

    fn member(&mut self) -> Result<char, ParseError> {
        let start = self.at;
        match self.character()? {
            Some(Character::Valid(c)) => Ok(c),
            Some(Character::Invalid(_)) => Err(error(Expected("valid UTF-8"), start)),
            None => Err(error(Expected("`]`"), start)),
        }
    }

    fn words(&mut self) -> Result<WordGroup, ParseError> {
        let mut words = vec![self.word(",}")?];
        while self.eat(",") {
            words.push(self.word(",}")?);
        }
        self.expect("}", "`}`")?;
        Ok(WordGroup::new(words).expect("there is a first word"))
    }

    /// Plain text that must run up to one of `ends`.
    fn word(&mut self, ends: &str) -> Result<Vec<u8>, ParseError> {
        let text = self.text(ends)?;
        match self.peek() {
            Some(c) if OPENERS.contains(c) => Err(error(Nested(c), self.at)),
            _ => Ok(text),
        }
    }

    /// Plain text, up to one of `ends` or the next token.
    fn text(&mut self, ends: &str) -> Result<Vec<u8>, ParseError> {
        let mut text = Vec::new();
        while self
            .peek()
            .is_none_or(|c| !OPENERS.contains(c) && !ends.contains(c))
            && let Some(character) = self.character()?
        {
            character.push_to(&mut text);
        }
        Ok(text)
    }

    fn character(&mut self) -> Result<Option<Character>, ParseError> {
        let start = self.at;
        match self.next() {
            Some('\\') => self.escape().map(Some).ok_or(error(BadEscape, start)),
            plain => Ok(plain.map(Character::Valid)),
        }
    }

    fn escape(&mut self) -> Option<Character> {
        Some(Character::Valid(match self.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'x' => {
                let byte = self.next()?.to_digit(16)? * 16 + self.next()?.to_digit(16)?;
                return Character::first(&[byte as u8]);
            }
            'u' if self.eat("{") => {
                let code = u32::from_str_radix(self.take_while(|c| c.is_ascii_hexdigit()), 16);
                char::from_u32(code.ok()?).filter(|_| self.eat("}"))?
            }
            sign if !sign.is_alphanumeric() => sign,
            _ => return None,
        }))
    }

    fn rest(&self) -> &'s str {
        &self.source[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !accept(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            self.at += text.len();
        }
        found
    }

    fn expect(&mut self, text: &str, what: &'static str) -> Result<(), ParseError> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(error(Expected(what), self.at))
        }
    }
}

fn in_numeral(c: char) -> bool {
    matches!(c, '0'..='9' | '-' | '.')
}

fn error(kind: ParseErrorKind, offset: usize) -> ParseError {
    ParseError { kind, offset }
}
