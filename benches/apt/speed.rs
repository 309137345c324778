//! The time and memory that a question takes on large theories.

use std::alloc::System;
use std::time::{Duration, Instant};

use coverset::apt::{Apt, Example, Theory};
use coverset::taxonomy::Taxonomy;
use fastrand::Rng;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::world::{Row, random_tree, theory, values};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub(crate) fn report() {
    println!(
        "| Theory | Questions | Set-up | First question | Mean of the rest | Slowest of the rest | Replay | Repair | Memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let slots = |count| vec![random_tree(&mut Rng::with_seed(0), 3, 3..=3); count];
    let seeded = |trees: &[Vec<Row>]| Apt::new(theory(trees), vec!["n000"; trees.len()]).unwrap();
    let is_near = |value: &String| value.starts_with("n0");
    let all_near = |e: &Example| e.values().iter().all(is_near);
    for count in [16, 160] {
        measure(
            &format!("{count} slots"),
            || seeded(&slots(count)),
            all_near,
        );
    }
    let unlimited = || {
        let mut apt = seeded(&slots(16));
        apt.set_max_rules(usize::MAX).unwrap();
        apt
    };
    measure("16 slots, 8 rules", unlimited, |e| {
        let moved = e.values().chunks(2).filter(|pair| *pair != ["n000"; 2]);
        all_near(e) && moved.count() <= 1
    });
    for (name, pairs) in [
        (
            "16 slots, 5 of them links",
            [[0, 1], [2, 3], [4, 5], [6, 7], [8, 9]],
        ),
        (
            "16 slots, 5 of them links in a chain",
            [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5]],
        ),
    ] {
        measure(name, || linked(&slots(11), &pairs), all_near);
    }
    for nodes in [100_000, 1_000_000] {
        let number = |e: &Example| e["n"].parse::<usize>().unwrap();
        let deep = (1..nodes / 2).flat_map(|n| [(format!("c{}", n - 1), n), (n.to_string(), n)]);
        let deep = deep.chain([("0".into(), 0)]);
        measure(
            &format!("{nodes} nodes, deep"),
            || single(deep),
            |e| number(e) < nodes * 2 / 5,
        );
        let wide = (0..nodes).map(|n| (n.to_string(), 0));
        measure(&format!("{nodes} nodes, wide"), || single(wide), |_| true);
    }
    for records in [10_000, 100_000, 1_000_000] {
        let pooled = || {
            let (trees, rng) = (slots(6), &mut Rng::with_seed(1));
            let record = |_| {
                trees
                    .iter()
                    .filter_map(|rows| rng.choice(rows))
                    .collect::<Vec<_>>()
            };
            let mut apt = seeded(&trees);
            apt.set_pool((0..records).map(record).map(|r| values(&r)))
                .unwrap();
            apt
        };
        measure(&format!("6 slots, pool of {records}"), pooled, |e| {
            e.values()[..3].iter().all(is_near)
        });
    }
}

/// A learner over one variable, from pairs of a child and the number of its class.
fn single(pairs: impl Iterator<Item = (String, usize)>) -> Apt {
    let taxonomy = Taxonomy::from_pairs(pairs.map(|(child, n)| (child, format!("c{n}"))));
    Apt::new(Theory::new([("n", taxonomy.unwrap())]).unwrap(), ["0"]).unwrap()
}

fn linked(trees: &[Vec<Row>], pairs: &[[usize; 2]]) -> Apt {
    let mut theory = theory(trees);
    for [x, y] in pairs {
        let [near, far, any] = ["near", "far", "any"].map(|name| format!("{name}{x}"));
        let relations = Taxonomy::from_pairs([(&near, &any), (&far, &any)]).unwrap();
        theory
            .add_relations(&format!("v{x}"), &format!("v{y}"), relations)
            .unwrap();
        theory.add_link(&near, "n0", "n0").unwrap();
        theory.add_link(&far, "n", "n1").unwrap();
    }
    let mut apt = Apt::new(theory, vec!["n000"; trees.len()]).unwrap();
    for [x, _] in pairs {
        apt.add_explanation(&format!("near{x}")).unwrap();
    }
    apt
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn measure(name: &str, set_up: impl FnOnce() -> Apt, belongs: impl Fn(&Example) -> bool) {
    let region = Region::new(ALLOCATOR);
    let (mut apt, set_up) = timed(set_up);
    let (mut question, first) = timed(|| apt.next_question());
    let (mut questions, mut total, mut slowest) = (0, Duration::ZERO, Duration::ZERO);
    while let Some(example) = question {
        let (answer, time) = (belongs(&example).into(), Instant::now());
        apt.teach(&example, answer).unwrap();
        question = apt.next_question();
        let time = time.elapsed();
        (questions, total, slowest) = (questions + 1, total + time, slowest.max(time));
    }
    let held = region.change().bytes_allocated - region.change().bytes_deallocated;
    let rules = apt.rules();
    let is_sound = |e: Example| belongs(&e);
    assert!(
        rules
            .iter()
            .all(|r| r.examples().unwrap().iter().take(100_000).all(is_sound))
    );

    let (seed, answer) = apt.answers().next().unwrap();
    apt.change_answer(&seed, answer).unwrap();
    let (replayed, replay) = timed(|| apt.rules());
    assert_eq!(replayed, rules);

    // Open the last step, refuse one of its examples, and preview the first proposal.
    let last = apt.steps(0).unwrap().len() - 1;
    let ((), repair) = timed(|| {
        let mut repair = apt.reject_step(0, last).unwrap();
        repair.run(&mut |_: &Example| false, 1).unwrap();
        if let Some(edit) = repair.proposals().first() {
            assert!(repair.preview(edit).unwrap().negatives_covered.is_empty());
        }
    });
    let times = [set_up, first, total / questions, slowest, replay, repair];
    let times = times.map(|time| format!("{:.3}", time.as_secs_f64() * 1e3));
    println!(
        "| {name} | {questions} | {} | {:.1} |",
        times.join(" | "),
        held as f64 / 1e6
    );
}
