//! Quotes that would be misread: git's, and those that CSV would not have written.

use coverset::Escaped;
use coverset::concept::{Fields, Framing};
use memchr::{memchr, memmem};

use crate::output::brief;

/// A name as git quotes one that holds a quote, a control character or anything beyond ASCII.
pub(crate) struct GitName<'a> {
    pub(crate) written: &'a [u8],
    pub(crate) meant: Vec<u8>,
}

impl<'a> GitName<'a> {
    /// Those among `lines`.
    pub(crate) fn all(lines: &'a [u8]) -> impl Iterator<Item = Self> {
        let has_any = lines.starts_with(b"\"") || memmem::find(lines, b"\n\"").is_some();
        let lines = Framing::Lines.split(if has_any { lines } else { &[] });
        let lines = lines.map(|line| line.as_bytes());
        // A list that is all in quotes holds strings, as from `jq`, unless an escape is octal.
        let is_mixed = lines.clone().any(|line| !line.starts_with(b"\""));
        let names = lines.filter_map(Self::new);
        names.filter(move |name| is_mixed || name.written.is_ascii() && !name.meant.is_ascii())
    }

    fn new(written: &'a [u8]) -> Option<Self> {
        let mut rest = written.strip_prefix(b"\"")?.strip_suffix(b"\"")?;
        memchr(b'\\', rest)?;
        let mut meant = Vec::new();
        while !rest.is_empty() {
            let (byte, len) = match *rest {
                [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                    ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
                }
                [b'\\', sign @ (b'\\' | b'"'), ..] => (sign, 2),
                [b'\\', letter, ..] => (7 + memchr(letter, b"abtnvfr")? as u8, 2),
                [b'\\' | b'"', ..] => return None,
                _ => (rest[0], 1),
            };
            meant.push(byte);
            rest = &rest[len..];
        }
        Some(Self { written, meant })
    }

    pub(crate) fn complaint(&self) -> String {
        format!(
            "`{}` is how git quotes `{}`; give git -z and coverset -0",
            brief(self.written),
            Escaped(&self.meant)
        )
    }
}

/// What is wrong with the first item that has a quoted field which does not end in its quote.
pub(crate) fn broken_field(items: &[u8], framing: Framing, fields: Fields) -> Option<String> {
    if !fields.is_quoted() {
        return None;
    }
    memchr(b'"', items)?;
    let is_broken = |field: &[u8]| match field.trim_ascii_end() {
        [b'"', inside @ .., b'"'] => {
            let mut runs = inside.split(|&byte| byte != b'"');
            runs.any(|quotes| quotes.len() % 2 == 1)
        }
        field => field.starts_with(b"\""),
    };
    let mut items = framing.split(items).map(|item| item.as_bytes());
    let item = items.find(|item| item.contains(&b'"') && fields.split(item).any(is_broken))?;
    Some(format!(
        "in `{}`, a field starts with a quote but does not end with it, as when it runs over several lines",
        brief(item)
    ))
}
