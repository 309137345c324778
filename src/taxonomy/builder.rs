//! Collects a taxonomy's entries, and checks that they form a tree.

use hashbrown::HashMap;

use super::tree::{Entry, Tree, preorder};
use super::{Error, ITSELF, Names, Node, Taxonomy};

/// Collects the entries of a [`Taxonomy`], in any order. [`build`](Self::build) reports the first
/// faulty one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    pub(super) names: Names,
    entries: Vec<Entry>,
    values: Vec<Node>,
    groups: Vec<(String, Vec<String>)>,
    error: Option<Error>,
}

impl Builder {
    /// Puts `children` directly under the class `name`.
    pub fn class(
        self,
        name: impl AsRef<str>,
        children: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.attempt(|builder| {
            let class = builder.intern(name.as_ref())?;
            builder.entries[class.index()].is_class = true;
            children.into_iter().try_for_each(|child| {
                let child = builder.intern(child.as_ref())?;
                builder.attach(child, class)
            })
        })
    }

    /// Says that `name` is a value even if it has children, as the media type `text/plain` is.
    ///
    /// Such a class gets a leaf of its own, called `text/plain (itself)`.
    pub fn value(self, name: impl AsRef<str>) -> Self {
        self.row([name])
    }

    /// Adds a [`Group`](super::Group).
    pub fn group(
        mut self,
        name: impl Into<String>,
        members: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let members = members.into_iter().map(Into::into).collect();
        self.groups.push((name.into(), members));
        self
    }

    /// Checks the entries and builds the taxonomy.
    ///
    /// # Errors
    ///
    /// Names the entry at fault if there is a cycle, a second parent, a second root, or a group
    /// with an unknown member or a taken name.
    pub fn build(mut self) -> Result<Taxonomy, Error> {
        self = self.checked()?;
        for value in std::mem::take(&mut self.values) {
            if self.entries[value.index()].is_class {
                let own = self.intern(&format!("{}{ITSELF}", self.names.of(value)))?;
                self.attach(own, value)?;
            }
        }
        self.check_shape()?;
        let mut taxonomy = Taxonomy {
            names: self.names,
            tree: Tree::new(self.entries),
            groups: Vec::new(),
            group_indices: HashMap::new(),
        };
        for (name, members) in self.groups {
            taxonomy.add_group(&name, members)?;
        }
        Ok(taxonomy)
    }

    /// Adds a value and the classes above it.
    pub(super) fn row(self, row: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.attempt(|builder| {
            let mut below = None;
            for name in row {
                let node = builder.intern(name.as_ref())?;
                match below.replace(node) {
                    None => builder.values.push(node),
                    Some(child) if child != node => builder.attach(child, node)?,
                    Some(_) => {}
                }
            }
            Ok(())
        })
    }

    /// The first error so far, if there is one.
    pub(super) fn checked(mut self) -> Result<Self, Error> {
        self.error.take().map_or(Ok(self), Err)
    }

    fn attempt(mut self, add: impl FnOnce(&mut Self) -> Result<(), Error>) -> Self {
        if self.error.is_none() {
            self.error = add(&mut self).err();
        }
        self
    }

    pub(super) fn intern(&mut self, name: &str) -> Result<Node, Error> {
        if let Some(node) = self.names.get(name) {
            return Ok(node);
        }
        let node = self.names.push(name)?;
        self.entries.push(Entry::default());
        Ok(node)
    }

    fn attach(&mut self, child: Node, parent: Node) -> Result<(), Error> {
        self.entries[parent.index()].is_class = true;
        match self.entries[child.index()].parent.replace(parent) {
            Some(first) if first != parent => Err(Error::SecondParent {
                child: self.names.of(child).into(),
                first: self.names.of(first).into(),
                second: self.names.of(parent).into(),
            }),
            _ => Ok(()),
        }
    }

    fn check_shape(&self) -> Result<(), Error> {
        let name = |index: usize| self.names.list[index].to_string();
        let mut seen = vec![false; self.entries.len()];
        for node in preorder(&self.entries) {
            seen[node.index()] = true;
        }
        // No root is above this node, so climbing from it comes round to a node on a cycle.
        if let Some(mut index) = seen.iter().position(|seen| !seen) {
            while !std::mem::replace(&mut seen[index], true) {
                index = self.entries[index].parent.map_or(index, Node::index);
            }
            return Err(Error::Cycle { name: name(index) });
        }
        let mut roots = (0..seen.len()).filter(|&index| self.entries[index].parent.is_none());
        match (roots.next(), roots.next()) {
            (None, _) => Err(Error::Empty),
            (Some(_), None) => Ok(()),
            (Some(first), Some(second)) => Err(Error::SecondRoot {
                first: name(first),
                second: name(second),
            }),
        }
    }
}
