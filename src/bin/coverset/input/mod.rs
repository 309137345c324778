//! Where items come from.

pub(crate) mod fields;
pub(crate) mod mismatch;
pub(crate) mod quoting;
mod shape;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use coverset::Escaped;
use coverset::concept::{Framing, Record, StreamError};
use same_file::Handle;

use crate::{files, output, progress};
use shape::Shape;

/// The path that means standard input.
pub(crate) const STDIN: &str = "-";
/// How many items are looked at to tell what kind of list they are.
pub(crate) const SAMPLE_LEN: usize = 1000;

/// The most items in a list that is read whole.
const MAX_ITEMS: usize = 50_000_000;
/// The most bytes in such a list.
const MAX_LIST_LEN: usize = 2 << 30;
/// About what a pick needs for each item, besides its text.
const BYTES_PER_ITEM: usize = 80;
const NO_MEMORY: &str = "there is not enough memory to hold it; `pick` on a sample, then `filter`";

/// A list that has yet to be read.
pub(crate) struct Source<'a> {
    path: &'a Path,
    bytes: Box<dyn Read>,
    framing: Framing,
}

/// A list in memory.
pub(crate) struct List {
    bytes: Vec<u8>,
    framing: Framing,
    len: usize,
    /// Whether it began with a byte-order mark.
    pub(crate) was_marked: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn open(path: &'a Path, framing: Framing) -> Result<Self> {
        let bytes: Box<dyn Read> = if path == Path::new(STDIN) {
            Box::new(io::stdin().lock())
        } else {
            Box::new(File::open(path).with_context(|| cannot_read(path))?)
        };
        Ok(Self {
            path,
            bytes,
            framing,
        })
    }

    /// Fails if what is printed would be read again, without end.
    pub(crate) fn check_is_not_stdout(&self) -> Result<()> {
        let is_file = |out: &Handle| out.as_file().metadata().is_ok_and(|file| file.is_file());
        let Some(stdout) = Handle::stdout().ok().filter(is_file) else {
            return Ok(());
        };
        let ours = match self.path {
            path if path == Path::new(STDIN) => Handle::stdin().ok(),
            path => path
                .is_file()
                .then(|| Handle::from_path(path).ok())
                .flatten(),
        };
        ensure!(
            ours != Some(stdout),
            "{}: it is also the output",
            cannot_read(self.path)
        );
        Ok(())
    }

    /// The input as UTF-8, for a reader that finds its own rows.
    pub(crate) fn into_text(self) -> impl Read + use<> {
        files::decoded(self.bytes)
    }

    /// All of [`into_text`](Self::into_text).
    pub(crate) fn read_text(self) -> Result<Vec<u8>> {
        let (path, mut text) = (self.path, Vec::new());
        let len = fs::metadata(path).map_or(0, |file| file.len() as usize);
        // A table holds each row twice.
        let has_room = std::hint::black_box(&mut Vec::<u8>::new())
            .try_reserve_exact(2 * len.min(MAX_LIST_LEN))
            .is_ok();
        ensure!(has_room, "{}: {NO_MEMORY}", cannot_read(path));
        text.reserve_exact(len.min(MAX_LIST_LEN));
        let mut input = self.into_text().take(MAX_LIST_LEN as u64 + 1);
        progress::during("Reading the rows", || input.read_to_end(&mut text))
            .with_context(|| cannot_read(path))?;
        ensure!(
            text.len() <= MAX_LIST_LEN,
            "{}: it is over the limit of {MAX_LIST_LEN} bytes",
            cannot_read(path)
        );
        text.shrink_to_fit();
        Ok(text)
    }

    /// Hands `take` the list as it comes, in batches of whole items.
    pub(crate) fn read(self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let Self {
            path,
            bytes,
            framing,
        } = self;
        // Lines are text, in whatever encoding a mark names. Between NULs, every byte is data.
        let bytes = match framing {
            Framing::Lines => Box::new(files::decoded(bytes)),
            Framing::Nul => bytes,
        };
        let mut shape = Shape::default();
        let read = framing.read(bytes, |batch| {
            shape.check(batch, framing)?;
            take(batch)
        });
        read.map_err(|error| match error.downcast() {
            Ok(error @ StreamError::Write(_)) => error.into(),
            Ok(StreamError::Read(cause)) => anyhow::Error::new(cause).context(cannot_read(path)),
            Ok(error) => anyhow::Error::new(error).context(cannot_read(path)),
            Err(error) => error.context(cannot_read(path)),
        })
    }

    /// Checks the limits as it reads, so that an endless input is refused before memory runs out.
    pub(crate) fn read_all(self) -> Result<List> {
        progress::during("Reading the items", || {
            let (path, mut list) = (self.path, List::new(self.framing));
            let mut bytes = BufReader::new(self.bytes);
            let start = bytes.fill_buf().with_context(|| cannot_read(path))?;
            list.was_marked = matches!(
                start,
                [0xEF, 0xBB, 0xBF, ..] | [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..]
            );
            let bytes = Box::new(bytes);
            Self { bytes, ..self }.read(|batch| list.push(batch))?;
            // Failing later, an allocation would abort the process.
            let (mut trial, len) = (Vec::<u8>::new(), list.len.saturating_mul(BYTES_PER_ITEM));
            let room = std::hint::black_box(&mut trial).try_reserve_exact(len);
            ensure!(room.is_ok(), "{}: {NO_MEMORY}", cannot_read(path));
            Ok(list)
        })
    }
}

impl List {
    fn new(framing: Framing) -> Self {
        Self {
            bytes: Vec::new(),
            framing,
            len: 0,
            was_marked: false,
        }
    }

    fn push(&mut self, batch: &[u8]) -> Result<()> {
        let bytes = &mut self.bytes;
        self.len += self.framing.split(batch).count();
        ensure!(self.len <= MAX_ITEMS, "it has more than {MAX_ITEMS} items");
        ensure!(
            batch.len() <= MAX_LIST_LEN - bytes.len(),
            "it is over the limit of {MAX_LIST_LEN} bytes"
        );
        // Doubling would ask for far more memory than the list needs.
        if bytes.capacity() - bytes.len() < batch.len() {
            let room = bytes.try_reserve_exact(batch.len() + bytes.len() / 8);
            ensure!(room.is_ok(), NO_MEMORY);
        }
        bytes.extend_from_slice(batch);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn items(&self) -> Vec<Record<'_>> {
        let mut items = Vec::with_capacity(self.len);
        items.extend(self.framing.split(&self.bytes));
        items
    }
}

pub(crate) fn cannot_read(path: &Path) -> String {
    if path == Path::new(STDIN) {
        "cannot read the input".into()
    } else {
        format!("cannot read {}", path.display())
    }
}

/// The names in the current directory, sorted, as a list.
pub(crate) fn list_directory(framing: Framing) -> Result<List> {
    let names = fs::read_dir(".").and_then(|entries| {
        let names = entries.map(|entry| Ok(entry?.file_name().into_encoded_bytes()));
        names.collect::<io::Result<Vec<_>>>()
    });
    let mut names = names.context("cannot list the current directory")?;
    names.sort_unstable();

    let mut list = List::new(framing);
    for name in names {
        // Printed as a line, a name with a line break in it would read as the names of other files.
        if framing
            .split(&name)
            .map(|record| record.as_bytes())
            .eq([&name[..]])
        {
            list.push(&[&name[..], &[framing.terminator()]].concat())?;
        } else {
            output::note(format_args!("left out `{}`, which needs -0", Escaped(name)));
        }
    }
    Ok(list)
}
