//! Turning layers into the lines of an ignore file.
//!
//! A concept speaks of files, and a line also takes the directories that it matches. Where the tool
//! walks the tree, a *guard* such as `!*.c/` takes them back. Where it does not, nothing can.

use hashbrown::HashSet;

use super::syntax::{Layout, Reading};
use crate::concept::export::{Budget, ExportError, Obstacle};
use crate::concept::wildcard::{Line, Overlaps, STAR, Shape, below, inside, is_star, slash, tidy};
use crate::concept::{Concept, Star};
use crate::layers::takes_in;
use crate::pattern::{DirectoryTest, Pattern, Token};

/// A concept on the paths of files, as the globs of one layout.
pub(super) struct Terms<'l> {
    pub(super) layout: &'l Layout,
    pub(super) layers: Vec<Layer>,
    /// The lines of its test of directories, and the layer that holds it.
    pub(super) test: Vec<Line>,
    pub(super) test_depth: Option<usize>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) globs: Vec<Pattern>,
    pub(super) known: HashSet<Pattern>,
    pub(super) shapes: Vec<Shape>,
}

/// Lines, and the globs among them that must match no directory.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) lines: Vec<Line>,
    pub(super) no_directory: Vec<Pattern>,
}

/// How a directory that is ignored whole is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whole {
    /// `build/`, which also spares the tool a look inside.
    Directory,
    /// `build/**`, which leaves the directory itself alone.
    Contents,
}

impl<'l> Terms<'l> {
    pub(super) fn new(concept: &Concept, layout: &'l Layout) -> Result<Self, ExportError> {
        let mut terms = Self {
            layout,
            layers: Vec::new(),
            test: Vec::new(),
            test_depth: None,
        };
        for (depth, patterns) in concept.layers().iter().enumerate() {
            let mut layer = Layer::default();
            for pattern in patterns {
                let globs = match DirectoryTest::of(pattern.tokens()) {
                    Some(test)
                        if layout.reading == Reading::Walk
                            && takes_in(depth)
                            && terms.test_depth.is_none() =>
                    {
                        terms.test_depth = Some(depth);
                        terms.add_test(test).map(|()| Vec::new())
                    }
                    _ => match layout.syntax.paths(pattern.tokens()) {
                        Ok(globs) if globs.is_empty() && takes_in(depth) => Err(Obstacle::NoFile),
                        globs => globs,
                    },
                };
                for glob in globs.map_err(|why| why.at(pattern))? {
                    if layer.known.insert(glob.clone()) {
                        layer
                            .shapes
                            .extend((!takes_in(depth)).then(|| Shape::of(&glob)));
                        layer.globs.push(glob);
                    }
                }
            }
            terms.layers.push(layer);
        }
        Ok(terms)
    }

    fn add_test(&mut self, test: DirectoryTest<'_>) -> Result<(), Obstacle> {
        for (ignores, run) in test.runs() {
            let globs = self.layout.syntax.paths(run)?.into_iter();
            self.test.extend(globs.map(|glob| Line {
                glob,
                ignores,
                only_directories: true,
            }));
        }
        Ok(())
    }

    /// The layers of exceptions after the one at `depth`, which takes items in.
    pub(super) fn exceptions(&self, depth: usize) -> impl Iterator<Item = &Layer> {
        self.layers[depth..].iter().skip(1).step_by(2)
    }

    /// Whether no exception after `depth` can match what `glob` does.
    fn is_final(&self, glob: &Pattern, depth: usize, overlaps: &mut Overlaps) -> bool {
        let mut shapes = self
            .exceptions(depth)
            .flat_map(|layer| &layer.shapes)
            .peekable();
        shapes.peek().is_none() || {
            let own = Shape::of(glob);
            !shapes.any(|shape| overlaps.test(&own, shape))
        }
    }

    /// The glob for all below the directories that `glob` matches.
    pub(super) fn contents(&self, glob: &Pattern) -> Pattern {
        match self.layout.syntax.star {
            Star::CrossesSlash => below(glob),
            Star::StopsAtSlash => {
                Pattern::new([glob.tokens(), &[slash(), Token::Directories, STAR.clone()]].concat())
            }
        }
    }

    /// Lines that say exactly these terms, however they read.
    pub(super) fn draft(&self, whole: Whole) -> Result<Draft, ExportError> {
        match self.layout.reading {
            Reading::Walk if self.has_exception_to_test() => {
                Err(Obstacle::DirectoryTest.at(&inside(&self.test)))
            }
            Reading::Walk => Ok(Draft {
                lines: self.guarded(whole),
                ..Draft::default()
            }),
            _ => self.unguarded(),
        }
    }

    fn has_exception_to_test(&self) -> bool {
        let (mut runs, overlaps) = (
            self.test.iter().filter(|run| run.ignores),
            &mut Overlaps::new(),
        );
        (self.test_depth)
            .is_some_and(|depth| runs.any(|run| !self.is_final(&below(&run.glob), depth, overlaps)))
    }

