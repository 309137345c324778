//! Exact decimal numbers of any length.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{ParseError, ParseErrorKind};

/// An exact decimal number, such as `-12.5`. It has any number of digits, and allocates only past
/// 24 of them.
///
/// It parses from ASCII digits, perhaps with a `-` before them and a point among them. Numbers
/// compare by value.
///
/// ```
/// use coverset::pattern::Decimal;
///
/// let price: Decimal = "012.50".parse()?;
/// assert_eq!(price.to_string(), "12.5");
/// assert!(price < Decimal::from(100));
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    negative: bool,
    /// The digits of its [`Numeral`].
    digits: SmallVec<[u8; 24]>,
    /// How many of them stand before the point.
    point: usize,
}

/// A [`Decimal`] that borrows its digits from a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Numeral<'t> {
    /// Never so for zero.
    pub(crate) negative: bool,
    /// The ASCII digits before the point, less leading zeros.
    pub(crate) whole: &'t [u8],
    /// Those after it, less trailing zeros.
    pub(crate) fraction: &'t [u8],
}

impl<'t> Numeral<'t> {
    /// The number that all of `text` spells, if it spells one.
    #[inline]
    pub(crate) fn parse(text: &'t [u8]) -> Option<Self> {
        let digits = text.strip_prefix(b"-").unwrap_or(text);
        let count = digits.iter().take_while(|b| b.is_ascii_digit()).count();
        let (mut whole, mut fraction) = match digits.split_at(count) {
            ([], _) => return None,
            (whole, []) => (whole, &[][..]),
            (whole, [b'.', rest @ ..])
                if !rest.is_empty() && rest.iter().all(u8::is_ascii_digit) =>
            {
                (whole, rest)
            }
            _ => return None,
        };
        while let [b'0', rest @ ..] = whole {
            whole = rest;
        }
        while let [rest @ .., b'0'] = fraction {
            fraction = rest;
        }
        let is_zero = whole.is_empty() && fraction.is_empty();
        Some(Self {
            negative: digits.len() < text.len() && !is_zero,
            whole,
            fraction,
        })
    }
}

impl Ord for Numeral<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let size = |n: &Self| (n.whole.len(), n.whole, n.fraction);
        match (self.negative, other.negative) {
            (false, false) => size(self).cmp(&size(other)),
            (true, true) => size(other).cmp(&size(self)),
            (ours, theirs) => theirs.cmp(&ours),
        }
    }
}

impl PartialOrd for Numeral<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Decimal {
    /// Whether it has no fraction.
    pub fn is_whole(&self) -> bool {
        self.point == self.digits.len()
    }

    #[inline]
    pub(crate) fn numeral(&self) -> Numeral<'_> {
        let (whole, fraction) = self.digits.split_at(self.point);
        Numeral {
            negative: self.negative,
            whole,
            fraction,
        }
    }

    /// The number of its digits, less leading and trailing zeros.
    pub(super) fn len(&self) -> usize {
        self.digits.len()
    }

    /// The whole number next to it on the side of zero.
    pub(super) fn truncated(&self) -> Self {
        Self {
            negative: self.negative && self.point > 0,
            digits: self.digits[..self.point].into(),
            point: self.point,
        }
    }
}

impl From<Numeral<'_>> for Decimal {
    fn from(numeral: Numeral<'_>) -> Self {
        let digits = numeral.whole.iter().chain(numeral.fraction);
        Self {
            negative: numeral.negative,
            digits: digits.copied().collect(),
            point: numeral.whole.len(),
        }
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Decimal {
            fn from(integer: $integer) -> Self {
                integer.to_string().parse().expect("an integer prints as a numeral")
            }
        }
    )*};
}

from_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl FromStr for Decimal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let numeral = Numeral::parse(text.as_bytes()).ok_or(ParseError {
            kind: ParseErrorKind::Expected("a number, such as `12` or `-0.5`"),
            offset: 0,
        })?;
        Ok(numeral.into())
    }
}

impl Ord for Decimal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.numeral().cmp(&other.numeral())
    }
}

impl PartialOrd for Decimal {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: String = self.digits.iter().copied().map(char::from).collect();
        if !self.is_whole() {
            text.insert(self.point, '.');
        }
        if self.point == 0 {
            text.insert(0, '0');
        }
        f.pad_integral(!self.negative, "", &text)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
