//! Globs for the `globset` crate.

use super::syntax::{GLOBSET, GLOBSET_NAMES, Syntax};
use crate::concept::export::{Budget, Dialect, ExportError, Obstacle};
use crate::concept::narrow::narrow;
use crate::concept::wildcard::{STAR, is_star, slash};
use crate::concept::{Concept, Part};
use crate::pattern::{Pattern, Repeat, Token, WordGroup};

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
        self.flattened(Repeat::One, Self::flat_globs)
    }

    fn flat_globs(&self) -> Result<Globs, ExportError> {
        if self.part() == Part::Path {
            return self.past_dot_slash(Repeat::One)?.flat_globs();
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
        let mut tokens = include.iter().chain(&exclude).flat_map(Pattern::tokens);
        let literal_separator = tokens.any(|token| match token {
            Token::Set(set, Repeat::OneOrMore) => {
                is_star(&Token::Set(set.clone(), Repeat::ZeroOrMore))
            }
            _ => is_star(token),
        });
        let syntax = if literal_separator {
            &GLOBSET_NAMES
        } else {
            &GLOBSET
        };

        let spell_all = |patterns: &[Pattern]| {
            let (mut globs, mut budget) = (Vec::new(), Budget::new());
            for pattern in patterns {
                for glob in spell(pattern, syntax).map_err(|why| why.at(pattern))? {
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

/// The pattern for the paths whose base name `pattern` matches, if it can match one. It is exact
/// unless `pattern` also matches the empty text.
fn in_any_directory(pattern: &Pattern) -> Option<Pattern> {
    if pattern.tokens() == [Token::ANYTHING] {
        return Some(pattern.clone());
    }
    let slash = WordGroup::new(["", "/"]).map(Token::Words);
    let tokens = [Token::Directories]
        .into_iter()
        .chain(narrow(pattern, b"/")?);
    Some(Pattern::new(tokens.chain(slash)))
}

fn spell(pattern: &Pattern, syntax: &Syntax) -> Result<Vec<String>, Obstacle> {
    let mut globs = Vec::new();
    for variant in syntax.variants(pattern.tokens())? {
        // `globset` reads a lone `**/` as "everything".
        if variant.tokens() == [Token::Directories] {
            globs.push(String::new());
            globs.extend(syntax.spell(&[Token::Directories, STAR.clone(), slash()])?);
        } else {
            globs.extend(syntax.spell(variant.tokens())?);
        }
    }
    // A `GlobSet` looks such globs up by file name, and finds none in a path that ends in `..`.
    let globs = globs.into_iter().map(|glob| match glob.strip_suffix('.') {
        Some(head) if head.contains(['*', '?', '[', '{']) => format!("{head}[.]"),
        _ => glob,
    });
    Ok(globs.collect())
}
