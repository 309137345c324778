//! Pools too large to reason about whole.

use coverset::{Answer, Learner};

use crate::checks::snapshot;
use crate::{assert_selects, reader, shown};

/// 30,000 log lines, 20 of them about a fan and 20 about a disk.
fn lines() -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(3);
    let line = |number: usize| {
        let message = match number % 1500 {
            700 => format!("CRIT fan {} stopped", rng.u8(..)),
            900 => format!("CRIT disk {} is failing", rng.u8(..)),
            _ => format!(
                "{} request {} served",
                ["INFO", "DEBUG", "WARN"][rng.usize(..3)],
                rng.u16(..)
            ),
        };
        format!("{number} {message}")
    };
    (0..30_000).map(line).collect()
}

fn learns(lines: &[String], mut belongs: impl Fn(&str) -> bool) {
    let mut learner = shown(lines, lines.iter().rfind(|line| belongs(line)).unwrap());
    learner.run(&mut belongs).unwrap();
    assert_selects(&learner, belongs);
    assert!(learner.transcript().questions() < 40);
}

#[test]
fn rare_groups_are_learned() {
    let lines = lines();
    learns(&lines, |line| line.contains("fan"));
    learns(&lines, |line| line.contains("CRIT"));

    // Nothing ties the one group to the other, so it takes the outline to find it.
    let truth: Vec<_> = lines
        .iter()
        .map(|line| line.contains("WARN") || line.contains("disk"))
        .collect();
    let learner = shown(
        &lines,
        lines.iter().find(|line| line.contains("WARN")).unwrap(),
    );
    assert_eq!(reader::weak(learner, &truth).wrong, 0);
}

#[test]
fn undo_and_replay_find_the_same_sample() {
    let lines = lines();
    let mut learner = shown(&lines, &lines[29_200]);
    let before = snapshot(&learner);
    for text in [lines[29_400].as_str(), "not in the pool"] {
        learner.teach(text, Answer::No).unwrap();
        assert!(!learner.concept().matches(text));
    }
    let replayed = Learner::resume(&lines, learner.transcript().clone()).unwrap();
    assert_eq!(snapshot(&replayed), snapshot(&learner));
    learner.undo();
    learner.undo();
    assert_eq!(snapshot(&learner), before);
}

#[test]
fn very_long_items_are_matched_whole() {
    let long = |end: &str| "ab ".repeat(100_000) + end;
    let items = [
        long("x.log"),
        long("y.txt"),
        long("z.log"),
        "a.log".into(),
        "b.txt".into(),
    ];
    learns(&items, |item| item.ends_with(".log"));
}

#[test]
fn a_rare_group_is_learned_among_identifiers() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut id = || (0..8).map(|_| rng.lowercase()).collect::<String>();
    let line = |number: usize| {
        let message = match number % 10_000 {
            7 => "CRIT fan stopped",
            _ => "INFO request served",
        };
        format!(
            "user={} pod={} trace={} {message} span={}",
            id(),
            id(),
            id(),
            id()
        )
    };
    let lines: Vec<_> = (0..60_000).map(line).collect();
    learns(&lines, |line| line.contains("CRIT"));
}

#[test]
fn only_names_are_as_long_as_a_very_deep_path() {
    let path = |number: usize| format!("{}{}/f{number}", "a/".repeat(2000), number % 3);
    let paths: Vec<_> = (0..18).map(path).collect();
    let mut learner = shown(&paths, &paths[0]);
    learner.run(&mut |path: &str| path.contains("/0/")).unwrap();
    let mut terms = learner.concept().include().iter();
    assert!(terms.all(|term| term.as_literal().is_some() || term.to_string().len() < 1000));
}
