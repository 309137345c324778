//! Reads real taxonomies and records.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::world::Row;

pub(crate) struct Data {
    pub(crate) name: &'static str,
    pub(crate) trees: Vec<Vec<Row>>,
    records: BTreeSet<Vec<String>>,
}

impl Data {
    pub(crate) fn pool(&self) -> Vec<Vec<&Row>> {
        let rows = |record: &Vec<String>| {
            let values = self.trees.iter().zip(record);
            let rows = values.map(|(rows, value)| rows.iter().find(|row| row[0] == *value));
            rows.map(|row| row.expect("a known value")).collect()
        };
        self.records.iter().map(rows).collect()
    }
}

pub(crate) fn read(directory: &Path) -> [Data; 3] {
    [
        adult(&directory.join("adult")),
        rust_targets(&directory.join("rust-targets")),
        media_types(&directory.join("media-types")),
    ]
}

fn lines(path: &Path, separator: char) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let fields = |line: &str| line.split(separator).map(String::from).collect();
    text.lines().map(fields).collect()
}

/// The named columns of a file with a header.
fn columns(path: &Path, separator: char, names: &[&str]) -> Vec<Row> {
    let lines = lines(path, separator);
    let index = |name: &&str| lines[0].iter().position(|n| n == name).expect("a column");
    let indices: Vec<_> = names.iter().map(index).collect();
    let select = |line: &Row| indices.iter().map(|&i| line[i].clone()).collect();
    lines[1..].iter().map(select).collect()
}

/// The child and parent in each line. Of several parents, the last is kept.
fn parents(path: &Path, names: [&str; 2]) -> BTreeMap<String, String> {
    let pairs = columns(path, '\t', &names).into_iter();
    pairs.map(|p| (p[0].clone(), p[1].clone())).collect()
}

fn rows<'a>(
    values: impl Iterator<Item = &'a String>,
    parents: &BTreeMap<String, String>,
) -> Vec<Row> {
    let row = |value: &String| {
        std::iter::successors(Some(value.clone()), |name| parents.get(name).cloned()).collect()
    };
    values
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(row)
        .collect()
}

fn adult(directory: &Path) -> Data {
    let names = [
        "education",
        "occupation",
        "workclass",
        "marital-status",
        "native-country",
    ];
    let tree = |name| lines(&directory.join(format!("adult_hierarchy_{name}.csv")), ';');
    let records = columns(&directory.join("adult_subset.csv"), ';', &names);
    Data {
        name: "Adult",
        trees: names.map(tree).into(),
        records: records.into_iter().collect(),
    }
}

fn rust_targets(directory: &Path) -> Data {
    let names = ["arch", "cpu", "family", "os", "env"];
    let targets = columns(&directory.join("targets.tsv"), '\t', &names);
    let record = |t: &Row| vec![t[..2].join("/"), t[2..4].join("/"), t[4].clone()];
    let records: BTreeSet<_> = targets.iter().map(record).collect();
    let trees = ["cpu.tsv", "os.tsv", "env.tsv"]
        .iter()
        .enumerate()
        .map(|(v, file)| {
            let parents = parents(&directory.join(file), ["child", "parent"]);
            rows(records.iter().map(|record| &record[v]), &parents)
        });
    Data {
        name: "Rust targets",
        trees: trees.collect(),
        records,
    }
}

fn media_types(directory: &Path) -> Data {
    let globs = parents(&directory.join("globs.tsv"), ["glob", "type"]);
    let mut all = parents(&directory.join("types.tsv"), ["child", "parent"]);
    all.extend(globs.clone());
    Data {
        name: "media types",
        trees: vec![rows(globs.keys(), &all)],
        records: globs.into_keys().map(|glob| vec![glob]).collect(),
    }
}
