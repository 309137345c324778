//! `demo`, and `pick` without a terminal.

use bstr::ByteSlice;
use coverset::learner::Caution;
use coverset::{Answer, Concept, Learner, Svs};

use crate::sandbox::{NAMES, SOURCE_ORACLE, Sandbox, is_source, only};

const PICK: &str = "coverset pick --batch --from items";

fn learn(caution: Caution, mut belongs: fn(&str) -> bool) -> Learner<&'static str> {
    let mut learner = Learner::new(NAMES.lines()).unwrap();
    learner.set_caution(caution);
    learner.teach("adjust.ss", Answer::Yes).unwrap();
    learner.run(&mut belongs).unwrap();
    learner
}

/// How many questions [`Svs`] asks, and what it selects.
fn learn_by_svs(mut belongs: fn(&str) -> bool) -> (usize, String) {
    let mut svs = Svs::new("adjust.ss").unwrap();
    let mut selected = String::new();
    for name in NAMES.lines() {
        if svs.decide(name, &mut belongs).unwrap().is_positive() {
            selected += &format!("{name}\n");
        }
    }
    (svs.answers().count() - 1, selected)
}

#[test]
fn the_demo_reports_what_the_library_does() {
    let demo = Sandbox::new().output("coverset demo").to_string();
    let after = |title: &str| {
        demo.lines()
            .find_map(|line| line.strip_prefix(title))
            .unwrap()
            .trim()
    };
    let belongs = |name: &str| name.ends_with(".ss") && !name.starts_with("test");
    let questions = demo.lines().take_while(|line| !line.starts_with('│'));
    let questions = questions.filter(|line| line.starts_with("  ")).count();
    assert!(after("Learner").starts_with(&format!("{questions} question")));
    assert!(demo.contains("│ Left out ("), "{demo}");
    assert!(
        after("Svs (Baltes's algorithm)")
            .starts_with(&format!("{} questions", learn_by_svs(belongs).0))
    );
    let rule: Concept = after("rule").parse().unwrap();
    assert_eq!(only(NAMES, |name| rule.matches(name)), only(NAMES, belongs));
}

#[test]
fn an_oracle_is_asked_what_the_library_asks_at_each_caution() {
    let sandbox = Sandbox::with_items(NAMES);
    for (level, caution) in [
        ("low", Caution::Low),
        ("normal", Caution::Normal),
        ("high", Caution::High),
    ] {
        let learner = learn(caution, is_source);
        let selected = sandbox.output(&format!(
            "{PICK} adjust.ss {SOURCE_ORACLE} --caution {level} --max-error 100% -s saved --overwrite"
        ));
        assert_eq!(
            selected,
            only(NAMES, |name| learner.concept().matches(name))
        );
        let lines = sandbox.output("coverset explain saved").lines().count();
        assert_eq!(lines, 1 + learner.answers().len());
    }
}

#[test]
fn an_oracle_gets_the_item_as_data_and_cannot_print_into_the_selection() {
    let items = ["$(touch ran)", "a b  c", "'; touch ran; '", "*", "-n"];
    let sandbox = Sandbox::with_items(items.join("\n"));
    let ran = sandbox.run(&format!(
        r#"{PICK} --oracle 'printf "%s\n" "$1"; exit 125'"#
    ));
    assert_eq!((ran.code, &ran.stdout), (Some(1), &"".into()));
    assert_eq!(ran.stderr.lines().count(), items.len() + 1);
    assert!(
        items
            .iter()
            .all(|item| ran.stderr.lines().any(|line| line == *item))
    );
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_failing_oracle_or_a_crash_stops_the_run_and_loses_no_answer() {
    let sandbox = Sandbox::with_items(NAMES);
    let second_time = |action| {
        format!(
            r#"rm -f first; {PICK} adjust.ss -s saved --oracle '[ -e first ] && {action}; echo "$1" >first; exit 125'"#
        )
    };
    let check_saved = || {
        let saved = sandbox
            .output("coverset explain saved; rm saved")
            .to_string();
        assert!(
            saved.ends_with(&format!("skip   {}", sandbox.read("first"))),
            "{saved}"
        );
    };
    sandbox.refuses(&second_time("exit 3"), "the oracle failed on `");
    check_saved();
    assert_eq!(
        sandbox.run(&second_time("kill -9 $PPID && exit")).stdout,
        ""
    );
    check_saved();
}

#[test]
fn a_search_for_a_first_yes_comes_to_an_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut name = || (0..6).map(|_| rng.lowercase()).collect::<String>();
    let items: String = (0..700)
        .map(|_| format!("{}/{}\n", name(), name()))
        .collect();
    let sandbox = Sandbox::with_items(items);
    sandbox.refuses(
        &format!("{PICK} --oracle 'echo >>asked; exit 1'"),
        "give an example",
    );
    assert_eq!(sandbox.read("asked").len(), 500);
}

