//! The promises, under random items and answers.

use coverset::Learner;
use coverset::learner::Status;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::{checks, shown, strategy};

/// Texts from few enough pieces that they share words, numbers, cases and broken characters.
fn text() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: [&str; 20] = [
        "a", "src", "SRC", "Test", "/", "/", ".", ".c", "0", "17", " ", " or ", "_", "*", "é", "É",
        "e\u{301}", "🙂", "\n", "\\",
    ];
    let piece = prop_oneof![
        9 => select(&PIECES[..]).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => select(&b"\xC3\xA9\xFD\xFE\xFF"[..]).prop_map(|byte| vec![byte]),
    ];
    vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

const DIRECTORIES: [&str; 8] = [
    "app/", "bench/", "core/", "doc/", "extra/", "fonts/", "gui/", "host/",
];
const EXTENSIONS: [&str; 6] = [".c", ".go", ".md", ".png", ".rs", ".toml"];

fn affixes(least: usize) -> impl Strategy<Value = Vec<&'static str>> {
    subsequence([&DIRECTORIES[..], &EXTENSIONS[..]].concat(), least..=3)
}

proptest! {
    #![proptest_config(strategy::config(128))]

    #[test]
    fn any_calls_keep_the_promises(items in vec(text(), 0..24), steps in vec(any::<(u8, u8)>().prop_flat_map(|(call, answer)| (Just(call), Just(answer), text())), 0..20)) {
        checks::play(&items, &steps);
    }

    #[test]
    fn answering_everything_gives_the_exact_set(labelled in proptest::collection::btree_map(text(), any::<bool>(), 0..30)) {
        let mut learner = Learner::new(labelled.keys()).unwrap();
        while let Some(question) = learner.next_question() {
            let item = learner.items()[question.index()];
            learner.answer(question.index(), labelled[item].into()).unwrap();
        }
        prop_assert_eq!(learner.status(), Status::OutOfQuestions);
        let wanted = labelled.iter().filter(|(_, belongs)| **belongs).map(|(item, _)| item);
        prop_assert!(learner.selected().map(|(_, item)| *item).eq(wanted));
    }
}

proptest! {
    #![proptest_config(strategy::config(24))]

    #[test]
    fn affix_concepts_are_reached_in_few_steps(include in affixes(1), exclude in affixes(0), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut path = || {
            let stem: String = (0..6).map(|_| rng.lowercase()).collect();
            format!("{}{stem}{}", DIRECTORIES[rng.usize(..DIRECTORIES.len())], EXTENSIONS[rng.usize(..EXTENSIONS.len())])
        };
        let items: Vec<_> = (0..1000).map(|_| path()).collect();
        let has = |affixes: &[&str], item: &str| affixes.iter().any(|affix| item.starts_with(affix) || item.ends_with(affix));
        let mut belongs = |item: &str| has(&include, item) && !has(&exclude, item);
        let example = items.iter().find(|item| belongs(item));
        prop_assume!(example.is_some());

        let mut learner = shown(&items, example.unwrap());
        learner.run(&mut belongs).unwrap();
        while let Some(wrong) = items.iter().find(|item| learner.concept().matches(item) != belongs(item)) {
            learner.teach(wrong, belongs(wrong).into()).unwrap();
        }
        let steps = learner.answers().len();
        prop_assert!(steps <= 60, "{steps} steps for {}", learner.concept());
    }
}
