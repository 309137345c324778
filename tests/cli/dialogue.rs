//! `pick` on a terminal.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::pty::Pty;
use crate::sandbox::{NAMES, SOURCE_ORACLE, Sandbox, is_source, only};

const FILES: &str = "\
main.c\nmain.o\nnotes.txt\nparse.c\nparse.h\nparse.o\nREADME\nrésumé.c\nutil.c\nutil.h\nutil.o\n日本語.txt\n";

const PICK: &str = "coverset pick main.c <items >out";
/// One example leaves much in doubt among 96 names, so there is always a question.
const PICK_NAMES: &str = "coverset pick adjust.ss --save saved <items >out";

#[test]
fn a_whole_dialogue_prints_the_selection_only_when_it_is_accepted() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, PICK);
    let mut asked = pty.teach(is_source);
    assert!(pty.shows("Rule: ") && pty.shows("6 of 12 selected"));
    assert_eq!(sandbox.read("out"), "");
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));

    asked.push("main.c".into());
    asked.sort();
    assert!(asked.is_sorted_by(|a, b| a < b), "asked twice: {asked:?}");
}

#[test]
fn undo_asks_again_and_leaves_no_trace_of_the_answer() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, PICK_NAMES);
    let (item, saved) = (pty.question().unwrap(), sandbox.read("saved"));
    for key in ["y", "n", "s"] {
        pty.press(key);
        assert_ne!(sandbox.read("saved"), saved);
        pty.press("u");
        assert_eq!(pty.question().as_ref(), Some(&item));
        assert_eq!(sandbox.read("saved"), saved);
    }
    // The example came from the command line, so there is nothing more to undo.
    pty.press("u");
    assert_eq!((pty.question(), sandbox.read("saved")), (Some(item), saved));
    assert_eq!(pty.finish("q"), 130);
}

#[test]
fn the_review_corrects_undoes_and_asks_for_more() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, &format!("{PICK} --max-questions 0"));
    let side = |pty: &Pty, item| {
        pty.rows()
            .into_iter()
            .rfind(|row| row.0 == item)
            .unwrap()
            .1
            .starts_with("Selected")
    };
    let before = side(&pty, "README");
    pty.flip("README");
    assert_eq!(side(&pty, "README"), !before);
    pty.press("u");
    assert_eq!(side(&pty, "README"), before);

    pty.press("m");
    assert_eq!(pty.teach(is_source).len(), 5);
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn the_review_shows_a_slip_and_mends_it() {
    let sandbox = Sandbox::with_items(NAMES);
    // The one no among the Scheme files.
    let answers = NAMES
        .lines()
        .map(|name| match name.ends_with(".ss") && name != "grep.ss" {
            true => format!(" -y '{name}'"),
            false => format!(" -n '{name}'"),
        });
    let answers: String = answers.collect();
    let mut pty = Pty::open(&sandbox, &format!("coverset pick {answers} <items >out"));
    assert!(matches!(pty.rows()[0], ("grep.ss", title) if title.starts_with("One-off")));
    pty.press(" ");
    assert!(!pty.shows("One-off"));
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(
        sandbox.read("out"),
        only(NAMES, |name| name.ends_with(".ss"))
    );
}

#[test]
fn a_search_hides_rows_but_is_not_the_selection() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, PICK);
    pty.teach(is_source);
    pty.press("/PARSE.C\r");
    assert!(pty.rows().iter().all(|row| row.0 == "parse.c") && !pty.rows().is_empty());
    pty.press("a");
    assert!(pty.shows("whole selection") && pty.shows("util.c"));
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn an_enter_typed_after_the_last_answer_does_not_accept() {
    let sandbox = Sandbox::with_items(NAMES);
    let mut pty = Pty::open(&sandbox, &format!("{PICK_NAMES} --max-questions 1"));
    pty.press("n\r");
    assert!(pty.shows("enter accept"));
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(pty.finish("\r"), 0);
}

#[test]
fn abort_prints_nothing_and_keeps_the_answers() {
    for keys in ["q", "\x03", "\x1b", "dq", "d\x03"] {
        let sandbox = Sandbox::with_items(NAMES);
        let mut pty = Pty::open(&sandbox, PICK_NAMES);
        let item = pty.question().unwrap();
        pty.press("n");
        assert_eq!(pty.finish(keys), 130);
        assert_eq!(sandbox.read("out"), "");
        let saved = sandbox.output("coverset explain saved").to_string();
        assert!(
            saved.ends_with(&format!("yes    adjust.ss\nno     {item}\n")),
            "{saved}"
        );
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::with_items(NAMES);
        let mut pty = Pty::open(
            &sandbox,
            &format!("sh -c 'echo $$ >pid; exec {PICK_NAMES}'"),
        );
        sandbox.output(&format!("kill -{signal} $(cat pid)"));
        assert_eq!((pty.finish(""), sandbox.read("out")), (code, "".into()));
    }
}

