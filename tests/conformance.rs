//! Exports, run through the real programs: GNU grep, ripgrep, Python, Java and others.
//!
//! `cargo test --test conformance -- --ignored`. `PROPTEST_CASES` sets the number of concepts.

#[path = "concept/generate.rs"]
mod generate;
#[cfg(unix)]
#[path = "conformance/paths.rs"]
mod paths;
#[cfg(feature = "table-files")]
#[path = "conformance/recipes.rs"]
mod recipes;
#[path = "table/conformance.rs"]
mod tables;

use std::io::{Seek, Write};
use std::process::Command;

use coverset::concept::Dialect;
use coverset::pattern::Pattern;
use coverset::{Concept, Escaped};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

type Case = (Concept, Vec<Vec<u8>>);
/// A regex, and the items to search.
type Search<'s> = (&'s str, &'s [Vec<u8>]);
/// For each search, whether each item holds a match.
type Engine = dyn Fn(&[Search<'_>]) -> Vec<Vec<bool>>;

fn cases() -> Vec<Case> {
    let mut runner = TestRunner::new(generate::seeded());
    let (count, strategy) = (runner.config().cases, generate::case(3));
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

/// The output of a program for which status 1 means "nothing found".
fn run(command: &mut Command, input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let output = command
        .stdin(file)
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let is_clean = matches!(output.status.code(), Some(0 | 1)) && output.stderr.is_empty();
    assert!(is_clean, "{command:?}: {}", Escaped(output.stderr));
    output.stdout
}

fn terminated(items: &[Vec<u8>], terminator: u8) -> Vec<u8> {
    items
        .iter()
        .flat_map(|item| item.iter().copied().chain([terminator]))
        .collect()
}

/// A program that takes `-a`, `-n` and `-e` as grep does.
fn grep(command: &'static str, locale: &'static str, terminator: u8) -> Box<Engine> {
    let search = move |&(regex, items): &Search<'_>| {
        let mut words = command.split(' ');
        let mut grep = Command::new(words.next().unwrap());
        grep.env("LC_ALL", locale)
            .args(words)
            .args(["-a", "-n", "-e", regex]);
        let output = run(&mut grep, &terminated(items, terminator));
        let mut found = vec![false; items.len()];
        for line in output.split_inclusive(|&byte| byte == terminator) {
            let number = line.split(|&byte| byte == b':').next().unwrap();
            found[str::from_utf8(number).unwrap().parse::<usize>().unwrap() - 1] = true;
        }
        found
    };
    Box::new(move |searches| searches.iter().map(search).collect())
}

const ENGINES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/concept/engines");

/// A program that is run in [`ENGINES`].
fn script(words: &[&str]) -> Box<Engine> {
    let words: Vec<_> = words.iter().map(ToString::to_string).collect();
    let hex = |text: &[u8]| {
        text.iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    let line = move |&(regex, items): &Search<'_>| {
        let items: String = items.iter().map(|item| format!(",{}", hex(item))).collect();
        format!("{}{items}\n", hex(regex.as_bytes()))
    };
    Box::new(move |searches| {
        let input: String = searches.iter().map(line).collect();
        let mut command = Command::new(&words[0]);
        let output = run(
            command.args(&words[1..]).current_dir(ENGINES),
            input.as_bytes(),
        );
        let output = String::from_utf8(output).unwrap();
        output
            .lines()
            .map(|line| line.chars().map(|found| found == '1').collect())
            .collect()
    })
}

/// Checks each case that `dialect` can say, on the items that `is_input` lets through.
fn conforms(engine: &Engine, dialect: Dialect, cases: &[Case], is_input: impl Fn(&[u8]) -> bool) {
    let exported: Vec<_> = cases
        .iter()
        .filter_map(|(concept, items)| {
            let items: Vec<_> = items
                .iter()
                .filter(|item| is_input(item))
                .cloned()
                .collect();
            Some((concept, concept.to_regex(dialect).ok()?, items))
        })
        .collect();
    assert!(
        exported.len() * 3 > cases.len(),
        "{dialect} refuses most concepts"
    );

    let searches = exported.iter().flat_map(|(_, regexes, items)| {
        [&regexes.include]
            .into_iter()
            .chain(&regexes.exclude)
            .map(|regex| (&**regex, &**items))
    });
    let mut results = engine(&searches.collect::<Vec<_>>()).into_iter();
    for (concept, regexes, items) in &exported {
        let included = results.next().unwrap();
        let excluded = regexes.exclude.as_ref().map(|_| results.next().unwrap());
        for (at, item) in items.iter().enumerate() {
            let selected = included[at] && !excluded.as_ref().is_some_and(|excluded| excluded[at]);
            assert_eq!(
                selected,
                concept.matches(item),
                "`{concept}` as {regexes:?} on `{}`",
                Escaped(item)
            );
        }
    }
}

fn is_line(item: &[u8]) -> bool {
    !item.contains(&b'\n') && !item.contains(&0)
}

fn is_text(item: &[u8]) -> bool {
    str::from_utf8(item).is_ok()
}

/// The generated cases, and classes on characters that engines are apt to get wrong: some that only
/// a recent Unicode has, and one that Java stores in two halves.
fn with_letters() -> Vec<Case> {
    let characters = (' '..'\u{20000}')
        .step_by(3)
        .chain(['\u{1C89}', '\u{31350}', '\u{20BB7}']);
    let items: Vec<_> = characters.map(|c| format!("{c}a").into_bytes()).collect();
    let classes = ["<upper>a", "<lower>a", "*<sign>a", "*[^\u{20BB7}]a"];
    let classes = classes.map(|source| (source.parse().unwrap(), items.clone()));
    [cases(), classes.into()].concat()
}

#[test]
#[ignore = "needs GNU grep"]
fn grep_e() {
    let engine = grep("grep -E", "C", b'\n');
    conforms(&engine, Dialect::Posix, &cases(), is_line);
    conforms(&engine, Dialect::PosixAscii, &cases(), |item| {
        is_line(item) && item.is_ascii()
    });
}

#[test]
#[ignore = "needs GNU grep"]
fn grep_p() {
    let (lines, records) = (
        grep("grep -P", "C.UTF-8", b'\n'),
        grep("grep -P -z", "C.UTF-8", 0),
    );
    for dialect in [Dialect::Pcre, Dialect::Portable] {
        conforms(&lines, dialect, &with_letters(), |item| {
            is_text(item) && is_line(item)
        });
        conforms(&records, dialect, &cases(), |item| {
            is_text(item) && !item.contains(&0)
        });
    }
}

#[test]
#[ignore = "needs GNU grep"]
fn the_largest_pcre_export_compiles() {
    for shape in [
        "dir/file-N.txt",
        "N",
        "<anycase:aé>N<digit+>",
        "**/{a,b}N<letter>",
    ] {
        let concept = |count: usize| {
            let pattern = |n: usize| {
                shape
                    .replace('N', &n.to_string())
                    .parse::<Pattern>()
                    .unwrap()
            };
            Concept::new((0..count).map(pattern), [])
        };
        let counts: Vec<_> = (0..20_000).step_by(10).collect();
        let refused =
            counts.partition_point(|&count| concept(count).to_regex(Dialect::Pcre).is_ok());
        let case = (
            concept(counts[refused - 1]),
            vec![shape.replace('N', "7").into_bytes()],
        );
        conforms(
            &grep("grep -P", "C.UTF-8", b'\n'),
            Dialect::Pcre,
            &[case],
            is_text,
        );
    }
}

#[test]
#[ignore = "needs ripgrep"]
fn ripgrep() {
    let engine = grep("rg --no-config --encoding none", "C", b'\n');
    let mut cases = with_letters();
    // ripgrep refuses a regex that must match a newline.
    cases.retain(|(concept, _)| !concept.to_string().contains(r"\n"));
    conforms(&engine, Dialect::Rust, &cases, |item| {
        is_text(item) && is_line(item)
    });
    conforms(&engine, Dialect::RustBytes, &cases, is_line);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    conforms(
        &script(&["python3", "search.py", "re"]),
        Dialect::Portable,
        &with_letters(),
        is_text,
    );
}

#[test]
#[ignore = "needs DuckDB for Python"]
fn duckdb() {
    conforms(
        &script(&["python3", "search.py", "duckdb"]),
        Dialect::Rust,
        &with_letters(),
        is_text,
    );
}

#[test]
#[ignore = "needs PySpark"]
fn spark() {
    conforms(
        &script(&["python3", "search.py", "spark"]),
        Dialect::Portable,
        &cases(),
        is_text,
    );
}

/// `bin` is put before the names of the JDK's programs.
fn in_java(bin: &str) {
    let directory = tempfile::tempdir().unwrap();
    let classes = directory.path().to_str().unwrap();
    let mut javac = Command::new(format!("{bin}javac"));
    run(
        javac
            .args(["-d", classes, "Search.java"])
            .current_dir(ENGINES),
        b"",
    );
    let engine = script(&[&format!("{bin}java"), "-cp", classes, "Search"]);
    for dialect in [Dialect::Pcre, Dialect::Portable] {
        conforms(&engine, dialect, &with_letters(), is_text);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    in_java("");
}

#[test]
#[ignore = "needs JDK 8 in JAVA8_HOME"]
fn java_8() {
    in_java(&(std::env::var("JAVA8_HOME").unwrap() + "/bin/"));
}
