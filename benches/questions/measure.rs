//! Running the learners on one task.

use std::collections::HashSet;

use coverset::learner::{Caution, Status};
use coverset::{Answer, Learner, Svs};

use crate::corpus::Task;
use crate::plain::cuts_a_word;
use crate::reader::{self, Reading};

/// The length of the learning curve.
pub(crate) const QUESTIONS: usize = 60;

pub(crate) const EARLY: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Inferred {
    pub(crate) confidence: f32,
    pub(crate) is_right: bool,
}

/// A selection beside the truth.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) wrong: usize,
}

/// Where a learner stopped by itself.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) questions: usize,
    pub(crate) score: Score,
}

pub(crate) struct Run {
    pub(crate) corpus: String,
    pub(crate) family: String,
    /// The score after each number of questions, from none.
    pub(crate) curve: Vec<Score>,
    pub(crate) stop: Stop,
    /// The stops at low and at high caution.
    pub(crate) cautious: [Stop; 2],
    pub(crate) svs: Stop,
    /// The stated chance that the selection is exact, at the stop.
    pub(crate) chance_exact: f32,
    pub(crate) weak: Reading,
    pub(crate) thorough: Reading,
    pub(crate) cuts_a_word: bool,
    pub(crate) rule_terms: usize,
    pub(crate) rule_chars: usize,
    /// The rule learned on a random half of the pool, tested on the other half.
    pub(crate) held_out: Score,
    /// The inferred verdicts after [`EARLY`] questions, and at the stop.
    pub(crate) verdicts: [Vec<Inferred>; 2],
    pub(crate) slip: Option<Slip>,
}

/// What came of one wrong answer.
pub(crate) struct Slip {
    pub(crate) flagged: bool,
    /// The score once the answer is changed and the learner has stopped again.
    pub(crate) mended: Score,
}

pub(crate) fn run(corpus: &str, task: &Task) -> Run {
    let mut rng = fastrand::Rng::with_seed(task.id.bytes().fold(0, |seed: u64, byte| {
        seed.wrapping_mul(31).wrapping_add(byte.into())
    }));
    let start = task.learner();
    // Its copies share the terms that this mines.
    start.concept();

    let mut learner = start.clone();
    let mut early_verdicts = Vec::new();
    let curve = (0..=QUESTIONS).map(|count| {
        if count == EARLY {
            early_verdicts = verdicts(task, &learner);
        }
        let score = score_of(task, &learner);
        reader::answer_next(&mut learner, &task.truth);
        score
    });
    let curve = curve.collect();

    let mut learner = start.clone();
    let stop = run_to_stop(task, &mut learner);
    let cautious = [Caution::Low, Caution::High].map(|caution| {
        let mut learner = start.clone();
        learner.set_caution(caution);
        run_to_stop(task, &mut learner)
    });
    let concept = learner.concept();

    Run {
        corpus: corpus.into(),
        family: task.family.clone(),
        curve,
        stop,
        cautious,
        svs: svs(task),
        chance_exact: learner.chance_exact(),
        weak: reader::weak(start.clone(), &task.truth),
        thorough: reader::thorough(start.clone(), &task.truth),
        cuts_a_word: concept
            .layers()
            .iter()
            .flatten()
            .any(|term| cuts_a_word(term, &task.items)),
        rule_terms: concept.layers().iter().map(Vec::len).sum(),
        rule_chars: concept.to_string().chars().count(),
        held_out: held_out(task, &mut rng),
        verdicts: [early_verdicts, verdicts(task, &learner)],
        slip: (stop.questions > 0).then(|| slip(task, start, rng.usize(..stop.questions))),
    }
}

fn run_to_stop(task: &Task, learner: &mut Learner<&String>) -> Stop {
    reader::answer_until(learner, &task.truth, usize::MAX);
    Stop {
        questions: learner.transcript().questions(),
        score: score_of(task, learner),
    }
}

fn verdicts(task: &Task, learner: &Learner<&String>) -> Vec<Inferred> {
    let inferred = |(item, &truth)| {
        let verdict = learner.verdict(item);
        (!verdict.is_answered()).then(|| Inferred {
            confidence: verdict.confidence(),
            is_right: verdict.is_positive() == truth,
        })
    };
    task.items
        .iter()
        .zip(&task.truth)
        .filter_map(inferred)
        .collect()
}

fn score(task: &Task, selects: impl FnMut(&str) -> bool) -> Score {
    Score {
        wrong: task.wrong(selects).len(),
    }
}

fn score_of(task: &Task, learner: &Learner<&String>) -> Score {
    score(task, |item| learner.concept().matches(item))
}

fn svs(task: &Task) -> Stop {
    let positives = task
        .items
        .iter()
        .zip(&task.truth)
        .filter(|(_, truth)| **truth);
    let positives: HashSet<&str> = positives.map(|(item, _)| item.as_str()).collect();
    let mut svs = Svs::new(&task.prototype).expect("the prototype is within the limits");
    let mut questions = 0;
    let mut oracle = |item: &str| {
        questions += 1;
        positives.contains(item)
    };
    let score = score(task, |item| {
        svs.decide(item, &mut oracle)
            .expect("the oracle cannot fail")
            .is_positive()
    });
    Stop { questions, score }
}

fn held_out(task: &Task, rng: &mut fastrand::Rng) -> Score {
    let mut order: Vec<_> = (0..task.items.len()).collect();
    rng.shuffle(&mut order);
    let (seen, unseen) = order.split_at_mut(task.items.len() / 2);
    seen.sort_unstable();
    let half = |indices: &[usize]| {
        let mut half = task.clone();
        (half.items, half.truth) = indices
            .iter()
            .map(|&index| (task.items[index].clone(), task.truth[index]))
            .unzip();
        half
    };
    let (seen, unseen) = (half(seen), half(unseen));
    let mut learner = seen.learner();
    reader::answer_until(&mut learner, &seen.truth, usize::MAX);
    score_of(&unseen, &learner)
}

/// Gives the wrong answer to the question after the first `before`.
fn slip(task: &Task, mut learner: Learner<&String>, before: usize) -> Slip {
    (0..before).for_each(|_| assert!(reader::answer_next(&mut learner, &task.truth)));
    assert_eq!(learner.status(), Status::Asking, "the run repeats");
    let index = learner.next_question().expect("the run repeats").index();
    let (item, truth) = (&task.items[index], task.truth[index]);
    learner
        .answer(index, Answer::from(!truth))
        .expect("it is unanswered");
    reader::answer_until(&mut learner, &task.truth, usize::MAX);
    let flagged = learner
        .suspect_answers()
        .any(|(text, _)| text == item.as_bytes());

    learner
        .change_answer(item, truth.into())
        .expect("it is within the limits");
    reader::answer_until(&mut learner, &task.truth, usize::MAX);
    Slip {
        flagged,
        mended: score_of(task, &learner),
    }
}
