//! Everything that the caller has said. The rules and the next question are a function of it.

use std::sync::Arc;

use super::answers::Answers;
use super::example::Leaves;
use super::grid::{self, Pool};
use super::rule::Literal;
use super::theory::Relation;
use super::{Error, Rule, Theory};
use crate::taxonomy::Node;

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub(super) theory: Arc<Theory>,
    pub(super) seed: Leaves,
    pub(super) explanations: Vec<Relation>,
    pub(super) pool: Option<Pool>,
    pub(super) max_rules: usize,
    /// The rules that repairs have given constraints, which no climb from a seed would find again.
    pub(super) repaired: Vec<Rule>,
    /// What each repair ended with. The search may fail to find it again, and it stays even so.
    pub(super) applied: Vec<Rule>,
    pub(super) answers: Answers,
}

impl Task {
    /// The rule that covers `example` alone. Each explanation that does not hold of it gives way to
    /// a relation of the same tree that does, or is left out.
    pub(super) fn explained(&self, example: &[Node]) -> Rule {
        let theory = &self.theory;
        let linked = theory.relations_of(example);
        let mut rule = Rule {
            theory: theory.clone(),
            classes: example.to_vec(),
            constraints: Vec::new(),
        };
        for &given in &self.explanations {
            let siblings = linked.iter().copied().filter(|r| r.family == given.family);
            let mut literals = std::iter::once(given)
                .chain(siblings)
                .map(Literal::Relation);
            if let Some(literal) = literals.find(|l| l.holds(theory, example)) {
                rule.require(literal);
            }
        }
        rule
    }

    /// Refuses if a search in `theory` would be too large, for any rule of this task or for `extra`.
    pub(super) fn check_size(&self, theory: &Arc<Theory>, extra: &[Rule]) -> Result<(), Error> {
        if self.pool.is_some() {
            return Ok(());
        }
        let explanations = self.explanations.iter().copied();
        let widest = Rule {
            theory: theory.clone(),
            classes: self.seed.to_vec(),
            constraints: explanations.map(Literal::Relation).collect(),
        };
        let own = self.repaired.iter().chain(&self.applied);
        let mut rules = own.chain(extra).chain([&widest]);
        rules.try_for_each(|rule| grid::check_size(&rule.reread(theory)))
    }
}
