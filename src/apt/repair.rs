//! Looking into a step that went too far, and trying edits on it.

use hashbrown::HashSet;

use super::engine::Engine;
use super::example::Leaves;
use super::fault::Fault;
use super::proposal::{Evidence, lifted_names};
use super::{Contrast, Edit, Error, Example, Examples, MAX_ANSWERS, Rule};
use crate::{Answer, Oracle, RunError};

/// The mending of one step that went too far. [`Apt::report`](super::Apt::report) and
/// [`Apt::review_rule`](super::Apt::review_rule) open one.
///
/// 1. Answer some of its questions, by [`run`](Self::run), or by
///    [`next_question`](Self::next_question) and [`teach`](Self::teach). They are about the
///    [`examples`](Self::examples) that the step added, which differ little and are easy to compare.
/// 2. Pick one of the [`proposals`](Self::proposals) and name it, or write an [`Edit`].
/// 3. [`preview`](Self::preview) it, and [`apply`](Self::apply) it. Edits can be combined.
///
/// Answers and edits take effect at once, so a repair can be dropped at any point. Afterwards the
/// learner climbs again with the answers on record, and may have new questions.
#[derive(Debug)]
pub struct Repair<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) fault: &'a mut Fault,
}

/// What an [`Edit`] would do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preview {
    /// The rule under repair, after the edit.
    pub rule: Rule,
    /// The examples answered no that it still covers.
    pub negatives_covered: Vec<Example>,
    /// The examples answered yes that it no longer covers. They would get rules of their own.
    pub positives_lost: Vec<Example>,
    /// Of the rules that stood when the repair was opened, those whose meaning changes.
    pub effects: Vec<Effect>,
}

impl Preview {
    /// Whether the edit excludes every known negative and keeps every known positive.
    pub fn is_sufficient(&self) -> bool {
        self.negatives_covered.is_empty() && self.positives_lost.is_empty()
    }
}

/// How an edit to the theory changes what a rule covers, within the pool if there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effect {
    /// The rule, before the edit.
    pub rule: Rule,
    /// What it covers only after the edit.
    pub gained: Examples,
    /// What it covers only before the edit.
    pub lost: Examples,
}