#[test]
fn an_oracle_gets_an_item_of_the_greatest_length() {
    let len = coverset::learner::MAX_ITEM_LEN;
    let long = "x".repeat(len - 1) + "\n";
    let sandbox = Sandbox::with_items(format!("{long}\0a\0"));
    let selected = sandbox.output(&format!("{PICK} -0 -n a --oracle '[ ${{#1}} = {len} ]'"));
    assert!(selected == long + "\0");
    let ran = sandbox.run(&format!("{PICK} -0 -n a --oracle 'exit 3'"));
    assert!(ran.stderr.contains("xx…`") && ran.stderr.len() < 400);
}

#[test]
fn an_oracle_is_asked_until_the_error_is_bounded() {
    let name = |n: usize| {
        format!(
            "{}/{n}.{}\n",
            ["a", "b", "c"][n % 3],
            ["c", "h", "o", "txt"][n % 4]
        )
    };
    let items: String = (0..3000).map(name).collect();
    let sandbox = Sandbox::with_items(&items);
    let bound = regex::Regex::new(
        r"after (\d+) questions; with 95% confidence, at most ([\d.]+)% .* and ([\d.]+)%",
    )
    .unwrap();
    let run = |options: &str| {
        let ran = sandbox.run(&format!("{PICK} a/0.c {SOURCE_ORACLE} {options}"));
        assert_eq!(ran.stdout, only(&items, is_source));
        let found = bound.captures(&ran.stderr).expect(&ran.stderr);
        let [asked, selected, others] = found.extract().1.map(|it| it.parse::<f64>().unwrap());
        (
            asked,
            selected.max(others),
            ran.stderr.contains("raise --max-questions"),
        )
    };
    let (usual, looser, cut_short) = (run(""), run("--max-error 20%"), run("-m 60 -s saved"));
    assert!(usual.1 <= 5.0 && !usual.2, "{usual:?}");
    assert!(
        looser.0 < usual.0 && (5.0..=20.0).contains(&looser.1),
        "{looser:?}"
    );
    assert!(
        cut_short.0 <= 60.0 && cut_short.1 > 5.0 && cut_short.2,
        "{cut_short:?}"
    );
    // The limit was for that run alone.
    assert!(run("-r saved").1 <= 5.0);
}

#[test]
fn a_rule_is_a_start_that_answers_overrule() {
    let sandbox = Sandbox::with_items("./a.c\n./a.o\n./build/b.c\n./build/b.o\n");
    for rule in ["build/*", "./build/*"] {
        let selected = sandbox.output(&format!("{PICK} --rule '{rule}'"));
        assert_eq!(selected, "./build/b.c\n./build/b.o\n");
    }
    assert_eq!(
        sandbox.output(&format!("{PICK} --rule 'base name: b.c'")),
        "./build/b.c\n"
    );
    let ran = sandbox.run(&format!("{PICK} --rule '*.c' -n a.c"));
    assert!(ran.stderr.contains("`a.c` was answered no"), "{ran:?}");
    assert_eq!(ran.stdout, "./build/b.c\n");
    sandbox.refuses(&format!("{PICK} --rule '*.c or'"), "cannot read --rule");
    sandbox.refuses(&format!("{PICK} --rule '!a.o'"), "except a.o");
    sandbox.refuses(
        &format!("{PICK} -b --rule 'field 1: b.c'"),
        "about the base name",
    );
}

#[test]
fn max_questions_is_kept() {
    let sandbox = Sandbox::with_items(NAMES);
    sandbox.run(&format!(
        "{PICK} --max-questions 3 --oracle 'echo >>asked; exit 1'"
    ));
    assert_eq!(sandbox.read("asked"), "\n\n\n");
}

#[test]
fn an_example_is_found_however_its_path_is_spelt() {
    let sandbox = Sandbox::with_items("./a.c\n./a.o\nsrc/b.c\nlib/\n");
    let selected = sandbox.output(&format!("{PICK} a.c -n a.o -n ./src/b.c -y lib"));
    assert_eq!(selected, "./a.c\nlib/\n");
    for (example, near) in [("b.c", "src/b.c"), ("scr/b.c", "src/b.c")] {
        let note = sandbox.run(&format!("{PICK} {example}")).stderr;
        assert!(note.contains(&format!("did you mean `{near}`?")), "{note}");
    }
}

