//! Compares a faulty step's positives with its negatives, and proposes edits that part them.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::answers::Answers;
use super::example::Leaves;
use super::fault::Fault;
use super::rule::{Literal, meet};
use super::theory::Relation;
use super::{Edit, Rule, Theory};
use crate::Answer;
use crate::taxonomy::{Node, Taxonomy};

/// What the answers say of one variable in a step that went too far: the paper's lists of positive
/// and negative predicates.
///
/// If the variable separates the two sides, the lists hold the coarsest classes that do. Otherwise
/// they hold the values as answered. The previous rule's class counts as positive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contrast {
    /// The variable.
    pub variable: String,
    /// The classes or values of the examples answered yes.
    pub positive: Vec<String>,
    /// The classes or values of the examples answered no.
    pub negative: Vec<String>,
    /// Whether there are negatives, and this variable alone tells them from the positives.
    pub separates: bool,
}

/// The answers for the examples that a faulty step added.
pub(super) struct Evidence<'a> {
    theory: &'a Theory,
    rule: &'a Rule,
    previous: &'a Rule,
    positives: Vec<&'a Leaves>,
    negatives: Vec<&'a Leaves>,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(Fault { rule, previous, .. }: &'a Fault, answers: &'a Answers) -> Self {
        let added = |answer| (answers.with(answer)).filter(|e| rule.holds(e) && !previous.holds(e));
        Self {
            theory: &rule.theory,
            rule,
            previous,
            positives: added(Answer::Yes).collect(),
            negatives: added(Answer::No).collect(),
        }
    }

    pub(super) fn contrasts(&self) -> Vec<Contrast> {
        let variables = 0..self.theory.variables.len();
        variables.map(|v| self.contrast(v).0).collect()
    }

    /// The contrast, and the depth of its classes if it separates.
    fn contrast(&self, variable: usize) -> (Contrast, Option<usize>) {
        let taxonomy = &self.theory.taxonomies[variable];
        // An edit may have taken the previous class out of the rule's.
        let [class, earlier] = [self.rule, self.previous].map(|rule| rule.classes[variable]);
        let kept = meet(self.theory, variable, class, earlier);
        let positives = self.positives.iter().map(|example| example[variable]);
        let positives = positives.filter(|&leaf| !taxonomy.contains(earlier, leaf));
        let mut sides: Vec<_> = positives.chain(kept).map(|node| (node, true)).collect();
        sides.extend(self.negatives.iter().map(|e| (e[variable], false)));
        sides.sort_by_key(|&(node, belongs)| (taxonomy.leaf_span(node).start, !belongs));

        // From left to right, the two sides come closest between some pair of neighbours.
        let borders = || sides.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        let overlap = borders().any(|pair| taxonomy.contains(pair[0].0, pair[1].0));
        let forks = borders().map(|pair| taxonomy.common_ancestor(pair[0].0, pair[1].0));
        let deepest_fork = forks.map(|fork| taxonomy.depth(fork)).max();
        let depth = deepest_fork.filter(|_| !overlap).map(|depth| depth + 1);

        let list = |side: bool| {
            let nodes = sides.iter().filter(|&&(_, belongs)| belongs == side);
            lifted_names(
                taxonomy,
                nodes.map(|side| side.0),
                depth.unwrap_or(usize::MAX),
            )
        };
        let contrast = Contrast {
            variable: self.theory.variables[variable].clone(),
            positive: list(true),
            negative: list(false),
            separates: depth.is_some(),
        };
        (contrast, depth)
    }

    pub(super) fn proposals(&self) -> Vec<Edit> {
        if self.negatives.is_empty() {
            return Vec::new();
        }
        let name = self.unused_name();
        let mut edits = self.known_constraints();
        let mut moves = Vec::new();
        for (variable, &class) in self.rule.classes.iter().enumerate() {
            let (contrast, Some(depth)) = self.contrast(variable) else {
                continue;
            };
            let taxonomy = &self.theory.taxonomies[variable];
            let negative: HashSet<_> = contrast.negative.iter().collect();
            let mut rest = lifted_names(taxonomy, taxonomy.leaves(class).iter().copied(), depth);
            rest.retain(|name| !negative.contains(name));
            // The unclassified go with the negatives in the first, and the positives in the second.
            let differs = !rest.is_empty() && rest != contrast.positive;
            let clusters = std::iter::once(contrast.positive).chain(differs.then_some(rest));
            edits.extend(clusters.map(|members| Edit::cluster(&contrast.variable, &name, members)));
            if let Some(above) = taxonomy.parent(class).map(|above| taxonomy.name(above)) {
                moves.push(Edit::move_under(
                    &contrast.variable,
                    above,
                    &contrast.negative,
                ));
            }
        }
        edits.extend(moves);
        edits.extend(self.renamings(&name));
        edits.extend(self.new_links(&name));
        edits
    }

    fn unused_name(&self) -> String {
        let is_taken = |name: &str| {
            self.theory.check_relation_name(name).is_err()
                || self.theory.taxonomies.iter().any(|t| t.has_name(name))
        };
        let mut number = 1;
        while is_taken(&format!("new{number}")) {
            number += 1;
        }
        format!("new{number}")
    }

    /// The groups and relations that the theory has already, and that would do.
    fn known_constraints(&self) -> Vec<Edit> {
        let theory = self.theory;
        let separates = |literal: Literal| {
            self.positives.iter().all(|e| literal.holds(theory, e))
                && !self.negatives.iter().any(|e| literal.holds(theory, e))
        };
        let mut edits = Vec::new();
        for (variable, taxonomy) in theory.taxonomies.iter().enumerate() {
            for (index, group) in taxonomy.groups().iter().enumerate() {
                let mut kept = taxonomy.leaves(self.previous.classes[variable]).iter();
                if separates(Literal::Group { variable, index })
                    && kept.all(|&leaf| taxonomy.in_group(group, leaf))
                {
                    edits.push(Edit::require_class(
                        &theory.variables[variable],
                        group.name(),
                    ));
                }
            }
        }
        let linked = self.positives.first().map(|e| theory.relations_of(e));
        for relation in linked.into_iter().flatten() {
            let kept = theory.arguments_in(relation.family, &self.previous.classes);
            if separates(Literal::Relation(relation)) && theory.joins(relation, kept) {
                edits.push(Edit::require_relation(theory.relation_name(relation)));
            }
        }
        edits
    }

    fn renamings(&self, name: &str) -> Vec<Edit> {
        let theory = self.theory;
        let renaming = |(slot, &literal): (usize, &Literal)| {
            let Literal::Relation(relation @ Relation { family, node }) = literal else {
                return None;
            };
            let earlier = match self.previous.constraints.get(slot) {
                Some(Literal::Relation(earlier)) => earlier.node,
                _ => node,
            };
            let family = &theory.families[family];
            let [x, y] = family.variables;
            let is_kept =
                |link| family.tree.contains(node, link) && family.tree.contains(earlier, link);
            let narrow = |v, end| meet(theory, v, end, self.previous.classes[v]);
            let links = family.links().filter(|&(link, _)| is_kept(link));
            let kept = links.filter_map(|(_, [from, to])| Some([narrow(x, from)?, narrow(y, to)?]));
            let pairs = self.separating_pairs([x, y], kept.collect())?;
            Some(Edit::rename(theory.relation_name(relation), name, pairs))
        };
        let constraints = self.rule.constraints.iter().enumerate();
        constraints.filter_map(renaming).collect()
    }

    fn new_links(&self, name: &str) -> Vec<Edit> {
        let (variables, kept) = (&self.theory.variables, &self.previous.classes);
        let pairs = (0..variables.len()).flat_map(|y| (0..y).map(move |x| [x, y]));
        let links = pairs.filter_map(|[x, y]| {
            let pairs = self.separating_pairs([x, y], [[kept[x], kept[y]]].into())?;
            Some(Edit::link(name, &variables[x], &variables[y], pairs))
        });
        links.collect()
    }

    /// The pairs of `kept` and those of the positives, unless they take in a negative.
    fn separating_pairs(
        &self,
        [x, y]: [usize; 2],
        kept: BTreeSet<[Node; 2]>,
    ) -> Option<Vec<(&'a str, &'a str)>> {
        let (xs, ys) = (&self.theory.taxonomies[x], &self.theory.taxonomies[y]);
        let is_kept = |&[a, b]: &[Node; 2]| {
            (kept.iter()).any(|&[from, to]| xs.contains(from, a) && ys.contains(to, b))
        };
        let negatives: HashSet<_> = self.negatives.iter().map(|e| [e[x], e[y]]).collect();
        let positives = self.positives.iter().map(|e| [e[x], e[y]]);
        let positives: BTreeSet<_> = positives.filter(|pair| !is_kept(pair)).collect();
        let overlap = (negatives.iter()).any(|pair| positives.contains(pair) || is_kept(pair));
        let pairs = kept.iter().chain(&positives);
        (!overlap).then(|| pairs.map(|&[a, b]| (xs.name(a), ys.name(b))).collect())
    }
}

/// The names of the ancestors at `depth` of `nodes`, which run from left to right.
pub(super) fn lifted_names(
    taxonomy: &Taxonomy,
    nodes: impl Iterator<Item = Node>,
    depth: usize,
) -> Vec<String> {
    let mut nodes: Vec<_> = nodes.map(|node| taxonomy.lift(node, depth)).collect();
    nodes.dedup();
    nodes.into_iter().map(|n| taxonomy.name(n).into()).collect()
}
