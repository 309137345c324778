//! Skips, failures, corrections and groups.

use coverset::apt::{Apt, Edit, Error, Example, Theory, Verdict};
use coverset::taxonomy::Taxonomy;
use coverset::{Answer, Fallible, RunError};

use crate::worked::{belongs, learned, rules, seeded, theory};
use crate::{ask_all, shown};

#[test]
fn a_verdict_says_whether_it_was_answered() {
    let apt = learned();
    assert_eq!(apt.verdict(["h", "vim"]), Ok(Verdict::Answered(true)));
    assert_eq!(apt.verdict(["c", "less"]), Ok(Verdict::Answered(false)));
    assert_eq!(
        apt.verdict(["lock", "nano"]),
        Ok(Verdict::Covered { rule: 1 })
    );
    assert_eq!(apt.verdict(["png", "vim"]), Ok(Verdict::Uncovered));
    assert!(Verdict::Answered(false).is_answered() && !Verdict::Uncovered.is_answered());
}

#[test]
fn a_skip_brings_another_example_for_the_same_step() {
    let mut apt = seeded(theory());
    apt.teach(["h", "vim"], Answer::Skip).unwrap();
    assert_eq!(apt.next_question().unwrap().to_string(), "lock, vim");
    apt.teach(["h", "vim"], Answer::Yes).unwrap();
    apt.teach(["h", "vim"], Answer::Skip).unwrap();
    assert_eq!(rules(&apt), ["code vim edits"]);
}

#[test]
fn skipping_everything_soon_ends_and_teaches_nothing() {
    let rows = (0..1000).map(|n| [n.to_string(), format!("{}x", n / 10), "*".into()]);
    let theory = Theory::new([("n", Taxonomy::from_rows(rows).unwrap())]).unwrap();
    let mut apt = Apt::new(theory, ["0"]).unwrap();
    apt.run(&mut Fallible(|_: &Example| Ok::<_, ()>(Answer::Skip)))
        .unwrap();
    assert_eq!(apt.answers().len(), 1 + 3);
    assert_eq!(rules(&apt), ["0"]);
}

#[test]
fn a_failed_oracle_leaves_the_question_open() {
    let mut apt = seeded(theory());
    let flaky = |e: &Example| (&e["file"] != "md").then(|| belongs(e)).ok_or("offline");
    let (item, source) = ("md, vim".to_owned(), "offline");
    assert_eq!(
        apt.run(&mut Fallible(flaky)),
        Err(RunError::Oracle { item, source })
    );
    assert_eq!(ask_all(&mut apt, belongs).len(), 6);
    assert_eq!(apt.rules(), learned().rules());
}

#[test]
fn an_answer_changes_only_on_request() {
    let mut apt = learned();
    let error = apt.teach(["md", "nano"], Answer::Yes).unwrap_err();
    assert_eq!(error.to_string(), "`md, nano` was already answered no");
    assert!(matches!(
        apt.report(["c", "vim"]),
        Err(Error::Contradiction { .. })
    ));
    apt.change_answer(["md", "nano"], Answer::Yes).unwrap();
    assert_eq!(rules(&apt), ["text editor edits"]);
}

#[test]
fn a_missed_positive_grows_a_rule_of_its_own() {
    let mut apt = learned();
    apt.teach(["md", "less"], Answer::Yes).unwrap();
    apt.teach(["png", "less"], Answer::Yes).unwrap();
    apt.run(&mut belongs).unwrap();
    assert_eq!(rules(&apt)[2..], ["md less shows", "png less"]);
}

