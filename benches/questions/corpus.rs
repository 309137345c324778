//! Reading a corpus in the format of `benches/corpus/README.md`.

use std::fs;
use std::path::Path;

use coverset::{Answer, Learner};
use serde::Deserialize;

/// A pool of items, and the selection to learn.
#[derive(Clone, Deserialize)]
pub(crate) struct Task {
    pub(crate) id: String,
    pub(crate) family: String,
    pub(crate) prototype: String,
    pub(crate) pool: String,
    source: String,
    positive: Vec<usize>,
    #[serde(skip)]
    pub(crate) items: Vec<String>,
    #[serde(skip)]
    pub(crate) truth: Vec<bool>,
}

pub(crate) fn load(directory: &Path) -> Vec<Task> {
    let read = |name: &str| {
        let path = directory.join(name);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    };
    let task = |line: &str| {
        let mut task: Task = serde_json::from_str(line).expect("each line is a task");
        task.items = read(&format!("pools/{}.txt", task.pool))
            .lines()
            .map(String::from)
            .collect();
        task.truth = vec![false; task.items.len()];
        task.positive
            .iter()
            .for_each(|&index| task.truth[index] = true);
        task
    };
    read("tasks.jsonl").lines().map(task).collect()
}

impl Task {
    /// The first word of the source, such as `owner/repository`.
    #[allow(dead_code, reason = "the trainer uses it")]
    pub(crate) fn project(&self) -> &str {
        self.source
            .split([' ', ':', ','])
            .next()
            .unwrap_or_default()
    }

    /// The index of the prototype or, if the pool lacks it, of another item that belongs.
    #[allow(dead_code, reason = "the trainer uses it")]
    pub(crate) fn example(&self) -> usize {
        let index = self.items.iter().position(|item| *item == self.prototype);
        index.unwrap_or(self.positive[0])
    }

    /// A learner that has been shown the prototype.
    pub(crate) fn learner(&self) -> Learner<&String> {
        let mut learner = Learner::new(&self.items).expect("the pool is within the limits");
        learner
            .teach(&self.prototype, Answer::Yes)
            .expect("it is the first answer");
        learner
    }

    /// The indices of the items that `selects` gets wrong.
    pub(crate) fn wrong(&self, mut selects: impl FnMut(&str) -> bool) -> Vec<usize> {
        (0..self.items.len())
            .filter(|&index| selects(&self.items[index]) != self.truth[index])
            .collect()
    }
}
