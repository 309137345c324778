//! Tables of 20 columns: `filter` beside DuckDB, Miller, qsv and `jq`, and the cost of learning.
//!
//! `cargo bench --features cli --bench tables [csv] [jsonl] [learn]` prints tables of milliseconds. A
//! program that is not installed is left out.

mod filter;
mod learn;
mod requests;

use coverset::table::Format;

const ROWS: usize = 1_000_000;

fn main() {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("csv") {
        filter::run(Format::Csv, ROWS);
    }
    if is_wanted("jsonl") {
        // Miller and `jq` are slow enough to be timed on fewer.
        filter::run(Format::JsonLines, ROWS / 4);
    }
    if is_wanted("learn") {
        learn::run(Format::Csv, ROWS);
        learn::run(Format::JsonLines, ROWS);
    }
}
