//! Ranges of numbers.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use super::{Decimal, Pattern, numerals};

/// The numerals whose value lies in a range. A numeral is ASCII digits, leading zeros allowed,
/// perhaps after a `-`. In a [decimal](Self::decimal) range it may also have a point and a fraction.
///
/// | Syntax | Matches |
/// |---|---|
/// | `<400..499>`, `<400..>`, `<..499>` | Whole numbers, both bounds included |
/// | `<0.4..>`, `<1.0..2.5>` | Decimal numbers too, since a bound has a point |
/// | `<0.4<..>`, `<..<500>` | A bound with `<` beside it is left out |
/// | `<whole>`, `<decimal>` | Any such number |
///
/// The rest of the pattern says where the numeral starts and ends: `*<400..>` also matches `0.412`,
/// by its `412`, and `*=<400..>` does not match `t=0.412`.
///
/// ```
/// use coverset::pattern::{Decimal, NumberRange, Pattern, Token};
///
/// let slow: Pattern = "*latency=<0.4..> *".parse()?;
/// assert!(slow.matches("GET / latency=0.412 ok") && !slow.matches("GET / latency=0.0412 ok"));
///
/// let large = NumberRange::whole(Decimal::from(10_000)..).unwrap();
/// assert_eq!(Token::Number(large).to_string(), "<10000..>");
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NumberRange(Arc<Range>);

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Range {
    start: Option<End>,
    end: Option<End>,
    is_whole: bool,
    spellings: Vec<Pattern>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct End {
    value: Decimal,
    inclusive: bool,
}

impl End {
    fn new(bound: Bound<&Decimal>) -> Option<Self> {
        let inclusive = matches!(bound, Bound::Included(_));
        match bound {
            Bound::Included(value) | Bound::Excluded(value) => Some(Self {
                value: value.clone(),
                inclusive,
            }),
            Bound::Unbounded => None,
        }
    }

    /// The whole bound that lets the same whole numbers through.
    fn rounded(self, is_start: bool) -> Self {
        if self.value.is_whole() {
            return self;
        }
        Self {
            inclusive: self.value.numeral().negative == is_start,
            value: self.value.truncated(),
        }
    }
}

fn bound(end: Option<&End>) -> Bound<&Decimal> {
    match end {
        Some(end) if end.inclusive => Bound::Included(&end.value),
        Some(end) => Bound::Excluded(&end.value),
        None => Bound::Unbounded,
    }
}

impl NumberRange {
    /// The most digits in a bound. A numeral in a text may have any number.
    pub const MAX_DIGITS: usize = 40;

    /// The whole numbers within `bounds`. It is `None` if they end before they start, or one has
    /// over [`MAX_DIGITS`](Self::MAX_DIGITS).
    pub fn whole(bounds: impl RangeBounds<Decimal>) -> Option<Self> {
        Self::new(bounds.start_bound(), bounds.end_bound(), true)
    }

    /// As [`whole`](Self::whole), with the numbers between the whole ones too.
    pub fn decimal(bounds: impl RangeBounds<Decimal>) -> Option<Self> {
        Self::new(bounds.start_bound(), bounds.end_bound(), false)
    }

    fn new(start: Bound<&Decimal>, end: Bound<&Decimal>, is_whole: bool) -> Option<Self> {
        let (mut start, mut end) = (End::new(start), End::new(end));
        let is_long = |end: &End| end.value.len() > Self::MAX_DIGITS;
        if start.iter().chain(&end).any(is_long)
            || start
                .as_ref()
                .zip(end.as_ref())
                .is_some_and(|(start, end)| start.value > end.value)
        {
            return None;
        }
        if is_whole {
            start = start.map(|start| start.rounded(true));
            end = end.map(|end| end.rounded(false));
        }
        let [from, to] = [&start, &end].map(|end| bound(end.as_ref()).map(Decimal::numeral));
        let spellings = numerals::spellings(from, to, !is_whole);
        Some(Self(Arc::new(Range {
            start,
            end,
            is_whole,
            spellings,
        })))
    }

    /// Whether it takes only numerals that have no point.
    pub fn is_whole(&self) -> bool {
        self.0.is_whole
    }

    /// Patterns of plain text and sets, which together match what this does.
    pub(crate) fn spellings(&self) -> &[Pattern] {
        &self.0.spellings
    }

    /// The narrowest range that includes both.
    pub(super) fn hull(&self, other: &Self) -> Self {
        let (ours, theirs) = (&*self.0, &*other.0);
        let starts = ours.start.as_ref().zip(theirs.start.as_ref());
        let start =
            starts.map(|(a, b)| std::cmp::min_by_key(a, b, |end| (&end.value, !end.inclusive)));
        let end = ours
            .end
            .as_ref()
            .zip(theirs.end.as_ref())
            .map(|(a, b)| a.max(b));
        Self::new(bound(start), bound(end), ours.is_whole && theirs.is_whole)
            .expect("the bounds are those of valid ranges")
    }
}

impl RangeBounds<Decimal> for NumberRange {
    fn start_bound(&self) -> Bound<&Decimal> {
        bound(self.0.start.as_ref())
    }

    fn end_bound(&self) -> Bound<&Decimal> {
        bound(self.0.end.as_ref())
    }
}

impl fmt::Display for NumberRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Range {
            start,
            end,
            is_whole,
            ..
        } = &*self.0;
        let [from, to] = [start, end].map(|end| match end {
            Some(End { value, .. }) if !is_whole && value.is_whole() => format!("{value}.0"),
            Some(End { value, .. }) => value.to_string(),
            None => String::new(),
        });
        let [above, below] = [start, end].map(|end| match end {
            Some(End {
                inclusive: false, ..
            }) => "<",
            _ => "",
        });
        match (start, end) {
            (None, None) if *is_whole => f.write_str("<whole>"),
            (None, None) => f.write_str("<decimal>"),
            _ => write!(f, "<{from}{above}..{below}{to}>"),
        }
    }
}

impl fmt::Debug for NumberRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NumberRange({self})")
    }
}
