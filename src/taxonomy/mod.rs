//! Trees of named classes, with groups that cut across them.
//!
//! The leaves of a [`Taxonomy`] are values, and each node above them is the class of the values
//! under it. A [`Group`] names a set of nodes that no single class holds.
//!
//! ```
//! use coverset::taxonomy::Taxonomy;
//!
//! let files = Taxonomy::builder()
//!     .class("file", ["text", "png"])
//!     .class("text", ["c", "svg"])
//!     .group("image", ["svg", "png"])
//!     .build()?;
//!
//! let [c, svg] = ["c", "svg"].map(|name| files.node(name).unwrap());
//! assert_eq!(files.name(files.common_ancestor(c, svg)), "text");
//! assert!(files.in_group(files.group("image").unwrap(), svg));
//! # Ok::<(), coverset::taxonomy::Error>(())
//! ```

mod builder;
mod edit;
mod error;
#[cfg(feature = "serde")]
mod stored;
mod tree;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

pub use builder::Builder;
pub use error::Error;
use tree::Tree;

/// The most nodes in a taxonomy. Depth and width have no limit of their own.
pub const MAX_NODES: usize = 4_000_000;

/// Ends the name of the leaf that stands for a class which is also a value.
const ITSELF: &str = " (itself)";

/// A class or a value of one [`Taxonomy`]. It stays valid when that taxonomy is edited.
///
/// As with an index, passing it to another taxonomy gives a meaningless result or a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A named set of nodes, which may lie anywhere in their [`Taxonomy`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    name: Arc<str>,
    members: Vec<Node>,
}

impl Group {
    /// The group's name, which no node or other group has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The nodes that were listed, in ascending order. Everything under them is in the group too.
    pub fn members(&self) -> &[Node] {
        &self.members
    }
}

/// A tree of uniquely named nodes. Siblings keep the order in which they were first named.
///
/// Building and editing take time linear in the number of nodes, and nothing recurses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taxonomy {
    names: Names,
    tree: Tree,
    groups: Vec<Group>,
    group_indices: HashMap<Arc<str>, usize>,
}

impl Taxonomy {
    /// Starts a taxonomy that is written out in code.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Builds a taxonomy from `(child, parent)` pairs, in any order.
    ///
    /// # Errors
    ///
    /// As for [`Builder::build`].
    pub fn from_pairs(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Error> {
        let add = |builder: Builder, (child, parent)| builder.class(parent, [child]).checked();
        pairs.into_iter().try_fold(Self::builder(), add)?.build()
    }

    /// Builds a taxonomy from rows that each run from a value up to the root.
    ///
    /// Rows may differ in length, or repeat a name to pad it out.
    ///
    /// ```
    /// use coverset::taxonomy::Taxonomy;
    ///
    /// let csv = "Peru;America;*\nChad;Africa;*\nMali;Africa;*";
    /// let countries = Taxonomy::from_rows(csv.lines().map(|line| line.split(';')))?;
    /// assert_eq!(countries.leaves(countries.node("Africa").unwrap()).len(), 2);
    /// # Ok::<(), coverset::taxonomy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Builder::build`].
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, Error> {
        let add = |builder: Builder, row| builder.row(row).checked();
        rows.into_iter().try_fold(Self::builder(), add)?.build()
    }

    /// The node that is above all others.
    pub fn root(&self) -> Node {
        self.tree.root()
    }

    /// Every node, in the order in which they were first named.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        (0..self.names.list.len() as u32).map(Node)
    }

    /// The node called `name`.
    pub fn node(&self, name: &str) -> Option<Node> {
        self.names.get(name)
    }

    /// The name of `node`.
    pub fn name(&self, node: Node) -> &str {
        self.names.of(node)
    }

