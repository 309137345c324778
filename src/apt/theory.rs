//! The variables, classes and relations that rules are written in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::example::Leaves;
use super::{Error, Example, MAX_RELATION_TREES, MAX_VARIABLES};
use crate::taxonomy::{Node, Taxonomy};

/// Variables, each with a taxonomy of its values, and optionally relations between them.
///
/// A relation is declared by *links* between classes, and holds of everything under them. Relations
/// form trees too: whatever `edits` a file also `handles` it.
///
/// ```
/// use coverset::apt::Theory;
/// use coverset::taxonomy::Taxonomy;
///
/// let files = Taxonomy::from_rows([vec!["c", "text", "file"], vec!["png", "file"]])?;
/// let programs = Taxonomy::from_pairs([("vim", "program"), ("less", "program")])?;
/// let relations = Taxonomy::from_pairs([("edits", "handles"), ("shows", "handles")])?;
///
/// let mut theory = Theory::new([("file", files), ("program", programs)])?;
/// theory.add_relations("program", "file", relations)?;
/// theory.add_link("edits", "vim", "text")?;
/// assert_eq!(theory.explanations(["c", "vim"])?, ["edits"]);
/// assert!(theory.explanations(["png", "vim"])?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theory {
    pub(super) variables: Arc<[String]>,
    pub(super) taxonomies: Vec<Arc<Taxonomy>>,
    pub(super) families: Vec<Arc<Family>>,
}

/// A tree of relations between two variables, with its links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Family {
    pub(super) variables: [usize; 2],
    pub(super) tree: Taxonomy,
    /// From first argument to second argument to the relations that link the two.
    links: BTreeMap<Node, BTreeMap<Node, BTreeSet<Node>>>,
}

impl Family {
    /// Each link's relation and arguments.
    pub(super) fn links(&self) -> impl Iterator<Item = (Node, [Node; 2])> {
        self.links.iter().flat_map(|(&from, targets)| {
            targets.iter().flat_map(move |(&to, relations)| {
                relations.iter().map(move |&node| (node, [from, to]))
            })
        })
    }
}

/// A node in one of a theory's trees of relations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relation {
    pub(super) family: usize,
    pub(super) node: Node,
}

impl Theory {
    /// A theory of named variables. Examples list their values in this order.
    ///
    /// # Errors
    ///
    /// There are no variables or more than [`MAX_VARIABLES`], or two have one name.
    pub fn new(
        variables: impl IntoIterator<Item = (impl Into<String>, Taxonomy)>,
    ) -> Result<Self, Error> {
        let (mut names, mut taxonomies) = (Vec::new(), Vec::new());
        for (name, taxonomy) in variables {
            let name: String = name.into();
            if names.len() == MAX_VARIABLES {
                return Err(Error::TooManyVariables {
                    limit: MAX_VARIABLES,
                });
            }
            if names.contains(&name) {
                return Err(Error::name_taken(&name));
            }
            names.push(name);
            taxonomies.push(Arc::new(taxonomy));
        }
        if names.is_empty() {
            return Err(Error::NoVariables);
        }
        Ok(Self {
            variables: names.into(),
            taxonomies,
            families: Vec::new(),
        })
    }

    /// Declares a tree of relations from the variable `from` to the variable `to`.
    ///
    /// A lone relation is a tree of one node: `Taxonomy::from_rows([["owns"]])`.
    ///
    /// # Errors
    ///
    /// A variable is unknown, a relation's name is taken, or there are [`MAX_RELATION_TREES`].
    pub fn add_relations(&mut self, from: &str, to: &str, tree: Taxonomy) -> Result<(), Error> {
        if self.families.len() == MAX_RELATION_TREES {
            return Err(Error::TooManyRelationTrees {
                limit: MAX_RELATION_TREES,
            });
        }
        let variables = [self.variable(from)?, self.variable(to)?];
        for node in tree.nodes() {
            self.check_relation_name(tree.name(node))?;
        }
        self.families.push(Arc::new(Family {
            variables,
            tree,
            links: BTreeMap::new(),
        }));
        Ok(())
    }

    /// Says that `relation` holds from everything at or under `from` to everything at or under `to`.
    ///
    /// # Errors
    ///
    /// A name is unknown.
    pub fn add_link(&mut self, relation: &str, from: &str, to: &str) -> Result<(), Error> {
        let Relation { family, node } = self.relation(relation)?;
        let [from, to] = self.arguments(family, from, to)?;
        let links = &mut Arc::make_mut(&mut self.families[family]).links;
        let relations = links.entry(from).or_default().entry(to).or_default();
        relations.insert(node);
        Ok(())
    }

    /// The names of the variables.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// The taxonomy of `variable`, if there is such a variable.
    pub fn taxonomy(&self, variable: &str) -> Option<&Taxonomy> {
        Some(&self.taxonomies[self.variable(variable).ok()?])
    }

    /// Each link, as the three names that [`add_link`](Self::add_link) takes.
    pub fn links(&self) -> impl Iterator<Item = [&str; 3]> {
        self.families.iter().flat_map(|f| self.named_links(f))
    }

