//! Large theories, on a small stack.

use coverset::apt::{
    Apt, Edit, Error, Example, MAX_ANSWERS, MAX_CANDIDATES, MAX_EXAMPLES, MAX_RELATION_TREES,
    MAX_VARIABLES, Status, Theory,
};
use coverset::taxonomy::{self, MAX_NODES, Taxonomy};
use coverset::{Answer, RunError};
use fastrand::Rng;

use crate::ask_all;
use crate::world::{random_tree, theory};

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(test).unwrap().join().unwrap();
}

fn flat(values: usize) -> Taxonomy {
    Taxonomy::from_pairs((0..values).map(|n| (n.to_string(), "*"))).unwrap()
}

#[test]
fn a_deep_taxonomy_is_climbed_and_repaired() {
    on_a_small_stack(|| {
        let level = |n: usize| [format!("c{}", n - 1), n.to_string()].map(|c| (c, format!("c{n}")));
        let comb = Taxonomy::from_pairs((1..50_000).flat_map(level)).unwrap();
        let mut apt = Apt::new(Theory::new([("n", comb)]).unwrap(), ["c0"]).unwrap();
        let asked = ask_all(&mut apt, |e| e["n"].parse::<u32>().unwrap() <= 40_000);
        assert_eq!(asked.len(), 40_001);
        let mut repair = apt.reject_step(0, 30_000).unwrap();
        let preview = repair
            .apply(&Edit::move_under("n", "c49999", ["7"]))
            .unwrap();
        assert_eq!(preview.effects[0].lost.len(), 1);
    });
}

#[test]
fn a_subset_too_large_to_count_is_listed_lazily() {
    on_a_small_stack(|| {
        let variables = (0..40).map(|v| (format!("v{v}"), flat(100)));
        let mut apt = Apt::new(Theory::new(variables).unwrap(), ["0"; 40]).unwrap();
        assert_eq!(ask_all(&mut apt, |_| true).len(), 40);
        assert_eq!(apt.rules()[0].to_string(), "anything");
        assert_eq!(apt.rules()[0].examples().unwrap().len(), u128::MAX);
        let repair = apt.reject_step(0, 40).unwrap();
        assert_eq!(repair.examples().take(500).count(), 500);
    });
}

#[test]
fn sixteen_slots_take_a_question_a_step() {
    let trees = vec![random_tree(&mut Rng::with_seed(0), 3, 3..=3); 16];
    let mut apt = Apt::new(theory(&trees), ["n000"; 16]).unwrap();
    apt.set_max_rules(1).unwrap();
    let belongs = |e: &Example| e.values().iter().all(|value| value.starts_with("n0"));
    assert_eq!(ask_all(&mut apt, belongs).len(), 16 * 3);
    assert_eq!(apt.rules()[0].examples().unwrap().len(), 9_u128.pow(16));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    // Three rules, each of which keeps a third of the variables at 0. To leave all three takes a
    // variable from each third, and 41 cubed is over the limit.
    for (third, status) in [(4, Status::Settled), (41, Status::CutShort)] {
        let variables = (0..3 * third).map(|v| (format!("v{v}"), flat(2)));
        let mut apt = Apt::new(Theory::new(variables).unwrap(), vec!["0"; 3 * third]).unwrap();
        apt.set_max_rules(4).unwrap();
        assert_eq!(apt.status(), Status::Asking);
        let is_zeros = |values: &[String]| values.iter().all(|value| value == "0");
        let mut belongs = |e: &Example| e.values().chunks(third).any(is_zeros);
        assert_eq!(apt.run(&mut belongs), Ok(status));
        assert_eq!(apt.rules().len(), 3);
    }
}

#[test]
fn a_pool_with_more_cells_than_candidates_is_searched_to_its_end() {
    let slots = MAX_CANDIDATES.ilog2() as usize + 1;
    let variables = (0..slots).map(|v| (format!("v{v}"), flat(2)));
    let mut apt = Apt::new(Theory::new(variables).unwrap(), vec!["0"; slots]).unwrap();
    let bits = |n: usize| (0..slots).map(move |bit| ["0", "1"][n >> bit & 1]);
    apt.set_pool((0..1 << slots).map(bits)).unwrap();
    // The second rule is every example with a 0 in the first variable, and the first is one step.
    apt.set_max_rules(2).unwrap();
    let mut belongs = |e: &Example| &e["v0"] == "0" || e.values()[1..].iter().all(|v| v == "0");
    assert_eq!(apt.run(&mut belongs), Ok(Status::Settled));
    assert_eq!(apt.rules().len(), 2);
}

