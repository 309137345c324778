//! Reading text files, and keeping values in versioned JSON files. The Shell-Clerk uses this too.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use coverset::saved::Saved;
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

/// Replaces the file in one step, so that a crash leaves either the old value or the new.
pub(crate) fn save<T: Saved>(path: &Path, value: &T) -> Result<()> {
    check_ours::<T>(path)?;
    let mut json = Vec::new();
    value.save(&mut serde_json::Serializer::pretty(&mut json))?;
    json.push(b'\n');
    ensure!(
        json.len() <= MAX_FILE_LEN,
        "the file would be over the limit of {MAX_FILE_LEN} bytes"
    );
    replace(path, &json).with_context(|| cannot_save(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening it first respects a read-only file, and gives a new one the usual permissions.
    let old = File::options().append(true).create(true).open(path)?;
    let permissions = old.metadata()?.permissions();
    drop(old);
    let target = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", path.display())
}
