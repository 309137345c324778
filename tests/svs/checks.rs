//! What must hold for any input. The fuzz targets run these too.

use std::collections::BTreeMap;

use coverset::cover::Cover;
use coverset::pattern::Vocabulary;
use coverset::similarity::Subsequence;
use coverset::svs::{ExtraRule, Reason, Settings, Side, Strings, Verdict};
use coverset::unit::{Prototype, split};
use coverset::{Answer, Error, Fallible, Svs};

/// Adjusting, as the paper's recursion.
fn adjusted(prototype: &[&[u8]], item: &[&[u8]]) -> Vec<Vec<u8>> {
    for anchor in (1..prototype.len().saturating_sub(1)).rev() {
        if let Some(at) = item.iter().position(|&unit| unit == prototype[anchor]) {
            let left = adjusted(&prototype[..anchor], &item[..at]);
            let right = adjusted(&prototype[anchor + 1..], &item[at + 1..]);
            return [left, vec![item[at].to_vec()], right].concat();
        }
    }
    let mut units: Vec<_> = item.iter().map(|unit| unit.to_vec()).collect();
    let count = prototype.len().max(1);
    while units.len() > count {
        let second = units.remove(1);
        units[0].extend(second);
    }
    units.resize(count, Vec::new());
    units
}

/// Adjusted units are the paper's, join back to the item, and part no character.
pub(crate) fn adjust(prototype: &[u8], item: &[u8]) {
    let units = |text| split(text).collect::<Vec<_>>();
    let found = Prototype::new(prototype).adjust(item);
    assert_eq!(*found, adjusted(&units(prototype), &units(item)));
    assert_eq!(found.len(), Prototype::new(prototype).unit_count());
    assert_eq!(found.concat(), item);
    let decoded: String = found
        .iter()
        .map(|unit| String::from_utf8_lossy(unit))
        .collect();
    assert_eq!(decoded, String::from_utf8_lossy(item));
}

fn vocabulary(with_groups: bool) -> Vocabulary {
    let groups = "hex = [0-9a-f]\nname = [^/]\nshort = {,a,b,ab}";
    if with_groups {
        groups.parse().unwrap()
    } else {
        Vocabulary::new()
    }
}

/// A cover never loses an item or exceeds its terms. The first item is the prototype.
pub(crate) fn cover(items: &[Vec<u8>], terms: usize, with_groups: bool) {
    let prototype = Prototype::new(&items[0]);
    let mut cover =
        Cover::with_metric(prototype, terms, Subsequence, vocabulary(with_groups)).unwrap();
    for (at, item) in items.iter().enumerate() {
        cover.add(item).unwrap();
        assert!(
            cover.terms().all(|list| (1..=terms).contains(&list.len())),
            "{cover}"
        );
        for item in &items[..=at] {
            assert!(
                cover.match_value(item).is_some_and(|value| value < 100),
                "{cover} {item:?}"
            );
        }
    }
}

/// Each byte picks a way to use the learner on one item, and an answer.
pub(crate) type Step = (Vec<u8>, u8);

/// Under any calls, no answer is contradicted or asked for twice, and a failure changes nothing.
/// The bits of `variant` pick the settings.
pub(crate) fn learner(prototype: &[u8], variant: u8, steps: &[Step]) -> Svs {
    let bit = |n: u8| variant >> n & 1 == 1;
    let rule = if bit(0) {
        ExtraRule::MatchedSide
    } else {
        ExtraRule::Answer
    };
    let settings = Settings::default()
        .extra_rule(rule)
        .prevent_swapping(bit(1))
        .prevent_splitting(bit(2));
    let space = Strings::new()
        .vocabulary(vocabulary(bit(3)))
        .max_terms(1 + usize::from(variant >> 4 & 3))
        .max_extra_terms(1 + usize::from(variant >> 6));
    let mut svs = Svs::over(space, prototype, settings).unwrap();
    let mut answers = BTreeMap::from([(prototype, Answer::Yes)]);

    for (item, code) in steps {
        let item = &item[..];
        let answer = [
            Answer::Yes,
            Answer::No,
            Answer::Yes,
            Answer::No,
            Answer::Skip,
        ][usize::from(code % 5)];
        let (before, recorded) = (svs.predict(item).unwrap(), answers.get(item).copied());
        check_rival(&svs, item, before.reason());
        match code / 5 % 8 {
            0 => {
                svs.change_answer(item, answer).unwrap();
                answers.insert(item, answer);
            }
            1 | 2 => match (svs.teach(item, answer), recorded) {
                (Ok(()), None | Some(Answer::Skip)) => drop(answers.insert(item, answer)),
                (Ok(()), Some(recorded)) => assert!([recorded, Answer::Skip].contains(&answer)),
                (Err(error), _) => {
                    assert!(matches!(error, Error::Contradiction { .. }));
                    assert_eq!(recorded, answer.as_bool().map(|yes| (!yes).into()));
                }
            },
            3 => {
                let outcome = svs.decide(item, &mut Fallible(|_: &[u8]| Err::<bool, _>(())));
                assert_eq!(outcome.is_err(), before.verdict() == Verdict::Unknown);
                assert_eq!(svs.predict(item), Ok(before));
            }
            _ => {
                let mut oracle = Fallible(|_: &[u8]| {
                    assert_eq!(answers.insert(item, answer), None, "asked twice");
                    Ok::<_, ()>(answer)
                });
                let decision = svs.decide(item, &mut oracle).unwrap();
                assert_eq!(decision.was_asked(), before.verdict() == Verdict::Unknown);
                assert!(decision.was_asked() || decision == before);
            }
        }

        assert_eq!(BTreeMap::from_iter(svs.answers()), answers);
        for (item, &answer) in &answers {
            let decision = svs.predict(item).unwrap();
            assert_eq!(decision.verdict(), Verdict::Answered(answer));
            assert!(
                decision
                    .side()
                    .is_none_or(|side| decision.match_value(side).is_some())
            );
        }
    }
    svs
}

/// The learner works out a rival value without building the cover. Build it, and compare.
fn check_rival(svs: &Svs, item: &[u8], reason: Reason) {
    let (side, rival): (Side, _) = match reason {
        Reason::Unrivalled { side, rival }
        | Reason::WouldSplit { side, rival }
        | Reason::Contested { side, rival } => (side, rival),
        _ => return,
    };
    let mut other = svs.covers(side.opposite()).main.clone();
    other.add(item).unwrap();
    assert_eq!(other.match_value(item), Some(rival));
}

/// All four covers, printed.
pub(crate) fn covers(svs: &Svs) -> String {
    format!(
        "{:?}",
        [Side::Positive, Side::Negative].map(|side| svs.covers(side))
    )
}

/// Two learners have the same settings, answers and covers.
pub(crate) fn same_state(a: &Svs, b: &Svs) {
    assert!(a.answers().eq(b.answers()));
    assert_eq!((covers(a), a.settings()), (covers(b), b.settings()));
}
