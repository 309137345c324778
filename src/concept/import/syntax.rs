//! Parsing one glob.

use std::ops::RangeInclusive;

use super::error::ImportErrorKind::{self, BeyondAscii, Malformed, TooLarge};
use crate::concept::wildcard::{STAR, is_star, slash};
use crate::pattern::{CharGroup, Character, Class, Repeat, Token};

/// The most globs that one line stands for.
pub(super) const MAX_ALTERNATIVES: usize = 256;

/// The classes of POSIX, as git has them.
const CLASSES: [(&str, &[RangeInclusive<char>]); 12] = [
    ("alnum", &['0'..='9', 'A'..='Z', 'a'..='z']),
    ("alpha", &['A'..='Z', 'a'..='z']),
    ("blank", &['\t'..='\t', ' '..=' ']),
    ("cntrl", &['\0'..='\x1F', '\x7F'..='\x7F']),
    ("digit", &['0'..='9']),
    ("graph", &['!'..='~']),
    ("lower", &['a'..='z']),
    ("print", &[' '..='~']),
    ("punct", &['!'..='/', ':'..='@', '['..='`', '{'..='~']),
    ("space", &['\t'..='\n', '\r'..='\r', ' '..=' ']),
    ("upper", &['A'..='Z']),
    ("xdigit", &['0'..='9', 'A'..='F', 'a'..='f']),
];

pub(super) type Tokens = Vec<Token>;

/// What `*`, `?` and `[!a]` do at a `/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Star {
    /// They take it, as in `find -path` and by default in `globset`.
    CrossesSlash,
    /// They stop there, as in a shell. Only `**` goes on.
    StopsAtSlash,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flavour {
    /// No braces, and a backslash works inside brackets too.
    Git,
    Glob(Star),
}

#[derive(Clone, PartialEq)]
enum Piece {
    Token(Token),
    /// Two or more, whose meaning depends on their neighbours.
    Stars {
        before_escaped_slash: bool,
    },
}

/// A pair of braces that is being read.
struct Braces {
    before: Vec<Vec<Piece>>,
    choices: Vec<Vec<Piece>>,
}

impl Flavour {
    /// The tokens of `glob`, once for each way through its braces.
    pub(super) fn parse(self, mut glob: &[u8]) -> Result<Vec<Tokens>, ImportErrorKind> {
        let (mut ways, mut open) = (vec![Vec::new()], Vec::<Braces>::new());
        while let Some(character) = next(&mut glob) {
            let piece = match (character, self) {
                (Character::Valid('{'), Self::Glob(_)) => {
                    let before = std::mem::replace(&mut ways, vec![Vec::new()]);
                    open.push(Braces {
                        before,
                        choices: Vec::new(),
                    });
                    continue;
                }
                (Character::Valid(','), _) if !open.is_empty() => {
                    let last = open.len() - 1;
                    open[last].choices.append(&mut ways);
                    ways.push(Vec::new());
                    continue;
                }
                (Character::Valid('}'), Self::Glob(_)) => {
                    ways = open
                        .pop()
                        .ok_or(Malformed("a `}` has no `{`"))?
                        .close(ways)?;
                    continue;
                }
                _ => self.piece(character, &mut glob)?,
            };
            ways.iter_mut().for_each(|way| way.push(piece.clone()));
        }
        if !open.is_empty() {
            return Err(Malformed("a `{` is not closed"));
        }
        Ok(ways.iter().map(|pieces| self.tokens(pieces)).collect())
    }

    fn piece(self, first: Character, glob: &mut &[u8]) -> Result<Piece, ImportErrorKind> {
        Ok(Piece::Token(match first {
            Character::Valid('*') if glob.starts_with(b"*") => {
                while eat(glob, "*") {}
                let before_escaped_slash = glob.starts_with(br"\/");
                return Ok(Piece::Stars {
                    before_escaped_slash,
                });
            }
            Character::Valid('*') => self.star(),
            Character::Valid('?') => self.one_of(Vec::new(), true),
            Character::Valid('[') => self.brackets(glob)?,
            Character::Valid('\\') => literal(next(glob).ok_or(Malformed("it ends in a `\\`"))?),
            plain => literal(plain),
        }))
    }

