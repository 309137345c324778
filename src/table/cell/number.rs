//! Numbers as people and spreadsheets write them.

use super::{Unread, in_either};
use crate::pattern::{Decimal, Numeral};

/// The largest power of ten, either way. A 64-bit float needs 324.
const MAX_EXPONENT: usize = 400;
/// What can group digits whichever the decimal mark is.
const GROUP_MARKS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '’'];
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// What parts a number from its fraction. The other sign may then group its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl DecimalMark {
    pub(crate) const BOTH: [Self; 2] = [Self::Point, Self::Comma];
}

/// The number in `cell`.
#[inline]
pub(crate) fn read(cell: &[u8], mark: Option<DecimalMark>) -> Result<Decimal, Unread> {
    if let Some(plain) = Numeral::parse(cell)
        && (mark == Some(DecimalMark::Point) || !cell.contains(&b'.'))
    {
        return Ok(plain.into());
    }
    let text = str::from_utf8(cell).map_err(|_| Unread::Malformed)?;
    in_either(mark, DecimalMark::BOTH, |mark| {
        Numeral::parse(&plain_digits(text, mark)?).map(Decimal::from)
    })
}

/// The digits of `text`, with at most a `-` before them and a `.` among them.
fn plain_digits(text: &str, mark: DecimalMark) -> Option<Vec<u8>> {
    let (point, group) = match mark {
        DecimalMark::Point => ('.', ','),
        DecimalMark::Comma => (',', '.'),
    };
    let (is_negative, text) = sign(text);
    let (also_negative, text) = match text.strip_prefix(CURRENCIES) {
        Some(amount) if !is_negative => sign(amount.trim_start()),
        Some(amount) => (false, amount.trim_start()),
        None => (false, text),
    };
    let unit = text.strip_suffix(|c| c == '%' || CURRENCIES.contains(&c));
    let text = unit.map_or(text, str::trim_end);
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == point) {
        return None;
    }
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((text, exponent)) => (text, exponent.parse::<isize>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));

    let groups: Vec<_> = whole
        .split(|c| c == group || GROUP_MARKS.contains(&c))
        .collect();
    if let [first, middle @ .., last] = &groups[..] {
        // India groups by two, but for the last three.
        let all_of = |len| middle.iter().all(|group| group.len() == len);
        let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
        (is_grouped && last.len() == 3 && (all_of(3) || all_of(2) && first.len() < 3))
            .then_some(())?;
    }
    let mut digits = groups.concat().into_bytes();
    let whole_len = digits.len();
    digits.extend(fraction.bytes());
    let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    (is_number && exponent.unsigned_abs() <= MAX_EXPONENT).then_some(())?;

    let zeros_before = (1 - exponent - whole_len as isize).max(0) as usize;
    digits.splice(..0, std::iter::repeat_n(b'0', zeros_before));
    match (whole_len + zeros_before).saturating_add_signed(exponent) {
        at if at < digits.len() => digits.insert(at, b'.'),
        at => digits.resize(at, b'0'),
    }
    if is_negative || also_negative {
        digits.insert(0, b'-');
    }
    Some(digits)
}

/// Whether `text` starts with a minus, and what follows any sign.
fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}
