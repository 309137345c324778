//! Regexes for concepts with conjunctions, or with exceptions to exceptions.

use super::frame::{Branch, Frame};
use super::spell::choice;
use super::{Dialect, ExportError, Obstacle, Regexes, eliminate};
use crate::concept::algebra::{Piece, Work};
use crate::concept::part::Part;
use crate::concept::rule::Concept;
use crate::layers::takes_in;
use crate::pattern::{Pattern, Repeat};

/// The most layers in one regex. Each second one nests it deeper, which engines limit.
const MAX_LAYERS: usize = 200;

impl Concept {
    /// Calls `export` on flat concepts that select the same items as this one, until it takes one.
    /// Such a concept has two layers at most, and no conjunction.
    ///
    /// A negated set may stand beside a run that could take it too. `step` is how it is repeated,
    /// since one character then means the same as one or more, and each target can say only one.
    pub(super) fn flattened<T>(
        &self,
        step: Repeat,
        export: impl Fn(&Self) -> Result<T, ExportError>,
    ) -> Result<T, ExportError> {
        if self.is_flat() {
            return export(self);
        }
        let flat = self.flattenings(step);
        let exported = flat.iter().find_map(|flat| export(flat).ok());
        exported.ok_or_else(|| {
            // A pattern that the target cannot say at all is a better reason than the layers.
            let mut sides = self.patterns().flat_map(Pattern::sides);
            let refusal =
                sides.find_map(|side| export(&Self::from(side).with_part(self.part())).err());
            refusal.unwrap_or(Obstacle::Layers.into())
        })
    }

    /// One regex, in which each exception looks ahead.
    pub(super) fn looking_ahead(&self, dialect: Dialect) -> Result<Regexes, ExportError> {
        if self.layers().len() > MAX_LAYERS {
            return Err(Obstacle::TooLarge.into());
        } else if self.part() == Part::Path {
            return self.past_dot_slash(dialect.step())?.looking_ahead(dialect);
        }
        let frame = Frame::new(dialect, self.part())?;
        let anchored = |patterns: &[Pattern]| {
            let branches = frame.branches(patterns)?;
            Ok::<Vec<_>, ExportError>(branches.iter().map(Branch::anchored).collect())
        };
        let mut selected = Vec::new();
        for (depth, layer) in self.layers().iter().enumerate() {
            let (joint, plain): (Vec<_>, Vec<_>) =
                layer.iter().cloned().partition(Pattern::is_conjunction);
            let mut matching = anchored(&plain)?;
            for pattern in joint {
                let sides = pattern.sides().map(|side| anchored(&[side]));
                let sides = sides.collect::<Result<Vec<_>, _>>()?;
                if !sides.iter().any(Vec::is_empty) {
                    matching.push(
                        sides
                            .iter()
                            .map(|side| format!("(?={})", side.join("|")))
                            .collect(),
                    );
                }
            }
            if takes_in(depth) {
                selected.extend(matching);
            } else if !selected.is_empty() && !matching.is_empty() {
                selected = vec![format!("(?!{}){}", matching.join("|"), choice(selected))];
            }
        }
        let whole = (!selected.is_empty()).then(|| Branch::from_start(choice(selected)));
        frame.regexes(whole.as_slice(), &[])
    }

    /// Regexes that are read off automata, where no plain patterns will do.
    pub(super) fn through_automata(&self, dialect: Dialect) -> Result<Regexes, ExportError> {
        let whole = self.on_whole_items().ok_or(Obstacle::Layers)?;
        let frame = Frame::new(dialect, Part::Whole)?;
        let branches = |pieces: Vec<Piece<'_>>| {
            let (plain, others): (Vec<_>, Vec<_>) = pieces.into_iter().partition(Piece::is_plain);
            let plain = Vec::from_iter(plain.iter().map(|piece| piece.pattern.clone()));
            let (mut branches, work) = (frame.branches(&plain)?, &mut Work::attempt());
            for piece in others {
                let regex =
                    eliminate::regex(&piece, dialect, work).map_err(|why| why.at(piece.pattern))?;
                branches.extend(regex.map(|regex| Branch::from_start(regex + dialect.end())));
            }
            Ok::<_, ExportError>(branches)
        };
        let halvings = whole.halvings().into_iter();
        let exports = halvings
            .map(|[include, exclude]| frame.regexes(&branches(include)?, &branches(exclude)?));
        let shortest = exports.min_by_key(|export| match export {
            Ok(Regexes { include, exclude }) => {
                include.len() + exclude.as_ref().map_or(0, String::len)
            }
            Err(_) => usize::MAX,
        });
        shortest.unwrap_or(Err(Obstacle::TooLarge.into()))
    }
}
