//! Reading a corpus of tables, in the format of `benches/corpus/tables/README.md`.

use std::fs;
use std::path::Path;

use coverset::table::{Filter, Format, Reader, Record, Table};
use coverset::{Answer, Learner};
use serde::Deserialize;

/// A table, and the selections to learn on it.
pub(crate) struct Pool {
    pub(crate) table: Table,
    pub(crate) tasks: Vec<Task>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Task {
    pub(crate) pool: String,
    pub(crate) prototype: usize,
    positive: Vec<usize>,
    #[serde(skip)]
    pub(crate) truth: Vec<bool>,
}

/// The pools of a corpus, if they are tables.
pub(crate) fn load(directory: &Path) -> Option<Vec<Pool>> {
    let tasks = fs::read_to_string(directory.join("tasks.jsonl")).ok()?;
    let tasks = tasks
        .lines()
        .map(|line| serde_json::from_str::<Task>(line).ok());
    let tasks: Vec<_> = tasks.collect::<Option<_>>()?;
    let pool = |tasks: &[Task]| {
        let read = |format: Format| {
            let text =
                fs::read(directory.join(format!("pools/{}.{format}", tasks[0].pool))).ok()?;
            Some(
                Reader::new(format)
                    .read(text)
                    .expect("the table is well formed"),
            )
        };
        let table = read(Format::Csv)
            .or_else(|| read(Format::JsonLines))
            .expect("the table is there");
        let mut tasks = tasks.to_vec();
        for task in &mut tasks {
            task.truth = vec![false; table.records().len()];
            task.positive.iter().for_each(|&row| task.truth[row] = true);
        }
        Pool { table, tasks }
    };
    Some(tasks.chunk_by(|a, b| a.pool == b.pool).map(pool).collect())
}

impl Pool {
    /// A learner with no answers.
    pub(crate) fn learner(&self) -> Learner<Record<'_>, Filter> {
        Learner::of_rows(self.table.columns(), self.table.records())
            .expect("the table is within the limits")
    }

    /// Each task's truth, with a learner that has been shown its prototype.
    pub(crate) fn starts(&self) -> impl Iterator<Item = (Learner<Record<'_>, Filter>, &[bool])> {
        let blank = self.learner();
        // Its copies share the terms that this mines.
        blank.concept();
        self.tasks.iter().map(move |task| {
            let mut learner = blank.clone();
            learner
                .teach(blank.items()[task.prototype], Answer::Yes)
                .expect("it is the first answer");
            (learner, &*task.truth)
        })
    }
}
