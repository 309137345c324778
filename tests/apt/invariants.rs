//! What holds of every search and every edit, on random theories.

use std::collections::{BTreeMap, BTreeSet};

use coverset::Answer;
use coverset::apt::{Apt, Edit, Example, Rule};
use coverset::taxonomy::Taxonomy;
use fastrand::Rng;
use proptest::prelude::*;

use crate::world::{Row, is_under, product, random_levels, random_tree, theory, values};
use crate::{ask_all, config};

fn trees(rng: &mut Rng, fewest_children: usize) -> Vec<Vec<Row>> {
    let tree = |rng: &mut Rng| {
        let depth = rng.usize(1..=3);
        random_tree(rng, depth, fewest_children..=3)
    };
    (0..rng.usize(2..=3)).map(|_| tree(rng)).collect()
}

/// A learner, and the examples that it may ask about.
struct Trial<'a> {
    apt: Apt,
    seed: Vec<&'a Row>,
    pool: Vec<Vec<&'a Row>>,
    /// Relation, class of `v0` and class of `v1`. The first explains the seed.
    links: Vec<[&'a str; 3]>,
}

impl<'a> Trial<'a> {
    fn new(rng: &mut Rng, trees: &'a [Vec<Row>], sparse: bool, linked: bool) -> Self {
        let (mut theory, mut pool) = (theory(trees), product(trees));
        rng.shuffle(&mut pool);
        let seed = pool[0].clone();
        let mut links = Vec::new();
        if linked {
            let relations = Taxonomy::from_pairs([("r0", "r"), ("r1", "r")]).unwrap();
            theory.add_relations("v0", "v1", relations).unwrap();
            for (example, relation) in pool.iter().zip(["r0", "r1", "r0", "r1"]) {
                let [from, to] = [0, 1].map(|v| rng.choice(example[v]).unwrap().as_str());
                theory.add_link(relation, from, to).unwrap();
                links.push([relation, from, to]);
            }
        }
        let mut apt = Apt::new(theory, values(&seed)).unwrap();
        if sparse {
            pool.truncate(pool.len().div_ceil(10));
            apt.set_pool(pool.iter().map(|e| values(e))).unwrap();
        }
        if linked {
            apt.add_explanation("r0").unwrap();
        }
        Self {
            apt,
            seed,
            pool,
            links,
        }
    }

