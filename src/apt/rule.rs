//! Conjunctions of literals.

use std::fmt;
use std::sync::Arc;

use super::theory::Relation;
use super::{Error, Examples, Theory, grid};
use crate::Escaped;
use crate::taxonomy::Node;

/// One condition on an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Literal {
    Class { variable: usize, node: Node },
    Group { variable: usize, index: usize },
    Relation(Relation),
}

impl Literal {
    /// The literal for the class, value or group that `variable` calls `name`.
    pub(super) fn unary(theory: &Theory, variable: &str, name: &str) -> Result<Self, Error> {
        let variable = theory.variable(variable)?;
        let taxonomy = &theory.taxonomies[variable];
        if let Some(index) = taxonomy.group_index(name) {
            return Ok(Self::Group { variable, index });
        }
        let node = taxonomy.find(name)?;
        Ok(Self::Class { variable, node })
    }

    pub(super) fn holds(self, theory: &Theory, example: &[Node]) -> bool {
        match self {
            Self::Class { variable, node } => {
                theory.taxonomies[variable].contains(node, example[variable])
            }
            Self::Group { variable, index } => {
                let taxonomy = &theory.taxonomies[variable];
                taxonomy.in_group(&taxonomy.groups()[index], example[variable])
            }
            Self::Relation(relation) => {
                theory.joins(relation, theory.arguments_in(relation.family, example))
            }
        }
    }

    /// The same literal, one level more general.
    pub(super) fn parent(self, theory: &Theory) -> Option<Self> {
        Some(match self {
            Self::Class { variable, node } => {
                let node = theory.taxonomies[variable].parent(node)?;
                Self::Class { variable, node }
            }
            Self::Group { .. } => return None,
            Self::Relation(Relation { family, node }) => {
                let node = theory.families[family].tree.parent(node)?;
                Self::Relation(Relation { family, node })
            }
        })
    }

    pub(super) fn name(self, theory: &Theory) -> &str {
        match self {
            Self::Class { variable, node } => theory.taxonomies[variable].name(node),
            Self::Group { variable, index } => theory.taxonomies[variable].groups()[index].name(),
            Self::Relation(relation) => theory.relation_name(relation),
        }
    }

    /// The first argument, and the second if there is one.
    pub(super) fn variables(self, theory: &Theory) -> (usize, Option<usize>) {
        match self {
            Self::Class { variable, .. } | Self::Group { variable, .. } => (variable, None),
            Self::Relation(relation) => {
                let [from, to] = theory.families[relation.family].variables;
                (from, Some(to))
            }
        }
    }
}

/// A class for each variable, and perhaps some groups and relations. It covers the examples that
/// meet them all.
///
/// A rule keeps the theory that it was written in, so later edits do not change what it covers. It
/// prints as `file is code and program edits file`, leaving out a class that is a root.
#[derive(Clone, PartialEq, Eq)]
pub struct Rule {
    pub(super) theory: Arc<Theory>,
    pub(super) classes: Vec<Node>,
    /// Groups, relations, and any class that is disjoint from the one in `classes`.
    pub(super) constraints: Vec<Literal>,
}

impl Rule {
    /// Whether the rule covers `example`.
    ///
    /// # Errors
    ///
    /// `example` is not an example of the rule's theory.
    pub fn covers(
        &self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<bool, Error> {
        Ok(self.holds(&self.theory.leaves(example)?))
    }

    /// Every combination of values that the rule covers, whether or not it is in a pool.
    ///
    /// # Errors
    ///
    /// The rule's relations join more than [`MAX_COMBINATIONS`](super::MAX_COMBINATIONS).
    pub fn examples(&self) -> Result<Examples, Error> {
        grid::check_size(self)?;
        Ok(Examples::difference(self, None, None))
    }

    /// The class that the rule requires of `variable`, if there is such a variable.
    pub fn class(&self, variable: &str) -> Option<&str> {
        let variable = self.theory.variable(variable).ok()?;
        Some(self.theory.taxonomies[variable].name(self.classes[variable]))
    }

    /// Each class, group and relation that the rule requires, with its one or two variables. The
    /// classes come first, in the order of the variables.
    pub fn conditions(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.literals().map(|literal| {
            let (first, second) = literal.variables(&self.theory);
            let variables = std::iter::once(first).chain(second);
            let names = variables.map(|v| self.theory.variables[v].as_str());
            (literal.name(&self.theory), names.collect())
        })
    }

    /// The theory that the rule is written in.
    pub fn theory(&self) -> &Theory {
        &self.theory
    }

    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        let classes = self.classes.iter().enumerate();
        let classes = classes.map(|(variable, &node)| Literal::Class { variable, node });
        classes.chain(self.constraints.iter().copied())
    }

    pub(super) fn holds(&self, example: &[Node]) -> bool {
        (self.literals()).all(|literal| literal.holds(&self.theory, example))
    }

    /// Whether each literal of `other` is one of this rule's, or a more general form of one.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        let forms =
            |literal| std::iter::successors(Some(literal), |l: &Literal| l.parent(&self.theory));
        (other.literals()).all(|wide| self.literals().flat_map(forms).any(|form| form == wide))
    }

    /// The same constraints, on `example` alone.
    pub(super) fn at(&self, example: &[Node]) -> Self {
        Self {
            classes: example.to_vec(),
            ..self.clone()
        }
    }

    /// The same words, read in an edited theory.
    pub(super) fn reread(&self, theory: &Arc<Theory>) -> Self {
        Self {
            theory: theory.clone(),
            ..self.clone()
        }
    }

    /// Adds `literal`, in place of the class that it narrows if there is one.
    pub(super) fn require(&mut self, literal: Literal) {
        if let Literal::Class { variable, node } = literal
            && let Some(lower) = meet(&self.theory, variable, self.classes[variable], node)
        {
            self.classes[variable] = lower;
        } else if !self.constraints.contains(&literal) {
            self.constraints.push(literal);
        }
    }
}

/// The lower of two nodes of `variable`, unless they are disjoint.
pub(super) fn meet(theory: &Theory, variable: usize, a: Node, b: Node) -> Option<Node> {
    let taxonomy = &theory.taxonomies[variable];
    (taxonomy.contains(a, b).then_some(b)).or(taxonomy.contains(b, a).then_some(a))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { theory, .. } = self;
        let is_root =
            |l: &Literal| matches!(l, Literal::Class { .. }) && l.parent(theory).is_none();
        let words = self.literals().filter(|l| !is_root(l)).map(|literal| {
            let (name, (first, second)) = (literal.name(theory), literal.variables(theory));
            let subject = &theory.variables[first];
            match second {
                None => format!("{subject} is {name}"),
                Some(second) => format!("{subject} {name} {}", theory.variables[second]),
            }
        });
        match words.collect::<Vec<_>>() {
            words if words.is_empty() => f.pad("anything"),
            words => Escaped(words.join(" and ")).fmt(f),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
