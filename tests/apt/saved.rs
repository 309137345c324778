//! The samples in `data`, which every later release must open.

use coverset::apt::{Apt, Edit, Rule, Theory};
use coverset::taxonomy::Taxonomy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::worked::{mended, theory};

const APT: &str = include_str!("data/apt-v2.json");

/// Opens a sample, which must be what saving `expected` gives.
fn open<T: Serialize + DeserializeOwned>(sample: &str, expected: &T) -> T {
    let saved = serde_json::to_value(expected).unwrap();
    assert_eq!(serde_json::from_str::<Value>(sample).unwrap(), saved);
    serde_json::from_str(sample).unwrap()
}

/// A learner with a pool, a renamed relation and a group.
fn learner() -> Apt {
    let (mut apt, _) = mended(&Edit::rename(
        "edits",
        "authors",
        [("vim", "c"), ("vim", "h")],
    ));
    let edit = Edit::cluster("file", "kept", ["c", "h", "md"]);
    apt.reopen_repair().unwrap().apply(&edit).unwrap();
    apt.set_pool([["h", "vim"], ["md", "vim"], ["png", "less"]])
        .unwrap();
    apt
}

#[test]
fn a_taxonomy_opens() {
    let taxonomy = Taxonomy::builder()
        .class("any", ["xml", "png", "unused"])
        .class("xml", ["svg"])
        .class("unused", None::<&str>)
        .value("xml")
        .group("image", ["svg", "png"]);
    let taxonomy = taxonomy.build().unwrap();
    assert_eq!(
        open(include_str!("data/taxonomy-v1.json"), &taxonomy),
        taxonomy
    );
}

#[test]
fn a_theory_opens() {
    let opened: Theory = open(include_str!("data/theory-v1.json"), &theory());
    assert_eq!(opened, theory());
    assert!(
        opened
            .links()
            .any(|link| link == ["edits", "editor", "text"])
    );
}

#[test]
fn a_rule_opens() {
    let rule: Rule = open(include_str!("data/rule-v1.json"), &learner().rules()[0]);
    assert_eq!(
        rule.to_string(),
        "file is text and program is vim and program edits file and file is kept"
    );
    assert_eq!(rule.examples().unwrap().len(), 3);
}

#[test]
fn a_learner_opens() {
    let old = serde_json::from_str(include_str!("data/apt-v1.json")).unwrap();
    for opened in [old, open(APT, &learner())] {
        assert_eq!(opened.rules(), learner().rules());
        assert!(opened.answers().eq(learner().answers()));
    }
}

#[test]
fn damage_is_an_error() {
    let files = "/value/theory/value/variables/0/1/value";
    for (pointer, replacement, message) in [
        (
            "/format",
            json!("coverset.rule"),
            "expected the format `coverset.apt`",
        ),
        ("/format_version", json!(3), "format version 3"),
        ("/value/answers", json!([]), "there is no seed"),
        (
            "/value/answers/2/0",
            json!(["c", "vim"]),
            "answer 2 is for an example that has one",
        ),
        (
            "/value/answers/2/0/0",
            json!("rs"),
            "`rs` is not a value of `file`",
        ),
        ("/value/max_rules", json!(0), "at least one rule"),
        (
            "/value/explanations/0",
            json!("owns"),
            "no relation is called `owns`",
        ),
        (
            "/value/repaired/0/classes",
            json!(["code"]),
            "2 in all, and found 1",
        ),
        (
            &format!("{files}/nodes/0/1"),
            json!("c"),
            "would be under itself",
        ),
        (
            &format!("{files}/nodes/1/1"),
            json!("fil"),
            "no class or value is called `fil`",
        ),
        (
            &format!("{files}/nodes/2"),
            json!(["text", "file"]),
            "the name `text` is taken",
        ),
    ] {
        let mut saved: Value = serde_json::from_str(APT).unwrap();
        *saved.pointer_mut(pointer).unwrap() = replacement;
        let error = serde_json::from_value::<Apt>(saved)
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{pointer}: {error}");
    }
}
