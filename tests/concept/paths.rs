//! Imports and the formats for paths. `tests/conformance/paths.rs` runs them through the real tools.

use coverset::Concept;
use coverset::concept::{ImportErrorKind, Obstacle, PathFormat, Star};
use coverset::pattern::Pattern;
use fastrand::Rng;

use crate::{check, concept, trees};

fn lines(rule: &Concept, format: PathFormat) -> String {
    match rule.to_path_rules(format) {
        Ok(rules) => rules.lines.join("; "),
        Err(error) => format!("{:?}", error.obstacle()),
    }
}

#[test]
fn a_gitignore_reads_as_a_rule_and_is_written_back_as_it_was() {
    for (file, rule) in [
        ("*.o", "*.o or *.o/*"),
        ("/target/; tmp*", "target/* or **/tmp*"),
        ("/doc/**/*.pdf", "doc/*.pdf or doc/*.pdf/*"),
        (
            "/.idea/*; !/.idea/vcs.xml",
            ".idea/*, except .idea/vcs.xml or .idea/vcs.xml/*",
        ),
        ("/*; !/src/", "*, except src/*"),
        ("*; !*/; !*.c", "*, except *.c"),
        (
            "*.log; !keep.log",
            "*.log, except **/keep.log, plus <inside>*.log<outside>**/keep.log",
        ),
        (
            "build/; !**/src/**/build/",
            "<inside>**/build<outside>**/src/**/build",
        ),
        (r"\#*; *.py[cd]; *.sw?", ""),
    ] {
        let imported = Concept::from_gitignore(file.replace("; ", "\n")).unwrap();
        assert!(
            rule.is_empty() || imported.to_string() == format!("relative path: {rule}"),
            "{imported}"
        );
        assert_eq!(lines(&imported, PathFormat::Gitignore), file);
    }
}

#[test]
fn nothing_returns_from_an_ignored_directory() {
    let ignored = Concept::from_gitignore("build/\n!build/keep\n!**/src/**/build/\n").unwrap();
    assert!(ignored.matches("build/keep") && ignored.matches("./build/src/build/a"));
    assert!(!ignored.matches("src/build/a") && !ignored.matches("build"));
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let clean = Concept::from_gitignore("*.o\n!a.o\n");
    assert_eq!(
        Concept::from_gitignore("\u{FEFF}*.o  \r\n\r\n# c\r\n!a.o"),
        clean
    );
    for (file, line, kind) in [
        ("*.o\r!a.o\r", 1, ImportErrorKind::NotLines),
        ("*\0.\0o\0", 1, ImportErrorKind::NotLines),
        ("a\n[éè]", 2, ImportErrorKind::BeyondAscii),
        (&"?".repeat(10), 1, ImportErrorKind::TooLarge),
        (
            &"a".repeat(Concept::MAX_IMPORT_LINE_LEN + 1),
            1,
            ImportErrorKind::TooLarge,
        ),
    ] {
        let error = Concept::from_gitignore(file).unwrap_err();
        assert_eq!((error.line(), error.kind()), (line, &kind));
    }
}

#[test]
fn a_file_with_too_many_exceptions_to_compare_keeps_its_meaning() {
    let file: String = (0..3000).map(|n| format!("d{n}*/\n!d{n}x*/\n")).collect();
    let ignored = Concept::from_gitignore(file).unwrap().compile();
    assert!(
        ignored.matches("d2999/a") && ignored.matches("d7x/d8/a") && !ignored.matches("d2999x/a")
    );
}

#[test]
fn a_list_of_globs_keeps_its_own_meaning() {
    let read = |text, star| Concept::from_globs(text, star).map(|rule| rule.to_string());
    let text = "# C\n./src/*.{c,h{,pp}}\n!**/old/**\n[!a]?";
    assert_eq!(
        read(text, Star::CrossesSlash).unwrap(),
        "relative path: src/*.c or src/*.h or src/*.hpp, except **/old/*, plus [^a]?"
    );
    assert_eq!(
        read("a/*\n**/*.c", Star::StopsAtSlash).unwrap(),
        "relative path: a/<[^/]*> or *.c"
    );
    for broken in ["a\n{b", "a\nb}", "a\n[b", "a\n[b-a]", "a\nb\\"] {
        let error = read(broken, Star::CrossesSlash).unwrap_err();
        assert!(error.line() == 2 && matches!(error.kind(), ImportErrorKind::Malformed(_)));
    }
}