    /// `**` is special only as a whole name.
    fn tokens(self, mut pieces: &[Piece]) -> Tokens {
        let mut tokens = Vec::new();
        while let [piece, rest @ ..] = pieces {
            pieces = rest;
            let last = tokens.last();
            let starts_name = last.is_none_or(|t| *t == slash() || *t == Token::Directories);
            match (piece, rest) {
                (Piece::Token(token), _) => tokens.push(token.clone()),
                (
                    &Piece::Stars {
                        before_escaped_slash,
                    },
                    _,
                ) if starts_name && (rest.is_empty() || before_escaped_slash) => {
                    tokens.extend([Token::Directories, self.star()]);
                }
                (Piece::Stars { .. }, [next, rest @ ..])
                    if starts_name && *next == Piece::Token(slash()) =>
                {
                    tokens.push(Token::Directories);
                    pieces = rest;
                }
                (Piece::Stars { .. }, _) => tokens.push(self.star()),
            }
        }
        tokens.dedup_by(|a, b| a == b && (is_star(a) || *a == Token::Directories));
        tokens
    }

    fn brackets(self, glob: &mut &[u8]) -> Result<Token, ImportErrorKind> {
        let negated = eat(glob, "!") || eat(glob, "^");
        let mut ranges = Vec::new();
        // A `]` that comes first is a member.
        while ranges.is_empty() || !eat(glob, "]") {
            if let Some(class) = class(glob)? {
                ranges.extend_from_slice(class);
                continue;
            }
            let first = self.member(glob)?;
            let is_range = !glob.starts_with(b"-]") && eat(glob, "-");
            let last = if is_range { self.member(glob)? } else { first };
            if last < first && self != Self::Git {
                return Err(Malformed("a range ends before it starts"));
            }
            ranges.push(first..=last.max(first));
        }
        Ok(self.one_of(ranges, negated))
    }

    fn member(self, glob: &mut &[u8]) -> Result<char, ImportErrorKind> {
        if self == Self::Git {
            eat(glob, "\\");
        }
        match next(glob).ok_or(Malformed("a `[` is not closed"))? {
            Character::Valid(c) if c.is_ascii() || self != Self::Git => Ok(c),
            _ if self != Self::Git => Err(Malformed("brackets hold a byte that is not UTF-8")),
            _ if glob.contains(&b']') => Err(BeyondAscii),
            _ => Err(Malformed("a `[` is not closed")),
        }
    }

    fn one_of(self, mut ranges: Vec<RangeInclusive<char>>, negated: bool) -> Token {
        if self != Self::Glob(Star::CrossesSlash) {
            if negated {
                ranges.push('/'..='/');
            } else {
                let around = |range: &RangeInclusive<char>| {
                    [
                        *range.start()..='.'.min(*range.end()),
                        '0'.max(*range.start())..=*range.end(),
                    ]
                };
                ranges = ranges.iter().flat_map(around).collect();
            }
        }
        let set = match negated {
            true if ranges.is_empty() => Class::Any.into(),
            true => CharGroup::new(ranges).negated().into(),
            false => CharGroup::new(ranges).into(),
        };
        Token::Set(set, Repeat::One)
    }

    fn star(self) -> Token {
        match self {
            Self::Glob(Star::CrossesSlash) => Token::ANYTHING,
            _ => STAR.clone(),
        }
    }
}

impl Braces {
    fn close(mut self, last: Vec<Vec<Piece>>) -> Result<Vec<Vec<Piece>>, ImportErrorKind> {
        self.choices.extend(last);
        if self.before.len() * self.choices.len() > MAX_ALTERNATIVES {
            return Err(TooLarge);
        }
        let ways = (self.before.iter()).flat_map(|before| {
            self.choices
                .iter()
                .map(move |choice| [&**before, choice].concat())
        });
        Ok(ways.collect())
    }
}

/// Reads a class such as `[:digit:]`, if one comes next.
fn class(glob: &mut &[u8]) -> Result<Option<&'static [RangeInclusive<char>]>, ImportErrorKind> {
    let name = glob
        .strip_prefix(b"[:")
        .and_then(|rest| rest[..memchr::memchr(b']', rest)?].strip_suffix(b":"));
    let Some(name) = name else { return Ok(None) };
    let class = CLASSES.iter().find(|(known, _)| known.as_bytes() == name);
    *glob = &glob[name.len() + "[::]".len()..];
    Ok(Some(
        class.ok_or(Malformed("brackets name an unknown class"))?.1,
    ))
}

fn literal(character: Character) -> Token {
    let mut text = Vec::new();
    character.push_to(&mut text);
    Token::Literal(text)
}

fn next(glob: &mut &[u8]) -> Option<Character> {
    Character::first(glob).inspect(|character| *glob = &glob[character.len()..])
}

fn eat(glob: &mut &[u8], text: &str) -> bool {
    let rest = glob.strip_prefix(text.as_bytes());
    rest.map(|rest| *glob = rest).is_some()
}
