//! Random filters and rows over one set of columns. The conformance test shares these.

use coverset::table::{Filter, Format, Reader, Table};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// A text with an awkward name, a text in an object, and one column of each other type.
pub(crate) const NAMES: [&str; 6] = [r#""it's \"a\" `b`""#, "in.side", "amount", "id", "at", "on"];

const PIECES: &[&str] = &[
    "a", "a", "b", "A", "N", "é", "É", "😀", "1", "20", "/", ".", " ", ", ", "%", "_", "!", "'",
    "\"", "\\", "*", "[", "]", "^", "-", "$", "${x}", "\n", "\t", ";--",
];
const MARKERS: &[&str] = &["", "NA", "null", "N/A"];
const WILDCARDS: &[&str] = &[
    "*",
    "*",
    "*",
    "?",
    "**/",
    "[a-b]",
    "[^a]",
    "<digit>",
    "<digit+>",
    "<upper>",
    "<any+>",
    "{a,b/}",
    "{,1}",
    "<anycase:aé>",
    "<anycase:n>",
];
const AMOUNTS: &[&str] = &[
    "0", "1", "-1", "0.1", "0.3", "0.30001", "-2.5", "10", "99.99", "1000000",
];
const IDS: &[&str] = &[
    "7",
    "-7",
    "9007199254740992",
    "9007199254740993",
    "9223372036854775807",
];
const DATES: &[&str] = &[
    "1969-07-20",
    "2023-12-31",
    "2024-01-01",
    "2024-02-29",
    "2024-03-03",
];
const CLOCKS: &[&str] = &["00:00:00", "00:00:00.5", "09:30:00", "23:59:59.999"];

pub(crate) fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    }
}

fn text() -> impl Strategy<Value = String> {
    let pieces = prop::collection::vec(select(PIECES), 1..3).prop_map(|pieces| pieces.concat());
    prop_oneof![5 => pieces, 1 => select(MARKERS).prop_map(String::from)]
}

fn literal() -> impl Strategy<Value = String> {
    text().prop_map(|text| coverset::pattern::Pattern::literal(text).to_string())
}

fn time() -> impl Strategy<Value = String> {
    (select(DATES), select(CLOCKS)).prop_map(|(date, clock)| format!("{date}T{clock}"))
}

fn comparison(value: impl Strategy<Value = impl ToString> + 'static) -> BoxedStrategy<String> {
    let values = prop::collection::vec(value.prop_map(|value| value.to_string()), 1..4);
    let sign = select(&["=", "!=", "<", "<=", ">", ">="][..]);
    let comparison = (sign, values).prop_map(|(sign, values)| match sign {
        "=" | "!=" => format!("{sign} {{{}}}", values.join(",")),
        _ => format!("{sign} {}", values[0]),
    });
    comparison.boxed()
}

fn condition() -> impl Strategy<Value = String> {
    let is = || select(&["is", "is", "is not"][..]);
    let token = prop_oneof![literal(), select(WILDCARDS).prop_map(String::from)];
    let pattern = prop::collection::vec(token, 1..4).prop_map(|tokens| tokens.concat());
    let on_text = prop_oneof![
        6 => (is(), pattern).prop_map(|(is, pattern)| format!("{is} \"{pattern}\"")),
        1 => is().prop_map(|is| format!("{is} {{a,NA,,é}}")),
        1 => (select(&["has", "has no"][..]), literal()).prop_map(|(has, item)| format!("{has} \"{item}\"")),
        1 => (select(&["<", ">="][..]), literal()).prop_map(|(sign, text)| format!("{sign} \"{text}\"")),
    ];
    let part = select(&["year", "month", "day", "weekday", "hour"][..]);
    let number = select(&[0, 1, 3, 7, 12, 23, 29, 2024][..]);
    prop_oneof![
            6 => (select(&[0, 0, 0, 0, 1][..]), on_text).prop_map(|(at, test)| format!("{} {test}", NAMES[at])),
            2 => comparison(select(AMOUNTS)).prop_map(|test| format!("amount {test}")),
            1 => comparison(select(AMOUNTS)).prop_map(|test| format!("not amount {test}")),
    1 => comparison(select(IDS)).prop_map(|test| format!("id {test}")),
            1 => comparison(select(DATES)).prop_map(|test| format!("at {test}")),
            1 => comparison(time()).prop_map(|test| format!("at {test}")),
            1 => (part, comparison(number)).prop_map(|(part, test)| format!("{part}(at) {test}")),
            1 => (is(), any::<bool>()).prop_map(|(is, truth)| format!("on {is} {truth}")),
            1 => (select(&NAMES[..]), is()).prop_map(|(name, is)| format!("{name} {is} empty")),
        ]
}

pub(crate) fn filter() -> impl Strategy<Value = Filter> {
    let conditions = prop::collection::vec(condition(), 1..3).prop_map(|all| all.join(" and "));
    let clause = prop_oneof![15 => conditions, 1 => Just("everything".to_string())];
    let clause = clause.prop_map(|text| {
        text.parse()
            .unwrap_or_else(|error| panic!("{text}: {error}"))
    });
    let layers =
        |most| prop::collection::vec(prop::collection::vec(clause.clone(), 1..3), 1..=most);
    prop_oneof![3 => layers(1), 1 => layers(4)].prop_map(Filter::from_layers)
}

/// The cells of the columns of [`NAMES`].
pub(crate) type Cells = [Option<String>; 6];

pub(crate) fn cells() -> impl Strategy<Value = Cells> {
    fn often(
        cell: impl Strategy<Value = impl ToString> + 'static,
    ) -> BoxedStrategy<Option<String>> {
        prop::option::weighted(0.85, cell.prop_map(|cell| cell.to_string())).boxed()
    }
    [
        often(text()),
        often(text()),
        often(select(AMOUNTS)),
        often(select(IDS)),
        often(time()),
        often(any::<bool>()),
    ]
}

/// A row as JSON, with its number as `row`.
pub(crate) fn json(row: usize, [text, inside, amount, id, at, on]: &Cells) -> Value {
    let bare = |cell: &Option<String>| cell.as_ref().map(|cell| cell.parse::<Value>().unwrap());
    json!({
        "row": row, "it's \"a\" `b`": text, "in": {"side": inside},
        "amount": bare(amount), "id": bare(id), "at": at, "on": bare(on),
    })
}

pub(crate) fn json_lines(rows: &[Cells]) -> String {
    rows.iter()
        .enumerate()
        .map(|(row, cells)| format!("{}\n", json(row, cells)))
        .collect()
}

pub(crate) fn table(rows: &[Cells]) -> Table {
    Reader::new(Format::JsonLines)
        .read(json_lines(rows))
        .unwrap()
}
