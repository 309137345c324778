//! Floors on the shipped corpus, a little under the figures in `docs/benchmarks/questions.md`.

use std::path::Path;

use crate::corpus::{self, Task};
use crate::{assert_selects, names, reader, shown};

fn tasks(directory: &str) -> Vec<Task> {
    corpus::load(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/corpus")
            .join(directory),
    )
}

/// The questions and the wrong items of each task, at the learner's own stop or the budget's.
fn outcomes(tasks: &[Task], budget: Option<usize>) -> (Vec<usize>, Vec<usize>) {
    let outcome = |task: &Task| {
        let mut learner = task.learner();
        learner.set_budget(budget);
        reader::answer_until(&mut learner, &task.truth, usize::MAX);
        (
            learner.transcript().questions(),
            task.wrong(|item| learner.concept().matches(item)).len(),
        )
    };
    tasks.iter().map(outcome).unzip()
}

#[test]
fn baltes_tasks_take_fewer_questions_than_in_his_paper() {
    let (questions, wrong) = outcomes(&tasks("baltes"), None);
    assert!(questions.iter().sum::<usize>() <= 250, "{questions:?}");
    assert!(wrong.iter().sum::<usize>() <= 5, "{wrong:?}");
}

#[test]
fn most_real_tasks_end_exact() {
    let tasks = tasks("open");
    let exact = |wrong: &[usize]| wrong.iter().filter(|&&wrong| wrong == 0).count();
    let (_, wrong) = outcomes(&tasks, Some(10));
    assert!(exact(&wrong) >= 40, "{wrong:?}");
    let (questions, wrong) = outcomes(&tasks, None);
    assert!(
        exact(&wrong) >= 48 && wrong.iter().sum::<usize>() <= 190,
        "{wrong:?}"
    );
    assert!(
        questions.iter().sum::<usize>() <= 21 * tasks.len(),
        "{questions:?}"
    );
}

#[test]
fn the_outline_leaves_few_tasks_wrong_and_opening_groups_none() {
    let tasks = tasks("open");
    let readings: Vec<_> = tasks
        .iter()
        .map(|task| reader::weak(task.learner(), &task.truth))
        .collect();
    assert!(readings.iter().filter(|reading| reading.wrong == 0).count() >= 66);
    assert!(
        readings
            .iter()
            .map(|reading| reading.screens)
            .sum::<usize>()
            <= 2 * tasks.len()
    );
    for task in tasks.iter().step_by(2) {
        assert_eq!(
            reader::thorough(task.learner(), &task.truth).wrong,
            0,
            "{}",
            task.id
        );
    }
}

fn inbox() -> Vec<String> {
    let day = |day: usize| {
        let outcome = ["passed", "passed", "failed", "cancelled"][day % 4];
        [
            format!("[CI] Build {} {outcome}", 400 + day),
            format!("Your order {} has shipped", 7300 + 17 * day),
            format!("Re: Notes from week {day}"),
        ]
    };
    (1..=20).flat_map(day).collect()
}

#[test]
fn a_plain_division_of_the_selection_is_asked_about() {
    let inbox = inbox();
    let mut learner = shown(&inbox, &inbox[0]);
    let mut routine = |subject: &str| subject.starts_with("[CI]") && !subject.ends_with("failed");
    learner.run(&mut routine).unwrap();
    assert_selects(&learner, routine);
}

#[test]
fn the_rule_for_one_line_outlives_its_numbers() {
    let mut inbox = inbox();
    inbox.push("Invoice 4471 is overdue".into());
    let mut learner = shown(&inbox, "Invoice 4471 is overdue");
    learner
        .run(&mut |subject: &str| subject.ends_with("overdue"))
        .unwrap();
    assert!(
        learner.concept().matches("Invoice 5210 is overdue"),
        "{}",
        learner.concept()
    );
}

#[test]
fn a_counter_example_narrows_what_two_examples_share() {
    let mut learner = shown(names(), "adjust.ss");
    learner.teach("FTEST2.ss", true.into()).unwrap();
    assert_eq!(learner.concept().to_string(), "*.ss");
    learner.teach("built-in_sun.ss", false.into()).unwrap();
    assert!(
        learner.selected().all(|(_, name)| name.ends_with(".ss")),
        "{}",
        learner.concept()
    );
}
