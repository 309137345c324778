//! `coverset import`, and exports to the formats for paths.

use crate::sandbox::Sandbox;

const PATHS: &str = "a.log\nbuild/keep.log\nkeep.log\nsrc/a.c\nsrc/net/b.c\n";

fn imported(kind: &str, text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with_items(PATHS);
    sandbox.write("written", text);
    sandbox.output(&format!("coverset import {kind} written >rule"));
    sandbox
}

#[test]
fn each_kind_of_file_keeps_its_own_meaning() {
    for (kind, text, selected) in [
        (
            "gitignore",
            "*.log\r\n!keep.log\r\nbuild/",
            "a.log\nbuild/keep.log\n",
        ),
        ("glob", "src/*.c\n", "src/a.c\nsrc/net/b.c\n"),
        ("glob --literal-separator", "src/*.c\n", "src/a.c\n"),
        ("rule", "\u{FEFF}*.log,\r\n  except *keep*\r\n", "a.log\n"),
    ] {
        assert_eq!(
            imported(kind, text).output("coverset filter rule <items"),
            selected
        );
    }
}

#[test]
fn a_line_of_a_gitignore_is_not_taken_for_a_rule() {
    let sandbox = Sandbox::new();
    for (text, hint) in [
        ("!keep.log", "except keep.log"),
        ("*.log or !keep.log", "except keep.log"),
        ("build/", "**/build/*"),
        ("*.log\n*.tmp\n", "import gitignore"),
    ] {
        sandbox.write("written", text);
        sandbox.refuses("coverset import rule written", hint);
    }
    for meant in [r"\!keep.log", r#""build/""#] {
        imported("rule", meant);
    }
    sandbox.refuses(
        "printf 'a\\n[b' | coverset import glob -",
        "line 2: a `[` is not closed",
    );
}

#[test]
fn a_rule_goes_to_each_tool_without_a_list() {
    let sandbox = imported("gitignore", "/build/\n");
    for (options, lines) in [
        ("gitignore", "/build/\n"),
        ("gitignore -v", "/*\n!/build/\n"),
        ("dockerignore", "build/**\n"),
        ("codeowners --owner '@a @b'", "/build/ @a @b\n"),
        ("rsync", "- /build/\n"),
        ("tar", "./build/*\n"),
        ("find", "-path './build/*'\n"),
    ] {
        assert_eq!(
            sandbox.output(&format!("coverset export rule --to {options}")),
            lines
        );
    }
    sandbox.refuses("coverset export rule --to codeowners", "--owner");
    sandbox.refuses("coverset export rule --to tar -v", "no exceptions");
}

#[test]
fn a_directory_that_was_picked_from_ls_is_ignored() {
    let sandbox = Sandbox::with_items("src\ntarget\n");
    let pick = "coverset pick --batch --from items target --no src --save rule >selected 2>notes";
    let lines = sandbox.output(&format!("{pick}; coverset export rule --to gitignore"));
    let ignored = coverset::Concept::from_gitignore(lines).unwrap();
    assert!(ignored.matches("target/debug/a") && !ignored.matches("src/a"));
}
