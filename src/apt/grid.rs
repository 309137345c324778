//! Splits all examples into a few blocks that given literals cannot tell apart, so that nothing has
//! to visit the product of the leaves.
//!
//! Variables that no relation joins are independent, and get a grid each. Along a variable, the
//! leaves are cut only where a class, group or link begins or ends.

use std::sync::Arc;

use super::example::Leaves;
use super::rule::Literal;
use super::{Error, MAX_COMBINATIONS, Rule, Theory};
use crate::taxonomy::{Node, Taxonomy};

/// The caller's own examples, without repeats.
pub(super) type Pool = Arc<[Leaves]>;

/// The values of some variables, in numbered blocks.
#[derive(Clone, Debug)]
pub(super) enum Grid {
    /// All variables. Each example is a block.
    Pool(Pool),
    /// A block is one stretch of leaves on each axis.
    Product(Vec<Axis>),
}

#[derive(Clone, Debug)]
pub(super) struct Axis {
    variable: usize,
    taxonomy: Arc<Taxonomy>,
    /// Where each stretch begins among the leaves, then where the last one ends.
    cuts: Vec<usize>,
}

/// Literals, with the theory to read them in.
pub(super) type View<'a> = (&'a Theory, &'a [Literal]);

impl Grid {
    /// Grids that share out the variables, in whose blocks every literal of `views` is constant.
    /// The first view's theory orders the leaves, and the others are edits of it.
    pub(super) fn split(views: &[View], pool: Option<&Pool>) -> Vec<Self> {
        if let Some(pool) = pool {
            return vec![Self::Pool(pool.clone())];
        }
        let axes = |variables: Vec<usize>| variables.into_iter().map(|v| Axis::new(v, views));
        let components = components(views).into_iter();
        components
            .map(|c| Self::Product(axes(c).collect()))
            .collect()
    }

    /// Whether this grid holds the variables of `literal`.
    pub(super) fn decides(&self, theory: &Theory, literal: Literal) -> bool {
        let (variable, _) = literal.variables(theory);
        match self {
            Self::Pool(_) => true,
            Self::Product(axes) => axes.iter().any(|axis| axis.variable == variable),
        }
    }

    pub(super) fn blocks(&self) -> usize {
        match self {
            Self::Pool(pool) => pool.len(),
            Self::Product(axes) => axes.iter().map(Axis::stretches).product(),
        }
    }

    /// The number of examples in `block`, which saturates.
    pub(super) fn size(&self, block: usize) -> u128 {
        match self {
            Self::Pool(_) => 1,
            Self::Product(axes) => stretches(axes, block)
                .map(|(_, leaves)| leaves.len() as u128)
                .fold(1, u128::saturating_mul),
        }
    }

    /// Sets this grid's variables in `example` to the member of `block` at `offset`.
    pub(super) fn fill(&self, block: usize, mut offset: usize, example: &mut [Node]) {
        match self {
            Self::Pool(pool) => example.copy_from_slice(&pool[block]),
            Self::Product(axes) => {
                for (variable, leaves) in stretches(axes, block) {
                    example[variable] = leaves[take_digit(&mut offset, leaves.len())];
                }
            }
        }
    }
}

/// Removes and returns the lowest digit of a mixed-radix number.
pub(super) fn take_digit(number: &mut usize, radix: usize) -> usize {
    let digit = *number % radix;
    *number /= radix;
    digit
}

/// The leaves of `block` for each variable, from the last, which varies fastest.
fn stretches(axes: &[Axis], mut block: usize) -> impl Iterator<Item = (usize, &[Node])> {
    axes.iter().rev().map(move |axis| {
        let stretch = take_digit(&mut block, axis.stretches());
        let span = axis.cuts[stretch]..axis.cuts[stretch + 1];
        (axis.variable, &all_leaves(&axis.taxonomy)[span])
    })
}