    /// No directory is ignored, but by a line that nothing below it needs to escape.
    pub(super) fn guarded(&self, whole: Whole) -> Vec<Line> {
        let overlaps = &mut Overlaps::new();
        // Each line, and whether it is meant to ignore directories.
        let mut lines = Vec::new();
        for (depth, layer) in self.layers.iter().enumerate() {
            let mut is_final =
                |glob: &Pattern| layer.known.contains(glob) && self.is_final(glob, depth, overlaps);
            for glob in &layer.globs {
                let line = |glob: &Pattern, ignores, only_directories| Line {
                    glob: glob.clone(),
                    ignores,
                    only_directories,
                };
                if !takes_in(depth) {
                    lines.push((line(glob, false, false), false));
                } else if is_open(glob) && is_final(glob) {
                    match directory(glob) {
                        Some(directory)
                            if !is_open(&directory)
                                && is_final(&directory)
                                && self.contents(&directory) == *glob => {}
                        Some(directory) if whole == Whole::Directory => {
                            lines.push((line(&directory, true, true), true))
                        }
                        _ => lines.push((line(glob, true, false), true)),
                    }
                } else if !is_open(glob) && is_final(&self.contents(glob)) {
                    lines.push((line(glob, true, false), is_final(glob)));
                } else {
                    lines.extend(
                        [line(glob, true, false), line(glob, false, true)]
                            .map(|line| (line, false)),
                    );
                }
            }
        }
        lines.extend(self.test.iter().map(|line| (line.clone(), false)));

        // An exception must not take back a directory that is meant to be ignored.
        let (mut kept, mut last, mut later) = (Vec::new(), Vec::new(), Vec::new());
        let wanted = lines
            .iter()
            .position(|(_, is_meant)| *is_meant)
            .unwrap_or(lines.len());
        for (at, (line, is_meant)) in lines.into_iter().enumerate().rev() {
            let own = (is_meant && !later.is_empty()).then(|| Shape::of(&line.glob));
            if own.is_some_and(|own| later.iter().any(|shape| overlaps.test(&own, shape))) {
                last.push(line);
            } else {
                later.extend((!line.ignores && at > wanted).then(|| Shape::of(&line.glob)));
                kept.push(line);
            }
        }
        last.into_iter().chain(kept).rev().collect()
    }

    fn unguarded(&self) -> Result<Draft, ExportError> {
        let is_files_only = |glob: &Pattern| {
            self.layout.reading == Reading::ContentsUnlessStar
                && !is_open(glob)
                && ends_in_lone_star(glob)
        };
        let mut draft = Draft::default();
        for (depth, layer) in self.layers.iter().enumerate() {
            for glob in &layer.globs {
                let directory = directory(glob);
                if directory
                    .as_ref()
                    .is_some_and(|it| layer.known.contains(it) && !is_files_only(it))
                {
                    continue;
                }
                if !(is_open(glob)
                    || is_files_only(glob)
                    || layer.known.contains(&self.contents(glob)))
                {
                    // Directories are seldom named like `*.c`, and often like `test_*`.
                    if glob.tokens().last().is_some_and(is_star) {
                        return Err(Obstacle::Directories.at(&tidy(glob.tokens())));
                    }
                    draft.no_directory.push(tidy(glob.tokens()));
                }
                draft.lines.push(Line {
                    only_directories: directory.is_some(),
                    glob: directory.map_or_else(|| glob.clone(), topmost),
                    ignores: takes_in(depth),
                });
            }
        }
        Ok(draft)
    }
}

impl Layout {
    /// The file's lines.
    pub(super) fn print(&self, lines: &[Line]) -> Result<Vec<String>, ExportError> {
        let (mut texts, mut budget) = (Vec::new(), Budget::new());
        let mut runs: Vec<_> = lines.chunk_by(|a, b| a.ignores == b.ignores).collect();
        if self.first_match_wins {
            runs.reverse();
        }
        for line in runs.into_iter().flatten() {
            for text in self
                .spell(line)
                .map_err(|why| why.at(&tidy(line.glob.tokens())))?
            {
                budget.spend(&text)?;
                texts.push(text);
            }
        }
        Ok(texts)
    }
}

/// Whether `glob` matches all that lies below each of its matches.
pub(super) fn is_open(glob: &Pattern) -> bool {
    without_wildcard(glob).is_some()
}

/// The directories of which `glob` is all the contents, if it is that.
pub(super) fn directory(glob: &Pattern) -> Option<Pattern> {
    let [head @ .., Token::Literal(text)] = without_wildcard(glob)? else {
        return None;
    };
    Some(Pattern::new(
        [head, &[Token::Literal(text.strip_suffix(b"/")?.into())]].concat(),
    ))
}

/// `a/*` for `a/**/*`: those directories hold all the others.
fn topmost(directories: Pattern) -> Pattern {
    match directories.tokens() {
        [head @ .., Token::Directories, last] if is_star(last) => {
            Pattern::new(head.iter().chain([last]).cloned())
        }
        _ => directories,
    }
}

fn without_wildcard(glob: &Pattern) -> Option<&[Token]> {
    match glob.tokens() {
        [head @ .., Token::Directories, last] if is_star(last) => Some(head),
        [head @ .., last] if last.is_anything() => Some(head),
        _ => None,
    }
}

fn ends_in_lone_star(glob: &Pattern) -> bool {
    match glob.tokens() {
        [.., Token::Literal(text), last] => text.ends_with(b"/") && is_star(last),
        tokens => matches!(tokens, [only] if is_star(only)),
    }
}
