//! Writing one glob. All escaping for the glob-like formats happens here.

use super::syntax::{Brackets, Floating, Layout, Syntax};
use crate::concept::Star;
use crate::concept::export::Obstacle;
use crate::concept::narrow::Listing;
use crate::concept::wildcard::{Line, depth, is_star, tidy};
use crate::pattern::{CharSet, Pattern, Repeat, Token};

impl Syntax {
    /// The texts that together say one of this syntax's variants. Most syntaxes need only one.
    pub(super) fn spell(&self, glob: &[Token]) -> Result<Vec<String>, Obstacle> {
        let tidied;
        let mut glob = glob;
        if self.anything.is_some() {
            tidied = tidy(glob);
            glob = tidied.tokens();
        }
        let mut texts = vec![String::new()];
        for (at, token) in glob.iter().enumerate() {
            let piece = match token {
                Token::Literal(text) => self.escape(text, "")?,
                Token::Words(group) => {
                    let words = group.words().map(|word| self.escape(word, ","));
                    braces(words.collect::<Result<_, _>>()?)
                }
                Token::Set(set, Repeat::One) => self.one_of(set, Neighbours::of(glob, at))?,
                Token::Set(..) if token.is_anything() => self.anything.unwrap_or("*").into(),
                Token::Set(..) => "*".into(),
                // `dir/**` is the usual way to write `dir/**/*`.
                _ if at > 0 && matches!(&glob[at + 1..], [last] if is_star(last)) => "*".into(),
                _ => {
                    let longer = |text| {
                        self.directories
                            .iter()
                            .map(move |way| format!("{text}{way}"))
                    };
                    texts = texts.iter().flat_map(longer).collect();
                    String::new()
                }
            };
            if texts.len() > self.max_variants {
                return Err(Obstacle::TooLarge);
            }
            texts.iter_mut().for_each(|text| *text += &piece);
        }
        Ok(texts)
    }

    /// The same, for a `*` that crosses `/`, on paths that start with `./`. With `floats`, the tool
    /// also tries the glob after each `/`.
    pub(super) fn spell_dotted(
        &self,
        glob: &[Token],
        floats: bool,
    ) -> Result<Vec<String>, Obstacle> {
        let skips_dot =
            |text: &[u8]| text != b"." && !text.starts_with(b"/") && !text.starts_with(b"./");
        let (lead, rest) = match glob {
            [Token::Directories, Token::Literal(text), ..] if floats && skips_dot(text) => {
                ("", &glob[1..])
            }
            [Token::Directories, rest @ ..] => ("*/", rest),
            [star, Token::Literal(text), ..] if star.is_anything() && skips_dot(text) => ("", glob),
            _ => ("./", glob),
        };
        Ok(self
            .spell(rest)?
            .iter()
            .map(|text| format!("{lead}{text}"))
            .collect())
    }

    fn escape(&self, text: &[u8], also: &str) -> Result<String, Obstacle> {
        let mut out = String::new();
        for c in str::from_utf8(text)
            .map_err(|_| Obstacle::InvalidUtf8)?
            .chars()
        {
            self.check(c)?;
            if self.backslashed.contains(c) {
                out.extend(['\\', c]);
            } else if c == '\\' && self.brackets != Brackets::Plain {
                out += r"[\\]";
            } else if self.bracketed.contains(c) || also.contains(c) {
                out.extend(['[', c, ']']);
            } else {
                out.push(c);
            }
        }
        Ok(out)
    }

    fn check(&self, c: char) -> Result<(), Obstacle> {
        match c {
            _ if !self.refused.contains(c) => Ok(()),
            '\n' | '\0' => Err(Obstacle::LineBreak),
            _ => Err(Obstacle::Sign(c)),
        }
    }

    fn one_of(&self, set: &CharSet, neighbours: Neighbours) -> Result<String, Obstacle> {
        let mut listing = Listing::of(set);
        if listing.negated && self.reads_bytes {
            // A star takes the rest of a character. With none, a byte must be a whole one.
            let lacking = listing.take_beyond_ascii().len();
            let is_exact = match neighbours {
                Neighbours::Star => lacking == 0,
                Neighbours::Text => set.members().is_ascii() && self.brackets != Brackets::None,
                Neighbours::Set => false,
            };
            if !is_exact {
                return Err(Obstacle::Characters);
            }
        }
        let lacks_only_slash = listing.ranges().eq(['/'..='/']);
        if listing.negated
            && (listing.len() == 0 || lacks_only_slash && self.star == Star::StopsAtSlash)
        {
            return Ok("?".into());
        }
        for c in self.refused.chars() {
            if listing.ranges().any(|range| range.contains(&c)) {
                self.check(c)?;
            }
        }
        let negation = match self.brackets {
            Brackets::None => return Err(Obstacle::Characters),
            Brackets::Plain => return self.plain_brackets(listing),
            Brackets::WithinName => {
                listing.take('/'..='/');
                '!'
            }
            Brackets::NegatedBy(sign) => sign,
        };
        if listing.negated && listing.ranges().count() > Listing::MAX_ALTERNATIVES {
            return Err(Obstacle::Characters);
        }
        let members = listing.write(|out, c| {
            out.extend(
                r"\[]^!-*?"
                    .contains(c)
                    .then_some('\\')
                    .into_iter()
                    .chain([c]),
            );
        });
        let negation = String::from_iter(listing.negated.then_some(negation));
        Ok(format!("[{negation}{members}]"))
    }

