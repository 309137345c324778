//! The file of `--save`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use coverset::saved::Saved;

use crate::args::Pick;
use crate::files;

pub(super) struct SaveFile<'a> {
    path: &'a Path,
    /// What this run last saw in the file or wrote to it.
    known: Vec<u8>,
}

impl<'a> SaveFile<'a> {
    /// Fails if saving would lose anything that the user has not given up.
    pub(super) fn open<T: Saved>(path: &'a Path, args: &Pick) -> Result<Self> {
        files::check_ours::<T>(path)?;
        let known = fs::read(path).unwrap_or_default();
        let is_this = |resumed| same_file::is_same_file(resumed, path).unwrap_or(false);
        ensure!(
            known.is_empty() || args.overwrite || args.resume.as_ref().is_some_and(is_this),
            "{0} holds earlier answers; add to them with --resume {0}, or replace them with --overwrite",
            path.display()
        );
        Ok(Self { path, known })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub(super) fn write(&mut self, pick: &impl Saved) -> Result<()> {
        ensure!(
            fs::read(self.path).ok().is_none_or(|now| now == self.known),
            "will not overwrite {}, which something else has changed since this run began",
            self.path.display()
        );
        let json = files::to_json(pick)?;
        files::replace(self.path, &json)?;
        self.known = json;
        Ok(())
    }

    /// What the user should know before passing the file on.
    pub(super) fn advice(&self) -> String {
        let path = self.path.to_string_lossy();
        let path = shlex::try_quote(&path).unwrap_or_default();
        format!(
            "saved in {path}, with the text of each answered item. \
             To share the rule alone: coverset export {path} --to json"
        )
    }
}
