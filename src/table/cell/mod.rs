//! What the text of a cell stands for.
//!
//! A cell is always text. A condition reads it as a number, a time or a version when it needs one.

pub(crate) mod number;
pub(crate) mod time;
mod version;

pub use number::DecimalMark;
pub use time::DateOrder;
pub(crate) use version::Version;

/// The texts that stand for a missing value.
pub(crate) const MISSING: [&str; 8] = ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN"];

/// What stands between the items of a list.
pub(crate) const LIST_SEPARATOR: &str = ", ";

/// The cell of a JSON object that has members.
pub(crate) const OBJECT: &str = "{…}";

#[inline]
pub(crate) fn is_missing(cell: &[u8]) -> bool {
    matches!(cell.first(), None | Some(b'N' | b'n' | b'#'))
        && MISSING.iter().any(|text| text.as_bytes() == cell)
}

pub(crate) fn truth(cell: &[u8]) -> Option<bool> {
    let is = |word: &[u8]| cell.eq_ignore_ascii_case(word);
    (is(b"true") || is(b"false")).then(|| is(b"true"))
}

/// How a column spells what can be spelt in two ways. `None` is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Notation {
    pub(crate) decimal: Option<DecimalMark>,
    pub(crate) dates: Option<DateOrder>,
}

impl Notation {
    /// That of programs: a decimal point, and dates that cannot be misread.
    pub(crate) const PLAIN: Self = Self {
        decimal: Some(DecimalMark::Point),
        dates: None,
    };
}

/// Why a cell has no value of the kind wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    /// It is something else.
    Malformed,
    /// It has two readings, and the [`Notation`] does not say which.
    Ambiguous,
}

/// Reads a cell in the `known` way or else in `both`, which must not disagree.
#[inline]
fn in_either<W: Copy, T: PartialEq>(
    known: Option<W>,
    both: [W; 2],
    read: impl Fn(W) -> Option<T>,
) -> Result<T, Unread> {
    match known.map_or_else(|| both.map(&read), |way| [read(way), None]) {
        [Some(a), Some(b)] if a != b => Err(Unread::Ambiguous),
        [a, b] => a.or(b).ok_or(Unread::Malformed),
    }
}
