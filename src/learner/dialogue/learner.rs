//! The learner: its items, answers, questions and verdicts.

use std::fmt;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::plan::Plan;
use super::pool::{Index, ItemId, Pool, draw, members};
use super::report::{Question, Status};
use super::sample::Sample;
use super::space::Space;
use super::state::State;
use super::survey::Survey;
use super::transcript::{Caution, MAX_ITEM_LEN, Origin, Step, Transcript, overrule};
use crate::concept::PathFormat;
use crate::learner::source::rule::{Rule, Source};
use crate::learner::source::text;
use crate::learner::weights::Weights;
use crate::learner::words::hash;
use crate::pattern::{Vocabulary, WordGroup};
use crate::{Answer, Concept, Error, Escaped, Item, Oracle, RunError};

/// The most items in a pool.
pub const MAX_ITEMS: usize = 100_000_000;

/// Rivals agree once none of them puts a row in this much doubt.
const AGREED: f32 = 0.1;
/// How often the sample grows by items of answered groups that the rule gets wrong, and by how many.
const RETRIES: usize = 3;
const STRAYS: usize = 32;

/// Selects items from a pool by asking about a few of them.
///
/// Teach it an example, then either [`run`](Self::run) it against an [`Oracle`]:
///
/// ```
/// use coverset::{Answer, Learner};
///
/// let names = ["main.c", "main.o", "util.c", "util.h", "util.o", "notes.txt"];
/// let mut learner = Learner::new(names)?;
/// learner.teach("main.c", Answer::Yes)?;
/// learner.run(&mut |name: &str| name.ends_with(".c") || name.ends_with(".h"))?;
/// assert_eq!(learner.concept().to_string(), "*.c or *.h");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// or own the loop, as a GUI or an async caller must:
///
/// ```
/// # use coverset::{Answer, Learner};
/// # let mut learner = Learner::new(["main.c", "main.o", "util.c", "util.o"])?;
/// # learner.teach("main.c", Answer::Yes)?;
/// while !learner.is_settled() {
///     let Some(question) = learner.next_question() else { break };
///     let name = learner.items()[question.index()];
///     learner.answer(question.index(), name.ends_with(".c").into())?;
/// }
/// assert!(learner.selected().map(|(_, name)| *name).eq(["main.c", "util.c"]));
/// # Ok::<(), coverset::Error>(())
/// ```
///
/// An answer is never contradicted and no text is asked about twice. The same items and answers
/// give the same questions and results. The thinking is put off until a call needs its result, though
/// in a pool of many thousands, recording an answer may search it for look-alikes.
#[derive(Clone)]
pub struct Learner<T, R: Rule = Concept> {
    items: Vec<T>,
    index: Arc<Index>,
    pub(super) transcript: Transcript<R>,
    pub(crate) weights: Arc<Weights>,
    // Each of these follows from the fields above it, and is dropped when they change it.
    survey: Arc<Survey<R>>,
    /// For each item, the answer of its groups. It is empty if no group is answered.
    grouped: OnceLock<Arc<[Option<Answer>]>>,
    /// The sample, and the last step that made it grow.
    sample: OnceLock<(Sample, usize)>,
    space: OnceLock<Arc<Space<R>>>,
    state: OnceLock<Arc<State<R>>>,
    plan: OnceLock<Plan>,
}

impl<T: Item> Learner<T> {
    /// A learner over `items`, with no answers.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_ITEMS`], or one is longer than [`MAX_ITEM_LEN`].
    pub fn new(items: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        Self::resume(items, Transcript::default())
    }

    /// A learner over `items`, with the answers and settings of an earlier one. The items need not
    /// be the same.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn resume(
        items: impl IntoIterator<Item = T>,
        transcript: Transcript,
    ) -> Result<Self, Error> {
        Self::open(items, transcript)
    }

    /// Words in which terms of the concept differ, such as `{c,h}` for `*.c or *.h`. Put in a
    /// [`Vocabulary`], such a group saves questions on similar tasks.
    pub fn proposed_groups(&self) -> Vec<WordGroup> {
        text::propose(self.concept())
    }

    /// Uses only terms that `format` can say, so that the concept
    /// [exports](Concept::to_path_rules) to it exactly. There is no such goal at first.
    pub fn set_format(&mut self, format: Option<PathFormat>) {
        self.transcript.source.format = format;
        self.space.take();
        self.rethink();
    }

    /// Sets the groups of characters and words that terms may use.
    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.transcript.source.vocabulary = vocabulary;
        self.space.take();
        self.rethink();
    }
}

