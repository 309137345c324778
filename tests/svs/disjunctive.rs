//! k-disjunctive spaces: the paper's Tables 5 to 7, and the theorem of its section 6.3.
//!
//! A concept is direct (1 to k positives) or indirect (0 to k negatives). Those few items are
//! *special* and the rest *ordinary*. If at most 2k + 1 occurrences of ordinary items precede the
//! first occurrence of each special one, every label is right. Without repeats, the converse holds.

use std::cell::Cell;
use std::collections::BTreeSet;

use coverset::svs::Side::{Negative, Positive};
use coverset::svs::{Disjunctive, ExtraRule, Form, Settings, Side};
use coverset::{Error, Svs};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::elimination::Elimination;
use crate::strategy::config;

/// Checks the rows for `b` onwards: whether it is asked about, then the four covers. The last row
/// repeats up to `z`.
fn check_table(concept: fn(char) -> bool, rows: &[&str]) {
    for settings in [
        Settings::default().prevent_splitting(false),
        Settings::as_published(),
    ] {
        let mut svs = Svs::over(Disjunctive::new(2), 'a', settings).unwrap();
        for (at, letter) in ('b'..='z').enumerate() {
            let decision = svs
                .decide(letter, &mut |&letter: &char| concept(letter))
                .unwrap();
            assert_eq!(decision.is_positive(), concept(letter));
            let asked = if decision.was_asked() { "yes" } else { "no" };
            let (pos, neg) = (svs.covers(Positive), svs.covers(Negative));
            let row = format!(
                "{asked}, {}, {}, {}, {}",
                pos.main, neg.main, pos.extra, neg.extra
            );
            assert_eq!(row, rows[at.min(rows.len() - 1)], "{letter}");
        }
    }
}

#[test]
fn table_5_any_letter() {
    let rows = [
        "yes, a ∪ b, nil, nil, nil",
        "yes, ?, nil, nil, nil",
        "yes, ?, nil, d, nil",
        "yes, ?, nil, d ∪ e, nil",
        "yes, ?, nil, ?, nil",
        // The paper swaps the last two columns in row g only.
        "no, ?, nil, ?, nil",
    ];
    check_table(|_| true, &rows);
}

#[test]
fn table_6_a_or_b() {
    let rows = [
        "yes, a ∪ b, nil, nil, nil",
        "yes, a ∪ b, c, nil, nil",
        "yes, a ∪ b, c ∪ d, nil, nil",
        "yes, a ∪ b, ?, nil, nil",
        "yes, a ∪ b, ?, nil, f",
        "yes, a ∪ b, ?, nil, f ∪ g",
        "yes, a ∪ b, ?, nil, ?",
        "no, a ∪ b, ?, nil, ?",
    ];
    check_table(|letter| letter <= 'b', &rows);
}

#[test]
fn table_7_only_a() {
    let rows = [
        "yes, a, b, nil, nil",
        "yes, a, b ∪ c, nil, nil",
        "yes, a, ?, nil, nil",
        "yes, a, ?, nil, e",
        "yes, a, ?, nil, e ∪ f",
        "yes, a, ?, nil, ?",
        "no, a, ?, nil, ?",
    ];
    check_table(|letter| letter == 'a', &rows);
}

#[test]
fn it_stops_asking_where_candidate_elimination_cannot() {
    let mut baseline = Elimination::new(2);
    let mut values = Svs::over(Disjunctive::new(2), 'a', Settings::default()).unwrap();
    let mut baseline_questions = 0;
    for letter in 'a'..='z' {
        baseline_questions += usize::from(baseline.present(letter, letter == 'a'));
        values
            .decide(letter, &mut |&letter: &char| letter == 'a')
            .unwrap();
    }
    assert_eq!((baseline_questions, values.answers().count()), (26, 7));
    assert_eq!(values.form(), Some(Form::Direct));
}

#[test]
fn repeats_of_ordinary_items_count() {
    let settings = Settings::as_published().extra_rule(ExtraRule::Answer);
    let mut svs = Svs::over(Disjunctive::new(2), 'a', settings).unwrap();
    let mut oracle = |&letter: &char| "ae".contains(letter);
    for letter in "bcdbcd".chars() {
        svs.decide(letter, &mut oracle).unwrap();
    }
    assert!(!svs.decide('e', &mut oracle).unwrap().is_positive());
}

