//! Dates and times in their usual spellings. This finds the fields, and `jiff` does the calendar.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use super::{Unread, in_either};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
/// A year of two digits is in the hundred from this one, as POSIX has it.
const FIRST_SHORT_YEAR: i32 = 1969;

/// Which comes first in a date such as `01/02/2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum DateOrder {
    /// It is the first of February.
    DayFirst,
    /// It is the second of January.
    MonthFirst,
}

impl DateOrder {
    pub(crate) const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];
}

/// The time in `cell`: in UTC if it has an offset, and otherwise as it stands.
pub(crate) fn read(cell: &[u8], order: Option<DateOrder>) -> Result<DateTime, Unread> {
    let starts_with_year = cell
        .get(..4)
        .is_some_and(|y| y.iter().all(u8::is_ascii_digit));
    // Those who write `01.02.2024` put the day first.
    let is_dotted = || cell.iter().take(3).any(|&byte| byte == b'.');
    let order = order.or_else(|| (starts_with_year || is_dotted()).then_some(DateOrder::DayFirst));
    in_either(order, DateOrder::BOTH, |order| Scanner(cell).all(order))
}

/// Whether `cell` is a time of day whose order is that of its text, such as `09:30`.
pub(crate) fn is_clock(cell: &[u8]) -> bool {
    let mut scanner = Scanner(cell);
    let is_padded = cell.get(2) == Some(&b':') && cell.last().is_some_and(u8::is_ascii_digit);
    is_padded && scanner.time().is_some() && scanner.0.is_empty()
}

/// What is left to read.
struct Scanner<'c>(&'c [u8]);

impl<'c> Scanner<'c> {
    fn all(mut self, order: DateOrder) -> Option<DateTime> {
        let date = self.date(order)?;
        if self.0.is_empty() {
            return Some(date.into());
        }
        self.skip(b"Tt :,").then_some(())?;
        let time = date.to_datetime(self.time()?);
        let time = match self.offset()? {
            0 => time,
            minutes => time
                .checked_sub(SignedDuration::from_mins(minutes.into()))
                .ok()?,
        };
        (self.0.is_empty() && time.year() > 0).then_some(time)
    }

    fn date(&mut self, order: DateOrder) -> Option<Date> {
        if self.name(&WEEKDAYS).is_some() {
            self.skip(b", ");
        }
        let (year, month, day);
        if let Some(named) = self.name(&MONTHS) {
            self.skip(b". -");
            (month, day) = (named, self.digits(1, 2)?);
            self.skip(b", -");
            year = self.digits(4, 4)?;
        } else if let Some(first) = self.digits(4, 4) {
            let separator = self.one_of(b"-/.")?;
            (year, month) = (first, self.digits(1, 2).or_else(|| self.name(&MONTHS))?);
            self.one_of(&[separator])?;
            day = self.digits(1, 2)?;
        } else {
            let first = self.digits(1, 2)?;
            let separator = self.one_of(b"-/. ")?;
            if let Some(named) = self.name(&MONTHS) {
                self.skip(b"-/., ");
                (day, month, year) = (first, named, self.year(true)?);
            } else {
                let second = self.digits(1, 2).filter(|_| separator != b' ')?;
                self.one_of(&[separator])?;
                // `1.2.24` is more often a version, and `24-01-02` may start with its year.
                year = self.year(separator == b'/')?;
                (day, month) = match order {
                    DateOrder::DayFirst => (first, second),
                    DateOrder::MonthFirst => (second, first),
                };
            }
        }
        Date::new(year as i16, month as i8, day as i8).ok()
    }

    fn year(&mut self, may_be_short: bool) -> Option<i32> {
        self.digits(4, 4).or_else(|| {
            let short = self.digits(2, 2).filter(|_| may_be_short)?;
            Some(FIRST_SHORT_YEAR + (short - FIRST_SHORT_YEAR).rem_euclid(100))
        })
    }

    fn time(&mut self) -> Option<Time> {
        let mut hour = self.digits(1, 2)?;
        self.one_of(b":")?;
        let (minute, mut second, mut nanosecond) = (self.digits(2, 2)?, 0, 0);
        if self.one_of(b":").is_some() {
            second = self.digits(2, 2)?;
            if self.one_of(b".,").is_some() {
                let before = self.0.len();
                nanosecond = self.digits(1, 9)?;
                nanosecond *= 10_i32.pow((9 + self.0.len() - before) as u32);
            }
        }
        self.skip(b" ");
        if let Some(half) = self.name(&["am", "pm"]) {
            (1..=12).contains(&hour).then_some(())?;
            hour = hour % 12 + 12 * (half - 1);
        }
        Time::new(hour as i8, minute as i8, second as i8, nanosecond).ok()
    }

    /// Minutes east of UTC.
    fn offset(&mut self) -> Option<i32> {
        self.skip(b" ");
        self.name(&["z", "utc", "gmt"]);
        let Some(sign) = self.one_of(b"+-") else {
            return Some(0);
        };
        let (hours, minutes) = match self.digits(4, 4) {
            Some(both) => (both / 100, both % 100),
            None => {
                let hours = self.digits(2, 2)?;
                (
                    hours,
                    self.one_of(b":").map_or(Some(0), |_| self.digits(2, 2))?,
                )
            }
        };
        Some((hours * 60 + minutes) * if sign == b'-' { -1 } else { 1 })
    }

    /// A whole run of digits, if it has from `least` to `most`.
    #[inline]
    fn digits(&mut self, least: usize, most: usize) -> Option<i32> {
        let (run, rest) = self.run(u8::is_ascii_digit);
        (least..=most).contains(&run.len()).then(|| {
            self.0 = rest;
            run.iter()
                .fold(0, |sum, digit| sum * 10 + i32::from(digit - b'0'))
        })
    }

    /// The place, from 1, of the name that comes next, whole or cut to three letters or more.
    #[inline]
    fn name(&mut self, names: &[&str]) -> Option<i32> {
        let (run, rest) = self.run(u8::is_ascii_alphabetic);
        run.first()?;
        let place = names.iter().position(|name| {
            let start = name.as_bytes().get(..run.len().max(name.len().min(3)));
            start.is_some_and(|start| start.eq_ignore_ascii_case(run))
        })?;
        self.0 = rest;
        Some(place as i32 + 1)
    }

    #[inline]
    fn one_of(&mut self, signs: &[u8]) -> Option<u8> {
        let (&sign, rest) = self
            .0
            .split_first()
            .filter(|(b, _)| signs.iter().any(|s| s == *b))?;
        self.0 = rest;
        Some(sign)
    }

    /// Steps over any of `signs`, and says whether there was one.
    #[inline]
    fn skip(&mut self, signs: &[u8]) -> bool {
        std::iter::from_fn(|| self.one_of(signs)).count() > 0
    }

    #[inline]
    fn run(&self, is_in: impl Fn(&u8) -> bool) -> (&'c [u8], &'c [u8]) {
        self.0
            .split_at(self.0.iter().take_while(|byte| is_in(byte)).count())
    }
}
