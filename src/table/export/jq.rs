//! A filter as a program for `jq`.

use std::collections::BTreeSet;

use super::error::{ExportError, Obstacle};
use super::terms::{self, Logic};
use crate::concept::Dialect;
use crate::table::cell::{LIST_SEPARATOR, MISSING, OBJECT};
use crate::table::rule::{Condition, DatePart, Filter, Test, Value, spelt_out};

const LOGIC: Logic = Logic {
    and: " and ",
    or: " or ",
    constants: ["false", "true"],
    not: ["(", " | not)"],
    // Its jumps have 16 bits.
    max_conditions: 500,
};

/// A function that a program defines if it needs it. Each may call those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Function {
    /// The text of a cell, given its keys.
    Cell,
    /// A text, unless it is missing.
    Filled,
    /// The number in a text, if there is one.
    Number,
    /// The year, month, day, hour, minute, second, fraction and weekday of a text, in UTC.
    Time,
}

impl Function {
    fn definition(self) -> String {
        match self {
            Self::Cell => format!(
                r#"def cell($keys): reduce $keys[] as $key ([.]; flatten | map(objects[$key])) | flatten | map(select(. != null and . != "" and . != {{}}) | if type == "object" then "{OBJECT}" else tostring end) | join("{LIST_SEPARATOR}");"#
            ),
            Self::Filled => format!("def filled: select(IN({}) | not);", MISSING.map(string).join(", ")),
            Self::Number => "def number: tonumber? | select(isnan or isinfinite | not);".into(),
            Self::Time => concat!(
                r#"def time: filled | (capture("^(?<y>\\d{4})[-/](?<m>\\d\\d?)[-/](?<d>\\d\\d?)([T ](?<H>\\d\\d?):(?<M>\\d\\d)(:(?<S>\\d\\d)(\\.(?<f>\\d+))?)?"#,
                r#" ?(Z|(?<sign>[-+])(?<zH>\\d\\d):?(?<zM>\\d\\d)?)?)?$") // error("not an ISO 8601 time: " + .))"#,
                r#" | (if .sign == "-" then -60 else 60 end) as $unit | ("0." + (.f // "0") | tonumber) as $fraction"#,
                r#" | [.y, .m, .d, .H, .M, .S, .zH, .zM] | map(. // "0" | tonumber) | .[1] -= 1"#,
                r#" | (.[:6] + [0, 0] | mktime) - $unit * (60 * .[6] + .[7]) | gmtime"#,
                r#" | [.[0], .[1] + 1, .[2], .[3], .[4], .[5], $fraction, (.[6] + 6) % 7 + 1];"#,
            )
            .into(),
        }
    }
}

impl Filter {
    /// A `jq` program, for version 1.6 and later, that selects exactly the JSON objects that this
    /// filter does.
    ///
    /// It is exact where numbers have up to 15 digits and are JSON numbers, in quotes or not, and
    /// where patterns meet strings. It stops with an error at a time that is not in ISO 8601.
    ///
    /// ```
    /// use coverset::table::Filter;
    ///
    /// let program = "reply.status >= 500".parse::<Filter>()?.to_jq()?;
    /// assert!(program.ends_with(r#"select(any(cell(["reply", "status"]) | number; . >= 500))"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `jq` cannot say one of the conditions.
    pub fn to_jq(&self) -> Result<String, ExportError> {
        let mut needed = BTreeSet::new();
        let selects = LOGIC.write(self, |condition| test(condition, &mut needed))?;
        let definitions = needed
            .into_iter()
            .map(|function| function.definition() + "\n");
        Ok(definitions.chain([format!("select({selects})")]).collect())
    }
}

fn test(condition: &Condition, needed: &mut BTreeSet<Function>) -> Result<String, Obstacle> {
    use Function::*;
    let keys = condition
        .column
        .keys()
        .iter()
        .map(|key| text(key.as_bytes()));
    let cell = format!(
        "cell([{}])",
        keys.collect::<Result<Vec<_>, _>>()?.join(", ")
    );
    needed.insert(Cell);
    let (reading, test) = match &condition.test {
        Test::Empty => (None, equals(MISSING.map(string).into())),
        Test::Truth(truth) => (None, format!("ascii_downcase == \"{truth}\"")),
        Test::Like(pattern) => match spelt_out(pattern) {
            Some(texts) => (
                None,
                equals(texts.into_iter().map(text).collect::<Result<_, _>>()?),
            ),
            None => {
                let regex = terms::regexes(pattern, Dialect::Pcre)?.include;
                (Some(Filled), format!("test({})", string(&regex)))
            }
        },
        Test::Has(item) => {
            let (gap, item) = (LIST_SEPARATOR, terms::text(item)?);
            let within = string(&format!("{gap}{item}{gap}"));
            (
                Some(Filled),
                format!("\"{gap}\" + . + \"{gap}\" | index({within})"),
            )
        }
        Test::OneOf(part, values) => {
            let literals = values.iter().map(value).collect::<Result<_, _>>()?;
            compare(*part, &values[0], &equals(literals))
        }
        Test::Order(part, order, bound) => compare(
            *part,
            bound,
            &format!(". {} {}", order.sign(), value(bound)?),
        ),
    };
    let (name, functions) = match reading {
        Some(Filled) => ("filled", &[Filled][..]),
        Some(Number) => ("number", &[Number][..]),
        Some(Time) => ("time", &[Filled, Time][..]),
        None | Some(Cell) => return Ok(format!("({cell} | {test})")),
    };
    needed.extend(functions);
    Ok(format!("any({cell} | {name}; {test})"))
}

/// How a cell is read to meet `value`, and `test` on what is then taken of it.
fn compare(part: Option<DatePart>, value: &Value, test: &str) -> (Option<Function>, String) {
    let (function, taken) = match (part, value) {
        (Some(part), _) => (
            Function::Time,
            [".[0] | ", ".[1] | ", ".[2] | ", ".[7] | ", ".[3] | "][part as usize],
        ),
        (_, Value::Date(_)) => (Function::Time, ".[:3] | "),
        (_, Value::Time(_)) => (Function::Time, ".[:7] | "),
        (_, Value::Number(_)) => (Function::Number, ""),
        _ => (Function::Filled, ""),
    };
    (Some(function), format!("{taken}{test}"))
}

fn equals(literals: Vec<String>) -> String {
    match &literals[..] {
        [only] => format!(". == {only}"),
        _ => format!("IN({})", literals.join(", ")),
    }
}

fn value(value: &Value) -> Result<String, Obstacle> {
    Ok(match value {
        Value::Number(number) if terms::fits_a_float(number) => number.to_string(),
        Value::Number(_) => return Err(Obstacle::Precision),
        Value::Date(date) => format!("[{}, {}, {}]", date.year(), date.month(), date.day()),
        Value::Time(t) => {
            let date = format!("{}, {}, {}", t.year(), t.month(), t.day());
            let fraction = f64::from(t.subsec_nanosecond()) / 1e9;
            format!(
                "[{date}, {}, {}, {}, {fraction}]",
                t.hour(),
                t.minute(),
                t.second()
            )
        }
        Value::Version(_) => return Err(Obstacle::Version),
        Value::Text(bound) => text(bound)?,
    })
}

fn text(bytes: &[u8]) -> Result<String, Obstacle> {
    terms::text(bytes).map(string)
}

fn string(text: &str) -> String {
    let spelt = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.into(),
    });
    format!("\"{}\"", spelt.collect::<String>())
}