#[test]
fn too_many_linked_combinations_need_a_pool() {
    let mut theory = Theory::new([("x", flat(2000)), ("y", flat(2000))]).unwrap();
    let relation = Taxonomy::from_rows([["equals"]]).unwrap();
    theory.add_relations("x", "y", relation).unwrap();
    let pairs: Vec<_> = (0..2000).map(|n| [n.to_string(), n.to_string()]).collect();
    for [x, y] in &pairs {
        theory.add_link("equals", x, y).unwrap();
    }
    let mut apt = Apt::new(theory, ["0", "0"]).unwrap();
    assert!(matches!(
        apt.add_explanation("equals"),
        Err(Error::TooManyCombinations { .. })
    ));
    assert_eq!(apt.rules()[0].conditions().count(), 2);
    apt.set_pool(&pairs).unwrap();
    apt.add_explanation("equals").unwrap();
    assert_eq!(ask_all(&mut apt, |_| true).len(), 1);
    assert_eq!(apt.rules()[0].to_string(), "x equals y");
}

#[test]
fn the_variables_are_counted_and_distinct() {
    let theory = |names: Vec<usize>| Theory::new(names.iter().map(|n| (n.to_string(), flat(1))));
    assert!(theory((0..MAX_VARIABLES).collect()).is_ok());
    for (names, message) in [
        (
            (0..=MAX_VARIABLES).collect(),
            "there are more than 256 variables",
        ),
        (vec![1, 1], "the name `1` is taken"),
        (vec![], "a theory needs at least one variable"),
    ] {
        assert_eq!(theory(names).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_answers_are_counted() {
    let theory = Theory::new([("x", flat(1002)), ("y", flat(1001))]).unwrap();
    let mut apt = Apt::new(theory, ["0", "0"]).unwrap();
    // None shares a value with the seed, so its first question stays open.
    let mut examples = (0..).map(|n| [n / 1000, n % 1000].map(|v: usize| (v + 1).to_string()));
    let error = examples.find_map(|example| apt.teach(example, Answer::Skip).err());
    assert_eq!(
        error.unwrap().to_string(),
        "there are more than 1000000 answers"
    );
    assert_eq!(apt.answers().len(), MAX_ANSWERS);
    let refusal = apt.run(&mut |_: &Example| -> bool { panic!("the answer would be lost") });
    assert!(matches!(
        refusal,
        Err(RunError::Learner(Error::TooManyAnswers { .. }))
    ));
}

#[test]
fn the_nodes_are_counted() {
    let children = |count| (0..count).map(|n: usize| (n.to_string(), "*"));
    let error = Taxonomy::from_pairs(children(MAX_NODES)).err();
    assert_eq!(
        error,
        Some(taxonomy::Error::TooManyNodes { limit: MAX_NODES })
    );
}

#[test]
fn the_trees_of_relations_are_counted() {
    let mut theory = Theory::new([("x", flat(1)), ("y", flat(1))]).unwrap();
    let mut add = |n: usize| {
        theory.add_relations("x", "y", Taxonomy::from_rows([[format!("r{n}")]]).unwrap())
    };
    (0..MAX_RELATION_TREES).for_each(|n| add(n).unwrap());
    assert_eq!(
        add(MAX_RELATION_TREES).unwrap_err().to_string(),
        "there are more than 256 trees of relations"
    );
}

#[test]
fn the_pool_is_counted() {
    let names: Vec<_> = (0..4000).map(|n| n.to_string()).collect();
    let theory = Theory::new([("x", flat(4000)), ("y", flat(4000))]).unwrap();
    let mut apt = Apt::new(theory, ["0", "0"]).unwrap();
    let examples = (0..=MAX_EXAMPLES).map(|n| [&names[n / 4000], &names[n % 4000]]);
    assert_eq!(
        apt.set_pool(examples).unwrap_err().to_string(),
        "there are more than 10000000 examples"
    );
    assert_eq!(ask_all(&mut apt, |_| true).len(), 2);
}
