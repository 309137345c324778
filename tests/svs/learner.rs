//! The string learner as a caller meets it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use coverset::Answer::{No, Skip, Yes};
use coverset::svs::Side::{Negative, Positive};
use coverset::svs::{self, Form, Reason, Settings, Strings, Verdict};
use coverset::{Answer, Error, Fallible, Item, Oracle, RunError, Svs};
use proptest::prelude::*;

use crate::checks::{self, covers};
use crate::names;
use crate::strategy::{config, text};

fn never<T: ?Sized>(_: &T) -> bool {
    panic!("the learner asked")
}

#[test]
fn the_oracle_sees_the_callers_value() {
    struct Message(&'static str, bool);
    impl Item for Message {
        type Target = Self;
        fn text(&self) -> &[u8] {
            self.0.as_bytes()
        }
        fn target(&self) -> &Self {
            self
        }
    }

    let mut svs = Svs::new(OsStr::new("a.c")).unwrap();
    let by_path: &mut dyn Oracle<Path, Error = _> = &mut |path: &Path| path.is_absolute();
    assert!(
        svs.decide(PathBuf::from("b.o"), by_path)
            .unwrap()
            .was_asked()
    );
    let decision = svs.decide(&Message("hello", true), &mut |message: &Message| message.1);
    assert_eq!(decision.unwrap().verdict(), Verdict::Answered(Yes));
    assert_eq!(
        svs.decide(String::from("b.o"), &mut never::<str>)
            .unwrap()
            .side(),
        Some(Negative)
    );
}

#[test]
fn the_form_names_the_cover_that_lies_inside_the_other() {
    let form = |yes: &[&str], no: &[&str]| {
        let mut svs = Svs::over(Strings::new().max_terms(1), yes[0], Settings::default()).unwrap();
        yes.iter().for_each(|item| svs.teach(item, Yes).unwrap());
        no.iter().for_each(|item| svs.teach(item, No).unwrap());
        svs.form()
    };
    assert_eq!(form(&["a"], &["b", "c"]), Some(Form::Direct));
    assert_eq!(form(&["b", "c"], &["a"]), Some(Form::Indirect));
    assert_eq!(form(&["a"], &["1", "2"]), None);
    assert_eq!(form(&["a"], &[]), None);
}

#[test]
fn main_and_extra_covers_have_their_own_number_of_terms() {
    let space = Strings::new().max_terms(1).max_extra_terms(4);
    let mut svs = Svs::over(space, "a", Settings::default()).unwrap();
    for item in ["b", "c", "d", "e", "f"] {
        svs.teach(item, Yes).unwrap();
    }
    let covers = svs.covers(Positive);
    assert_eq!(covers.main.to_string(), "($l)");
    assert_eq!(covers.extra.to_string(), "(c d e f)");
}

#[test]
fn each_decision_says_why() {
    let mut svs = Svs::new("adjust.ss").unwrap();
    let mut reasons = Vec::new();
    for name in names() {
        let decision = svs
            .decide(name, &mut |name: &str| name.ends_with(".ss"))
            .unwrap();
        let values = [Positive, Negative].map(|side| decision.match_value(side));
        match (decision.reason(), values) {
            (Reason::Recorded, _) => assert_eq!(name, "adjust.ss"),
            (Reason::NeitherMatches, [None, None]) => assert!(decision.was_asked()),
            (Reason::BothMatch { side }, [Some(p), Some(n)]) => {
                assert_eq!(side == Positive, p <= n)
            }
            (
                Reason::Contested { rival, .. } | Reason::WouldSplit { rival, .. },
                [Some(p), None],
            ) => assert!(rival < p),
            (
                Reason::Contested { rival, .. } | Reason::WouldSplit { rival, .. },
                [None, Some(n)],
            ) => assert!(rival <= n),
            (Reason::Unrivalled { rival, .. }, [Some(p), None]) => assert!(p <= rival),
            (Reason::Unrivalled { rival, .. }, [None, Some(n)]) => assert!(n < rival),
            (Reason::ExtraCoverMatches { side }, _) => {
                assert!(svs.covers(side).extra.match_value(name).is_some());
            }
            other => panic!("{name}: {other:?}"),
        }
        reasons.push(decision.reason().to_string());
    }
    for reason in [
        "it was answered earlier",
        "neither cover matches",
        "both covers match, and the positive one wins",
        "only the negative cover matches, and so does its extra cover",
        "only the negative cover matches, and the positive one could win with 0",
    ] {
        assert!(reasons.iter().any(|found| found == reason), "{reason}");
    }
}

#[test]
fn an_answer_outlasts_generalising() {
    let lessons = [
        ("job2 ok", Yes),
        ("job4 ok", Yes),
        ("job5 ok", Yes),
        ("job3 ok", No),
        ("job6 ok", Yes),
    ];
    let mut svs = Svs::new("job1 ok").unwrap();
    for (at, &(item, answer)) in lessons.iter().enumerate() {
        svs.teach(item, answer).unwrap();
        for &(item, answer) in &lessons[..=at] {
            assert_eq!(
                svs.decide(item, &mut never).unwrap().verdict(),
                Verdict::Answered(answer)
            );
        }
    }
    assert_eq!(svs.predict("job7 ok").unwrap().verdict(), Verdict::Unknown);
}

#[test]
fn changing_an_answer_is_a_call_of_its_own() {
    let taught = |second: Answer| {
        let mut svs = Svs::new("a.c").unwrap();
        svs.teach("b\n.c", second).unwrap();
        svs.teach("c.o", No).unwrap();
        svs
    };
    let mut svs = taught(No);
    let item = r"b\n.c".into();
    assert_eq!(
        svs.teach("b\n.c", Yes),
        Err(Error::Contradiction { item, recorded: No })
    );
    for answer in [Yes, Skip, No] {
        svs.change_answer("b\n.c", answer).unwrap();
        checks::same_state(&svs, &taught(answer));
    }

    svs.change_answer("a.c", No).unwrap();
    assert!(svs.covers(Positive).main.is_empty());
    assert_eq!(svs.prototype(), b"a.c");
}

#[test]
fn a_skipped_item_is_undecided_and_changes_no_cover() {
    let mut svs = Svs::new("a.c").unwrap();
    let before = covers(&svs);
    let decision = svs
        .decide("b.o", &mut Fallible(|_: &str| Ok::<_, ()>(Skip)))
        .unwrap();
    assert_eq!((decision.side(), covers(&svs)), (None, before));
    assert_eq!(
        svs.decide("b.o", &mut never).unwrap().verdict(),
        Verdict::Answered(Skip)
    );
    svs.teach("b.o", No).unwrap();
    assert!(svs.answers().eq([(&b"a.c"[..], Yes), (b"b.o", No)]));
}

#[test]
fn a_failing_oracle_loses_nothing() {
    let (mut steady, mut flaky) = (
        Svs::new("adjust.ss").unwrap(),
        Svs::new("adjust.ss").unwrap(),
    );
    let mut truth = |name: &str| name.ends_with(".ss");
    for name in names() {
        let expected = steady.decide(name, &mut truth).unwrap();
        let failure = flaky
            .decide(name, &mut Fallible(|_: &str| Err::<bool, _>("hung up")))
            .err();
        let error = RunError::Oracle {
            item: name.into(),
            source: "hung up",
        };
        assert_eq!(failure, expected.was_asked().then_some(error));
        assert_eq!(flaky.decide(name, &mut truth), Ok(expected));
    }
}

#[test]
fn only_the_published_setting_asks_twice() {
    for (settings, asks_again) in [
        (Settings::default(), false),
        (Settings::as_published(), true),
    ] {
        let mut svs = Svs::with_settings("a", settings).unwrap();
        svs.teach("b", No).unwrap();
        assert_eq!(
            svs.decide("b", &mut |_: &str| false).unwrap().was_asked(),
            asks_again
        );
    }
}

#[test]
fn the_empty_string_can_be_the_prototype() {
    let mut svs = Svs::with_settings("", Settings::as_published()).unwrap();
    assert_eq!(svs.covers(Positive).main.to_string(), r#"("")"#);
    assert!(svs.decide("", &mut never).unwrap().is_positive());
    assert!(
        !svs.decide("log", &mut |name: &str| name.is_empty())
            .unwrap()
            .is_positive()
    );
}

#[test]
fn invalid_bytes_are_distinct_items() {
    let mut svs = Svs::new(b"f\xFF.dat").unwrap();
    for other in [&b"f\xFE.dat"[..], "f\u{FFFD}.dat".as_bytes()] {
        assert!(
            svs.decide(other, &mut |_: &[u8]| false)
                .unwrap()
                .was_asked()
        );
    }
    assert_eq!(
        svs.covers(Positive).main.to_string(),
        r"(f) (\xFF) (.) (dat)"
    );
    assert_eq!(
        svs.covers(Negative).main.to_string(),
        "(f) (\\xFE \u{FFFD}) (.) (dat)"
    );
}

#[test]
fn no_term_holds_part_of_a_character() {
    let mut svs = Svs::new("v🙂.png").unwrap();
    for name in ["v🚀.png", "v🎉.png", "v🌍.png"] {
        svs.teach(name, Yes).unwrap();
    }
    assert_eq!(svs.covers(Positive).main.to_string(), "(v) ($s) (.) (png)");
    let joined = svs.predict("v\u{1F469}\u{200D}\u{1F4BB}.png").unwrap();
    assert_eq!(joined.reason(), Reason::NeitherMatches);
}

#[test]
fn a_hex_group_keeps_a_concept_from_over_generalising() {
    let verdicts = |vocabulary: &str| {
        let space = Strings::new().vocabulary(vocabulary.parse().unwrap());
        let mut svs = Svs::over(space, "cafe", Settings::default()).unwrap();
        for id in ["1b", "907d3", "4a2", "e65f80", "b3", "77c", "0d19", "f5a8e"] {
            svs.teach(id, Yes).unwrap();
        }
        for id in ["a1", "58", "c0de", "f", "3e7b", "92d4", "6", "bb0f1"] {
            svs.teach(id, Yes).unwrap();
        }
        ["8c2e", "readme"].map(|name| svs.predict(name).unwrap().verdict())
    };
    assert_eq!(verdicts(""), [Verdict::Inferred(Positive); 2]);
    assert_eq!(
        verdicts("hex = [0-9a-f]"),
        [Verdict::Inferred(Positive), Verdict::Unknown]
    );
}

#[test]
fn limits_are_typed_errors() {
    let long = "a".repeat(svs::MAX_ITEM_LEN + 1);
    let too_long = Error::ItemTooLong {
        len: long.len(),
        limit: svs::MAX_ITEM_LEN,
    };
    assert_eq!(Svs::new(&long).err(), Some(too_long.clone()));
    let mut svs = Svs::new(&long[1..]).unwrap();
    assert_eq!(svs.predict(&long), Err(too_long.clone()));
    assert_eq!(svs.teach(&long, No), Err(too_long.clone()));
    assert_eq!(
        svs.decide(&long, &mut never),
        Err(RunError::Learner(too_long))
    );

    for space in [
        Strings::new().max_terms(0),
        Strings::new().max_extra_terms(0),
    ] {
        assert_eq!(
            Svs::over(space, "a", Settings::default()).err(),
            Some(Error::ZeroTerms)
        );
    }
}

#[test]
fn a_full_record_refuses_before_asking() {
    let mut svs = Svs::new("a").unwrap();
    for n in 1..svs::MAX_ANSWERS as u32 {
        svs.teach(n.to_be_bytes(), Skip).unwrap();
    }
    let full = Error::TooManyAnswers {
        limit: svs::MAX_ANSWERS,
    };
    assert_eq!(svs.teach("b", No), Err(full.clone()));
    assert_eq!(svs.decide("b", &mut never), Err(RunError::Learner(full)));
    assert!(svs.decide("a", &mut never).unwrap().is_positive());
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn answers_hold_under_any_calls(
        prototype in text(4),
        variant: u8,
        steps in prop::collection::vec((text(3), any::<u8>()), 0..40),
    ) {
        let _svs = checks::learner(&prototype, variant, &steps);
        #[cfg(feature = "serde")]
        crate::saved::round_trip(&_svs);
    }
}
