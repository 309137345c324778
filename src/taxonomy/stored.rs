//! The saved form of a taxonomy.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Error, Node, Taxonomy};
use crate::saved::Saved;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    /// Each node with its parent, in the order that numbers them.
    nodes: Vec<(String, Option<String>)>,
    /// The childless nodes that are not values.
    empty_classes: Vec<String>,
    groups: Vec<(String, Vec<String>)>,
}

impl Saved for Stored {
    const FORMAT: &'static str = "coverset.taxonomy";
}

impl Stored {
    fn restore(self) -> Result<Taxonomy, Error> {
        // Stricter than the builder: each name must be listed, and only once.
        let mut builder = Taxonomy::builder();
        for (name, _) in &self.nodes {
            if builder.names.get(name).is_some() {
                return Err(Error::NameTaken { name: name.clone() });
            }
            builder.intern(name)?;
        }
        let parents = self
            .nodes
            .iter()
            .filter_map(|(name, p)| Some((p.as_ref()?, Some(name))));
        for (class, child) in parents.chain(self.empty_classes.iter().map(|name| (name, None))) {
            if builder.names.get(class).is_none() {
                return Err(Error::UnknownName {
                    name: class.clone(),
                });
            }
            builder = builder.class(class, child);
        }
        for (name, members) in self.groups {
            builder = builder.group(name, members);
        }
        builder.build()
    }
}

impl Serialize for Taxonomy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |node: Node| self.name(node).to_owned();
        let is_empty = |&node: &Node| !self.is_leaf(node) && self.children(node).next().is_none();
        let nodes = self.nodes().map(|n| (name(n), self.parent(n).map(name)));
        let groups = self.groups.iter().map(|group| {
            let members = group.members.iter().copied().map(name);
            (group.name().to_owned(), members.collect())
        });
        let stored = Stored {
            nodes: nodes.collect(),
            empty_classes: self.nodes().filter(is_empty).map(name).collect(),
            groups: groups.collect(),
        };
        stored.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Taxonomy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::load(deserializer)?
            .restore()
            .map_err(D::Error::custom)
    }
}