    /// The relations whose links join the values of `example`. Any of them may be why the example
    /// belongs: pass those that are to [`Apt::add_explanation`](super::Apt::add_explanation).
    ///
    /// # Errors
    ///
    /// `example` is not an example of this theory.
    pub fn explanations(
        &self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<String>, Error> {
        let relations = self.relations_of(&self.leaves(example)?).into_iter();
        Ok(relations.map(|r| self.relation_name(r).into()).collect())
    }

    pub(super) fn named_links<'a>(
        &'a self,
        family: &'a Family,
    ) -> impl Iterator<Item = [&'a str; 3]> {
        let [xs, ys] = family.variables.map(|v| &self.taxonomies[v]);
        (family.links()).map(|(node, [a, b])| [family.tree.name(node), xs.name(a), ys.name(b)])
    }

    pub(super) fn variable(&self, name: &str) -> Result<usize, Error> {
        let index = self.variables.iter().position(|known| known == name);
        index.ok_or_else(|| Error::UnknownVariable { name: name.into() })
    }

    pub(super) fn relation(&self, name: &str) -> Result<Relation, Error> {
        let found = self.families.iter().enumerate().find_map(|(family, f)| {
            let node = f.tree.node(name)?;
            Some(Relation { family, node })
        });
        found.ok_or_else(|| Error::UnknownRelation { name: name.into() })
    }

    pub(super) fn relation_name(&self, relation: Relation) -> &str {
        self.families[relation.family].tree.name(relation.node)
    }

    pub(super) fn check_relation_name(&self, name: &str) -> Result<(), Error> {
        if self.families.iter().any(|f| f.tree.has_name(name)) {
            return Err(Error::name_taken(name));
        }
        Ok(())
    }

    /// Looks up two names in the taxonomies that `family` joins.
    pub(super) fn arguments(
        &self,
        family: usize,
        from: &str,
        to: &str,
    ) -> Result<[Node; 2], Error> {
        let [x, y] = self.families[family].variables;
        Ok([self.taxonomies[x].find(from)?, self.taxonomies[y].find(to)?])
    }

    /// The values that `example` has for the variables that `family` joins.
    pub(super) fn arguments_in(&self, family: usize, example: &[Node]) -> [Node; 2] {
        self.families[family].variables.map(|v| example[v])
    }

    /// Whether `relation` holds of everything under the two nodes, by one link.
    pub(super) fn joins(&self, relation: Relation, arguments: [Node; 2]) -> bool {
        let tree = &self.families[relation.family].tree;
        (self.inherited(relation.family, arguments)).any(|node| tree.contains(relation.node, node))
    }

    /// Refuses two nodes that `relation` does not link.
    pub(super) fn check_link(
        &self,
        relation: Relation,
        [from, to]: [Node; 2],
    ) -> Result<(), Error> {
        if self.joins(relation, [from, to]) {
            return Ok(());
        }
        let [x, y] = self.families[relation.family].variables;
        Err(Error::NotLinked {
            relation: self.relation_name(relation).into(),
            from: self.taxonomies[x].name(from).into(),
            to: self.taxonomies[y].name(to).into(),
        })
    }

    /// The relations of the links that `example` inherits.
    pub(super) fn relations_of(&self, example: &[Node]) -> BTreeSet<Relation> {
        let of_family = |family| {
            let nodes = self.inherited(family, self.arguments_in(family, example));
            nodes.map(move |node| Relation { family, node })
        };
        (0..self.families.len()).flat_map(of_family).collect()
    }

    fn inherited(&self, family: usize, [from, to]: [Node; 2]) -> impl Iterator<Item = Node> {
        let family = &self.families[family];
        let [x, y] = family.variables.map(|v| &*self.taxonomies[v]);
        let targets = entries_above(&family.links, x, from);
        (targets
            .flat_map(move |targets| entries_above(targets, y, to))
            .flatten())
        .copied()
    }

    pub(super) fn check_length(&self, found: usize) -> Result<(), Error> {
        match self.variables.len() {
            expected if expected == found => Ok(()),
            expected => Err(Error::WrongLength { found, expected }),
        }
    }

    pub(super) fn leaves(
        &self,
        example: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Leaves, Error> {
        let values: Vec<_> = example.into_iter().collect();
        self.check_length(values.len())?;
        let leaves = values.iter().enumerate().map(|(variable, value)| {
            let value = value.as_ref();
            (self.taxonomies[variable].leaf(value)).ok_or_else(|| Error::UnknownValue {
                variable: self.variables[variable].clone(),
                value: value.into(),
            })
        });
        leaves.collect()
    }

    pub(super) fn example(&self, leaves: &[Node]) -> Example {
        let values = self.taxonomies.iter().zip(leaves);
        Example {
            values: values.map(|(t, &leaf)| t.value(leaf).into()).collect(),
            variables: self.variables.clone(),
        }
    }
}

/// The entries of `map` whose keys contain `node`, found by the shorter of two walks.
fn entries_above<'a, V>(
    map: &'a BTreeMap<Node, V>,
    taxonomy: &'a Taxonomy,
    node: Node,
) -> impl Iterator<Item = &'a V> {
    let (climb, scan) = if taxonomy.depth(node) < map.len() {
        (usize::MAX, 0)
    } else {
        (0, usize::MAX)
    };
    let climbed = (taxonomy.ancestors(node).take(climb)).filter_map(|above| map.get(&above));
    let scanned = (map.iter().take(scan)).filter(move |&(&key, _)| taxonomy.contains(key, node));
    climbed.chain(scanned.map(|(_, value)| value))
}
