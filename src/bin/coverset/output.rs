//! Standard output and standard error.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use bstr::ByteSlice;
use coverset::Escaped;
use coverset::concept::{Framing, Record};

/// The most bytes of an item that a message shows.
const MAX_BRIEF_LEN: usize = 200;

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Standard output, for whole records that end as `framing` says.
///
/// A pipe or a file gets the bytes untouched. A terminal gets each record escaped, on its own line.
pub(crate) fn stdout(framing: Framing) -> Box<dyn Write> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() {
        Box::new(Escaping {
            out: stdout,
            framing,
        })
    } else {
        Box::new(stdout)
    }
}

/// Prints each item in the bytes that it came in.
pub(crate) fn print_items<'a>(
    mut items: impl Iterator<Item = Record<'a>>,
    framing: Framing,
) -> io::Result<()> {
    let (mut out, mut batch) = (stdout(framing), Vec::new());
    items.try_for_each(|item| {
        if batch.len() > 64 << 10 {
            out.write_all(&batch)?;
            batch.clear();
        }
        item.write_to(&mut batch)
    })?;
    out.write_all(&batch)?;
    out.flush()
}

/// Prints lines of text, escaped if they go to a terminal.
pub(crate) fn print_lines(lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let mut out = BufWriter::new(io::stdout().lock());
    for line in lines {
        if is_terminal {
            writeln!(out, "{}", Escaped(line.to_string()))?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    out.flush()
}

/// As much of an item as a message has room for, escaped.
pub(crate) fn brief(item: &[u8]) -> String {
    let ends = item.char_indices().map(|(_, end, _)| end);
    let len = ends
        .take_while(|&end| end <= MAX_BRIEF_LEN)
        .last()
        .unwrap_or(0);
    let more = if len < item.len() { "…" } else { "" };
    format!("{}{more}", Escaped(&item[..len]))
}

/// Tells the user of an error or a doubt, on one line of standard error.
pub(crate) fn note(message: impl Display) {
    let message = Escaped(message.to_string()).to_string();
    to_stderr(&format!("coverset: {message}\n"));
    NOTES.with_borrow_mut(|notes| notes.push(message));
}

/// The notes since the last call, for a full screen that is about to hide them.
pub(crate) fn take_notes() -> Vec<String> {
    NOTES.take()
}

pub(crate) fn to_stderr(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A number with its noun, such as `1 item` or `2 items`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Escaping<W> {
    out: W,
    framing: Framing,
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for record in self.framing.split(bytes) {
            writeln!(self.out, "{}", Escaped(record))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
