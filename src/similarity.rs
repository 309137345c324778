//! How unlike two patterns are.
//!
//! ```
//! use coverset::pattern::Pattern;
//! use coverset::similarity::{Difference, Metric, Subsequence};
//!
//! assert_eq!(Difference::between("test1.ss", "test2.c").percent(), 29);
//!
//! let (backups, name): (Pattern, Pattern) = ("ss*".parse()?, "ss~".parse()?);
//! assert_eq!(Subsequence.difference(&backups, &name).percent(), 33);
//! # Ok::<(), coverset::pattern::ParseError>(())
//! ```

use std::collections::BTreeMap;
use std::fmt;

use smallvec::SmallVec;

use crate::pattern::{CharSet, Character, Pattern, Token, characters};
use crate::{Item, mcs};

/// A whole percentage: 0 only for equal things, and towards 100 for things with nothing in common.
///
/// A difference of less than one percent shows as 1, and orders between [`ZERO`](Self::ZERO) and a
/// full percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difference {
    rounded_down: u8,
    is_some: bool,
}

impl Difference {
    /// No difference.
    pub const ZERO: Self = Self::from_percent(0);

    /// A percentage, capped at 100.
    pub const fn from_percent(percent: u8) -> Self {
        Self {
            rounded_down: if percent < 100 { percent } else { 100 },
            is_some: percent > 0,
        }
    }

    /// Baltes's formula, for sequences of `a` and `b` symbols whose longest common subsequence has
    /// `common`: `100 (a + b - 2 common) / (a + b + 2)`, rounded down, but never to nothing.
    ///
    /// The 2 is an end marker on each sequence, which the paper's trace shows and its text omits.
    #[inline]
    pub fn from_lengths(a: usize, b: usize, common: usize) -> Self {
        // Clamping keeps the product in range, and no real length reaches it.
        let [a, b, common] = [a, b, common].map(|len| (len as u64).min(1 << 48));
        let unshared = (a + b).saturating_sub(2 * common);
        Self {
            rounded_down: (100 * unshared / (a + b + 2)) as u8,
            is_some: unshared > 0,
        }
    }

    /// The [`Subsequence`] difference of two texts.
    pub fn between(a: impl Item, b: impl Item) -> Self {
        let (a, b) = (a.text(), b.text());
        if a.is_ascii() && b.is_ascii() {
            return Self::from_lengths(a.len(), b.len(), mcs::length(a, b));
        }
        let spell = |text| characters(text).map(Character::code).collect();
        Self::of_symbols(&spell(a), &spell(b))
    }

    /// The percentage.
    pub fn percent(self) -> u8 {
        self.rounded_down.max(self.is_some.into())
    }

    /// The paper's value, which covers work with. It is zero for anything under one percent.
    pub(crate) fn rounded_down(self) -> Self {
        Self::from_percent(self.rounded_down)
    }

    fn of_symbols(a: &Symbols, b: &Symbols) -> Self {
        Self::from_lengths(a.len(), b.len(), mcs::length(&**a, &**b))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.percent().fmt(f)
    }
}

/// Decides which terms a [`Cover`](crate::cover::Cover) merges, and how well a term fits a unit.
///
/// Any `Fn(&Pattern, &Pattern) -> Difference` is a metric.
pub trait Metric {
    /// How unlike `a` and `b` are. It should be symmetric, and zero for equal patterns.
    fn difference(&self, a: &Pattern, b: &Pattern) -> Difference;

    /// The difference between `pattern` and a `text` that it is known to match.
    ///
    /// Override it only where that knowledge gives the same value faster.
    fn fit(&self, pattern: &Pattern, text: &[u8]) -> Difference {
        self.difference(pattern, &Pattern::literal(text))
    }
}

impl<F: Fn(&Pattern, &Pattern) -> Difference> Metric for F {
    fn difference(&self, a: &Pattern, b: &Pattern) -> Difference {
        self(a, b)
    }
}

/// Baltes's metric: the share of symbols outside a longest common subsequence.
///
/// A literal character is one symbol. Any other token is two, as `$L` is in the paper: a marker
/// that all such tokens share, then a symbol of its own. See [`Difference::from_lengths`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subsequence;

impl Metric for Subsequence {
    fn difference(&self, a: &Pattern, b: &Pattern) -> Difference {
        if let (Some(a), Some(b)) = (a.as_literal(), b.as_literal()) {
            return Difference::between(a, b);
        }
        let mut speller = Speller::default();
        Difference::of_symbols(&speller.spell(a), &speller.spell(b))
    }

    /// A match holds every literal of the pattern in order, so they are the common subsequence.
    #[inline]
    fn fit(&self, pattern: &Pattern, text: &[u8]) -> Difference {
        let (mut literals, mut others) = (0, 0);
        for token in pattern.tokens() {
            match token {
                Token::Literal(literal) => literals += character_count(literal),
                _ => others += 2,
            }
        }
        Difference::from_lengths(literals + others, character_count(text), literals)
    }
}

#[inline]
fn character_count(text: &[u8]) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        characters(text).count()
    }
}

type Symbols = SmallVec<[u32; 64]>;

const MARKER: u32 = Character::CODES;
const FIRST_CLASS: u32 = MARKER + 1;
/// Past the symbols of every class with every repeat.
const FIRST_NUMBERED: u32 = FIRST_CLASS + 64;

/// Gives equal tokens equal symbols.
#[derive(Default)]
struct Speller<'p> {
    numbered: BTreeMap<&'p Token, u32>,
}

impl<'p> Speller<'p> {
    fn spell(&mut self, pattern: &'p Pattern) -> Symbols {
        let mut symbols = Symbols::new();
        for token in pattern.tokens() {
            match token {
                Token::Literal(text) => symbols.extend(characters(text).map(Character::code)),
                Token::Set(CharSet::Class(class), repeat) => {
                    symbols.extend([MARKER, FIRST_CLASS + *class as u32 * 4 + *repeat as u32]);
                }
                _ => {
                    let next = FIRST_NUMBERED + self.numbered.len() as u32;
                    symbols.extend([MARKER, *self.numbered.entry(token).or_insert(next)]);
                }
            }
        }
        symbols
    }
}
