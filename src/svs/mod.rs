//! Baltes's symmetric version space (SVS) learner, for items that arrive one by one.
//!
//! [`Svs`] keeps a [cover](crate::cover) of the items that belong and one of the items that do not.
//! It gives a new item to the side that fits it better, and asks only when the covers cannot tell.
//! Two extra covers make it stop asking in the end.
//!
//! ```
//! use coverset::Svs;
//! use coverset::svs::Side;
//!
//! let mut svs = Svs::new("main.c")?;
//! let mut sources = Vec::new();
//! for name in ["main.c", "main.o", "util.c", "util.o"] {
//!     if svs.decide(name, &mut |name: &str| name.ends_with(".c"))?.is_positive() {
//!         sources.push(name);
//!     }
//! }
//! assert_eq!(sources, ["main.c", "util.c"]);
//! assert_eq!(svs.covers(Side::Positive).main.to_string(), "(main util) (.) (c)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The algorithm is written once, over [`VersionSpace`]. [`Strings`] is the default space;
//! [`Disjunctive`] and [`Lattice`] learn over plain values.
//!
//! The source is Jacky Baltes, *A Symmetric Version Space Algorithm for Learning Disjunctive String
//! Concepts*, University of Calgary.

mod algorithm;
mod decision;
mod record;
mod settings;
mod space;
#[cfg(feature = "serde")]
mod stored;
mod strings;
mod values;

pub use decision::{Decision, Form, Reason, Side, Verdict};
pub use settings::{ExtraRule, Settings};
pub use space::{Accepts, Covers, VersionSpace};
pub use strings::Strings;
pub use values::{Disjunctive, Lattice, ValueSet};

use std::borrow::Borrow;

use algorithm::Ground;
use record::Record;
use space::BySide;

use crate::{Answer, Error, Item, Oracle, RunError};

/// The longest text of an item, in bytes.
pub const MAX_ITEM_LEN: usize = crate::cover::MAX_ITEM_LEN;
/// The most answers that a learner records, in any space.
pub const MAX_ANSWERS: usize = 1 << 20;

/// Baltes's streaming learner. The [module docs](self) have an example.
///
/// Only answers change it, so its memory grows with the answers and not with the stream. An
/// inferred verdict can be wrong, and can change after later answers; [`teach`](Self::teach)
/// overrules one.
#[derive(Clone, Debug)]
pub struct Svs<S: VersionSpace = Strings> {
    space: S,
    settings: Settings,
    covers: BySide<Covers<S::Cover>>,
    ground: BySide<Ground>,
    record: Record<S::OwnedKey>,
}

impl Svs {
    /// A learner of strings, from one item that belongs.
    ///
    /// Every later item is cut to fit the prototype's [units](crate::unit), so choose one that has
    /// all the parts that matter.
    ///
    /// # Errors
    ///
    /// If the prototype is over [`MAX_ITEM_LEN`].
    pub fn new(prototype: impl Item) -> Result<Self, Error> {
        Self::with_settings(prototype, Settings::default())
    }

    /// As [`new`](Self::new), for another variant of the algorithm.
    ///
    /// # Errors
    ///
    /// If the prototype is over [`MAX_ITEM_LEN`].
    pub fn with_settings(prototype: impl Item, settings: Settings) -> Result<Self, Error> {
        Self::over(Strings::new(), prototype, settings)
    }
}

impl<S: VersionSpace> Svs<S> {
    /// A learner in any space, from one item that belongs.
    ///
    /// # Errors
    ///
    /// If the space refuses the prototype, or allows a cover no terms.
    pub fn over<I>(space: S, prototype: I, settings: Settings) -> Result<Self, Error>
    where
        S: Accepts<I>,
    {
        let prototype = S::key(&prototype);
        Self::replay(space, settings, prototype, [(prototype, Answer::Yes)])
    }

    /// What the learner makes of `item`, without asking or changing.
    ///
    /// With [`teach`](Self::teach), this lets a caller own the loop:
    ///
    /// ```
    /// use coverset::svs::Verdict;
    /// use coverset::{Answer, Svs};
    ///
    /// let mut svs = Svs::new("main.c")?;
    /// assert_eq!(svs.predict("main.o")?.verdict(), Verdict::Unknown);
    /// svs.teach("main.o", Answer::No)?;
    /// assert_eq!(svs.predict("main.o")?.verdict(), Verdict::Answered(Answer::No));
    /// # Ok::<(), coverset::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the item is too long.
    pub fn predict<I>(&self, item: I) -> Result<Decision, Error>
    where
        S: Accepts<I>,
    {
        let key = S::key(&item);
        Ok(self.judge(key, &self.space.prepare(key)?))
    }

    /// [Predicts](Self::predict) `item` and, if the covers cannot tell, asks `oracle` and learns from the answer.
    ///
    /// # Errors
    ///
    /// If the oracle fails, the item is too long, or the record of answers is full. The learner is
    /// then as it was.
    pub fn decide<I, O>(&mut self, item: I, oracle: &mut O) -> Result<Decision, RunError<O::Error>>
    where
        S: Accepts<I>,
        O: Oracle<S::Target> + ?Sized,
    {
        let key = S::key(&item);
        let example = self.space.prepare(key)?;
        let mut decision = self.judge(key, &example);
        if decision.verdict == Verdict::Unknown {
            self.check_room()?;
            let answer = oracle.classify(S::target(&item)).map_err(|source| {
                let item = S::describe(key);
                RunError::Oracle { item, source }
            })?;
            self.learn(key, &example, answer);
            decision.verdict = Verdict::Answered(answer);
        }
        Ok(decision)
    }

