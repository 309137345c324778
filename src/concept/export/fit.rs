//! Globs that are right on the known items, where none is right on every item.

use std::collections::BTreeSet;

use super::glob::{in_any_directory, spell_token};
use super::narrow::Listing;
use super::{ExportError, Globs};
use crate::Item;
use crate::concept::{Concept, Part};
use crate::pattern::{CharGroup, Pattern, Repeat, Token};

/// An export that was checked against known items. On any other item it may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fitted<T> {
    /// The export.
    pub rules: T,
    /// The number of items on which it was found to agree with the concept.
    pub checked: usize,
}

impl Concept {
    /// Globs that agree with this concept on `items`, and perhaps on nothing else.
    ///
    /// They are those of [`to_globs`](Self::to_globs) where it succeeds. Otherwise a pattern is
    /// widened to the nearest glob, and the items that this gets wrong are named.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let versions: Concept = "v<digit+>.txt".parse()?;
    /// let fitted = versions.fit_globs(["v1.txt", "v20.txt", "v2-old.txt", "vim.txt"])?;
    /// assert_eq!(fitted.rules.include, ["v[0-9]*.txt"]);
    /// assert_eq!(fitted.rules.exclude, ["v2-old.txt"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item that must be named is not UTF-8, or the result is too large.
    pub fn fit_globs(
        &self,
        items: impl IntoIterator<Item: Item>,
    ) -> Result<Fitted<Globs>, ExportError> {
        self.check_export_size()?;
        let items: Vec<_> = items.into_iter().collect();
        let texts: Vec<_> = items.iter().map(Item::text).collect();
        let rules = self.globs().or_else(|_| self.stand_in(&texts).globs());
        Ok(Fitted {
            rules: rules.map_err(|error| self.instead_of_globs(error))?,
            checked: texts.len(),
        })
    }

    /// A concept that globs can say, and that agrees with this one on `texts`.
    fn stand_in(&self, texts: &[&[u8]]) -> Self {
        if self.part() == Part::Path {
            let paths: Vec<_> = texts.iter().map(|text| Part::Path.of(text)).collect();
            return self
                .clone()
                .with_part(Part::Whole)
                .stand_in(&paths)
                .on(Part::Path);
        }
        let matcher = self.compile();
        let (selected, rejected): (Vec<&[u8]>, Vec<_>) =
            texts.iter().partition(|text| matcher.matches(text));
        let widened = |patterns: &[Pattern]| -> Vec<_> {
            patterns
                .iter()
                .filter_map(|pattern| widen(pattern, self.part()))
                .collect()
        };
        // Nothing can take back what an exclude glob drops, so each must spare the selection.
        let mut exclude = widened(self.exclude());
        let excluder = Self::new(exclude.clone(), []).compile();
        let dropped: Vec<_> = excluder.filter(&selected).collect();
        exclude.retain(|pattern| !dropped.iter().any(|text| pattern.matches(text)));
        let wide = Self::new(widened(self.include()), exclude);

        let matcher = wide.compile();
        let extra = names(matcher.filter(&rejected));
        if extra.len() > selected.len() {
            return Self::new(names(selected), []);
        }
        let missed = selected.iter().filter(|text| !matcher.matches(text));
        let include = [wide.include(), &names(missed)].concat();
        Self::new(include, [wide.exclude(), &extra].concat())
    }
}

/// A pattern for each distinct item, in order.
fn names(items: impl IntoIterator<Item: Item>) -> Vec<Pattern> {
    let names: BTreeSet<_> = items.into_iter().map(Pattern::literal).collect();
    names.into_iter().collect()
}

/// A pattern for whole items that globs can say, close to `pattern` on `part`.
pub(super) fn widen(pattern: &Pattern, part: Part) -> Option<Pattern> {
    if pattern.tokens().iter().any(Token::is_directory_mark) {
        return None;
    }
    let mut tokens = Vec::new();
    for token in pattern.tokens() {
        match token {
            _ if spell_token(token).is_ok() => tokens.push(token.clone()),
            Token::Set(set, repeat) if !set.holds_invalid_bytes() => {
                let ascii = Listing::of(set).take('\0'..='\x7F');
                if *repeat != Repeat::ZeroOrMore && ascii.len() > 0 {
                    tokens.push(Token::Set(
                        CharGroup::new(ascii.ranges()).into(),
                        Repeat::One,
                    ));
                }
                if *repeat != Repeat::One || ascii.len() == 0 {
                    tokens.push(Token::ANYTHING);
                }
            }
            _ => tokens.push(Token::ANYTHING),
        }
    }
    match part {
        Part::Whole | Part::Path => {}
        Part::BaseName => return in_any_directory(&Pattern::new(tokens)),
        Part::Fields(_) => tokens = [&[Token::ANYTHING], &*tokens, &[Token::ANYTHING]].concat(),
    }
    tokens.dedup_by(|a, b| a.is_anything() && b.is_anything());
    Some(Pattern::new(tokens))
}
