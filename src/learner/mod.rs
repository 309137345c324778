//! [`Learner`]: an exact selection from a handful of questions.
//!
//! The learner keeps many rules that fit the answers, each weighted by how likely a person is to
//! mean it. The heaviest is the [`Concept`]. The others, and the further terms that no answer has
//! ruled out, put each item in some doubt, and the item whose answer is worth most is the next
//! question.

mod belief;
mod candidate;
mod compose;
mod cut;
mod fragment;
mod mine;
mod mixture;
mod model;
mod pool;
mod prior;
mod report;
mod sample;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod space;
mod transcript;
mod trie;
mod untested;
mod view;
mod vocabulary;

use std::fmt;
use std::sync::{Arc, OnceLock};

use model::Model;
use pool::Pool;
use report::Basis;
pub use report::{Counts, Question, Reason, Status, Verdict};
use sample::Sample;
use space::Space;
use transcript::Origin;
pub use transcript::{Caution, Transcript};

use crate::pattern::{Vocabulary, WordGroup};
use crate::{Answer, Concept, Error, Escaped, Item, Oracle, RunError};

/// The longest text of an item, in bytes.
pub const MAX_ITEM_LEN: usize = 1 << 20;
/// The most items in a pool.
pub const MAX_ITEMS: usize = 100_000_000;
/// The most distinct texts that can be answered.
pub const MAX_ANSWERS: usize = 10_000;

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
pub struct Learner<T> {
    items: Vec<T>,
    pool: Arc<Pool>,
    transcript: Transcript,
    // Each of these follows from the fields above it, and is dropped when they change it.
    sample: OnceLock<Sample>,
    space: OnceLock<Arc<Space>>,
    model: OnceLock<Arc<Model>>,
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
        let mut learner = Self {
            items: Vec::new(),
            pool: Arc::default(),
            transcript,
            sample: OnceLock::new(),
            space: OnceLock::new(),
            model: OnceLock::new(),
        };
        learner.add_items(items)?;
        Ok(learner)
    }

    /// Adds items to the end of the pool.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and then none is added.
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
        Arc::make_mut(&mut self.pool).extend(self.items[before..].iter().map(Item::text));
        self.sample.take();
        self.space.take();
        self.model.take();
        Ok(())
    }

    /// Records an example or a counter-example, from the pool or not. It does not count as a
    /// question. Repeating a recorded answer does nothing, and nor does skipping one.
    ///
    /// # Errors
    ///
    /// [`Error::Contradiction`] if the item has the opposite answer: see
    /// [`change_answer`](Self::change_answer). Also past [`MAX_ITEM_LEN`] or [`MAX_ANSWERS`].
    pub fn teach(&mut self, item: impl Item, answer: Answer) -> Result<(), Error> {
        self.record(item.text(), answer, Origin::Taught)
    }

    /// Records the answer to a question about the item at `index`.
    ///
    /// # Errors
    ///
    /// As [`teach`](Self::teach), or if there is no such item.
    pub fn answer(&mut self, index: usize, answer: Answer) -> Result<(), Error> {
        let pool = Arc::clone(&self.pool);
        let id = pool.item_texts().get(index).ok_or(Error::NoSuchItem {
            index,
            len: self.items.len(),
        })?;
        self.record(pool.text(*id), answer, Origin::Asked)
    }

    /// Records an answer in place of any earlier one for the item. [`Answer::Skip`] withdraws it,
    /// and the item is not asked about again.
    ///
    /// # Errors
    ///
    /// Past [`MAX_ITEM_LEN`] or [`MAX_ANSWERS`].
    pub fn change_answer(&mut self, item: impl Item, answer: Answer) -> Result<(), Error> {
        self.record(item.text(), answer, Origin::Changed)
    }

    /// Takes back the latest answer that was given, taught or changed, and returns it with its
    /// item's text.
    pub fn undo(&mut self) -> Option<(Vec<u8>, Answer)> {
        let (step, text) = self.transcript.undo()?;
        if step.replaced.is_none()
            && self
                .sample
                .get_mut()
                .is_some_and(|sample| sample.retract(&text))
        {
            self.space.take();
        }
        self.model.take();
        Some((text.to_vec(), step.answer))
    }

    /// Asks `oracle` until the learner is settled or can ask no more, and says which.
    ///
    /// With no example of yes, it first asks until it finds one.
    ///
    /// # Errors
    ///
    /// If the oracle fails, or at [`MAX_ANSWERS`]. The answers so far are kept, and another call
    /// goes on from there.
    pub fn run<O>(&mut self, oracle: &mut O) -> Result<Status, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        while !self.is_settled()
            && let Some(Question { index, .. }) = self.next_question()
        {
            self.transcript.check_room()?;
            let item = &self.items[index];
            let answer = oracle.classify(item.target());
            let answer = answer.map_err(|source| RunError::Oracle {
                item: Escaped(item).to_string(),
                source,
            })?;
            self.answer(index, answer)?;
        }
        Ok(self.status())
    }

    /// The item most worth asking about. A settled learner still offers one, for a user who wants
    /// to be surer, so a loop checks [`is_settled`](Self::is_settled) first. There is none only when
    /// the items or the budget have run out.
    pub fn next_question(&self) -> Option<Question> {
        let (id, reason) = self.model().next.filter(|_| !self.is_over_budget())?;
        Some(Question {
            index: self.pool.first_item(id),
            reason,
        })
    }

    /// Whether the learner wants to go on asking and, if not, why not.
    pub fn status(&self) -> Status {
        match self.model() {
            model if model.is_settled => Status::Settled,
            model if model.next.is_none() => Status::OutOfQuestions,
            _ if self.is_over_budget() => Status::OutOfBudget,
            _ => Status::Asking,
        }
    }

    /// Whether the status is [`Status::Settled`].
    pub fn is_settled(&self) -> bool {
        self.status() == Status::Settled
    }

    /// The likeliest rule that gives every answer. It selects nothing until there is a yes.
    pub fn concept(&self) -> &Concept {
        &self.model().concept
    }

    /// The items that the concept selects, with their indices, in order.
    pub fn selected(&self) -> impl Iterator<Item = (usize, &T)> {
        let (selection, texts) = (self.model().selection(&self.pool), self.pool.item_texts());
        self.items
            .iter()
            .enumerate()
            .filter(|&(index, _)| selection[texts[index].index()])
    }

    /// What the learner says of any item, from the pool or not.
    ///
    /// ```
    /// # use coverset::{Answer, Learner};
    /// let mut learner = Learner::new(["main.c", "main.o", "util.c", "util.o"])?;
    /// learner.teach("main.c", Answer::Yes)?;
    /// learner.teach("main.o", Answer::No)?;
    ///
    /// let verdict = learner.verdict("util.c");
    /// assert!(verdict.is_positive() && !verdict.is_answered());
    /// assert_eq!(verdict.pattern().unwrap().to_string(), "*.c");
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn verdict(&self, item: impl Item) -> Verdict<'_> {
        let (model, text) = (self.model(), item.text());
        let basis = match self.transcript.label(text) {
            Some(_) => Basis::Answered,
            None => Basis::Inferred {
                confidence: model.confidence(text, &self.transcript),
            },
        };
        Verdict {
            explanation: model.concept.explain(text),
            basis,
        }
    }

    /// How many items are selected, rejected and doubtful.
    pub fn counts(&self) -> Counts {
        let selected = self.selected().count();
        let doubtful = self
            .model()
            .doubtful(&self.pool, self.sample(), &self.transcript);
        Counts {
            selected,
            rejected: self.items.len() - selected,
            doubtful,
        }
    }

    /// The indices of the items most worth a look, with their inferred verdicts, the least sure
    /// first. Each text comes once. Of a large pool, only the sample comes.
    pub fn review(&self) -> impl Iterator<Item = (usize, Verdict<'_>)> {
        let model = self.model();
        let mut rows: Vec<_> = self.sample().members().iter().enumerate().collect();
        rows.sort_by(|a, b| {
            model
                .row_confidence(a.0)
                .total_cmp(&model.row_confidence(b.0))
        });
        let verdicts = rows
            .into_iter()
            .map(|(_, &id)| (self.pool.first_item(id), self.verdict(self.pool.text(id))));
        verdicts.filter(|(_, verdict)| !verdict.is_answered())
    }

    /// The answers that the concept can explain only by a term for that one item, or by a
    /// far-fetched one that no other answer supports. Each is either a true one-off or a slip,
    /// which [`change_answer`](Self::change_answer) mends.
    pub fn suspect_answers(&self) -> impl Iterator<Item = (&[u8], Answer)> {
        self.model().suspects(&self.transcript)
    }

    /// Words in which terms of the concept differ, such as `{c,h}` for `*.c or *.h`. Put in a
    /// [`Vocabulary`], such a group saves questions on similar tasks.
    pub fn proposed_groups(&self) -> Vec<WordGroup> {
        vocabulary::propose(self.concept())
    }

    /// Each answered text with its current answer, in the order of first answering.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (&[u8], Answer)> + DoubleEndedIterator {
        self.transcript.answers()
    }

    /// The pool, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The answers and settings, from which [`resume`](Self::resume) makes this learner again.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Sets how much doubt the learner puts up with before it is settled.
    pub fn set_caution(&mut self, caution: Caution) {
        self.transcript.caution = caution;
        self.model.take();
    }

    /// Sets the most questions to ask in all, counting those already answered. There is no limit
    /// at first.
    pub fn set_budget(&mut self, questions: Option<usize>) {
        self.transcript.budget = questions;
    }

    /// Sets the groups of characters and words that terms may use.
    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.transcript.vocabulary = vocabulary;
        self.space.take();
        self.model.take();
    }

    fn is_over_budget(&self) -> bool {
        self.transcript
            .budget
            .is_some_and(|budget| self.transcript.questions() >= budget)
    }

    fn record(&mut self, text: &[u8], answer: Answer, origin: Origin) -> Result<(), Error> {
        let Some(step) = self.transcript.record(text, answer, origin)? else {
            return Ok(());
        };
        let text = &self.transcript.answers[step.place].0;
        if step.replaced.is_none()
            && self
                .sample
                .get_mut()
                .is_some_and(|sample| sample.admit(&self.pool, text, step.place))
        {
            self.space.take();
        }
        self.model.take();
        Ok(())
    }

    fn sample(&self) -> &Sample {
        self.sample.get_or_init(|| {
            let mut sample = Sample::new(&self.pool);
            for (place, (text, _)) in self.transcript.answers.iter().enumerate() {
                sample.admit(&self.pool, text, place);
            }
            sample
        })
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            let (pool, sample) = (&*self.pool, self.sample());
            let space = self.space.get_or_init(|| {
                Arc::new(Space::new(
                    &sample.texts(pool),
                    self.transcript.vocabulary.clone(),
                ))
            });
            Arc::new(Model::new(
                pool,
                sample,
                Arc::clone(space),
                &self.transcript,
            ))
        })
    }
}

impl<T> fmt::Debug for Learner<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner")
            .field("items", &self.items.len())
            .field("transcript", &self.transcript)
            .finish_non_exhaustive()
    }
}
