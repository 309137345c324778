//! A scratch directory in which to run shell commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bstr::BString;
use tempfile::TempDir;

/// The 96 names of Baltes's paper.
pub(crate) const NAMES: &str = include_str!("../../docs/examples/names.txt");

/// An oracle for the command line that agrees with [`is_source`].
pub(crate) const SOURCE_ORACLE: &str = "--oracle 'case $1 in *.c | *.h | *.ss) ;; *) exit 1; esac'";

pub(crate) fn is_source(name: &str) -> bool {
    matches!(name.rsplit_once('.'), Some((_, "c" | "h" | "ss")))
}

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: BString,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the file `items`.
    pub(crate) fn with_items(items: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write("items", items);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Saves a rule as the library alone does.
    pub(crate) fn write_rule(&self, name: &str, rule: &str) {
        let concept: coverset::Concept = rule.parse().unwrap();
        self.write(name, serde_json::to_string(&concept).unwrap());
    }

    pub(crate) fn read(&self, name: &str) -> BString {
        fs::read(self.path(name)).unwrap().into()
    }

    /// A shell that finds `coverset` and `shell_clerk`, and has the sandbox for its home.
    pub(crate) fn shell(&self, script: &str) -> Command {
        let built = Path::new(env!("CARGO_BIN_EXE_coverset"))
            .parent()
            .unwrap()
            .display();
        let path = format!(
            "{built}:{built}/examples:{}",
            std::env::var("PATH").unwrap()
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.0.path());
        shell.env("PATH", path).env("HOME", self.0.path());
        shell.env("TERM", "xterm").env("NO_COLOR", "1");
        shell
    }

    pub(crate) fn run(&self, script: &str) -> Ran {
        let output = self.shell(script).stdin(Stdio::null()).output().unwrap();
        Ran {
            code: output.status.code(),
            stdout: output.stdout.into(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The output of a script that must succeed with nothing to say but how sure it is.
    #[track_caller]
    pub(crate) fn output(&self, script: &str) -> BString {
        let ran = self.run(script);
        let is_routine = |line: &str| {
            line.contains("with 95% confidence") || line.contains("no pattern was found")
        };
        assert!(
            ran.code == Some(0) && ran.stderr.lines().all(is_routine),
            "{script}: {ran:?}"
        );
        ran.stdout
    }

    /// Checks that a script exits 2, printing nothing but one line that holds `reason`.
    #[track_caller]
    pub(crate) fn refuses(&self, script: &str, reason: &str) {
        let ran = self.run(script);
        let is_clear = ran.stderr.lines().count() == 1 && ran.stderr.contains(reason);
        assert!(
            ran.code == Some(2) && ran.stdout.is_empty() && is_clear,
            "{script}: {ran:?}"
        );
    }
}

/// The lines of `list` that are wanted.
pub(crate) fn only(list: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    list.split_inclusive('\n')
        .filter(|line| is_wanted(line.trim_end()))
        .collect()
}
