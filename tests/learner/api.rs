//! One behaviour at a time.

use std::path::{Path, PathBuf};

use coverset::learner::{Caution, MAX_ANSWERS, MAX_ITEM_LEN, Reason, Status};
use coverset::{Answer, Error, Fallible, Learner, Oracle, RunError, Svs};

use crate::checks::snapshot;
use crate::{names, shown};

fn is_source(name: &str) -> bool {
    name.ends_with(".ss") || name.ends_with(".c")
}

#[test]
fn learns_a_rule_that_holds_for_new_items() {
    let mut learner = shown(names(), "adjust.ss");
    assert_eq!(learner.run(&mut is_source), Ok(Status::Settled));
    assert_eq!(learner.concept().to_string(), "*.ss or *.c");

    let verdict = learner.verdict("parse.c");
    assert!(verdict.is_positive() && !verdict.is_answered() && verdict.confidence() < 1.0);
    assert_eq!(verdict.pattern().unwrap().to_string(), "*.c");
    assert!(
        learner.next_question().is_some(),
        "a settled learner can be asked for more"
    );
}

#[test]
fn learns_everything_except_something() {
    let mut learner = shown(names(), "adjust.ss");
    learner.run(&mut |name: &str| !name.ends_with('~')).unwrap();
    assert_eq!(learner.concept().to_string(), "*, except *~");
}

#[test]
fn the_oracle_gets_the_callers_value() {
    let paths = ["src/a.rs", "src/b.rs", "notes.txt"].map(PathBuf::from);
    let mut learner = shown(&paths, Path::new("src/a.rs"));
    let oracle: &mut dyn Oracle<Path, Error = _> = &mut |path: &Path| path.starts_with("src");
    learner.run(oracle).unwrap();
    assert!(learner.selected().map(|(index, _)| index).eq([0, 1]));
}

#[test]
fn a_failing_oracle_loses_nothing() {
    let mut learner = shown(names(), "adjust.ss");
    let mut left = 3_usize;
    let mut tiring = Fallible(|name: &str| {
        left = left.checked_sub(1).ok_or("tired")?;
        Ok::<_, &str>(is_source(name))
    });
    let error = learner.run(&mut tiring).unwrap_err();
    let item = learner.items()[learner.next_question().unwrap().index()].into();
    assert_eq!(
        error,
        RunError::Oracle {
            item,
            source: "tired"
        }
    );
    assert_eq!(learner.transcript().questions(), 3);

    let mut unbroken = shown(names(), "adjust.ss");
    unbroken.run(&mut is_source).unwrap();
    learner.run(&mut is_source).unwrap();
    assert_eq!(learner.transcript(), unbroken.transcript());
}

#[test]
fn a_spent_budget_is_not_being_settled() {
    let mut learner = shown(names(), "adjust.ss");
    learner.set_budget(Some(2));
    assert_eq!(learner.run(&mut is_source), Ok(Status::OutOfBudget));
    assert_eq!(
        (learner.transcript().questions(), learner.next_question()),
        (2, None)
    );
    learner.undo();
    assert_eq!(learner.status(), Status::Asking);
}

#[test]
fn more_caution_asks_more() {
    let [low, normal, high] = [Caution::Low, Caution::Normal, Caution::High].map(|caution| {
        let mut learner = shown(names(), "adjust.ss");
        learner.set_caution(caution);
        learner.run(&mut is_source).unwrap();
        learner.transcript().questions()
    });
    assert!(low < normal && normal < high, "{low}, {normal}, {high}");
}

#[test]
fn duplicates_are_one_question() {
    let mut learner = shown(["a.c", "b.o", "a.c", "b.o", "b.o"], "a.c");
    assert_eq!(learner.next_question().unwrap().index(), 1);
    learner.answer(4, Answer::No).unwrap();
    assert_eq!(learner.status(), Status::OutOfQuestions);
    assert_eq!(
        (learner.counts().selected, learner.counts().rejected),
        (2, 3)
    );
}

#[test]
fn an_empty_pool_has_nothing_to_ask() {
    let mut learner = Learner::new([""; 0]).unwrap();
    assert_eq!(learner.run(&mut is_source), Ok(Status::OutOfQuestions));
    assert!(!learner.verdict("a.c").is_positive());
    learner.teach("", Answer::Yes).unwrap();
    assert!(learner.concept().matches(""));
}

