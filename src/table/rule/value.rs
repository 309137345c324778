//! The values that conditions compare, and how a cell is read as one.

use jiff::civil::{Date, DateTime};

use crate::pattern::Decimal;
use crate::table::cell::{Notation, Unread, Version, number, time};

/// What a cell is compared with.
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

/// The variant of [`Value`] that a cell is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Number,
    Part(DatePart),
    Date,
    Time,
    Version,
    Text,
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

impl Reading {
    /// The value of a cell that is not missing.
    #[inline]
    pub(crate) fn read(self, cell: &[u8], notation: Notation) -> Result<Value, Unread> {
        let time = || time::read(cell, notation.dates);
        Ok(match self {
            Self::Number => Value::Number(number::read(cell, notation.decimal)?),
            Self::Part(part) => Value::Number(part.of(time()?).into()),
            Self::Date => Value::Date(time()?.date()),
            Self::Time => Value::Time(time()?),
            Self::Version => Value::Version(Version::read(cell).ok_or(Unread::Malformed)?),
            Self::Text => Value::Text(cell.into()),
        })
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

    fn of(self, time: DateTime) -> u16 {
        match self {
            Self::Year => time.year() as u16,
            Self::Month => time.month() as u16,
            Self::Day => time.day() as u16,
            Self::Weekday => time.weekday().to_monday_one_offset() as u16,
            Self::Hour => time.hour() as u16,
        }
    }
}
