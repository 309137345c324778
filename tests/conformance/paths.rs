//! Imports and the formats for paths, against git, rsync, tar, find, Docker's matcher and a parser of
//! CODEOWNERS.

#[path = "../concept/trees.rs"]
mod trees;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

use coverset::concept::{PathFormat, PathRules};
use coverset::{Concept, Escaped};
use fastrand::Rng;
use tempfile::TempDir;

use crate::{Case, cases, generate, run, terminated};

type Paths = Vec<Vec<u8>>;

/// A directory with the tree `top` and the file `rules`.
struct Scratch(TempDir);

impl Scratch {
    fn new(files: &[Vec<u8>], rules: &[u8]) -> Self {
        let scratch = TempDir::new().unwrap();
        let top = scratch.path().join("top");
        fs::create_dir(&top).unwrap();
        for file in files {
            let path = top.join(OsStr::from_bytes(file));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        fs::write(scratch.path().join("rules"), rules).unwrap();
        Self(scratch)
    }

    /// The paths that a script prints in `top`, each ended by a NUL.
    fn paths(&self, script: &str, input: &[u8]) -> BTreeSet<Vec<u8>> {
        let mut shell = Command::new("sh");
        shell
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        shell
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .current_dir(self.0.path().join("top"));
        let output = run(shell.args(["-c", script]), input);
        let paths = output
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty());
        paths
            .map(|path| path.strip_prefix(b"./").unwrap_or(path).into())
            .collect()
    }
}

/// Those of `asked` that git ignores in a tree of `files`.
fn git(rules: &[u8], files: &[Vec<u8>], asked: &[Vec<u8>]) -> Paths {
    // A leading `:` would otherwise be read as pathspec magic.
    let dotted: Vec<_> = asked.iter().map(|path| [b"./", &**path].concat()).collect();
    let script = "export GIT_DIR=../git GIT_WORK_TREE=.; git init -q --template= -b main; \
                  git -c core.ignoreCase=false -c core.excludesFile=../rules check-ignore --no-index -z --stdin";
    let ignored = Scratch::new(files, rules).paths(script, &terminated(&dotted, 0));
    asked
        .iter()
        .filter(|path| ignored.contains(*path))
        .cloned()
        .collect()
}

/// The files that the tool takes by each of some rules, in its tree.
type Tool = dyn Fn(&[(String, Paths)]) -> Vec<Paths>;

/// A script that prints the files which it takes or, unless `prints_taken`, those which it leaves.
fn shell(script: &'static str, prints_taken: bool) -> Box<Tool> {
    let one = move |(rules, files): &(String, Paths)| {
        let printed = Scratch::new(files, rules.as_bytes()).paths(script, b"");
        files
            .iter()
            .filter(|file| printed.contains(*file) == prints_taken)
            .cloned()
            .collect()
    };
    Box::new(move |jobs| jobs.iter().map(one).collect())
}

/// A program that reads JSON lines of `[rules, paths]`, and prints a `0` or `1` for each path.
fn matcher(command: &'static str) -> Box<Tool> {
    Box::new(move |jobs| {
        let lines = jobs.iter().map(|(rules, files)| {
            let files: Vec<_> = files
                .iter()
                .map(|file| str::from_utf8(file).unwrap())
                .collect();
            serde_json::to_string(&(rules, files)).unwrap() + "\n"
        });
        let engines = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/concept/engines");
        let mut shell = Command::new("sh");
        let output = run(
            shell.current_dir(engines).args(["-c", command]),
            lines.collect::<String>().as_bytes(),
        );
        let verdicts = output.split(|&byte| byte == b'\n').zip(jobs);
        let taken = verdicts.map(|(line, (_, files))| {
            assert_eq!(line.len(), files.len());
            files
                .iter()
                .zip(line)
                .filter(|&(_, &taken)| taken == b'1')
                .map(|(file, _)| file.clone())
                .collect()
        });
        taken.collect()
    })
}

fn seeds() -> impl Iterator<Item = Rng> {
    (0..generate::seeded().cases / 2).map(|seed| Rng::with_seed(seed.into()))
}

/// Concepts with awkward signs, concepts with tangled layers, and imported ones.
fn all_cases() -> Vec<Case> {
    let awkward = cases()
        .into_iter()
        .map(|(concept, items)| (concept, trees::only_files(items)));
    let tangled = seeds().flat_map(|mut rng| {
        let imported = Concept::from_gitignore(trees::gitignore(&mut rng)).unwrap();
        [trees::concept(&mut rng), imported].map(|concept| (concept, trees::files(&mut rng)))
    });
    // A rule that starts with `./` is for lists that do.
    let is_dotted = |concept: &Concept| {
        concept
            .layers()
            .iter()
            .flatten()
            .any(|it| it.to_string().starts_with("./"))
    };
    awkward
        .chain(tangled)
        .filter(|(concept, _)| !is_dotted(concept))
        .collect()
}

fn text(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn shown<'p>(paths: impl IntoIterator<Item = &'p Vec<u8>>) -> Vec<String> {
    paths
        .into_iter()
        .map(|path| Escaped(path).to_string())
        .collect()
}

