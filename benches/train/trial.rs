//! Fitting and measuring a model on tasks of any kind.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::{env, thread};

use coverset::learner::Rule;
use coverset::learner::train::{Evidence, Forecast, Model};
use coverset::{Answer, Item, Learner};

use crate::reader;

const ROUNDS: usize = 4;
const FOLDS: usize = 5;

pub(crate) const HEAD: &str = "| | Corpus | Exact after 10 | At the stop | Stated | Questions | Wrong | With the outline | Screens | Keys |
|---|---|---|---|---|---|---|---|---|---|";

pub(crate) struct Case<'t, T, R: Rule> {
    pub(crate) corpus: String,
    pub(crate) pool: String,
    pub(crate) project: String,
    /// It has no answers.
    pub(crate) learner: Learner<T, R>,
    pub(crate) truth: &'t [bool],
    pub(crate) prototype: T,
    pub(crate) example: usize,
}

/// Does `work` on each case, on all cores, with a learner that has the case's model and no answers.
fn each<'m, T, R, O>(
    cases: &[Case<'_, T, R>],
    model: impl Fn(&Case<'_, T, R>) -> &'m Model + Sync,
    work: impl Fn(&Case<'_, T, R>, Learner<T, R>) -> O + Sync,
) -> Vec<O>
where
    T: Item + Clone + Sync,
    R: Rule,
    O: Send,
{
    let pools = Mutex::new(
        cases
            .chunk_by(|a, b| a.pool == b.pool && a.project == b.project)
            .enumerate(),
    );
    let results = Mutex::new(BTreeMap::new());
    let next = || pools.lock().expect("no thread fails").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((place, cases)) = next() {
                    let learner = model(&cases[0]).learner(cases[0].learner.clone());
                    // Its copies share the terms that this mines.
                    learner.concept();
                    let own: Vec<_> = cases
                        .iter()
                        .map(|case| work(case, learner.clone()))
                        .collect();
                    results.lock().expect("no thread fails").insert(place, own);
                }
            });
        }
    });
    results
        .into_inner()
        .expect("no thread fails")
        .into_values()
        .flatten()
        .collect()
}

impl<T: Item, R: Rule> Case<'_, T, R> {
    fn shown(&self, mut learner: Learner<T, R>) -> Learner<T, R> {
        learner
            .teach(&self.prototype, Answer::Yes)
            .expect("it is the first answer");
        learner
    }
}

fn evidence<T: Item + Clone + Sync, R: Rule>(
    cases: &[Case<'_, T, R>],
    model: &Model,
) -> Vec<Evidence> {
    each(
        cases,
        |_| model,
        |case, learner| Evidence::of(&learner, case.truth, case.example),
    )
}

/// Tasks whose rule takes over `most_bits` are left out.
pub(crate) fn fit<T: Item + Clone + Sync, R: Rule>(
    cases: &[Case<'_, T, R>],
    model: &mut Model,
    most_bits: f64,
) {
    for _ in 0..ROUNDS {
        let all = evidence(cases, model);
        let evidence: Evidence = all.iter().filter(|own| own.bits() <= most_bits).sum();
        eprintln!("{:.2} bits a rule", evidence.bits());
        model.refit(&evidence);
    }
}

pub(crate) fn calibrate<T: Item + Clone + Sync, R: Rule>(
    cases: &[Case<'_, T, R>],
    model: &mut Model,
) {
    let forecasts = each(
        cases,
        |_| model,
        |case, learner| {
            let mut learner = case.shown(learner);
            [reader::QUESTIONS, usize::MAX].map(|most| {
                reader::answer_until(&mut learner, case.truth, most);
                Forecast::of(&learner, case.truth)
            })
        },
    );
    model.calibrate(forecasts.as_flattened());
}

/// Near the best weights for all projects, one Newton step finds those for all but a few.
pub(crate) fn cross_validate<T: Item + Clone + Sync, R: Rule>(
    cases: &[Case<'_, T, R>],
    model: &Model,
    most_bits: f64,
) {
    let projects: BTreeSet<_> = cases.iter().map(|case| &case.project).collect();
    let folds: BTreeMap<_, _> = projects.into_iter().zip((0..FOLDS).cycle()).collect();
    let evidence = evidence(cases, model);
    let without = |fold: usize| {
        let others = cases
            .iter()
            .zip(&evidence)
            .filter(|(case, own)| folds[&case.project] != fold && own.bits() <= most_bits);
        let mut model = model.clone();
        model.refit(&others.map(|(_, evidence)| evidence).sum());
        model
    };
    let models: Vec<_> = (0..FOLDS).map(without).collect();
    measure(cases, "Held out", |case| &models[folds[&case.project]]);
}

pub(crate) fn measure<'m, T: Item + Clone + Sync, R: Rule>(
    cases: &[Case<'_, T, R>],
    label: &str,
    model: impl Fn(&Case<'_, T, R>) -> &'m Model + Sync,
) {
    let rows = each(cases, model, |case, learner| {
        let (mut learner, truth) = (case.shown(learner), case.truth);
        reader::answer_until(&mut learner, truth, reader::QUESTIONS);
        let reading = reader::weak(learner.clone(), truth);
        reader::answer_until(&mut learner, truth, 10);
        let mut tenth = learner.clone();
        while tenth.transcript().questions() < 10 && reader::answer_next(&mut tenth, truth) {}
        reader::answer_until(&mut learner, truth, usize::MAX);
        let (wrong, questions) = (
            reader::wrong(&learner, truth),
            learner.transcript().questions(),
        );
        if env::var_os("COVERSET_RULES").is_some() {
            let wrongs = (reader::wrong(&tenth, truth), reading.wrong);
            eprintln!(
                "{} {}\t{questions}\t{wrong}\t{}\t{}\t{}\t{}",
                case.pool,
                case.example,
                wrongs.1,
                learner.concept(),
                wrongs.0,
                tenth.concept()
            );
        }
        let exact = |wrong: usize| 100.0 * f64::from(wrong == 0);
        let stated = 100.0 * f64::from(learner.chance_exact());
        [
            exact(reader::wrong(&tenth, truth)),
            exact(wrong),
            stated,
            questions as f64,
            wrong as f64,
            exact(reading.wrong),
            reading.screens as f64,
            reading.keys as f64,
        ]
    });
    let rows: Vec<_> = cases.iter().zip(rows).collect();
    for own in rows.chunk_by(|a, b| a.0.corpus == b.0.corpus) {
        let mean =
            |column: usize| own.iter().map(|(_, row)| row[column]).sum::<f64>() / own.len() as f64;
        let [
            tenth,
            stop,
            stated,
            questions,
            wrong,
            outline,
            screens,
            keys,
        ] = std::array::from_fn(mean);
        let corpus = &own[0].0.corpus;
        println!(
            "| {label} | {corpus} | {tenth:.1}% | {stop:.1}% | {stated:.0}% | {questions:.1} | {wrong:.1} | {outline:.1}% | {screens:.2} | {keys:.1} |"
        );
    }
}
