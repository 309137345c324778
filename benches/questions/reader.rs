//! Simulated people, who answer questions and read outlines. `truth` says of each item whether it
//! belongs.

use coverset::learner::{Group, Rule};
use coverset::{Item, Learner};

/// A reader answers this many questions at most, and then reads screens of this many lines.
pub(crate) const QUESTIONS: usize = 8;
pub(crate) const LINES: usize = 40;
const SCREENS: usize = 4;

/// What reading outlines took, and came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    pub(crate) screens: usize,
    pub(crate) lines: usize,
    /// Answers, marks, and one for each screen.
    pub(crate) keys: usize,
    pub(crate) wrong: usize,
}

/// Answers one question, if there is one.
pub(crate) fn answer_next<T: Item, R: Rule>(learner: &mut Learner<T, R>, truth: &[bool]) -> bool {
    let index = learner.next_question().map(|question| question.index());
    index
        .inspect(|&index| answer(learner, truth, index))
        .is_some()
}

/// Answers until the learner stops by itself, or has had `most` answers.
pub(crate) fn answer_until<T: Item, R: Rule>(
    learner: &mut Learner<T, R>,
    truth: &[bool],
    most: usize,
) {
    while learner.transcript().questions() < most
        && !learner.is_settled()
        && answer_next(learner, truth)
    {}
}

/// The number of items on the wrong side.
pub(crate) fn wrong<T: Item, R: Rule>(learner: &Learner<T, R>, truth: &[bool]) -> usize {
    let hits = learner
        .selected()
        .filter(|&(index, _)| truth[index])
        .count();
    learner.selected().count() + truth.iter().filter(|&&belongs| belongs).count() - 2 * hits
}

fn answer<T: Item, R: Rule>(learner: &mut Learner<T, R>, truth: &[bool], index: usize) {
    learner
        .answer(index, truth[index].into())
        .expect("the answers agree");
}

fn flip<T: Item, R: Rule>(learner: &mut Learner<T, R>, group: &Group<R::Term>) {
    learner
        .answer_group(group, (!group.is_selected()).into())
        .expect("it is within the limits");
}

fn start<T: Item, R: Rule>(learner: &mut Learner<T, R>, truth: &[bool]) -> Reading {
    answer_until(learner, truth, QUESTIONS);
    Reading {
        keys: learner.transcript().questions(),
        ..Reading::default()
    }
}

/// Sees a line's fault only if all its items are wrong, or its example is, and then marks the line
/// or that item. Of a line that looks right, only the example counts as answered.
pub(crate) fn weak<T: Item, R: Rule>(mut learner: Learner<T, R>, truth: &[bool]) -> Reading {
    let mut reading = start(&mut learner, truth);
    while reading.screens < SCREENS {
        let (outline, mut marks) = (learner.outline(LINES), 0);
        for group in &outline {
            let is_wrong = |index: usize| truth[index] != group.is_selected();
            marks += usize::from(is_wrong(group.example()));
            match group.items().all(is_wrong) {
                true => flip(&mut learner, group),
                false => answer(&mut learner, truth, group.example()),
            }
        }
        reading.screens += 1;
        reading.lines += outline.len();
        reading.keys += marks + 1;
        if marks == 0 {
            break;
        }
    }
    Reading {
        wrong: wrong(&learner, truth),
        ..reading
    }
}

/// Knows when a line holds some wrong item. It marks each line that is all wrong, and if there is
/// none, opens the smallest line with a fault.
pub(crate) fn thorough<T: Item, R: Rule>(mut learner: Learner<T, R>, truth: &[bool]) -> Reading {
    let mut reading = start(&mut learner, truth);
    let mut groups = learner.outline(LINES);
    loop {
        reading.screens += 1;
        reading.lines += groups.len();
        reading.keys += 1;
        let faults = |group: &Group<R::Term>| {
            group
                .items()
                .filter(|&index| truth[index] != group.is_selected())
                .count()
        };
        groups.retain(|group| faults(group) > 0);
        let (all_wrong, mixed): (Vec<_>, Vec<_>) = groups
            .iter()
            .partition(|group| faults(group) == group.items().len());
        reading.keys += all_wrong.len();
        all_wrong.iter().for_each(|group| flip(&mut learner, group));
        groups = match mixed.iter().min_by_key(|group| group.items().len()) {
            _ if !all_wrong.is_empty() => learner.outline(LINES),
            Some(group) => learner.open_group(group),
            None => {
                return Reading {
                    wrong: wrong(&learner, truth),
                    ..reading
                };
            }
        };
    }
}
