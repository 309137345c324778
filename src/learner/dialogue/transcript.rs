//! The answers, edits and settings: all the state that a learner has besides its items.

use std::fmt;
use std::sync::Arc;

use bstr::ByteSlice;
use hashbrown::HashMap;

use crate::learner::source::rule::{Rule, Source};
use crate::learner::source::text::Text;
use crate::learner::words::hash;
use crate::pattern::Vocabulary;
use crate::{Answer, Concept, Error};

/// The longest text of an item, in bytes.
pub const MAX_ITEM_LEN: usize = 1 << 20;
/// The most distinct texts that can be answered singly. A group of any size, a glance at an outline
/// and an edit of the rule each count as one more.
pub const MAX_ANSWERS: usize = 10_000;

/// How much doubt a [`Learner`](crate::Learner) puts up with before it is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Caution {
    /// Settles soon, for when a person will look over the selection anyway.
    Low,
    /// Checks each sizeable group of items that a further term might cover.
    #[default]
    Normal,
    /// Goes on to check small groups, at the cost of many more questions.
    High,
}

/// A learner's answers, edits and settings, without its items.
///
/// [`Learner::resume`](crate::Learner::resume) makes the same learner from it again, or applies it
/// to other items. With the feature `serde` it can be saved.
#[derive(Clone, PartialEq, Eq)]
pub struct Transcript<R: Rule = Concept> {
    pub(super) caution: Caution,
    pub(super) budget: Option<usize>,
    pub(crate) source: R::Source,
    pub(super) steps: Vec<Step<R>>,
    /// The current answer for each text, in the order in which the texts were first answered.
    pub(super) answers: Vec<(Arc<[u8]>, Answer)>,
    places: HashMap<Arc<[u8]>, usize>,
    /// The places in `steps` of those that are not for one item.
    others: Vec<usize>,
    questions: usize,
}

