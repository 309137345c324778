//! Reading text files, and keeping values in versioned JSON files. The Shell-Clerk uses this too.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// The longest saved file or vocabulary, in bytes.
const MAX_FILE_LEN: usize = 256 << 20;

/// A value that has a file to itself, in the envelope that the library's saved values have.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    /// The envelope's `format`.
    const FORMAT: &'static str;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    format: String,
    format_version: u32,
    value: T,
}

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

    fn expect(&self, format: &str) -> Result<()> {
        let (found, version) = (&self.format, self.format_version);
        ensure!(
            found == format,
            "expected the format `{format}`, found `{found}`"
        );
        ensure!(
            version == VERSION,
            "this is format version {version}, and this release of coverset reads version {VERSION}"
        );
        Ok(())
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

pub(crate) fn parse<T: Stored>(text: &str) -> Result<T> {
    Header::of(text)?.expect(T::FORMAT)?;
    Ok(serde_json::from_str::<Envelope<T>>(text)?.value)
}

/// Fails unless `path` is free, is empty or holds an earlier `T`.
pub(crate) fn check_ours<T: Stored>(path: &Path) -> Result<()> {
    let is_ours = match fs::metadata(path) {
        Ok(file) if !file.is_file() => false,
        Ok(file) if file.len() == 0 => true,
        Ok(_) => read(path, |text| Header::of(text)?.expect(T::FORMAT)).is_ok(),
        Err(error) if error.kind() == ErrorKind::NotFound => !path.is_symlink(),
        Err(error) => return Err(error).context(cannot_save(path)),
    };
    let (path, format) = (path.display(), T::FORMAT);
    ensure!(
        is_ours,
        "will not overwrite {path}, which is not a version {VERSION} `{format}` file"
    );
    Ok(())
}

/// Replaces the file in one step, so that a crash leaves either the old value or the new.
pub(crate) fn save<T: Stored>(path: &Path, value: &T) -> Result<()> {
    check_ours::<T>(path)?;
    let envelope = Envelope {
        format: T::FORMAT.into(),
        format_version: VERSION,
        value,
    };
    let json = serde_json::to_string_pretty(&envelope)? + "\n";
    ensure!(
        json.len() <= MAX_FILE_LEN,
        "the file would be over the limit of {MAX_FILE_LEN} bytes"
    );
    replace(path, &json).with_context(|| cannot_save(path))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Opening it first respects a read-only file, and gives a new one the usual permissions.
    let old = File::options().append(true).create(true).open(path)?;
    let permissions = old.metadata()?.permissions();
    drop(old);
    let target = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", path.display())
}
