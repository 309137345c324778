//! Ordered values as whole numbers, among which the round ones are multiples of a step.

use jiff::civil::{DateTime, Time};

use crate::learner::source::cuts::{self, Position};
use crate::pattern::Numeral;
use crate::table::cell::{Version, time};
use crate::table::rule::{Reading, Value};

/// The digits of a [`Position`] that are in use.
const DIGITS: usize = 36;
/// The base of the fields of a time, and of a version.
const TIME_BASE: Position = 100;
const VERSION_BASE: Position = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Text is a time of day.
    reading: Reading,
    /// The decimal places of a number.
    places: usize,
}

impl Scale {
    /// The scale with most decimal places that has room for all `values`.
    pub(super) fn new(reading: Reading, values: &[Value]) -> Self {
        let digits = values.iter().map(|value| match value {
            Value::Number(number) => number.numeral().whole.len(),
            _ => 0,
        });
        Self {
            reading,
            places: DIGITS.saturating_sub(digits.max().unwrap_or(0)),
        }
    }

    /// The steps, from the longest to 1.
    pub(super) fn steps(self) -> Vec<Position> {
        let powers =
            |base: Position, count: u32| (0..count).rev().map(|power| base.pow(power)).collect();
        match self.reading {
            Reading::Number | Reading::Part(_) => cuts::decimal_steps(DIGITS),
            Reading::Date | Reading::Time => powers(TIME_BASE, 6),
            Reading::Text => powers(TIME_BASE, 2),
            Reading::Version => powers(VERSION_BASE, 3),
        }
    }

    /// Where `value` lies, less any detail that the scale has no room for.
    pub(super) fn position(self, value: &Value) -> Option<Position> {
        let of_time = |time: DateTime| {
            let fields = [
                time.month() - 1,
                time.day() - 1,
                time.hour(),
                time.minute(),
                time.second(),
            ];
            fields
                .iter()
                .fold(time.year().into(), |sum: Position, &field| {
                    sum * TIME_BASE + Position::from(field)
                })
        };
        match value {
            Value::Number(number) => {
                let Numeral {
                    negative,
                    whole,
                    fraction,
                } = number.numeral();
                let fraction = fraction
                    .iter()
                    .chain(std::iter::repeat(&b'0'))
                    .take(self.places);
                let size = whole
                    .iter()
                    .chain(fraction)
                    .take(DIGITS)
                    .fold(0, |sum, digit| 10 * sum + Position::from(digit - b'0'));
                (whole.len() <= DIGITS).then_some(if negative { -size } else { size })
            }
            Value::Date(date) => Some(of_time((*date).into())),
            Value::Time(time) => Some(of_time(*time)),
            Value::Text(clock) => {
                let digits = [clock.get(..2)?, clock.get(3..5)?].concat();
                str::from_utf8(&digits)
                    .ok()?
                    .parse()
                    .ok()
                    .filter(|_| time::is_clock(clock))
            }
            Value::Version(version) => version.numbers()[..3].iter().try_fold(0, |sum, &number| {
                (Position::from(number) < VERSION_BASE)
                    .then(|| sum * VERSION_BASE + Position::from(number))
            }),
        }
    }

    pub(super) fn value(self, at: Position) -> Option<Value> {
        let field = |base: Position, place: u32| at / base.pow(place) % base;
        let short = |place| field(TIME_BASE, place) as i8;
        let year = (at / TIME_BASE.pow(5)) as i16;
        let time = || {
            DateTime::new(
                year,
                short(4) + 1,
                short(3) + 1,
                short(2),
                short(1),
                short(0),
                0,
            )
            .ok()
        };
        Some(match self.reading {
            Reading::Number | Reading::Part(_) => Value::Number(cuts::decimal(at, self.places)),
            Reading::Date => Value::Date(time()?.date()),
            Reading::Time => Value::Time(time()?),
            Reading::Text => Value::Text(format!("{:02}:{:02}", short(1), short(0)).into()),
            Reading::Version => Value::Version(Version::release(
                [2, 1, 0].map(|place| field(VERSION_BASE, place) as u64),
            )),
        })
    }
}

/// A bound for `>=` and `<`, as it is best written: midnight is just its date.
pub(super) fn plain_start(value: Value) -> Value {
    match value {
        Value::Time(time) if is_midnight(&value) => Value::Date(time.date()),
        _ => value,
    }
}

pub(super) fn is_midnight(value: &Value) -> bool {
    matches!(value, Value::Time(time) if time.time() == Time::midnight())
}
