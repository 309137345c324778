//! Baltes's learner and its parts.
//!
//! `cargo bench --bench svs` times them. `cargo bench --bench svs -- errors [CORPUS]` counts the
//! questions and errors of each variant instead, on `benches/corpus/open` by default.

#[allow(dead_code, reason = "only its loader is needed here")]
#[path = "questions/corpus.rs"]
mod corpus;

use std::cmp::Ordering;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use corpus::Task;
use coverset::Svs;
use coverset::cover::Cover;
use coverset::pattern::Pattern;
use coverset::svs::{self, Settings, Strings, Verdict};
use coverset::unit::{Prototype, split};
use criterion::{Criterion, Throughput};

fn main() {
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    if arguments.next().as_deref() == Some("errors") {
        return print_errors(
            &arguments
                .next()
                .map_or_else(|| shipped("open"), PathBuf::from),
        );
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
        .configure_from_args();
    let tasks = corpus::load(&shipped("open"));
    for family in ["names", "paths", "logs"] {
        let tasks: Vec<_> = tasks.iter().filter(|task| task.family == family).collect();
        let items: Vec<_> = tasks
            .iter()
            .flat_map(|task| task.items.iter().step_by(7))
            .collect();
        time_parts(&mut criterion, family, &items);
        time_learner(&mut criterion, family, &tasks);
    }
    for len in [1 << 10, svs::MAX_ITEM_LEN] {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = || (0..len).map(|_| rng.alphanumeric()).collect::<String>();
        let items: Vec<_> = (0..6).map(|_| text()).collect();
        time_parts(
            &mut criterion,
            &format!("random-{len}"),
            &Vec::from_iter(&items),
        );
    }
    time_learner(
        &mut criterion,
        "baltes",
        &Vec::from_iter(&corpus::load(&shipped("baltes"))),
    );
    criterion.final_summary();
}

fn shipped(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches/corpus")
        .join(name)
}

/// Times `work`, which handles `count` items and returns whether its results were right.
fn time(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    count: usize,
    mut work: impl FnMut() -> bool,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(count as u64));
    group.bench_function(name, |bencher| bencher.iter(|| assert!(work())));
}

/// Each part takes an item, or an item and the one before it.
fn time_parts(criterion: &mut Criterion, input: &str, items: &[&String]) {
    let pairs: Vec<_> = items
        .windows(2)
        .map(|pair| {
            let [before, literal] = [pair[0], pair[1]].map(Pattern::literal);
            let merged = before.generalize(&literal);
            (
                Prototype::new(pair[0]),
                pair[1].as_bytes(),
                before,
                literal,
                merged,
            )
        })
        .collect();
    let mut time = |name, work: &dyn Fn() -> bool| time(criterion, input, name, pairs.len(), work);
    time("split", &|| {
        let joins = |text| split(black_box(text)).map(<[u8]>::len).sum::<usize>() == text.len();
        pairs.iter().all(|&(_, text, ..)| joins(text))
    });
    time("adjust", &|| {
        let fits = |prototype: &Prototype, text| {
            black_box(prototype.adjust(text)).len() == prototype.unit_count()
        };
        pairs
            .iter()
            .all(|(prototype, text, ..)| fits(prototype, text))
    });
    time("generalize", &|| {
        pairs
            .iter()
            .all(|(_, _, before, literal, merged)| before.generalize(literal) == *merged)
    });
    time("match", &|| {
        pairs
            .iter()
            .all(|(_, text, .., merged)| merged.matches(text))
    });
    time("subsumes", &|| {
        pairs.iter().all(|(.., merged)| merged.subsumes(merged))
    });
    // One unit makes every term as long as an item, which is the slow case.
    for (name, prototype) in [("ucs", items[0].as_str()), ("ucs-one-unit", "")] {
        time(name, &|| {
            let mut cover = Cover::new(Prototype::new(prototype), 3).unwrap();
            let added = pairs.iter().all(|(_, text, ..)| cover.add(text).is_ok());
            added && cover.match_value(pairs[0].1).is_some()
        });
    }
}

