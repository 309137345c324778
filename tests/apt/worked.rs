//! One small theory followed by hand: each question, and the outcome of each edit.

use coverset::Answer;
use coverset::apt::{Apt, Edit, Error, Example, Preview, Rule, Theory};
use coverset::taxonomy::Taxonomy;

use crate::{ask_all, shown};

const POSITIVES: [&str; 5] = ["c, nano", "c, vim", "h, nano", "h, vim", "md, vim"];

pub(crate) fn theory() -> Theory {
    let files = Taxonomy::builder()
        .class("file", ["text", "binary"])
        .class("text", ["code", "prose"])
        .class("code", ["c", "h", "lock"])
        .class("prose", ["md"])
        .class("binary", ["png"]);
    let programs = Taxonomy::builder()
        .class("program", ["editor", "viewer"])
        .class("editor", ["modal", "nano"])
        .class("modal", ["vim"])
        .class("viewer", ["less"]);
    let relations = Taxonomy::from_pairs([("edits", "handles"), ("shows", "handles")]);
    let variables = [("file", files), ("program", programs)];
    let mut theory = Theory::new(variables.map(|(v, tree)| (v, tree.build().unwrap()))).unwrap();
    theory
        .add_relations("program", "file", relations.unwrap())
        .unwrap();
    theory.add_link("edits", "editor", "text").unwrap();
    theory.add_link("shows", "less", "text").unwrap();
    theory
}

pub(crate) fn seeded(theory: Theory) -> Apt {
    let mut apt = Apt::new(theory, ["c", "vim"]).unwrap();
    apt.add_explanation("edits").unwrap();
    apt
}

pub(crate) fn belongs(example: &Example) -> bool {
    POSITIVES.contains(&&*example.to_string())
}

pub(crate) fn learned() -> Apt {
    let mut apt = seeded(theory());
    apt.run(&mut belongs).unwrap();
    apt
}

fn brief(rule: &Rule) -> String {
    shown(rule.conditions().map(|(name, _)| name)).join(" ")
}

pub(crate) fn rules(apt: &Apt) -> Vec<String> {
    apt.rules().iter().map(brief).collect()
}

fn covered(rules: &[Rule]) -> Vec<String> {
    let mut examples = shown(rules.iter().flat_map(|r| r.examples().unwrap().iter()));
    examples.sort();
    examples.dedup();
    examples
}

/// Reports `lock, vim` and applies `edit`.
pub(crate) fn mended(edit: &Edit) -> (Apt, Preview) {
    let mut apt = learned();
    let mut repair = apt.report(["lock", "vim"]).unwrap().unwrap();
    let preview = repair.apply(edit).unwrap();
    (apt, preview)
}

/// Each changed rule, with what it loses. None of the edits here gains anything.
fn losses(preview: &Preview) -> Vec<String> {
    let losses = preview.effects.iter().map(|effect| {
        assert!(effect.gained.is_empty());
        format!(
            "{}: {}",
            brief(&effect.rule),
            shown(effect.lost.iter()).join("; ")
        )
    });
    losses.collect()
}

#[test]
fn the_search_asks_seven_questions() {
    assert_eq!(theory().explanations(["c", "vim"]).unwrap(), ["edits"]);
    let mut apt = seeded(theory());
    let (lower, upper) = apt.bounds().unwrap();
    assert_eq!(
        [brief(&lower), brief(&upper)],
        ["c vim edits", "file program handles"]
    );
    assert_eq!(upper.examples().unwrap().len(), 12);

    for (question, answer, latest_rule) in [
        ("h, vim", Answer::Yes, "code vim edits"),
        ("md, vim", Answer::Yes, "text vim edits"),
        ("md, nano", Answer::No, "text vim edits"),
        ("c, nano", Answer::Yes, "c editor edits"),
        ("h, nano", Answer::Yes, "code editor edits"),
        ("h, less", Answer::No, "code editor edits"),
        ("c, less", Answer::No, "code editor edits"),
    ] {
        let example = apt.next_question().unwrap();
        assert_eq!(example.to_string(), question);
        apt.teach(&example, answer).unwrap();
        assert_eq!(rules(&apt).last().unwrap(), latest_rule);
    }
    assert_eq!(apt.next_question(), None);
    assert_eq!(rules(&apt), ["text vim edits", "code editor edits"]);
}

