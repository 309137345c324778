//! Saying a rule with one list that takes in, one that leaves out and no conjunction, which is all
//! that many tools have.

use super::graph::Graph;
use super::search::find;
use super::states::Reading;
use super::work::{AlgebraError, Work};
use crate::concept::rule::Concept;
use crate::layers::takes_in;
use crate::pattern::{Pattern, Repeat, Token};

/// The texts that one pattern matches and some others do not.
#[derive(Clone)]
pub(in crate::concept) struct Piece<'p> {
    pub(in crate::concept) pattern: &'p Pattern,
    pub(in crate::concept) minus: Vec<&'p Pattern>,
}

/// The pieces that take items in, and those that leave them out.
type Halves<'p> = [Vec<Piece<'p>>; 2];

impl Concept {
    pub(in crate::concept) fn is_flat(&self) -> bool {
        self.layers().len() <= 2 && !self.patterns().any(Pattern::is_conjunction)
    }

    /// The flat concepts that are found to select the same items, shortest first.
    ///
    /// There are some if each exception to an exception, or else each exception that it overrules,
    /// has a wildcard at one end only. `step` is as for [`Graph::patterns`].
    pub(in crate::concept) fn flattenings(&self, step: Repeat) -> Vec<Self> {
        let flatten = |halves: Halves<'_>| {
            let (mut layers, work) = ([Vec::new(), Vec::new()], &mut Work::attempt());
            for (layer, pieces) in layers.iter_mut().zip(halves) {
                for piece in pieces {
                    layer.extend(piece.patterns(step, work).ok()??);
                }
            }
            Some(Self::from_layers(layers).with_part(self.part()))
        };
        let mut flat = Vec::from_iter(self.halvings().into_iter().filter_map(flatten));
        flat.sort_by_cached_key(|concept| concept.to_string().len());
        flat
    }

    /// The ways to make two halves of the layers: none if it takes too much work.
    pub(in crate::concept) fn halvings(&self) -> Vec<Halves<'_>> {
        let Ok(pieces) = self.pieces(&mut Work::new()) else {
            return Vec::new();
        };
        // An exception can spare what is taken in again after it.
        let whole = |piece: &Piece<'_>| piece.minus.is_empty();
        let [takers, exceptions] = pieces;
        let spared = [
            takers.iter().map(|piece| piece.pattern.into()).collect(),
            exceptions.clone(),
        ];
        // Or else it can be cut out of what was taken in before it.
        let (firm, overruled): (Vec<_>, Vec<_>) = exceptions.into_iter().partition(whole);
        let mut cut = takers;
        for piece in &mut cut {
            piece.minus.retain(|&later| {
                overruled
                    .iter()
                    .any(|other| std::ptr::eq(other.pattern, later))
            });
        }
        match overruled.is_empty() {
            true => vec![spared],
            false => vec![spared, [cut, firm]],
        }
    }

    /// Each pattern, less the later ones of the other side that overlap it.
    fn pieces(&self, work: &mut Work) -> Result<Halves<'_>, AlgebraError> {
        let mut halves = Halves::default();
        for (depth, layer) in self.layers().iter().enumerate() {
            for pattern in layer {
                let mut piece = Piece::from(pattern);
                for later in self.layers()[depth + 1..].iter().step_by(2).flatten() {
                    piece
                        .minus
                        .extend(find(&[pattern, later], &[], work)?.map(|_| later));
                }
                halves[usize::from(!takes_in(depth))].push(piece);
            }
        }
        Ok(halves)
    }
}

impl<'p> From<&'p Pattern> for Piece<'p> {
    fn from(pattern: &'p Pattern) -> Self {
        let minus = Vec::new();
        Self { pattern, minus }
    }
}

impl Piece<'_> {
    /// Whether its pattern says it as it stands.
    pub(in crate::concept) fn is_plain(&self) -> bool {
        self.minus.is_empty() && !self.pattern.is_conjunction()
    }

    pub(in crate::concept) fn graph(&self, work: &mut Work) -> Result<Option<Graph>, AlgebraError> {
        Graph::new(&[self.pattern], &self.minus, Reading::Forward, work)
    }

    /// Patterns with no conjunction that together match the same, if any are found.
    pub(super) fn patterns(
        &self,
        step: Repeat,
        work: &mut Work,
    ) -> Result<Option<Vec<Pattern>>, AlgebraError> {
        if self.is_plain() {
            return Ok(Some(vec![self.pattern.clone()]));
        }
        // What to leave out is read from its fixed end, where one wrong character settles it.
        let is_open = |token: &Token| {
            matches!(
                token,
                Token::Directories | Token::Set(_, Repeat::ZeroOrMore)
            )
        };
        let (suffixes, prefixes): (Vec<_>, Vec<_>) = self.minus.iter().partition(|pattern| {
            !pattern.is_conjunction() && pattern.tokens().first().is_some_and(is_open)
        });
        let mut patterns = vec![self.pattern.clone()];
        for (minus, reading) in [(prefixes, Reading::Forward), (suffixes, Reading::Backward)] {
            for pattern in std::mem::take(&mut patterns) {
                if minus.is_empty() && !pattern.is_conjunction() {
                    patterns.push(pattern);
                } else if let Some(graph) = Graph::new(&[&pattern], &minus, reading, work)?
                    && let Some(paths) = graph.patterns(step, work)?
                {
                    patterns.extend(paths);
                } else {
                    return Ok(None);
                }
            }
        }
        Ok(Some(patterns))
    }
}
