//! Scaling stated doubt to the errors that dialogues really leave.

use crate::Item;
use crate::learner::inference::belief::{Doubt, chance_exact};
use crate::learner::weights::{Feature, Weights};
use crate::learner::{Learner, Rule};

/// What a learner believed at one moment, beside the truth.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The doubt about each open row, and whether it was right.
    rows: Vec<(Doubt, bool)>,
    agreement: f32,
    untested: f32,
}

impl Forecast {
    /// `truth` says of each of the learner's items whether it belongs.
    pub fn of<T: Item, R: Rule>(learner: &Learner<T, R>, truth: &[bool]) -> Self {
        let (state, members) = (learner.state(), &learner.space().members);
        let belief = &state.belief;
        let row = |row: usize| {
            (
                belief.doubts[row],
                belief.selected[row] == truth[members[row] as usize],
            )
        };
        Self {
            rows: state.open.ones().map(row).collect(),
            agreement: belief.agreement,
            untested: belief.untested,
        }
    }
}

fn surprise(chance: f32, happened: bool) -> f64 {
    -f64::from(libm::logf(
        if happened { chance } else { 1.0 - chance }.max(1e-6),
    ))
}

/// The value in `range` with the least `loss`, to a twentieth.
fn least(range: std::ops::Range<f32>, loss: impl Fn(f32) -> f64) -> (f32, f64) {
    let (mut low, mut high) = (range.start, range.end);
    while high - low > 0.05 {
        let third = (high - low) / 3.0;
        if loss(low + third) < loss(high - third) {
            high -= third
        } else {
            low += third
        }
    }
    ((low + high) / 2.0, loss((low + high) / 2.0))
}

pub(super) fn calibrate(weights: &mut Weights, forecasts: &[Forecast]) {
    let (shift, _) = least(-3.0..3.0, |shift| {
        let rows = forecasts.iter().flat_map(|forecast| &forecast.rows);
        let scale = libm::expf(shift);
        rows.map(|&(mut doubt, is_right)| {
            doubt.further *= scale;
            surprise(doubt.confidence(), is_right)
        })
        .sum()
    });
    weights[Feature::Untested] += shift;

    let loss = |inexact: f32, power: f32| {
        let mut trial = weights.clone();
        (trial[Feature::Inexact], trial[Feature::InexactPower]) = (inexact, power);
        let own = |forecast: &Forecast| {
            let is_exact = forecast.rows.iter().all(|&(_, is_right)| is_right);
            surprise(
                chance_exact(forecast.agreement, forecast.untested, &trial),
                is_exact,
            )
        };
        forecasts.iter().map(own).sum()
    };
    let (power, _) = least(0.1..4.0, |power| {
        least(-5.0..5.0, |inexact| loss(inexact, power)).1
    });
    let (inexact, _) = least(-5.0..5.0, |inexact| loss(inexact, power));
    (weights[Feature::Inexact], weights[Feature::InexactPower]) = (inexact, power);
}
