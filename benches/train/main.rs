//! Refits `src/learner/weights.tsv`, and measures what each part of the model earns.
//!
//! `COVERSET_CORPUS` names the corpus directories, separated as in `PATH`. If they hold tables,
//! the weights are those for tables. The arguments are done in order:
//!
//! | Argument | Does |
//! |---|---|
//! | `fit` | Refits the weights |
//! | `calibrate` | Scales stated doubt to real dialogues |
//! | `write` | Writes the table |
//! | `measure` | Runs each task, and prints a row for each corpus |
//! | `folds` | The same, with weights that were fitted without the task's project |
//! | `ablate` | The same, without each mechanism in turn |
//! | `Name=0.5` | Sets a weight |

#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../questions/corpus.rs"]
mod corpus;
#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../questions/reader.rs"]
mod reader;
#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "../questions/records.rs"]
mod records;
mod trial;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use coverset::Learner;
use coverset::learner::train::Model;
use coverset::table::{Filter, Record};
use trial::Case;

/// A longer rule on a table is a list of chance conditions, which stands for one that the search
/// missed or no filter says. Fitting to those makes the weights drift.
const TABLE_BITS: f64 = 50.0;

/// Each mechanism, and the weights that switch it off.
const MECHANISMS: [(&str, &str); 10] = [
    (
        "Conjunctions",
        "DirectoryAndExtension=-30 Conjunction=-30 ChildrenByExtension=-30",
    ),
    (
        "Cuts inside words",
        "EndsInWord=-30 EndsAtSeam=-30 Character=-30",
    ),
    ("`<digit+>`", "AnyDigits=-30"),
    ("`<letter+>` and any case", "AnyLetters=-30 AnyCase=-30"),
    (
        "Place in the tree",
        "Crowd=0 Depth=0 Top=0 TopFile=0 Hidden=0 InHidden=0 Capitals=0",
    ),
    (
        "Ties of family",
        "Family=0 FamilyRarity=0 FamilyShare=0 FamilyAcross=0",
    ),
    (
        "Ties of place",
        "Place=0 PlaceRarity=0 PlaceAcross=0 PlaceAcrossRarity=0",
    ),
    ("Ties of words", "Word=0 WordRarity=0"),
    ("Kinship", "OrKinship=0 ExceptKinship=0"),
    ("Exceptions to exceptions", "Plus=-30"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let directories = env::var_os("COVERSET_CORPUS").ok_or("COVERSET_CORPUS names no corpus")?;
    let tables = env::split_paths(&directories)
        .map(|directory| Some((records::load(&directory)?, directory)));
    if let Some(corpora) = tables.collect::<Option<Vec<_>>>() {
        let pools = corpora
            .iter()
            .flat_map(|(pools, directory)| pools.iter().map(move |pool| (pool, directory)));
        let cases = pools.flat_map(|(pool, directory)| table_cases(pool, directory));
        return run(&cases.collect::<Vec<_>>(), "table", TABLE_BITS);
    }
    let corpora: Vec<_> = env::split_paths(&directories)
        .map(|directory| (corpus::load(&directory), directory))
        .collect();
    let mut cases = Vec::new();
    for (tasks, directory) in &corpora {
        for task in tasks {
            cases.push(Case {
                corpus: directory
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                pool: task.pool.clone(),
                project: task.project().into(),
                learner: Learner::new(&task.items)?,
                truth: &task.truth,
                prototype: &task.prototype,
                example: task.example(),
            });
        }
    }
    run(&cases, "text", f64::INFINITY)
}

fn table_cases<'p>(pool: &'p records::Pool, directory: &Path) -> Vec<Case<'p, Record<'p>, Filter>> {
    let learner = pool.learner();
    let case = |task: &'p records::Task| Case {
        corpus: directory
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        pool: task.pool.clone(),
        project: task.pool.clone(),
        learner: learner.clone(),
        truth: &task.truth,
        prototype: learner.items()[task.prototype],
        example: task.prototype,
    };
    pool.tasks.iter().map(case).collect()
}

fn run<T, R>(cases: &[Case<'_, T, R>], column: &str, most_bits: f64) -> Result<(), Box<dyn Error>>
where
    T: coverset::Item + Clone + Sync,
    R: coverset::learner::Rule,
{
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/learner/weights.tsv");
    let table = fs::read_to_string(&path)?;
    let mut model = Model::parse(&table, column)?;
    let mut label = String::new();
    println!("{}", trial::HEAD);
    for argument in env::args().skip(1).filter(|argument| argument != "--bench") {
        match &*argument {
            "fit" => trial::fit(cases, &mut model, most_bits),
            "calibrate" => trial::calibrate(cases, &mut model),
            "write" => fs::write(&path, model.write(&table, column))?,
            "measure" => trial::measure(cases, &std::mem::take(&mut label), |_| &model),
            "folds" => trial::cross_validate(cases, &model, most_bits),
            "ablate" => {
                for (mechanism, settings) in MECHANISMS {
                    let mut without = model.clone();
                    settings
                        .split(' ')
                        .try_for_each(|setting| set(&mut without, setting))?;
                    trial::measure(cases, mechanism, |_| &without);
                }
            }
            setting => {
                set(&mut model, setting)?;
                label += setting;
            }
        }
    }
    Ok(())
}

fn set(model: &mut Model, setting: &str) -> Result<(), Box<dyn Error>> {
    let (name, weight) = setting
        .split_once('=')
        .ok_or_else(|| format!("`{setting}` is no known step"))?;
    Ok(model.set(name, weight.parse()?)?)
}