    /// The leaf that stands for `value`: the leaf of that name, or the own leaf of a class that is
    /// [also a value](Builder::value).
    pub fn leaf(&self, value: &str) -> Option<Node> {
        let node = self.node(value)?;
        if self.is_leaf(node) {
            return Some(node);
        }
        let own = self.node(&format!("{value}{ITSELF}"));
        own.filter(|&own| self.is_leaf(own))
    }

    /// The value that `leaf` stands for. This is the inverse of [`leaf`](Self::leaf).
    pub fn value(&self, leaf: Node) -> &str {
        let name = self.name(leaf);
        let class = name.strip_suffix(ITSELF);
        class
            .filter(|class| self.leaf(class) == Some(leaf))
            .unwrap_or(name)
    }

    /// Whether `node` is a value. A class stays a class when its last child is moved away.
    pub fn is_leaf(&self, node: Node) -> bool {
        self.leaves(node) == [node]
    }

    /// The class directly above `node`, unless it is the root.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.tree.parent(node)
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The nodes directly under `node`.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.tree.children(node)
    }

    /// The values at or under `node`, from left to right.
    pub fn leaves(&self, node: Node) -> &[Node] {
        &self.tree.leaves()[self.tree.leaf_span(node)]
    }

    /// How far `node` is below the root.
    pub fn depth(&self, node: Node) -> usize {
        self.tree.depth(node)
    }

    /// Whether `node` is at or under `class`, in constant time.
    pub fn contains(&self, class: Node, node: Node) -> bool {
        self.tree.contains(class, node)
    }

    /// The lowest node that contains both `a` and `b`, in time logarithmic in the depth.
    pub fn common_ancestor(&self, a: Node, b: Node) -> Node {
        self.tree.climb(a, |above| self.contains(above, b))
    }

    /// Every group, in the order in which they were added.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The group called `name`.
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.group_index(name).map(|index| &self.groups[index])
    }

    /// Whether `node` is at or under a member of `group`.
    pub fn in_group(&self, group: &Group, node: Node) -> bool {
        let members = &group.members;
        if self.depth(node) < members.len() {
            (self.ancestors(node)).any(|above| members.binary_search(&above).is_ok())
        } else {
            members.iter().any(|&member| self.contains(member, node))
        }
    }

    /// The ancestor of `node` at `depth`, or `node` itself if it is not that deep.
    pub(crate) fn lift(&self, node: Node, depth: usize) -> Node {
        self.tree.climb(node, |above| self.depth(above) <= depth)
    }

    /// Where the leaves of `node` lie among those of the root.
    pub(crate) fn leaf_span(&self, node: Node) -> Range<usize> {
        self.tree.leaf_span(node)
    }

    pub(crate) fn group_index(&self, name: &str) -> Option<usize> {
        self.group_indices.get(name).copied()
    }

    /// Whether a node or a group is called `name`.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.node(name).is_some() || self.group(name).is_some()
    }

    pub(crate) fn find(&self, name: &str) -> Result<Node, Error> {
        (self.node(name)).ok_or_else(|| Error::UnknownName { name: name.into() })
    }

    pub(crate) fn find_all(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Node>, Error> {
        let names = names.into_iter();
        names.map(|name| self.find(name.as_ref())).collect()
    }
}

/// The two-way map between nodes and their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Names {
    list: Vec<Arc<str>>,
    nodes: HashMap<Arc<str>, Node>,
}

impl Names {
    fn get(&self, name: &str) -> Option<Node> {
        self.nodes.get(name).copied()
    }

    fn of(&self, node: Node) -> &str {
        &self.list[node.index()]
    }

    /// Adds a name that is not there yet.
    fn push(&mut self, name: &str) -> Result<Node, Error> {
        if self.list.len() == MAX_NODES {
            return Err(Error::TooManyNodes { limit: MAX_NODES });
        }
        let (name, node) = (Arc::<str>::from(name), Node(self.list.len() as u32));
        self.nodes.insert(name.clone(), node);
        self.list.push(name);
        Ok(node)
    }
}
