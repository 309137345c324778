//! Turning a pattern into the globs of one syntax.

use super::syntax::{Brackets, Syntax};
use crate::concept::Star;
use crate::concept::export::Obstacle;
use crate::concept::narrow::{Listing, cases, without};
use crate::concept::wildcard::{STAR, is_star, slash, tidy};
use crate::pattern::{CharGroup, CharSet, Character, Class, Pattern, Repeat, Token, WordGroup};

/// The most text in one pattern's globs, if there are more than the two that any base name needs.
const MAX_VARIANTS_LEN: usize = 256 << 10;

type Tokens = Vec<Token>;

impl Syntax {
    /// Globs that together match what `tokens` do, and that have wildcards only where this syntax
    /// can: no two stars touch, and `**/` starts a name.
    pub(super) fn variants(&self, tokens: &[Token]) -> Result<Vec<Pattern>, Obstacle> {
        let len: usize = tokens.iter().map(Token::text_len).sum();
        let most = (MAX_VARIANTS_LEN / len.max(1)).clamp(2, self.max_variants);
        let mut variants = vec![Vec::new()];
        for token in self.runs(tokens)? {
            let choices = self.choices(token)?;
            variants = match &*choices {
                [only] => (variants.into_iter())
                    .flat_map(|glob| self.extend(glob, only))
                    .collect(),
                _ if variants.len() * choices.len() > most => return Err(Obstacle::TooLarge),
                _ => (variants.iter())
                    .flat_map(|glob| {
                        choices
                            .iter()
                            .flat_map(|next| self.extend(glob.clone(), next))
                    })
                    .collect(),
            };
            if variants.len() > most {
                return Err(Obstacle::TooLarge);
            }
        }
        Ok(variants.into_iter().map(Pattern::new).collect())
    }

    /// Those of the [`variants`](Self::variants) that a file's path can match.
    pub(super) fn paths(&self, tokens: &[Token]) -> Result<Vec<Pattern>, Obstacle> {
        let mut variants = self.variants(tokens)?;
        variants.retain(|glob| {
            let skeleton = glob.tokens().iter().flat_map(|token| match token {
                Token::Literal(text) => &**text,
                Token::Directories => b"",
                _ => b"x",
            });
            is_path(&skeleton.copied().collect::<Vec<_>>())
        });
        Ok(variants)
    }

    /// The same texts, with single characters for letters in any case, and no runs but stars.
    fn runs(&self, tokens: &[Token]) -> Result<Tokens, Obstacle> {
        let mut out = Vec::new();
        for token in tokens {
            match token {
                Token::Folded(text) => out.extend(text.chars().map(|c| one(cases(c)))),
                Token::Set(set, Repeat::OneOrMore) => {
                    let is_absorbed = out.last().is_some_and(|last| absorbs(last, set));
                    out.push(one(set.clone()));
                    if !is_absorbed {
                        push_run(&mut out, set);
                    }
                }
                Token::Set(set, Repeat::ZeroOrMore) => push_run(&mut out, set),
                Token::Number(_) => return Err(Obstacle::Number),
                Token::And => return Err(Obstacle::Conjunction),
                Token::Inside | Token::Outside => return Err(Obstacle::DirectoryTest),
                _ => out.push(token.clone()),
            }
        }
        Ok(match self.star {
            Star::CrossesSlash => tidy(&out).tokens().to_vec(),
            Star::StopsAtSlash => out,
        })
    }

    /// The tokens of which `token` is any one.
    fn choices(&self, token: Token) -> Result<Tokens, Obstacle> {
        let has_braces = self.brackets == Brackets::Plain;
        Ok(match &token {
            Token::Words(group) if has_braces => {
                let others = WordGroup::new(group.words().filter(|word| !word.is_empty()));
                let empty = group.contains("").then(|| Token::Literal(Vec::new()));
                empty.into_iter().chain(others.map(Token::Words)).collect()
            }
            Token::Words(group) => group
                .words()
                .map(|word| Token::Literal(word.into()))
                .collect(),
            Token::Set(set, Repeat::One)
                if self.star == Star::StopsAtSlash && set.contains(Character::Valid('/')) =>
            {
                let others = without(set, b"/").map(|set| self.members(set));
                [others.transpose()?.unwrap_or_default(), vec![slash()]].concat()
            }
            Token::Set(set, Repeat::One) => self.members(set.clone())?,
            Token::Set(..) if is_star(&token) && self.star == Star::CrossesSlash => {
                return Err(Obstacle::Slash);
            }
            Token::Set(..) if !is_star(&token) && !token.is_anything() => {
                return Err(Obstacle::RepeatedClass);
            }
            _ => vec![token],
        })
    }

