//! The recipes of `docs/export.md`, run as they are written.

use std::fs;
use std::process::Command;

use coverset::Concept;
use coverset::concept::Dialect;

const RULE: &str = "*.c or *.h, except vendor/*";
/// `abc` is taken if a backslash gets lost, and the NUL makes grep call the file binary.
const PATHS: [&str; 7] = [
    "a.c",
    "abc",
    "n\0ul.h",
    "vendor/z.c",
    "src/vendor/é𠮷.h",
    "a.cc",
    "b.c",
];

/// The recipes in `language` that do, or do not, start Spark.
fn recipes(language: &str, is_spark: bool) -> Vec<&'static str> {
    let (_, section) = include_str!("../../docs/export.md")
        .split_once("## Recipes")
        .unwrap();
    let section = section.split("\n## ").next().unwrap();
    let blocks = section.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    let recipes: Vec<_> = blocks
        .filter(|block| block.contains("spark") == is_spark)
        .collect();
    assert!(!recipes.is_empty());
    recipes
}

/// Checks that `script` holds the export in `dialect`, and prints the selected paths `times` over.
fn check(program: &str, script: &str, dialect: Dialect, times: usize) {
    let rule: Concept = RULE.parse().unwrap();
    let export = rule.to_regex(dialect).unwrap();
    assert!(
        [export.include]
            .iter()
            .chain(&export.exclude)
            .all(|regex| script.contains(regex)),
        "{script}"
    );

    let directory = tempfile::tempdir().unwrap();
    let list = PATHS.join("\n") + "\n";
    fs::write(directory.path().join("paths.txt"), &list).unwrap();
    fs::write(directory.path().join("paths.csv"), format!("path\n{list}")).unwrap();
    let mut command = Command::new(program);
    let output = command
        .args(["-c", script])
        .current_dir(&directory)
        .output()
        .unwrap();
    let selected: String = rule
        .compile()
        .filter(PATHS)
        .flat_map(|path| [path, "\n"])
        .collect();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert_eq!(stdout, selected.repeat(times), "{script}\n{stderr}");
}

#[test]
#[ignore = "needs GNU grep, ripgrep, Python and DuckDB"]
fn recipes_select_what_the_rule_does() {
    for line in recipes("sh", false).concat().lines() {
        let (_, dialect) = line.rsplit_once("# ").unwrap();
        check("sh", line, dialect.parse().unwrap(), 1);
    }
    for recipe in recipes("python", false) {
        let script = format!(
            "paths = open('paths.txt').read().split()\n{recipe}print(*selected, sep='\\n')"
        );
        check("python3", &script, Dialect::Portable, 1);
    }
    for recipe in recipes("sql", false) {
        let script = format!(
            "import duckdb\nfor path, in duckdb.sql(r\"\"\"{recipe}\"\"\").fetchall(): print(path)"
        );
        check("python3", &script, Dialect::Rust, 1);
    }
}

#[test]
#[ignore = "needs PySpark"]
fn spark_recipes_select_what_the_rule_does() {
    for recipe in recipes("python", true) {
        let script =
            format!("{recipe}for path, in selected.collect() + in_sql.collect(): print(path)");
        check("python3", &script, Dialect::Portable, 2);
    }
}
