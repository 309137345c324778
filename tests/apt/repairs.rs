//! An applied rule stays until an answer contradicts it.

use coverset::Answer;
use coverset::apt::{Apt, Edit, Example, Rule, Theory};
use coverset::taxonomy::Taxonomy;
use fastrand::Rng;

use crate::world::{product, random_tree, theory, values};

/// Whether some rule covers all that `applied` does, and has as many conditions.
fn holds(apt: &Apt, applied: &Rule) -> bool {
    let examples = applied.examples().unwrap();
    apt.rules().iter().any(|rule| {
        rule.conditions().count() == applied.conditions().count()
            && examples
                .iter()
                .all(|example| rule.covers(&example).unwrap())
    })
}

#[test]
fn a_rule_stays_although_others_cover_the_examples_that_vouch_for_it() {
    let flat = |values: [&str; 3]| Taxonomy::from_pairs(values.map(|value| (value, "*"))).unwrap();
    let theory = Theory::new([
        ("user", flat(["u1", "u2", "u3"])),
        ("res", flat(["repo", "wiki", "ci"])),
        ("act", flat(["read", "write", "delete"])),
    ]);
    let noes = [
        ["u1", "wiki", "write"],
        ["u2", "ci", "delete"],
        ["u3", "repo", "delete"],
        ["u3", "ci", "write"],
    ];
    let mut belongs = |example: &Example| !noes.iter().any(|no| example.values() == no);
    let mut apt = Apt::new(theory.unwrap(), ["u1", "repo", "read"]).unwrap();
    apt.run(&mut belongs).unwrap();
    let mut last = None;
    for no in &noes[..3] {
        let mut repair = apt.report(no).unwrap().unwrap();
        repair.run(&mut belongs, 2).unwrap();
        last = Some(repair.apply(&repair.proposals()[0]).unwrap());
        apt.run(&mut belongs).unwrap();
    }
    let last = last.unwrap();
    assert!(last.is_sufficient() && holds(&apt, &last.rule));
}

#[test]
fn every_applied_rule_stays_through_random_repairs() {
    let mut repairs = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let trees = [1, 1, 1 + seed as usize % 2].map(|depth| random_tree(rng, depth, 2..=3));
        let mut all: Vec<_> = product(&trees).iter().map(|e| values(e)).collect();
        rng.shuffle(&mut all);
        let noes = &all[1..6];
        let mut belongs = |example: &Example| !noes.iter().any(|no| example.values() == no);
        let mut apt = Apt::new(theory(&trees), &all[0]).unwrap();
        apt.run(&mut belongs).unwrap();

        let mut applied = Vec::<Rule>::new();
        for no in noes {
            let Some(mut repair) = apt.report(no).unwrap() else {
                continue;
            };
            repair.run(&mut belongs, rng.usize(..4)).unwrap();
            let Some(edit) = rng.choice(repair.proposals()) else {
                continue;
            };
            let preview = repair.apply(&edit).unwrap();
            // A move changes what the words of a rule mean.
            if matches!(edit, Edit::Move { .. }) {
                applied.clear();
            }
            applied.push(preview.rule);
            repairs += 1;
            for _ in ["at once", "after the questions"] {
                applied.retain(|rule| {
                    let mut covered = apt.answers().filter(|(e, _)| rule.covers(e).unwrap());
                    covered.all(|(_, answer)| answer != Answer::No)
                });
                assert!(applied.iter().all(|rule| holds(&apt, rule)), "seed {seed}");
                apt.run(&mut belongs).unwrap();
            }
        }
    }
    assert!(repairs > 2000, "{repairs}");
}
