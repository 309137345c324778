//! Floors on the shipped corpus, a little under the figures in `docs/benchmarks/questions.md`.

use std::path::Path;

use crate::corpus::{self, Task};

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
        task.answer_until_stop(&mut learner);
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
    assert!(questions.iter().sum::<usize>() <= 200, "{questions:?}");
    assert!(wrong.iter().sum::<usize>() <= 5, "{wrong:?}");
}

#[test]
fn most_real_tasks_end_exact() {
    let tasks = tasks("open");
    let exact = |wrong: &[usize]| wrong.iter().filter(|&&wrong| wrong == 0).count();
    let (_, wrong) = outcomes(&tasks, Some(10));
    assert!(exact(&wrong) >= 22, "{wrong:?}");
    let (questions, wrong) = outcomes(&tasks, None);
    assert!(
        exact(&wrong) >= 26 && wrong.iter().sum::<usize>() <= 90,
        "{wrong:?}"
    );
    assert!(
        questions.iter().sum::<usize>() <= 20 * tasks.len(),
        "{questions:?}"
    );
}
