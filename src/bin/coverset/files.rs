//! Reading text files, and keeping values in versioned JSON files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use coverset::saved::Saved;
use coverset::{Answer, Escaped};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

/// The longest saved file or vocabulary, in bytes.
const MAX_FILE_LEN: usize = 256 << 20;

/// What a file says that it is.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `format`")]
pub(crate) struct Header {
    pub(crate) format: String,
    format_version: u32,
}

impl Header {
    pub(crate) fn of(text: &str) -> Result<Self> {
        serde_json::from_str(text).context("it is damaged, or was not saved by coverset")
    }

    fn is<T: Saved>(&self) -> bool {
        self.format == T::FORMAT && self.format_version <= T::VERSION
    }
}

/// Drops a byte-order mark, turning UTF-16 into UTF-8. All other bytes pass as they are.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// Hands a file's text to `parse`, and names the file in any error.
pub(crate) fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = read_text(path).and_then(|text| parse(&text));
    parsed.with_context(|| format!("cannot read {}", path.display()))
}

fn read_text(path: &Path) -> Result<String> {
    let text = io::read_to_string(decoded(File::open(path)?).take(MAX_FILE_LEN as u64 + 1))?;
    ensure!(
        text.len() <= MAX_FILE_LEN,
        "it is over the limit of {MAX_FILE_LEN} bytes"
    );
    Ok(text)
}

pub(crate) fn parse<T: Saved>(text: &str) -> Result<T> {
    Header::of(text)?;
    Ok(T::load(&mut serde_json::Deserializer::from_str(text))?)
}

/// Fails unless `path` is free, is empty or holds an earlier `T`.
pub(crate) fn check_ours<T: Saved>(path: &Path) -> Result<()> {
    let is_ours = match fs::metadata(path) {
        Ok(file) if !file.is_file() => false,
        Ok(file) if file.len() == 0 => true,
        Ok(_) => read(path, Header::of).is_ok_and(|header| header.is::<T>()),
        Err(error) if error.kind() == ErrorKind::NotFound => !path.is_symlink(),
        Err(error) => return Err(error).context(cannot_save(path)),
    };
    let (path, format) = (path.display(), T::FORMAT);
    ensure!(
        is_ours,
        "will not overwrite {path}, which is not a `{format}` file that this release reads"
    );
    Ok(())
}

pub(crate) fn to_json(value: &impl Saved) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    value.save(&mut serde_json::Serializer::pretty(&mut json))?;
    json.push(b'\n');
    ensure!(
        json.len() <= MAX_FILE_LEN,
        "the file would be over the limit of {MAX_FILE_LEN} bytes"
    );
    Ok(json)
}

/// Replaces the file in one step, so that a crash leaves either the old bytes or the new.
///
/// A file that was missing or empty becomes private. Any other keeps its mode, and each its owner.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || {
        // Opening it first respects a read-only file.
        let (target, is_new) = match File::options().append(true).open(path) {
            Ok(old) => (fs::canonicalize(path)?, old.metadata()?.len() == 0),
            Err(error) if error.kind() == ErrorKind::NotFound => (path.into(), true),
            Err(error) => return Err(error),
        };
        let mut options = AtomicWriteFile::options();
        #[cfg(unix)]
        {
            use atomic_write_file::unix::OpenOptionsExt as _;
            use std::os::unix::fs::OpenOptionsExt as _;
            options.mode(0o600).preserve_mode(!is_new);
        }
        let mut new = options.open(target)?;
        new.write_all(bytes)?;
        new.commit()
    };
    replace().with_context(|| cannot_save(path))
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", path.display())
}

/// Refuses a saved file whose rule, which `selects` some texts, contradicts one of its `answers`.
pub(crate) fn check_answers<'a>(
    answers: impl Iterator<Item = (&'a [u8], Answer)>,
    selects: impl Fn(&[u8]) -> bool,
) -> Result<()> {
    for (text, answer) in answers {
        ensure!(
            answer.as_bool() != Some(!selects(text)),
            "its rule contradicts the answer for `{}`",
            Escaped(text)
        );
    }
    Ok(())
}