impl<T: Item, R: Rule> Learner<T, R> {
    pub(crate) fn open(
        items: impl IntoIterator<Item = T>,
        transcript: Transcript<R>,
    ) -> Result<Self, Error> {
        let mut learner = Self {
            items: Vec::new(),
            index: Arc::default(),
            transcript,
            weights: R::Source::weights(),
            survey: Arc::new(Survey::new()),
            grouped: OnceLock::new(),
            sample: OnceLock::new(),
            space: OnceLock::new(),
            state: OnceLock::new(),
            plan: OnceLock::new(),
        };
        learner.add_items(items)?;
        Ok(learner)
    }

    /// Adds items to the end of the pool.
    ///
    /// # Errors
    ///
    /// As [`new`](Learner::new), and then none is added.
    pub fn add_items(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Error> {
        let before = self.items.len();
        let added = items.into_iter().try_for_each(|item| {
            Error::check_len(item.text(), MAX_ITEM_LEN)?;
            if self.items.len() == MAX_ITEMS {
                return Err(Error::TooManyItems { limit: MAX_ITEMS });
            }
            self.items.push(item);
            Ok(())
        });
        added.inspect_err(|_| self.items.truncate(before))?;
        Arc::make_mut(&mut self.index).extend(&self.items, self.items.len());
        self.survey = Arc::new(Survey::new());
        self.grouped.take();
        self.sample.take();
        self.space.take();
        self.rethink();
        Ok(())
    }

    /// Records an example or a counter-example, from the pool or not. It does not count as a
    /// question. Repeating a recorded answer does nothing, and nor does skipping one.
    ///
    /// # Errors
    ///
    /// [`Error::Contradiction`] if the item has the opposite answer: see
    /// [`change_answer`](Self::change_answer). Also past [`MAX_ITEM_LEN`] or [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS).
    pub fn teach(&mut self, item: impl Item, answer: Answer) -> Result<(), Error> {
        self.record(item.text(), answer, Origin::Taught)
    }

    /// Records the answer to a question about the item at `index`.
    ///
    /// # Errors
    ///
    /// As [`teach`](Self::teach), or if there is no such item.
    pub fn answer(&mut self, index: usize, answer: Answer) -> Result<(), Error> {
        self.check_index(index)?;
        let text = self.items[index].text().to_vec();
        self.record(&text, answer, Origin::Asked)
    }

    /// Records an answer in place of any earlier one for the item. [`Answer::Skip`] withdraws it,
    /// and the item is not asked about again.
    ///
    /// # Errors
    ///
    /// Past [`MAX_ITEM_LEN`] or [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS).
    pub fn change_answer(&mut self, item: impl Item, answer: Answer) -> Result<(), Error> {
        self.record(item.text(), answer, Origin::Changed)
    }

    /// Takes back the latest answer or edit, and returns what it was about: an item's text or a
    /// group's term with the answer, or else the edited term or rule with [`Answer::Skip`]. For
    /// [`looks_right`](Self::looks_right) the text is empty.
    pub fn undo(&mut self) -> Option<(Vec<u8>, Answer)> {
        if matches!(self.transcript.steps.last()?, Step::Group(_)) {
            self.grouped.take();
        }
        if self
            .sample
            .get()
            .is_some_and(|&(_, grown)| grown == self.transcript.steps())
        {
            self.sample.take();
            self.space.take();
        }
        self.rethink();
        self.transcript.undo()
    }

    /// Asks `oracle` until the learner is settled or can ask no more, and says which.
    ///
    /// With no example of yes, it first asks until it finds one.
    ///
    /// # Errors
    ///
    /// If the oracle fails, or at [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS). The answers so far are kept, and another call
    /// goes on from there.
    pub fn run<O>(&mut self, oracle: &mut O) -> Result<Status, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        while !self.is_settled()
            && let Some(Question { index, .. }) = self.next_question()
        {
            self.ask(index, oracle)?;
        }
        Ok(self.status())
    }

