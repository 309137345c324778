//! The files and directories that a list of paths shows.

use hashbrown::HashSet;

use super::variants::is_path;
use crate::concept::Matcher;
use crate::concept::export::Obstacle;
use crate::pattern::DirectoryTest;

/// The longest path, in bytes, as on Linux.
const MAX_PATH_LEN: usize = 4096;

/// A path from the top, and whether it is selected.
pub(super) type Entry<'t> = (&'t [u8], bool);

pub(super) struct Tree<'t> {
    pub(super) files: Vec<Entry<'t>>,
    /// The directories that are items themselves. Each comes before those that it holds.
    pub(super) listed: Vec<Entry<'t>>,
    /// Every directory.
    pub(super) directories: HashSet<&'t [u8]>,
    /// Whether the items start with `./`.
    pub(super) is_dotted: bool,
}

impl<'t> Tree<'t> {
    pub(super) fn new(matcher: &Matcher, texts: &[&'t [u8]]) -> Result<Self, Obstacle> {
        let (mut entries, mut directories) = (Vec::new(), HashSet::new());
        for &text in texts {
            let is_selected = matcher.matches(text);
            // No tool leaves out the top, which `find` lists first.
            if !is_selected && matches!(text, b"." | b"./") {
                continue;
            }
            let inside = text.strip_prefix(b"./").unwrap_or(text);
            let path = inside.strip_suffix(b"/").unwrap_or(inside);
            if path.len() > MAX_PATH_LEN || path.contains(&0) || !is_path(path) {
                return Err(Obstacle::NotAPath(text.into()));
            }
            let mut above = memchr::memrchr_iter(b'/', inside).map(|slash| &inside[..slash]);
            // Once a directory is known, so are those above it.
            above.all(|directory| directories.insert(directory));
            entries.push((path, is_selected));
        }
        let (mut listed, files): (Vec<_>, _) =
            (entries.into_iter()).partition(|(path, _)| directories.contains(path));
        listed.sort_unstable();
        let is_dotted = texts.last().is_some_and(|text| text.starts_with(b"./"));
        Ok(Self {
            files,
            listed,
            directories,
            is_dotted,
        })
    }

    /// Fails if something that is not selected is, or lies below, a directory that is.
    pub(super) fn check_directories(&self) -> Result<(), Obstacle> {
        let selected = self.listed.iter().filter(|(_, is_selected)| *is_selected);
        let selected: HashSet<_> = selected.map(|&(path, _)| path).collect();
        if selected.is_empty() {
            return Ok(());
        }
        let mut rejected =
            (self.listed.iter().chain(&self.files)).filter(|(_, is_selected)| !is_selected);
        let trapped = rejected.find(|(path, _)| {
            (DirectoryTest::directories(path).chain([*path])).any(|above| selected.contains(above))
        });
        trapped.map_or(Ok(()), |&(path, _)| {
            Err(Obstacle::BelowIgnored(path.into()))
        })
    }

    /// Whether nothing shows which items are directories, as in the output of `ls`.
    pub(super) fn is_flat(&self) -> bool {
        self.directories.is_empty()
    }
}
