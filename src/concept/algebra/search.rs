//! Finding a short text that some patterns all match, and that none of some others does.
//!
//! The search is breadth-first, and keeps an antichain: of two texts that lead to the same guess,
//! the one that leaves fewer unwanted states alive can go on in every way that the other can.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::machine::Machine;
use super::states::{Reading, StateId, States};
use super::work::{AlgebraError, Work};
use crate::pattern::{Character, Pattern, Token};

/// How many texts are tried before every unwanted pattern joins the search.
const MAX_TRIES: usize = 4;

/// A text that each of `all` matches and each of `none` does not, if there is one.
pub(super) fn find(
    all: &[&Pattern],
    none: &[&Pattern],
    work: &mut Work,
) -> Result<Option<Vec<u8>>, AlgebraError> {
    work.spend((all.len() + none.len()) * all.len())?;
    let is_possible = |pattern| all.iter().all(|other| may_overlap(pattern, other));
    if !all.iter().copied().all(is_possible) || all.iter().any(|pattern| none.contains(pattern)) {
        return Ok(None);
    }
    let none = Vec::from_iter(none.iter().copied().filter(|&pattern| is_possible(pattern)));
    if let Some(only) = all.iter().find_map(|pattern| pattern.as_literal()) {
        let fits = matching(all, only, work)?.len() == all.len()
            && matching(&none, only, work)?.is_empty();
        return Ok(fits.then(|| only.into()));
    }

    // Few of the unwanted patterns matter as a rule, so each joins the search when it spoils a text.
    let mut spoilers = Vec::new();
    for _ in 0..MAX_TRIES {
        let Some(text) = explore(all, &spoilers, work)? else {
            return Ok(None);
        };
        match matching(&none, &text, work)? {
            more if more.is_empty() => return Ok(Some(text)),
            more => spoilers.extend(more),
        }
    }
    explore(all, &none, work)
}

fn matching<'p>(
    patterns: &[&'p Pattern],
    text: &[u8],
    work: &mut Work,
) -> Result<Vec<&'p Pattern>, AlgebraError> {
    patterns
        .iter()
        .try_for_each(|pattern| work.spend(cost(pattern, text)))?;
    Ok(patterns
        .iter()
        .copied()
        .filter(|pattern| pattern.matches(text))
        .collect())
}

/// The steps that matching may take.
fn cost(pattern: &Pattern, text: &[u8]) -> usize {
    let tokens = pattern.tokens().iter();
    let len: usize = tokens.map(Token::text_len).sum();
    len.saturating_mul(text.len() / 8 + 1)
        .min(AlgebraError::MAX_STEPS)
}

/// False if the two start, or end, with texts that differ.
fn may_overlap(a: &Pattern, b: &Pattern) -> bool {
    let differ = |(a, b): (&u8, &u8)| a != b;
    let starts_differ = matches!(
        (a.tokens().first(), b.tokens().first()),
        (Some(Token::Literal(a)), Some(Token::Literal(b))) if a.iter().zip(b).any(differ)
    );
    let ends_differ = matches!(
        (a.tokens().last(), b.tokens().last()),
        (Some(Token::Literal(a)), Some(Token::Literal(b))) if a.iter().rev().zip(b.iter().rev()).any(differ)
    );
    let has_marks = |pattern: &Pattern| {
        pattern.is_conjunction() && pattern.tokens().iter().any(Token::is_directory_mark)
    };
    !(starts_differ || ends_differ) || has_marks(a) || has_marks(b)
}

/// The invalid bytes at the end of a text that further ones could make a character of.
type Unfinished = SmallVec<[u8; 4]>;

struct Node {
    guess: States,
    unwanted: Vec<StateId>,
    unfinished: Unfinished,
    /// The node before, and the character that leads from it.
    from: Option<(usize, Character)>,
    is_outdone: bool,
}

#[derive(Default)]
struct Frontier {
    nodes: Vec<Node>,
    /// For each guess, the nodes that no other outdoes.
    best: HashMap<(States, Unfinished), Vec<usize>>,
}

