//! `coverset filter` beside other programs, each on one thread. All must write the same rows.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use coverset::table::{Filter, Format, Sql};

use crate::requests;

/// A program is run up to this many times, or until it has taken [`PATIENCE`].
const ROUNDS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(1);

/// One filter in each language. DuckDB runs its export.
struct Task {
    filter: &'static str,
    /// A column and a regex, where that says it.
    qsv: Option<[&'static str; 2]>,
    miller: &'static str,
    jq: &'static str,
}

const TASKS: [Task; 3] = [
    Task {
        filter: "country is JP",
        qsv: Some(["country", "^JP$"]),
        miller: r#"$country == "JP""#,
        jq: r#"select(.country == "JP")"#,
    },
    Task {
        filter: "status >= 500 and path is /api/*",
        qsv: None,
        miller: r#"$status >= 500 && $path =~ "^/api/""#,
        jq: r#"select(.status >= 500 and (.path | startswith("/api/")))"#,
    },
    Task {
        filter: "at >= 2024-12-01 or score > 0.98",
        qsv: None,
        miller: r#"$at >= "2024-12-01" || $score > 0.98"#,
        jq: r#"select(.at >= "2024-12-01" or .score > 0.98)"#,
    },
];

pub(crate) fn run(format: Format, rows: usize) {
    let directory = tempfile::tempdir().unwrap();
    let (file, table) = (format!("requests.{format}"), requests::write(format, rows));
    fs::write(directory.path().join(&file), &table).unwrap();
    let is_json = format == Format::JsonLines;
    println!(
        "\n{rows} rows of {format}, {} MB\n",
        table.len() / 1_000_000
    );
    let last = if is_json { "jq" } else { "qsv" };
    println!(
        "| Filter | Selected | `filter` | DuckDB | Miller | {last} |\n|---|--:|--:|--:|--:|--:|"
    );

    for task in &TASKS {
        let filter: Filter = task.filter.parse().unwrap();
        fs::write(
            directory.path().join("rule"),
            serde_json::to_string(&filter).unwrap(),
        )
        .unwrap();
        let sql = format!(
            "SET threads = 1; COPY (FROM '{file}' WHERE {}) TO '/dev/stdout' (FORMAT {})",
            filter.to_sql(Sql::DuckDb).unwrap(),
            if is_json { "json" } else { "csv" }
        );
        let peers = [
            Some(vec!["duckdb", "-c", &sql]),
            Some(vec![
                "mlr",
                if is_json { "--jsonl" } else { "--csv" },
                "filter",
                task.miller,
                &file,
            ]),
            match is_json {
                true => Some(vec!["jq", "-c", task.jq, &file]),
                false => task
                    .qsv
                    .map(|[column, regex]| vec!["qsv", "search", "-s", column, regex, &file]),
            },
        ];
        let ours = [
            env!("CARGO_BIN_EXE_coverset"),
            "filter",
            "rule",
            "--from",
            &file,
        ];
        let (our_time, expected) = time(&ours, directory.path()).unwrap();
        print!("| `{filter}` | {} | {our_time:.0} |", expected.len());
        for peer in peers {
            match peer.as_ref().and_then(|peer| time(peer, directory.path())) {
                Some((time, ids)) => {
                    assert!(ids == expected, "{peer:?} selects other rows");
                    print!(" {time:.0} ({:.1}x) |", time / our_time);
                }
                None => print!(" |"),
            }
        }
        println!();
    }
}

/// The best time of a program in milliseconds, and the ids that it wrote. `None` if it is missing.
fn time(words: &[&str], directory: &Path) -> Option<(f64, Vec<usize>)> {
    let (output, mut times) = (directory.join("output"), Vec::<Duration>::new());
    while times.len() < ROUNDS && times.iter().sum::<Duration>() < PATIENCE {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(directory)
            .stdout(File::create(&output).unwrap());
        command.env("GOMAXPROCS", "1").env("QSV_MAX_JOBS", "1");
        let start = Instant::now();
        match command.status() {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            status => assert!(status.unwrap().success(), "{words:?}"),
        }
        times.push(start.elapsed());
    }
    let id = |line: &str| {
        let first = line.split(',').next()?;
        first
            .trim_start_matches(|c: char| !c.is_ascii_digit())
            .parse()
            .ok()
    };
    let ids = fs::read_to_string(output)
        .unwrap()
        .lines()
        .filter_map(id)
        .collect();
    Some((times.iter().min()?.as_secs_f64() * 1e3, ids))
}
