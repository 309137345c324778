//! Tasks, and the directory that keeps them, one JSON file each.

use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use coverset::Escaped;
use coverset::saved::Saved;
use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use crate::focus::Focus;
use crate::step::Step;

/// The most calls that a task makes, counting those of the tasks that it calls.
const MAX_CALLS: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Task {
    pub(crate) example: String,
    /// For each file in the focus.
    pub(crate) steps: Vec<Step>,
    /// For each of the other files.
    pub(crate) others: Vec<Step>,
    pub(crate) focus: Focus,
}

impl Saved for Task {
    const FORMAT: &'static str = "coverset.clerk-task";
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "for files like {}", Escaped(&self.example))?;
        self.steps
            .iter()
            .try_for_each(|step| writeln!(f, "    {step}"))?;
        if !self.others.is_empty() {
            writeln!(f, "  and for the others")?;
        }
        self.others
            .iter()
            .try_for_each(|step| writeln!(f, "    {step}"))
    }
}

pub(crate) struct Library {
    directory: PathBuf,
}

impl Library {
    pub(crate) fn new(directory: PathBuf) -> Self {
        Self { directory }
    }

    pub(crate) fn path(&self, name: &str) -> Result<PathBuf> {
        ensure!(
            is_name(name),
            "`{name}` is not a task name: use letters, digits, `-` and `_`"
        );
        Ok(self.directory.join(format!("{name}.json")))
    }

    pub(crate) fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        if self.directory.try_exists()? {
            for entry in fs::read_dir(&self.directory)? {
                let entry = entry?;
                // Other programs' files are passed over. A damaged task is not.
                if !read(&entry.path()).is_ok_and(|text| text.contains(Task::FORMAT)) {
                    continue;
                }
                let file = entry.file_name();
                let name = file.to_str().and_then(|file| file.strip_suffix(".json"));
                names.extend(name.filter(|name| is_name(name)).map(String::from));
            }
        }
        names.sort();
        Ok(names)
    }

    pub(crate) fn load(&self, name: &str) -> Result<Task> {
        let path = self.path(name)?;
        ensure!(
            path.exists(),
            "there is no task `{name}` in {}",
            self.directory.display()
        );
        let task = read(&path).and_then(|text| {
            let mut json = serde_json::Deserializer::from_str(&text);
            let task = Task::load(&mut json)?;
            json.end()?;
            Ok(task)
        });
        task.with_context(|| format!("cannot read {}", path.display()))
    }

    pub(crate) fn save(&self, name: &str, task: &Task) -> Result<()> {
        fs::create_dir_all(&self.directory)
            .with_context(|| format!("cannot create {}", self.directory.display()))?;
        let path = self.path(name)?;
        replace(&path, task).with_context(|| format!("cannot save to {}", path.display()))
    }

    /// Fails unless the task and all that it calls can be loaded, and their calls come to an end.
    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let (mut pending, mut calls) = (vec![name.to_owned()], 0);
        while let Some(next) = pending.pop() {
            ensure!(
                calls <= MAX_CALLS,
                "`{name}` calls tasks in a circle, or more than {MAX_CALLS}"
            );
            calls += 1;
            let Task { steps, others, .. } = self.load(&next)?;
            pending.extend(
                steps
                    .into_iter()
                    .chain(others)
                    .filter_map(|step| match step {
                        Step::Call { task, .. } => Some(task),
                        Step::Run { .. } => None,
                    }),
            );
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<String> {
    ensure!(path.is_file(), "it is not a file");
    // An editor may have added a byte-order mark.
    Ok(io::read_to_string(DecodeReaderBytes::new(fs::File::open(
        path,
    )?))?)
}

/// Writes the file in one step, so that a crash leaves either the old task or the new.
fn replace(path: &Path, task: &Task) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut json = Vec::new();
    task.save(&mut serde_json::Serializer::pretty(&mut json))?;
    json.push(b'\n');
    let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    draft.write_all(&json)?;
    if let Ok(old) = target.metadata() {
        ensure!(!old.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c))
}
