//! The commands on CSV, TSV and JSON lines.

use coverset::table::Filter;

use crate::sandbox::Sandbox;

const SHEET: &str = "path,status,note\r\n/api/a,503,\"two\nlines\"\r\n/api/b,200,\r\n/c,500,x\r\n";
const FAULTS: &str = "status >= 500 and path is /api/*";

/// With `log.csv`, and `filter` saved as `rule`.
fn with_filter(filter: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", SHEET);
    let filter: Filter = filter.parse().unwrap();
    sandbox.write("rule", serde_json::to_string(&filter).unwrap());
    sandbox
}

#[test]
fn filter_passes_the_header_and_rows_in_their_own_bytes() {
    let sandbox = with_filter(FAULTS);
    let selected = "path,status,note\r\n/api/a,503,\"two\nlines\"\r\n";
    assert_eq!(
        sandbox.output("coverset filter rule --from log.csv"),
        selected
    );
    assert_eq!(sandbox.output("coverset filter rule <log.csv"), selected);
    assert_eq!(
        sandbox.output("iconv -t utf-16 log.csv | coverset filter rule -vc"),
        "2\n"
    );
    let json = r#"{"status": 500, "path": "/api/x"}"#;
    assert_eq!(
        sandbox.output(&format!("echo '{json}' | coverset filter rule")),
        format!("{json}\n")
    );
    let none = sandbox.run("head -1 log.csv | coverset filter rule --format csv");
    assert!(none.code == Some(1) && none.stdout == "path,status,note\r\n");
}

#[test]
fn filter_names_what_it_cannot_read() {
    let sandbox = with_filter("day < 2024-02-01");
    sandbox.refuses(
        "coverset filter rule --from log.csv",
        "no column `day`; the columns are path, status, note",
    );
    sandbox.refuses("coverset filter rule --format lines", "columns of a table");
    sandbox.write("days", "day\n01/02/2024\n");
    sandbox.refuses(
        "coverset filter rule <days",
        "add --dates day-first or --dates month-first",
    );
    assert_eq!(
        sandbox.output("coverset filter rule -c --dates month-first <days"),
        "1\n"
    );
    sandbox.write_rule("text", "*.c");
    sandbox.refuses("coverset filter text --format csv", "about lines of text");
}

#[test]
fn explain_aligns_rows_with_the_deciding_columns_first() {
    let sandbox = with_filter(FAULTS);
    assert_eq!(
        sandbox.output("coverset explain rule"),
        format!("rule   {FAULTS}\n")
    );
    assert_eq!(
        sandbox.output("coverset explain rule --from log.csv"),
        format!(
            "     status  path    note\n\
             yes     503  /api/a  two\\nlines  included by {FAULTS}\n\
             no      200  /api/b              no clause matches\n\
             no      500  /c      x           no clause matches\n"
        )
    );
    assert!(
        sandbox
            .output("coverset explain rule --from log.csv /api/z,501")
            .ends_with(b"/api/*\n")
    );
    assert_eq!(
        sandbox
            .run(r#"coverset explain rule '{"status": 501}'"#)
            .code,
        Some(1)
    );
    sandbox.refuses("coverset explain rule /api/z,501", "--from FILE");
}

#[test]
fn export_writes_sql_and_jq() {
    let sandbox = with_filter(FAULTS);
    let sql = "\"status\" >= 500 AND \"path\" LIKE '/api/%'\n";
    assert_eq!(sandbox.output("coverset export rule --to postgres"), sql);
    assert!(
        sandbox
            .output("coverset export rule --to jq")
            .starts_with(b"def cell")
    );
    sandbox.refuses("coverset export rule", "duckdb, sqlite");
    sandbox.write_rule("text", "*.c");
    sandbox.refuses("coverset export text --to sqlite", "about a table");
}

#[test]
fn import_tells_a_filter_from_a_rule_on_lines() {
    let sandbox = with_filter(FAULTS);
    let script = format!("echo '{FAULTS}' | coverset import rule - >new; coverset explain new");
    assert_eq!(sandbox.output(&script), format!("rule   {FAULTS}\n"));
    sandbox.refuses("echo 'size > 50kB' | coverset import rule -", "a number");
    assert!(
        sandbox
            .run("echo 'size>5' | coverset import rule -")
            .stderr
            .contains("`size > 5`")
    );
}

/// 60 requests, of which every third is a fault.
fn requests(row: impl Fn(usize, usize) -> String) -> impl Iterator<Item = String> {
    (1..=60).map(move |page| row(page, [200, 404, 503][page % 3]) + "\n")
}

#[test]
fn pick_learns_on_each_format_and_prints_the_header() {
    let csv = |page, status| format!("/p/{page},{status}");
    let tsv = |page, status| format!("/p/{page}\t{status}");
    let json = |page, status| format!(r#"{{"path":"/p/{page}","reply":{{"status":{status}}}}}"#);
    let files: [(&str, &str, Vec<_>); 3] = [
        ("csv", "path,status\n", requests(csv).collect()),
        ("tsv", "path\tstatus\n", requests(tsv).collect()),
        ("jsonl", "", requests(json).collect()),
    ];
    for (format, header, rows) in files {
        let sandbox = Sandbox::with_items(header.to_owned() + &rows.concat());
        let faults = rows.iter().filter(|row| row.contains("503"));
        let expected: String = [header]
            .into_iter()
            .chain(faults.map(String::as_str))
            .collect();
        let oracle = "--oracle 'case $1 in *503*) ;; *) exit 1; esac'";
        let example = rows[1].trim_end();
        let ran = sandbox.run(&format!(
            "coverset pick --batch --format {format} {oracle} -s pick '{example}' <items"
        ));
        assert_eq!(ran.stdout, expected, "{ran:?}");
        assert_eq!(sandbox.output("coverset filter pick <items"), expected);
        let explained = sandbox.output(&format!("coverset explain pick '{example}'"));
        assert!(explained.ends_with(b"(answered)\n"), "{explained}");
        let hint = sandbox
            .run(&format!("coverset pick --batch '{example}' <items"))
            .stderr;
        assert!(hint.contains(&format!("add --format {format}")), "{hint}");
    }
}

#[test]
fn a_saved_pick_of_version_1_resumes_on_another_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("pick", include_str!("samples/table-pick-v1.json"));
    sandbox.write("new.csv", "Price;Item\n12,5;jam\n3;tea\n");
    for command in ["filter pick", "pick --batch --resume pick"] {
        let ran = sandbox.run(&format!("coverset {command} --from new.csv"));
        assert_eq!(ran.stdout, "Price;Item\n12,5;jam\n", "{ran:?}");
    }
    sandbox.refuses(
        "coverset pick --batch --from new.csv --columns item,size tea",
        "no column `size`",
    );
}
