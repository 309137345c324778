//! Lists and exports that could be taken for something else: each is read right, or gets a message.

use bstr::ByteSlice;

use crate::pty::Pty;
use crate::sandbox::Sandbox;

const PICK: &str = "coverset pick --batch --from items";
const FILTER: &str = "coverset filter rule --from items";
const TICKETS: &str =
    "Bo,Rome,open\n\"Oak, K\",Rome,open\nAl,Oslo,shut\nJo,open,shut\nVi,Bern,\"open\"\n";

fn with_rule(part: &str, pattern: &str, items: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with_items(items);
    let value = serde_json::json!({"part": part, "include": [pattern], "exclude": []});
    let file =
        serde_json::json!({"format": "coverset.concept", "format_version": 1, "value": value});
    sandbox.write("rule", file.to_string());
    sandbox
}

#[test]
fn a_delimiter_in_quotes_ends_no_field() {
    let sandbox = Sandbox::with_items(TICKETS);
    let open = "Bo,Rome,open\n\"Oak, K\",Rome,open\nVi,Bern,\"open\"\n";
    assert_eq!(
        sandbox.output(&format!("{PICK} -f 3 -d , open -n shut -s rule")),
        open
    );
    assert_eq!(sandbox.output(FILTER), open);
    assert_eq!(
        sandbox.output(r#"grep -E "$(coverset export rule -d posix)" items"#),
        open
    );
    let plain = format!("{PICK} -f 3 -d , --no-quotes open -n shut -n Rome -n '\"open\"'");
    assert_eq!(sandbox.output(&plain), "Bo,Rome,open\n");

    sandbox.write("items", "Bo, Rome, open\n");
    assert!(
        sandbox
            .run(&format!("{PICK} -r rule"))
            .stderr
            .contains("for its spaces")
    );

    sandbox.write("items", "Bo,\"two\nlines\",open\nAl,Oslo,shut\n");
    sandbox.refuses(&format!("{PICK} -f 3 -d , open"), "several lines");
    sandbox.refuses(FILTER, "several lines");
}

#[test]
fn version_1_rules_select_as_before_and_say_what_they_misread() {
    for (part, pattern, items, selected, note) in [
        (
            r#"field 3 split at ",""#,
            "open",
            TICKETS,
            "Bo,Rome,open\n",
            "quotes as plain text",
        ),
        (
            "whole item",
            "./build/*",
            "build/a\n",
            "",
            "tells `build/a` from `./build/a`",
        ),
        (
            "whole item",
            "b*",
            "b\n./b\n",
            "b\n",
            "tells `./b` from `b`",
        ),
    ] {
        let ran = with_rule(part, pattern, items).run(FILTER);
        assert_eq!(ran.stdout, selected);
        assert!(ran.code < Some(2) && ran.stderr.contains(note), "{ran:?}");
    }
}

#[test]
fn filter_refuses_a_list_with_another_delimiter() {
    for part in [r#"field 5 split at ",""#, r#"field 1 split at ",""#] {
        let sandbox = with_rule(part, "e", "a;b;c;d;e\ne;g;h;i;j\n");
        for options in ["", "-v", "-c"] {
            sandbox.refuses(
                &format!("{FILTER} {options}"),
                "check --fields and --delimiter",
            );
        }
    }
    let second = r#"field 2 split at ",""#;
    let sandbox = with_rule(second, "e", "A title\na,b\nc,e\nd,\n");
    assert_eq!(
        sandbox.output(&format!("{FILTER} -v")),
        "A title\na,b\nd,\n"
    );
    for (items, note) in [
        ("a;1,5;e\nb;2,5;f\n", "split at ';'"),
        ("a, e\n", "for its spaces"),
    ] {
        let ran = with_rule(second, "e", items).run(FILTER);
        assert!(ran.stderr.contains(note), "{ran:?}");
    }
}

#[test]
fn a_rule_selects_the_same_files_from_find_as_from_git() {
    let paths = [
        ".env",
        ".git/HEAD",
        "build/a",
        "build/b.c",
        "src/build.c",
        "x.c",
    ];
    let list = |lead: &str, paths: &[&str]| -> String {
        paths.iter().map(|path| format!("{lead}{path}\n")).collect()
    };
    for wanted in [&paths[..2], &paths[2..4]] {
        let answers =
            paths.map(|path| format!("-{} {path}", if wanted.contains(&path) { 'y' } else { 'n' }));
        for (learned, used) in [("./", ""), ("", "./")] {
            let sandbox = Sandbox::with_items(list(learned, &paths));
            sandbox.output(&format!("{PICK} {} -s rule", answers.join(" ")));
            sandbox.write("items", list(used, &paths));
            assert_eq!(sandbox.output(FILTER), list(used, wanted));
            let grep = r#"grep -E -e "$(coverset export rule -d posix --only include)" items |
                grep -Ev -e "$(coverset export rule -d posix --only exclude)""#;
            assert_eq!(sandbox.output(grep), list(used, wanted));
            assert_eq!(sandbox.run("coverset export rule --to glob").code, Some(0));
        }
    }
}

#[test]
fn a_name_that_git_has_quoted_is_never_dropped_in_silence() {
    for name in [r#""caf\303\251.c""#, r#""a\tb.c""#, r#""a\"b.c""#] {
        let sandbox = with_rule("whole item", "*.c", format!("a.c\n{name}\nb.o\n"));
        sandbox.refuses(&format!("{PICK} a.c"), "give git -z");
        let ran = sandbox.run(FILTER);
        assert!(
            ran.code == Some(2) && ran.stderr.contains("give git -z"),
            "{ran:?}"
        );
        assert_eq!(ran.stdout, "a.c\n");
        assert!(
            sandbox
                .output(&format!("{PICK} a.c --no-quotes"))
                .starts_with(b"a.c\n")
        );
    }
    // The quotes decide nothing here, and a list of JSON strings is not git's.
    let sandbox = with_rule("whole item", "*.c", "a.c\n\"caf\\303\\251.o\"\n");
    assert_eq!(sandbox.output(FILTER), "a.c\n");
    sandbox.write("items", "\"a\\tb\"\n\"c\"\n");
    assert_eq!(
        sandbox.output(&format!("{PICK} '\"a\\tb\"' -n '\"c\"'")),
        "\"a\\tb\"\n"
    );
}

#[test]
fn the_nuls_that_a_crash_leaves_in_a_log_are_data() {
    for log in [
        "a ERROR x\nb \0\0 ok\nc ERROR y\n",
        "a ERROR x\nb \0 ok\nc ERROR y\n",
        "a ERROR x\nc ERROR y\n\0\0\0\0",
        "a ERROR x\nc ERROR y\nb o\0",
    ] {
        let sandbox = with_rule("whole item", "*ERROR*", log);
        let oracle = "--oracle 'case $1 in *ERROR*) ;; *) exit 1; esac' --caution high";
        for script in [
            FILTER,
            &format!("{PICK} 'a ERROR x' -y 'c ERROR y' {oracle}"),
        ] {
            assert_eq!(sandbox.output(script), "a ERROR x\nc ERROR y\n");
        }
    }
}

#[test]
fn nul_ends_are_advised_only_where_they_would_work() {
    for text in ["a.log\nb.txt\n", "a.log\r\nb.txt\r\n", "a.log"] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(unit).collect();
            let sandbox = with_rule("whole item", "*.log", bytes);
            sandbox.refuses(FILTER, "UTF-16");
            sandbox.refuses(&format!("{PICK} a.log"), "UTF-16");
        }
    }
    let sandbox = with_rule("whole item", "*", "a.log\nb.txt\n");
    sandbox.refuses(&format!("{FILTER} -0"), "leave out -0");
    sandbox.refuses(&format!("{PICK} -0 a.log"), "leave out -0");
}

