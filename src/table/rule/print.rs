//! Printing filters.

use std::fmt::{self, Display, Formatter};

use super::condition::{Condition, Test};
use super::filter::{Clause, Filter};
use super::value::Value;
use crate::layers::Explanation;
use crate::pattern::Pattern;
use crate::table::name::write_quoted;

/// The words that mean something else where a pattern could stand.
const KEYWORDS: [&str; 6] = ["and", "not", "no", "empty", "true", "false"];

impl Display for Filter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.layers.print(Clause::to_string))
    }
}

impl Display for Explanation<'_, Clause> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPattern => f.pad("no clause matches"),
            _ => f.pad(&self.print(Clause::to_string)),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let conditions: Vec<_> = self.conditions.iter().map(Condition::to_string).collect();
        match conditions.is_empty() {
            true => f.pad("everything"),
            false => f.pad(&conditions.join(" and ")),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_negated && matches!(self.test, Test::Order(..)) {
            f.write_str("not ")?;
        }
        match self.test.comparison() {
            Some((Some(part), _)) => write!(f, "{}({})", part.name(), self.column)?,
            _ => write!(f, "{}", self.column)?,
        }
        let [is, has, equals] = match self.is_negated {
            true => ["is not", "has no", "!="],
            false => ["is", "has", "="],
        };
        let word = |pattern: &Pattern| match pattern.to_word(&KEYWORDS) {
            word if word.starts_with('\'') => format!("\"{word}\""),
            word => word,
        };
        match &self.test {
            Test::Empty => write!(f, " {is} empty"),
            Test::Truth(truth) => write!(f, " {is} {truth}"),
            Test::Like(pattern) => write!(f, " {is} {}", word(pattern)),
            Test::Has(item) => write!(f, " {has} {}", word(&Pattern::literal(item))),
            Test::OneOf(_, values) if values.len() == 1 => write!(f, " {equals} {}", values[0]),
            Test::OneOf(_, values) => {
                let values: Vec<_> = values.iter().map(Value::to_string).collect();
                write!(f, " {equals} {{{}}}", values.join(","))
            }
            Test::Order(_, order, value) => write!(f, " {} {value}", order.sign()),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Date(date) => write!(f, "{date}"),
            Self::Time(time) => {
                let text = time.to_string();
                f.write_str(text.strip_suffix(":00").unwrap_or(&text))
            }
            Self::Version(version) => write!(f, "{version}"),
            Self::Text(text) => write_quoted(f, text),
        }
    }
}