#[test]
fn a_limit_of_one_rule_stops_at_the_near_miss_which_lowers_the_upper_bound() {
    let mut apt = seeded(theory());
    apt.set_max_rules(1).unwrap();
    assert_eq!(ask_all(&mut apt, belongs).len(), 3);
    assert_eq!(rules(&apt), ["text vim edits"]);
    assert_eq!(brief(&apt.bounds().unwrap().1), "file modal handles");
}

#[test]
fn a_review_and_a_report_find_the_same_step() {
    let (mut reviewed, mut reported, mut seen) = (learned(), learned(), Vec::new());
    let rejects = |rule: &Rule| {
        seen.push(brief(rule));
        false
    };
    let mut review = reviewed.review_rule(0, None, rejects).unwrap().unwrap();
    assert_eq!(seen, ["text vim edits", "code vim edits"]);
    assert_eq!(review.proposals(), []);
    assert_eq!(review.next_question().unwrap().to_string(), "lock, vim");
    review.run(&mut belongs, 10).unwrap();

    for repair in [review, reported.report(["lock", "vim"]).unwrap().unwrap()] {
        assert_eq!(brief(repair.rule()), "code vim edits");
        assert_eq!(brief(repair.previous()), "c vim edits");
        assert_eq!(shown(repair.examples()), ["h, vim", "lock, vim"]);
        assert_eq!(
            shown(repair.examples_in("file", "lock").unwrap()),
            ["lock, vim"]
        );
        let [file, program] = &repair.contrasts()[..] else {
            panic!("there are two variables");
        };
        assert_eq!(file.positive, ["c", "h"]);
        assert_eq!(file.negative, ["lock"]);
        assert!(file.separates && !program.separates);
        assert_eq!(
            shown(repair.proposals()),
            [
                "require that file is new1: c, h",
                "in file, move under text: lock",
                "narrow edits to new1: vim to c, vim to h",
                "require that file new1 program: c to vim, h to vim",
            ]
        );
    }
}

#[test]
fn a_suspect_keeps_the_review_to_its_own_steps() {
    let mut apt = learned();
    assert!(apt.review_rule(1, None, |_| true).unwrap().is_none());
    for (suspect, expected_step) in [
        ("file", "code editor edits"),
        ("code", "code editor edits"),
        ("program", "c editor edits"),
    ] {
        let accepts = |rule: &Rule| brief(rule) != "code editor edits";
        let repair = apt.review_rule(1, Some(suspect), accepts).unwrap().unwrap();
        assert_eq!(brief(repair.rule()), expected_step);
    }
    let error = apt.review_rule(1, Some("png"), |_| false).unwrap_err();
    assert_eq!(error, Error::NotInRule { name: "png".into() });
}

#[test]
fn a_cluster_makes_the_rules_exact_with_no_new_question() {
    let (apt, preview) = mended(&Edit::cluster("file", "source", ["c", "h"]));
    assert!(preview.is_sufficient() && preview.effects.is_empty());
    assert_eq!(apt.next_question(), None);
    assert_eq!(rules(&apt), ["source editor edits", "md vim edits"]);
    assert_eq!(covered(&apt.rules()), POSITIVES);
}

#[test]
fn a_move_to_the_next_class_up_mends_one_rule() {
    let (_, preview) = mended(&Edit::move_under("file", "text", ["lock"]));
    assert!(preview.is_sufficient());
    assert_eq!(
        losses(&preview),
        ["code editor edits: lock, vim; lock, nano"]
    );
}

#[test]
fn a_move_to_the_root_mends_both_rules_and_drops_inherited_links() {
    let (apt, preview) = mended(&Edit::move_under("file", "file", ["lock"]));
    assert!(preview.is_sufficient());
    assert_eq!(
        losses(&preview),
        [
            "text vim edits: lock, vim",
            "code editor edits: lock, vim; lock, nano"
        ]
    );
    assert_eq!(apt.next_question(), None);
    assert_eq!(rules(&apt), ["text vim edits", "code editor edits"]);
    assert_eq!(covered(&apt.rules()), POSITIVES);
    let (_, upper) = seeded(apt.theory().clone()).bounds().unwrap();
    assert_eq!(upper.examples().unwrap().len(), 9);
}