fn all_leaves(taxonomy: &Taxonomy) -> &[Node] {
    taxonomy.leaves(taxonomy.root())
}

impl Axis {
    fn new(variable: usize, views: &[View]) -> Self {
        let taxonomy = views[0].0.taxonomies[variable].clone();
        let leaves = all_leaves(&taxonomy);
        let mut cuts = vec![0, leaves.len()];
        for &(theory, literals) in views {
            let own = &theory.taxonomies[variable];
            let nodes = mentioned(variable, (theory, literals));
            let spans = nodes.iter().map(|&node| own.leaf_span(node));
            // Nested classes give two sorted runs, which the stable sort below merges.
            let ends = (spans.clone().rev().map(|s| s.start)).chain(spans.map(|s| s.end));
            if Arc::ptr_eq(own, &taxonomy) {
                cuts.extend(ends);
            } else {
                // An edit reordered the leaves: cut between neighbours that it set apart.
                let mut ends: Vec<_> = ends.collect();
                ends.sort_unstable();
                let stretch = |i: usize| {
                    let position = own.leaf_span(leaves[i]).start;
                    ends.partition_point(|&end| end <= position)
                };
                cuts.extend((1..leaves.len()).filter(|&i| stretch(i - 1) != stretch(i)));
            }
        }
        cuts.sort();
        cuts.dedup();
        Self {
            variable,
            taxonomy,
            cuts,
        }
    }

    fn stretches(&self) -> usize {
        self.cuts.len() - 1
    }
}

/// The nodes of `variable` on which the truth of the literals depends.
fn mentioned(variable: usize, (theory, literals): View) -> Vec<Node> {
    let mut nodes = Vec::new();
    for &literal in literals {
        match literal {
            Literal::Class { variable: v, node } if v == variable => nodes.push(node),
            Literal::Group { variable: v, index } if v == variable => {
                nodes.extend(theory.taxonomies[v].groups()[index].members());
            }
            Literal::Relation(relation) => {
                let family = &theory.families[relation.family];
                for side in (0..2).filter(|&side| family.variables[side] == variable) {
                    nodes.extend(family.links().map(|(_, arguments)| arguments[side]));
                }
            }
            _ => {}
        }
    }
    nodes
}

/// The sets of variables that the relations among the literals join, each in ascending order.
fn components(views: &[View]) -> Vec<Vec<usize>> {
    let mut labels: Vec<usize> = (0..views[0].0.variables.len()).collect();
    for &(theory, literals) in views {
        for literal in literals {
            if let (x, Some(y)) = literal.variables(theory) {
                let (kept, merged) = (labels[x].min(labels[y]), labels[x].max(labels[y]));
                (labels.iter_mut().filter(|label| **label == merged)).for_each(|l| *l = kept);
            }
        }
    }
    let mut components = vec![Vec::new(); labels.len()];
    for (variable, label) in labels.into_iter().enumerate() {
        components[label].push(variable);
    }
    components.retain(|component| !component.is_empty());
    components
}

/// Refuses a rule whose constraints could make a grid too large, whichever classes go with them.
pub(super) fn check_size(rule: &Rule) -> Result<(), Error> {
    let views = [(&*rule.theory, &*rule.constraints)];
    let most_stretches = |&variable: &usize| {
        let axis = Axis::new(variable, &views);
        let leaves = all_leaves(&axis.taxonomy);
        let height = leaves.iter().map(|&leaf| axis.taxonomy.depth(leaf)).max();
        leaves.len().min(axis.stretches() + 2 * height.unwrap_or(0))
    };
    for component in components(&views).iter().filter(|c| c.len() > 1) {
        let blocks = (component.iter().map(most_stretches)).fold(1, usize::saturating_mul);
        if blocks > MAX_COMBINATIONS {
            return Err(Error::TooManyCombinations {
                variable: rule.theory.variables[component[0]].clone(),
                limit: MAX_COMBINATIONS,
            });
        }
    }
    Ok(())
}
