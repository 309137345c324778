//! Matching in bulk: a concept compiled to the cheapest test that each pattern allows.

mod alphabet;
mod any_of;
mod automaton;
mod index;
mod needles;
mod stream;
mod term;
mod threads;

pub use stream::{Keep, Sieve};

use self::any_of::AnyOf;
use super::part::Part;
use super::rule::Concept;
use crate::pattern::{Pattern, Token};
use crate::{Item, layers};

/// The most patterns that get an automaton each, which bounds the time and memory of compiling.
const MAX_AUTOMATA: usize = 256;

/// How many items a thread takes at a time.
const SHARE_LEN: usize = 4096;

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
    /// A test on whole items that is cheaper than finding their part.
    screen: Option<AnyOf>,
    layers: Vec<AnyOf>,
}

impl Concept {
    /// Prepares to match many items.
    pub fn compile(&self) -> Matcher {
        let endings = (self.part() == Part::BaseName).then(|| path_endings(self.takers()));
        let mut automata = MAX_AUTOMATA;
        let mut compile = |patterns: &Vec<_>| AnyOf::new(patterns, &mut automata);
        Matcher {
            concept: self.clone(),
            screen: endings.flatten().as_ref().map(&mut compile),
            layers: self.layers().iter().map(compile).collect(),
        }
    }
}

impl Matcher {
    /// Whether the concept selects `item`. It allocates nothing for the usual kinds of pattern.
    #[inline]
    pub fn matches(&self, item: impl Item) -> bool {
        match self.concept.part() {
            Part::Whole => self.selects(item.text()),
            _ => self.selects_part(item.text()),
        }
    }

    /// The selected items, in order.
    pub fn filter<I: Item>(&self, items: impl IntoIterator<Item = I>) -> impl Iterator<Item = I> {
        items.into_iter().filter(|item| self.matches(item))
    }

    /// The indices of the selected items, in order. With the feature `rayon` it uses the current
    /// pool's threads, and gives the same result on any number of them.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let matcher = "*.c or *.h".parse::<Concept>()?.compile();
    /// assert_eq!(matcher.select(&["a.c", "a.o", "a.h"]), [0, 2]);
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn select(&self, items: &[impl Item + Sync]) -> Vec<usize> {
        let starts = (0..items.len()).step_by(SHARE_LEN);
        let mut shares = Vec::from_iter(starts.map(|start| (start, Vec::new())));
        threads::each(&mut shares, |(start, selected)| {
            let share = items[*start..].iter().take(SHARE_LEN).zip(*start..);
            *selected = share
                .filter_map(|(item, at)| self.matches(item).then_some(at))
                .collect();
        });
        let mut all = Vec::with_capacity(shares.iter().map(|(_, selected)| selected.len()).sum());
        shares
            .into_iter()
            .for_each(|(_, selected)| all.extend(selected));
        all
    }

    #[inline]
    fn selects(&self, text: &[u8]) -> bool {
        match &*self.layers {
            [include] => include.matches(text),
            [include, exclude] => include.matches(text) && !exclude.matches(text),
            _ => self.selects_by_layers(text),
        }
    }

    /// Apart, so that the usual rules are inlined without a loop.
    #[inline(never)]
    fn selects_by_layers(&self, text: &[u8]) -> bool {
        layers::selects(&self.layers, |layer| layer.matches(text))
    }

    fn selects_part(&self, item: &[u8]) -> bool {
        self.screen
            .as_ref()
            .is_none_or(|screen| screen.matches(item))
            && self.selects(self.concept.part().of(item))
    }
}

/// Patterns of which a path must match one for its base name to match one of `patterns`.
fn path_endings<'p>(patterns: impl Iterator<Item = &'p Pattern>) -> Option<Vec<Pattern>> {
    let directory = Token::Literal(b"/".into());
    let last = patterns.map(|pattern| pattern.tokens().last());
    let ending = |last: Option<&Token>| match last? {
        literal @ Token::Literal(_) => Some(Pattern::new([Token::ANYTHING, literal.clone()])),
        _ => None,
    };
    last.chain([Some(&directory)]).map(ending).collect()
}