#[test]
fn bad_examples_and_settings_are_named() {
    let mut apt = learned();
    for (result, message) in [
        (
            apt.teach(["c"], Answer::Yes),
            "expected a value for each variable, 2 in all, and found 1",
        ),
        (
            apt.teach(["code", "vim"], Answer::Yes),
            "`code` is not a value of `file`",
        ),
        (
            apt.set_pool([["c", "ed\n"]]),
            r"`ed\n` is not a value of `program`",
        ),
        (
            apt.add_explanation("shows"),
            "`shows` does not link `vim` to `c`",
        ),
        (
            apt.set_max_rules(0),
            "the seed needs room for at least one rule",
        ),
        (apt.steps(2).map(drop), "there is no rule 2 among 2"),
        (
            apt.reject_step(0, 0).map(drop),
            "there is no step 0 in a rule of 2 steps",
        ),
        (
            apt.reject_step(0, 3).map(drop),
            "there is no step 3 in a rule of 2 steps",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    assert_eq!(apt.rules(), learned().rules());
}

/// A learner that has taken hex digits for all letters and digits.
fn hex_learner(theory: Theory) -> Apt {
    let mut apt = Apt::new(theory, ["7"]).unwrap();
    let asked = ask_all(&mut apt, |e| {
        e["char"].chars().all(|c| c.is_ascii_hexdigit())
    });
    assert_eq!(shown(asked), ["0", "a", "!"]);
    apt
}

#[test]
fn members_of_different_classes_form_a_group_which_later_repairs_propose() {
    let chars = Taxonomy::builder()
        .class("any", ["alnum", "!"])
        .class("alnum", ["digit", "lower", "upper"])
        .class("digit", shown('0'..='9'))
        .class("lower", shown('a'..='z'))
        .class("upper", shown('A'..='Z'));
    let mut apt = hex_learner(Theory::new([("char", chars.build().unwrap())]).unwrap());
    let mut repair = apt.report(["g"]).unwrap().unwrap();
    assert_eq!(repair.examples().count(), 52);
    assert_eq!(shown(repair.examples().take(3)), ["a", "A", "b"]);
    assert_eq!(
        repair.level("char", 1).unwrap(),
        ["digit", "lower", "upper"]
    );
    assert_eq!(repair.level("char", 9).unwrap().len(), 62);

    let members = "digit a b c d e f A B C D E F".split(' ');
    let preview = repair
        .apply(&Edit::cluster("char", "hex", members))
        .unwrap();
    assert!(preview.is_sufficient());
    assert_eq!(apt.next_question(), None);
    assert_eq!(shown(apt.rules()), ["char is alnum and char is hex"]);
    assert_eq!(apt.rules()[0].examples().unwrap().len(), 22);

    let mut again = hex_learner(apt.theory().clone());
    let proposals = again.report(["z"]).unwrap().unwrap().proposals();
    assert_eq!(proposals[0], Edit::require_class("char", "hex"));
}

#[test]
fn the_lists_are_lifted_to_the_coarsest_level_that_parts_them() {
    let rows = ["a1 a", "b1 b", "b2 b", "c1 c", "c2 c", "d1 d"];
    let rows = rows.map(|row| row.split(' ').chain(["*"]));
    let theory = Theory::new([("x", Taxonomy::from_rows(rows).unwrap())]).unwrap();
    let mut apt = Apt::new(theory, ["a1"]).unwrap();
    apt.run(&mut |_: &Example| true).unwrap();
    let mut repair = apt.report(["c2"]).unwrap().unwrap();
    assert_eq!(
        shown(repair.proposals()),
        [
            "require that x is new1: a, b",
            "require that x is new1: a, b, d"
        ]
    );
    repair.teach(["c1"], Answer::Yes).unwrap();
    let contrast = repair.contrasts().remove(0);
    assert_eq!(contrast.positive, ["a1", "b1", "c1"]);
    assert_eq!(contrast.negative, ["c2"]);
}

#[test]
fn a_repaired_rule_with_no_positive_appears_once_it_has_one() {
    let mut apt = learned();
    let edit = Edit::link("locks", "program", "file", [("nano", "lock")]);
    apt.reject_step(1, 2).unwrap().apply(&edit).unwrap();
    for (example, answer) in [
        (["lock", "vim"], Answer::No),
        (["h", "vim"], Answer::No),
        (["c", "nano"], Answer::Skip),
    ] {
        apt.change_answer(example, answer).unwrap();
    }
    assert_eq!(shown(ask_all(&mut apt, |_| true)), ["lock, nano"]);
    assert_eq!(rules(&apt)[0], "lock nano edits locks");
}

/// Source files for anyone, which took in `lock` one step before it took in other users.
fn two_steps_too_far(pool: Option<&[[&str; 2]]>) -> Apt {
    let files = Taxonomy::builder()
        .class("any", ["code", "png"])
        .class("code", ["c", "h", "lock"]);
    let users = Taxonomy::builder().class("anyone", ["ann", "bob", "cy"]);
    let variables = [("file", files), ("user", users)].map(|(v, tree)| (v, tree.build().unwrap()));
    let mut apt = Apt::new(Theory::new(variables).unwrap(), ["c", "ann"]).unwrap();
    if let Some(pool) = pool {
        apt.set_pool(pool).unwrap();
    }
    apt.run(&mut is_source).unwrap();
    assert_eq!(rules(&apt), ["code anyone"]);
    apt
}

fn is_source(example: &Example) -> bool {
    matches!(&example["file"], "c" | "h")
}

#[test]
fn a_report_asks_whether_an_earlier_step_is_at_fault() {
    let pool = [["h", "ann"], ["h", "bob"], ["lock", "bob"], ["lock", "ann"]];
    for pool in [None, Some(&pool[..])] {
        let mut apt = two_steps_too_far(pool);
        let mut repair = apt.report(["lock", "bob"]).unwrap().unwrap();
        assert_eq!(repair.rule().to_string(), "file is code");
        assert_eq!(repair.next_question().unwrap().to_string(), "lock, ann");
        repair.run(&mut is_source, 1).unwrap();
        assert_eq!(repair.rule().to_string(), "file is code and user is ann");

        let edit = repair.proposals().remove(0).named("source");
        assert_eq!(edit, Edit::cluster("file", "source", ["c", "h"]));
        repair.apply(&edit).unwrap();
        assert_eq!(apt.next_question(), None);
        assert_eq!(rules(&apt), ["source anyone"]);
    }
}

#[test]
fn the_blame_stays_if_the_earlier_steps_pass_the_check() {
    for answer in [Answer::Yes, Answer::Skip] {
        let mut apt = two_steps_too_far(None);
        let mut repair = apt.report(["lock", "bob"]).unwrap().unwrap();
        repair.teach(["lock", "ann"], answer).unwrap();
        assert_eq!(repair.rule().to_string(), "file is code");
        let question = repair.next_question().unwrap();
        assert!(repair.examples().any(|example| example == question));
    }
}

#[test]
fn proposals_still_part_the_answers_after_a_move_takes_the_previous_class_away() {
    let mut apt = learned();
    let mut repair = apt.report(["lock", "vim"]).unwrap().unwrap();
    repair
        .apply(&Edit::move_under("file", "prose", ["c"]))
        .unwrap();
    assert_eq!(repair.contrasts()[0].positive, ["h"]);
    let proposals = repair.proposals();
    assert!(proposals.contains(&Edit::move_under("file", "text", ["lock"])));
    for edit in proposals {
        assert!(repair.preview(&edit).unwrap().is_sufficient(), "{edit}");
    }
}
