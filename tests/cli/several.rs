//! Commands that take several rules: `diff`, and `filter`.

use crate::sandbox::Sandbox;

const ITEMS: &str =
    "build/a.o\nbuild/b.o\nprebuild/a.py\nprebuild/b.py\nprebuild/c.py\nsrc/a.c\nsrc/b.py\n";

fn sandbox(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::with_items(ITEMS);
    sandbox.write_rule("old", old);
    sandbox.write_rule("new", new);
    sandbox
}

/// The status, and what follows the two rules.
fn diff(old: &str, new: &str, options: &str) -> (Option<i32>, String) {
    let ran = sandbox(old, new).run(&format!("coverset diff old new {options}"));
    let text = ran.stdout.to_string();
    let verdict = text.strip_prefix(&format!("old  {old}\nnew  {new}\n\n"));
    (ran.code, verdict.expect(&text).into())
}

#[test]
fn diff_decides_for_any_list() {
    assert_eq!(
        diff("*.[ch]", "*.c or *.h", ""),
        (Some(0), "They select the same items of any list.\n".into())
    );
    let both_ways =
        "Only old would select `x.h` (made up).\nOnly new would select `x.cc` (made up).\n";
    assert_eq!(
        diff("*.c or *.h", "*.c or *.cc", ""),
        (Some(1), both_ways.into())
    );
}

#[test]
fn diff_shows_the_real_items_that_move() {
    let (code, text) = diff("*build/*", "**/build/* or *.c", "--from items");
    assert_eq!(code, Some(1));
    assert!(text.starts_with("Only old selects 3 items:\n"), "{text}");
    assert!(
        text.ends_with("Only new selects 1 item:\n       1  src/a.c\n"),
        "{text}"
    );

    let (code, text) = diff("*.c", "*.c or *.h", "--from - <items");
    assert_eq!(code, Some(1));
    assert!(
        text.starts_with("They agree on this list of 7 items, but"),
        "{text}"
    );
}

#[test]
fn a_list_settles_what_diff_cannot_decide() {
    let field = r#"field 1 split at "/": src"#;
    sandbox(field, "*.c").refuses("coverset diff old new", "--from");
    let moved = "Only old selects 1 item:\n       1  src/b.py\n";
    assert_eq!(diff(field, "*.c", "--from items"), (Some(1), moved.into()));
}

#[test]
fn filter_takes_any_or_all_of_several_rules() {
    let sandbox = sandbox(r#"field 1 split at "/": src"#, "base name: b.*");
    for (options, items) in [
        ("", "build/b.o\nprebuild/b.py\nsrc/a.c\nsrc/b.py\n"),
        ("-v", "build/a.o\nprebuild/a.py\nprebuild/c.py\n"),
        ("--all", "src/b.py\n"),
        ("--all -v -c", "6\n"),
    ] {
        assert_eq!(
            sandbox.output(&format!("coverset filter {options} old new <items")),
            items
        );
    }
    sandbox.refuses("coverset filter old items", "--from items");
}
