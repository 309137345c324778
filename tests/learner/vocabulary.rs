//! The caller's groups.

use coverset::Learner;
use coverset::pattern::Vocabulary;

use crate::{names, shown};

fn is_source(name: &str) -> bool {
    [".c", ".h", ".ss"]
        .iter()
        .any(|extension| name.ends_with(extension))
}

fn questions_until_exact(mut learner: Learner<&String>, belongs: fn(&str) -> bool) -> usize {
    while learner
        .items()
        .iter()
        .any(|item| learner.concept().matches(item) != belongs(item))
    {
        let index = learner.next_question().unwrap().index();
        learner
            .answer(index, belongs(learner.items()[index]).into())
            .unwrap();
    }
    learner.transcript().questions()
}

#[test]
fn a_saved_group_saves_questions_on_a_similar_task() {
    let mut first = shown(names(), "adjust.ss");
    first.teach("csub.h", true.into()).unwrap();
    first.run(&mut is_source).unwrap();
    let mut vocabulary = Vocabulary::new();
    for group in first.proposed_groups() {
        vocabulary.define("source", group).unwrap();
    }
    let saved = vocabulary.to_string();
    assert_eq!(saved, "source = {c,h,ss}\n");

    let files = |stem| {
        ["c", "h", "o", "d", "md", "ss", "txt", "bak"]
            .map(|extension| format!("{stem}.{extension}"))
    };
    let items = ["heap", "lexer", "queue", "timer", "vector", "window"]
        .map(files)
        .concat();
    let plain = shown(&items, "heap.c");
    let mut helped = plain.clone();
    helped.set_vocabulary(saved.parse().unwrap());
    assert!(
        questions_until_exact(helped.clone(), is_source)
            < questions_until_exact(plain.clone(), is_source)
    );

    let mut plain = plain;
    plain.run(&mut is_source).unwrap();
    helped.run(&mut is_source).unwrap();
    assert!(helped.transcript().questions() < plain.transcript().questions());
    assert_eq!(helped.concept().to_string(), "*.{c,h,ss}");
    let glob = globset::Glob::new(&helped.concept().to_globs().unwrap().include[0])
        .unwrap()
        .compile_matcher();
    assert!(
        items
            .iter()
            .all(|item| glob.is_match(item) == is_source(item))
    );
}

#[test]
fn a_hex_group_keeps_a_concept_narrow() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut items: Vec<_> = (0..30)
        .map(|_| format!("cache-{:06x}.bin", rng.u32(..1 << 24)))
        .collect();
    items.extend(
        [
            "cache-index.bin",
            "cache-lock.bin",
            "cache-v2.bin",
            "notes.txt",
        ]
        .map(String::from),
    );
    let mut learner = shown(&items, &items[0]);
    learner.set_vocabulary("hex = [0-9a-f]".parse().unwrap());
    learner
        .run(&mut |name: &str| items[..30].iter().any(|item| item == name))
        .unwrap();
    assert_eq!(learner.counts().selected, 30, "{}", learner.concept());
    assert!(
        learner.concept().matches("cache-00ff00.bin"),
        "{}",
        learner.concept()
    );
    assert!(
        !learner.concept().matches("cache-settings.bin"),
        "{}",
        learner.concept()
    );
}
