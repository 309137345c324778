//! One test of one cell.

use std::cmp::Ordering;

use jiff::civil::{Date, DateTime};
use memchr::memmem;

use crate::pattern::{Decimal, Pattern, Token};
use crate::table::cell::{self, LIST_SEPARATOR, Notation, Unread, Version, number, time};
use crate::table::columns::Kind;
use crate::table::name::Name;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) column: Name,
    pub(crate) test: Test,
    /// It then holds exactly where the test fails. An order is never negated.
    pub(crate) is_negated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// `is empty`
    Empty,
    /// `is true`
    Truth(bool),
    /// `is *.c`
    Like(Pattern),
    /// `has bug`
    Has(Vec<u8>),
    /// `= 5` or `= {5,7}`. The values are sorted, distinct and of one variant, and there is one.
    OneOf(Option<DatePart>, Vec<Value>),
    /// `>= 5`
    Order(Option<DatePart>, Order, Value),
}

/// What a cell is compared with. It says how the cell is to be read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Number(Decimal),
    /// A whole day, so that any time in it is equal.
    Date(Date),
    Time(DateTime),
    Version(Version),
    /// Compared bytewise.
    Text(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    AtMost,
    AtLeast,
    Below,
    Above,
}

/// A number in a time. It is compared only with numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DatePart {
    Year,
    Month,
    Day,
    /// From 1 for Monday to 7 for Sunday.
    Weekday,
    Hour,
}

impl Order {
    /// No sign comes after one that it starts with.
    pub(crate) const ALL: [Self; 4] = [Self::AtMost, Self::AtLeast, Self::Below, Self::Above];

    /// Its sign, which SQL and `jq` share.
    pub(crate) fn sign(self) -> &'static str {
        ["<=", ">=", "<", ">"][self as usize]
    }

    #[inline]
    pub(crate) fn holds(self, cell: Ordering) -> bool {
        match self {
            Self::AtMost => cell.is_le(),
            Self::AtLeast => cell.is_ge(),
            Self::Below => cell.is_lt(),
            Self::Above => cell.is_gt(),
        }
    }
}

impl DatePart {
    pub(crate) const ALL: [Self; 5] = [
        Self::Year,
        Self::Month,
        Self::Day,
        Self::Weekday,
        Self::Hour,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["year", "month", "day", "weekday", "hour"][self as usize]
    }

    pub(crate) fn of(self, time: DateTime) -> u16 {
        match self {
            Self::Year => time.year() as u16,
            Self::Month => time.month() as u16,
            Self::Day => time.day() as u16,
            Self::Weekday => time.weekday().to_monday_one_offset() as u16,
            Self::Hour => time.hour() as u16,
        }
    }
}

impl Test {
    pub(crate) fn one_of(part: Option<DatePart>, mut values: Vec<Value>) -> Self {
        values.sort_unstable();
        values.dedup();
        Self::OneOf(part, values)
    }

    /// The values that a cell is compared with, and what is taken of it first.
    #[inline]
    pub(crate) fn comparison(&self) -> Option<(Option<DatePart>, &[Value])> {
        match self {
            Self::OneOf(part, values) => Some((*part, values)),
            Self::Order(part, _, value) => Some((*part, std::slice::from_ref(value))),
            _ => None,
        }
    }

    /// What it reads a cell as, if not as text.
    pub(crate) fn kind(&self) -> Option<Kind> {
        match self.comparison() {
            None => matches!(self, Self::Truth(_)).then_some(Kind::Truth),
            Some((Some(_), _) | (_, [Value::Date(_) | Value::Time(_), ..])) => Some(Kind::Time),
            Some((_, [Value::Number(_), ..])) => Some(Kind::Number),
            Some((_, [Value::Version(_), ..])) => Some(Kind::Version),
            Some(_) => None,
        }
    }

    /// Whether `cell` passes. A missing one passes only `is empty`, or a pattern that spells it out.
    #[inline]
    pub(crate) fn passes(&self, cell: &[u8], notation: Notation) -> Result<bool, Unread> {
        Ok(match self {
            Self::Empty => cell::is_missing(cell),
            Self::Like(pattern) if is_spelt_out(pattern) => pattern.matches(cell),
            _ if cell::is_missing(cell) => false,
            Self::Like(pattern) => pattern.matches(cell),
            Self::Truth(truth) => cell::truth(cell).ok_or(Unread::Malformed)? == *truth,
            Self::Has(item) => has(cell, item),
            Self::OneOf(part, values) => search(values, cell, *part, notation)?.is_ok(),
            Self::Order(part, order, value) => order.holds(
                match search(std::slice::from_ref(value), cell, *part, notation)? {
                    Ok(_) => Ordering::Equal,
                    Err(0) => Ordering::Less,
                    Err(_) => Ordering::Greater,
                },
            ),
        })
    }
}

/// Whether `pattern` is a text or a choice of texts.
#[inline]
pub(crate) fn is_spelt_out(pattern: &Pattern) -> bool {
    matches!(pattern.tokens(), [] | [Token::Literal(_) | Token::Words(_)])
}

fn has(list: &[u8], item: &[u8]) -> bool {
    let gap = LIST_SEPARATOR.as_bytes();
    let starts = memmem::find_iter(list, gap).map(|at| at + gap.len());
    [0].into_iter().chain(starts).any(|start| {
        let after = list[start..].strip_prefix(item);
        after.is_some_and(|after| after.is_empty() || after.starts_with(gap))
    })
}

/// Reads `cell` as one of `values` is written, and finds its place among them.
#[inline]
fn search(
    values: &[Value],
    cell: &[u8],
    part: Option<DatePart>,
    notation: Notation,
) -> Result<Result<usize, usize>, Unread> {
    let time = || time::read(cell, notation.dates);
    let read = match (part, &values[0]) {
        (Some(part), _) => Value::Number(part.of(time()?).into()),
        (_, Value::Number(_)) => Value::Number(number::read(cell, notation.decimal)?),
        (_, Value::Date(_)) => Value::Date(time()?.date()),
        (_, Value::Time(_)) => Value::Time(time()?),
        (_, Value::Version(_)) => Value::Version(Version::read(cell).ok_or(Unread::Malformed)?),
        (_, Value::Text(_)) => Value::Text(cell.into()),
    };
    Ok(values.binary_search(&read))
}
