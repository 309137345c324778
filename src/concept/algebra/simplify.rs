//! Dropping what a rule does not need.

use super::search::{Case, find};
use super::work::{AlgebraError, Work};
use crate::concept::rule::Concept;
use crate::layers::takes_in;
use crate::pattern::{Pattern, Token};

/// The most steps that [`Concept::simplified`] takes.
const MAX_STEPS: usize = 1 << 21;

impl Concept {
    /// The concept without the patterns and conjuncts that change nothing, on any item at all.
    /// Those that stay keep their spelling and order.
    ///
    /// Its work is bounded, to some milliseconds. What it has not settled by then, it keeps.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let rule: Concept = "*.{c,h} or src/*.c, except *.o or vendor/*".parse()?;
    /// assert_eq!(rule.simplified().to_string(), "*.{c,h}, except vendor/*");
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    #[must_use]
    pub fn simplified(&self) -> Self {
        self.simplified_within(&mut Work(MAX_STEPS))
    }

    pub(super) fn simplified_within(&self, work: &mut Work) -> Self {
        let mut layers = self.layers().to_vec();
        // Each change is made whole, so running out of work leaves a rule that means the same.
        while prune(&mut layers, work) == Ok(true) {}
        Self::from_layers(layers).with_part(self.part())
    }
}

/// Goes through the patterns once, last first, and tells whether it changed any.
fn prune(layers: &mut [Vec<Pattern>], work: &mut Work) -> Result<bool, AlgebraError> {
    let mut changed = false;
    for depth in (0..layers.len()).rev() {
        for at in (0..layers[depth].len()).rev() {
            let pattern = &layers[depth][at];
            if !would_decide(pattern, layers, depth, Some(at), work)? {
                layers[depth].remove(at);
                changed = true;
            } else if let Some(wider) = widened(pattern, layers, depth, work)? {
                layers[depth][at] = wider;
                changed = true;
            }
        }
    }
    Ok(changed)
}

/// `pattern`, which is at `depth`, without a conjunct that changes nothing.
fn widened(
    pattern: &Pattern,
    layers: &[Vec<Pattern>],
    depth: usize,
    work: &mut Work,
) -> Result<Option<Pattern>, AlgebraError> {
    let conjuncts = Vec::from_iter(pattern.conjuncts());
    for at in (0..conjuncts.len()).rev().filter(|_| conjuncts.len() > 1) {
        work.spend(Work::STORE * pattern.tokens().len())?;
        let wider = Pattern::new(
            [&conjuncts[..at], &conjuncts[at + 1..]]
                .concat()
                .join(&Token::And),
        );
        if !would_decide(&wider, layers, depth, None, work)? {
            return Ok(Some(wider));
        }
    }
    Ok(None)
}

/// Whether having `pattern` at `depth` changes some verdict of the layers, less the one `skipped`.
fn would_decide(
    pattern: &Pattern,
    layers: &[Vec<Pattern>],
    depth: usize,
    skipped: Option<usize>,
    work: &mut Work,
) -> Result<bool, AlgebraError> {
    work.spend(layers.len())?;
    let others = layers[depth..].iter().flatten().enumerate();
    let others = others.filter_map(|(at, other)| (Some(at) != skipped).then_some(other));
    for case in Case::each(&layers[..depth], !takes_in(depth)) {
        let all = Vec::from_iter([pattern].into_iter().chain(case.all));
        let none = Vec::from_iter(others.clone().chain(case.none()));
        if find(&all, &none, work)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
