//! The lattice of rules above one seed, and the smallest step in it.
//!
//! Each literal of the seed's rule is a *slot*. A *state* is the number of levels climbed in each
//! slot. An example's *cell* is the lowest state that covers it, so a state covers exactly the
//! examples whose cells are at or below it in every slot.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::answers::Answers;
use super::example::Leaves;
use super::grid::{Grid, Pool, take_digit};
use super::rule::Literal;
use super::{Rule, Theory};
use crate::Answer;
use crate::taxonomy::Node;

/// A step is given up once this many of the examples that it would add have been skipped.
const MAX_SKIPS: usize = 3;

pub(super) type State = SmallVec<[u32; 4]>;

/// Orders states from the lowest, and on a tie from the one that climbs the earlier slot.
pub(super) type Rank = (u64, Reverse<State>);

pub(super) fn rank(state: State) -> Rank {
    (total(&state), Reverse(state))
}

fn total(levels: &[u32]) -> u64 {
    levels.iter().copied().map(u64::from).sum()
}

pub(super) fn is_within(cell: &[u32], state: &[u32]) -> bool {
    cell.iter().zip(state).all(|(level, top)| level <= top)
}

/// A state to move to, and the example that decides whether to.
pub(super) struct Step {
    pub(super) state: State,
    pub(super) example: Leaves,
}

#[derive(Clone, Debug)]
pub(super) struct Space {
    theory: Arc<Theory>,
    seed: Leaves,
    /// For each slot, its literal at each level.
    slots: Vec<Vec<Literal>>,
    factors: Vec<Factor>,
    positives: HashMap<State, Leaves>,
    negatives: Vec<State>,
    skips: Vec<State>,
    /// How many of the recorded answers the three fields above take account of.
    absorbed: usize,
}

/// The slots of one grid, and those of their cells that hold an example. The cells of the whole
/// space are the product of its factors' cells.
#[derive(Clone, Debug)]
pub(super) struct Factor {
    grid: Grid,
    slots: Vec<usize>,
    /// From the nearest to the farthest.
    cells: Vec<Cell>,
    /// At most one slot can climb, so each cell is above the one before.
    is_chain: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    levels: State,
    /// The first few examples, as blocks and offsets.
    members: SmallVec<[(u32, u8); MAX_SKIPS]>,
}

impl Space {
    /// The space above `bottom`, which covers only the seed.
    pub(super) fn new(bottom: &Rule, pool: Option<&Pool>) -> Self {
        let theory = &*bottom.theory;
        let climb = |literal| std::iter::successors(Some(literal), |l: &Literal| l.parent(theory));
        let slots: Vec<Vec<_>> = bottom.literals().map(|l| climb(l).collect()).collect();
        // A relation cuts a grid in the same places at every level.
        let literals = slots.iter().flat_map(|slot| match slot[0] {
            Literal::Relation(_) => &slot[..1],
            _ => slot,
        });
        let grids = Grid::split(&[(theory, &literals.copied().collect::<Vec<_>>())], pool);
        let factors = grids.into_iter().map(|g| Factor::new(g, bottom, &slots));
        Self {
            theory: bottom.theory.clone(),
            seed: Leaves::from_slice(&bottom.classes),
            factors: factors.collect(),
            slots,
            positives: HashMap::new(),
            negatives: Vec::new(),
            skips: Vec::new(),
            absorbed: 0,
        }
    }

    pub(super) fn factors(&self) -> &[Factor] {
        &self.factors
    }

    pub(super) fn seed_step(&self) -> Step {
        Step {
            state: smallvec![0; self.slots.len()],
            example: self.seed.clone(),
        }
    }

    pub(super) fn rule(&self, state: &[u32]) -> Rule {
        let literals = self.slots.iter().zip(state);
        let mut literals = literals.map(|(slot, &level)| slot[level as usize]);
        let classes = literals.by_ref().take(self.seed.len());
        let classes = classes.filter_map(|literal| match literal {
            Literal::Class { node, .. } => Some(node),
            _ => None,
        });
        Rule {
            theory: self.theory.clone(),
            classes: classes.collect(),
            constraints: literals.collect(),
        }
    }

