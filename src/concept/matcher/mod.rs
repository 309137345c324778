//! Matching in bulk: a concept compiled to the cheapest test that each pattern allows.

mod automaton;
mod needles;
mod stream;
mod term;

use hashbrown::HashSet;
use regex_automata::util::prefilter::Prefilter;

pub use stream::{Keep, StreamError};

use self::automaton::{Automaton, Direction};
use self::term::Term;
use super::Concept;
use crate::Item;
use crate::pattern::{Pattern, Token};

/// More patterns than this that are anchored at the same end share one automaton.
const FEW: usize = 3;
/// The most patterns of one side that get an automaton each, which bounds time and memory.
const MAX_AUTOMATA: usize = 256;

/// A [`Concept`] compiled for many items. It selects the same items, and is `Send + Sync`.
///
/// ```
/// use coverset::Concept;
///
/// let matcher = "*.c or *.h".parse::<Concept>()?.compile();
/// let sources: Vec<_> = matcher.filter(["a.c", "a.o", "a.h"]).collect();
/// assert_eq!(sources, ["a.c", "a.h"]);
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matcher {
    concept: Concept,
    include: AnyOf,
    exclude: AnyOf,
}

impl Concept {
    /// Prepares to match many items.
    pub fn compile(&self) -> Matcher {
        Matcher {
            concept: self.clone(),
            include: AnyOf::new(&self.include),
            exclude: AnyOf::new(&self.exclude),
        }
    }
}

impl Matcher {
    /// Whether the concept selects `item`. It allocates nothing for the usual kinds of pattern.
    #[inline]
    pub fn matches(&self, item: impl Item) -> bool {
        let text = self.concept.part.of(item.text());
        self.include.matches(text) && !self.exclude.matches(text)
    }

    /// The selected items, in order.
    pub fn filter<I: Item>(&self, items: impl IntoIterator<Item = I>) -> impl Iterator<Item = I> {
        items.into_iter().filter(|item| self.matches(item))
    }
}

/// A list of patterns, grouped by how they are tested.
#[derive(Clone, Debug, Default)]
struct AnyOf {
    /// The patterns that are plain texts.
    names: HashSet<Box<[u8]>>,
    /// A bit for each of their lengths modulo 64, which spares most texts the hashing.
    name_lengths: u64,
    /// Patterns anchored at their start, and at their end, where there are many.
    shared: Vec<Automaton>,
    /// The words of patterns like `*word*`, where there are several.
    words: Option<Prefilter>,
    /// The rest.
    terms: Vec<Term>,
}

impl AnyOf {
    fn new(patterns: &[Pattern]) -> Self {
        let mut any = Self::default();
        let (mut forward, mut backward, mut words, mut rest) = (vec![], vec![], vec![], vec![]);
        for pattern in patterns {
            let tokens = pattern.tokens();
            if let Some(name) = pattern.as_literal() {
                any.names.insert(name.into());
                any.name_lengths |= length_bit(name);
            } else if let Some(&[word]) = term::infixes(tokens).as_deref() {
                words.push((word, tokens));
            } else {
                match Direction::anchored(tokens) {
                    Some(Direction::Forward) => forward.push(tokens),
                    Some(Direction::Backward) => backward.push(tokens),
                    None => rest.push(tokens),
                }
            }
        }

        for (direction, group) in [
            (Direction::Forward, forward),
            (Direction::Backward, backward),
        ] {
            // A wildcard inside a pattern keeps it alive to the end, and multiplies the states.
            let (simple, others): (Vec<&[Token]>, _) = group.iter().partition(|tokens| {
                tokens.iter().filter(|token| is_open(token)).count() <= 1
                    && !tokens[1..]
                        .split_last()
                        .is_some_and(|(_, inner)| inner.iter().any(is_open))
            });
            match (simple.len() > FEW)
                .then(|| Automaton::new(&simple, direction))
                .flatten()
            {
                Some(automaton) => any.shared.push(automaton),
                None => rest.extend(simple),
            }
            rest.extend::<Vec<_>>(others);
        }
        let (words, word_patterns): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        any.words = (words.len() > 1)
            .then(|| needles::searcher(&words))
            .flatten();
        if any.words.is_none() {
            rest.extend(word_patterns);
        }
        let mut automata = MAX_AUTOMATA;
        any.terms = rest
            .into_iter()
            .map(|tokens| Term::new(tokens, &mut automata))
            .collect();
        any
    }

    #[inline]
    fn matches(&self, text: &[u8]) -> bool {
        self.terms.iter().any(|term| term.matches(text))
            || self.shared.iter().any(|automaton| automaton.matches(text))
            || self.name_lengths & length_bit(text) != 0 && self.names.contains(text)
            || self
                .words
                .as_ref()
                .is_some_and(|words| needles::find(words, text).is_some())
    }
}

#[inline]
fn length_bit(text: &[u8]) -> u64 {
    1 << (text.len() % 64)
}

/// Whether `token` can take any amount of anything.
fn is_open(token: &Token) -> bool {
    token.is_anything() || *token == Token::Directories
}