#[test]
fn a_cover_needs_a_term() {
    for space in [Disjunctive::new(0), Disjunctive::new(2).max_extra_terms(0)] {
        assert_eq!(
            Svs::over(space, 'a', Settings::default()).err(),
            Some(Error::ZeroTerms)
        );
    }
}

/// Items below `k` are special. The first item is positive.
#[derive(Clone, Debug)]
struct Presentation {
    k: usize,
    items: Vec<usize>,
}

impl Presentation {
    fn is_special(&self, item: usize) -> bool {
        item < self.k
    }

    fn special_side(&self) -> Side {
        if self.is_special(self.items[0]) {
            Positive
        } else {
            Negative
        }
    }

    fn specials_come_early(&self) -> bool {
        let first_occurrence = |special| self.items.iter().position(|&item| item == special);
        let last_new = (0..self.k).filter_map(first_occurrence).max().unwrap_or(0);
        let before = &self.items[..last_new];
        before
            .iter()
            .filter(|&&item| !self.is_special(item))
            .count()
            <= 2 * self.k + 1
    }

    /// Whether every label and the final cover are right, and the number of questions.
    fn run(&self, settings: Settings) -> (bool, usize) {
        let truth = |item| self.is_special(item) == (self.special_side() == Positive);
        let mut svs = Svs::over(Disjunctive::new(self.k), self.items[0], settings).unwrap();
        let (mut right, mut questions) = (true, 1);
        for &item in &self.items[1..] {
            let decision = svs.decide(item, &mut |&item: &usize| truth(item)).unwrap();
            right &= decision.is_positive() == truth(item);
            questions += usize::from(decision.was_asked());
        }
        if right {
            let shown = self
                .items
                .iter()
                .copied()
                .filter(|&item| self.is_special(item));
            let cover = &svs.covers(self.special_side()).main;
            assert_eq!(cover.members(), Some(&BTreeSet::from_iter(shown)));
        }
        (right, questions)
    }
}

/// Runs `check` under the answer rule, on presentations from both sides of the condition.
fn for_presentations<S: Strategy<Value = Vec<usize>>>(
    items: impl Fn(usize) -> S,
    check: impl Fn(&Presentation, Settings),
) {
    let seen = [Cell::new(0), Cell::new(0)];
    let presentations =
        (1..=4usize).prop_flat_map(|k| items(k).prop_map(move |items| Presentation { k, items }));
    let outcome = TestRunner::new(config(2000)).run(&presentations, |presentation| {
        seen[usize::from(presentation.specials_come_early())].update(|count| count + 1);
        check(&presentation, Settings::default());
        check(&presentation, Settings::default().prevent_splitting(false));
        check(
            &presentation,
            Settings::as_published().extra_rule(ExtraRule::Answer),
        );
        Ok(())
    });
    outcome.unwrap();
    assert!(seen.iter().all(|count| count.get() > 200), "{seen:?}");
}

#[test]
fn without_repeats_labels_are_right_exactly_when_specials_come_early() {
    let items = |k: usize| {
        let all: Vec<_> = (0..4 * k + 5).collect();
        proptest::sample::subsequence(all, 1..=4 * k + 5).prop_shuffle()
    };
    for_presentations(items, |presentation, settings| {
        let (right, questions) = presentation.run(settings);
        assert_eq!(right, presentation.specials_come_early());
        assert!(questions <= 3 * presentation.k + 2);
    });
}

#[test]
fn with_repeats_early_specials_suffice() {
    let items = |k: usize| proptest::collection::vec(0..3 * k + 3, 1..8 * k);
    for_presentations(items, |presentation, settings| {
        let (right, questions) = presentation.run(settings);
        assert!(right || !presentation.specials_come_early());
        let k = presentation.k;
        let forgets = settings.extra_rule(ExtraRule::MatchedSide) == Settings::as_published();
        let for_repeats = if forgets { 4 * k } else { 0 };
        assert!(questions <= (3 * k + 2).max(for_repeats));
    });
}
