//! `coverset export` of a filter.

use anyhow::{Result, bail};
use coverset::table::{Filter, Sql};

use crate::args::Format;

/// The lines of `filter` in `format`. SQL is one line, whatever its strings hold.
pub(crate) fn lines(filter: &Filter, format: Format) -> Result<Vec<String>> {
    let split = |text: String| text.lines().map(String::from).collect();
    let engine = match format {
        Format::Rule => return Ok(vec![filter.to_string()]),
        Format::Json => return Ok(split(serde_json::to_string_pretty(filter)?)),
        Format::Jq => return Ok(split(filter.to_jq()?)),
        Format::Duckdb => Sql::DuckDb,
        Format::Sqlite => Sql::Sqlite,
        Format::Postgres => Sql::Postgres,
        Format::Spark => Sql::Spark,
        _ => bail!(
            "this rule is about the columns of a table, so it can be written as \
             duckdb, sqlite, postgres, spark, jq, rule or json"
        ),
    };
    Ok(vec![filter.to_sql(engine)?])
}
