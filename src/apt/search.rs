//! Climbs from one seed after another, until a step needs an answer that is not on record.

use std::sync::Arc;

use super::answers::Answers;
use super::example::Leaves;
use super::restart::Restarts;
use super::space::{Space, State, Step};
use super::task::Task;
use super::{Examples, Rule};
use crate::Answer;
use crate::taxonomy::Node;

/// How a rule came about.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    /// The seed's rule and each later one, with the example that vouched for it.
    pub(super) steps: Vec<(Rule, Leaves)>,
    /// Which of the task's repaired rules this grew from, if any.
    pub(super) repaired: Option<usize>,
    /// Some step's example is covered by no earlier rule. Otherwise the rule is left out.
    is_new: bool,
}

impl Trace {
    /// `rule` in one step from the first yes that it covers, unless it has none or covers a no.
    fn applied(rule: &Rule, answers: &Answers) -> Option<Self> {
        let covered = |answer| answers.with(answer).filter(|example| rule.holds(example));
        if covered(Answer::No).next().is_some() {
            return None;
        }
        let (seed, last) = (covered(Answer::Yes).next()?, covered(Answer::Yes).last()?);
        let mut steps = vec![(rule.at(seed), seed.clone()), (rule.clone(), last.clone())];
        steps.dedup_by(|a, b| a.0 == b.0);
        Some(Self {
            steps,
            repaired: None,
            is_new: true,
        })
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.steps[self.steps.len() - 1].0
    }
}

/// The work on one seed.
#[derive(Clone, Debug)]
struct Climb {
    space: Space,
    restarts: Restarts,
    max_rules: usize,
    /// A state to reach before climbing anywhere else.
    goal: Option<State>,
    lower: State,
    trace: Trace,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The applied rules that no climb has reached.
    kept: Vec<Trace>,
    finished: Vec<Arc<Trace>>,
    /// Rules that added nothing, or had no seed. An answer within one could change that.
    left_out: Vec<Rule>,
    climb: Option<Climb>,
    /// Counts through the repaired rules, then the seed, then the answers.
    next_origin: usize,
    question: Option<Leaves>,
    /// The upper bound of the last rule in `finished`.
    upper: Option<Rule>,
    was_cut_short: bool,
}

impl Search {
    pub(super) fn replay(task: &Task) -> Self {
        let mut search = Self::default();
        search.advance(task);
        search
    }

    pub(super) fn question(&self) -> Option<&Leaves> {
        self.question.as_ref()
    }

    pub(super) fn was_cut_short(&self) -> bool {
        self.was_cut_short
    }

    /// Whether [`advance`](Self::advance) can take in a first answer for `example`, and end where a
    /// replay would.
    pub(super) fn expects(&self, example: &Leaves) -> bool {
        self.question() == Some(example) && !self.left_out.iter().any(|rule| rule.holds(example))
    }

