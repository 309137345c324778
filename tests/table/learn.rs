//! Learning filters from rows.

use coverset::learner::Transcript;
use coverset::table::{Filter, Format, Reader, Schema};
use coverset::taxonomy::Taxonomy;
use coverset::{Answer, Error, Item, Learner};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::generate;

/// 400 made-up requests.
fn requests() -> String {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut log = String::from("at,path,status,seconds,agent,cached\n");
    for _ in 0..400 {
        let mut one_of = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
        let (root, leaf) = (
            one_of(&["api", "shop", "static"]),
            one_of(&["users", "cart", "items", "help"]),
        );
        let status = one_of(&["200", "200", "302", "404", "500", "503"]);
        let (agent, cached) = (
            one_of(&["1.2.0", "1.9.3", "1.10.1", "2.0.0", ""]),
            one_of(&["true", "false"]),
        );
        let (month, day, millis) = (rng.u8(1..=12), rng.u8(1..=28), rng.u32(..1000));
        log += &format!(
            "2024-{month:02}-{day:02},/{root}/{leaf},{status},0.{millis:03},{agent},{cached}\n"
        );
    }
    log
}

/// Answers as `goal` does: the questions, and then each outline until the selection is right.
fn learn<T: Item>(learner: &mut Learner<T, Filter>, goal: &str) {
    let matcher = goal
        .parse::<Filter>()
        .unwrap()
        .compile(learner.transcript().columns())
        .unwrap();
    let truth: Vec<_> = learner
        .items()
        .iter()
        .map(|row| matcher.matches(row))
        .collect();
    learner
        .answer(truth.iter().position(|&yes| yes).unwrap(), Answer::Yes)
        .unwrap();
    while let Some(question) = learner.next_question().filter(|_| !learner.is_settled()) {
        learner
            .answer(question.index(), truth[question.index()].into())
            .unwrap();
    }
    for _ in 0..3 {
        for group in learner.outline(40) {
            learner
                .answer(group.example(), truth[group.example()].into())
                .unwrap();
        }
    }
}

#[test]
fn the_rule_reads_as_a_person_would_write_it() {
    let table = Reader::new(Format::Csv).read(requests()).unwrap();
    for goal in [
        "path is /api/* and status >= 500",
        "seconds >= 0.2 and seconds < 0.6",
        "at >= 2024-09-01",
        "status = {302,500}",
        "agent is empty",
        "agent is 1.9.3 and cached is true",
    ] {
        let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
        learn(&mut learner, goal);
        let (found, sorted) = (learner.concept().to_string(), |text: &str| {
            let mut conditions: Vec<_> = text.split(" and ").map(String::from).collect();
            conditions.sort();
            conditions
        });
        assert_eq!(sorted(&found), sorted(goal));
    }
}

#[test]
fn a_class_of_a_taxonomy_is_one_term() {
    let kinds = ["png", "gif", "jpeg", "webp", "wav", "flac", "text", "html"];
    let classes = [
        "image", "image", "image", "image", "audio", "audio", "page", "page",
    ];
    let tops = ["image", "audio", "page"].map(|class| (class, "file"));
    let taxonomy = Taxonomy::from_pairs(kinds.into_iter().zip(classes).chain(tops)).unwrap();
    let schema = Schema::<String>::new().class("kind", &taxonomy, |kind| kind);
    let row = |kind: &str| schema.row(String::from(kind));
    let mut learner = Learner::of_rows(&schema.columns(), kinds.map(row)).unwrap();
    for (kind, answer) in [
        ("png", Answer::Yes),
        ("gif", Answer::Yes),
        ("wav", Answer::No),
    ] {
        learner.teach(row(kind), answer).unwrap();
    }
    assert_eq!(learner.concept().to_string(), "kind is {gif,jpeg,png,webp}");
}