#[test]
fn with_no_input_and_no_example_the_user_chooses_from_the_directory() {
    let sandbox = Sandbox::new();
    for name in FILES.lines().chain(["two\nlines.c"]) {
        sandbox.write(&format!("project/{name}"), "");
    }
    let mut pty = Pty::open(&sandbox, "cd project; coverset pick >../out");
    assert!(pty.shows(r"left out `two\nlines.c`") && pty.shows("Items (12)"));
    pty.press("notes\ru");
    assert!(pty.shows("undo  notes.txt") && pty.shows("Choose one item"));
    pty.press("sumé\r");
    assert!(pty.shows("yes   résumé.c"));
    pty.teach(is_source);
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn items_on_standard_input_are_never_answers() {
    let sandbox = Sandbox::with_items("a.c\ny\nn\nb.c\n");
    let mut pty = Pty::open(&sandbox, "cat items | coverset pick a.c >out");
    pty.teach(is_source);
    assert!(pty.shows("2 of 4 selected"));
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
        "coverset pick -0 one.bak -m 0 --save saved <items >out",
    );
    pty.press("m");
    let asked = pty.teach(|item| item.ends_with(".bak"));
    assert!(asked.contains(&r"two\nlines.bak".into()) && pty.shows(r"\x1B[31mred"));
    assert_eq!(
        (pty.finish("a"), sandbox.read("out")),
        (0, "two\nlines.bak\0one.bak\0".into())
    );
    assert!(!pty.raw.contains("\x1b[31m"));

    let mut pty = Pty::start(&sandbox, "coverset filter -0v saved <items");
    assert_eq!(pty.finish(""), 0);
    assert_eq!(pty.lines, ["keep.c", r"\x1B[31mred"]);
}

#[test]
fn frames_fit_a_narrow_window() {
    let long = |n| format!("{}/{n}.c\n", "日本語 directory ".repeat(8));
    let sandbox = Sandbox::with_items((0..40).map(long).collect::<String>());
    for (columns, rows) in [(80, 24), (40, 12), (24, 8)] {
        let script = format!("stty cols {columns} rows {rows}; coverset pick <items >out");
        let mut pty = Pty::open(&sandbox, &script);
        for key in ["j", "\x7f", "\r", "d", "?", "x", "m", "?", "x"] {
            assert!(pty.lines.len() <= rows + 1, "{:#?}", pty.lines);
            assert!(
                pty.lines.iter().all(|line| line.width() < columns),
                "{:#?}",
                pty.lines
            );
            pty.press(key);
            assert!(
                key == "?" || pty.shows("? help") || pty.shows("esc quit"),
                "{:#?}",
                pty.lines
            );
        }
        assert_eq!(pty.finish("\x03"), 130);
    }
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = Sandbox::with_items(FILES);
    let style = regex::Regex::new(r"\x1b\[[0-9;]*m").unwrap();
    for (setting, is_coloured) in [
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("NO_COLOR= TERM=dumb", false),
    ] {
        let mut pty = Pty::open(&sandbox, &format!("{setting} {PICK}"));
        assert_eq!(pty.finish("q"), 130);
        assert_eq!(style.is_match(&pty.raw), is_coloured, "{setting}");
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
fn an_oracle_answers_and_the_user_still_reviews() {
    let sandbox = Sandbox::with_items(FILES);
    let answers = "-y parse.c -y parse.h -y util.h";
    let mut pty = Pty::open(&sandbox, &format!("{PICK} {answers} {SOURCE_ORACLE}"));
    assert!(pty.teach(is_source).is_empty());
    assert_eq!(pty.finish("a"), 0);
    assert!(pty.shows("c-h = {c,h}"), "{:#?}", pty.lines);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}

#[test]
fn svs_asks_in_order_and_can_be_undone_and_reviewed() {
    let sandbox = Sandbox::with_items(FILES);
    let mut pty = Pty::open(&sandbox, &format!("{PICK} --svs 2>trace"));
    let item = pty.question().unwrap();
    pty.press("yu");
    assert_eq!(pty.question(), Some(item));
    let asked = pty.teach(is_source);
    assert!(asked.is_sorted_by_key(|item| FILES.find(item.as_str())));
    assert_eq!(pty.finish("a"), 0);
    assert_eq!(sandbox.read("out"), only(FILES, is_source));
}
