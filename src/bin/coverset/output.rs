//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use coverset::Escaped;
use coverset::concept::{Framing, Record};

/// Standard output, for records that end as `framing` says.
///
/// A pipe or a file gets the bytes untouched. A terminal gets each record escaped, on its own line.
pub(crate) fn stdout(framing: Framing) -> Box<dyn Write> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() {
        Box::new(Escaping {
            out: stdout,
            framing,
            record: Vec::new(),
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
    let mut out = BufWriter::with_capacity(64 << 10, stdout(framing));
    items.try_for_each(|item| item.write_to(&mut out))?;
    out.flush()
}

pub(crate) fn print_lines(lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
    let mut out = BufWriter::new(stdout(Framing::Lines));
    lines
        .into_iter()
        .try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}

/// Tells the user of an error or a doubt, on one line of standard error.
pub(crate) fn note(message: impl Display) {
    to_stderr(&format!("coverset: {}\n", Escaped(message.to_string())));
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
    /// The start of a record whose end has not been written yet.
    record: Vec<u8>,
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let terminator = self.framing.terminator();
        for piece in bytes.split_inclusive(|&byte| byte == terminator) {
            self.record.extend(piece);
            if piece.ends_with(&[terminator]) {
                let record = self.framing.split(&self.record).next();
                let text = record.map_or(&[][..], |record| record.as_bytes());
                writeln!(self.out, "{}", Escaped(text))?;
                self.record.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
