//! Reading a regex off an automaton, by taking out one state after another.

use std::collections::{BTreeMap, BTreeSet};

use super::spell::choice;
use super::{Dialect, Obstacle};
use crate::concept::algebra::{Graph, Piece, Work};
use crate::pattern::{Pattern, Repeat, Token};

/// The most bytes that are written on the way to one regex.
const MAX_LEN: usize = 1 << 20;
/// What it costs to weigh one node.
const STEPS_PER_NODE: usize = 128;
const START: usize = usize::MAX - 1;
const END: usize = usize::MAX;

/// A regex, without anchors, for the texts of `piece`, unless it has none.
pub(super) fn regex(
    piece: &Piece<'_>,
    dialect: Dialect,
    work: &mut Work,
) -> Result<Option<String>, Obstacle> {
    // Where only runs take other than ASCII, a character's bytes lead where the character does.
    let patterns = piece.minus.iter().copied().chain([piece.pattern]);
    let counts = |token: &Token| matches!(token, Token::Set(set, Repeat::One | Repeat::OneOrMore) if set.holds_invalid_bytes());
    if dialect.reads_bytes() && patterns.flat_map(Pattern::tokens).any(counts) {
        return Err(Obstacle::Characters);
    }
    let graph = piece.graph(work).map_err(|_| Obstacle::TooLarge)?;
    let graph = graph.ok_or(Obstacle::InvalidUtf8)?;

    let mut paths = Paths::new(&graph, dialect)?;
    let mut left = BTreeSet::from_iter(graph.nodes.keys().copied());
    while let Some(&next) = left.iter().min_by_key(|&&node| paths.growth(node)) {
        work.spend(STEPS_PER_NODE * left.len())
            .map_err(|_| Obstacle::TooLarge)?;
        left.remove(&next);
        let stays = graph.nodes[&next].stays.as_ref();
        paths.bypass(next, stays.map(|set| dialect.unit(set)).transpose()?)?;
    }
    Ok(paths.take(START, END))
}

/// The regexes that lead from one node to another.
#[derive(Default)]
struct Paths {
    targets: BTreeMap<usize, BTreeMap<usize, Vec<String>>>,
    sources: BTreeMap<usize, BTreeSet<usize>>,
    len: usize,
}

impl Paths {
    fn new(graph: &Graph, dialect: Dialect) -> Result<Self, Obstacle> {
        let mut paths = Self::default();
        for &start in &graph.starts {
            paths.add(START, start, String::new())?;
        }
        for (&from, node) in &graph.nodes {
            for (to, token) in &node.moves {
                let regex = match token {
                    Token::Literal(text) => dialect.literal(text),
                    Token::Set(set, _) => dialect.unit(set),
                    _ => unreachable!("a move reads one character"),
                };
                paths.add(from, *to, regex?)?;
            }
            if node.accepts {
                paths.add(from, END, String::new())?;
            }
        }
        Ok(paths)
    }

    fn add(&mut self, from: usize, to: usize, regex: String) -> Result<(), Obstacle> {
        self.len += regex.len() + 1;
        self.targets
            .entry(from)
            .or_default()
            .entry(to)
            .or_default()
            .push(regex);
        self.sources.entry(to).or_default().insert(from);
        (self.len <= MAX_LEN)
            .then_some(())
            .ok_or(Obstacle::TooLarge)
    }

    fn take(&mut self, from: usize, to: usize) -> Option<String> {
        self.sources.get_mut(&to)?.remove(&from);
        self.targets.get_mut(&from)?.remove(&to).map(choice)
    }

    /// About how many bytes longer the regexes get without `node`.
    fn growth(&self, node: usize) -> usize {
        let len = |from: usize, to: usize| {
            self.targets[&from][&to]
                .iter()
                .map(|regex| regex.len() + 1)
                .sum::<usize>()
        };
        let sources = self.sources[&node].iter().filter(|&&from| from != node);
        let targets = self.targets[&node].keys().filter(|&&to| to != node);
        let (ins, outs) = (sources.clone().count(), targets.clone().count());
        let around = self.sources[&node].contains(&node).then(|| len(node, node));
        sources
            .map(|&from| len(from, node) * (outs - 1))
            .sum::<usize>()
            + targets.map(|&to| len(node, to) * (ins - 1)).sum::<usize>()
            + around.unwrap_or(0) * (ins * outs - 1)
    }

    /// Joins each path into `node` to each path out of it. `stays` is its own loop, of one set.
    fn bypass(&mut self, node: usize, stays: Option<String>) -> Result<(), Obstacle> {
        let around = match (stays, self.take(node, node)) {
            (None, None) => String::new(),
            (Some(set), None) => format!("{set}*"),
            (None, Some(path)) => format!("({path})*"),
            (Some(set), Some(path)) => format!("({set}|{path})*"),
        };
        let targets = Vec::from_iter(self.targets[&node].keys().copied());
        let outs = Vec::from_iter(
            targets
                .into_iter()
                .filter_map(|to| Some((to, self.take(node, to)?))),
        );
        for from in self.sources[&node].clone() {
            let into = self.take(from, node).unwrap_or_default();
            for (to, out) in &outs {
                self.add(from, *to, [&*into, &around, out].concat())?;
            }
        }
        Ok(())
    }
}
