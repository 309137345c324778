//! Which files a task is for. This is all the code that embeds the library.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};
use coverset::concept::Part;
use coverset::learner::Transcript;
use coverset::{Answer, Escaped, Learner};
use serde::{Deserialize, Serialize};

use crate::prompt;

/// The answers about a task's files. The concept is learned afresh from them for each directory.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Focus {
    answers: Transcript,
    /// The escaped names that earlier runs have dealt with.
    seen: BTreeSet<String>,
}

impl Focus {
    /// Records an answer for the file's name, in whatever directory, in place of any earlier one.
    pub(crate) fn set(&mut self, file: &Path, answer: Answer) -> Result<()> {
        let name =
            (file.file_name()).with_context(|| format!("{} is not a file", file.display()))?;
        let mut learner = Learner::<&OsStr>::resume([], self.answers.clone())?;
        for (earlier, _) in self.answers.answers() {
            if Part::BaseName.of(earlier) == name.as_encoded_bytes() {
                learner.change_answer(earlier, answer)?;
            }
        }
        learner.change_answer(name, answer)?;
        self.answers = learner.transcript().clone();
        Ok(())
    }

    /// Asks the user what is needed to sort `files`, and returns a learner with a verdict for each.
    ///
    /// `keep` is called after every change, so that no answer is lost.
    pub(crate) fn sort<'f>(
        &mut self,
        files: &'f [OsString],
        example: &str,
        mut keep: impl FnMut(&Self) -> Result<()>,
    ) -> Result<Learner<&'f OsString>> {
        let mut learner = Learner::resume(files, self.answers.clone())?;
        // A task that is called meets `backup/a.c`, where a run of its own meets `a.c`.
        let by_name: HashMap<_, _> = (self.answers.answers())
            .filter(|&(_, answer)| answer != Answer::Skip)
            .map(|(file, answer)| (Part::BaseName.of(file), answer))
            .collect();
        for file in files {
            if let Some(&answer) = by_name.get(Part::BaseName.of(file.as_encoded_bytes()))
                && !learner.verdict(file).is_answered()
            {
                learner.change_answer(file, answer)?;
            }
        }
        while let Some(index) = self.next_question(&learner) {
            // The files stay unseen, so that the next run takes up the questions that are left.
            let Some(answer) = ask(&files[index], example)? else {
                return Ok(learner);
            };
            learner.answer(index, answer)?;
            self.answers = learner.transcript().clone();
            keep(self)?;
        }
        self.seen
            .extend(files.iter().map(|file| Escaped(file).to_string()));
        keep(self)?;
        Ok(learner)
    }

    /// The first run learns the concept. Later ones ask only about new files that are in doubt.
    fn next_question(&self, learner: &Learner<&OsString>) -> Option<usize> {
        let best = learner.next_question().map(|question| question.index());
        if self.seen.is_empty() {
            return best.filter(|_| !learner.is_settled());
        }
        let least_sure = learner.review().map(|(index, _)| index);
        best.into_iter().chain(least_sure).find(|&index| {
            let file = learner.items()[index];
            !self.seen.contains(&Escaped(file).to_string()) && learner.verdict(file).is_doubtful()
        })
    }
}

/// `None` means that the user has had enough questions.
fn ask(file: &OsStr, example: &str) -> Result<Option<Answer>> {
    let (file, example) = (Escaped(file), Escaped(example));
    let question = format!("Should I handle {file} like {example}? [yes/no/done]");
    loop {
        match prompt::ask(&question)?.to_lowercase().as_str() {
            "y" | "yes" => return Ok(Some(Answer::Yes)),
            "n" | "no" => return Ok(Some(Answer::No)),
            "d" | "done" => return Ok(None),
            _ => {}
        }
    }
}
