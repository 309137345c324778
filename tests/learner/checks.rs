//! What must hold of a `Learner` after any calls. The fuzz target runs this too.

use std::collections::{HashMap, HashSet};

use coverset::learner::{Group, Question, Status};
use coverset::pattern::{Pattern, Token};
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
    let (mut answers, mut grouped) = (Answers::new(), Answers::new());
    // Its groups grow stale, as those on a screen do.
    let mut outline = Vec::new();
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
            .get(usize::from(call / 16) % items.len().max(1))
            .unwrap_or(text);
        let terms = learner.concept().layers().concat();
        let term = terms.get(text.len() % terms.len().max(1));
        let typed = Pattern::new([
            Token::ANYTHING,
            Token::Literal(text.clone()),
            Token::ANYTHING,
        ]);
        match call % 16 {
            0 => learner.add_items([text.clone()]).unwrap(),
            1 => teach(&mut learner, &mut answers, text, answer),
            2 => teach(&mut learner, &mut answers, pooled, answer),
            3 => {
                learner.change_answer(pooled, answer).unwrap();
                answers.insert(pooled.clone(), answer);
            }
            4 | 5 => {
                if *call % 16 == 4 || outline.is_empty() {
                    outline = learner.outline(1 + text.len());
                    outline_is_sound(&learner, &outline, 1 + text.len());
                }
                if let Some(group) = outline.get(usize::from(call / 16) % outline.len().max(1)) {
                    learner.answer_group(group, answer).unwrap();
                    for index in group.items() {
                        let known = grouped
                            .entry(learner.items()[index].clone())
                            .or_insert(answer);
                        *known = if answer == Answer::Skip {
                            *known
                        } else {
                            answer
                        };
                    }
                }
            }
            6 => learner.looks_right(&outline).unwrap(),
            7 => {
                let layers = [vec![Pattern::literal(pooled)], vec![typed], terms.clone()];
                learner
                    .start_from(&Concept::from_layers(
                        layers.into_iter().skip(text.len() % 3),
                    ))
                    .unwrap();
            }
            8 => term
                .into_iter()
                .for_each(|term| learner.keep(term).unwrap()),
            9 => learner.ban(term.unwrap_or(&typed)).unwrap(),
            10 => match term.map(|term| learner.replace(term, &typed)) {
                Some(Ok(())) => assert!(learner.concept().layers().concat().contains(&typed)),
                Some(Err(error)) => assert!(matches!(error, Error::Contradiction { .. })),
                None => {}
            },
            _ => match learner.next_question() {
                Some(question) => {
                    let asked = learner.items()[question.index()].clone();
                    assert!(!grouped.contains_key(&asked), "asked after its group");
                    assert_eq!(answers.insert(asked, answer), None, "asked twice");
                    learner.answer(question.index(), answer).unwrap();
                }
                None => assert!(
                    learner
                        .items()
                        .iter()
                        .all(|item| answers.contains_key(item) || grouped.contains_key(item))
                ),
            },
        }
        // An answer for one item outranks that of its groups, unless it is a skip.
        let mut ranked = grouped.clone();
        for (text, &own) in &answers {
            let known = ranked.entry(text.clone()).or_insert(own);
            *known = if own == Answer::Skip { *known } else { own };
        }
        agrees(&learner, &ranked);
        if *learner.transcript() != before.1 {
            let mut undone = learner.clone();
            let is_edit = (6..=10).contains(&(call % 16));
            assert_eq!(
                undone.undo().unwrap().1,
                if is_edit { Answer::Skip } else { answer }
            );
            assert_eq!((snapshot(&undone), undone.transcript().clone()), before);
        }
    }

    let replayed = Learner::resume(learner.items(), learner.transcript().clone()).unwrap();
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

/// Each label selects just its group among the unanswered items of its side, the examples differ,
/// and no unanswered item is left out.
pub(crate) fn outline_is_sound<T: coverset::Item>(
    learner: &Learner<T>,
    outline: &[Group],
    lines: usize,
) {
    let (items, transcript) = (learner.items(), learner.transcript());
    let open: Vec<_> = (0..items.len())
        .filter(|&index| transcript.label(items[index].text()).is_none())
        .collect();
    let sides: Vec<_> = items
        .iter()
        .map(|item| learner.concept().matches(item))
        .collect();
    let (mut examples, mut held) = (HashSet::new(), HashSet::new());
    for group in outline {
        let term: Pattern = group.to_string().parse().unwrap();
        let is_member =
            |&index: &usize| sides[index] == group.is_selected() && term.matches(&items[index]);
        assert!(
            group.items().eq(open.iter().copied().filter(is_member)),
            "{group}"
        );
        assert!(is_member(&group.example()) && examples.insert(items[group.example()].text()));
        held.extend(group.items());
    }
    assert!(
        outline.len() <= lines && (lines < 2 || held.len() == open.len()),
        "{outline:?}"
    );
}
