//! The formats that select files in a tree.

use std::fmt;

use super::find;
use super::ignore::{Draft, Terms, Whole, is_open};
use super::syntax::{self, Layout, OWNER, Reading};
use crate::Item;
use crate::concept::export::prefix::under_dot_slash;
use crate::concept::export::{ExportError, Obstacle};
use crate::concept::import::meaning;
use crate::concept::narrow::narrow;
use crate::concept::{Concept, Part};
use crate::layers::takes_in;
use crate::pattern::{Pattern, Repeat, Token};

/// A tool's way of naming some files of a tree, by their paths from its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum PathFormat {
    /// A `.gitignore` at the top, which ignores the selected files.
    Gitignore,
    /// A `.dockerignore`, which keeps them out of the build context.
    Dockerignore,
    /// GitHub's CODEOWNERS, which gives them to [an owner](PathRules::owned_by).
    Codeowners,
    /// Rules for `rsync --filter='merge FILE' TOP/`, which leave them out.
    Rsync,
    /// Patterns for GNU `tar -X FILE -C TOP .`, which leave them out.
    Tar,
    /// An expression for `find .`, which finds them. It is one line, quoted for a POSIX shell.
    Find,
}

/// A concept in a [`PathFormat`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathRules {
    /// The lines, without their ends.
    pub lines: Vec<String>,
    /// Patterns for files, such as `*.c`, that the tool would also apply to a directory of that name
    /// and all in it. The lines are exact in a tree with no such directory. Git, `rsync` and `find`
    /// tell the two apart, so for them there are none.
    pub no_directory: Vec<Pattern>,
}

impl PathRules {
    /// Puts `owners`, such as `@org/docs`, in place of the `@owner` of CODEOWNERS lines.
    #[must_use]
    pub fn owned_by(mut self, owners: &str) -> Self {
        for line in &mut self.lines {
            // An exception has no owner, and its path has a backslash before each space.
            if let Some(path) = line
                .strip_suffix(OWNER)
                .filter(|path| !path.ends_with('\\'))
            {
                *line = format!("{path} {owners}");
            }
        }
        self
    }
}

impl PathFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Gitignore,
        Self::Dockerignore,
        Self::Codeowners,
        Self::Rsync,
        Self::Tar,
        Self::Find,
    ];

    /// Whether the format can say `pattern`, on whole paths. It takes a few microseconds.
    ///
    /// A concept of such patterns exports exactly, if it has no exceptions or the format
    /// [has them](Self::has_exceptions), and no [test of directories](Token::Inside).
    ///
    /// ```
    /// use coverset::concept::PathFormat;
    ///
    /// assert!(PathFormat::Gitignore.can_say(&"src/*.{c,h}".parse()?));
    /// assert!(!PathFormat::Gitignore.can_say(&"v<digit+>.txt".parse()?));
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn can_say(self, pattern: &Pattern) -> bool {
        let concept = Concept::from(pattern.clone()).on_files(false);
        concept.and_then(|concept| self.write(&concept)).is_ok()
    }

    /// Whether the format can take back what an earlier line took. That of `tar` cannot.
    pub fn has_exceptions(self) -> bool {
        self.layout()
            .is_none_or(|layout| layout.exception.is_some())
    }

    /// `None` for an expression.
    pub(super) fn layout(self) -> Option<&'static Layout> {
        match self {
            Self::Gitignore => Some(&syntax::GITIGNORE),
            Self::Dockerignore => Some(&syntax::DOCKERIGNORE),
            Self::Codeowners => Some(&syntax::CODEOWNERS),
            Self::Rsync => Some(&syntax::RSYNC),
            Self::Tar => Some(&syntax::TAR),
            Self::Find => None,
        }
    }

    /// Writes a concept on whole paths, with no regard for how it reads.
    pub(super) fn write(self, concept: &Concept) -> Result<PathRules, ExportError> {
        match self.layout() {
            Some(layout) => Terms::new(concept, layout)?
                .draft(Whole::Directory)?
                .print(layout),
            None => Ok(PathRules {
                lines: vec![find::expression(concept)?],
                no_directory: Vec::new(),
            }),
        }
    }

    /// The terms of `concept`, if the tool walks the tree as git does.
    fn walked(self, concept: &Concept) -> Option<Terms<'static>> {
        Terms::new(
            concept,
            self.layout()
                .filter(|layout| layout.reading == Reading::Walk)?,
        )
        .ok()
    }
}

impl fmt::Display for PathFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gitignore => "gitignore",
            Self::Dockerignore => "dockerignore",
            Self::Codeowners => "codeowners",
            Self::Rsync => "rsync",
            Self::Tar => "tar",
            Self::Find => "find",
        })
    }
}

impl Draft {
    pub(super) fn print(self, layout: &Layout) -> Result<PathRules, ExportError> {
        Ok(PathRules {
            lines: layout.print(&self.lines)?,
            no_directory: self.no_directory,
        })
    }
}

