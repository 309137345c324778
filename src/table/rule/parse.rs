//! Parsing filters.
//!
//! ```text
//! clause    = "everything" | ["not"] condition {"and" ["not"] condition}
//! condition = name "is" ["not"] ("empty" | "true" | "false" | pattern)
//!           | name "has" ["no"] text
//!           | subject ("=" | "!=") (value | "{" value {"," value} "}")
//!           | subject ("<" | "<=" | ">" | ">=") (value | quoted text)
//! subject   = name | ("year" | "month" | "day" | "weekday" | "hour") "(" name ")"
//! name      = key {"." key}
//! ```

use std::mem::discriminant;
use std::str::FromStr;

use super::condition::{Condition, Order, Test};
use super::filter::{Clause, Filter};
use super::value::{DatePart, Value};
use crate::layers::Layers;
use crate::pattern::ParseErrorKind::Expected;
use crate::pattern::{Cursor, ParseError};
use crate::table::cell::{DecimalMark, Version, number, time};
use crate::table::name::{self, Name};

impl FromStr for Filter {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Cursor::whole(source, "`and`, `or`, `, except` or the end", |cursor| {
            let layers = Layers::parse(cursor, clause)?;
            Ok(Self { layers })
        })
    }
}

impl FromStr for Clause {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Cursor::whole(source, "`and` or the end", clause)
    }
}

impl FromStr for Name {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        Cursor::whole(source, "`.` or the end", name)
    }
}

fn clause(cursor: &mut Cursor<'_>) -> Result<Clause, ParseError> {
    let mut conditions = Vec::new();
    if !cursor.keyword("everything") {
        while conditions.is_empty() || cursor.keyword("and") {
            cursor.count_term(Filter::MAX_CONDITIONS)?;
            conditions.push(condition(cursor)?);
        }
    }
    Ok(Clause { conditions })
}

fn condition(cursor: &mut Cursor<'_>) -> Result<Condition, ParseError> {
    let is_denied = cursor.keyword("not");
    let mut parts = DatePart::ALL.into_iter();
    let part = parts.find(|part| cursor.sign(&format!("{}(", part.name())));
    let column = name(cursor)?;
    if part.is_some() && !cursor.sign(")") {
        return Err(cursor.error(Expected("`)`")));
    }
    let (is_negated, test) = if let Some(order) =
        Order::ALL.into_iter().find(|o| cursor.sign(o.sign()))
    {
        (false, Test::Order(part, order, bound(cursor, part)?))
    } else if let Some(sign) = ["!=", "==", "="].into_iter().find(|sign| cursor.sign(sign)) {
        (sign == "!=", equality(cursor, part)?)
    } else if part.is_none() && cursor.keyword("is") {
        (cursor.keyword("not"), likeness(cursor)?)
    } else if part.is_none() && cursor.keyword("has") {
        (cursor.keyword("no"), Test::Has(text(cursor)?))
    } else {
        return Err(cursor.error(Expected(match part {
            Some(_) => "a sign such as `=` or `>=`",
            None => "`is`, `has` or a sign such as `>=` (a name with spaces goes in double quotes)",
        })));
    };
    Ok(Condition {
        column,
        test,
        is_negated: is_negated != is_denied,
    })
}

fn name(cursor: &mut Cursor<'_>) -> Result<Name, ParseError> {
    let mut keys = Vec::new();
    while keys.is_empty() || cursor.sign(".") {
        let expected = cursor.error(Expected("the name of a column"));
        let plain = cursor.rest().split(|c| !name::is_plain(c)).next();
        keys.push(match plain.unwrap_or_default() {
            "" if cursor.rest().starts_with('"') => {
                String::from_utf8(text(cursor)?).map_err(|_| expected)?
            }
            key if key.is_empty() || name::is_keyword(key) => return Err(expected),
            key => {
                cursor.advance(key.len());
                key.into()
            }
        });
    }
    Ok(Name::from_keys(keys))
}

fn likeness(cursor: &mut Cursor<'_>) -> Result<Test, ParseError> {
    if cursor.keyword("empty") {
        Ok(Test::Empty)
    } else if let Some(truth) = [true, false]
        .into_iter()
        .find(|t| cursor.keyword(&t.to_string()))
    {
        Ok(Test::Truth(truth))
    } else if cursor.rest().starts_with('\'') {
        // Taken for part of the pattern, SQL's quotes would match nothing.
        Err(cursor.error(Expected("double quotes, not single ones")))
    } else {
        cursor.pattern().map(Test::Like)
    }
}

/// What follows `=`. If that is not values of one kind, the sign stands for `is`.
fn equality(cursor: &mut Cursor<'_>, part: Option<DatePart>) -> Result<Test, ParseError> {
    let rest = cursor.rest();
    let (list, len) = match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((list, _)) => (list, list.len() + 2),
        // `1,5` may be meant as one number.
        None if cursor.word().contains(',') => ("", 0),
        None => (cursor.word(), cursor.word().len()),
    };
    let values: Option<Vec<_>> = list
        .split(',')
        .map(|word| value(word.trim(), part))
        .collect();
    match values {
        Some(values)
            if values
                .iter()
                .all(|v| discriminant(v) == discriminant(&values[0])) =>
        {
            cursor.advance(len);
            Ok(Test::one_of(part, values))
        }
        _ if part.is_some() => Err(cursor.error(Expected("a number"))),
        _ => likeness(cursor),
    }
}

fn bound(cursor: &mut Cursor<'_>, part: Option<DatePart>) -> Result<Value, ParseError> {
    let word = cursor.word();
    if let Some(value) = value(word, part) {
        cursor.advance(word.len());
        Ok(value)
    } else if part.is_some() {
        Err(cursor.error(Expected("a number")))
    } else if word.starts_with('"') || time::is_clock(word.as_bytes()) {
        text(cursor).map(Value::Text)
    } else {
        Err(cursor.error(Expected(
            "a number, a date such as 2024-01-31, a version such as v1.2 or a text in double quotes",
        )))
    }
}

fn value(word: &str, part: Option<DatePart>) -> Option<Value> {
    let bytes = word.as_bytes();
    if !word.contains(',')
        && let Ok(number) = number::read(bytes, Some(DecimalMark::Point))
    {
        return Some(Value::Number(number));
    }
    if part.is_some() {
        None
    } else if bytes.get(4) == Some(&b'-')
        && let Ok(time) = time::read(bytes, None)
    {
        Some(match word.contains(':') {
            true => Value::Time(time),
            false => Value::Date(time.date()),
        })
    } else {
        let is_marked =
            word.starts_with('v') && word.contains('.') || word.matches('.').count() == 2;
        // `31.01.2024` is a date, in a spelling that a filter does not have.
        let is_date = time::read(bytes, None).is_ok();
        Version::read(bytes)
            .filter(|_| is_marked && !is_date)
            .map(Value::Version)
    }
}

fn text(cursor: &mut Cursor<'_>) -> Result<Vec<u8>, ParseError> {
    let expected = cursor.error(Expected("plain text (write `\\*` for a plain `*`)"));
    cursor
        .pattern()?
        .as_literal()
        .map(Vec::from)
        .ok_or(expected)
}