#[test]
fn an_export_means_the_same_when_it_is_copied_from_the_screen() {
    for (part, pattern, options, shown) in [
        ("whole item", "ERR *", "", "^ERR[ ]"),
        ("whole item", "* ok", "-d rust", "[ ]ok$"),
        ("whole item", "a ", "-t glob", "a[ ]"),
        ("whole item", "a ", "-t gitignore -0 --from items", "/a[ ]"),
        ("field 1", "a", "-d posix", "^[[:space:]]*a([[:space:]]|$)"),
    ] {
        let sandbox = with_rule(part, pattern, "a \0a\0");
        let mut pty = Pty::start(&sandbox, &format!("coverset export rule {options} 2>notes"));
        assert_eq!(pty.finish(""), 0);
        assert_eq!(pty.lines, [shown]);
    }
    let sandbox = with_rule("whole item", r"a\tb", "");
    let mut pty = Pty::start(&sandbox, "coverset export rule -d posix");
    assert!(pty.finish("") == 2 && pty.shows("cannot show"));
    assert_eq!(sandbox.output("coverset export rule -d posix"), "^a\tb$\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_regex_works_on_the_file_that_it_was_learned_from() {
    let sandbox = Sandbox::with_items("a.c\r\na.o\r\nb.c \r\nb.cc\r\n");
    let pick = format!("{PICK} a.c b.c -n a.o -n b.cc");
    for regex in [
        format!("{pick} -s rule -p regex"),
        "coverset export rule --from items".into(),
    ] {
        assert_eq!(
            sandbox.output(&format!(r#"grep -P -e "$({regex})" items"#)),
            "a.c\r\nb.c \r\n"
        );
    }
    sandbox.write("items", "\u{FEFF}a.c\nb.c\na.o\nb.cc\n");
    assert!(
        sandbox
            .run(&format!("{pick} -p regex"))
            .stderr
            .contains("byte-order mark")
    );
}

#[test]
fn a_tab_has_a_name_and_a_list_in_the_wrong_place_gets_a_hint() {
    let sandbox = with_rule("whole item", "*", "a b\tx\nc\ty\n");
    assert_eq!(
        sandbox.output(&format!(r"{PICK} -f 2 -d '\t' x -n y")),
        "a b\tx\n"
    );
    sandbox.refuses("coverset filter rule items", "--from items");
    assert!(
        sandbox
            .run("coverset pick --batch items")
            .stderr
            .contains("--from items")
    );
    let mut pty = Pty::start(&sandbox, "coverset pick --batch items");
    pty.finish("");
    assert!(pty.raw.as_bytes().contains_str("--from items"));
}
