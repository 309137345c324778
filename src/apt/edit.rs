//! Changes to a theory and to the rule under repair.

use std::fmt;
use std::sync::Arc;

use super::rule::Literal;
use super::theory::Relation;
use super::{Error, Rule, Theory};
use crate::Escaped;
use crate::taxonomy::Taxonomy;

/// A way to narrow the rule under [`Repair`](super::Repair), by changing the theory, the rule or
/// both. Only a move can change what other rules cover.
///
/// Take one from [`Repair::proposals`](super::Repair::proposals), or write your own with the
/// constructor of the same name as its variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a name to some classes or values, and requires it. It is a class if they have one
    /// parent, and a [group](crate::taxonomy::Group) otherwise.
    Cluster {
        /// Whose taxonomy to add to.
        variable: String,
        /// The new name.
        name: String,
        /// What it stands for.
        members: Vec<String>,
    },
    /// Adds a class or group as `Cluster` does, for what does not belong, and leaves the rule alone.
    SetAside {
        /// Whose taxonomy to add to.
        variable: String,
        /// The new name.
        name: String,
        /// What it stands for.
        members: Vec<String>,
    },
    /// Moves misplaced classes or values, which then inherit the links of their new ancestors.
    Move {
        /// Whose taxonomy to change.
        variable: String,
        /// What to move.
        members: Vec<String>,
        /// The class to put them under.
        parent: String,
    },
    /// Adds a relation, and requires it.
    Link {
        /// The new relation.
        name: String,
        /// The variable of its first argument.
        from: String,
        /// The variable of its second argument.
        to: String,
        /// The classes or values that it links.
        pairs: Vec<(String, String)>,
    },
    /// Gives some of what a relation links a name of its own, and requires that in its place.
    Rename {
        /// A relation of the rule. It keeps all its links.
        relation: String,
        /// The new relation, which goes under the old one.
        name: String,
        /// The classes or values that it links. Each pair must lie within a link of the old one.
        pairs: Vec<(String, String)>,
    },
    /// Requires a class or group that the theory has already.
    RequireClass {
        /// The variable to constrain.
        variable: String,
        /// The class or group.
        class: String,
    },
    /// Requires a relation that the theory has already.
    RequireRelation {
        /// The relation.
        relation: String,
    },
}

fn strings(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

fn string_pairs<S: Into<String>>(pairs: impl IntoIterator<Item = (S, S)>) -> Vec<(String, String)> {
    let pairs = pairs.into_iter();
    pairs.map(|(from, to)| (from.into(), to.into())).collect()
}

impl Edit {
    /// An [`Edit::Cluster`].
    pub fn cluster(
        variable: &str,
        name: &str,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::Cluster {
            variable: variable.into(),
            name: name.into(),
            members: strings(members),
        }
    }

    /// An [`Edit::SetAside`].
    pub fn set_aside(
        variable: &str,
        name: &str,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::SetAside {
            variable: variable.into(),
            name: name.into(),
            members: strings(members),
        }
    }

    /// An [`Edit::Move`].
    pub fn move_under(
        variable: &str,
        parent: &str,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::Move {
            variable: variable.into(),
            members: strings(members),
            parent: parent.into(),
        }
    }

    /// An [`Edit::Link`].
    pub fn link<S: Into<String>>(
        name: &str,
        from: &str,
        to: &str,
        pairs: impl IntoIterator<Item = (S, S)>,
    ) -> Self {
        Self::Link {
            name: name.into(),
            from: from.into(),
            to: to.into(),
            pairs: string_pairs(pairs),
        }
    }

    /// An [`Edit::Rename`].
    pub fn rename<S: Into<String>>(
        relation: &str,
        name: &str,
        pairs: impl IntoIterator<Item = (S, S)>,
    ) -> Self {
        Self::Rename {
            relation: relation.into(),
            name: name.into(),
            pairs: string_pairs(pairs),
        }
    }

    /// An [`Edit::RequireClass`].
    pub fn require_class(variable: &str, class: &str) -> Self {
        Self::RequireClass {
            variable: variable.into(),
            class: class.into(),
        }
    }

    /// An [`Edit::RequireRelation`].
    pub fn require_relation(relation: &str) -> Self {
        Self::RequireRelation {
            relation: relation.into(),
        }
    }

    /// The same edit, with `new_name` for the class, group or relation that it adds, if it adds one.
    #[must_use]
    pub fn named(mut self, new_name: &str) -> Self {
        if let Self::Cluster { name, .. }
        | Self::SetAside { name, .. }
        | Self::Link { name, .. }
        | Self::Rename { name, .. } = &mut self
        {
            *name = new_name.into();
        }
        self
    }

    /// `rule` after this edit, written in the theory after this edit.
    pub(super) fn applied_to(&self, rule: &Rule) -> Result<Rule, Error> {
        let mut rule = rule.clone();
        let theory = Arc::make_mut(&mut rule.theory);
        let required = match self {
            Self::Cluster {
                variable,
                name,
                members,
            } => {
                gather(taxonomy_mut(theory, variable)?, name, members)?;
                Some(Literal::unary(theory, variable, name)?)
            }
            Self::SetAside {
                variable,
                name,
                members,
            } => {
                gather(taxonomy_mut(theory, variable)?, name, members)?;
                None
            }
            Self::Move {
                variable,
                members,
                parent,
            } => {
                taxonomy_mut(theory, variable)?.move_under(parent, members)?;
                None
            }
            Self::Link {
                name,
                from,
                to,
                pairs,
            } => {
                theory.add_relations(from, to, Taxonomy::from_rows([[name]])?)?;
                Some(link_all(theory, name, pairs)?)
            }
            Self::Rename {
                relation,
                name,
                pairs,
            } => {
                let old = theory.relation(relation)?;
                let mut slots = rule.constraints.iter_mut();
                let slot = slots.find(|literal| **literal == Literal::Relation(old));
                let name_of_old = relation.clone();
                let slot = slot.ok_or(Error::NotInRule { name: name_of_old })?;
                *slot = specialise(theory, old, name, pairs)?;
                None
            }
            Self::RequireClass { variable, class } => {
                Some(Literal::unary(theory, variable, class)?)
            }
            Self::RequireRelation { relation } => {
                Some(Literal::Relation(theory.relation(relation)?))
            }
        };
        if let Some(literal) = required {
            rule.require(literal);
        }
        Ok(rule)
    }
}

fn taxonomy_mut<'a>(theory: &'a mut Theory, variable: &str) -> Result<&'a mut Taxonomy, Error> {
    let variable = theory.variable(variable)?;
    Ok(Arc::make_mut(&mut theory.taxonomies[variable]))
}

