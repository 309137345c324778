//! Exports that are right on the known items, where none is right on every item.

use hashbrown::HashSet;

use super::format::{PathFormat, PathRules};
use super::globset::Globs;
use super::ignore::{Draft, Terms, Whole, directory};
use super::syntax::{Layout, Reading};
use super::tree::{Entry, Tree};
use crate::Item;
use crate::concept::export::{ExportError, Obstacle};
use crate::concept::wildcard::{Line, inside};
use crate::concept::{Concept, Part};
use crate::pattern::{DirectoryTest, Pattern};

/// An export that was checked against known items. It may miss other items that the concept selects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fitted<T> {
    /// The export.
    pub rules: T,
    /// The number of items on which it was found to agree with the concept.
    pub checked: usize,
}

impl Concept {
    /// Globs that agree with this concept on `items`, and take nothing that it rejects.
    ///
    /// They are those of [`to_globs`](Self::to_globs) where it succeeds. Otherwise a pattern gives
    /// way to narrower globs, and the items that these miss are named.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let versions: Concept = "v<digit+>.txt".parse()?;
    /// let fitted = versions.fit_globs(["v1.txt", "v2.txt", "v20.txt", "v2-old.txt"])?;
    /// assert_eq!(fitted.rules.include, ["v[0-9].txt", "v20.txt"]);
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
        let rules = self.globs().or_else(|_| self.stand_in_globs(&texts));
        Ok(Fitted {
            rules: rules.map_err(|error| self.instead_of_globs(error))?,
            checked: texts.len(),
        })
    }

    fn stand_in_globs(&self, texts: &[&[u8]]) -> Result<Globs, ExportError> {
        // No glob finds a field, so there the whole of each item is named.
        let part = match self.part() {
            Part::Fields(_) => Part::Whole,
            part => part,
        };
        let selected = self
            .compile()
            .filter(texts)
            .map(|text| part.of(text))
            .collect::<Vec<_>>();
        let can_say =
            |pattern: &Pattern| Self::from(pattern.clone()).with_part(part).globs().is_ok();
        let narrowed = match self.part() {
            Part::Fields(_) => Self::default(),
            _ => self.narrowed(&selected, can_say),
        };
        // Nothing can take back what an exclude glob drops.
        let excluder = Self::new(narrowed.exclude().to_vec(), []).compile();
        let base = match narrowed.layers().len() > 2
            || selected.iter().any(|text| excluder.matches(text))
        {
            true => narrowed.without_exceptions(),
            false => narrowed,
        };
        let include = [base.include(), &base.missed(selected)].concat();
        let stand_in = Self::new(include, base.exclude().to_vec()).on(part).globs();
        stand_in.or_else(|_| {
            Self::new(
                Self::default().missed(self.compile().filter(texts.iter().copied())),
                [],
            )
            .globs()
        })
    }

    /// The lines of [`fit_path_rules`](Self::fit_path_rules) for a `.gitignore`.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn fit_gitignore(
        &self,
        items: impl IntoIterator<Item: Item>,
    ) -> Result<Fitted<Vec<String>>, ExportError> {
        let Fitted { rules, checked } = self.fit_path_rules(PathFormat::Gitignore, items)?;
        Ok(Fitted {
            rules: rules.lines,
            checked,
        })
    }

    /// Lines by which a tool takes the `items` that this concept selects, and no file that it
    /// rejects, known or not, unless that lies in a directory which it selects.
    ///
    /// Items are paths from the top, of up to 4,096 bytes, and may start with `./`. One is a
    /// directory if it ends in `/` or another lies below it. If none is, as in the output of `ls`,
    /// any may be one.
    ///
    /// ```
    /// use coverset::{Concept, concept::PathFormat};
    ///
    /// let rotated: Concept = "*.log.<digit+>".parse()?;
    /// let fitted = rotated.fit_path_rules(PathFormat::Gitignore, ["a.log", "a.log.1", "b.log.2"])?;
    /// assert_eq!(fitted.rules.lines, ["*.log.[0-9]"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is no such path, if a directory is selected and an item below it is not, or if the
    /// format cannot write an item that must be named.
    pub fn fit_path_rules(
        &self,
        format: PathFormat,
        items: impl IntoIterator<Item: Item>,
    ) -> Result<Fitted<PathRules>, ExportError> {
        self.check_export_size()?;
        let items: Vec<_> = items.into_iter().collect();
        let texts: Vec<_> = items.iter().map(Item::text).collect();
        let mut tree = Tree::new(&self.compile(), &texts)?;
        match format.layout() {
            Some(_) => tree.check_directories()?,
            None => tree.files.append(&mut tree.listed),
        }

        let exact = self.on_files(tree.is_dotted).unwrap_or_default();
        let narrowed = || {
            let can_say = |pattern: &Pattern| {
                let rules = format.write(&pattern.clone().into());
                rules.is_ok_and(|rules| tree.has_none_of(&rules.no_directory))
            };
            let narrowed = exact.narrowed(&selected(&tree.files).collect::<Vec<_>>(), can_say);
            if format.has_exceptions() {
                narrowed
            } else {
                narrowed.without_exceptions()
            }
        };
        let rules = (tree.write(&exact, format))
            .or_else(|_| tree.write(&narrowed(), format))
            .or_else(|_| tree.write(&Self::default(), format))?;
        Ok(Fitted {
            rules,
            checked: texts.len(),
        })
    }

    /// A pattern for each distinct one of `texts` that this concept does not select, in order.
    fn missed<'t>(&self, texts: impl IntoIterator<Item = &'t [u8]>) -> Vec<Pattern> {
        let matcher = self.compile();
        let mut missed: Vec<_> = texts
            .into_iter()
            .filter(|text| !matcher.matches(text))
            .collect();
        missed.sort_unstable();
        missed.dedup();
        missed.into_iter().map(Pattern::literal).collect()
    }
}

