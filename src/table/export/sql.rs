//! A filter as the condition of a `WHERE`.

use std::fmt;

use super::error::{ExportError, Obstacle};
use super::like::{self, ESCAPE};
use super::terms::{self, Logic};
use crate::concept::Dialect;
use crate::pattern::{Decimal, Pattern, Token};
use crate::table::cell::{LIST_SEPARATOR, MISSING};
use crate::table::name::Name;
use crate::table::rule::{Condition, DatePart, Filter, Test, Value, spelt_out};

/// An engine that runs SQL.
///
/// An export is exact on a table whose columns have the types that the filter reads them as: text,
/// a number, a truth value, or a date or timestamp in UTC. `NULL` is an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sql {
    /// DuckDB. A nested column is a field of a struct.
    DuckDb,
    /// SQLite. Numbers and truth values may also be text, as `.import` leaves them. Times are ISO
    /// 8601 text, to the millisecond.
    Sqlite,
    /// PostgreSQL, in a UTF-8 database.
    Postgres,
    /// Spark SQL. A nested column is a field of a struct.
    Spark,
}

use Sql::*;

impl Filter {
    /// The condition of a `WHERE` that selects exactly the rows that this filter does.
    ///
    /// For other rows it is false or `NULL`, so `IS NOT TRUE` gives the rest.
    ///
    /// ```
    /// use coverset::table::{Filter, Sql};
    ///
    /// let faults: Filter = "status >= 500 and path is /api/*".parse()?;
    /// assert_eq!(faults.to_sql(Sql::DuckDb)?, r#""status" >= 500 AND "path" LIKE '/api/%'"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the engine cannot say one of the conditions.
    pub fn to_sql(&self, engine: Sql) -> Result<String, ExportError> {
        engine
            .logic()
            .write(self, |condition| engine.test(condition))
    }
}

impl Sql {
    /// Every engine.
    pub const ALL: &[Self] = &[DuckDb, Sqlite, Postgres, Spark];

    fn logic(self) -> Logic {
        Logic {
            and: " AND ",
            or: " OR ",
            constants: ["FALSE", "TRUE"],
            not: ["(", ") IS NOT TRUE"],
            // A chain of operators is as deep as it is long, and SQLite stops at 1,000.
            max_conditions: if self == Sqlite { 400 } else { 2_000 },
        }
    }

    fn test(self, condition: &Condition) -> Result<String, Obstacle> {
        let column = self.name(&condition.column)?;
        // Text that stands for a missing value must not pass for what it spells.
        let if_filled = |test: String, passes: &dyn Fn(&[u8]) -> bool| {
            let missing = MISSING
                .iter()
                .map(|text| text.as_bytes())
                .filter(|text| passes(text));
            Ok(
                match missing
                    .map(|text| self.string(text))
                    .collect::<Result<Vec<_>, _>>()?
                {
                    none if none.is_empty() => test,
                    missing => format!("{test} AND {column} NOT IN ({})", missing.join(", ")),
                },
            )
        };
        match &condition.test {
            Test::Empty => {
                let text = if self == Spark { "STRING" } else { "TEXT" };
                self.among(
                    format!("CAST({column} AS {text})"),
                    &MISSING.map(str::as_bytes),
                )
            }
            Test::Truth(truth) => Ok(match self {
                Sqlite => format!("lower({column}) IN ('{truth}', '{}')", u8::from(*truth)),
                _ => format!("{column} = {}", self.logic().constants[usize::from(*truth)]),
            }),
            Test::Like(pattern) => match spelt_out(pattern) {
                Some(texts) => self.among(column, &texts),
                None => if_filled(self.like(&column, pattern)?, &|text| pattern.matches(text)),
            },
            Test::Has(item) => {
                let gap = LIST_SEPARATOR.as_bytes();
                let within = Token::Literal([gap, item, gap].concat());
                let pattern = Pattern::new([Token::ANYTHING, within, Token::ANYTHING]);
                let list = format!("('{LIST_SEPARATOR}' || {column} || '{LIST_SEPARATOR}')");
                if_filled(self.like(&list, &pattern)?, &|text| text == item)
            }
            Test::OneOf(part, values) => {
                let literals = values.iter().map(|value| self.value(value));
                let test = equals(&literals.collect::<Result<Vec<_>, _>>()?);
                Ok(self.compare(&column, *part, &values[0], &test))
            }
            Test::Order(part, order, value) => {
                let test = format!("{} {}", order.sign(), self.value(value)?);
                let test = self.compare(&column, *part, value, &test);
                if_filled(
                    test,
                    &|text| matches!(value, Value::Text(bound) if order.holds(text.cmp(bound))),
                )
            }
        }
    }

    fn among(self, subject: String, texts: &[&[u8]]) -> Result<String, Obstacle> {
        let literals: Vec<_> = texts
            .iter()
            .map(|text| self.string(text))
            .collect::<Result<_, _>>()?;
        Ok(match texts.iter().any(|text| text.is_empty()) {
            true => format!("coalesce({subject}, '') {}", equals(&literals)),
            false => format!("{subject} {}", equals(&literals)),
        })
    }

