//! Asking for a line.

use std::io::{self, Write};

use anyhow::{Result, ensure};

/// The reply, trimmed. The end of the input is an error, so that it never passes for consent.
pub(crate) fn ask(prompt: &str) -> Result<String> {
    let mut out = io::stdout();
    write!(out, "{prompt} ")?;
    out.flush()?;
    let mut reply = String::new();
    ensure!(
        io::stdin().read_line(&mut reply)? > 0,
        "the input ended before a reply"
    );
    Ok(reply.trim().into())
}

pub(crate) fn confirm(question: &str) -> Result<bool> {
    let reply = ask(&format!("{question} [y/N]"))?.to_lowercase();
    Ok(matches!(reply.as_str(), "y" | "yes"))
}
