//! `pick` on a terminal: its questions, and how it starts and ends.

use crate::pty::{ESC, Pty, UP};
use crate::sandbox::{NAMES, SOURCE_ORACLE, Sandbox, is_source, only};

const FILES: &str = "\
main.c\nmain.o\nnotes.txt\nparse.c\nparse.h\nparse.o\nREADME\nrésumé.c\nutil.c\nutil.h\nutil.o\n日本語.txt\n";

const PICK: &str = "coverset pick main.c <items >out";
/// With high caution, one example among 96 names leaves many questions.
const PICK_NAMES: &str = "coverset pick adjust.ss --caution high <items >out";

#[test]
fn a_whole_dialogue_prints_the_selection_only_when_it_is_accepted() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, PICK);
    let mut asked = pty.teach(is_source);
    pty.expect("6 of 12 selected");
    pty.expect("% chance of no mistake");
    assert_eq!(sandbox.read("out"), "");
    assert_eq!(pty.finish("a"), 0);
    pty.expect("Rule: ");
    assert_eq!(sandbox.read("out"), only(FILES, is_source));

    asked.push("main.c".into());
    asked.sort();
    assert!(asked.is_sorted_by(|a, b| a < b), "asked twice: {asked:?}");
}

#[test]
fn undo_asks_again_and_leaves_no_trace_of_the_answer() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open_in((40, 10), &sandbox, &format!("{PICK_NAMES} --save saved"));
    let (item, saved) = (pty.question().unwrap(), sandbox.read("saved"));
    for key in ["y", "n", "s"] {
        pty.press(key);
        assert_ne!(sandbox.read("saved"), saved);
        pty.press("u");
        assert_eq!(pty.question().as_ref(), Some(&item));
        assert_eq!(sandbox.read("saved"), saved);
    }
    // The example came from the command line.
    pty.press("u");
    pty.expect("nothing to undo");
    assert_eq!((pty.question(), sandbox.read("saved")), (Some(item), saved));
    assert_eq!(pty.finish("q"), 130);
}

#[test]
fn one_key_ends_the_questions_and_one_brings_five_more() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, PICK_NAMES);
    pty.press("d");
    pty.expect("Left out (");
    pty.press("m");
    assert_eq!(pty.answer_all(is_source).len(), 5);
    pty.expect("after 5 questions");
    pty.expect("enter accept");
    assert_eq!(pty.finish("\x03"), 130);
}

#[test]
fn only_a_plain_key_answers() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, PICK_NAMES);
    let before = pty.lines.clone();
    // Ctrl-Alt-Y, Alt-Y, Ctrl-Y, Enter and a paste.
    for key in ["\x1b\x19", "\x1by", "\x19", "\r", "\x1b[200~yna\x1b[201~"] {
        pty.press(key);
        assert_eq!(pty.lines, before, "{key:?}");
    }
    assert_eq!(pty.finish("q"), 130);
}

#[test]
fn an_enter_typed_after_the_last_answer_does_not_accept() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, &format!("{PICK_NAMES} --max-questions 1"));
    pty.send("n\r");
    pty.settle();
    pty.expect("enter accept");
    pty.pause();
    assert_eq!(sandbox.read("out"), "");
    assert_eq!(pty.finish("\r"), 0);
}

#[test]
fn quitting_prints_nothing_and_keeps_saved_answers() {
    for keys in ["q", "\x03", "\x04", ESC, "dq", "d\x03"] {
        let sandbox = Sandbox::with_items(NAMES);
        let mut pty = Pty::open(&sandbox, &format!("{PICK_NAMES} --save saved"));
        let item = pty.question().unwrap();
        pty.press("n");
        assert_eq!(pty.finish(keys), 130);
        assert_eq!(sandbox.read("out"), "");
        let saved = sandbox.output("coverset explain saved").to_string();
        let answers = format!("yes    adjust.ss\nno     {item}\n");
        assert!(saved.ends_with(&answers), "{saved}");
    }
}

#[test]
fn no_number_of_escapes_drops_unsaved_answers() {
    for options in ["", "--svs 2>trace"] {
        let sandbox = Sandbox::with_items(NAMES);
        let script = format!("coverset pick adjust.ss {options} <items >out");
        let mut pty = Pty::open(&sandbox, &script);
        pty.press(if pty.question().is_some() {
            "nd/ss"
        } else {
            "mnd/ss"
        });
        for _ in 0..3 {
            pty.press(ESC);
            assert!(!pty.shows("Quit and lose"));
            pty.press(ESC);
            pty.expect("Quit and lose 1 answer?");
        }
        assert_eq!(pty.finish("y"), 130);
    }
}