fn selected<'t>(entries: &[Entry<'t>]) -> impl Iterator<Item = &'t [u8]> {
    entries
        .iter()
        .filter(|(_, is_selected)| *is_selected)
        .map(|&(path, _)| path)
}

impl Tree<'_> {
    /// Writes `base`, and names the selected items that it misses.
    fn write(&self, base: &Concept, format: PathFormat) -> Result<PathRules, ExportError> {
        // What cannot be said fails here, before any pass over the items.
        format.write(base)?;
        let mut layers = base.layers().to_vec();
        layers.resize(layers.len().next_multiple_of(2), Vec::new());
        layers.push(base.missed(selected(&self.files)));
        let concept = Concept::from_layers(layers);

        // A list may spell one path in two ways, and a concept may tell them apart.
        let matcher = concept.compile();
        if let Some(&(path, _)) = self
            .files
            .iter()
            .find(|&&(path, is_selected)| !is_selected && matcher.matches(path))
        {
            return Err(Obstacle::BelowIgnored(path.into()).into());
        }
        let Some(layout) = format.layout() else {
            return format.write(&concept);
        };
        let mut draft = self.draft(&concept, layout)?;
        if !self.has_none_of(&draft.no_directory) {
            return Err(Obstacle::Directories.into());
        }
        let mut named = HashSet::new();
        for path in self.wrong_directories(&draft.lines, true) {
            if !DirectoryTest::directories(path).any(|above| named.contains(above)) {
                named.insert(path);
                draft.lines.push(Line {
                    glob: Pattern::literal(path),
                    ignores: true,
                    only_directories: true,
                });
            }
        }
        draft.print(layout)
    }

    /// The plainest lines that ignore no listed directory which is not selected.
    fn draft(&self, concept: &Concept, layout: &Layout) -> Result<Draft, ExportError> {
        let terms = Terms::new(concept, layout)?;
        if layout.reading != Reading::Walk {
            return terms.draft(Whole::Directory);
        }
        let lines = match terms.exactly_plain() {
            Some(lines) => lines,
            None if self.is_flat() => terms.loose(|glob| directory(glob).is_none()),
            None => terms.draft(Whole::Directory)?.lines,
        };
        match self.wrong_directories(&lines, false).is_empty() {
            true => Ok(Draft {
                lines,
                ..Draft::default()
            }),
            false => terms.draft(Whole::Contents),
        }
    }

    /// The listed directories that are `wanted` ignored, or wanted kept, and that `lines` get wrong.
    fn wrong_directories(&self, lines: &[Line], wanted: bool) -> Vec<&[u8]> {
        if self.listed.is_empty() {
            return Vec::new();
        }
        let ignored = Concept::from(inside(lines)).compile();
        let wrong = self.listed.iter().filter(|&&(path, is_selected)| {
            is_selected == wanted && ignored.matches([path, b"/"].concat()) != wanted
        });
        wrong.map(|&(path, _)| path).collect()
    }

    fn has_none_of(&self, patterns: &[Pattern]) -> bool {
        let matcher = Concept::new(patterns.to_vec(), []).compile();
        patterns.is_empty() || !self.directories.iter().any(|path| matcher.matches(path))
    }
}
