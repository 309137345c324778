//! Lists of items as people, their editors and other programs write them.

use std::process::Stdio;

use crate::sandbox::Sandbox;

const PICK: &str = "coverset pick --batch <items";
const LOGS: &str = "--oracle 'case $1 in *.log) ;; *) exit 1; esac'";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_way_of_saving_a_list_gives_the_same_selection() {
    let marked = "\u{FEFF}é.log\r\nb.txt\r\n日本.log\r\n";
    let lists: [(Vec<u8>, &str); _] = [
        ("é.log\nb.txt\n日本.log\n".into(), "é.log\n日本.log\n"),
        ("é.log\r\nb.txt\r\n日本.log".into(), "é.log\r\n日本.log\n"),
        (
            "\n\né.log\n \t\nb.txt\r\n\r\n日本.log\n\n".into(),
            "é.log\n日本.log\n",
        ),
        (
            "é.log \nb.txt\t\n日本.log\t \r\n".into(),
            "é.log \n日本.log\t \r\n",
        ),
        (marked.into(), "é.log\r\n日本.log\r\n"),
        (utf16(marked, u16::to_le_bytes), "é.log\r\n日本.log\r\n"),
        (utf16(marked, u16::to_be_bytes), "é.log\r\n日本.log\r\n"),
    ];
    let mut rules = Vec::new();
    for (list, selected) in lists {
        let sandbox = Sandbox::with_items(list);
        assert_eq!(
            sandbox.output(&format!("{PICK} é.log {LOGS} -s saved")),
            selected
        );
        assert_eq!(sandbox.output("coverset filter saved <items"), selected);
        assert_eq!(
            sandbox.output("coverset filter -vc saved --from items"),
            "1\n"
        );
        rules.push(sandbox.output("coverset export saved --to rule"));
    }
    rules.dedup();
    assert_eq!(rules.len(), 1, "{rules:?}");
}

#[test]
fn a_list_that_is_not_in_lines_is_refused() {
    for (list, reason) in [("a.log\0b.txt\0", "add -0"), ("b.txt\ra.log\r", "lone CR")] {
        let sandbox = Sandbox::with_items(list);
        sandbox.write_rule("rule", "*log*");
        sandbox.refuses(&format!("{PICK} a.log"), reason);
        sandbox.refuses("coverset filter rule <items", reason);
    }
}

#[test]
fn fields_that_no_item_has_are_refused() {
    let sandbox = Sandbox::with_items("1;log\n2;text\n");
    sandbox.refuses(&format!("{PICK} -d , -f 2 '1;log'"), "--delimiter");
}

#[test]
fn there_may_be_several_examples() {
    let sandbox = Sandbox::with_items("a.log\nb.txt\nc.png\n");
    assert_eq!(
        sandbox.output(&format!("{PICK} a.log c.png -n b.txt")),
        "a.log\nc.png\n"
    );
}

#[test]
fn between_nuls_every_byte_is_data() {
    let sandbox = Sandbox::with_items(b"\xFF\xFEa.log\0a.log\r\0two\nlines.log\0a.log\0");
    let selected = &b"\xFF\xFEa.log\0two\nlines.log\0a.log\0"[..];
    sandbox.write_rule("rule", "*.log");
    assert_eq!(sandbox.output("coverset filter -0 rule <items"), selected);

    sandbox.write("items", "two\nlines.bak\0one.bak\0keep.c\0");
    let pick = format!("{PICK} -0 one.bak --oracle 'case $1 in *.bak) ;; *) exit 1; esac'");
    assert_eq!(sandbox.output(&pick), "two\nlines.bak\0one.bak\0");
    let regex = sandbox.output(&format!("{pick} --print regex")).to_string();
    let regex = regex::Regex::new(regex.trim_end()).unwrap();
    assert!(
        regex.is_match("two\nlines.bak") && regex.is_match("one.bak") && !regex.is_match("keep.c")
    );
}

#[test]
fn bytes_that_are_not_utf8_stay_distinct_through_a_save() {
    let sandbox = Sandbox::with_items(b"f\xFF.dat\nf\xFE.dat\nf\xEF\xBF\xBD.dat\n");
    let answers = r#"-y "$(printf 'f\377.dat')" -n "$(printf 'f\376.dat')" -n "$(printf 'f\357\277\275.dat')""#;
    for script in [
        &format!("{PICK} {answers} --save saved"),
        &format!("{PICK} --resume saved"),
        "coverset filter saved <items",
    ] {
        assert_eq!(sandbox.output(script), &b"f\xFF.dat\n"[..]);
    }
}

#[test]
fn no_item_is_read_as_an_option() {
    let sandbox = Sandbox::with_items("-v.txt\n--help\n-\n");
    for arguments in [
        "--yes -v.txt --no --help --no -",
        r#"--oracle '[ "$1" = -v.txt ]' -- -v.txt"#,
    ] {
        assert_eq!(sandbox.output(&format!("{PICK} {arguments}")), "-v.txt\n");
    }
}

#[test]
fn empty_lists_and_examples_are_harmless() {
    let sandbox = Sandbox::with_items("log\n");
    assert_eq!(
        sandbox
            .run(&format!("{PICK} '' --no log --save saved"))
            .code,
        Some(1)
    );
    assert!(
        sandbox
            .output("coverset explain saved ''")
            .starts_with(b"yes")
    );
    for script in ["coverset pick --batch a", "coverset filter saved"] {
        let ran = sandbox.run(&format!("echo | {script}"));
        assert_eq!((ran.code, ran.stdout), (Some(1), "".into()));
    }
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = Sandbox::with_items("a.log\n".repeat(200_000));
    sandbox.write_rule("rule", "*.log");
    let first = sandbox.output("{ coverset filter rule <items; echo $? >code; } | head -1");
    assert_eq!(
        (first, sandbox.read("code")),
        ("a.log\n".into(), "0\n".into())
    );

    for command in [
        "--help",
        "demo",
        "completions bash",
        "explain rule",
        "export rule",
        "pick --batch a.log",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut shell = sandbox.shell(&format!("coverset {command} <items"));
        let output = shell
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..]),
            "{command}"
        );
    }
}
