//! Finds the step at which a rule went too far.

use super::example::Leaves;
use super::search::Trace;
use super::task::Task;
use super::{Error, Rule};
use crate::Answer;

/// A step that went too far.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) previous: Rule,
    pub(super) rule: Rule,
    /// The example that vouched for the step.
    pub(super) example: Leaves,
    /// All rules as they stood when the fault was found.
    pub(super) rules: Vec<Rule>,
    /// Where `rule` is kept among the task's repaired rules, if it is.
    pub(super) repaired: Option<usize>,
    /// Whether `rule` has been narrowed, and so is the last of the task's applied rules.
    pub(super) is_applied: bool,
    /// Set for as long as the blame can still move to an earlier step.
    pub(super) lead: Option<Lead>,
}

/// The grounds for a fault that was found from one example, with no one judging the earlier steps.
#[derive(Clone, Debug)]
pub(super) struct Lead {
    negative: Leaves,
    /// The steps before the faulty one, from the seed.
    earlier: Vec<(Rule, Leaves)>,
}

impl Fault {
    /// `None` unless `step` is a step of `trace` other than its seed.
    pub(super) fn new(trace: &Trace, step: usize, rules: Vec<Rule>) -> Option<Self> {
        let (rule, example) = trace.steps.get(step)?.clone();
        Some(Self {
            previous: trace.steps[step.checked_sub(1)?].0.clone(),
            rule,
            example,
            rules,
            repaired: trace.repaired,
            is_applied: false,
            lead: None,
        })
    }

    /// The first step of `trace` that covers `negative`.
    pub(super) fn covering(trace: &Trace, negative: &Leaves, rules: Vec<Rule>) -> Option<Self> {
        let step = first_covering(&trace.steps, negative);
        let lead = Lead {
            negative: negative.clone(),
            earlier: trace.steps[..step].to_vec(),
        };
        Some(Self {
            lead: Some(lead),
            ..Self::new(trace, step, rules)?
        })
    }

    /// The unanswered example that would show an earlier step to be at fault: one that the previous
    /// rule covers, and that has the negative's values wherever this step changed nothing.
    pub(super) fn probe(&self, task: &Task) -> Option<Leaves> {
        let Lead { negative, earlier } = self.lead.as_ref()?;
        let (_, seed) = &earlier[0];
        let is_lifted = |v: usize| self.rule.classes[v] != self.previous.classes[v];
        let variables = 0..negative.len();
        let is_like = |e: &&Leaves| {
            variables
                .clone()
                .all(|v| is_lifted(v) || e[v] == negative[v])
        };
        let mixed = variables
            .clone()
            .map(|v| if is_lifted(v) { seed[v] } else { negative[v] });
        let mixed = [mixed.collect()];
        let mut candidates = task
            .pool
            .as_deref()
            .unwrap_or(&mixed)
            .iter()
            .filter(is_like);
        let probe = candidates.find(|e| self.previous.holds(e))?;
        task.answers.get(probe).is_none().then(|| probe.clone())
    }

    /// Moves the blame to the first step that covers any example answered no.
    pub(super) fn follow_answers(&mut self, task: &Task) {
        let Some(lead) = &mut self.lead else { return };
        let negatives = task
            .answers
            .with(Answer::No)
            .filter(|e| self.previous.holds(e));
        let steps = negatives.map(|e| (first_covering(&lead.earlier, e), e));
        if let Some((step, negative)) = steps.filter(|&(step, _)| step > 0).min() {
            (self.rule, self.example) = lead.earlier[step].clone();
            self.previous = lead.earlier[step - 1].0.clone();
            lead.negative = negative.clone();
            lead.earlier.truncate(step);
        }
    }

    /// Walks back through `trace`, and returns the step that leaves the first accepted rule.
    pub(super) fn review(
        trace: &Trace,
        suspect: Option<&str>,
        mut accepts: impl FnMut(&Rule) -> bool,
    ) -> Result<Option<usize>, Error> {
        let rule_at = |step: usize| &trace.steps[step].0;
        let slot = suspect
            .map(|name| slot_of(trace.rule(), name))
            .transpose()?;
        let literal_at = |step| slot.and_then(|slot| rule_at(step).literals().nth(slot));
        let changes_slot = |step: usize| literal_at(step - 1) != literal_at(step);
        let steps = 1..trace.steps.len();
        if steps.is_empty() || accepts(trace.rule()) {
            return Ok(None);
        }
        // Below the suspect's first step the fault lies elsewhere, so every step counts again.
        let first = steps.clone().find(|&step| changes_slot(step));
        let steps = steps.filter(|&step| first.is_none_or(|f| step < f) || changes_slot(step));
        Ok(steps
            .rev()
            .find(|&step| step == 1 || accepts(rule_at(step - 1))))
    }
}

fn slot_of(rule: &Rule, name: &str) -> Result<usize, Error> {
    let by_name = || rule.literals().position(|l| l.name(&rule.theory) == name);
    let slot = rule.theory.variable(name).ok().or_else(by_name);
    slot.ok_or_else(|| Error::NotInRule { name: name.into() })
}

fn first_covering(steps: &[(Rule, Leaves)], example: &Leaves) -> usize {
    steps.partition_point(|(rule, _)| !rule.holds(example))
}
