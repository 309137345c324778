//! Why a theory, an example or an edit was refused.

use crate::{Answer, Escaped, taxonomy};

/// A call that was refused. Everything is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A class is unknown, a name is taken, or an edit would not leave a tree.
    #[error(transparent)]
    Taxonomy(#[from] taxonomy::Error),
    /// A theory was given no variables.
    #[error("a theory needs at least one variable")]
    NoVariables,
    /// The theory has no such variable.
    #[error("no variable is called `{}`", Escaped(name))]
    UnknownVariable {
        /// The name given.
        name: String,
    },
    /// The theory has no such relation.
    #[error("no relation is called `{}`", Escaped(name))]
    UnknownRelation {
        /// The name given.
        name: String,
    },
    /// An example holds something that is not a leaf of its variable's taxonomy.
    #[error("`{}` is not a value of `{}`", Escaped(value), Escaped(variable))]
    UnknownValue {
        /// The variable.
        variable: String,
        /// The value given.
        value: String,
    },
    /// An example has too few or too many values.
    #[error("expected a value for each variable, {expected} in all, and found {found}")]
    WrongLength {
        /// The number of values given.
        found: usize,
        /// The number of variables.
        expected: usize,
    },
    /// No link of the relation joins the two.
    #[error(
        "`{}` does not link `{}` to `{}`",
        Escaped(relation),
        Escaped(from),
        Escaped(to)
    )]
    NotLinked {
        /// The relation.
        relation: String,
        /// Its first argument.
        from: String,
        /// Its second argument.
        to: String,
    },
    /// The rule under review or repair does not use this name.
    #[error("`{}` is not part of the rule", Escaped(name))]
    NotInRule {
        /// The name given.
        name: String,
    },
    /// The example already has the opposite answer.
    #[error("`{example}` was already answered {recorded}")]
    Contradiction {
        /// The example, escaped for display.
        example: String,
        /// The answer on record.
        recorded: Answer,
    },
    /// An index is past the last rule.
    #[error("there is no rule {index} among {len}")]
    NoSuchRule {
        /// The index given.
        index: usize,
        /// The number of rules.
        len: usize,
    },
    /// An index is past a rule's last step, or is 0, which is its seed.
    #[error("there is no step {index} in a rule of {len} steps")]
    NoSuchStep {
        /// The index given.
        index: usize,
        /// The number of steps.
        len: usize,
    },
    /// The seed was allowed no rules.
    #[error("the seed needs room for at least one rule")]
    ZeroRules,
    /// The variables that relations join have more than
    /// [`MAX_COMBINATIONS`](super::MAX_COMBINATIONS) to examine.
    #[error(
        "the variables linked to `{}` have more than {limit} combinations; set a pool first",
        Escaped(variable)
    )]
    TooManyCombinations {
        /// One of the variables.
        variable: String,
        /// The most combinations allowed.
        limit: usize,
    },
    /// The theory would have more than [`MAX_VARIABLES`](super::MAX_VARIABLES).
    #[error("there are more than {limit} variables")]
    TooManyVariables {
        /// The most variables allowed.
        limit: usize,
    },
    /// The theory would have more than [`MAX_RELATION_TREES`](super::MAX_RELATION_TREES).
    #[error("there are more than {limit} trees of relations")]
    TooManyRelationTrees {
        /// The most trees allowed.
        limit: usize,
    },
    /// The pool would hold more than [`MAX_EXAMPLES`](super::MAX_EXAMPLES).
    #[error("there are more than {limit} examples")]
    TooManyExamples {
        /// The most distinct examples allowed.
        limit: usize,
    },
    /// The learner would hold more than [`MAX_ANSWERS`](super::MAX_ANSWERS).
    #[error("there are more than {limit} answers")]
    TooManyAnswers {
        /// The most answers allowed.
        limit: usize,
    },
}

impl Error {
    pub(super) fn name_taken(name: &str) -> Self {
        taxonomy::Error::NameTaken { name: name.into() }.into()
    }
}