fn explore(
    all: &[&Pattern],
    none: &[&Pattern],
    work: &mut Work,
) -> Result<Option<Vec<u8>>, AlgebraError> {
    let machine = Machine::new(all, none, Reading::Forward, work)?;
    let mut frontier = Frontier::default();
    let (guesses, unwanted) = machine.start(work)?;
    for guess in guesses {
        frontier.offer(guess, &unwanted, &Unfinished::new(), None, work)?;
    }
    for at in 0.. {
        let Some(node) = frontier.nodes.get(at) else {
            break;
        };
        if machine.accepts(&node.guess, &node.unwanted) {
            return Ok(Some(frontier.text(at)));
        } else if node.is_outdone {
            continue;
        }
        for &character in &machine.alphabet.characters {
            let node = &frontier.nodes[at];
            let guesses = machine.guess(&node.guess, character, work)?;
            if !guesses.is_empty()
                && let Some(unfinished) = after(&node.unfinished, character)
                && let Some(unwanted) = machine.follow(&node.unwanted, character, work)?
            {
                for guess in guesses {
                    frontier.offer(guess, &unwanted, &unfinished, Some((at, character)), work)?;
                }
            }
        }
    }
    Ok(None)
}

/// What is unfinished after `character`, or `None` if it would join the bytes before it.
fn after(unfinished: &[u8], character: Character) -> Option<Unfinished> {
    let Character::Invalid(byte) = character else {
        return Some(Unfinished::new());
    };
    let joined: Unfinished = unfinished.iter().copied().chain([byte]).collect();
    match str::from_utf8(&joined).err()?.error_len() {
        None => Some(joined),
        Some(_) if unfinished.is_empty() => Some(Unfinished::new()),
        Some(_) => after(&[], character),
    }
}

impl Frontier {
    fn offer(
        &mut self,
        guess: States,
        unwanted: &[StateId],
        unfinished: &Unfinished,
        from: Option<(usize, Character)>,
        work: &mut Work,
    ) -> Result<(), AlgebraError> {
        let rivals = self
            .best
            .entry((guess.clone(), unfinished.clone()))
            .or_default();
        work.spend(Work::STORE / 4 + rivals.len() * (unwanted.len() + 1))?;
        if rivals
            .iter()
            .any(|&rival| is_subset(&self.nodes[rival].unwanted, unwanted))
        {
            return Ok(());
        }
        work.spend(4 * Work::STORE + unwanted.len())?;
        rivals.retain(|&rival| {
            let rival = &mut self.nodes[rival];
            rival.is_outdone = is_subset(unwanted, &rival.unwanted);
            !rival.is_outdone
        });
        rivals.push(self.nodes.len());
        self.nodes.push(Node {
            guess,
            unwanted: unwanted.to_vec(),
            unfinished: unfinished.clone(),
            from,
            is_outdone: false,
        });
        Ok(())
    }

    fn text(&self, at: usize) -> Vec<u8> {
        let steps = std::iter::successors(self.nodes[at].from, |&(at, _)| self.nodes[at].from);
        let mut text = Vec::new();
        for (_, character) in Vec::from_iter(steps).into_iter().rev() {
            character.push_to(&mut text);
        }
        text
    }
}

/// Both are in order.
fn is_subset(few: &[StateId], many: &[StateId]) -> bool {
    let mut rest = many.iter();
    few.len() <= many.len()
        && few
            .iter()
            .all(|id| rest.find(|&other| other >= id) == Some(id))
}

/// One way for layers to give a verdict.
pub(super) struct Case<'p> {
    /// The pattern that matches, unless the verdict is that none does.
    pub(super) all: Option<&'p Pattern>,
    /// Every other one of these layers, from the first, could overrule it.
    later: &'p [Vec<Pattern>],
}

impl<'p> Case<'p> {
    /// All the ways for `layers` to give the verdict `selected`.
    pub(super) fn each(layers: &'p [Vec<Pattern>], selected: bool) -> impl Iterator<Item = Self> {
        let unmatched = Self {
            all: None,
            later: layers,
        };
        let deciding = layers
            .iter()
            .enumerate()
            .skip(usize::from(!selected))
            .step_by(2);
        let matched = deciding.flat_map(move |(depth, layer)| {
            let later = &layers[depth + 1..];
            layer.iter().map(move |pattern| Self {
                all: Some(pattern),
                later,
            })
        });
        (!selected).then_some(unmatched).into_iter().chain(matched)
    }

    /// Whether the same layer decides both.
    pub(super) fn is_beside(&self, other: &Self) -> bool {
        self.later.len() == other.later.len()
    }

    /// The patterns that must not match.
    pub(super) fn none(&self) -> impl Iterator<Item = &'p Pattern> + use<'p> {
        self.later.iter().step_by(2).flatten()
    }
}
