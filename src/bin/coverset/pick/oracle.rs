//! Putting the questions to a shell command.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use coverset::learner::{Bound, MAX_ANSWERS};
use coverset::{Answer, Fallible, RunError};

use super::session::Session;
use super::subject::Subject;
use crate::{output, progress};

/// The exit code with which `git bisect run` skips.
const SKIP: i32 = 125;
/// How many questions may go by without a yes, unless `--max-questions` says otherwise.
const MAX_SEARCH: usize = 500;
/// How many a run with a check asks, unless `--max-questions` says otherwise. Without a limit, an
/// oracle that follows no pattern would be asked about everything.
const MAX_CHECKED: usize = 2000;
/// Makes the shell's input its `$1`, since an argument can hold no more than 128 KiB. The full stop
/// keeps the newlines at its end.
const PREAMBLE: &str = r#"set -- "$(command -p cat; echo .)"; set -- "${1%.}"; exec </dev/null; "#;

/// Asks until the learner is settled, but until this run has asked `least`, and no more than `most`.
pub(super) fn ask<S: Subject>(
    session: &mut Session<S>,
    command: &OsStr,
    least: usize,
    most: Option<usize>,
) -> Result<()> {
    progress::during("Asking the oracle", || {
        while let asked = session.asked()
            && (asked < least
                || most.is_none_or(|most| asked < most) && !session.learner.is_settled())
            && let Some(question) = session.learner.next_question()
        {
            ensure!(
                asked < MAX_SEARCH || most.is_some() || session.has_start(),
                "the oracle has said yes to none of {MAX_SEARCH} items; \
                 give an example that belongs, or search on with --max-questions N"
            );
            let answer = classify(command, session.subject.item(question.index()))?;
            session.learner.answer(question.index(), answer)?;
            session.save()?;
        }
        Ok(())
    })
}

/// Asks about the outline and then at random, until at most `share` of each side can be wrong or
/// this run has asked `most`.
pub(super) fn check<S: Subject>(
    session: &mut Session<S>,
    command: &OsStr,
    share: f64,
    most: Option<usize>,
) -> Result<Bound> {
    let mut checker = session.learner.clone();
    let left = most.unwrap_or(MAX_CHECKED).saturating_sub(session.asked());
    let room = MAX_ANSWERS.saturating_sub(session.steps() + 1);
    let transcript = checker.transcript();
    let budget = transcript.budget();
    checker.set_budget(Some(transcript.questions() + left.min(room)));

    // The session follows the check answer by answer, so that its file does.
    let mut oracle = Fallible(|&index: &usize| -> Result<Answer> {
        let answer = classify(command, session.subject.item(index))?;
        session.learner.answer(index, answer)?;
        session.save()?;
        Ok(answer)
    });
    let bound = progress::during("Checking", || checker.check(&mut oracle, share));
    let bound = bound.map_err(|error| match error {
        RunError::Oracle { source, .. } => source,
        error => anyhow::anyhow!("{error}"),
    })?;
    checker.set_budget(budget);
    session.learner = checker;
    Ok(bound)
}

pub(super) fn classify(command: &OsStr, item: &[u8]) -> Result<Answer> {
    run(command, item).with_context(|| format!("the oracle failed on `{}`", output::brief(item)))
}

fn run(command: &OsStr, item: &[u8]) -> Result<Answer> {
    let mut script = OsString::from(PREAMBLE);
    script.push(command);
    let mut shell = Command::new("sh")
        .args(["-c".as_ref(), &*script, "oracle".as_ref()])
        .stdin(Stdio::piped())
        // Standard output is for the selection alone.
        .stdout(io::stderr())
        .spawn()?;
    if let Some(mut input) = shell.stdin.take() {
        // No shell variable can hold a NUL.
        let text: Vec<_> = item.iter().copied().filter(|&byte| byte != 0).collect();
        // A shell that stops reading has failed, and its status says so.
        let _ = input.write_all(&text);
    }
    let status = shell.wait()?;
    match status.code() {
        Some(0) => Ok(Answer::Yes),
        Some(1) => Ok(Answer::No),
        Some(SKIP) => Ok(Answer::Skip),
        _ => bail!("{status}, where 0 is yes, 1 is no and {SKIP} is skip"),
    }
}
