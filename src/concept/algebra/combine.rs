//! Union, intersection, difference and complement.

use super::flatten::Piece;
use super::parts::align;
use super::work::{AlgebraError, Work};
use crate::concept::rule::Concept;
use crate::layers::takes_in;
use crate::pattern::{Pattern, Repeat, Token};

/// The most steps that are spent on how a result reads.
const MAX_TIDYING: usize = 1 << 23;

/// What a combination makes of the items to which one of its rules gives some verdict.
#[derive(Clone, Copy)]
enum Outcome {
    Always(bool),
    /// The other rule decides.
    Open,
}

use Outcome::*;

impl Concept {
    /// The concept that selects what either does. Like every combination it is
    /// [simplified](Self::simplified) within a bound, and prints, parses, matches and saves as any rule does.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let (sources, vendored): (Concept, Concept) = ("*.c or *.h".parse()?, "vendor/*".parse()?);
    /// assert_eq!(sources.union(&vendored)?.to_string(), "*.c or *.h or vendor/*");
    /// assert_eq!(sources.intersection(&vendored)?.to_string(), "vendor/*.c or vendor/*.h");
    /// assert_eq!(sources.difference(&vendored)?.to_string(), "*.c or *.h, except vendor/*");
    /// assert_eq!(vendored.complement().to_string(), "*, except vendor/*");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the result would be too large, or one looks at fields and the other at something else.
    pub fn union(&self, other: &Self) -> Result<Self, AlgebraError> {
        // Each exception of the second rule needs a copy of the first.
        match other.layers().len() > self.layers().len() {
            true => combine(other, self, Always(true), Open),
            false => combine(self, other, Always(true), Open),
        }
    }

    /// The concept that selects what both do.
    ///
    /// # Errors
    ///
    /// As for [`union`](Self::union).
    pub fn intersection(&self, other: &Self) -> Result<Self, AlgebraError> {
        combine(self, other, Open, Always(false))
    }

    /// The concept that selects what this one does and `other` does not.
    ///
    /// # Errors
    ///
    /// As for [`union`](Self::union).
    pub fn difference(&self, other: &Self) -> Result<Self, AlgebraError> {
        combine(self, other, Always(false), Open)
    }

    /// The concept that selects what this one does not.
    #[must_use]
    pub fn complement(&self) -> Self {
        let everything = vec![Pattern::new([Token::ANYTHING])];
        let layers = [everything]
            .into_iter()
            .chain(self.layers().iter().cloned());
        Self::from_layers(layers)
            .with_part(self.part())
            .simplified()
    }
}

/// Goes through the layers of `guard`, and gives the items of each their outcome.
fn combine(
    base: &Concept,
    guard: &Concept,
    selected: Outcome,
    rejected: Outcome,
) -> Result<Concept, AlgebraError> {
    let ([base, guard], work) = (align(base, guard)?, &mut Work::new());
    let mut layers = match rejected {
        Open => base.layers().to_vec(),
        Always(_) => Vec::new(),
    };
    let mut push = |verdict, patterns| {
        layers.extend((takes_in(layers.len()) != verdict).then(Vec::new));
        layers.push(patterns);
    };
    for (depth, guards) in guard.layers().iter().enumerate() {
        match if takes_in(depth) { selected } else { rejected } {
            Always(verdict) => push(verdict, guards.clone()),
            Open => {
                if depth > 0 {
                    push(false, guards.clone());
                }
                for (depth, patterns) in base.layers().iter().enumerate() {
                    push(takes_in(depth), conjunctions(patterns, guards, work)?);
                }
            }
        }
    }

    let work = &mut Work(MAX_TIDYING);
    let simple = Concept::from_layers(layers).simplified_within(work);
    let layers = simple
        .layers()
        .iter()
        .map(|layer| layer.iter().map(|pattern| fused(pattern, work)).collect());
    let combined = Concept::from_layers(layers).with_part(base.part());
    match combined.patterns().count() {
        ..=Concept::MAX_PATTERNS => Ok(combined),
        _ => Err(AlgebraError::TooIntricate),
    }
}

fn conjunctions(
    a: &[Pattern],
    b: &[Pattern],
    work: &mut Work,
) -> Result<Vec<Pattern>, AlgebraError> {
    let mut all = Vec::new();
    for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let tokens = a.tokens().iter().chain(b.tokens());
        work.spend(
            Work::STORE
                + tokens
                    .map(|token| Work::STORE + token.text_len())
                    .sum::<usize>(),
        )?;
        all.push(a.and(b));
    }
    Ok(all)
}

/// `src/*.c` for `src/* and *.c`.
fn fused(pattern: &Pattern, work: &mut Work) -> Pattern {
    let patterns = Piece::from(pattern).patterns(Repeat::One, work);
    match patterns.ok().flatten().as_deref() {
        Some([only]) if only.to_string().len() < pattern.to_string().len() => only.clone(),
        _ => pattern.clone(),
    }
}