    /// Brackets with no escapes hold only letters and digits, and braces the rest.
    fn plain_brackets(&self, mut listing: Listing) -> Result<String, Obstacle> {
        if listing.len() > Listing::MAX_ALTERNATIVES {
            return Err(Obstacle::Characters);
        }
        let mut take = |range| listing.take(range).write(String::push);
        let plain = ['0'..='9', 'A'..='Z', 'a'..='z'].map(&mut take).concat();
        if listing.negated {
            let signs = listing.take('.'..='/').write(String::push);
            let list = (listing.len() == 0).then(|| format!("[!{signs}{plain}]"));
            return list.ok_or(Obstacle::Characters);
        }
        let mut alternatives = match plain.len() {
            0 => Vec::new(),
            1 => vec![plain],
            _ => vec![format!("[{plain}]")],
        };
        for c in listing.ranges().flatten() {
            alternatives.push(self.escape(c.to_string().as_bytes(), ",")?);
        }
        Ok(braces(alternatives))
    }
}

/// What else could take a byte of the character that a negated set meets.
#[derive(Clone, Copy)]
enum Neighbours {
    Text,
    Star,
    /// Another such set, perhaps beyond a star.
    Set,
}

impl Neighbours {
    fn of(glob: &[Token], at: usize) -> Self {
        let is_loose =
            |token: &&Token| matches!(token, Token::Set(set, _) if set.holds_invalid_bytes());
        let before = glob[..at].iter().rev().take_while(is_loose).take(2);
        let loose = before.chain(glob[at + 1..].iter().take_while(is_loose).take(2));
        loose.fold(Self::Text, |found, token| match (found, token) {
            (Self::Set, _) | (_, Token::Set(_, Repeat::One)) => Self::Set,
            _ => Self::Star,
        })
    }
}

fn braces(mut alternatives: Vec<String>) -> String {
    match alternatives.len() {
        1 => alternatives.remove(0),
        _ => format!("{{{}}}", alternatives.join(",")),
    }
}

impl Layout {
    /// The texts of `line`.
    pub(super) fn spell(&self, line: &Line) -> Result<Vec<String>, Obstacle> {
        let [before, after] = match line.ignores {
            true => self.rule,
            false => self.exception.ok_or(Obstacle::Exceptions)?,
        };
        let contents = if line.only_directories {
            self.contents
        } else {
            ""
        };
        let texts = self.anchored(line.glob.tokens())?.into_iter();
        Ok(texts
            .map(|text| format!("{before}{}{after}", self.protect(text + contents)))
            .collect())
    }

    fn anchored(&self, glob: &[Token]) -> Result<Vec<String>, Obstacle> {
        if self.syntax.star == Star::CrossesSlash {
            return self
                .syntax
                .spell_dotted(glob, self.floating == Floating::Always);
        }
        let (lead, rest) = match (glob, self.floating) {
            ([Token::Directories, rest @ ..], Floating::Always) => ("", rest),
            ([Token::Directories, rest @ ..], Floating::Names)
                if depth(&Pattern::new(rest.to_vec())) == Some(0) =>
            {
                ("", rest)
            }
            ([Token::Directories, ..], _) => ("", glob),
            _ => (self.top, glob),
        };
        Ok(self
            .syntax
            .spell(rest)?
            .iter()
            .map(|text| format!("{lead}{text}"))
            .collect())
    }

    /// Keeps the ends of a line from being trimmed, or read as a comment or an exception.
    fn protect(&self, mut text: String) -> String {
        let Syntax {
            brackets,
            reads_bytes,
            ..
        } = *self.syntax;
        let is_space = |c: char| c.is_whitespace() && (c.is_ascii() || !reads_bytes);
        if let Some(last) = text.chars().next_back().filter(|&c| is_space(c))
            && brackets != Brackets::None
        {
            text.pop();
            text.extend(['[', last, ']']);
        }
        match text.chars().next() {
            Some(first) if self.openers.contains(first) || !reads_bytes && is_space(first) => {
                let rest = &text[first.len_utf8()..];
                match brackets {
                    Brackets::None => format!("**/{text}"),
                    _ if reads_bytes || first.is_ascii() => format!("\\{text}"),
                    _ => format!("[{first}]{rest}"),
                }
            }
            _ => text,
        }
    }
}