#[test]
fn without_an_example_it_looks_for_one() {
    let mut learner = Learner::new(names()).unwrap();
    assert_eq!(
        learner.next_question().unwrap().reason(),
        Reason::FirstExample
    );
    assert_eq!(
        learner.clone().run(&mut |_: &str| false),
        Ok(Status::OutOfQuestions)
    );
    learner.run(&mut is_source).unwrap();
    assert_eq!(learner.concept().to_string(), "*.ss or *.c");
}

#[test]
fn a_slip_is_flagged_and_can_be_changed() {
    let mut learner = shown(names(), "adjust.ss");
    learner.run(&mut is_source).unwrap();
    let rule = learner.concept().clone();
    assert_eq!(learner.suspect_answers().count(), 0);

    learner.change_answer("rm.ss", Answer::No).unwrap();
    learner.run(&mut is_source).unwrap();
    assert!(learner.suspect_answers().eq([(&b"rm.ss"[..], Answer::No)]));
    assert_eq!(
        learner.teach("rm.ss", Answer::Yes),
        Err(Error::Contradiction {
            item: "rm.ss".into(),
            recorded: Answer::No
        })
    );
    learner.change_answer("rm.ss", Answer::Yes).unwrap();
    assert_eq!(learner.concept(), &rule);
}

#[test]
fn review_starts_with_the_least_sure() {
    let mut learner = shown(names(), "adjust.ss");
    learner.teach("adjust.ss~", Answer::No).unwrap();
    let confidences: Vec<_> = learner
        .review()
        .map(|(_, verdict)| verdict.confidence())
        .collect();
    assert_eq!(confidences.len(), 94);
    assert!(confidences.is_sorted() && confidences[0] < confidences[93]);
}

#[test]
fn added_items_give_the_learner_that_had_them_all_along() {
    let names = names();
    let mut learner = shown(names[..40].to_vec(), "adjust.ss");
    learner.run(&mut is_source).unwrap();
    learner.add_items(names[40..].to_vec()).unwrap();
    let whole = Learner::resume(names, learner.transcript().clone()).unwrap();
    assert_eq!(snapshot(&learner), snapshot(&whole));
}

#[test]
fn the_answers_of_svs_seed_a_learner() {
    let mut svs = Svs::new("adjust.ss").unwrap();
    for name in names() {
        svs.decide(name, &mut is_source).unwrap();
    }
    let mut learner = Learner::new(names()).unwrap();
    svs.answers()
        .for_each(|(name, answer)| learner.teach(name, answer).unwrap());
    assert_eq!(learner.concept().to_string(), "*.ss or *.c");
}

#[test]
fn limits_are_refused_and_change_nothing() {
    let long = "x".repeat(MAX_ITEM_LEN + 1);
    let too_long = Err(Error::ItemTooLong {
        len: long.len(),
        limit: MAX_ITEM_LEN,
    });
    let mut learner = Learner::new(["a"]).unwrap();
    assert_eq!(learner.add_items(["b", &long]), too_long);
    assert_eq!(learner.teach(&long, Answer::Yes), too_long);
    assert_eq!(
        learner.answer(1, Answer::Yes),
        Err(Error::NoSuchItem { index: 1, len: 1 })
    );
    assert_eq!(learner.items(), ["a"]);
    assert_eq!(learner.undo(), None);

    (0..MAX_ANSWERS).for_each(|number| learner.teach(number.to_string(), Answer::No).unwrap());
    assert_eq!(
        learner.teach("a", Answer::Yes),
        Err(Error::TooManyAnswers { limit: MAX_ANSWERS })
    );
    let refusal = learner.run(&mut |_: &str| -> bool { panic!("the answer would be lost") });
    assert!(matches!(
        refusal,
        Err(RunError::Learner(Error::TooManyAnswers { .. }))
    ));
}

#[test]
fn a_learner_can_move_to_another_thread() {
    let learner = shown(names(), "adjust.ss");
    let copy = learner.clone();
    assert_eq!(
        std::thread::spawn(move || snapshot(&copy)).join().unwrap(),
        snapshot(&learner)
    );
}

#[test]
fn an_endless_pool_is_refused() {
    #[derive(Clone)]
    struct Blank;

    impl coverset::Item for Blank {
        type Target = Self;

        fn text(&self) -> &[u8] {
            b""
        }

        fn target(&self) -> &Self {
            self
        }
    }

    let refusal = Learner::new(std::iter::repeat(Blank)).unwrap_err();
    let limit = coverset::learner::MAX_ITEMS;
    assert_eq!(refusal, Error::TooManyItems { limit });
}
