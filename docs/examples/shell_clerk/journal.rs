//! What an unfinished run has done, so that the next one goes on from there.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use coverset::Escaped;
use coverset::saved::Saved;
use serde::{Deserialize, Serialize};

use crate::plan::Planned;

/// The first line of a journal.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    directory: OsString,
    files: Vec<OsString>,
}

impl Saved for Start {
    const FORMAT: &'static str = "coverset.clerk-run";
}

/// Each later line: a command that succeeded. Its names are escaped.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Done {
    pub(crate) file: String,
    pub(crate) command: String,
    pub(crate) wrote: Vec<String>,
}

/// A run in the current directory.
pub(crate) struct Journal {
    path: PathBuf,
    /// The files that the run began with. Its commands may have moved them since.
    pub(crate) files: Vec<OsString>,
    pub(crate) done: Vec<Done>,
}

impl Journal {
    /// The unfinished run of the task that is kept at `task`, if there is one.
    pub(crate) fn find(task: &Path) -> Result<Option<Self>> {
        let (shelf, here) = (shelf(task), std::env::current_dir()?);
        if !shelf.try_exists()? {
            return Ok(None);
        }
        for entry in fs::read_dir(shelf)? {
            let path = entry?.path();
            if path.extension() != Some("jsonl".as_ref()) {
                continue;
            }
            let cannot_read = || format!("cannot read {}", path.display());
            let text = fs::read_to_string(&path).with_context(cannot_read)?;
            let mut json = serde_json::Deserializer::from_str(&text);
            let Start { directory, files } = Start::load(&mut json).with_context(cannot_read)?;
            if directory == here {
                let done = json.into_iter().collect::<Result<_, _>>();
                let done = done.with_context(cannot_read)?;
                return Ok(Some(Self { path, files, done }));
            }
        }
        Ok(None)
    }

    pub(crate) fn begin(task: &Path, files: Vec<OsString>) -> Result<Self> {
        let directory = std::env::current_dir()?.into();
        let start = Start { directory, files };
        fs::create_dir_all(shelf(task))?;
        let mut draft = tempfile::Builder::new()
            .prefix("run")
            .tempfile_in(shelf(task))?;
        start.save(&mut serde_json::Serializer::new(&mut draft))?;
        writeln!(draft)?;
        let path = draft.path().with_extension("jsonl");
        draft.persist_noclobber(&path)?;
        Ok(Self {
            path,
            files: start.files,
            done: Vec::new(),
        })
    }

    pub(crate) fn record(&mut self, command: &Planned, wrote: Vec<String>) -> Result<()> {
        let done = Done {
            file: Escaped(&command.file).to_string(),
            command: command.to_string(),
            wrote,
        };
        let line = serde_json::to_string(&done)? + "\n";
        (File::options().append(true).open(&self.path)?).write_all(line.as_bytes())?;
        self.done.push(done);
        Ok(())
    }

    pub(crate) fn end(self) -> Result<()> {
        Ok(fs::remove_file(self.path)?)
    }
}

/// The directory of a task's journals.
fn shelf(task: &Path) -> PathBuf {
    task.with_extension("runs")
}
