//! A whole automaton for a combination of patterns, from which it can be written another way.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::machine::Machine;
use super::states::{Reading, StateId, States};
use super::work::{AlgebraError, Work};
use crate::pattern::{CharSet, Character, Pattern, Repeat, Token};

/// The most nodes in a graph, and the most patterns that are read off one.
const MAX_LEN: usize = 1 << 12;

/// An automaton in which each node can reach an accepting one.
pub(in crate::concept) struct Graph {
    pub(in crate::concept) starts: Vec<usize>,
    pub(in crate::concept) nodes: BTreeMap<usize, Node>,
    reading: Reading,
}

pub(in crate::concept) struct Node {
    /// The characters that lead back to it.
    pub(in crate::concept) stays: Option<CharSet>,
    /// The other nodes that one character leads to, and a token for that character.
    pub(in crate::concept) moves: Vec<(usize, Token)>,
    pub(in crate::concept) accepts: bool,
}

/// For each node, the characters that lead to each other.
type Moves = Vec<BTreeMap<usize, Vec<Character>>>;

impl Graph {
    /// The texts that each of `all` matches and each of `none` does not. It is `None` if one of
    /// them names an invalid byte, which no set can leave out.
    pub(super) fn new(
        all: &[&Pattern],
        none: &[&Pattern],
        reading: Reading,
        work: &mut Work,
    ) -> Result<Option<Self>, AlgebraError> {
        let machine = Machine::new(all, none, reading, work)?;
        if machine.alphabet.names_invalid_bytes {
            return Ok(None);
        }
        let (guesses, unwanted) = machine.start(work)?;
        let mut found: Vec<(States, Vec<StateId>)> = guesses
            .into_iter()
            .map(|guess| (guess, unwanted.clone()))
            .collect();
        let mut numbers: HashMap<_, _> = found.iter().cloned().zip(0..).collect();
        let (starts, mut moves) = (0..found.len(), Moves::new());
        while let Some((guess, unwanted)) = found.get(moves.len()).cloned() {
            let mut targets = BTreeMap::<_, Vec<_>>::new();
            for &character in &machine.alphabet.characters {
                let Some(unwanted) = machine.follow(&unwanted, character, work)? else {
                    continue;
                };
                for guess in machine.guess(&guess, character, work)? {
                    let number =
                        numbers
                            .entry((guess, unwanted.clone()))
                            .or_insert_with_key(|key| {
                                found.push(key.clone());
                                found.len() - 1
                            });
                    let characters = targets.entry(*number).or_default();
                    characters.extend((characters.last() != Some(&character)).then_some(character));
                }
            }
            moves.push(targets);
            if found.len() > MAX_LEN {
                return Err(AlgebraError::TooIntricate);
            }
        }

        let accepts = Vec::from_iter(
            found
                .iter()
                .map(|(guess, unwanted)| machine.accepts(guess, unwanted)),
        );
        let is_live = live(&moves, &accepts);
        work.spend(Work::STORE * machine.alphabet.characters.len() * found.len())?;
        let mut tokens = HashMap::new();
        let node = |at: usize| {
            let others = moves[at].iter().filter(|&(&to, _)| to != at && is_live[to]);
            let others = others.map(|(&to, characters)| {
                let token = tokens
                    .entry(characters)
                    .or_insert_with(|| machine.alphabet.token(characters));
                (to, token.clone())
            });
            let stays = moves[at]
                .get(&at)
                .map(|characters| machine.alphabet.set(characters));
            (
                at,
                Node {
                    stays,
                    moves: others.collect(),
                    accepts: accepts[at],
                },
            )
        };
        let nodes = (0..found.len())
            .filter(|&at| is_live[at])
            .map(node)
            .collect();
        let starts = starts.filter(|&at| is_live[at]).collect();
        Ok(Some(Self {
            starts,
            nodes,
            reading,
        }))
    }

    /// A pattern for each path, or `None` if a path can come back to a node that it has left.
    ///
    /// One character before a run that could take it too means the same as one or more. Such a
    /// set is repeated by `step`, since each target can say only one of the two.
    pub(super) fn patterns(
        &self,
        step: Repeat,
        work: &mut Work,
    ) -> Result<Option<Vec<Pattern>>, AlgebraError> {
        let mut patterns = Vec::new();
        let mut paths = Vec::from_iter(
            self.starts
                .iter()
                .rev()
                .map(|&at| (at, Vec::new(), Vec::new())),
        );
        while let Some((at, mut before, mut tokens)) = paths.pop() {
            let node = &self.nodes[&at];
            if before.contains(&at) {
                return Ok(None);
            }
            before.push(at);
            if let Some(run) = &node.stays {
                match tokens.last_mut() {
                    Some(Token::Set(set, repeat)) if set == run => *repeat = Repeat::OneOrMore,
                    last => {
                        if let Some(Token::Set(set, repeat)) = last
                            && set.holds_invalid_bytes()
                            && run.includes(set)
                        {
                            *repeat = step;
                        }
                        tokens.push(Token::Set(run.clone(), Repeat::ZeroOrMore));
                    }
                }
            }
            work.spend(Work::STORE * tokens.len() * (node.moves.len() + 1))?;
            for (to, token) in node.moves.iter().rev() {
                paths.push((
                    *to,
                    before.clone(),
                    [&tokens, std::slice::from_ref(token)].concat(),
                ));
            }
            if node.accepts {
                if self.reading == Reading::Backward {
                    tokens.reverse();
                }
                patterns.push(Pattern::new(tokens));
            }
            if patterns.len() > MAX_LEN {
                return Err(AlgebraError::TooIntricate);
            }
        }
        Ok(Some(patterns))
    }
}

/// Which nodes can reach an accepting one.
fn live(moves: &Moves, accepts: &[bool]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); moves.len()];
    for (from, targets) in moves.iter().enumerate() {
        targets.keys().for_each(|&to| sources[to].push(from));
    }
    let mut is_live = vec![false; moves.len()];
    let mut reached = Vec::from_iter((0..moves.len()).filter(|&at| accepts[at]));
    while let Some(at) = reached.pop() {
        if !std::mem::replace(&mut is_live[at], true) {
            reached.extend(&sources[at]);
        }
    }
    is_live
}