    /// The examples of a random union of rules above the seed.
    fn concept(&self, rng: &mut Rng, rules: usize) -> BTreeSet<Vec<&'a str>> {
        let mut concept = BTreeSet::new();
        for _ in 0..rules {
            let (levels, wanted) = (random_levels(rng, &self.seed), ["r", "r0"][rng.usize(..2)]);
            let is_linked = |e: &[&Row]| {
                self.links.iter().any(|[relation, from, to]| {
                    relation.starts_with(wanted)
                        && e[0][0].starts_with(from)
                        && e[1][0].starts_with(to)
                })
            };
            let covered = self
                .pool
                .iter()
                .filter(|e| is_under(e, &self.seed, &levels));
            concept.extend(
                covered
                    .filter(|e| self.links.is_empty() || is_linked(e))
                    .map(|e| values(e)),
            );
        }
        concept
    }

    fn learn(&mut self, concept: &BTreeSet<Vec<&str>>) -> usize {
        let belongs =
            |e: &Example| concept.contains(&e.into_iter().map(|v| &**v).collect::<Vec<_>>());
        ask_all(&mut self.apt, belongs).len()
    }

    fn covered(&self, rules: &[Rule]) -> BTreeSet<Vec<&'a str>> {
        let examples = self.pool.iter().map(|e| values(e));
        examples
            .filter(|e| rules.iter().any(|r| r.covers(e).unwrap()))
            .collect()
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_steps_partition_their_rule(seed: u64, sparse: bool, linked: bool) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 1);
        let mut trial = Trial::new(rng, &trees, sparse, linked);
        ask_all(&mut trial.apt, |_| rng.f32() < 0.7);
        for (index, rule) in trial.apt.rules().into_iter().enumerate() {
            let mut union = BTreeSet::from([values(&trial.seed).join(", ")]);
            for (step, (state, example)) in trial.apt.steps(index)?.into_iter().enumerate().skip(1) {
                let added: Vec<_> = trial.apt.reject_step(index, step)?.examples().collect();
                prop_assert!(added.contains(&example));
                prop_assert!(added.iter().all(|e| union.insert(e.to_string())));
                prop_assert_eq!(union.len(), trial.covered(&[state]).len());
            }
            let covered = trial.covered(&[rule]).iter().map(|e| e.join(", ")).collect();
            prop_assert_eq!(union, covered);
        }
    }

    #[test]
    fn the_rules_agree_with_every_answer(seed: u64, sparse: bool, linked: bool) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 1);
        let mut apt = Trial::new(rng, &trees, sparse, linked).apt;
        apt.set_max_rules(usize::MAX)?;
        let mut given = BTreeMap::new();
        while let Some(example) = apt.next_question() {
            let answer = [Answer::Yes, Answer::Yes, Answer::No, Answer::Skip][rng.usize(..4)];
            apt.teach(&example, answer)?;
            prop_assert_eq!(given.insert(example, answer), None);
        }
        let rules = apt.rules();
        for (example, answer) in given {
            let covered = rules.iter().any(|rule| rule.covers(&example).unwrap());
            prop_assert_ne!(answer.as_bool(), Some(!covered));
        }
    }

    #[test]
    fn a_conjunction_is_learned_as_one_rule(seed: u64, sparse: bool, linked: bool) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 1);
        let mut trial = Trial::new(rng, &trees, sparse, linked);
        let concept = trial.concept(rng, 1);
        trial.learn(&concept);
        prop_assert_eq!(trial.apt.rules().len(), 1);
        prop_assert_eq!(trial.covered(&trial.apt.rules()), concept);
    }

    #[test]
    fn a_rule_costs_its_levels_and_one_miss_for_each_slot(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 2);
        let mut trial = Trial::new(rng, &trees, false, false);
        let levels = random_levels(rng, &trial.seed);
        let covered = trial.pool.iter().filter(|e| is_under(e, &trial.seed, &levels));
        let concept = covered.map(|e| values(e)).collect();
        let cost = |(row, &level): (&&Row, &usize)| level + usize::from(level + 1 < row.len());
        let expected: usize = trial.seed.iter().zip(&levels).map(cost).sum();

        trial.apt.set_max_rules(1)?;
        prop_assert_eq!(trial.learn(&concept), expected);
        trial.apt.set_max_rules(usize::MAX)?;
        prop_assert!(trial.learn(&concept) <= trees.len());
    }

    #[test]
    fn a_union_is_learned_exactly_or_on_a_sparse_pool_fully(seed: u64, sparse: bool) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 1);
        let mut trial = Trial::new(rng, &trees, sparse, false);
        let concept = trial.concept(rng, 3);
        trial.apt.set_max_rules(usize::MAX)?;
        trial.learn(&concept);
        let covered = trial.covered(&trial.apt.rules());
        prop_assert!(covered.is_superset(&concept));
        prop_assert!(sparse || covered == concept);
    }

    #[test]
    fn only_a_move_changes_rules_and_only_where_it_moves(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let trees = trees(rng, 2);
        let mut trial = Trial::new(rng, &trees, false, true);
        ask_all(&mut trial.apt, |_| rng.f32() < 0.7);
        prop_assume!(trial.apt.steps(0)?.len() > 1);
        let repair = trial.apt.reject_step(0, 1)?;

        let [moved, target] = [0, 1].map(|_| rng.choice(&trees[0]).unwrap());
        let moved = &moved[rng.usize(..moved.len() - 1)];
        let (relation, _) = repair.rule().conditions().last().unwrap();
        let rename = Edit::rename(relation, "q", [(&trial.seed[0][0], &trial.seed[1][0])]);
        for edit in [Edit::cluster("v0", "q", [moved]), rename] {
            prop_assert!(repair.preview(&edit)?.effects.is_empty());
        }
        let parent = target[1..].iter().find(|class| !class.starts_with(moved)).unwrap();
        for effect in repair.preview(&Edit::move_under("v0", parent, [moved]))?.effects {
            let mut changed = effect.gained.iter().chain(effect.lost.iter());
            prop_assert!(changed.all(|example| example["v0"].starts_with(moved)));
        }
    }
}

#[cfg(feature = "serde")]
proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_script_of_answers_and_edits_keeps_the_promises(
        bytes in prop::collection::vec(any::<u8>(), 0..400),
    ) {
        crate::script::check(&bytes);
    }
}