fn time_learner(criterion: &mut Criterion, input: &str, tasks: &[&Task]) {
    let count = tasks.iter().map(|task| task.items.len()).sum();
    let outcomes: Vec<_> = tasks
        .iter()
        .map(|task| run(task, &Variant::default()))
        .collect();
    time(criterion, input, "svs-run", count, || {
        let again = tasks
            .iter()
            .map(|task| run(task, &Variant::default()).errors);
        again.eq(outcomes.iter().map(|outcome| outcome.errors))
    });

    // Items that have no answer on record, and that the trained learner does not ask about.
    let mut inferred = Vec::new();
    for (task, Outcome { svs, .. }) in tasks.iter().zip(&outcomes) {
        let verdicts = task
            .items
            .iter()
            .map(|item| (svs, item, svs.predict(item).unwrap().verdict()));
        inferred.extend(verdicts.filter(|(.., verdict)| matches!(verdict, Verdict::Inferred(_))));
    }
    time(criterion, input, "svs-infer", inferred.len(), || {
        inferred
            .iter()
            .all(|(svs, item, verdict)| svs.predict(item).unwrap().verdict() == *verdict)
    });
}

#[derive(Default)]
struct Variant {
    space: Strings,
    settings: Settings,
}

struct Outcome {
    svs: Svs,
    questions: usize,
    errors: usize,
}

/// Shows the prototype, then every item in order.
fn run(task: &Task, variant: &Variant) -> Outcome {
    let mut svs = Svs::over(variant.space.clone(), &task.prototype, variant.settings).unwrap();
    let (mut questions, mut errors) = (0, 0);
    for (item, &truth) in task.items.iter().zip(&task.truth) {
        let decision = svs.decide(item, &mut |_: &str| truth).unwrap();
        questions += usize::from(decision.was_asked());
        errors += usize::from(decision.is_positive() != truth);
    }
    Outcome {
        svs,
        questions,
        errors,
    }
}

fn print_errors(directory: &Path) {
    let tasks = corpus::load(directory);
    let items: usize = tasks.iter().map(|task| task.items.len()).sum();
    println!("{} tasks, {items} items\n", tasks.len());
    println!("| Variant | Questions | Errors | Tasks without error | Better | Worse |");
    println!("|---|---:|---:|---:|---:|---:|");
    let (usual, space) = (Settings::default(), Strings::new);
    let plain = usual.prevent_splitting(false);
    let run_all = |space, settings| {
        let variant = Variant { space, settings };
        Vec::from_iter(tasks.iter().map(|task| run(task, &variant)))
    };
    let baseline = run_all(space(), plain);
    for (name, space, settings) in [
        ("As published", space(), Settings::as_published()),
        ("No extension", space(), plain),
        ("Prevent swapping", space(), plain.prevent_swapping(true)),
        ("Prevent splitting (default)", space(), usual),
        ("Prevent both", space(), usual.prevent_swapping(true)),
        ("Default, 6 extra terms", space().max_extra_terms(6), usual),
        (
            "Default, 6 terms everywhere",
            space().max_terms(6).max_extra_terms(6),
            usual,
        ),
    ] {
        let outcomes = run_all(space, settings);
        let sum = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
        let (questions, errors) = (sum(|run| run.questions), sum(|run| run.errors));
        let exact = sum(|run| usize::from(run.errors == 0));
        let [better, worse] = [Ordering::Less, Ordering::Greater].map(|order| {
            let pairs = outcomes.iter().zip(&baseline);
            pairs
                .filter(|(run, plain)| run.errors.cmp(&plain.errors) == order)
                .count()
        });
        println!("| {name} | {questions} | {errors} | {exact} | {better} | {worse} |");
    }
}