    fn like(self, subject: &str, pattern: &Pattern) -> Result<String, Obstacle> {
        let string = |text: &str| self.string(text.as_bytes());
        if self == Sqlite {
            let glob = |glob: &String| Ok(format!("{subject} GLOB {}", string(glob)?));
            let globs: Vec<_> = like::globs(pattern)?
                .iter()
                .map(glob)
                .collect::<Result<_, _>>()?;
            return Ok(self.logic().any(&globs));
        }
        if let Some(like) = like::like(pattern) {
            let escape = like
                .contains([ESCAPE, '\\'])
                .then(|| format!(" ESCAPE '{ESCAPE}'"));
            return Ok(format!(
                "{subject} LIKE {}{}",
                string(&like)?,
                escape.unwrap_or_default()
            ));
        }
        let search = |regex: &str| match self {
            DuckDb => Ok(format!("regexp_matches({subject}, {})", string(regex)?)),
            Spark => Ok(format!("{subject} RLIKE {}", string(regex)?)),
            // There, `\x` takes every hex digit that follows.
            _ if regex.contains(r"\x") => Err(Obstacle::Pattern),
            _ => Ok(format!(
                "{subject} ~ {}",
                string(&regex.replace(r"(?![\s\S])", "$"))?
            )),
        };
        let regexes = terms::regexes(
            pattern,
            match self {
                DuckDb => Dialect::Rust,
                Spark => Dialect::Pcre,
                _ => Dialect::Portable,
            },
        )?;
        let include = search(&regexes.include)?;
        match regexes.exclude {
            Some(exclude) => Ok(format!("{include} AND NOT {}", search(&exclude)?)),
            None => Ok(include),
        }
    }

    /// Puts before `test` what of `column` is compared with a `value`.
    fn compare(self, column: &str, part: Option<DatePart>, value: &Value, test: &str) -> String {
        let subject = match (self, part, value) {
            (Sqlite, Some(DatePart::Weekday), _) => {
                format!("(strftime('%w', {column}) + 6) % 7 + 1")
            }
            (Sqlite, Some(part), _) => {
                let letter = ['Y', 'm', 'd', 'w', 'H'][part as usize];
                format!("CAST(strftime('%{letter}', {column}) AS INTEGER)")
            }
            (Spark, Some(DatePart::Weekday), _) => format!("EXTRACT(DOW_ISO FROM {column})"),
            (_, Some(DatePart::Weekday), _) => format!("EXTRACT(ISODOW FROM {column})"),
            (_, Some(part), _) => format!("EXTRACT({} FROM {column})", part.name().to_uppercase()),
            (Sqlite, _, Value::Number(_)) => {
                // A cast makes 0 of any text, which then differs from what it was cast from.
                let number = format!("CAST({column} AS NUMERIC)");
                return format!("{number} {test} AND {number} = {column}");
            }
            (Sqlite, _, Value::Date(_)) => format!("date({column})"),
            (Sqlite, _, Value::Time(_)) => format!("strftime('%Y-%m-%d %H:%M:%f', {column})"),
            (_, _, Value::Date(_)) => format!("CAST({column} AS DATE)"),
            (Postgres, _, Value::Text(_)) => format!("{column} COLLATE \"C\""),
            _ => column.into(),
        };
        format!("{subject} {test}")
    }

    fn value(self, value: &Value) -> Result<String, Obstacle> {
        Ok(match value {
            Value::Number(number) if self.holds(number) => number.to_string(),
            Value::Date(date) if self == Sqlite => format!("'{date}'"),
            Value::Date(date) => format!("DATE '{date}'"),
            Value::Time(time) if self == Sqlite && time.subsec_nanosecond() % 1_000_000 == 0 => {
                format!("'{} {:.3}'", time.date(), time.time())
            }
            Value::Time(time) if self != Sqlite && time.nanosecond() == 0 => {
                format!("TIMESTAMP '{} {}'", time.date(), time.time())
            }
            Value::Number(_) | Value::Time(_) => return Err(Obstacle::Precision),
            Value::Version(_) => return Err(Obstacle::Version),
            Value::Text(text) => self.string(text)?,
        })
    }

    fn holds(self, number: &Decimal) -> bool {
        const DECIMAL_DIGITS: usize = 38;
        let numeral = number.numeral();
        match self {
            Postgres => true,
            Sqlite => number.to_string().parse::<i64>().is_ok() || terms::fits_a_float(number),
            DuckDb | Spark => numeral.whole.len().max(1) + numeral.fraction.len() <= DECIMAL_DIGITS,
        }
    }

    fn string(self, text: &[u8]) -> Result<String, Obstacle> {
        let text = terms::text(text)?;
        let escaped = match self {
            // Spark replaces `${name}` before it parses.
            Spark => text
                .replace('\\', r"\\")
                .replace('\'', r"\'")
                .replace("${", r"$\u007B"),
            _ => text.replace('\'', "''"),
        };
        Ok(format!("'{escaped}'"))
    }

    fn name(self, name: &Name) -> Result<String, Obstacle> {
        const POSTGRES_NAME_LEN: usize = 63;
        if name.keys().len() > 1 && matches!(self, Sqlite | Postgres) {
            return Err(Obstacle::Nested);
        }
        // SQLite takes a name in double quotes for a string, if there is no such column.
        let quote = if matches!(self, Sqlite | Spark) {
            "`"
        } else {
            "\""
        };
        let quoted = |key: &String| {
            let is_unsayable = key.is_empty()
                || key.contains('\0')
                || self == Spark && key.contains("${")
                || self == Postgres && key.len() > POSTGRES_NAME_LEN;
            let quoted = [quote, &key.replace(quote, &quote.repeat(2)), quote].concat();
            (!is_unsayable).then_some(quoted).ok_or(Obstacle::Name)
        };
        Ok(name
            .keys()
            .iter()
            .map(quoted)
            .collect::<Result<Vec<_>, _>>()?
            .join("."))
    }
}

fn equals(literals: &[String]) -> String {
    match literals {
        [only] => format!("= {only}"),
        _ => format!("IN ({})", literals.join(", ")),
    }
}

/// It prints as `duckdb`, `sqlite`, `postgres` or `spark`.
impl fmt::Display for Sql {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["duckdb", "sqlite", "postgres", "spark"][*self as usize])
    }
}