#[test]
fn what_is_exported_imports_with_the_same_meaning() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let files = trees::files(rng);
        check::imports(trees::gitignore(rng).as_bytes(), &files);
        let noise = (0..rng.usize(..16))
            .map(|_| *rng.choice(b"ab.//**?[]{},!#-:^\\ \n\r\xC3\xA9").unwrap());
        check::imports(&noise.collect::<Vec<_>>(), &files);
        check::round_trips(&trees::concept(rng), &files);
    }
}

#[test]
fn common_rules_read_as_a_person_would_write_them() {
    #[rustfmt::skip]
    let table = [
        ("build/*", ["/build/", "build/**", "/build/ @owner", "- /build/", "./build/*", "-path './build/*'"]),
        ("**/tests/*", ["tests/", "**/tests/**", "tests/ @owner", "- tests/", "tests/*", "-path '*/tests/*'"]),
        ("*.c", ["*.c; !*.c/", "**/*.c", "*.c @owner", "+ *.c/; - *.c", "*.c", "-name '*.c'"]),
        ("*tmp*", ["*tmp*", "**/*tmp*", "*tmp* @owner", "- *tmp*", "*tmp*", "-path '*tmp*'"]),
        ("src/*, except src/gen/*", [
            "/src/*; !/src/gen/", "src/**; !src/gen/**", "/src/ @owner; /src/gen/", "+ /src/gen/; - /src/*",
            "Exceptions", "-path './src/*' ! -path './src/gen/*'",
        ]),
        ("docs/<[^/]*>", [
            "/docs/*; !/docs/*/", "Directories", "/docs/* @owner", "+ /docs/*/; - /docs/*", "Slash",
            "-path './docs/*' ! -path './*/*/*'",
        ]),
        ("base name: test_*.py", [
            "test_*.py; !test_*.py/", "**/test_*.py", "test_*.py @owner", "+ test_*.py/; - test_*.py", "Slash",
            "-name 'test_*.py'",
        ]),
        ("./a/* or \"./it's/*\"", [
            "/a/; /it's/", "a/**; it's/**", "/a/ @owner; /it's/ @owner", "- /a/; - /it's/", "./a/*; ./it's/*",
            r"\( -path './a/*' -o -path './it'\''s/*' \)",
        ]),
        ("v<digit+>", ["RepeatedClass"; 6]),
        ("/usr/*", ["NoFile"; 6]),
    ];
    for (rule, expected) in table {
        let written: Vec<_> = PathFormat::ALL
            .iter()
            .map(|&format| lines(&concept(rule), format))
            .collect();
        assert_eq!(written, expected, "{rule}");
    }
}

