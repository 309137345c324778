//! One test of one cell.

use std::cmp::Ordering;

use memchr::memmem;

use super::value::{DatePart, Reading, Value};
use crate::pattern::{Pattern, Token};
use crate::table::cell::{self, LIST_SEPARATOR, Notation, Unread};
use crate::table::columns::Kind;
use crate::table::name::Name;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) column: Name,
    pub(crate) test: Test,
    /// It then holds exactly where the test fails.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    AtMost,
    AtLeast,
    Below,
    Above,
}

impl Order {
    /// No sign comes after one that it starts with.
    pub(crate) const ALL: [Self; 4] = [Self::AtMost, Self::AtLeast, Self::Below, Self::Above];

    /// Its sign, which SQL and `jq` share.
    pub(crate) fn sign(self) -> &'static str {
        ["<=", ">=", "<", ">"][self as usize]
    }

    /// The order that holds of a value exactly where this does not.
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[Self::ALL.len() - 1 - self as usize]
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

    /// How it reads a cell, if it compares one.
    #[inline]
    pub(crate) fn reading(&self) -> Option<Reading> {
        let (part, values) = self.comparison()?;
        Some(match (part, &values[0]) {
            (Some(part), _) => Reading::Part(part),
            (_, Value::Number(_)) => Reading::Number,
            (_, Value::Date(_)) => Reading::Date,
            (_, Value::Time(_)) => Reading::Time,
            (_, Value::Version(_)) => Reading::Version,
            (_, Value::Text(_)) => Reading::Text,
        })
    }

    /// What it needs a cell to be.
    pub(crate) fn kind(&self) -> Kind {
        match self.reading() {
            Some(Reading::Number) => Kind::Number,
            Some(Reading::Part(_) | Reading::Date | Reading::Time) => Kind::Time,
            Some(Reading::Version) => Kind::Version,
            None if matches!(self, Self::Truth(_)) => Kind::Truth,
            None | Some(Reading::Text) => Kind::Text,
        }
    }

    /// Whether `cell` passes. A missing one passes only `is empty`, or a pattern that spells it out.
    #[inline]
    pub(crate) fn passes(&self, cell: &[u8], notation: Notation) -> Result<bool, Unread> {
        Ok(match self {
            Self::Empty => cell::is_missing(cell),
            Self::Like(pattern) => match pattern.tokens() {
                [] => cell.is_empty(),
                [Token::Literal(text)] => text == cell,
                [Token::Words(group)] => group.contains(cell),
                _ => !cell::is_missing(cell) && pattern.matches(cell),
            },
            _ if cell::is_missing(cell) => false,
            Self::Truth(truth) => cell::truth(cell).ok_or(Unread::Malformed)? == *truth,
            Self::Has(item) => has(cell, item),
            Self::OneOf(..) | Self::Order(..) => {
                let read = self.reading().map(|reading| reading.read(cell, notation));
                read.transpose()?.is_some_and(|value| self.admits(&value))
            }
        })
    }

    /// Whether a cell passes that has `value` in its [reading](Self::reading).
    #[inline]
    pub(crate) fn admits(&self, value: &Value) -> bool {
        match self {
            Self::OneOf(_, values) => values.binary_search(value).is_ok(),
            Self::Order(_, order, bound) => order.holds(value.cmp(bound)),
            _ => false,
        }
    }
}

/// The texts that `pattern` spells out, if it has no wildcard.
pub(crate) fn spelt_out(pattern: &Pattern) -> Option<Vec<&[u8]>> {
    match pattern.tokens() {
        [Token::Words(group)] => Some(group.words().collect()),
        _ => pattern.as_literal().map(|only| vec![only]),
    }
}

fn has(list: &[u8], item: &[u8]) -> bool {
    let gap = LIST_SEPARATOR.as_bytes();
    let starts = memmem::find_iter(list, gap).map(|at| at + gap.len());
    [0].into_iter().chain(starts).any(|start| {
        let after = list[start..].strip_prefix(item);
        after.is_some_and(|after| after.is_empty() || after.starts_with(gap))
    })
}
