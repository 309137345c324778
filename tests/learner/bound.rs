//! The random check, for when nobody looks.

use coverset::{Answer, Learner};

use crate::shown;

fn names(count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("{number:05}.{}", ["c", "o"][number % 2]))
        .collect()
}

/// Each run hides wrong items that nothing marks out, and has only the budget to find a few.
#[test]
fn the_bound_holds_at_its_stated_rate() {
    const RUNS: u64 = 120;
    let names = names(600);
    let start = shown(&names, &names[0]);
    start.concept();
    let (mut false_bounds, mut tight_bounds) = (0, 0);
    for seed in 0..RUNS {
        let mut rng = fastrand::Rng::with_seed(seed);
        let noise = [0.0, 0.02, 0.1, 0.2][seed as usize % 4];
        let truth: Vec<_> = (0..names.len())
            .map(|index| (index % 2 == 0) != (index > 0 && rng.f64() < noise))
            .collect();
        let mut learner = start.clone();
        learner.start_from(&"*.c".parse().unwrap()).unwrap();
        learner.set_budget(Some(36));
        let bound = learner
            .check(
                &mut |name: &str| truth[name[..5].parse::<usize>().unwrap()],
                0.2,
            )
            .unwrap();
        assert!(learner.transcript().questions() <= 36);

        let wrong_share = |side: bool| {
            let own =
                (0..names.len()).filter(|&index| learner.concept().matches(&names[index]) == side);
            own.clone().filter(|&index| truth[index] != side).count() as f64
                / own.count().max(1) as f64
        };
        false_bounds +=
            u64::from(wrong_share(true) > bound.selected || wrong_share(false) > bound.rejected);
        tight_bounds += u64::from(bound.selected.max(bound.rejected) <= 0.2);
    }
    assert!(false_bounds <= RUNS / 20, "{false_bounds}");
    assert!(tight_bounds >= RUNS / 4, "{tight_bounds}");
}

/// The wrong share is just over the bound asked for, which is the hardest case.
#[test]
fn a_side_that_is_too_wrong_seldom_passes() {
    const RUNS: u64 = 400;
    let names = names(200);
    let mut start = Learner::new(&names).unwrap();
    start.start_from(&"*.c".parse().unwrap()).unwrap();
    start.set_budget(Some(36));
    start.concept();
    let passes = (0..RUNS).filter(|&seed| {
        let mut wrong: Vec<_> = names.iter().step_by(2).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut wrong);
        let mut strict =
            coverset::Fallible(
                |name: &str| match wrong[..21].iter().any(|own| *own == name) {
                    true => Err("found"),
                    false => Ok(name.ends_with(".c")),
                },
            );
        start.clone().check(&mut strict, 0.2).is_ok()
    });
    let passes = passes.count() as u64;
    assert!((1..=RUNS / 20).contains(&passes), "{passes}");
}

#[test]
fn the_check_learns_from_an_error() {
    let names = names(3000);
    let mut belongs = |name: &str| name.ends_with(".c") && !name.starts_with("02");
    let mut learner = Learner::new(&names).unwrap();
    learner.start_from(&"*.c".parse().unwrap()).unwrap();
    let bound = learner.check(&mut belongs, 0.05).unwrap();
    assert!(bound.selected <= 0.05 && bound.rejected <= 0.05, "{bound}");
    crate::assert_selects(&learner, belongs);
}

#[test]
fn with_no_questions_left_only_answers_count() {
    let mut learner = shown(["a.c", "b.c", "c.o"], "a.c");
    learner.teach("c.o", Answer::No).unwrap();
    learner.set_budget(Some(0));
    let bound = learner
        .check(&mut |_: &str| -> bool { panic!("over budget") }, 0.05)
        .unwrap();
    assert_eq!(
        bound.to_string(),
        "with 95% confidence, at most 50% of the selected items and 0% of the others are wrong"
    );
}

#[test]
fn skipped_items_may_be_wrong() {
    let mut learner = shown(["a.c", "b.c", "c.o", "d.o"], "a.c");
    learner.start_from(&"*.c".parse().unwrap()).unwrap();
    let mut silent = coverset::Fallible(|_: &str| Ok::<_, ()>(Answer::Skip));
    let bound = learner.check(&mut silent, 0.05).unwrap();
    assert_eq!((bound.selected, bound.rejected), (0.5, 1.0));
}