#[test]
fn with_no_input_and_no_example_the_user_chooses_from_the_directory() {
    let sandbox = Sandbox::new();
    for name in FILES.lines().chain(["two\nlines.c"]) {
        sandbox.write(&format!("project/{name}"), "");
    }
    let mut pty = Pty::open(&sandbox, "cd project; coverset pick >../out");
    pty.expect(r"left out `two\nlines.c`");
    pty.expect("Items (12)");
    pty.press("notes\ru");
    pty.expect("Choose one item");
    pty.press("\x15sumé\r");
    pty.teach(is_source);
    pty.press("r");
    pty.expect("said yes  résumé.c");
    pty.press(ESC);
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn all_that_a_first_search_finds_can_be_chosen() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, "coverset pick -m 0 -p rule <items >out");
    pty.press("*.o");
    pty.press(UP);
    pty.press("\r");
    assert_eq!((pty.finish("a"), sandbox.read("out")), (0, "*.o\n".into()));
}

#[test]
fn an_example_that_is_a_glob_or_a_fragment_is_offered_as_a_rule() {
    let log = "09:01 Failed password for root\n09:02 Accepted password for amy\n09:03 Failed password for bo\n";
    for (items, example, rule) in [
        (FILES, "*.o", "*.o"),
        (log, "Failed password", "\"*Failed password*\""),
    ] {
        let sandbox = Sandbox::with_items(items);
        let script = format!("coverset pick '{example}' -m 0 -p rule <items >out");
        let mut pty = Pty::open(&sandbox, &script);
        pty.expect("Start from this rule?");
        pty.press("nu");
        pty.expect(rule);
        pty.press("y");
        assert_eq!(pty.finish("a"), 0);
        assert_eq!(sandbox.read("out"), format!("{rule}\n"));
        let note = sandbox.run(&format!("{script} --batch")).stderr;
        assert!(note.contains("write --rule "), "{note}");
    }
}

#[test]
fn it_says_when_it_has_found_no_pattern() {
    let sandbox = Sandbox::with_items("alpha\nbeta\ngamma\ndelta\n7\n");
    let script = "coverset pick alpha -n beta -n gamma -n delta -m 0 <items >out";
    let mut pty = Pty::open(&sandbox, script);
    pty.expect("No pattern was found");
    assert_eq!(pty.finish("q"), 130);
    let note = sandbox.run(&format!("{script} --batch")).stderr;
    assert!(note.contains("no pattern was found") && note.contains("another example"));
}

#[test]
fn a_made_up_item_settles_a_rule_that_is_kept_and_never_goes_to_the_oracle() {
    let items = "a/build/x.o\nb/c/build/y.txt\nd/build/z.py\na/src/x.o\nb/y.txt\nd/lib/z.py\n";
    let sandbox = Sandbox::with_items(items);
    let oracle = r#"--oracle 'echo "$1" >>asked; case $1 in */build/*) ;; *) exit 1; esac'"#;
    let script = format!("coverset pick a/build/x.o {oracle} -s saved <items >out");
    let mut pty = Pty::open(&sandbox, &script);
    pty.press("\r");
    pty.expect("Made up: it is not in your list");
    let item = pty.question().unwrap();
    assert!(!items.lines().any(|real| real == item));
    // It can be left unanswered.
    pty.press(ESC);
    pty.press("\r");
    let belongs = item.starts_with("build/") || item.contains("/build/");
    assert_eq!(pty.finish(if belongs { "ya" } else { "na" }), 0);

    assert_eq!(
        sandbox.read("out"),
        only(items, |it| it.contains("/build/"))
    );
    let verdict = sandbox
        .run(&format!("coverset explain saved '{item}'"))
        .stdout;
    assert_eq!(verdict.starts_with(b"yes"), belongs);
    assert!(verdict.ends_with(b"(answered)\n"), "{verdict}");
    let asked = sandbox.read("asked").to_string();
    assert!(asked.lines().all(|it| items.lines().any(|real| real == it)));
}

