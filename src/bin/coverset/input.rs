//! Where items come from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use coverset::concept::{Framing, StreamError};
use coverset::learner::MAX_ITEMS;
use coverset::{Error, Escaped};
use memchr::{memchr, memchr_iter, memrchr};

use crate::{files, output, progress};

/// The path that means standard input.
pub(crate) const STDIN: &str = "-";

/// The list at `path`, to be read as it comes.
pub(crate) fn open(path: &Path, framing: Framing) -> Result<Box<dyn Read>> {
    if path == Path::new(STDIN) {
        return Ok(stream(io::stdin().lock(), framing));
    }
    let file = File::open(path).with_context(|| cannot_read(path))?;
    Ok(stream(file, framing))
}

/// Lines are text, in whatever encoding a byte-order mark names. Between NULs, every byte is data.
fn stream(bytes: impl Read + 'static, framing: Framing) -> Box<dyn Read> {
    match framing {
        Framing::Lines => Box::new(Lines {
            text: files::decoded(bytes),
            has_newline: false,
            returns: 0,
            last: None,
        }),
        Framing::Nul => Box::new(bytes),
    }
}

/// Text that fails at its end if it was not in lines. Taken for one long item, such a list would be
/// selected or left as a whole.
struct Lines<R> {
    text: R,
    has_newline: bool,
    returns: usize,
    last: Option<u8>,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.text.read(buffer)?;
        let fresh = &buffer[..len];
        self.last = fresh.last().copied().or(self.last);
        self.has_newline = self.has_newline || fresh.contains(&b'\n');
        if !self.has_newline {
            self.returns += fresh.iter().filter(|&&byte| byte == b'\r').count();
        }
        let fault = match self.last {
            _ if len > 0 || buffer.is_empty() => return Ok(len),
            Some(b'\0') => "its items end in NUL; add -0",
            last if !self.has_newline && self.returns > usize::from(last == Some(b'\r')) => {
                r"its lines end in a lone CR; convert them with tr '\r' '\n'"
            }
            _ => return Ok(0),
        };
        Err(io::Error::new(io::ErrorKind::InvalidData, fault))
    }
}

/// A whole list, ready for [`Framing::split`].
pub(crate) fn read_list(path: &Path, framing: Framing) -> Result<Vec<u8>> {
    let input = open(path, framing)?;
    progress::during("Reading the items", || read_records(input, framing))
        .with_context(|| cannot_read(path))
}

/// Checks the limits as it reads, so that an endless input is refused before memory runs out.
fn read_records(mut input: impl Read, framing: Framing) -> Result<Vec<u8>> {
    const CHUNK_LEN: u64 = 1 << 20;
    let terminator = framing.terminator();
    let (mut list, mut count, mut start) = (Vec::new(), 0, 0);
    loop {
        let before = list.len();
        if input.by_ref().take(CHUNK_LEN).read_to_end(&mut list)? == 0 {
            return Ok(list);
        }
        let chunk = &list[before..];
        let end = before + memchr(terminator, chunk).unwrap_or(chunk.len());
        ensure!(
            end - start <= Framing::MAX_RECORD_LEN,
            StreamError::RecordTooLong
        );
        start = memrchr(terminator, chunk).map_or(start, |last| before + last + 1);
        count += memchr_iter(terminator, chunk).count();
        ensure!(count <= MAX_ITEMS, Error::TooManyItems { limit: MAX_ITEMS });
    }
}

fn cannot_read(path: &Path) -> String {
    if path == Path::new(STDIN) {
        "cannot read the input".into()
    } else {
        format!("cannot read {}", path.display())
    }
}

/// The names in the current directory, sorted, as a list.
pub(crate) fn list_directory(framing: Framing) -> Result<Vec<u8>> {
    let names = fs::read_dir(".").and_then(|entries| {
        let names = entries.map(|entry| Ok(entry?.file_name().into_encoded_bytes()));
        names.collect::<io::Result<Vec<_>>>()
    });
    let mut names = names.context("cannot list the current directory")?;
    names.sort_unstable();

    let mut list = Vec::new();
    for name in names {
        // Printed as a line, a name with a line break in it would read as the names of other files.
        if framing
            .split(&name)
            .map(|record| record.as_bytes())
            .eq([&name[..]])
        {
            list.extend(name);
            list.push(framing.terminator());
        } else {
            output::note(format_args!("left out `{}`, which needs -0", Escaped(name)));
        }
    }
    Ok(list)
}
