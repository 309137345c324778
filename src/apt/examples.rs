//! Sets of examples that are counted without being listed.

use std::fmt;
use std::sync::Arc;

use super::example::Leaves;
use super::grid::{Grid, Pool, take_digit};
use super::{Example, Rule, Theory};
use crate::taxonomy::Node;

/// A set of examples, which may be far too large to list. Each is made when it is reached.
#[derive(Clone)]
pub struct Examples {
    theory: Arc<Theory>,
    parts: Arc<[Part]>,
}

/// The blocks of one grid that the first rule covers, by whether the second covers them too.
struct Part {
    grid: Grid,
    first: Blocks,
    both: Blocks,
    only_first: Blocks,
}

/// Block numbers, each with the number of examples up to and including that block.
#[derive(Default)]
struct Blocks(Vec<(usize, u128)>);

impl Blocks {
    fn len(&self) -> u128 {
        self.0.last().map_or(0, |&(_, total)| total)
    }

    fn push(&mut self, block: usize, size: u128) {
        self.0.push((block, self.len().saturating_add(size)));
    }

    /// The block of the example at `index`, and its offset there.
    fn locate(&self, index: usize) -> (usize, usize) {
        let at = self.0.partition_point(|&(_, total)| total <= index as u128);
        let before = self.0[..at].last().map_or(0, |&(_, total)| total);
        (self.0[at].0, index - before as usize)
    }
}

impl Examples {
    /// The number of examples, or `u128::MAX` if there are more than that.
    pub fn len(&self) -> u128 {
        let terms = (0..self.parts.len()).map(|term| self.term_len(term));
        terms.fold(0, u128::saturating_add)
    }

    /// Whether there are no examples.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The examples, in an order that is the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = Example> + use<> {
        let theory = self.theory.clone();
        self.leaves().map(move |leaves| theory.example(&leaves))
    }

    /// What `first` covers and `second` does not. Their theories may differ by edits.
    pub(super) fn difference(first: &Rule, second: Option<&Rule>, pool: Option<&Pool>) -> Self {
        let rules = std::iter::once(first).chain(second);
        let literals: Vec<Vec<_>> = rules.clone().map(|r| r.literals().collect()).collect();
        let views: Vec<_> = (rules.zip(&literals).map(|(r, l)| (&*r.theory, &**l))).collect();
        let parts = Grid::split(&views, pool).into_iter();
        Self {
            theory: first.theory.clone(),
            parts: parts.map(|grid| Part::new(grid, first, second)).collect(),
        }
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = Leaves> + use<> {
        let set = self.clone();
        (0..self.parts.len()).flat_map(move |term| {
            let set = set.clone();
            (0..clamp(set.term_len(term))).map(move |index| set.nth(term, index))
        })
    }

    /// The set is a union of disjoint products, by the first part in which the second rule fails.
    fn factors(&self, term: usize) -> impl DoubleEndedIterator<Item = (&Grid, &Blocks)> {
        self.parts.iter().enumerate().map(move |(index, part)| {
            let blocks = match index.cmp(&term) {
                std::cmp::Ordering::Less => &part.both,
                std::cmp::Ordering::Equal => &part.only_first,
                std::cmp::Ordering::Greater => &part.first,
            };
            (&part.grid, blocks)
        })
    }

    fn term_len(&self, term: usize) -> u128 {
        let lens = self.factors(term).map(|(_, blocks)| blocks.len());
        lens.fold(1, u128::saturating_mul)
    }

    fn nth(&self, term: usize, mut index: usize) -> Leaves {
        let mut example: Leaves = self.theory.taxonomies.iter().map(|t| t.root()).collect();
        for (grid, blocks) in self.factors(term).rev() {
            let (block, offset) = blocks.locate(take_digit(&mut index, clamp(blocks.len())));
            grid.fill(block, offset, &mut example);
        }
        example
    }
}

fn clamp(len: u128) -> usize {
    usize::try_from(len).unwrap_or(usize::MAX)
}

impl Part {
    fn new(grid: Grid, first: &Rule, second: Option<&Rule>) -> Self {
        let test = |rule: &Rule| {
            let theory = rule.theory.clone();
            let literals = rule.literals().filter(|&l| grid.decides(&theory, l));
            let literals: Vec<_> = literals.collect();
            move |example: &[Node]| literals.iter().all(|l| l.holds(&theory, example))
        };
        let (in_first, in_second) = (test(first), second.map(test));
        let mut example = first.classes.clone();
        let [mut first, mut both, mut only_first] = <[Blocks; 3]>::default();
        for block in 0..grid.blocks() {
            grid.fill(block, 0, &mut example);
            if in_first(&example) {
                let size = grid.size(block);
                first.push(block, size);
                match &in_second {
                    Some(in_second) if in_second(&example) => both.push(block, size),
                    _ => only_first.push(block, size),
                }
            }
        }
        Self {
            grid,
            first,
            both,
            only_first,
        }
    }
}

impl fmt::Debug for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_struct("Examples");
        set.field("len", &self.len()).finish_non_exhaustive()
    }
}