#[test]
fn owners_stand_only_on_the_lines_that_take_files() {
    let rules = concept(r#"a/*, except "a/b @owner""#)
        .to_path_rules(PathFormat::Codeowners)
        .unwrap();
    assert_eq!(
        rules.owned_by("@x @y").lines,
        ["/a/ @x @y", r"/a/b\ @owner"]
    );
}

#[test]
fn a_concept_of_sayable_patterns_exports() {
    for seed in 0..500 {
        let rule = trees::concept(&mut Rng::with_seed(seed));
        for &format in PathFormat::ALL {
            let is_sayable = rule
                .layers()
                .iter()
                .flatten()
                .all(|pattern| format.can_say(pattern));
            let is_allowed = is_sayable && (format.has_exceptions() || rule.layers().len() == 1);
            assert!(
                !is_allowed || rule.to_path_rules(format).is_ok(),
                "{rule} in {format}"
            );
        }
    }
}

#[test]
fn a_restated_rule_needs_no_guards_unless_the_items_do() {
    let restated = |rule, items: &[&str]| {
        lines(
            &concept(rule).restated_for(PathFormat::Gitignore, items),
            PathFormat::Gitignore,
        )
    };
    assert_eq!(restated("*.o or *.a", &["a.o", "b/c.a"]), "*.o; *.a");
    assert_eq!(restated("*.o", &["a.o", "b.o/c"]), "*.o; !*.o/");
    assert_eq!(
        restated("*.o, except lib/*", &["a.o", "lib/b.o"]),
        "*.o; !/lib/**"
    );
}

#[test]
fn an_imported_file_takes_a_further_exception_and_goes_to_docker() {
    let imported = Concept::from_gitignore("*.log\n!keep.log\nout/\n!src/out/\n").unwrap();
    let items = ["a.log", "b/debug.log", "b/out/c", "b/out/d/e", "src/out/f"];
    let docker = imported
        .fit_path_rules(PathFormat::Dockerignore, items)
        .unwrap();
    assert_eq!(docker.rules.lines, ["**/*.log", "!**/keep.log", "b/out/**"]);

    let mended = concept(&format!("{imported}, except **/debug.log"));
    let restated = mended.restated_for(PathFormat::Gitignore, items);
    assert_eq!(
        lines(&restated, PathFormat::Gitignore),
        "*.log; !keep.log; out/; !/src/out/; !debug.log"
    );
}

#[test]
fn a_fitted_export_takes_nothing_that_the_rule_rejects() {
    let rule = concept(".<letter+>/*_*, except *.yml");
    let known = [".cache/a_b", ".cache/x/c_d", ".github/ci.yml", "src/a_b"];
    let unknown = [".github/workflows/run_tests.yml", ".a1/b_c"];
    let ignored =
        Concept::from_gitignore(rule.fit_gitignore(known).unwrap().rules.join("\n")).unwrap();
    for path in known.iter().chain(&unknown) {
        assert_eq!(ignored.matches(path), rule.matches(path), "{path}");
    }
    let wide = concept(".<letter+>/*_*")
        .fit_gitignore(known)
        .unwrap()
        .rules
        .join("\n");
    assert!(!Concept::from_gitignore(wide).unwrap().matches(".a1/b_c"));
}

#[test]
fn fitting_follows_what_the_list_shows_of_directories() {
    let fitted =
        |rule, items: &[&str]| concept(rule).fit_gitignore(items).unwrap().rules.join("; ");
    assert_eq!(fitted("target", &["src", "target"]), "/target");
    assert_eq!(fitted("target/", &["src/", "target/"]), "/target/");
    assert_eq!(fitted("./b/*", &[".", "./a", "./b/c"]), "/b/");
    assert_eq!(fitted("./b/*", &[".", "./b", "./b/c"]), "/b/**");
    assert_eq!(fitted("\"./#1 \"", &["./#1 "]), "/#1[ ]");

    // Docker cannot keep `*.js` off the directory, so the files are named.
    let docker =
        concept("*.js").fit_path_rules(PathFormat::Dockerignore, ["a.js", "node.js/README"]);
    assert_eq!(docker.unwrap().rules.lines, ["a.js"]);
}

#[test]
fn fitting_refuses_what_git_cannot_do() {
    let obstacle = |paths: &[&str]| {
        concept("*.d")
            .fit_gitignore(paths)
            .unwrap_err()
            .obstacle()
            .clone()
    };
    let below = |path: &str| Obstacle::BelowIgnored(path.into());
    assert_eq!(obstacle(&["a.d", "a.d/keep"]), below("a.d/keep"));
    assert_eq!(
        obstacle(&["a.d", "a.d/b/", "a.d/b/c.d", "a.d/b/keep"]),
        below("a.d/b")
    );
    assert_eq!(
        obstacle(&["a.d", "a.d/b/c.d", "a.d/b/keep"]),
        below("a.d/b/keep")
    );
    assert_eq!(
        obstacle(&["/etc/a.d"]),
        Obstacle::NotAPath("/etc/a.d".into())
    );
    let long = "a".repeat(4097);
    assert!(concept("*.d").fit_gitignore([&long[1..]]).is_ok());
    assert_eq!(obstacle(&[&long]), Obstacle::NotAPath(long.into()));
}

#[test]
fn a_pattern_that_needs_too_many_lines_gives_way_to_names() {
    let lines = |source: String| {
        let rule = Concept::from(source.parse::<Pattern>().unwrap());
        rule.fit_gitignore(["aaaaaaaaa"]).unwrap().rules
    };
    assert_eq!(lines("{a,b}".repeat(8) + "a").len(), 256);
    assert_eq!(lines("{a,b}".repeat(9)), ["/aaaaaaaaa"]);
}
