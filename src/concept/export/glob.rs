//! Globs for the `globset` crate.

use super::narrow::{Listing, all_but, cases, narrow};
use super::{Budget, Dialect, ExportError, Obstacle};
use crate::concept::{Concept, Part};
use crate::pattern::{CharSet, Pattern, Repeat, Token, WordGroup};

/// The most globs that one pattern becomes.
const MAX_VARIANTS: usize = 64;
/// The most text in those globs, if there are more than the two that any base name needs.
const MAX_VARIANTS_LEN: usize = 256 << 10;

/// A concept as globs for the `globset` crate, on any bytes. An item is selected if it matches one
/// of `include` and none of `exclude`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Globs {
    /// What takes an item in.
    pub include: Vec<String>,
    /// What keeps it out.
    pub exclude: Vec<String>,
    /// The value for `GlobBuilder::literal_separator`. It is `false`, the default, unless the
    /// concept has a wildcard that stops at `/`. Every other option keeps its default.
    pub literal_separator: bool,
}

impl Concept {
    /// Globs that select exactly what this concept does.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let globs = "*.c or *.h, except vendor/*".parse::<Concept>()?.to_globs()?;
    /// assert_eq!(globs.include, ["*.c", "*.h"]);
    /// assert_eq!(globs.exclude, ["vendor/*"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no glob can say a pattern, such as `v<digit+>`. [`fit_globs`](Self::fit_globs) may do.
    pub fn to_globs(&self) -> Result<Globs, ExportError> {
        self.globs().map_err(|error| self.instead_of_globs(error))
    }

    pub(super) fn instead_of_globs(&self, error: ExportError) -> ExportError {
        self.suggest(
            error,
            &[Dialect::RustBytes, Dialect::Rust, Dialect::Portable],
        )
    }

    pub(super) fn globs(&self) -> Result<Globs, ExportError> {
        self.check_export_size()?;
        if self.layers().len() > 2 {
            return Err(Obstacle::Layers.into());
        }
        if self.part() == Part::Path {
            return self.past_dot_slash(Repeat::One)?.globs();
        }
        let on_paths = |patterns: &[Pattern]| match self.part() {
            Part::Whole | Part::Path => Ok(patterns.to_vec()),
            Part::BaseName => {
                let exact = |pattern: &Pattern| {
                    !pattern.matches("") || pattern.tokens() == [Token::ANYTHING]
                };
                match patterns.iter().find(|pattern| !exact(pattern)) {
                    Some(pattern) => Err(Obstacle::Part.at(pattern)),
                    None => Ok(patterns.iter().filter_map(in_any_directory).collect()),
                }
            }
            Part::Fields(_) => Err(Obstacle::Part.into()),
        };
        let (include, exclude) = (on_paths(self.include())?, on_paths(self.exclude())?);
        let name = name();
        let mut tokens = include.iter().chain(&exclude).flat_map(Pattern::tokens);
        let literal_separator = tokens.any(|token| *token == name);

        let spell_all = |patterns: &[Pattern]| {
            let (mut globs, mut budget) = (Vec::new(), Budget::new());
            for pattern in patterns {
                for variant in
                    variants(pattern, literal_separator).map_err(|why| why.at(pattern))?
                {
                    let glob = spell(&variant).map_err(|why| why.at(pattern))?;
                    budget.spend(&glob)?;
                    globs.push(glob);
                }
            }
            Ok::<_, ExportError>(globs)
        };
        Ok(Globs {
            include: spell_all(&include)?,
            exclude: spell_all(&exclude)?,
            literal_separator,
        })
    }
}

/// The `*` that stops at `/`.
pub(super) fn name() -> Token {
    Token::Set(all_but(b"/"), Repeat::ZeroOrMore)
}

/// The pattern for the paths whose base name `pattern` matches, if it can match one. It is exact
/// unless `pattern` also matches the empty text.
pub(super) fn in_any_directory(pattern: &Pattern) -> Option<Pattern> {
    if pattern.tokens() == [Token::ANYTHING] {
        return Some(pattern.clone());
    }
    let slash = WordGroup::new(["", "/"]).map(Token::Words);
    let tokens = [Token::Directories]
        .into_iter()
        .chain(narrow(pattern, b"/")?);
    Some(Pattern::new(tokens.chain(slash)))
}