#[test]
fn a_link_and_a_renaming_cover_just_their_pairs() {
    let pairs = [("vim", "c"), ("vim", "h")];
    for (edit, rule) in [
        (
            Edit::link("maintains", "program", "file", pairs),
            "code vim edits maintains",
        ),
        (Edit::rename("edits", "authors", pairs), "code vim authors"),
    ] {
        let (mut apt, preview) = mended(&edit);
        assert!(preview.is_sufficient() && preview.effects.is_empty());
        assert_eq!(covered(&[preview.rule]), ["c, vim", "h, vim"]);
        // These edits say nothing of other editors, whose rules still need a report of their own.
        assert!(apt.report(["lock", "nano"]).unwrap().is_some());
        apt.run(&mut belongs).unwrap();
        assert_eq!(rules(&apt)[0], rule);
        assert_eq!(covered(&apt.rules()), POSITIVES);
    }
}

#[test]
fn a_known_relation_that_excludes_everything_is_insufficient() {
    let (mut apt, preview) = mended(&Edit::require_relation("shows"));
    assert_eq!(preview.negatives_covered, []);
    assert_eq!(shown(&preview.positives_lost), ["c, vim", "h, vim"]);
    apt.run(&mut belongs).unwrap();
    assert_eq!(covered(&apt.rules()), POSITIVES);
}

#[test]
fn a_known_class_excludes_nothing_from_above_and_everything_from_aside() {
    let (_, above) = mended(&Edit::require_class("file", "text"));
    assert_eq!(shown(&above.negatives_covered), ["lock, vim"]);
    assert!(above.positives_lost.is_empty() && !above.is_sufficient());
    let (_, aside) = mended(&Edit::require_class("file", "prose"));
    assert!(aside.rule.examples().unwrap().is_empty());
}

#[test]
fn edits_combine() {
    let (mut apt, preview) = mended(&Edit::set_aside("file", "generated", ["lock"]));
    assert!(!preview.is_sufficient());
    let edit = Edit::move_under("file", "file", ["generated"]);
    assert!(
        apt.reopen_repair()
            .unwrap()
            .apply(&edit)
            .unwrap()
            .is_sufficient()
    );
    assert_eq!(covered(&apt.rules()), POSITIVES);
}

#[test]
fn without_an_edit_the_rules_fall_apart() {
    let mut apt = learned();
    apt.teach(["lock", "vim"], Answer::No).unwrap();
    assert_eq!(apt.next_question(), None);
    assert_eq!(
        rules(&apt),
        ["c editor edits", "h editor edits", "md vim edits"]
    );
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut apt = learned();
    let mut repair = apt.report(["lock", "vim"]).unwrap().unwrap();
    for (edit, message) in [
        (
            Edit::cluster("size", "big", ["c"]),
            "no variable is called `size`",
        ),
        (
            Edit::link("r", "file", "user", [("c", "me")]),
            "no variable is called `user`",
        ),
        (
            Edit::link("edits", "program", "file", [("vim", "c")]),
            "the name `edits` is taken",
        ),
        (
            Edit::cluster("file", "code", ["c"]),
            "the name `code` is taken",
        ),
        (
            Edit::cluster("file", "source", ["c", "rs"]),
            "no class or value is called `rs`",
        ),
        (
            Edit::move_under("file", "code", ["text"]),
            "`text` would be under itself",
        ),
        (
            Edit::rename("shows", "r", [("less", "c")]),
            "`shows` is not part of the rule",
        ),
        (
            Edit::rename("edits", "r", [("vim", "png")]),
            "`edits` does not link `vim` to `png`",
        ),
        (
            Edit::require_relation("owns"),
            "no relation is called `owns`",
        ),
    ] {
        assert_eq!(repair.apply(&edit).unwrap_err().to_string(), message);
    }
    assert_eq!(apt.theory(), &theory());
}