    /// `set`, with what brackets cannot hold taken out as plain text.
    fn members(&self, set: CharSet) -> Result<Tokens, Obstacle> {
        let mut listing = Listing::of(&set);
        if listing.negated || self.brackets == Brackets::Plain && listing.len() > 0 {
            return Ok(vec![one(set)]);
        }
        let ascii = listing
            .ranges()
            .take_while(|range| range.start().is_ascii())
            .count();
        let bracketed =
            (self.brackets != Brackets::None && ascii > 0).then(|| listing.take('\0'..='\x7F'));
        if listing.len() > Listing::MAX_ALTERNATIVES {
            return Err(Obstacle::Characters);
        }
        let text = |c: char| Token::Literal(c.to_string().into());
        let bracketed =
            bracketed.map(
                |ascii| match ascii.ranges().flatten().collect::<Vec<_>>()[..] {
                    [only] => text(only),
                    _ => one(CharGroup::new(ascii.ranges()).into()),
                },
            );
        Ok(bracketed
            .into_iter()
            .chain(listing.ranges().flatten().map(text))
            .collect())
    }

    /// The globs for `glob` followed by `token`.
    fn extend(&self, glob: Tokens, token: &Token) -> Vec<Tokens> {
        let stops = self.star == Star::StopsAtSlash;
        match token {
            Token::Directories => self.then_directories(glob),
            _ if token.is_anything() && stops => (self.then_directories(glob).into_iter())
                .map(|glob| then(glob, &STAR))
                .collect(),
            _ => vec![then(glob, token)],
        }
    }

    fn then_directories(&self, glob: Tokens) -> Vec<Tokens> {
        match &*glob {
            [.., Token::Directories] => vec![glob],
            [.., last] if last.is_anything() => vec![glob],
            [.., Token::Directories, last] if is_star(last) => vec![glob],
            [] => vec![vec![Token::Directories]],
            [.., Token::Literal(text)] if text.ends_with(b"/") => {
                vec![then(glob, &Token::Directories)]
            }
            _ => {
                let deeper = match self.star {
                    Star::StopsAtSlash => vec![STAR.clone(), slash(), Token::Directories],
                    Star::CrossesSlash => vec![Token::ANYTHING, slash()],
                };
                vec![glob.clone(), deeper.iter().fold(glob, then)]
            }
        }
    }
}

/// Whether `text` is a path from the top of a tree, spelt in the one plain way.
pub(super) fn is_path(text: &[u8]) -> bool {
    let mut names = text.split(|&byte| byte == b'/');
    names.all(|name| !matches!(name, b"" | b"." | b".."))
}

fn then(mut glob: Tokens, token: &Token) -> Tokens {
    let is_needless = match token {
        Token::Literal(text) => text.is_empty(),
        Token::Set(_, Repeat::ZeroOrMore) => glob.last() == Some(token),
        _ => false,
    };
    if !is_needless {
        glob.push(token.clone());
    }
    glob
}

fn one(set: CharSet) -> Token {
    Token::Set(set, Repeat::One)
}

/// Of two runs that touch, one that the other includes adds nothing.
fn push_run(tokens: &mut Tokens, set: &CharSet) {
    if tokens.last().is_some_and(|last| absorbs(last, set)) {
        return;
    }
    let run = match set {
        CharSet::Group(group) if group.is_negated() && group.ranges().count() == 0 => {
            Token::Set(Class::Any.into(), Repeat::ZeroOrMore)
        }
        _ => Token::Set(set.clone(), Repeat::ZeroOrMore),
    };
    let is_absorbed = |last: &mut Token| matches!(last, Token::Set(set, Repeat::ZeroOrMore) if absorbs(&run, set));
    while tokens.pop_if(is_absorbed).is_some() {}
    tokens.push(run);
}

fn absorbs(token: &Token, set: &CharSet) -> bool {
    token.is_anything() || is_star(token) && !set.contains(Character::Valid('/'))
}
