//! The text of a row, which is its identity to a learner.
//!
//! It is the row's cells with tabs between them, less any empty ones at the end. A tab in a cell is
//! written `\t` and a backslash `\\`. So a row has one text, whatever file or value it came from,
//! and rows with different texts differ in a cell.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

/// Adds the text of the row of `cells` to `out`.
pub(crate) fn write(out: &mut Vec<u8>, cells: impl Iterator<Item: AsRef<[u8]>>) {
    let mut end = out.len();
    for cell in cells {
        let mut cell = cell.as_ref();
        let is_filled = !cell.is_empty();
        while let Some(at) = memchr2(b'\t', b'\\', cell) {
            out.extend_from_slice(&cell[..at]);
            out.extend_from_slice(if cell[at] == b'\t' { br"\t" } else { br"\\" });
            cell = &cell[at + 1..];
        }
        out.extend_from_slice(cell);
        end = if is_filled { out.len() } else { end };
        out.push(b'\t');
    }
    out.truncate(end);
}

/// The cells of a row, and then empty ones without end.
pub(crate) fn cells(row: &[u8]) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let (written, is_plain) = (
        row.split(|&byte| byte == b'\t'),
        memchr(b'\\', row).is_none(),
    );
    let written = written.chain(std::iter::repeat(&[][..]));
    written.map(move |cell| {
        if is_plain {
            cell.into()
        } else {
            unescape(cell)
        }
    })
}

#[inline]
pub(crate) fn cell(row: &[u8], column: usize) -> Cow<'_, [u8]> {
    unescape(nth(row, b'\t', column))
}

/// The piece of `text` that follows `count` delimiters, which is empty if there are fewer.
#[inline]
pub(crate) fn nth(text: &[u8], delimiter: u8, count: usize) -> &[u8] {
    const ONES: u64 = u64::MAX / 0xFF;
    // Eight bytes are looked at in one word, where a branch on each would be mispredicted.
    let delimiters = |word: &[u8; 8]| {
        let others = u64::from_le_bytes(*word) ^ (ONES * u64::from(delimiter));
        (!(((others & (ONES * 0x7F)) + ONES * 0x7F) | others) >> 7) & ONES
    };
    let (mut rest, mut to_pass) = (text, count);
    while let Some((word, after)) = rest.split_first_chunk() {
        // Each byte is then the number of delimiters up to it.
        let running = delimiters(word).wrapping_mul(ONES);
        if (running >> 56) as usize >= to_pass {
            let reached = (running + ONES * (0x80 - to_pass as u64)) & (ONES * 0x80);
            let start = reached.trailing_zeros() as usize / 8 + usize::from(to_pass > 0);
            rest = &rest[start..];
            return &rest[..memchr(delimiter, rest).unwrap_or(rest.len())];
        }
        (rest, to_pass) = (after, to_pass - (running >> 56) as usize);
    }
    rest.split(|&byte| byte == delimiter)
        .nth(to_pass)
        .unwrap_or_default()
}

#[inline]
fn unescape(written: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'\\', written).is_none() {
        return written.into();
    }
    let mut bytes = written.iter().copied();
    let plain = std::iter::from_fn(|| match bytes.next()? {
        b'\\' => bytes
            .next()
            .map(|byte| if byte == b't' { b'\t' } else { byte }),
        byte => Some(byte),
    });
    plain.collect::<Vec<_>>().into()
}
