//! An imported `.gitignore` beside the `ignore` crate's matcher, and the growth of `fit_gitignore`.
//!
//! `cargo bench --bench gitignore [-- FILE...]` adds a row for each `.gitignore` that is named.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use coverset::Concept;
use ignore::gitignore::GitignoreBuilder;

const PATHS: usize = 1_000_000;

/// The paths of the corpus's projects, again and again under other directories.
fn paths() -> Vec<String> {
    let mut pools = Vec::new();
    for part in ["open", "sealed"] {
        let directory = format!("{}/benches/corpus/{part}/pools", env!("CARGO_MANIFEST_DIR"));
        pools.extend(
            fs::read_dir(directory)
                .unwrap()
                .map(|entry| entry.unwrap().path()),
        );
    }
    pools.retain(|pool| {
        pool.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("paths-")
    });
    pools.sort();
    let text: String = pools
        .iter()
        .map(|pool| fs::read_to_string(pool).unwrap())
        .collect();
    let copies = (0..).flat_map(|copy| {
        text.lines()
            .map(move |path| format!("project{copy}/{path}"))
    });
    copies.take(PATHS).collect()
}

/// 200 lines of the usual kinds. With `exceptions`, 8 of them start with `!`.
fn gitignore(exceptions: bool) -> String {
    let words = "build dist cache tmp log out bin obj target vendor coverage lock env venv png gif \
                 bak swp pyc class";
    let kinds = [
        "*.W",
        "W/",
        ".W",
        "/W.d",
        "*.W.gz",
        "W-*",
        "docs/W/",
        "**/W/*.json",
        "*.[Oo]W",
        "*_W.*",
    ];
    let lines = words
        .split(' ')
        .flat_map(|word| kinds.map(|kind| kind.replace('W', word)));
    let mut lines: Vec<_> = lines.collect();
    if exceptions {
        let kept = [
            "!.gitkeep",
            "!logo.png",
            "!**/src/**/build/",
            "!.env.example",
            "!docs/bin/",
            "!yarn.lock",
            "!keep*",
            "!*.min.gif",
        ];
        for (at, line) in kept.into_iter().enumerate() {
            lines[25 * at + 24] = line.into();
        }
    }
    lines.join("\n")
}

/// The best of two runs, in milliseconds.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut once = || {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64() * 1e3, result)
    };
    let (first, (second, result)) = (once().0, once());
    (first.min(second), result)
}

fn compare(name: &str, text: &str, paths: &[String]) {
    let (setup, ours) = timed(|| Concept::from_gitignore(text).unwrap().compile());
    let mut builder = GitignoreBuilder::new("");
    for line in text.lines() {
        builder.add_line(None, line).unwrap();
    }
    let theirs = builder.build().unwrap();
    let verdicts =
        |ignores: &dyn Fn(&String) -> bool| timed(|| paths.iter().map(ignores).collect::<Vec<_>>());

    let (our_time, selected) = verdicts(&|path| ours.matches(path));
    let (their_time, _) =
        verdicts(&|path| theirs.matched_path_or_any_parents(path, false).is_ignore());
    let (leaf_time, _) = verdicts(&|path| theirs.matched(path, false).is_ignore());
    // `matched_path_or_any_parents` lets an exception out of an ignored directory, so it is no check.
    for (path, is_selected) in paths.iter().zip(&selected).step_by(97) {
        let mut directories = path.match_indices('/').map(|(slash, _)| &path[..slash]);
        let is_ignored = theirs.matched(path, false).is_ignore()
            || directories.any(|directory| theirs.matched(directory, true).is_ignore());
        assert_eq!(*is_selected, is_ignored, "{path}");
    }
    let count = selected.iter().filter(|&&is_selected| is_selected).count();
    println!(
        "| {name} | {count} | {setup:.1} | {our_time:.0} | {their_time:.0} | {leaf_time:.0} |"
    );
}

fn main() {
    let paths = paths();
    println!(
        "| `.gitignore` | Ignored | Import and compile | coverset | `ignore` | `ignore`, the file alone |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    compare("200 lines", &gitignore(false), &paths);
    compare("200 lines, 8 of them exceptions", &gitignore(true), &paths);
    for file in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
    {
        compare(&file, &fs::read_to_string(&file).unwrap(), &paths);
    }

    println!(
        "\n| `fit_gitignore` | Lines | 10,000 paths | 100,000 | 1,000,000 |\n|---|--:|--:|--:|--:|"
    );
    for rule in ["*.c or **/docs/*, except *.png", "*/<letter+>.py"] {
        let concept: Concept = rule.parse().unwrap();
        let runs = [100, 10, 1]
            .map(|share| timed(|| concept.fit_gitignore(&paths[..PATHS / share]).unwrap()));
        let [(small, _), (middle, _), (large, fitted)] = runs;
        let read = Concept::from_gitignore(fitted.rules.join("\n"))
            .unwrap()
            .compile();
        assert!(
            paths
                .iter()
                .step_by(97)
                .all(|path| read.matches(path) == concept.matches(path))
        );
        println!(
            "| `{rule}` | {} | {small:.1} | {middle:.0} | {large:.0} |",
            fitted.rules.len()
        );
    }
}