    /// Records an answer and learns from it, whether or not the learner would have asked.
    ///
    /// Repeating an answer changes nothing, and nor does skipping an item that has one.
    ///
    /// # Errors
    ///
    /// If the item has the opposite answer (see [`change_answer`](Self::change_answer)) or is too
    /// long, or the record of answers is full.
    pub fn teach<I>(&mut self, item: I, answer: Answer) -> Result<(), Error>
    where
        S: Accepts<I>,
    {
        self.teach_key(S::key(&item), answer)
    }

    /// Changes an item's answer, as if it had been `answer` all along. [`Answer::Skip`] takes an
    /// answer back. An item without an answer is simply taught.
    ///
    /// Covers only grow, so this learns every answer again.
    ///
    /// # Errors
    ///
    /// If the item is too long, or the record of answers is full.
    pub fn change_answer<I>(&mut self, item: I, answer: Answer) -> Result<(), Error>
    where
        S: Accepts<I> + Clone,
    {
        let key = S::key(&item);
        if self.record.find(key).is_none() {
            return self.teach_key(key, answer);
        }
        let answers = self.history();
        let answers = answers.map(|(other, old)| (other, if other == key { answer } else { old }));
        *self = Self::replay(self.space.clone(), self.settings, self.prototype(), answers)?;
        Ok(())
    }

    /// Each answered item once, with its latest answer, oldest first. The prototype is among them.
    ///
    /// Teach these to a [`Learner`](crate::Learner) to get a rule that can be exported:
    ///
    /// ```
    /// use coverset::{Learner, Svs};
    ///
    /// let names = ["main.c", "main.o", "util.c", "util.o"];
    /// let mut svs = Svs::new("main.c")?;
    /// for name in names {
    ///     svs.decide(name, &mut |name: &str| name.ends_with(".c"))?;
    /// }
    /// let mut learner = Learner::new(names)?;
    /// for (text, answer) in svs.answers() {
    ///     learner.teach(text, answer)?;
    /// }
    /// assert!(learner.concept().matches("parse.c"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answers(&self) -> impl Iterator<Item = (&S::Key, Answer)> {
        let entries = self.history().enumerate();
        entries.filter_map(|(at, entry)| (self.record.find(entry.0) == Some(at)).then_some(entry))
    }

    /// The first example.
    pub fn prototype(&self) -> &S::Key {
        self.record.entries()[0].0.borrow()
    }

    /// The main and the extra cover of one side.
    ///
    /// For strings, [`Cover::matching_terms`](crate::cover::Cover::matching_terms) then names the
    /// patterns behind an inferred verdict.
    pub fn covers(&self, side: Side) -> &Covers<S::Cover> {
        &self.covers[side]
    }

    /// Whether the concept is direct or indirect, once one main cover lies inside the other.
    pub fn form(&self) -> Option<Form> {
        self.wider_side().map(|side| match side {
            Side::Positive => Form::Indirect,
            Side::Negative => Form::Direct,
        })
    }

    /// The variant of the algorithm.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Builds a learner from its history, which starts with the prototype's answer.
    fn replay<'k>(
        mut space: S,
        settings: Settings,
        prototype: &S::Key,
        history: impl IntoIterator<Item = (&'k S::Key, Answer)>,
    ) -> Result<Self, Error>
    where
        S::Key: 'k,
    {
        let mut svs = Self {
            covers: BySide::both(space.start(prototype)?),
            ground: BySide::both(Ground::default()),
            record: Record::new(),
            space,
            settings,
        };
        for (key, answer) in history {
            svs.teach_key(key, answer)?;
        }
        Ok(svs)
    }

    fn history(&self) -> impl Iterator<Item = (&S::Key, Answer)> {
        let entries = self.record.entries().iter();
        entries.map(|(key, answer)| (key.borrow(), *answer))
    }

    fn teach_key(&mut self, key: &S::Key, answer: Answer) -> Result<(), Error> {
        let example = self.space.prepare(key)?;
        match self.recall(key) {
            Some(recorded) if recorded == answer || answer == Answer::Skip => Ok(()),
            None | Some(Answer::Skip) => {
                self.check_room()?;
                self.learn(key, &example, answer);
                Ok(())
            }
            Some(recorded) => {
                let item = S::describe(key);
                Err(Error::Contradiction { item, recorded })
            }
        }
    }

    /// The answer that overrules the covers, if there is one.
    fn recall(&self, key: &S::Key) -> Option<Answer> {
        let at = self
            .record
            .find(key)
            .filter(|_| self.settings.recall_answers)?;
        Some(self.record.entries()[at].1)
    }

    fn check_room(&self) -> Result<(), Error> {
        let limit = MAX_ANSWERS;
        if self.record.entries().len() < limit {
            Ok(())
        } else {
            Err(Error::TooManyAnswers { limit })
        }
    }
}