    /// The state of `rule`, which must cover the seed and have the same slots.
    pub(super) fn state_of(&self, rule: &Rule) -> State {
        let level = |(slot, literal): (&Vec<Literal>, _)| slot.iter().position(|&l| l == literal);
        let levels = self.slots.iter().zip(rule.literals()).map(level);
        levels.map(|level| level.unwrap_or(0) as u32).collect()
    }

    /// Takes account of the answers that were added since the last call.
    pub(super) fn absorb(&mut self, answers: &Answers) {
        for (example, answer) in &answers.all()[self.absorbed..] {
            let Some(cell) = cell_of(&self.theory, &self.slots, example) else {
                continue;
            };
            match answer {
                Answer::Yes => _ = self.positives.entry(cell).or_insert(example.clone()),
                Answer::No => self.negatives.push(cell),
                Answer::Skip => self.skips.push(cell),
            }
        }
        self.absorbed = answers.all().len();
    }

    /// How high each slot could climb from `lower` on its own. A negative that `lower` misses in
    /// one slot only, a near miss, caps that slot.
    pub(super) fn upper_bound(&self, lower: &[u32]) -> State {
        let mut upper: State = self.slots.iter().map(|s| s.len() as u32 - 1).collect();
        for cell in &self.negatives {
            let mut misses = (0..cell.len()).filter(|&slot| cell[slot] > lower[slot]);
            if let (Some(slot), None) = (misses.next(), misses.next()) {
                upper[slot] = upper[slot].min(cell[slot] - 1);
            }
        }
        upper
    }

    /// Whether the answers rule out a move from `lower` to `state`.
    pub(super) fn forbids(&self, lower: &[u32], state: &[u32]) -> bool {
        let is_added = |cell: &&State| is_within(cell, state) && !is_within(cell, lower);
        self.negatives.iter().any(|cell| is_within(cell, state))
            || self.skips.iter().filter(is_added).count() >= MAX_SKIPS
    }

    /// The smallest step from `lower` that stays within `upper` and covers a new example.
    pub(super) fn step(&self, lower: &[u32], upper: &[u32], answers: &Answers) -> Option<Step> {
        let mut passed = Vec::new();
        loop {
            let state = self.lowest_above(lower, upper, &passed)?;
            match self.witness(lower, &state, answers) {
                Some(example) => return Some(Step { state, example }),
                None => passed.push(state),
            }
        }
    }

    fn lowest_above(&self, lower: &[u32], upper: &[u32], passed: &[State]) -> Option<State> {
        let mut best: Option<Rank> = None;
        // A step in two factors is never the smallest, since either half of it is a step too.
        for factor in &self.factors {
            for cell in factor.cells_outside(lower, MAX_SKIPS) {
                if best.as_ref().is_some_and(|b| total(&cell.levels) > b.0) {
                    break;
                }
                if factor.is_within(cell, upper) {
                    let next = rank(factor.join(cell, lower));
                    let Reverse(state) = &next.1;
                    if best.as_ref().is_none_or(|best| next < *best)
                        && !passed.contains(state)
                        && !self.forbids(lower, state)
                    {
                        best = Some(next);
                    }
                }
            }
        }
        best.map(|(_, Reverse(state))| state)
    }

    /// The example that tests the move from `lower` to `state`, unless all were skipped.
    ///
    /// It comes from the farthest cell: a near one may be positive only because it lies in another
    /// disjunct of the concept.
    pub(super) fn witness(
        &self,
        lower: &[u32],
        state: &[u32],
        answers: &Answers,
    ) -> Option<Leaves> {
        let cells = self.factors.iter().map(|f| f.farthest(lower, state));
        let cells: Vec<_> = self
            .factors
            .iter()
            .zip(cells.collect::<Option<Vec<_>>>()?)
            .collect();
        let whole = (cells.iter()).fold(self.seed_step().state, |s, (f, cell)| f.join(cell, &s));
        if let Some(positive) = self.positives.get(&whole) {
            return Some(positive.clone());
        }
        let mut examples = (0..MAX_SKIPS).map(|mut index| {
            let mut example = self.seed.clone();
            for (factor, cell) in cells.iter().rev() {
                let (block, offset) = cell.members[take_digit(&mut index, cell.members.len())];
                (factor.grid).fill(block as usize, offset.into(), &mut example);
            }
            example
        });
        examples.find(|example| answers.get(example).is_none())
    }
}

