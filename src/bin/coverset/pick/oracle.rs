//! Putting the questions to a shell command.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use coverset::Answer;

use super::selection::{Quota, Selection};
use crate::{output, progress};

/// The exit code with which `git bisect run` skips.
const SKIP: i32 = 125;
/// How many questions may go by without a yes, unless `--max-questions` says otherwise.
const MAX_SEARCH: usize = 500;
/// Makes the shell's input its `$1`, since an argument can hold no more than 128 KiB. The full stop
/// keeps the newlines at its end.
const PREAMBLE: &str = r#"set -- "$(command -p cat; echo .)"; set -- "${1%.}"; exec </dev/null; "#;

pub(super) fn ask(selection: &mut Selection, command: &OsStr, quota: Quota) -> Result<()> {
    ensure!(
        selection.can_start(),
        "--svs needs an example to start from"
    );
    progress::during("Asking the oracle", || {
        while let Some(question) = selection.question(quota)? {
            ensure!(
                selection.asked() < MAX_SEARCH || !quota.is_endless() || selection.has_example(),
                "the oracle has said yes to none of {MAX_SEARCH} items; \
                 give an example that belongs, or search on with --max-questions N"
            );
            output::to_stderr(&selection.take_trace());
            let item = selection.items()[question.index].as_bytes();
            let answer = classify(command, item)
                .with_context(|| format!("the oracle failed on `{}`", output::brief(item)))?;
            selection.answer(question.index, answer)?;
            // Asked again after an undo, the oracle would only say the same.
            selection.forget_steps();
        }
        Ok(())
    })
}

fn classify(command: &OsStr, item: &[u8]) -> Result<Answer> {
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
