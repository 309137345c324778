//! Why a taxonomy could not be built or edited.

use crate::Escaped;

/// An entry or an edit that a taxonomy refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no entries.
    #[error("a taxonomy needs at least one node")]
    Empty,
    /// A node is, or would be, its own ancestor.
    #[error("`{}` would be under itself", Escaped(name))]
    Cycle {
        /// A node on the cycle.
        name: String,
    },
    /// A node was given two parents.
    #[error(
        "`{}` has two parents, `{}` and `{}`; keep one, and make the other a group",
        Escaped(child),
        Escaped(first),
        Escaped(second)
    )]
    SecondParent {
        /// The node.
        child: String,
        /// The parent that it was given first.
        first: String,
        /// The other parent.
        second: String,
    },
    /// More than one node has no parent, as happens when a parent's name is misspelt.
    #[error(
        "`{}` and `{}` both have no parent, but a taxonomy has one root",
        Escaped(first),
        Escaped(second)
    )]
    SecondRoot {
        /// The first node without a parent.
        first: String,
        /// The next one.
        second: String,
    },
    /// No node has this name.
    #[error("no class or value is called `{}`", Escaped(name))]
    UnknownName {
        /// The name given.
        name: String,
    },
    /// A node or a group has this name already.
    #[error("the name `{}` is taken", Escaped(name))]
    NameTaken {
        /// The name given.
        name: String,
    },
    /// A new class or group was given no members.
    #[error("`{}` has no members", Escaped(name))]
    NoMembers {
        /// The class or group.
        name: String,
    },
    /// The members of a new class do not share a parent.
    #[error("the members of `{}` are not children of one class", Escaped(name))]
    NotSiblings {
        /// The new class.
        name: String,
    },
    /// A value was named where a class is needed.
    #[error("`{}` is a value, so nothing can go under it", Escaped(name))]
    NotAClass {
        /// The value.
        name: String,
    },
    /// There are more than [`MAX_NODES`](super::MAX_NODES) nodes.
    #[error("there are more than {limit} nodes")]
    TooManyNodes {
        /// The most nodes allowed.
        limit: usize,
    },
}
