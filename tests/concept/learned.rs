//! Awkward items, from the learner's answers through to each export.

use coverset::concept::Dialect;
use coverset::pattern::Pattern;
use coverset::{Concept, Escaped, Learner, unit};

use crate::check;

/// Teaches the answers in order, and checks after each that every form of the concept keeps them
/// all. `others` are in the pool but never answered.
fn learn(answers: &[(&[u8], bool)], others: &[&[u8]]) -> Learner<Vec<u8>> {
    let items = answers
        .iter()
        .map(|answer| answer.0)
        .chain(others.iter().copied());
    let items: Vec<_> = items.map(Vec::from).collect();
    let mut learner = Learner::new(items.clone()).unwrap();
    for (step, &(item, selected)) in answers.iter().enumerate() {
        learner.teach(item, selected.into()).unwrap();
        let concept = learner.concept();
        for &(item, selected) in &answers[..=step] {
            assert_eq!(
                concept.matches(item),
                selected,
                "`{concept}` on `{}`",
                Escaped(item)
            );
        }
        for item in &items {
            assert_eq!(learner.verdict(item).is_positive(), concept.matches(item));
        }
        assert_eq!(concept.to_string().parse::<Concept>().as_ref(), Ok(concept));
        if items.iter().all(|item| str::from_utf8(item).is_ok()) {
            concept.to_regex(Dialect::Rust).unwrap();
        }
        check::everything(concept, &items);
    }
    learner
}

/// Also checks the concept that names the first item, which has every sign of it to escape.
fn learn_one_of(items: &[&[u8]]) -> (Learner<Vec<u8>>, Concept) {
    let answers: Vec<_> = items.iter().map(|&item| (item, item == items[0])).collect();
    let learner = learn(&answers, &[]);
    let named = Concept::new([Pattern::literal(items[0])], []);
    check::everything(&named, learner.items());
    (learner, named)
}

#[test]
fn regex_signs_stay_text() {
    let items = ["\u{605}(1)+.txt", "\u{605}1.txt", "\u{605}(1)+xtxt"];
    let (_, named) = learn_one_of(&items.map(str::as_bytes));
    assert_eq!(
        named.to_regex(Dialect::Rust).unwrap().include,
        "^\u{605}\\(1\\)\\+\\.txt$"
    );
}

#[test]
fn glob_signs_stay_text() {
    let (_, named) = learn_one_of(&[br"take[2]{a}\b.wav", b"take2ab.wav"]);
    assert_eq!(
        named.to_globs().unwrap().include,
        [r"take[[]2[]][{]a[}][\]b.wav"]
    );
}

#[test]
fn composed_and_decomposed_spellings_keep_their_bytes() {
    let items = ["r\u{e9}sum\u{e9}.pdf", "re\u{301}sume\u{301}.pdf"].map(str::as_bytes);
    let learner = learn(&items.map(|item| (item, true)), &[]);
    assert_eq!(items.map(|item| unit::split(item).count()), [3, 3]);
    assert!(learner.selected().map(|(_, item)| item).eq(items));
}

#[test]
fn no_pattern_holds_part_of_an_emoji() {
    let answers = ["v🙂.png", "v🚀.png", "v🎉.png", "v🌍.png"].map(|item| (item.as_bytes(), true));
    let learner = learn(&answers, &["v\u{1F469}\u{200D}\u{1F4BB}.png".as_bytes()]);
    assert!(!learner.concept().to_string().contains(r"\x"));

    // A glob's `?` takes one byte, so this must be refused.
    let one = crate::concept("v?.png");
    assert_eq!(one.compile().filter(learner.items()).count(), 4);
    assert!(one.to_globs().is_err());
    check::everything(&one, learner.items());
}

#[test]
fn invalid_bytes_are_told_apart() {
    let items: [&[u8]; 3] = [b"f\xFF.dat", b"f\xFE.dat", "f\u{FFFD}.dat".as_bytes()];
    let (learner, named) = learn_one_of(&items);
    assert!(learner.selected().map(|(_, item)| item).eq(&items[..1]));
    assert!(named.to_regex(Dialect::RustBytes).is_ok());

    #[cfg(feature = "serde")]
    {
        let saved = serde_json::to_string(learner.concept()).unwrap();
        let loaded: Concept = serde_json::from_str(&saved).unwrap();
        assert_eq!(items.map(|item| loaded.matches(item)), [true, false, false]);
    }
}

#[test]
fn generalising_loses_no_answer() {
    let jobs = [
        "job1 ok", "job2 ok", "job4 ok", "job5 ok", "job3 ok", "job6 ok",
    ];
    learn(&jobs.map(|job| (job.as_bytes(), job != "job3 ok")), &[]);
}