#[test]
fn a_part_is_learned_from_and_remembered() {
    let sandbox = Sandbox::with_items("a/Makefile\nb/c/Makefile\nMakefile/x\n");
    let selected = sandbox.output(&format!("{PICK} -b a/Makefile -n x -s saved"));
    assert_eq!(selected, "a/Makefile\nb/c/Makefile\n");
    assert_eq!(sandbox.output("coverset filter saved <items"), selected);
    assert_eq!(sandbox.output(&format!("{PICK} --resume saved")), selected);
    assert_eq!(
        sandbox.output(r#"grep -E "$(coverset export saved -d posix)" items"#),
        selected
    );
    sandbox.refuses(
        &format!("{PICK} --resume saved --fields 2"),
        "about the base name",
    );

    sandbox.write("items", "1,WARN,disk\n2,INFO,WARN\n3,WARN,net\n");
    let selected = sandbox.output(&format!("{PICK} -f 2 -d , WARN -n 2,INFO,WARN"));
    assert_eq!(selected, "1,WARN,disk\n3,WARN,net\n");
}

#[test]
fn every_print_format_is_what_export_writes() {
    let sandbox = Sandbox::with_items(NAMES);
    sandbox.output(&format!("{PICK} adjust.ss {SOURCE_ORACLE} -s saved"));
    for format in ["rule", "regex", "json", "glob", "gitignore"] {
        let from = if format.starts_with('g') {
            "--from items"
        } else {
            ""
        };
        let printed = sandbox.run(&format!("{PICK} --resume saved --print {format}"));
        let exported = sandbox.run(&format!("coverset export saved --to {format} {from}"));
        assert_eq!((printed.code, exported.code), (Some(0), Some(0)));
        assert!(
            !printed.stdout.is_empty() && printed.stdout == exported.stdout,
            "{format}"
        );
    }
}

#[test]
fn proposed_groups_make_a_vocabulary_file() {
    let sandbox = Sandbox::with_items("a.c\nb.c\nc.h\nd.h\na.o\nd.o\nc.txt\n");
    let pick = format!("{PICK} -y a.c -y b.c -y c.h -y d.h -n a.o -n d.o -n c.txt");
    assert_eq!(
        sandbox.output(&format!("{pick} -p vocabulary | tee groups")),
        "c-h = {c,h}\n"
    );
    assert_eq!(
        sandbox.output(&format!("{pick} --vocabulary groups -p rule")),
        "*.{c,h}\n"
    );

    sandbox.write("groups", "\u{FEFF}# mine\r\n\r\nsource = {c,h} \r\n");
    let printed = sandbox.output(&format!("{pick} --vocabulary groups -p vocabulary"));
    assert_eq!(printed, "source = {c,h}\n");
    sandbox.write("groups", "hex = [0-9a-f]\nsource c h\n");
    sandbox.refuses(&format!("{pick} --vocabulary groups"), "groups: line 2");
}

#[test]
fn svs_selects_as_the_library_does_with_a_trace_and_no_rule() {
    let sandbox = Sandbox::with_items(NAMES);
    let ran = sandbox.run(&format!("{PICK} --svs adjust.ss {SOURCE_ORACLE} -s saved"));
    let (questions, selected) = learn_by_svs(is_source);
    assert_eq!(ran.stdout, selected);
    assert_eq!(
        ran.stderr
            .matches("Should I handle it like adjust.ss?")
            .count(),
        questions
    );
    assert!(
        ran.stderr
            .contains("Neg. Cover = (#make-focus #script) (.) (ss# txt#)")
    );

    sandbox.refuses(&format!("{PICK} --svs adjust.ss --print regex"), "no rule");
    sandbox.refuses("coverset export saved", "answers but no rule");
    let selected = sandbox.output(&format!("{PICK} --resume saved --save saved"));
    assert_eq!(sandbox.output("coverset filter saved <items"), selected);
}

#[test]
fn bad_requests_are_refused() {
    let sandbox = Sandbox::with_items("a.c\n");
    sandbox.refuses(PICK, "needs an example");
    sandbox.refuses(&format!("{PICK} a.c --no ./a.c"), "both yes and no");
    sandbox.refuses(&format!("{PICK} --svs --oracle true"), "needs an example");
    sandbox.refuses(
        "coverset pick --batch a.c --from missing",
        "cannot read missing",
    );
    sandbox.refuses(
        &format!("{PICK} a.c --save no/such/file"),
        "cannot save to no/such/file",
    );
    sandbox.write("items", "x".repeat(coverset::learner::MAX_ITEM_LEN + 1));
    sandbox.refuses(&format!("{PICK} a.c"), "over the limit");
}

#[test]
fn an_endless_or_huge_input_is_refused_in_bounded_memory() {
    let sandbox = Sandbox::with_items("a.c\n");
    sandbox.write_rule("rule", "*.c");
    let huge = std::fs::File::create(sandbox.path("huge")).unwrap();
    huge.set_len(4 << 30).unwrap();
    for (command, reason) in [
        (
            "coverset pick --batch a.c <huge",
            "a record is over the limit",
        ),
        ("coverset filter rule <huge", "a record is over the limit"),
        (
            "yes 2>/dev/null | coverset pick --batch y",
            "more than 50000000 items",
        ),
        (
            "yes 2>/dev/null | head -30000000 | coverset pick --batch y",
            "not enough memory",
        ),
        (
            "yes $(seq -s / 300) 2>/dev/null | coverset pick --batch y",
            "not enough memory",
        ),
        (
            "coverset filter huge <items",
            "over the limit of 268435456 bytes",
        ),
    ] {
        sandbox.refuses(&format!("ulimit -v 1500000; {command}"), reason);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let sandbox = Sandbox::new();
    for command in ["", "pick", "filter", "explain", "export", "completions"] {
        assert!(
            sandbox
                .output(&format!("coverset {command} --help"))
                .contains_str("Examples:")
        );
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            sandbox
                .output(&format!("coverset completions {shell}"))
                .contains_str("max-questions")
        );
    }
}