/// An exact export takes just the selected files. One that is fitted to half of them is right on
/// that half, and takes nothing wrongly in the other.
fn conforms(format: PathFormat, tool: &Tool, is_input: impl Fn(&[u8]) -> bool) {
    let (cases, mut jobs, mut claims) = (all_cases(), Vec::new(), Vec::new());
    let mut exact = 0;
    for (concept, files) in &cases {
        let files: Paths = files
            .iter()
            .filter(|file| is_input(file))
            .cloned()
            .collect();
        let mut add = |rules: PathRules, known: &[Vec<u8>]| {
            let is_meant = |file: &&Vec<u8>| {
                let mut directories = (0..file.len()).filter(|&at| file[at] == b'/');
                directories.all(|at| !rules.no_directory.iter().any(|it| it.matches(&file[..at])))
            };
            jobs.push((
                text(&rules.lines),
                files.iter().filter(is_meant).cloned().collect::<Paths>(),
            ));
            claims.push((concept, known.to_vec()));
        };
        let half: Paths = files.iter().step_by(2).cloned().collect();
        if let Ok(rules) = concept.to_path_rules(format) {
            exact += 1;
            add(rules, &files);
        } else if half.iter().any(|file| file.contains(&b'/'))
            && let Ok(fitted) = concept.fit_path_rules(format, &half)
        {
            add(fitted.rules, &half);
        }
    }
    println!(
        "{format}: {exact} exact and {} fitted, of {}",
        jobs.len() - exact,
        cases.len()
    );
    assert!(exact * 8 > cases.len() && jobs.len() * 2 > cases.len());
    let taken = tool(&jobs);
    assert_eq!(taken.len(), jobs.len());
    for ((taken, (rules, files)), (concept, known)) in taken.iter().zip(&jobs).zip(claims) {
        let is_wrong = |file: &&Vec<u8>| match taken.contains(file) {
            true => !concept.matches(file),
            false => concept.matches(file) && known.contains(file),
        };
        let wrong = shown(files.iter().filter(is_wrong));
        assert!(wrong.is_empty(), "`{concept}` as {rules:?} on {wrong:?}");
    }
}

#[test]
#[ignore = "needs git"]
fn an_imported_gitignore_selects_what_git_ignores() {
    let mut useful = 0;
    for mut rng in seeds().chain(seeds().map(|mut rng| rng.fork())) {
        let (rules, files) = (trees::gitignore(&mut rng), trees::files(&mut rng));
        let concept = Concept::from_gitignore(&rules).unwrap();
        let ignored = git(rules.as_bytes(), &files, &files);
        assert_eq!(
            shown(concept.compile().filter(&files)),
            shown(&ignored),
            "{rules:?} as `{concept}`"
        );
        useful += usize::from((1..files.len()).contains(&ignored.len()));
    }
    assert!(useful > seeds().count(), "{useful}");
}

#[test]
#[ignore = "needs git"]
fn gitignore() {
    let one = |(rules, files): &(String, Paths)| git(rules.as_bytes(), files, files);
    conforms(
        PathFormat::Gitignore,
        &move |jobs| jobs.iter().map(one).collect(),
        |_| true,
    );
}

#[test]
#[ignore = "needs git"]
fn a_fitted_gitignore_is_right_on_listed_directories() {
    let mut fitted_count = 0;
    for (concept, files) in all_cases() {
        // Git can ignore what lies inside such a directory only by ignoring the directory.
        if concept.to_string().contains("side>") {
            continue;
        }
        let above =
            |file: &Vec<u8>| Some(file[..file.iter().rposition(|&byte| byte == b'/')?].to_vec());
        let directories: BTreeSet<_> = files.iter().filter_map(above).collect();
        let items: Paths = files.iter().cloned().chain(directories).collect();
        let Ok(fitted) = concept.fit_gitignore(&items) else {
            continue;
        };
        fitted_count += 1;
        let ignored = git(text(&fitted.rules).as_bytes(), &files, &items);
        assert_eq!(
            shown(&ignored),
            shown(concept.compile().filter(&items)),
            "`{concept}` as {:?}",
            fitted.rules
        );
    }
    assert!(fitted_count > seeds().count(), "{fitted_count}");
}

#[test]
#[ignore = "needs rsync"]
fn rsync() {
    let script = "rsync -r --filter='merge ../rules' ./ ../copy && cd ../copy && find . -print0";
    conforms(PathFormat::Rsync, &shell(script, false), |_| true);
}

#[test]
#[ignore = "needs GNU tar"]
fn tar() {
    let script = "mkdir ../copy; tar -X ../rules -cf - . | tar -C ../copy -xf - && cd ../copy && find . -print0";
    conforms(PathFormat::Tar, &shell(script, false), |_| true);
}

#[test]
#[ignore = "needs find"]
fn find() {
    conforms(
        PathFormat::Find,
        &shell(r#"eval "find . $(cat ../rules) -print0""#, true),
        |_| true,
    );
}

fn is_line(file: &[u8]) -> bool {
    str::from_utf8(file).is_ok() && !file.contains(&b'\n')
}

#[test]
#[ignore = "needs Go and Debian's golang-github-moby-patternmatcher-dev"]
fn dockerignore() {
    let tool = matcher("GO111MODULE=off GOPATH=/usr/share/gocode go run dockerignore.go");
    conforms(PathFormat::Dockerignore, &tool, is_line);
}

#[test]
#[ignore = "needs Python and its `codeowners` package"]
fn codeowners() {
    // That parser reads a space in a path as a run of `/`, and splits lines at Unicode's spaces.
    let has_no_space = |file: &[u8]| !String::from_utf8_lossy(file).contains(char::is_whitespace);
    conforms(
        PathFormat::Codeowners,
        &matcher("python3 owners.py"),
        |file| is_line(file) && has_no_space(file),
    );
}
