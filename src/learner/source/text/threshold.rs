//! A bound on a number in a line, and the pattern that it stands for.

use std::ops::Bound;
use std::sync::Arc;

use crate::learner::source::cuts::{Position, decimal};
use crate::pattern::{NumberRange, Pattern, Token};

/// The most digits on each side of the point. Longer numbers are identifiers.
pub(super) const DIGITS: usize = 18;

/// What stands before and after the number.
pub(super) struct Frame {
    pub(super) lead: Vec<Token>,
    pub(super) follow: Vec<Token>,
    pub(super) is_decimal: bool,
}

pub(crate) struct Threshold {
    pub(super) frame: Arc<Frame>,
    pub(super) bounds: [Bound<Position>; 2],
}

impl Threshold {
    pub(super) fn pattern(&self) -> Pattern {
        let [low, high] = self.bounds.map(|bound| bound.map(|at| decimal(at, DIGITS)));
        let range = match self.frame.is_decimal {
            true => NumberRange::decimal((low, high)),
            false => NumberRange::whole((low, high)),
        };
        let number = Token::Number(range.expect("it has one bound, of few enough digits"));
        Pattern::new([&self.frame.lead[..], &[number], &self.frame.follow].concat())
    }
}
