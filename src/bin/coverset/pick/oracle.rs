//! Putting the questions to a shell command.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use coverset::{Answer, Escaped};

use super::selection::{Quota, Selection};
use crate::{output, progress};

/// The exit code with which `git bisect run` skips.
const SKIP: i32 = 125;

pub(super) fn ask(selection: &mut Selection, command: &OsStr, quota: Quota) -> Result<()> {
    ensure!(
        selection.can_start(),
        "--svs needs an example to start from"
    );
    progress::during("Asking the oracle", || {
        while let Some(question) = selection.question(quota)? {
            output::to_stderr(&selection.take_trace());
            let item = selection.items()[question.index].as_bytes();
            let answer = classify(command, item)
                .with_context(|| format!("the oracle failed on `{}`", Escaped(item)))?;
            selection.answer(question.index, answer)?;
            // Asked again after an undo, the oracle would only say the same.
            selection.forget_steps();
        }
        Ok(())
    })
}

fn classify(command: &OsStr, item: &[u8]) -> Result<Answer> {
    let status = Command::new("sh")
        .args([
            "-c".as_ref(),
            "--".as_ref(),
            command,
            "oracle".as_ref(),
            item.to_os_str()?,
        ])
        .stdin(Stdio::null())
        // Standard output is for the selection alone.
        .stdout(io::stderr())
        .status()?;
    match status.code() {
        Some(0) => Ok(Answer::Yes),
        Some(1) => Ok(Answer::No),
        Some(SKIP) => Ok(Answer::Skip),
        _ => bail!("{status}, where 0 is yes, 1 is no and {SKIP} is skip"),
    }
}
