//! The learner: questions, answers, rules, and the ways into a repair.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::answers::Answers;
use super::engine::Engine;
use super::example::Leaves;
use super::fault::Fault;
use super::search::Trace;
use super::task::Task;
use super::{Error, Example, MAX_EXAMPLES, Repair, Rule, Theory};
use crate::{Answer, Oracle, RunError};

const DEFAULT_MAX_RULES: usize = 3;

/// Learns [`Rule`]s from one example that belongs, the *seed*, and the answers to its questions.
///
/// No rule ever covers an example that was answered no. Once no question is left, the rules cover
/// every example that was answered yes. No example is asked about twice.
///
/// [`run`](Self::run) puts the questions to an [`Oracle`], or you can own the loop:
///
/// ```
/// use coverset::apt::{Apt, Theory};
/// use coverset::taxonomy::Taxonomy;
///
/// let rows = [["Chad", "Africa", "*"], ["Mali", "Africa", "*"], ["Peru", "America", "*"]];
/// let theory = Theory::new([("country", Taxonomy::from_rows(rows)?)])?;
///
/// let mut apt = Apt::new(theory, ["Chad"])?;
/// while let Some(example) = apt.next_question() {
///     apt.teach(&example, (&example["country"] != "Peru").into())?;
/// }
/// assert_eq!(apt.rules()[0].class("country"), Some("Africa"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Apt {
    pub(super) engine: Engine,
    fault: Option<Fault>,
}

/// Whether an [`Apt`] wants to go on and, if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a question.
    Asking,
    /// The search has run to its end.
    Settled,
    /// The search for the seed's further rules passed [`MAX_CANDIDATES`](super::MAX_CANDIDATES), so
    /// a rule may be missing. No answer is contradicted, and a missed example can be taught.
    CutShort,
}

/// What an [`Apt`] says of an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It was answered yes (`true`) or no (`false`).
    Answered(bool),
    /// It is inferred to belong.
    Covered {
        /// The index in [`Apt::rules`] of the first rule that covers it.
        rule: usize,
    },
    /// It is inferred not to belong, since no rule covers it.
    Uncovered,
}

impl Verdict {
    /// Whether the example belongs, by answer or by inference.
    pub fn is_positive(self) -> bool {
        matches!(self, Self::Answered(true) | Self::Covered { .. })
    }

    /// Whether the example was answered yes or no. If not, the verdict is inferred and can be wrong.
    pub fn is_answered(self) -> bool {
        matches!(self, Self::Answered(_))
    }
}

impl Apt {
    /// A learner that knows only that `seed` belongs.
    ///
    /// # Errors
    ///
    /// `seed` is not an example of `theory`.
    pub fn new(
        theory: Theory,
        seed: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let seed = theory.leaves(seed)?;
        let mut answers = Answers::default();
        answers.set(seed.clone(), Answer::Yes)?;
        let task = Task {
            theory: Arc::new(theory),
            seed,
            explanations: Vec::new(),
            pool: None,
            max_rules: DEFAULT_MAX_RULES,
            repaired: Vec::new(),
            applied: Vec::new(),
            answers,
        };
        Ok(Self {
            engine: Engine::new(task),
            fault: None,
        })
    }