fn gather(taxonomy: &mut Taxonomy, name: &str, members: &[String]) -> Result<(), Error> {
    match taxonomy.shared_parent(&taxonomy.find_all(members)?) {
        Some(_) => _ = taxonomy.add_class(name, members)?,
        None => taxonomy.add_group(name, members)?,
    }
    Ok(())
}

fn link_all(theory: &mut Theory, name: &str, pairs: &[(String, String)]) -> Result<Literal, Error> {
    for (from, to) in pairs {
        theory.add_link(name, from, to)?;
    }
    Ok(Literal::Relation(theory.relation(name)?))
}

/// Adds a relation under `old` that links part of what `old` does, so that `old` gains nothing.
fn specialise(
    theory: &mut Theory,
    old: Relation,
    name: &str,
    pairs: &[(String, String)],
) -> Result<Literal, Error> {
    theory.check_relation_name(name)?;
    for (from, to) in pairs {
        theory.check_link(old, theory.arguments(old.family, from, to)?)?;
    }
    let family = Arc::make_mut(&mut theory.families[old.family]);
    family.tree.insert(name, old.node, &[])?;
    link_all(theory, name, pairs)
}

/// One line for a prompt, [escaped](Escaped) for a terminal.
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |pairs: &[(String, String)]| {
            let pairs = pairs.iter().map(|(from, to)| format!("{from} to {to}"));
            pairs.collect::<Vec<_>>().join(", ")
        };
        let line = match self {
            Self::Cluster {
                variable,
                name,
                members,
            } => {
                format!("require that {variable} is {name}: {}", members.join(", "))
            }
            Self::SetAside {
                variable,
                name,
                members,
            } => {
                format!("add {name} to {variable}: {}", members.join(", "))
            }
            Self::Move {
                variable,
                members,
                parent,
            } => {
                format!("in {variable}, move under {parent}: {}", members.join(", "))
            }
            Self::Link {
                name,
                from,
                to,
                pairs,
            } => {
                format!("require that {from} {name} {to}: {}", list(pairs))
            }
            Self::Rename {
                relation,
                name,
                pairs,
            } => {
                format!("narrow {relation} to {name}: {}", list(pairs))
            }
            Self::RequireClass { variable, class } => format!("require that {variable} is {class}"),
            Self::RequireRelation { relation } => format!("require {relation}"),
        };
        Escaped(line).fmt(f)
    }
}