impl Concept {
    /// Lines by which a tool takes exactly the files that this concept selects, in any tree.
    ///
    /// ```
    /// use coverset::{Concept, concept::PathFormat};
    ///
    /// let built: Concept = "target/* or *.o".parse()?;
    /// // The last line keeps git from also ignoring `notes.o/todo`.
    /// let git = built.to_path_rules(PathFormat::Gitignore)?;
    /// assert_eq!(git.lines, ["/target/", "*.o", "!*.o/"]);
    /// let find = built.to_path_rules(PathFormat::Find)?;
    /// assert_eq!(find.lines, [r"\( -path './target/*' -o -name '*.o' \)"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the format [cannot say](PathFormat::can_say) a pattern.
    /// [`fit_path_rules`](Self::fit_path_rules) may do.
    pub fn to_path_rules(&self, format: PathFormat) -> Result<PathRules, ExportError> {
        self.check_export_size()?;
        let concept = self.on_files(false)?;
        let plain = format.walked(&concept).and_then(|terms| {
            Draft {
                lines: terms.exactly_plain()?,
                ..Draft::default()
            }
            .print(terms.layout)
            .ok()
        });
        match plain.map_or_else(|| format.write(&concept), Ok) {
            Err(error) if *error.obstacle() == Obstacle::Conjunction => {
                (concept.flattened(Repeat::One, |flat| format.write(flat))).or(Err(error))
            }
            written => written,
        }
    }

    /// A concept that agrees with this one on `items`, and whose export reads as a person would
    /// write it: `*.o` then takes a directory of that name too, as it does in git. If there is no
    /// such concept, it is this one.
    ///
    /// Use it on a learned rule, which the items have left open on that point.
    ///
    /// ```
    /// use coverset::{Concept, concept::PathFormat};
    ///
    /// let format = PathFormat::Gitignore;
    /// let learned: Concept = "target/* or *.o".parse()?;
    /// let restated = learned.restated_for(format, ["a.c", "a.o", "target/a"]);
    /// assert_eq!(restated.to_path_rules(format)?.lines, ["/target/", "*.o"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn restated_for(&self, format: PathFormat, items: impl IntoIterator<Item: Item>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let is_dotted = items
            .first()
            .is_some_and(|item| item.text().starts_with(b"./"));
        let concept = self
            .on_files(is_dotted)
            .ok()
            .filter(|_| self.check_export_size().is_ok());
        let Some(terms) = concept.and_then(|concept| format.walked(&concept)) else {
            return self.clone();
        };
        let own = self.compile();
        let restated = [terms.plain(), terms.loose(|glob| !is_open(glob))]
            .into_iter()
            .find_map(|lines| {
                let restated = meaning(&lines).with_part(Part::Path);
                let matcher = restated.compile();
                let agrees =
                    |text: &[u8]| text == b"." || matcher.matches(text) == own.matches(text);
                items.iter().map(Item::text).all(agrees).then_some(restated)
            });
        restated.unwrap_or_else(|| self.clone())
    }

    /// A concept on whole paths from the top that selects the same files.
    ///
    /// One on whole items is taken to expect a leading `./` if `is_dotted`, or if it names one.
    pub(super) fn on_files(&self, is_dotted: bool) -> Result<Self, ExportError> {
        let names_dot = |pattern: &Pattern| matches!(pattern.tokens(), [Token::Literal(text), ..] if text.starts_with(b"./"));
        let is_dotted = is_dotted || self.patterns().any(names_dot);
        let on_files = |pattern: &Pattern| match self.part() {
            Part::Whole if is_dotted => under_dot_slash(pattern),
            Part::Whole | Part::Path => Ok(vec![pattern.clone()]),
            Part::BaseName => Ok(in_any_directory(pattern).into_iter().collect()),
            Part::Fields(_) => Err(Obstacle::Part),
        };
        let mut layers = Vec::new();
        for (depth, layer) in self.layers().iter().enumerate() {
            let mut patterns = Vec::new();
            for pattern in layer {
                match on_files(pattern).map_err(|why| why.at(pattern))? {
                    none if none.is_empty() && takes_in(depth) => {
                        return Err(Obstacle::NoFile.at(pattern));
                    }
                    some => patterns.extend(some),
                }
            }
            layers.push(patterns);
        }
        Ok(Self::from_layers(layers))
    }
}

/// The pattern for the files whose name `pattern` matches, if it can match one.
fn in_any_directory(pattern: &Pattern) -> Option<Pattern> {
    let tokens = narrow(pattern, b"/")?;
    let sides = tokens.split(|token| *token == Token::And);
    let sides: Vec<_> = sides
        .map(|side| [&[Token::Directories], side].concat())
        .collect();
    Some(Pattern::new(sides.join(&Token::And)))
}
