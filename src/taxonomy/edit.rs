//! Changes to a built taxonomy. None of them removes or renumbers a node.

use std::sync::Arc;

use super::tree::{Entry, Tree};
use super::{Error, Group, Node, Taxonomy};

impl Taxonomy {
    /// Inserts the class `name` between `members` and the parent that they share.
    ///
    /// # Errors
    ///
    /// The name is taken, or the members are unknown, missing or not siblings.
    pub fn add_class(
        &mut self,
        name: &str,
        members: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Node, Error> {
        let members = self.members_of_new(name, members)?;
        let parent = self.shared_parent(&members);
        let parent = parent.ok_or_else(|| Error::NotSiblings { name: name.into() })?;
        self.insert(name, parent, &members)
    }

    /// Adds a [`Group`].
    ///
    /// # Errors
    ///
    /// The name is taken, or the members are unknown or missing.
    pub fn add_group(
        &mut self,
        name: &str,
        members: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Error> {
        let mut members = self.members_of_new(name, members)?;
        members.sort_unstable();
        members.dedup();
        let name = Arc::<str>::from(name);
        self.group_indices.insert(name.clone(), self.groups.len());
        self.groups.push(Group { name, members });
        Ok(())
    }

    /// Makes `nodes`, with all that is under them, children of the class `parent`.
    ///
    /// # Errors
    ///
    /// A name is unknown, or `parent` is a value or is among the nodes that would move.
    pub fn move_under(
        &mut self,
        parent: &str,
        nodes: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Error> {
        let class = self.find(parent)?;
        let mut entries = self.tree.entries().to_vec();
        for node in self.find_all(nodes)? {
            if self.contains(node, class) {
                let name = self.name(node).into();
                return Err(Error::Cycle { name });
            }
            entries[node.index()].parent = Some(class);
        }
        if self.is_leaf(class) {
            let name = parent.into();
            return Err(Error::NotAClass { name });
        }
        self.tree = Tree::new(entries);
        Ok(())
    }

    /// The parent of all of `nodes`, if they have the same one.
    pub(crate) fn shared_parent(&self, nodes: &[Node]) -> Option<Node> {
        let parent = self.parent(*nodes.first()?)?;
        let shared = nodes.iter().all(|&node| self.parent(node) == Some(parent));
        shared.then_some(parent)
    }

    /// Adds a node with an unused `name` under `parent` and over `children`.
    pub(crate) fn insert(
        &mut self,
        name: &str,
        parent: Node,
        children: &[Node],
    ) -> Result<Node, Error> {
        let node = self.names.push(name)?;
        let mut entries = self.tree.entries().to_vec();
        entries[parent.index()].is_class = true;
        entries.push(Entry {
            parent: Some(parent),
            is_class: !children.is_empty(),
        });
        for child in children {
            entries[child.index()].parent = Some(node);
        }
        self.tree = Tree::new(entries);
        Ok(node)
    }

    fn members_of_new(
        &self,
        name: &str,
        members: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Node>, Error> {
        match self.find_all(members)? {
            _ if self.has_name(name) => Err(Error::NameTaken { name: name.into() }),
            members if members.is_empty() => Err(Error::NoMembers { name: name.into() }),
            members => Ok(members),
        }
    }
}