/// One call that can be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step<R: Rule> {
    Item {
        place: usize,
        answer: Answer,
        origin: Origin,
        replaced: Option<Answer>,
    },
    Group(Arc<GroupAnswer<R::Term>>),
    /// Texts that were seen on a side, and left there.
    Glance(Arc<[(Arc<[u8]>, bool)]>),
    Edit(Arc<Edit<R>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub(super) enum Origin {
    Asked,
    Taught,
    Changed,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct GroupAnswer<T> {
    pub(super) term: T,
    pub(super) answer: Answer,
    /// Whether the answer took it to the other side.
    pub(super) is_moved: bool,
    /// The hashes of its texts, sorted. A group of a million lines need not be copied.
    pub(super) texts: Vec<u64>,
    /// A few of the texts themselves, which carry the answer over to a pool that lacks them.
    pub(super) witnesses: Vec<Arc<[u8]>>,
}

/// A change to the rule, made in this order.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Edit<R: Rule> {
    pub(super) start: Option<R>,
    /// A term and its layer.
    pub(super) keep: Option<(usize, R::Term)>,
    pub(super) ban: Option<R::Term>,
}

/// What the edits come to. Terms come with their layers.
pub(super) struct Steering<'t, R: Rule> {
    pub(super) start: Vec<(usize, &'t R::Term)>,
    pub(super) kept: Vec<(usize, &'t R::Term)>,
    pub(super) banned: Vec<&'t R::Term>,
}

impl Default for Transcript {
    fn default() -> Self {
        Self::new(Text::default())
    }
}

impl Transcript {
    /// The setting of [`Learner::set_vocabulary`](crate::Learner::set_vocabulary).
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.source.vocabulary
    }
}

impl<R: Rule> Transcript<R> {
    pub(crate) fn new(source: R::Source) -> Self {
        Self {
            caution: Caution::default(),
            budget: None,
            source,
            steps: Vec::new(),
            answers: Vec::new(),
            places: HashMap::new(),
            others: Vec::new(),
            questions: 0,
        }
    }

    /// Each text that was answered singly, with its current answer, in the order of first answering.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (&[u8], Answer)> + DoubleEndedIterator {
        self.answers.iter().map(|(text, answer)| (&**text, *answer))
    }

    /// Each answer for a group, in order: its term, its number of distinct texts, and the answer.
    pub fn group_answers(&self) -> impl Iterator<Item = (&R::Term, usize, Answer)> {
        self.groups()
            .map(|group| (&group.term, group.texts.len(), group.answer))
    }

    /// The yes or no on record for `text`, alone or in a group. An answer for it alone outranks any
    /// group, and a later group an earlier one.
    pub fn label(&self, text: &[u8]) -> Option<bool> {
        self.answer(text)?.as_bool()
    }

    /// How many calls can be undone.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// How many questions have been answered. Taught and changed answers do not count.
    pub fn questions(&self) -> usize {
        self.questions
    }

    /// The setting of [`Learner::set_caution`](crate::Learner::set_caution).
    pub fn caution(&self) -> Caution {
        self.caution
    }

    /// The setting of [`Learner::set_budget`](crate::Learner::set_budget).
    pub fn budget(&self) -> Option<usize> {
        self.budget
    }

    /// The answer that counts for `text`. A skip yields to any yes or no.
    pub(super) fn answer(&self, text: &[u8]) -> Option<Answer> {
        let own = self.own_answer(text);
        if self.others.is_empty() || own.is_some_and(|own| own != Answer::Skip) {
            return own;
        }
        let hash = hash(text);
        let holders = self
            .groups()
            .filter(|group| group.texts.binary_search(&hash).is_ok());
        holders.fold(own, |earlier, group| Some(overrule(earlier, group.answer)))
    }

    pub(super) fn own_answer(&self, text: &[u8]) -> Option<Answer> {
        self.places.get(text).map(|&place| self.answers[place].1)
    }

    fn other_steps(&self) -> impl DoubleEndedIterator<Item = &Step<R>> {
        self.others.iter().map(|&place| &self.steps[place])
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &GroupAnswer<R::Term>> {
        self.other_steps().filter_map(|step| match step {
            Step::Group(group) => Some(&**group),
            _ => None,
        })
    }

    /// The texts that were seen and left since the rule was last edited, the latest first.
    pub(super) fn glances(&self) -> impl Iterator<Item = (&[u8], bool)> {
        let since_edit = self
            .other_steps()
            .rev()
            .take_while(|step| !matches!(step, Step::Edit(_)));
        let seen = since_edit.flat_map(|step| match step {
            Step::Glance(seen) => &**seen,
            _ => &[],
        });
        seen.map(|(text, is_selected)| (&**text, *is_selected))
    }

    pub(super) fn steering(&self) -> Steering<'_, R> {
        let (mut start, mut kept, mut banned) =
            (Vec::new(), Vec::<(usize, &R::Term)>::new(), Vec::new());
        for step in self.other_steps() {
            let Step::Edit(edit) = step else { continue };
            if let Some(rule) = &edit.start {
                let layers = R::Source::layers(rule).iter().enumerate();
                start = layers
                    .flat_map(|(layer, terms)| terms.iter().map(move |term| (layer, term)))
                    .collect();
                kept = start
                    .iter()
                    .copied()
                    .filter(|(_, term)| kept.iter().any(|(_, kept)| kept == term))
                    .collect();
                banned.retain(|banned| start.iter().all(|(_, term)| term != banned));
            }
            if let Some((layer, term)) = &edit.keep {
                kept.retain(|(_, kept)| *kept != term);
                kept.push((*layer, term));
            }
            if let Some(ban) = &edit.ban {
                start.retain(|(_, term)| *term != ban);
                kept.retain(|(_, term)| *term != ban);
                banned.push(ban);
            }
        }
        Steering {
            start,
            kept,
            banned,
        }
    }

    /// Refuses if no further text can be answered.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        match self.answers.len() + self.others.len() {
            MAX_ANSWERS => Err(Error::TooManyAnswers { limit: MAX_ANSWERS }),
            _ => Ok(()),
        }
    }

    /// Records an answer for one text, unless it adds nothing to the record.
    pub(super) fn record(
        &mut self,
        text: &[u8],
        answer: Answer,
        origin: Origin,
    ) -> Result<(), Error> {
        Error::check_len(text, MAX_ITEM_LEN)?;
        self.source.accept_text(text)?;
        let replaced = self.own_answer(text);
        match replaced {
            Some(recorded) if recorded == answer => return Ok(()),
            Some(Answer::Skip) => {}
            Some(_) if origin == Origin::Changed => {}
            Some(_) if answer == Answer::Skip => return Ok(()),
            Some(recorded) => return Err(Error::contradiction(text, recorded)),
            None => {
                self.check_room()?;
                let text = Arc::<[u8]>::from(text);
                self.places.insert(text.clone(), self.answers.len());
                self.answers.push((text, answer));
            }
        }
        let place = self.places[text];
        self.answers[place].1 = answer;
        self.questions += usize::from(origin == Origin::Asked);
        self.steps.push(Step::Item {
            place,
            answer,
            origin,
            replaced,
        });
        Ok(())
    }

    /// Records a step that is not for one item.
    pub(super) fn push(&mut self, step: Step<R>) -> Result<(), Error> {
        self.check_room()?;
        self.others.push(self.steps.len());
        self.steps.push(step);
        Ok(())
    }

    /// Takes back the latest step, and returns the text of what it was about, with its answer.
    pub(super) fn undo(&mut self) -> Option<(Vec<u8>, Answer)> {
        let step = self.steps.pop()?;
        self.others.pop_if(|place| *place == self.steps.len());
        let (subject, answer) = match step {
            Step::Item {
                place,
                answer,
                origin,
                replaced,
            } => {
                let text = self.answers[place].0.to_vec();
                self.questions -= usize::from(origin == Origin::Asked);
                match replaced {
                    Some(earlier) => self.answers[place].1 = earlier,
                    None => {
                        self.answers.pop();
                        self.places.remove(&*text);
                    }
                }
                return Some((text, answer));
            }
            Step::Group(group) => (group.term.to_string(), group.answer),
            Step::Glance(_) => (String::new(), Answer::Skip),
            Step::Edit(edit) => {
                let term = edit
                    .keep
                    .as_ref()
                    .map(|(_, term)| term)
                    .or(edit.ban.as_ref());
                let rule = || edit.start.as_ref().map(R::to_string);
                (
                    term.map(ToString::to_string)
                        .or_else(rule)
                        .unwrap_or_default(),
                    Answer::Skip,
                )
            }
        };
        Some((subject.into_bytes(), answer))
    }
}

/// The answer that counts, once a group has said `later`.
pub(super) fn overrule(earlier: Option<Answer>, later: Answer) -> Answer {
    earlier.filter(|_| later == Answer::Skip).unwrap_or(later)
}

impl<R: Rule> fmt::Debug for Transcript<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answers: Vec<_> = self
            .answers()
            .map(|(text, answer)| (text.as_bstr(), answer))
            .collect();
        f.debug_struct("Transcript")
            .field("answers", &answers)
            .field("groups", &self.group_answers().collect::<Vec<_>>())
            .field("caution", &self.caution)
            .field("budget", &self.budget)
            .field("source", &self.source)
            .finish_non_exhaustive()
    }
}
