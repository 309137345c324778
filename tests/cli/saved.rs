//! Saved files, and the commands that read them.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::Sandbox;

const SAMPLE: &str = include_str!("samples/pick-v1.json");
const ITEMS: &str = "src/main.c\nsrc/main.o\nsrc/new.h\nvendor/zlib.c\n";
const PICK: &str = "coverset pick --batch --from items";

fn with_sample() -> Sandbox {
    let sandbox = Sandbox::with_items(ITEMS);
    sandbox.write("saved", SAMPLE);
    sandbox
}

#[test]
fn a_version_1_file_serves_every_command() {
    let sandbox = with_sample();
    assert_eq!(
        sandbox.output("coverset filter saved <items"),
        "src/main.c\nsrc/new.h\nvendor/zlib.c\n"
    );
    assert_eq!(
        sandbox.output("coverset export saved --to rule"),
        "base name: *.{c,h}\n"
    );
    assert_eq!(
        sandbox.output("coverset explain saved src/main.c new.h"),
        "yes  src/main.c: included by *.{c,h} (answered)\nyes  new.h: included by *.{c,h} (inferred)\n"
    );
    assert_eq!(
        sandbox.output("coverset explain saved"),
        "rule   base name: *.{c,h}\ngroup  source = {c,h}\n\
         yes    main.c\nno     main.o\nyes    util.h\nskip   f\\xFF\n"
    );
    let resumed = sandbox.output(&format!("{PICK} --resume saved -y new.h -n zlib.c"));
    assert_eq!(resumed, "src/main.c\nsrc/new.h\n");
    assert_eq!(sandbox.read("saved"), SAMPLE);
}

#[test]
fn version_2_files_keep_their_meaning() {
    let sandbox = Sandbox::new();
    for (sample, items, selected) in [
        (
            include_str!("samples/pick-v2-paths.json"),
            "./build/x\nsrc/x\nbuild/y\n",
            "./build/x\nbuild/y\n",
        ),
        (
            include_str!("samples/pick-v2-fields.json"),
            "\"a,b\",c,open\na,b,shut\n",
            "\"a,b\",c,open\n",
        ),
    ] {
        sandbox.write("saved", sample);
        sandbox.write("items", items);
        assert_eq!(sandbox.output("coverset filter saved <items"), selected);
        assert_eq!(sandbox.output(&format!("{PICK} --resume saved")), selected);
    }
}

#[test]
fn the_command_line_overrules_a_saved_answer() {
    let script = format!("{PICK} --resume saved -n main.c -y main.o -n new.h -n zlib.c");
    assert_eq!(with_sample().output(&script), "src/main.o\n");
}

#[test]
fn a_concept_from_the_library_serves_all_but_resume() {
    let sandbox = Sandbox::with_items(ITEMS);
    sandbox.write_rule("rule", "*.c or *.h, except vendor/*");
    assert_eq!(
        sandbox.output("coverset filter rule <items"),
        "src/main.c\nsrc/new.h\n"
    );
    assert_eq!(
        sandbox.output("coverset filter -v rule <items"),
        "src/main.o\nvendor/zlib.c\n"
    );
    assert_eq!(
        sandbox.output("coverset export rule --to glob"),
        "*.c\n*.h\n!vendor/*\n"
    );
    assert_eq!(
        sandbox.output(&format!("{PICK} --resume rule")),
        sandbox.output("coverset filter rule <items")
    );

    let ran = sandbox.run("coverset explain rule vendor/zlib.c");
    assert_eq!(
        (ran.code, ran.stdout),
        (Some(1), "no   vendor/zlib.c: excepted by vendor/*\n".into())
    );
    let ran = sandbox.run("echo x | coverset filter -c rule");
    assert_eq!((ran.code, ran.stdout), (Some(1), "0\n".into()));
}

#[test]
fn exported_regexes_work_in_grep() {
    let sandbox = Sandbox::with_items(ITEMS);
    let half = |half| format!(r#"-- "$(coverset export rule --dialect posix --only {half})""#);
    for rule in ["*.c", "*.c or *.h, except vendor/*"] {
        sandbox.write_rule("rule", rule);
        let selected = sandbox.output("coverset filter rule <items");
        let script = format!(
            "grep -E {} items | grep -Ev {}",
            half("include"),
            half("exclude")
        );
        assert_eq!(sandbox.output(&script), selected);
        if cfg!(target_os = "linux") {
            assert_eq!(
                sandbox.output(r#"grep -P -- "$(coverset export rule)" items"#),
                selected
            );
        }
    }
    sandbox.refuses("coverset export rule --dialect posix", "two regexes");
}

#[test]
fn an_inexact_export_is_refused_or_says_so() {
    let sandbox = Sandbox::with_items("v1\nv20\nv2-old\n");
    sandbox.write_rule("rule", "v<digit+>");
    sandbox.refuses("coverset export rule --to glob", "--from");
    sandbox.refuses("coverset export rule --to gitignore", "--from");
    let ran = sandbox.run("coverset export rule --to glob --from - <items");
    assert_eq!(ran.stdout, "v1\nv20\n");
    assert!(ran.stderr.contains("on the 3 items given"));

    sandbox.write_rule("rule", "!*");
    assert_eq!(sandbox.output("coverset export rule --to glob"), "\\!*\n");
    sandbox.write_rule("rule", r"a\nb");
    sandbox.refuses("coverset export rule --to glob", "one line");
}

#[test]
fn a_damaged_file_is_an_error() {
    let sandbox = with_sample();
    for (from, to, reason) in [
        (
            r#""format_version": 1"#,
            r#""format_version": 3"#,
            "format version 3",
        ),
        ("coverset.pick", r"other\u001b", r"found `other\x1B`"),
        (r#""part""#, r#""parts""#, "unknown field `parts`"),
        ("base name", "whole item", "different parts"),
        ("*.{c,h}", "*.c", "contradicts the answer for `util.h`"),
        ("{", "", "damaged"),
    ] {
        sandbox.write("saved", SAMPLE.replacen(from, to, 1));
        sandbox.refuses("coverset filter saved <items", reason);
        sandbox.refuses(&format!("{PICK} --resume saved"), reason);
    }
}

#[test]
fn saving_never_overwrites_a_file_that_is_not_ours() {
    let sandbox = with_sample();
    sandbox.write_rule("rule", "*.c");
    sandbox.write(
        "newer",
        SAMPLE.replacen(r#""format_version": 1"#, r#""format_version": 3"#, 1),
    );
    sandbox.write("other", r#"{"name": "package"}"#);
    for file in ["items", "rule", "newer", "other"] {
        let before = sandbox.read(file);
        sandbox.refuses(
            &format!("{PICK} src/main.c --save {file}"),
            "will not overwrite",
        );
        assert_eq!(sandbox.read(file), before);
    }
    sandbox.refuses(&format!("{PICK} src/main.c --save ."), "will not overwrite");
}

#[test]
fn saving_replaces_the_file_whole_and_keeps_its_link_and_mode() {
    let sandbox = with_sample();
    sandbox.output("chmod 640 saved; ln saved old; ln -s saved link");
    sandbox.output(&format!("{PICK} src/main.o --save link --overwrite"));
    assert!(
        sandbox
            .output("coverset explain saved")
            .ends_with(b"yes    src/main.o\n")
    );
    // A write in place would have changed the hard link too.
    assert_eq!(sandbox.read("old"), SAMPLE);
    assert_eq!(
        fs::metadata(sandbox.path("saved"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    assert_eq!(sandbox.output("ls -A"), "items\nlink\nold\nsaved\n");
}
