//! Tasks, and the directory that keeps them, one JSON file each.

use std::fmt;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use coverset::Escaped;
use coverset::saved::Saved;
use serde::{Deserialize, Serialize};

use crate::files;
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
                let file = entry?.file_name();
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
        files::read(&path, files::parse)
    }

    pub(crate) fn save(&self, name: &str, task: &Task) -> Result<()> {
        fs::create_dir_all(&self.directory)
            .with_context(|| format!("cannot create {}", self.directory.display()))?;
        files::save(&self.path(name)?, task)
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

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c))
}