    pub(super) fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.kept.iter().chain(self.climbed())
    }

    /// The finished rules, then the one that is growing.
    fn climbed(&self) -> impl Iterator<Item = &Trace> {
        let finished = self.finished.iter().map(|trace| &**trace);
        finished.chain(self.growing().map(|climb| &climb.trace))
    }

    /// The lower and upper bounds of the last rule.
    pub(super) fn bounds(&self) -> Option<(Rule, Rule)> {
        let upper = self.growing().map(Climb::upper_bound);
        let lower = self.traces().last()?.rule().clone();
        Some((lower, upper.or_else(|| self.upper.clone())?))
    }

    fn growing(&self) -> Option<&Climb> {
        self.climb.as_ref().filter(|climb| climb.trace.is_new)
    }

    fn covers(&self, example: &[Node]) -> bool {
        self.finished.iter().any(|t| t.rule().holds(example))
    }

    pub(super) fn advance(&mut self, task: &Task) {
        self.climb_on(task);
        let is_reached = |rule: &&Rule| {
            let mut climbed = self.climbed().map(Trace::rule);
            climbed.any(|climbed| {
                // A climb stops short of classes that add no example. That is dear to find out.
                let covers_as_much = || {
                    self.question.is_none()
                        && task.pool.is_none()
                        && climbed.constraints == rule.constraints
                        && Examples::difference(rule, Some(climbed), None).is_empty()
                };
                climbed.constraints.len() == rule.constraints.len()
                    && (rule.is_within(climbed) || covers_as_much())
            })
        };
        let missing = task.applied.iter().filter(|rule| !is_reached(rule));
        self.kept = (missing.filter_map(|rule| Trace::applied(rule, &task.answers))).collect();
    }

    fn climb_on(&mut self, task: &Task) {
        self.question = None;
        while let Some(mut climb) = self.climb.take().or_else(|| self.next_climb(task)) {
            while let Some(step) = climb.next_step(&task.answers) {
                let is_covered = self.covers(&step.example);
                if !is_covered && task.answers.get(&step.example).is_none() {
                    self.question = Some(step.example);
                    self.climb = Some(climb);
                    return;
                }
                climb.trace.is_new |= !is_covered;
                climb.take(step);
            }
            self.climb = self.finish(climb);
        }
    }

    /// Files the rule that `climb` has reached, and gives the climb back if it may have another.
    fn finish(&mut self, mut climb: Climb) -> Option<Climb> {
        self.was_cut_short |= climb.restarts.was_cut_short();
        let has_moved = climb.trace.steps.len() > 1;
        if climb.trace.is_new {
            self.upper = Some(climb.upper_bound());
        }
        climb.restarts.finish(&climb.space, climb.lower.clone());
        let trace = Trace {
            steps: std::mem::take(&mut climb.trace.steps),
            ..climb.trace
        };
        if trace.is_new {
            self.finished.push(Arc::new(trace));
        } else {
            self.left_out.push(trace.rule().clone());
        }
        climb.trace.is_new = false;
        climb.take(climb.space.seed_step());
        (has_moved && climb.restarts.rules() < climb.max_rules).then_some(climb)
    }

    fn next_climb(&mut self, task: &Task) -> Option<Climb> {
        let is_positive = |example: &[Node]| task.answers.get(example) == Some(Answer::Yes);
        loop {
            let origin = self.next_origin;
            self.next_origin += 1;
            if let Some(rule) = task.repaired.get(origin) {
                if let Some(seed) = task.answers.with(Answer::Yes).find(|e| rule.holds(e)) {
                    let mut climb = self.open(task, &rule.at(seed), 1);
                    climb.goal = Some(climb.space.state_of(rule));
                    climb.trace.repaired = Some(origin);
                    return Some(climb);
                }
                self.left_out.push(rule.clone());
            } else if origin == task.repaired.len() {
                if is_positive(&task.seed) {
                    return Some(self.open(task, &task.explained(&task.seed), task.max_rules));
                }
            } else {
                let (example, _) = task.answers.all().get(origin - task.repaired.len() - 1)?;
                if is_positive(example) && !self.covers(example) {
                    return Some(self.open(task, &task.explained(example), 1));
                }
            }
        }
    }

    fn open(&self, task: &Task, bottom: &Rule, max_rules: usize) -> Climb {
        let space = Space::new(bottom, task.pool.as_ref());
        let Step { state, example } = space.seed_step();
        Climb {
            space,
            restarts: Restarts::default(),
            max_rules,
            goal: None,
            lower: state,
            trace: Trace {
                is_new: !self.covers(&example),
                steps: vec![(bottom.clone(), example)],
                repaired: None,
            },
        }
    }
}

impl Climb {
    fn next_step(&mut self, answers: &Answers) -> Option<Step> {
        self.space.absorb(answers);
        let Self { space, lower, .. } = self;
        if self.restarts.rules() > 0 && self.trace.steps.len() == 1 {
            return self.restarts.first_step(space, answers);
        }
        let towards_goal = self
            .goal
            .as_ref()
            .and_then(|goal| space.step(lower, goal, answers));
        towards_goal.or_else(|| space.step(lower, &space.upper_bound(lower), answers))
    }

    fn take(&mut self, Step { state, example }: Step) {
        self.trace.steps.push((self.space.rule(&state), example));
        self.lower = state;
    }

    fn upper_bound(&self) -> Rule {
        self.space.rule(&self.space.upper_bound(&self.lower))
    }
}
