//! How many questions `Learner` needs, on a corpus of real selection tasks.
//!
//! `COVERSET_CORPUS` names the corpus directories, separated as in `PATH`. Without it the shipped
//! corpus runs, and `docs/learning-curve.svg` is drawn again.

mod corpus;
mod curve;
mod measure;
mod report;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let chosen = env::var_os("COVERSET_CORPUS");
    let directories: Vec<PathBuf> = match &chosen {
        Some(list) => env::split_paths(list).collect(),
        None => ["baltes", "open", "sealed"]
            .map(|name| root.join("benches/corpus").join(name))
            .into(),
    };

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

    let mut curves = vec![curve::Curve::of(&runs)];
    let mut picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("learning-curve.svg");
    if chosen.is_none() {
        let peer = curve::Curve::parse("scikit-learn", include_str!("../peers/scikit_learn.tsv"));
        curve::compare(&curves[0], &peer);
        curves.push(peer);
        picture = root.join("docs/learning-curve.svg");
    }
    fs::write(&picture, curve::svg(&curves, runs.len())).expect("the picture can be written");
    println!("\nThe learning curve is in {}", picture.display());
}
