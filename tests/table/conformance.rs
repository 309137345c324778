//! Exports of filters, run in DuckDB, SQLite, PostgreSQL, Spark and `jq`.

#[path = "generate.rs"]
mod generate;

use std::process::Command;

use coverset::table::{ExportError, Filter, Sql};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::run;

const ROWS: usize = 150;

/// Checks that `engine` selects the rows that the library does, by each filter that it can say.
fn conforms(engine: &str, cases: u32, export: impl Fn(&Filter) -> Result<String, ExportError>) {
    let mut runner = TestRunner::new(generate::seeded(cases));
    let rows = proptest::collection::vec(generate::cells(), ROWS);
    let rows = rows.new_tree(&mut runner).unwrap().current();
    let (count, strategy) = (runner.config().cases as usize, generate::filter());
    let filters = (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let (texts, filters): (Vec<_>, Vec<_>) = filters
        .filter_map(|it| Some((export(&it).ok()?, it)))
        .unzip();
    assert!(2 * filters.len() > count, "{engine} refuses most filters");

    let job = json!({"rows": generate::json_lines(&rows), "exports": texts});
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/table/engines.py");
    let output = run(
        Command::new("python3").args([script, engine]),
        job.to_string().as_bytes(),
    );
    let found: Vec<Vec<usize>> = serde_json::from_slice(&output).unwrap();
    assert_eq!(found.len(), filters.len());

    let (table, mut telling) = (generate::table(&rows), 0);
    for ((filter, text), found) in filters.iter().zip(&texts).zip(found) {
        let matcher = filter.compile(table.columns()).unwrap();
        for (row, record) in table.records().enumerate() {
            let is_found = found.contains(&row);
            assert_eq!(
                is_found,
                matcher.matches(record),
                "`{filter}` as `{text}` on {record:?}"
            );
        }
        telling += usize::from((1..ROWS).contains(&found.len()));
    }
    assert!(
        2 * telling > filters.len(),
        "most filters select all or nothing"
    );
}

#[test]
#[ignore = "needs Python with duckdb"]
fn duckdb() {
    conforms("duckdb", 400, |filter| filter.to_sql(Sql::DuckDb));
}

#[test]
#[ignore = "needs Python"]
fn sqlite() {
    for engine in ["sqlite", "sqlite-text"] {
        conforms(engine, 400, |filter| filter.to_sql(Sql::Sqlite));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres() {
    conforms("postgres", 400, |filter| filter.to_sql(Sql::Postgres));
}

#[test]
#[ignore = "needs jq"]
fn jq() {
    conforms("jq", 150, Filter::to_jq);
}

/// It needs a large download, so CI skips it.
#[test]
#[ignore = "needs Python with pyspark"]
fn spark() {
    conforms("spark", 400, |filter| filter.to_sql(Sql::Spark));
}
