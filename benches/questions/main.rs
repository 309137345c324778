//! How much effort `Learner` needs for an exact selection, on a corpus of real tasks.
//!
//! `COVERSET_CORPUS` names the corpus directories, separated as in `PATH`. Without it the sealed
//! part of the shipped corpus runs, and `docs/learning-curve.svg` is drawn again. `COVERSET_LIST`
//! names a large list of paths, to run instead. Corpora of tables need `--features table-files`.

mod corpus;
mod curve;
mod lists;
mod measure;
mod plain;
mod reader;
#[cfg(feature = "table-files")]
mod records;
mod report;
#[cfg(feature = "table-files")]
mod tables;

use std::path::Path;
use std::{env, fs};

fn main() {
    if let Some(list) = env::var_os("COVERSET_LIST") {
        let list = fs::read(list).expect("the list can be read");
        return lists::print(&String::from_utf8_lossy(&list));
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let chosen = env::var_os("COVERSET_CORPUS");
    let directories: Vec<_> = match &chosen {
        Some(list) => env::split_paths(list).collect(),
        None => vec![root.join("benches/corpus/sealed")],
    };

    #[cfg(feature = "table-files")]
    if let Some(rows) = directories
        .iter()
        .map(|it| tables::row(it))
        .collect::<Option<Vec<_>>>()
    {
        return println!("{}\n{}", tables::HEAD, rows.join("\n"));
    }

    let mut runs = Vec::new();
    for directory in &directories {
        let name = directory.file_name().unwrap_or_default().to_string_lossy();
        runs.extend(
            corpus::load(directory)
                .iter()
                .map(|task| measure::run(&name, task)),
        );
    }
    report::print(&runs);

    if chosen.is_none() {
        let peer = curve::Curve::parse("scikit-learn", include_str!("../peers/scikit_learn.tsv"));
        let curves = [curve::Curve::of(&runs), peer];
        curve::compare(&curves[0], &curves[1]);
        let seen = report::mean(
            runs.iter()
                .map(|run| (reader::QUESTIONS + run.weak.lines) as f64),
        );
        println!(
            "\nThe peer, with as many labels as the reader saw lines ({seen:.0}): {:.1}%",
            100.0 * curves[1].at(seen.round() as usize)
        );
        let picture = curve::svg(&curves, runs.len());
        fs::write(root.join("docs/learning-curve.svg"), picture)
            .expect("the picture can be written");
    }
}