    /// Asks only about `examples`, such as the records that really occur. Without a pool, any
    /// combination of values may be asked about.
    ///
    /// # Errors
    ///
    /// One of them is not an example of the theory, or there are more than [`MAX_EXAMPLES`].
    pub fn set_pool(
        &mut self,
        examples: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<(), Error> {
        let (mut pool, mut indices) = (Vec::<Leaves>::new(), HashTable::<usize>::new());
        let hasher = DefaultHashBuilder::default();
        for example in examples {
            let example = self.theory().leaves(example)?;
            let hash = hasher.hash_one(&example);
            if indices.find(hash, |&i| pool[i] == example).is_none() {
                if pool.len() == MAX_EXAMPLES {
                    return Err(Error::TooManyExamples {
                        limit: MAX_EXAMPLES,
                    });
                }
                indices.insert_unique(hash, pool.len(), |&i| hasher.hash_one(&pool[i]));
                pool.push(example);
            }
        }
        self.engine.task_mut().pool = Some(pool.into());
        Ok(())
    }

    /// Says that the seed belongs because `relation` holds of it, so that its rules require that
    /// relation or a more general one. [`Theory::explanations`] lists the candidates.
    ///
    /// # Errors
    ///
    /// The relation is unknown or does not hold of the seed, or there is no pool and the relations
    /// join more than [`MAX_COMBINATIONS`](super::MAX_COMBINATIONS).
    pub fn add_explanation(&mut self, relation: &str) -> Result<(), Error> {
        let Task { theory, seed, .. } = self.engine.task();
        let relation = theory.relation(relation)?;
        theory.check_link(relation, theory.arguments_in(relation.family, seed))?;
        if !self.engine.task().explanations.contains(&relation) {
            let task = self.engine.task_mut();
            task.explanations.push(relation);
            if let Err(error) = task.check_size(&task.theory, &[]) {
                task.explanations.pop();
                return Err(error);
            }
        }
        Ok(())
    }

    /// Sets how many rules to look for around the seed. The default is 3, and 1 takes the fewest
    /// questions. An example answered yes that these miss gets a rule in any case.
    ///
    /// # Errors
    ///
    /// `max_rules` is 0.
    pub fn set_max_rules(&mut self, max_rules: usize) -> Result<(), Error> {
        if max_rules == 0 {
            return Err(Error::ZeroRules);
        }
        self.engine.task_mut().max_rules = max_rules;
        Ok(())
    }

    /// The example to ask about next, which stays the same until something is taught. `None` means
    /// that the rules are final.
    pub fn next_question(&self) -> Option<Example> {
        Some(self.theory().example(self.engine.search().question()?))
    }

    /// Records an answer, whether or not it was asked for. Teach a yes to report an example that the
    /// rules missed; there may then be new questions.
    ///
    /// A yes or no replaces a skip, and a skip replaces nothing.
    ///
    /// # Errors
    ///
    /// `example` is not an example of the theory or has the opposite answer, or there are
    /// [`MAX_ANSWERS`](super::MAX_ANSWERS) already.
    pub fn teach(
        &mut self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
        answer: Answer,
    ) -> Result<(), Error> {
        self.engine.record(self.theory().leaves(example)?, answer)
    }

    /// Records an answer in place of any earlier one.
    ///
    /// # Errors
    ///
    /// `example` is not an example of the theory, or there are [`MAX_ANSWERS`](super::MAX_ANSWERS)
    /// already.
    pub fn change_answer(
        &mut self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
        answer: Answer,
    ) -> Result<(), Error> {
        let example = self.theory().leaves(example)?;
        self.engine.task_mut().answers.set(example, answer)
    }

    /// Puts questions to `oracle` until none is left, and says how the search ended.
    ///
    /// # Errors
    ///
    /// The oracle failed, or there are [`MAX_ANSWERS`](super::MAX_ANSWERS). Call again to go on
    /// from the same question.
    pub fn run<O: Oracle<Example> + ?Sized>(
        &mut self,
        oracle: &mut O,
    ) -> Result<Status, RunError<O::Error, Error>> {
        while let Some(example) = self.engine.search().question().cloned() {
            self.engine.ask(example, oracle)?;
        }
        Ok(self.status())
    }

    /// Whether there is a question and, if not, why not.
    pub fn status(&self) -> Status {
        match self.engine.search() {
            search if search.question().is_some() => Status::Asking,
            search if search.was_cut_short() => Status::CutShort,
            _ => Status::Settled,
        }
    }

    /// The rules so far. An example is inferred to belong if any of them covers it.
    pub fn rules(&self) -> Vec<Rule> {
        self.engine
            .search()
            .traces()
            .map(|t| t.rule().clone())
            .collect()
    }

    /// Whether `example` belongs, and whether that was answered or is inferred.
    ///
    /// # Errors
    ///
    /// `example` is not an example of the theory.
    pub fn verdict(
        &self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Verdict, Error> {
        let example = self.theory().leaves(example)?;
        if let Some(belongs) = self
            .engine
            .task()
            .answers
            .get(&example)
            .and_then(Answer::as_bool)
        {
            return Ok(Verdict::Answered(belongs));
        }
        let rule = self
            .engine
            .search()
            .traces()
            .position(|t| t.rule().holds(&example));
        Ok(rule.map_or(Verdict::Uncovered, |rule| Verdict::Covered { rule }))
    }

    /// The lower and upper bounds of the last rule: the rule itself, and the same with each class
    /// and relation as general as the answers would let it become on its own.
    ///
    /// `None` if there is no rule, as when the seed's answer was changed to no.
    pub fn bounds(&self) -> Option<(Rule, Rule)> {
        self.engine.search().bounds()
    }

    /// How the rule at index `rule` grew: its seed, then each step, as the rule that it gave and the
    /// example that vouched for it.
    ///
    /// # Errors
    ///
    /// There is no such rule.
    pub fn steps(&self, rule: usize) -> Result<Vec<(Rule, Example)>, Error> {
        let steps = self.trace(rule)?.steps.iter();
        let show = |(rule, example): &(Rule, Leaves)| (rule.clone(), rule.theory.example(example));
        Ok(steps.map(show).collect())
    }

    /// Every answer, oldest first, beginning with the seed.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (Example, Answer)> {
        let answers = self.engine.task().answers.all().iter();
        answers.map(|(example, answer)| (self.theory().example(example), *answer))
    }

    /// The theory, with every edit that has been applied.
    pub fn theory(&self) -> &Theory {
        &self.engine.task().theory
    }

    /// Teaches that `example` does not belong, and opens a repair of the first step that covered
    /// it. `None` means that no rule did.
    ///
    /// An earlier step may be the real cause. The repair's [first
    /// questions](Repair::next_question) find that out, so answer them before you choose an edit.
    ///
    /// The rules give the example up whether or not you go on with the repair, but without an edit
    /// they may have to fall apart into many small ones.
    ///
    /// # Errors
    ///
    /// As for [`teach`](Self::teach).
    pub fn report(
        &mut self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Option<Repair<'_>>, Error> {
        let example = self.theory().leaves(example)?;
        let trace = self
            .engine
            .search()
            .traces()
            .find(|t| t.rule().holds(&example));
        let fault = trace.and_then(|trace| Fault::covering(trace, &example, self.rules()));
        self.engine.record(example, Answer::No)?;
        Ok(fault.map(|fault| self.open(fault)))
    }

    /// Shows the rule at index `rule` to `accepts`, then ever narrower earlier forms of it, and
    /// opens a repair of the step after the first that is accepted. `None` means that the rule
    /// itself was. The seed is never shown.
    ///
    /// If you know which part is too general, name its variable, class or relation as `suspect`,
    /// and the walk passes over the steps that changed other parts.
    ///
    /// # Errors
    ///
    /// There is no such rule, or `suspect` is not part of it.
    pub fn review_rule(
        &mut self,
        rule: usize,
        suspect: Option<&str>,
        accepts: impl FnMut(&Rule) -> bool,
    ) -> Result<Option<Repair<'_>>, Error> {
        let step = Fault::review(self.trace(rule)?, suspect, accepts)?;
        step.map(|step| self.reject_step(rule, step)).transpose()
    }

    /// Opens a repair of one of a rule's [`steps`](Self::steps), which you have found too general.
    ///
    /// # Errors
    ///
    /// There is no such rule or step.
    pub fn reject_step(&mut self, rule: usize, step: usize) -> Result<Repair<'_>, Error> {
        let trace = self.trace(rule)?;
        let (index, len) = (step, trace.steps.len() - 1);
        let fault = Fault::new(trace, step, self.rules());
        Ok(self.open(fault.ok_or(Error::NoSuchStep { index, len })?))
    }

    /// Goes back to the repair that was opened last, so that an event loop need not hold on to it.
    pub fn reopen_repair(&mut self) -> Option<Repair<'_>> {
        let fault = self.fault.take()?;
        Some(self.open(fault))
    }

    fn open(&mut self, mut fault: Fault) -> Repair<'_> {
        fault.follow_answers(self.engine.task());
        Repair {
            engine: &mut self.engine,
            fault: self.fault.insert(fault),
        }
    }

    fn trace(&self, index: usize) -> Result<&Trace, Error> {
        let traces = || self.engine.search().traces();
        traces().nth(index).ok_or_else(|| Error::NoSuchRule {
            index,
            len: traces().count(),
        })
    }
}