#[test]
fn either_answer_to_a_near_miss_leaves_the_selection_as_it_was_seen() {
    let items = "out/a.o\nout/b/c.txt\nout/d.py\nsrc/a.c\nsrc/b.txt\nlib/d.py\nREADME\n";
    let sandbox = Sandbox::with_items(items);
    let answers = "out/a.o out/d.py out/b/c.txt -n lib/d.py -n src/b.txt";
    for key in ["y", "n"] {
        let script = format!("coverset pick {answers} -m 0 -s {key} <items >picked");
        let mut pty = Pty::open(&sandbox, &script);
        pty.press("\r");
        pty.expect("Made up");
        assert_eq!(pty.finish(&format!("{key}a")), 0);
        assert_eq!(
            sandbox.read("picked"),
            only(items, |it| it.starts_with("out/"))
        );
    }
}

#[test]
fn items_on_standard_input_are_never_answers() {
    let sandbox = Sandbox::with_items("a.c\ny\nn\nb.c\n");
    let mut pty = Pty::open(&sandbox, "cat items | coverset pick a.c >out");
    pty.teach(is_source);
    assert_eq!(
        (pty.finish("a"), sandbox.read("out")),
        (0, "a.c\nb.c\n".into())
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_terminal_there_is_one_clear_error() {
    let sandbox = Sandbox::with_items("a.c\ny\nn\nb.c\n");
    sandbox.refuses("cat items | setsid --wait coverset pick a.c", "no terminal");
}

#[test]
fn control_bytes_are_escaped_on_the_terminal_and_untouched_in_a_pipe() {
    let sandbox = Sandbox::with_items("two\nlines.bak\0one.bak\0keep.c\0\x1b[31mred\0");
    let mut pty = Pty::open(
        &sandbox,
        "coverset pick -0 one.bak --save saved <items >out",
    );
    pty.teach(|item| item.ends_with(".bak"));
    pty.press("/");
    pty.expect(r"two\nlines.bak");
    pty.expect(r"\x1B[31mred");
    pty.press(ESC);
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), "two\nlines.bak\0one.bak\0");
    assert!(!pty.raw.contains("\x1b[31m"));

    let mut pty = Pty::start(&sandbox, "coverset filter -0v saved <items");
    assert_eq!(pty.finish(""), 0);
    assert_eq!(pty.lines, ["keep.c", r"\x1B[31mred"]);
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = Sandbox::with_items(FILES);
    for (setting, is_coloured) in [
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("NO_COLOR= TERM=dumb", false),
    ] {
        let mut pty = Pty::open(&sandbox, &format!("{setting} {PICK}"));
        assert_eq!(pty.finish("q"), 130);
        assert_eq!(pty.raw.contains("38;5;"), is_coloured, "{setting}");
    }
}

#[test]
fn slow_work_shows_progress() {
    let sandbox = Sandbox::with_items(FILES);
    // The items come only once the spinner has been seen.
    let script = "{ read go </dev/tty; cat items; } | coverset pick --batch main.c >out";
    let mut pty = Pty::start(&sandbox, script);
    pty.wait_for(&["Reading the items"]);
    assert_eq!(pty.finish("\n"), 0);
}

#[test]
fn an_oracle_answers_and_the_user_still_sees_the_outline() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, &format!("{PICK} -m 2 {SOURCE_ORACLE}"));
    pty.expect("after 2 questions");
    pty.press("m");
    pty.expect("after 7 questions");
    assert!(pty.teach(is_source).is_empty());
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn svs_asks_in_order_and_can_be_undone_and_reviewed() {
    for size in [(80, 24), (40, 8)] {
        let sandbox = Sandbox::with_items(FILES);
        let mut pty = Pty::open_in(size, &sandbox, "coverset pick --svs <items >out 2>trace");
        pty.press("main.c\r");
        let item = pty.question().unwrap();
        pty.press("yu");
        assert_eq!(pty.question(), Some(item));
        let asked = pty.answer_all(is_source);
        assert!(asked.is_sorted_by_key(|item| FILES.find(item.as_str())));
        pty.mend(is_source);
        pty.press("/readme\r a");
        assert_eq!(pty.finish("a"), 0);
        assert_eq!(
            sandbox.read("out"),
            only(FILES, |it| is_source(it) || it == "README")
        );
        assert!(
            sandbox
                .read("trace")
                .to_string()
                .contains("Should I handle it like main.c?")
        );
    }
}