/// Patterns that together match what `pattern` does, and that have wildcards only where a glob
/// can: no two stars touch, `**/` starts a name, and no word is empty. With `literal_separator`,
/// each star is a [`name`].
pub(super) fn variants(
    pattern: &Pattern,
    literal_separator: bool,
) -> Result<Vec<Vec<Token>>, Obstacle> {
    let star = if literal_separator {
        name()
    } else {
        Token::ANYTHING
    };
    let slash = || Token::Literal(b"/".into());
    let with = |mut tokens: Vec<Token>, token: &Token| {
        if !(*token == star && tokens.last() == Some(token)) {
            tokens.push(token.clone());
        }
        tokens
    };
    let directories = |tokens: Vec<Token>| match tokens.last() {
        Some(Token::Directories) => vec![tokens],
        Some(last) if last.is_anything() => vec![tokens],
        None => vec![vec![Token::Directories]],
        Some(Token::Literal(text)) if text.ends_with(b"/") => {
            vec![with(tokens, &Token::Directories)]
        }
        Some(_) => {
            let mut deeper = with(with(tokens.clone(), &star), &slash());
            deeper.extend(literal_separator.then_some(Token::Directories));
            vec![tokens, deeper]
        }
    };

    let len: usize = pattern.tokens().iter().map(Token::text_len).sum();
    let most = (MAX_VARIANTS_LEN / len.max(1)).clamp(2, MAX_VARIANTS);
    let mut variants = vec![Vec::new()];
    for token in pattern.tokens() {
        let extend = |tokens: Vec<Token>| match token {
            Token::Directories => directories(tokens),
            _ if token.is_anything() && literal_separator => directories(tokens)
                .into_iter()
                .map(|tokens| with(tokens, &star))
                .collect(),
            Token::Words(group) if group.contains("") => {
                let others = WordGroup::new(group.words().filter(|word| !word.is_empty()));
                let longer = others.map(|others| with(tokens.clone(), &Token::Words(others)));
                [tokens].into_iter().chain(longer).collect()
            }
            _ => vec![with(tokens, token)],
        };
        variants = variants.into_iter().flat_map(extend).collect();
        if variants.len() > most {
            return Err(Obstacle::TooLarge);
        }
    }
    // `globset` reads a lone `**/` as "everything".
    if let Some(at) = variants
        .iter()
        .position(|tokens| *tokens == [Token::Directories])
    {
        variants.splice(
            at..=at,
            [Vec::new(), vec![Token::Directories, star, slash()]],
        );
    }
    Ok(variants)
}

fn spell(tokens: &[Token]) -> Result<String, Obstacle> {
    let name = name();
    let is_star = |token: &Token| token.is_anything() || *token == name;
    let spelt = tokens.iter().enumerate().map(|(at, token)| match token {
        // `dir/**` is the usual way to write `dir/**/*`.
        Token::Directories if at > 0 && tokens[at + 1..] == *std::slice::from_ref(&name) => {
            Ok("*".into())
        }
        // Brackets take one byte, and the star takes the rest of its character. Two such could
        // share a character, so only a glob's start may have one.
        Token::Set(set, Repeat::One) if at < 2 && tokens.get(at + 1).is_some_and(is_star) => {
            // Whether `[!.]` takes a `/` depends on the flag and on the version of `globset`.
            let globs = [("/", "[!/]"), ("./", "[!./]"), (".", "{[!./],/}")];
            let found = globs
                .iter()
                .find(|(signs, _)| *set == all_but(signs.as_bytes()));
            found.map_or_else(|| one_of(set), |&(_, glob)| Ok(glob.into()))
        }
        _ => spell_token(token),
    });
    let glob = spelt.collect::<Result<String, _>>()?;
    // A `GlobSet` looks such globs up by file name, and finds none in a path that ends in `..`.
    Ok(match glob.strip_suffix('.') {
        Some(head) if head.contains(['*', '[', '{']) => format!("{head}[.]"),
        _ => glob,
    })
}

pub(super) fn spell_token(token: &Token) -> Result<String, Obstacle> {
    match token {
        Token::Literal(text) => escape(text, ""),
        Token::Folded(text) => text.chars().map(|c| one_of(&cases(c))).collect(),
        Token::Set(set, Repeat::One) => one_of(set),
        _ if token.is_anything() || *token == name() => Ok("*".into()),
        Token::Set(..) => Err(Obstacle::RepeatedClass),
        Token::Words(group) => {
            let words = group.words().map(|word| escape(word, ","));
            Ok(braces(words.collect::<Result<_, _>>()?))
        }
        Token::Directories => Ok("**/".into()),
        Token::Number(_) => Err(Obstacle::Number),
        Token::And => Err(Obstacle::Layers),
        Token::Inside | Token::Outside => Err(Obstacle::DirectoryTest),
    }
}

/// Brackets take one byte, and have no escapes, so they hold only ASCII letters and digits.
fn one_of(set: &CharSet) -> Result<String, Obstacle> {
    let mut listing = Listing::of(set);
    if listing.negated || listing.len() == 0 || listing.len() > Listing::MAX_ALTERNATIVES {
        return Err(Obstacle::Characters);
    }
    let plain =
        ['0'..='9', 'A'..='Z', 'a'..='z'].map(|range| listing.take(range).write(String::push));
    let mut alternatives = match plain.concat() {
        plain if plain.is_empty() => Vec::new(),
        plain if plain.len() == 1 => vec![plain],
        plain => vec![format!("[{plain}]")],
    };
    for c in listing.ranges().flatten() {
        alternatives.push(escape(c.to_string().as_bytes(), ",")?);
    }
    Ok(braces(alternatives))
}

fn braces(mut alternatives: Vec<String>) -> String {
    match alternatives.len() {
        1 => alternatives.remove(0),
        _ => format!("{{{}}}", alternatives.join(",")),
    }
}

/// Brackets make a sign plain on every platform, which a backslash does not.
fn escape(text: &[u8], also: &str) -> Result<String, Obstacle> {
    let mut out = String::new();
    for c in str::from_utf8(text)
        .map_err(|_| Obstacle::InvalidUtf8)?
        .chars()
    {
        if r"*?[]{}\".contains(c) || also.contains(c) {
            out.extend(['[', c, ']']);
        } else {
            out.push(c);
        }
    }
    Ok(out)
}
