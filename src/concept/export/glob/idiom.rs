//! The lines that a person would write, which may mean a little more than a concept does.

use hashbrown::HashSet;

use super::ignore::{Terms, Whole, directory, is_open};
use crate::concept::import::meaning;
use crate::concept::wildcard::{Line, STAR, below, depth, slash};
use crate::layers::takes_in;
use crate::pattern::Pattern;

/// The most exceptions that are looked at for each directory.
const MAX_EXCEPTIONS: usize = 256;

impl Terms<'_> {
    /// One line for each glob, with no guards. For a tool that walks the tree.
    pub(super) fn plain(&self) -> Vec<Line> {
        let tested: HashSet<_> = self.test.iter().map(|line| &line.glob).collect();
        let mut lines = Vec::new();
        for (at, layer) in self.layers.iter().enumerate() {
            for glob in &layer.globs {
                let directory = directory(glob);
                let (glob, only_directories) = match directory {
                    _ if tested.contains(glob) => (glob.clone(), false),
                    Some(directory) if layer.known.contains(&directory) => continue,
                    _ if takes_in(at)
                        && is_open(glob)
                        && self.spares_a_child(at, directory.as_ref()) =>
                    {
                        (children(directory.as_ref()), false)
                    }
                    Some(directory) => (directory, true),
                    None => (glob.clone(), false),
                };
                lines.push(Line {
                    glob,
                    ignores: takes_in(at),
                    only_directories,
                });
            }
        }
        // The test's lines are in the same order. Those that are not there yet are for directories.
        let (mut merged, mut rest) = (Vec::new(), &lines[..]);
        let known: HashSet<_> = lines.iter().map(|line| &line.glob).collect();
        for run in &self.test {
            let is_same = |line: &Line| line.glob == run.glob && line.ignores == run.ignores;
            match known
                .contains(&run.glob)
                .then(|| rest.iter().position(is_same))
                .flatten()
            {
                Some(at) => merged.extend_from_slice(rest.split_off(..=at).unwrap_or_default()),
                None => merged.push(run.clone()),
            }
        }
        merged.extend_from_slice(rest);
        merged
    }

    /// The [`plain`](Self::plain) lines, if they mean exactly these terms.
    pub(super) fn exactly_plain(&self) -> Option<Vec<Line>> {
        let lines = self.plain();
        let read = Terms::new(&meaning(&lines), self.layout).ok()?;
        let [ours, theirs] =
            [self, &read].map(|terms| terms.layers.iter().map(|layer| &layer.known));
        (ours.eq(theirs) && self.test == read.test && self.test_depth == read.test_depth)
            .then_some(lines)
    }

    /// The exact lines, less the guards of the globs that `may_take_directories`.
    pub(super) fn loose(&self, may_take_directories: impl Fn(&Pattern) -> bool) -> Vec<Line> {
        let mut lines = self.guarded(Whole::Directory);
        lines.dedup_by(|guard, line| {
            let is_guard = line.ignores && !guard.ignores && guard.only_directories;
            is_guard && guard.glob == line.glob && may_take_directories(&line.glob)
        });
        lines
    }

    /// Whether an exception after the layer at `at` names something right in `parent`, or at the top.
    fn spares_a_child(&self, at: usize, parent: Option<&Pattern>) -> bool {
        let (contents, level) = (parent.map(below), depth(&children(parent)));
        let exceptions = self.exceptions(at).flat_map(|layer| &layer.globs);
        exceptions.take(MAX_EXCEPTIONS).any(|glob| {
            let named = directory(glob).unwrap_or_else(|| glob.clone());
            level.is_some()
                && depth(&named) == level
                && contents.as_ref().is_none_or(|all| all.subsumes(&named))
        })
    }
}

fn children(parent: Option<&Pattern>) -> Pattern {
    let lead = parent.map(|parent| [parent.tokens(), &[slash()]].concat());
    Pattern::new(lead.into_iter().flatten().chain([STAR.clone()]))
}
