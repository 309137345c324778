//! Reading the rules that people keep in other tools' files.

mod bytes;
mod error;
mod meaning;
mod syntax;

pub use error::{ImportError, ImportErrorKind};
pub(super) use meaning::meaning;
pub use syntax::Star;

use self::syntax::{Flavour, Tokens};
use super::wildcard::{Line, tidy};
use super::{Concept, Part};
use crate::layers::Layers;
use crate::pattern::{Pattern, Token};

impl Concept {
    /// The longest line that is imported, in bytes.
    pub const MAX_IMPORT_LINE_LEN: usize = 16 << 10;

    /// The concept that selects the files which a `.gitignore` ignores, by their paths from its
    /// directory. It follows git with `core.ignoreCase` off.
    ///
    /// ```
    /// use coverset::Concept;
    ///
    /// let ignored = Concept::from_gitignore("*.log\n!keep.log\n/build/\n")?;
    /// assert!(ignored.matches("src/debug.log") && !ignored.matches("src/keep.log"));
    /// // Nothing comes back from an ignored directory.
    /// assert!(ignored.matches("build/keep.log"));
    /// # Ok::<(), coverset::concept::ImportError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not lines of text or is too large, or brackets hold a character beyond ASCII.
    /// A malformed line matches nothing, as in git.
    pub fn from_gitignore(text: impl AsRef<[u8]>) -> Result<Self, ImportError> {
        let lines = read(text.as_ref(), b" ", |ignores, line| {
            let (line, only_directories) = match line.strip_suffix(b"/") {
                Some(line) => (line, true),
                None => (line, false),
            };
            let floats = !line.contains(&b'/');
            let line = line.strip_prefix(b"/").unwrap_or(line);
            let tokens = match Flavour::Git.parse(line) {
                Ok(mut one) if !line.is_empty() => one.remove(0),
                Ok(_) | Err(ImportErrorKind::Malformed(_)) => return Ok(Vec::new()),
                Err(error) => return Err(error),
            };
            let lead = (floats && tokens[0] != Token::Directories).then_some(Token::Directories);
            let tokens: Tokens = lead.into_iter().chain(tokens).collect();
            let lines = bytes::in_characters(&tokens)?
                .into_iter()
                .map(|tokens| Line {
                    glob: Pattern::new(tokens),
                    ignores,
                    only_directories,
                });
            Ok(lines.collect())
        })?;
        Ok(meaning(&lines).with_part(Part::Path))
    }

    /// The concept of a list of globs, one a line, each of which matches a whole path. A line that
    /// starts with `!` is an exception, the last line that matches decides, and `#` starts a comment.
    ///
    /// ```
    /// use coverset::{Concept, concept::Star};
    ///
    /// let sources = Concept::from_globs("src/*.{c,h}\n!src/old_*\n", Star::StopsAtSlash)?;
    /// assert!(sources.matches("src/main.c"));
    /// assert!(!sources.matches("src/old_main.c") && !sources.matches("src/net/tcp.c"));
    /// # Ok::<(), coverset::concept::ImportError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` is not lines of text or is too large, or a glob is malformed.
    pub fn from_globs(text: impl AsRef<[u8]>, star: Star) -> Result<Self, ImportError> {
        let lines = read(text.as_ref(), b" \t", |ignores, line| {
            let globs = Flavour::Glob(star).parse(line.strip_prefix(b"./").unwrap_or(line))?;
            let lines = globs.into_iter().map(|tokens| Line {
                glob: tidy(&tokens),
                ignores,
                only_directories: false,
            });
            Ok(lines.collect())
        })?;
        let layers = Layers::in_turn(lines.into_iter().map(|line| (line.ignores, line.glob)));
        Ok(Self::from_layers(layers.as_slice().to_vec()).with_part(Part::Path))
    }
}

/// Gives `parse` each line but the comments, less its `!` and any of `spaces` at its end.
fn read(
    text: &[u8],
    spaces: &[u8],
    mut parse: impl FnMut(bool, &[u8]) -> Result<Vec<Line>, ImportErrorKind>,
) -> Result<Vec<Line>, ImportError> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let (mut lines, mut len) = (Vec::new(), 0);
    let has_lone_returns = !text.contains(&b'\n') && text.trim_ascii_end().contains(&b'\r');
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
        let error = |kind| ImportError { kind, line: number };
        if has_lone_returns || line.contains(&0) {
            return Err(error(ImportErrorKind::NotLines));
        }
        let line = trim(line.strip_suffix(b"\r").unwrap_or(line), spaces);
        let parsed = match line {
            [] | [b'#', ..] => continue,
            _ if line.len() > Concept::MAX_IMPORT_LINE_LEN => Err(ImportErrorKind::TooLarge),
            [b'!', rest @ ..] => parse(false, rest),
            _ => parse(true, line),
        };
        let parsed = parsed.map_err(error)?;
        len += parsed.len() * line.len();
        lines.extend(parsed);
        // A line stands in a concept twice at most, and a token takes more room than its text.
        if 2 * lines.len() >= Concept::MAX_PATTERNS || 16 * len > Concept::MAX_SOURCE_LEN {
            return Err(error(ImportErrorKind::TooLarge));
        }
    }
    Ok(lines)
}

/// Drops the `spaces` at the end, but for one that has a backslash.
fn trim<'l>(line: &'l [u8], spaces: &[u8]) -> &'l [u8] {
    let end = line
        .iter()
        .rposition(|byte| !spaces.contains(byte))
        .map_or(0, |last| last + 1);
    let backslashes = line[..end].iter().rev().take_while(|&&byte| byte == b'\\');
    &line[..line.len().min(end + backslashes.count() % 2)]
}
