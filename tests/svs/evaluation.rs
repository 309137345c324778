//! The ten concepts of the paper's Table 11.

use coverset::Svs;
use coverset::svs::{ExtraRule, Settings};
use serde::Deserialize;

#[derive(Deserialize)]
struct Task {
    prototype: String,
    positive: Vec<usize>,
}

/// `questions/errors` for each concept. The prototype is given first, and is not counted.
fn table_11(settings: Settings) -> String {
    let run = |line| {
        let task: Task = serde_json::from_str(line).unwrap();
        let mut svs = Svs::with_settings(&task.prototype, settings).unwrap();
        let (mut questions, mut errors) = (0, 0);
        for (at, name) in crate::names().enumerate() {
            let truth = task.positive.contains(&at);
            let decision = svs.decide(name, &mut |_: &str| truth).unwrap();
            questions += usize::from(decision.was_asked());
            errors += usize::from(decision.is_positive() != truth);
        }
        format!("{questions}/{errors}")
    };
    let tasks = include_str!("../../benches/corpus/baltes/tasks.jsonl").lines();
    tasks.map(run).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_answer_rule() {
    let row = "20/0 28/9 39/0 42/0 33/24 47/0 44/0 35/0 26/2 35/0";
    assert_eq!(
        table_11(Settings::as_published().extra_rule(ExtraRule::Answer)),
        row
    );
}

/// Tests 7, 9 and 10 no longer ask about the prototype when it comes round again.
#[test]
fn recalled_answers() {
    let row = "20/0 28/9 39/0 42/0 33/24 47/0 43/0 35/0 25/2 34/0";
    assert_eq!(table_11(Settings::default().prevent_splitting(false)), row);
}

#[test]
fn the_defaults() {
    let row = "20/0 29/9 38/0 41/0 33/25 34/0 26/0 39/0 25/2 38/0";
    assert_eq!(table_11(Settings::default()), row);
}

#[test]
fn the_matched_side_rule() {
    let row = "20/0 28/9 39/0 42/0 26/28 43/4 44/0 35/0 26/2 27/9";
    assert_eq!(table_11(Settings::as_published()), row);
}