/// The lowest level of each slot that covers `example`, if each has one.
fn cell_of<'a>(
    theory: &Theory,
    slots: impl IntoIterator<Item = &'a Vec<Literal>>,
    example: &[Node],
) -> Option<State> {
    let levels = slots.into_iter().map(|slot| {
        let level = if let Literal::Class { variable, node } = slot[0] {
            let taxonomy = &theory.taxonomies[variable];
            taxonomy.depth(node) - taxonomy.depth(taxonomy.common_ancestor(example[variable], node))
        } else {
            slot.partition_point(|literal| !literal.holds(theory, example))
        };
        (level < slot.len()).then_some(level as u32)
    });
    levels.collect()
}

impl Factor {
    fn new(grid: Grid, bottom: &Rule, all_slots: &[Vec<Literal>]) -> Self {
        let theory = &*bottom.theory;
        let slots = (0..all_slots.len()).filter(|&slot| grid.decides(theory, all_slots[slot][0]));
        let slots: Vec<_> = slots.collect();
        let own_slots = || slots.iter().map(|&slot| &all_slots[slot]);

        let is_chain = own_slots().filter(|slot| slot.len() > 1).count() <= 1;

        // A chain's cells are numbered by their level, which spares a deep one the hashing.
        let height = own_slots().map(Vec::len).max().filter(|_| is_chain);
        let mut cells = vec![Cell::default(); height.unwrap_or(0)];
        let mut indices = HashMap::new();
        let mut example = bottom.classes.clone();
        for block in 0..grid.blocks() {
            grid.fill(block, 0, &mut example);
            let Some(levels) = cell_of(theory, own_slots(), &example) else {
                continue;
            };
            let index = if is_chain {
                total(&levels) as usize
            } else if let Some(&index) = indices.get(&levels) {
                index
            } else {
                indices.insert(levels.clone(), cells.len());
                cells.push(Cell::default());
                cells.len() - 1
            };
            cells[index].levels = levels;
            let members = &mut cells[index].members;
            let room = (MAX_SKIPS - members.len()) as u128;
            members.extend((0..grid.size(block).min(room)).map(|i| (block as u32, i as u8)));
        }
        cells.retain(|cell| !cell.members.is_empty());
        cells.sort_unstable_by(|a, b| {
            (total(&a.levels), &a.levels).cmp(&(total(&b.levels), &b.levels))
        });
        Self {
            is_chain,
            grid,
            slots,
            cells,
        }
    }

    pub(super) fn is_chain(&self) -> bool {
        self.is_chain
    }

    /// Whether `state` has climbed any of this factor's slots.
    pub(super) fn has_climbed(&self, state: &[u32]) -> bool {
        self.slots.iter().any(|&slot| state[slot] > 0)
    }

    /// The cells that `state` does not cover, nearest first; of a chain, only the first `few`.
    pub(super) fn cells_outside(&self, state: &[u32], few: usize) -> impl Iterator<Item = &Cell> {
        let (start, len) = if self.is_chain {
            (
                self.cells.partition_point(|c| self.is_within(c, state)),
                few,
            )
        } else {
            (0, usize::MAX)
        };
        let cells = self.cells[start..].iter().take(len);
        cells.filter(move |cell| !self.is_within(cell, state))
    }

    /// The lowest state that covers both `cell` and `state`.
    pub(super) fn join(&self, cell: &Cell, state: &[u32]) -> State {
        let mut state = State::from_slice(state);
        for (slot, level) in self.levels(cell) {
            state[slot] = state[slot].max(level);
        }
        state
    }

    fn levels(&self, cell: &Cell) -> impl Iterator<Item = (usize, u32)> {
        self.slots.iter().copied().zip(cell.levels.iter().copied())
    }

    fn is_within(&self, cell: &Cell, state: &[u32]) -> bool {
        self.levels(cell).all(|(slot, level)| level <= state[slot])
    }

    /// The farthest cell that takes this factor's slots from `lower` to `state`.
    fn farthest(&self, lower: &[u32], state: &[u32]) -> Option<&Cell> {
        let height: u64 = self.slots.iter().map(|&slot| u64::from(state[slot])).sum();
        let end = self.cells.partition_point(|c| total(&c.levels) <= height);
        self.cells[..end].iter().rev().find(|cell| {
            (self.levels(cell)).all(|(slot, level)| level.max(lower[slot]) == state[slot])
        })
    }
}
