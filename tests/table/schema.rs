//! A caller's own values as rows.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use coverset::Item;
use coverset::table::{Filter, Schema};

struct Package {
    path: PathBuf,
    version: String,
    size: Option<u64>,
    score: f64,
    built: SystemTime,
    is_signed: Option<bool>,
    tags: Vec<String>,
}

#[test]
fn each_kind_of_field_is_read_as_it_was_given() {
    let schema = Schema::<Package>::new()
        .text("path", |package| &package.path)
        .version("version", |package| &package.version)
        .number("size", |package| package.size)
        .number("score", |package| package.score)
        .time("built", |package| package.built)
        .truth("signed", |package| package.is_signed)
        .list("tags", |package| &package.tags);
    let package = Package {
        path: "a\tb/c.deb".into(),
        version: "1.10.2".into(),
        size: Some(u64::MAX),
        score: f64::NAN,
        built: SystemTime::UNIX_EPOCH + Duration::from_millis(86_400_500),
        is_signed: None,
        tags: vec!["net".into(), "cli".into()],
    };
    let filter: Filter =
        "path is a\\t*.deb and version > v1.9 and size > 18446744073709551614 and \
        score is empty and built = 1970-01-02T00:00:00.5 and signed is empty and tags has cli"
            .parse()
            .unwrap();
    assert!(schema.predicate(&filter).unwrap()(&package));
    let row = schema.row(&package);
    assert!(filter.compile(&schema.columns()).unwrap().matches(&row));
    assert!(std::ptr::eq(row.target(), &package));
}