#[test]
fn rows_that_differ_only_in_spelling_can_have_different_answers() {
    let table = Reader::new(Format::Csv)
        .read("a,b\n1,\n1.0,\n1,NA\n01,x\n2,x\n")
        .unwrap();
    let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
    for (index, yes) in [true, false, false, true, false].into_iter().enumerate() {
        learner.answer(index, yes.into()).unwrap();
    }
    assert!(learner.selected().map(|(index, _)| index).eq([0, 3]));
    assert!(matches!(
        learner.teach("1\t\t", Answer::No),
        Err(Error::NotARow { .. })
    ));
}

#[test]
fn a_rule_can_be_steered() {
    let table = Reader::new(Format::Csv).read(requests()).unwrap();
    let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
    let unfit = learner
        .start_from(&"size > 5".parse().unwrap())
        .unwrap_err();
    assert!(unfit.to_string().contains("no column `size`"));
    let unfit = learner
        .start_from(&"at > 2024".parse().unwrap())
        .unwrap_err();
    assert!(unfit.to_string().contains("`at` holds dates, not numbers"));
    let start: Filter = "status = 404 or status = 500, except cached is true"
        .parse()
        .unwrap();
    learner.start_from(&start).unwrap();
    assert_eq!(learner.concept(), &start);

    let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
    learn(&mut learner, "status = {302,500}");
    let term = learner.concept().layers()[0][0].clone();
    learner.ban(&term).unwrap();
    assert!(!learner.concept().layers()[0].contains(&term));
}

#[test]
fn saved_answers_hold_for_a_file_in_another_order() {
    let transcript = include_str!("data/table-transcript-v1.json");
    let loaded: Transcript<Filter> = serde_json::from_str(transcript).unwrap();
    assert_eq!(
        serde_json::to_string_pretty(&loaded).unwrap() + "\n",
        transcript
    );
    let file = "Price;Item\n12,5;jam\n3;tea\n40;ham\n2,25;egg\n";
    let table = Reader::new(Format::Csv)
        .like(loaded.columns())
        .read(file)
        .unwrap();
    let learner = Learner::resume_rows(table.records(), loaded).unwrap();
    let verdicts: Vec<_> = table.records().map(|row| learner.verdict(row)).collect();
    assert!(
        verdicts
            .iter()
            .map(|it| it.is_answered())
            .eq([true, true, false, false])
    );
    assert!(verdicts[0].is_positive() && !verdicts[1].is_positive());
}

proptest! {
    #![proptest_config(generate::seeded(40))]

    #[test]
    fn no_answer_is_contradicted(rows in vec(generate::cells(), 2..30), answers in vec(any::<(bool, bool)>(), 1..10)) {
        let table = generate::table(&rows);
        let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
        let mut given = Vec::new();
        for (yes, is_for_group) in answers {
            let outline = learner.outline(6);
            for group in &outline {
                let matcher = Filter::from_layers([vec![group.term().clone()]]).compile(table.columns()).unwrap();
                prop_assert!(group.items().all(|index| matcher.matches(learner.items()[index])), "{group}");
            }
            match (outline.first().filter(|_| is_for_group), learner.next_question()) {
                (Some(group), _) => {
                    learner.answer_group(group, yes.into()).unwrap();
                    given.extend(group.items().map(|index| (index, yes)));
                }
                (None, Some(question)) => {
                    learner.answer(question.index(), yes.into()).unwrap();
                    given.push((question.index(), yes));
                }
                (None, None) => break,
            }
            let shown: Filter = learner.concept().to_string().parse().unwrap();
            let matcher = shown.compile(table.columns()).unwrap();
            prop_assert!(given.iter().all(|&(index, yes)| matcher.matches(learner.items()[index]) == yes), "{shown}");
        }
        let saved = serde_json::to_string(learner.transcript()).unwrap();
        let resumed = Learner::resume_rows(table.records(), serde_json::from_str(&saved).unwrap()).unwrap();
        prop_assert_eq!(resumed.concept(), learner.concept());
    }
}
