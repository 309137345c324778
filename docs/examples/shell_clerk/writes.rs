//! Keeping one file's commands from writing over another's.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::plan::{Planned, Word};
use crate::step::quoted;

/// Refuses a plan in which two files would write one, or in which `mv` would replace a file.
pub(crate) fn check(commands: &[Planned]) -> Result<()> {
    // What an earlier command has named may be a directory by then, or may be gone.
    let mut named = HashSet::new();
    let mut directories = HashSet::new();
    let mut writers = HashMap::new();
    for command in commands {
        let is_directory = |path: &Path| path.is_dir() || directories.contains(path);
        let written = match destination(command, is_directory) {
            Some(path) => {
                ensure!(
                    !(command.runs("mv") && exists(&path))
                        || named.contains(&(&command.file, path.clone())),
                    "`{command}` would replace {}; nothing was run",
                    quoted(&path)
                );
                vec![path]
            }
            None if command.runs("mkdir") => {
                let made: Vec<_> = paths(command).collect();
                directories.extend(made.iter().flat_map(|p| p.ancestors()).map(PathBuf::from));
                Vec::new()
            }
            // A name that is made from the file's, and that nothing has yet, can only be an output.
            None if !command.runs("rm") && !command.runs("echo") => {
                let made = command
                    .arguments
                    .iter()
                    .filter(|word| word.varies)
                    .map(path);
                made.filter(|path| !exists(path) && !is_directory(path))
                    .collect()
            }
            None => Vec::new(),
        };
        for path in written {
            let first: &Planned = writers.entry(path.clone()).or_insert(command);
            ensure!(
                first.file == command.file,
                "`{first}` and `{command}` would both write {}; nothing was run",
                quoted(&path)
            );
        }
        named.extend(paths(command).map(|path| (&command.file, path)));
    }
    Ok(())
}

/// The file that `command` would copy or move over, if there is one.
pub(crate) fn replaced(command: &Planned) -> Option<PathBuf> {
    destination(command, Path::is_dir).filter(|path| exists(path))
}

/// The files that `command` names, each with what changes when it is written.
pub(crate) fn stamps(command: &Planned) -> HashMap<PathBuf, (u64, Option<SystemTime>)> {
    let paths = paths(command).chain(destination(command, Path::is_dir));
    let stamps = paths.filter_map(|path| {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some((
            path.canonicalize().ok()?,
            (file.len(), file.modified().ok()),
        ))
    });
    stamps.collect()
}

/// Where a command of the form `cp FROM TO` puts its file.
fn destination(command: &Planned, is_directory: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    if !["cp", "ln", "mv"].iter().any(|name| command.runs(name)) {
        return None;
    }
    let words = command.arguments.iter().map(|word| &word.text);
    let (options, operands): (Vec<_>, Vec<_>) =
        words.partition(|word| word.as_encoded_bytes().starts_with(b"-"));
    let [from, to] = operands[..] else {
        return None;
    };
    let names_target = |option: &&OsString| {
        let option = option.to_string_lossy();
        option.starts_with("--t") || !option.starts_with("--") && option.contains('t')
    };
    let (from, to) = if options.iter().any(names_target) {
        (to, from)
    } else {
        (from, to)
    };
    let target = plain(to);
    if to.as_encoded_bytes().ends_with(b"/") || is_directory(&target) {
        Some(plain(target.join(Path::new(from).file_name()?)))
    } else {
        Some(target)
    }
}

fn paths(command: &Planned) -> impl Iterator<Item = PathBuf> {
    command.arguments.iter().map(path)
}

/// The path in a word, which in `--output=a.o` is the option's value.
fn path(word: &Word) -> PathBuf {
    let option = word.text.to_str().filter(|text| text.starts_with('-'));
    match option.and_then(|text| text.split_once('=')) {
        Some((_, value)) => plain(value),
        None => plain(&word.text),
    }
}

/// One spelling for `a`, `./a` and `a/`.
fn plain(path: impl AsRef<OsStr>) -> PathBuf {
    let path = Path::new(&path);
    let named = path.components().filter(|name| *name != Component::CurDir);
    match named.collect::<PathBuf>() {
        empty if empty.as_os_str().is_empty() => path.into(),
        plain => plain,
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Planned {
    fn runs(&self, program: &str) -> bool {
        Path::new(&self.program).file_name() == Some(program.as_ref())
    }
}
