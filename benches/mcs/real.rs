//! Real strings and files from this machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub(crate) type Side = Vec<Vec<u32>>;

/// Everything under `root`, in order.
fn walk(root: &Path) -> BTreeSet<PathBuf> {
    let (mut paths, mut pending) = (BTreeSet::new(), vec![root.to_owned()]);
    while let Some(directory) = pending.pop() {
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            paths.insert(entry.path());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            }
        }
    }
    paths
}

fn codes(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}

/// The distinct names and paths under `MCS_TREE` and lines of `MCS_LOG`, in order.
pub(crate) fn strings() -> [Side; 3] {
    let tree = walk(env::var_os("MCS_TREE").unwrap_or("/usr".into()).as_ref());
    let names: BTreeSet<_> = tree
        .iter()
        .filter_map(|path| path.file_name()?.to_str())
        .collect();
    let paths = tree.iter().filter_map(|path| path.to_str()).collect();
    let log = fs::read_to_string(env::var_os("MCS_LOG").unwrap_or("/var/log/dpkg.log".into()));
    let log = log.unwrap_or_default();
    [
        (names, 5..=30),
        (paths, 40..=200),
        (log.lines().collect(), 1..=256),
    ]
    .map(|(strings, lens)| {
        let is_usable = |text: &&str| text.is_ascii() && lens.contains(&text.len());
        strings.into_iter().filter(is_usable).map(codes).collect()
    })
}

/// The first 300 changes to Rust files in the Git history at `MCS_HISTORY`, before and after.
pub(crate) fn commits() -> (Side, Side) {
    let git = |args: &[&str]| {
        let directory = env::var_os("MCS_HISTORY").unwrap_or(".".into());
        let output = Command::new("git")
            .current_dir(directory)
            .args(args)
            .output()
            .ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let log = git(&[
        "log",
        "--reverse",
        "--raw",
        "--format=",
        "--diff-filter=M",
        "--",
        "*.rs",
    ]);
    let versions = |line: &str| {
        let mut blobs = line
            .split(' ')
            .skip(2)
            .map(|id| git(&["cat-file", "blob", id]));
        Some((codes(&blobs.next()??), codes(&blobs.next()??)))
    };
    log.unwrap_or_default()
        .lines()
        .filter_map(versions)
        .take(300)
        .unzip()
}

/// Both versions of each text file that differs between the two trees that `MCS_RELEASES` lists.
pub(crate) fn releases() -> (Side, Side) {
    let trees = Vec::from_iter(env::split_paths(
        &env::var_os("MCS_RELEASES").unwrap_or_default(),
    ));
    let [old, new] = &trees[..] else {
        return Default::default();
    };
    let versions = |path: PathBuf| {
        let before = fs::read_to_string(&path).ok()?;
        let after = fs::read_to_string(new.join(path.strip_prefix(old).ok()?)).ok()?;
        (before != after).then(|| (codes(&before), codes(&after)))
    };
    walk(old).into_iter().filter_map(versions).unzip()
}