impl Repair<'_> {
    /// The narrowest form of the rule that is too general, with the edits applied so far. The paper
    /// calls it the most specific over-general state.
    pub fn rule(&self) -> &Rule {
        &self.fault.rule
    }

    /// The rule one step earlier, which is taken to be sound until an answer shows otherwise.
    pub fn previous(&self) -> &Rule {
        &self.fault.previous
    }

    /// The examples that the step added, answered or not: the paper's inconsistent subset.
    ///
    /// They are made on demand, and begin with one for each child of the class that was climbed to.
    pub fn examples(&self) -> impl Iterator<Item = Example> {
        self.show(self.added(self.fault.rule.clone()))
    }

    /// Those of the [`examples`](Self::examples) whose `variable` is in a suspect class or group.
    ///
    /// # Errors
    ///
    /// A name is unknown.
    pub fn examples_in(
        &self,
        variable: &str,
        class: &str,
    ) -> Result<impl Iterator<Item = Example> + use<'_>, Error> {
        let rule = Edit::require_class(variable, class).applied_to(&self.fault.rule)?;
        self.engine
            .task()
            .check_size(&rule.theory, std::slice::from_ref(&rule))?;
        Ok(self.show(self.added(rule)))
    }

    /// The first of the [`examples`](Self::examples) that has no answer.
    ///
    /// A [reported](super::Apt::report) example may owe its place to an earlier step. So until an
    /// edit is applied, the question that tells comes first: a similar example that the
    /// [`previous`](Self::previous) rule covers.
    pub fn next_question(&self) -> Option<Example> {
        let probe = self.fault.probe(self.engine.task());
        let question = probe.or_else(|| self.unanswered(1).pop());
        self.show(question.into_iter()).next()
    }

    /// Records an answer. After a [report](super::Apt::report) and before any edit, a no for an
    /// example of an earlier step moves the repair to that step.
    ///
    /// # Errors
    ///
    /// As for [`Apt::teach`](super::Apt::teach).
    pub fn teach(
        &mut self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
        answer: Answer,
    ) -> Result<(), Error> {
        let example = self.fault.rule.theory.leaves(example)?;
        self.engine.record(example, answer)?;
        self.fault.follow_answers(self.engine.task());
        Ok(())
    }

    /// Puts up to `questions` of the repair's [questions](Self::next_question) to `oracle`.
    ///
    /// # Errors
    ///
    /// As for [`Apt::run`](super::Apt::run).
    pub fn run<O: Oracle<Example> + ?Sized>(
        &mut self,
        oracle: &mut O,
        mut questions: usize,
    ) -> Result<(), RunError<O::Error, Error>> {
        while questions > 0
            && let Some(probe) = self.fault.probe(self.engine.task())
        {
            self.engine.ask(probe, oracle)?;
            self.fault.follow_answers(self.engine.task());
            questions -= 1;
        }
        let mut examples = self.unanswered(questions.min(MAX_ANSWERS)).into_iter();
        examples.try_for_each(|example| self.engine.ask(example, oracle))
    }

    /// For each variable, the classes that the answers put on either side.
    pub fn contrasts(&self) -> Vec<Contrast> {
        self.evidence().contrasts()
    }

    /// The classes `depth` levels under the rule's class for `variable`, with any values above that
    /// level. Choose from them the members of a cluster, or the ends of a link.
    ///
    /// # Errors
    ///
    /// The variable is unknown.
    pub fn level(&self, variable: &str, depth: usize) -> Result<Vec<String>, Error> {
        let Rule {
            theory, classes, ..
        } = &self.fault.rule;
        let variable = theory.variable(variable)?;
        let (taxonomy, class) = (&theory.taxonomies[variable], classes[variable]);
        let depth = taxonomy.depth(class).saturating_add(depth);
        Ok(lifted_names(
            taxonomy,
            taxonomy.leaves(class).iter().copied(),
            depth,
        ))
    }

    /// Edits that tell the step's known positives from its known negatives, the least invasive
    /// first. Give what they add a better name with [`Edit::named`].
    ///
    /// There are none until some example of the step is answered no. Examples without an answer
    /// fall on one side or the other by guesswork, so classify more for better proposals.
    pub fn proposals(&self) -> Vec<Edit> {
        self.evidence().proposals()
    }

    /// What `edit` would do. Nothing changes.
    ///
    /// # Errors
    ///
    /// The edit uses an unknown or taken name, would not leave a tree, or passes a limit.
    pub fn preview(&self, edit: &Edit) -> Result<Preview, Error> {
        let task = self.engine.task();
        let (before, rule) = (&self.fault.rule, edit.applied_to(&self.fault.rule)?);
        task.check_size(
            &rule.theory,
            &[&*self.fault.rules, std::slice::from_ref(&rule)].concat(),
        )?;

        let effects = self.fault.rules.iter().filter_map(|old| {
            let new = old.reread(&rule.theory);
            let effect = Effect {
                rule: old.clone(),
                gained: Examples::difference(&new, Some(old), task.pool.as_ref()),
                lost: Examples::difference(old, Some(&new), task.pool.as_ref()),
            };
            (!effect.gained.is_empty() || !effect.lost.is_empty()).then_some(effect)
        });
        let covered = task.answers.with(Answer::No).filter(|e| rule.holds(e));
        let lost = (task.answers.with(Answer::Yes)).filter(|e| before.holds(e) && !rule.holds(e));
        Ok(Preview {
            negatives_covered: self.show(covered.cloned()).collect(),
            positives_lost: self.show(lost.cloned()).collect(),
            effects: effects.collect(),
            rule,
        })
    }

    /// Applies `edit`, sufficient or not, and returns its preview.
    ///
    /// From then on the learner's rules include the edited rule, or a more general form of it, for
    /// as long as it covers a yes and no no, and no later repair rejects it.
    ///
    /// # Errors
    ///
    /// As for [`preview`](Self::preview).
    pub fn apply(&mut self, edit: &Edit) -> Result<Preview, Error> {
        let preview = self.preview(edit)?;
        let (task, fault) = (self.engine.task_mut(), &mut *self.fault);
        task.theory = preview.rule.theory.clone();
        let own = task.repaired.iter_mut().chain(&mut task.applied);
        let rules = own.chain(&mut fault.rules);
        for rule in rules.chain([&mut fault.previous]) {
            rule.theory = task.theory.clone();
        }
        if fault.repaired.is_none() && preview.rule.constraints != fault.rule.constraints {
            fault.repaired = Some(task.repaired.len());
            task.repaired.push(preview.rule.clone());
        } else if let Some(index) = fault.repaired {
            task.repaired[index] = preview.rule.clone();
        }
        // Setting aside leaves the rule as general as it was.
        if !matches!(edit, Edit::SetAside { .. }) {
            if std::mem::replace(&mut fault.is_applied, true) {
                task.applied.pop();
            } else {
                task.applied.retain(|rule| !fault.rule.is_within(rule));
            }
            task.applied.push(preview.rule.clone());
        }
        fault.rule = preview.rule.clone();
        fault.lead = None;
        Ok(preview)
    }

    fn evidence(&self) -> Evidence<'_> {
        Evidence::new(self.fault, &self.engine.task().answers)
    }

    fn show(&self, examples: impl Iterator<Item = Leaves>) -> impl Iterator<Item = Example> {
        examples.map(|example| self.fault.rule.theory.example(&example))
    }

    fn unanswered(&self, count: usize) -> Vec<Leaves> {
        let answers = &self.engine.task().answers;
        let examples = self.added(self.fault.rule.clone());
        (examples.filter(|e| answers.get(e).is_none()).take(count)).collect()
    }

    /// What `rule` covers and the previous rule does not, with one example for each child first.
    fn added(&self, rule: Rule) -> impl Iterator<Item = Leaves> {
        let Fault {
            previous, example, ..
        } = &*self.fault;
        let pool = self.engine.task().pool.as_ref();
        let all = Examples::difference(&rule, Some(previous), pool);
        let lifted = (0..example.len()).find(|&v| rule.classes[v] != previous.classes[v]);
        let variable = lifted.unwrap_or(0);
        let (taxonomy, class) = (
            &previous.theory.taxonomies[variable],
            rule.classes[variable],
        );

        let one_per_child: Box<dyn Iterator<Item = Leaves>> = if pool.is_some() {
            let (depth, mut seen) = (taxonomy.depth(class) + 1, HashSet::new());
            Box::new((all.leaves()).filter(move |e| seen.insert(taxonomy.lift(e[variable], depth))))
        } else {
            let variations = taxonomy.children(class).filter_map(move |child| {
                let mut variation = example.clone();
                variation[variable] = *taxonomy.leaves(child).first()?;
                Some(variation)
            });
            Box::new(variations.filter(move |e| rule.holds(e) && !previous.holds(e)))
        };
        let mut seen = HashSet::new();
        (one_per_child.chain(all.leaves())).filter(move |e| seen.insert(e.clone()))
    }
}