    pub(super) fn ask<O>(
        &mut self,
        index: usize,
        oracle: &mut O,
    ) -> Result<Answer, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        self.transcript.check_room()?;
        let item = &self.items[index];
        let answer = oracle.classify(item.target());
        let answer = answer.map_err(|source| RunError::Oracle {
            item: Escaped(item).to_string(),
            source,
        })?;
        self.answer(index, answer)?;
        Ok(answer)
    }

    /// The item most worth asking about. A settled learner still offers one, for a user who wants
    /// to be surer, so a loop checks [`is_settled`](Self::is_settled) first. There is none only when
    /// the items or the budget have run out.
    pub fn next_question(&self) -> Option<Question> {
        self.plan().next.filter(|_| self.questions_left() > 0)
    }

    /// Whether the learner wants to go on asking and, if not, why not.
    pub fn status(&self) -> Status {
        match self.plan() {
            plan if plan.is_settled => Status::Settled,
            plan if plan.next.is_none() => Status::OutOfQuestions,
            _ if self.questions_left() == 0 => Status::OutOfBudget,
            _ => Status::Asking,
        }
    }

    /// Whether the status is [`Status::Settled`].
    pub fn is_settled(&self) -> bool {
        self.status() == Status::Settled
    }

    /// Whether the likely rules agree on every item, so that what doubt is left is about leftovers.
    /// From then on a person finds errors sooner in the [`outline`](Self::outline) than by questions.
    pub fn rules_agree(&self) -> bool {
        let state = self.state();
        // Answers of one kind alone show no border, whatever the rules say.
        let is_answered = |row: usize| row >= state.space.members.len() || !state.open[row];
        let has_border = state.belief.selected.zeroes().any(is_answered) || self.is_settled();
        !state.placed.is_empty()
            && has_border
            && state
                .open
                .ones()
                .all(|row| state.belief.doubts[row].rival < AGREED)
    }

    /// The likeliest rule that gives every answer. It selects nothing until there is a yes or a
    /// rule to start from.
    pub fn concept(&self) -> &R {
        &self.state().rule
    }

    /// Each text that was answered singly, with its current answer, in the order of first answering.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (&[u8], Answer)> + DoubleEndedIterator {
        self.transcript.answers()
    }

    /// The pool, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The answers and settings, from which [`resume`](Learner::resume) makes this learner again.
    pub fn transcript(&self) -> &Transcript<R> {
        &self.transcript
    }

    /// Sets how much doubt the learner puts up with before it is settled.
    pub fn set_caution(&mut self, caution: Caution) {
        self.transcript.caution = caution;
        self.plan.take();
    }

    /// Sets the most questions to ask in all, counting those already answered. There is no limit
    /// at first.
    pub fn set_budget(&mut self, questions: Option<usize>) {
        self.transcript.budget = questions;
    }

    #[cfg(feature = "train")]
    pub(crate) fn set_weights(&mut self, weights: Arc<Weights>) {
        self.weights = weights;
        self.space.take();
        self.rethink();
    }

    pub(super) fn questions_left(&self) -> usize {
        let budget = self.transcript.budget.unwrap_or(usize::MAX);
        budget.saturating_sub(self.transcript.questions())
    }

    pub(super) fn check_index(&self, index: usize) -> Result<(), Error> {
        let len = self.items.len();
        (index < len)
            .then_some(())
            .ok_or(Error::NoSuchItem { index, len })
    }

    fn record(&mut self, text: &[u8], answer: Answer, origin: Origin) -> Result<(), Error> {
        let before = self.transcript.steps();
        self.transcript.record(text, answer, origin)?;
        if self.transcript.steps() > before {
            self.absorb();
        }
        Ok(())
    }

    /// Records a step that is not for one item.
    pub(super) fn push(&mut self, step: Step<R>) -> Result<(), Error> {
        let is_group = matches!(step, Step::Group(_));
        self.transcript.push(step)?;
        if is_group {
            self.grouped.take();
        }
        self.absorb();
        Ok(())
    }

    /// Brings what follows from the transcript up to its latest step.
    fn absorb(&mut self) {
        if let Some((mut sample, mut grown)) = self.sample.take() {
            if self.admit(&mut sample, self.transcript.steps() - 1) {
                grown = self.transcript.steps();
                self.space.take();
            }
            self.sample = (sample, grown).into();
        }
        self.rethink();
    }

    fn rethink(&mut self) {
        self.state.take();
        self.plan.take();
    }

    /// Takes the texts of one step into `sample`, and says whether that changed it.
    fn admit(&self, sample: &mut Sample, step: usize) -> bool {
        let (pool, before) = (self.pool(), sample.len());
        match &self.transcript.steps[step] {
            &Step::Item {
                place,
                replaced: None,
                ..
            } => {
                let text = &self.transcript.answers[place].0;
                if sample.admit(pool, text) || place == 0 {
                    sample.add_look_alikes(pool, text);
                }
            }
            Step::Group(group) => group
                .witnesses
                .iter()
                .for_each(|text| sample.admit_witness(pool, text)),
            Step::Glance(seen) => seen
                .iter()
                .for_each(|(text, _)| sample.admit_witness(pool, text)),
            Step::Item { .. } | Step::Edit(_) => {}
        }
        sample.len() > before
    }

    pub(super) fn pool(&self) -> Pool<'_> {
        Pool {
            texts: &self.items,
            index: &self.index,
        }
    }

    pub(super) fn source(&self) -> &R::Source {
        &self.transcript.source
    }

    pub(super) fn selection(&self) -> Arc<FixedBitSet> {
        self.survey
            .selection(self.pool(), self.source(), self.concept())
    }

    /// The answer that counts for each item that has one.
    pub(super) fn answered(&self) -> impl Iterator<Item = (ItemId, Answer)> {
        let pool = self.pool();
        let grouped = self.grouped.get_or_init(|| {
            let mut answers = HashMap::new();
            for group in self.transcript.groups() {
                for &text in &group.texts {
                    let earlier = answers.get(&text).copied();
                    answers.insert(text, overrule(earlier, group.answer));
                }
            }
            let items = pool.items().take_while(|_| !answers.is_empty());
            items
                .map(|item| answers.get(&hash(pool.text(item))).copied())
                .collect()
        });
        let own = pool.set_of(self.answers().filter_map(|(text, _)| pool.find(text)));
        pool.items()
            .filter_map(move |item| match own[pool.first(item) as usize] {
                true => Some((item, self.transcript.answer(pool.text(item))?)),
                false => Some((item, (*grouped.get(item as usize)?)?)),
            })
    }

    pub(super) fn sample(&self) -> &Sample {
        let (sample, _) = self.sample.get_or_init(|| {
            let pool = self.pool();
            let mut sample =
                Sample::new::<R>(pool, &pool.firsts().collect::<Vec<_>>(), self.source());
            let growths =
                (0..self.transcript.steps()).filter(|&step| self.admit(&mut sample, step));
            let grown = growths.fold(0, |_, step| step + 1);
            (sample, grown)
        });
        sample
    }

    pub(super) fn space_of(&self, sample: &Sample) -> Arc<Space<R>> {
        Arc::new(Space::new(
            &sample.texts(self.pool()),
            sample.members(),
            self.source(),
            &self.weights,
        ))
    }

    pub(crate) fn space(&self) -> &Arc<Space<R>> {
        self.space.get_or_init(|| self.space_of(self.sample()))
    }

    pub(crate) fn state(&self) -> &State<R> {
        self.state.get_or_init(|| {
            let mut state = State::new(self.space().clone(), &self.transcript, &self.weights);
            let pool = self.pool();
            if self.transcript.groups().next().is_none()
                || state.space.members.len() == pool.distinct()
            {
                return Arc::new(state);
            }
            // An answered group can have items outside the sample, which the rule must get right too.
            let mut sample = self.sample().clone();
            for retries in (0..=RETRIES).rev() {
                let selection = self.survey.selection(pool, self.source(), &state.rule);
                let is_stray = |&(item, answer): &(ItemId, Answer)| {
                    answer.as_bool() == Some(!selection[item as usize])
                };
                let strays = pool.set_of(
                    self.answered()
                        .filter(is_stray)
                        .map(|(item, _)| pool.first(item)),
                );
                let strays: Vec<_> = members(&strays).collect();
                if strays.is_empty() || retries == 0 {
                    state.rule = state.naming(
                        strays
                            .iter()
                            .map(|&item| (pool.text(item), !selection[item as usize])),
                    );
                    break;
                }
                sample.extend(draw(&strays, STRAYS));
                state = State::new(self.space_of(&sample), &self.transcript, &self.weights);
            }
            Arc::new(state)
        })
    }

    pub(super) fn plan(&self) -> Plan {
        *self.plan.get_or_init(|| {
            Plan::new(
                self.state(),
                self.pool(),
                &self.transcript,
                &self.survey,
                &self.weights,
            )
        })
    }
}

impl<T, R: Rule> fmt::Debug for Learner<T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner")
            .field("items", &self.items.len())
            .field("transcript", &self.transcript)
            .finish_non_exhaustive()
    }
}
