//! What must hold of a `Learner` after any calls. The fuzz target runs this too.

use std::collections::HashMap;

use coverset::learner::{Question, Status};
use coverset::{Answer, Concept, Error, Learner};

/// A call, an answer and a text, each to be read modulo what is possible.
pub(crate) type Step = (u8, u8, Vec<u8>);

type Answers = HashMap<Vec<u8>, Answer>;

#[derive(Debug, PartialEq)]
pub(crate) struct Snapshot {
    concept: Concept,
    status: Status,
    question: Option<Question>,
    review: Vec<(usize, f32)>,
}

pub(crate) fn snapshot<T: coverset::Item>(learner: &Learner<T>) -> Snapshot {
    Snapshot {
        concept: learner.concept().clone(),
        status: learner.status(),
        question: learner.next_question(),
        review: learner
            .review()
            .map(|(index, verdict)| (index, verdict.confidence()))
            .collect(),
    }
}

/// Makes the calls, beside a plain map of what has been answered.
pub(crate) fn play(items: &[Vec<u8>], steps: &[Step]) -> Learner<Vec<u8>> {
    let mut learner = Learner::new(items.to_vec()).unwrap();
    let mut answers = Answers::new();
    for (call, answer, text) in steps {
        let answer = [
            Answer::Yes,
            Answer::No,
            Answer::Yes,
            Answer::No,
            Answer::Skip,
        ][usize::from(answer % 5)];
        let before = (snapshot(&learner), learner.transcript().clone());
        let pooled = items
            .get(usize::from(call / 8) % items.len().max(1))
            .unwrap_or(text);
        match call % 8 {
            0 => learner.add_items([text.clone()]).unwrap(),
            1 => teach(&mut learner, &mut answers, text, answer),
            2 => teach(&mut learner, &mut answers, pooled, answer),
            3 => {
                learner.change_answer(pooled, answer).unwrap();
                answers.insert(pooled.clone(), answer);
            }
            _ => match learner.next_question() {
                Some(question) => {
                    let asked = learner.items()[question.index()].clone();
                    assert_eq!(answers.insert(asked, answer), None, "asked twice");
                    learner.answer(question.index(), answer).unwrap();
                }
                None => assert!(
                    learner
                        .items()
                        .iter()
                        .all(|item| answers.contains_key(item))
                ),
            },
        }
        agrees(&learner, &answers);
        if *learner.transcript() != before.1 {
            let mut undone = learner.clone();
            assert_eq!(undone.undo().unwrap().1, answer);
            assert_eq!((snapshot(&undone), undone.transcript().clone()), before);
        }
    }

    let mut replayed = Learner::new(learner.items()).unwrap();
    for (text, answer) in learner.answers() {
        replayed.teach(text, answer).unwrap();
    }
    assert_eq!(snapshot(&replayed), snapshot(&learner));
    learner
}

fn teach(learner: &mut Learner<Vec<u8>>, answers: &mut Answers, text: &[u8], answer: Answer) {
    let result = learner.teach(text, answer);
    let recorded = answers.entry(text.to_vec()).or_insert(answer);
    if *recorded == Answer::Skip {
        *recorded = answer;
    }
    if answer == Answer::Skip || answer == *recorded {
        result.unwrap();
    } else {
        assert!(matches!(result, Err(Error::Contradiction { .. })));
    }
}

fn agrees(learner: &Learner<Vec<u8>>, answers: &Answers) {
    let concept = learner.concept();
    assert_eq!(&concept.to_string().parse::<Concept>().unwrap(), concept);
    for (text, answer) in answers {
        let verdict = learner.verdict(text);
        assert_eq!(verdict.is_answered(), *answer != Answer::Skip);
        if let Some(belongs) = answer.as_bool() {
            assert_eq!(
                (concept.matches(text), verdict.is_positive()),
                (belongs, belongs),
                "{concept} on {text:?}"
            );
        }
    }
    let items = learner.items();
    let matched: Vec<_> = (0..items.len())
        .filter(|&index| concept.matches(&items[index]))
        .collect();
    assert_eq!(
        learner
            .selected()
            .map(|(index, _)| index)
            .collect::<Vec<_>>(),
        matched
    );
    assert!(
        items
            .iter()
            .all(|item| (0.0..=1.0).contains(&learner.verdict(item).confidence()))
    );
    let doubtful = items
        .iter()
        .filter(|item| learner.verdict(item).is_doubtful())
        .count();
    let counts = learner.counts();
    assert_eq!(
        (counts.selected, counts.rejected, counts.doubtful),
        (matched.len(), items.len() - matched.len(), doubtful)
    );
}
