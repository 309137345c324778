//! One column of the table of weights, and how it is changed.

use std::sync::Arc;

use super::calibration::{self, Forecast};
use super::evidence::Evidence;
use crate::Item;
use crate::learner::weights::{Feature, Weights};
use crate::learner::{Learner, Rule};

/// Each fitted weight is pulled towards 0 as if by a normal prior of this precision.
const RIDGE: f64 = 0.25;
/// The curvature leaves out how spellings trade weight, so steps are damped and kept short.
const DAMPING: f64 = 1.0;
const LONGEST_STEP: f64 = 1.0;

/// The weights for one kind of item.
#[derive(Clone, Debug)]
pub struct Model {
    weights: Arc<Weights>,
    /// Those that the table marks as `fitted`.
    fitted: Vec<Feature>,
}

/// The model has no weight of this name, or the table has no number for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no weight for {0}")]
pub struct UnknownWeight(String);

impl Model {
    /// Reads `column` of a table in the form of `src/learner/weights.tsv`.
    ///
    /// # Errors
    ///
    /// If the table lacks the column or a weight.
    pub fn parse(table: &str, column: &str) -> Result<Self, UnknownWeight> {
        let mut weights =
            Weights::parse(table, column).map_err(|name| UnknownWeight(name.into()))?;
        weights.is_on_trial = true;
        let is_fitted =
            |feature: &Feature| table.contains(&format!("\n{}\tfitted", feature.name()));
        Ok(Self {
            weights: weights.into(),
            fitted: Feature::ALL.iter().copied().filter(is_fitted).collect(),
        })
    }

    /// `table`, with these weights in `column`. A weight of 0 leaves its cell empty.
    pub fn write(&self, table: &str, column: &str) -> String {
        let place = table
            .lines()
            .next()
            .and_then(|head| head.split('\t').position(|name| name == column));
        let line = |line: &str| {
            let mut cells: Vec<_> = line.split('\t').map(String::from).collect();
            if let (Ok(feature), Some(place)) = (named(&cells[0]), place) {
                let weight = self.weights[feature];
                cells.resize(cells.len().max(place + 1), String::new());
                cells[place] = if weight.abs() < 0.005 {
                    String::new()
                } else {
                    format!("{weight:.2}")
                };
            }
            cells.join("\t").trim_end().to_owned() + "\n"
        };
        table.lines().map(line).collect()
    }

    /// Sets one weight.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn set(&mut self, name: &str, weight: f32) -> Result<(), UnknownWeight> {
        Arc::make_mut(&mut self.weights)[named(name)?] = weight;
        Ok(())
    }

    /// `learner`, with these weights in place of the built-in ones.
    pub fn learner<T: Item, R: Rule>(&self, mut learner: Learner<T, R>) -> Learner<T, R> {
        learner.set_weights(self.weights.clone());
        learner
    }

    /// Moves the fitted weights one step towards the likeliest, given evidence from these weights.
    pub fn refit(&mut self, evidence: &Evidence) {
        let weights = Arc::make_mut(&mut self.weights);
        // Each row is an equation, with its right-hand side last.
        let mut rows: Vec<Vec<f64>> = (self.fitted.iter())
            .map(|&own| {
                let cell = |&other: &Feature| {
                    f64::from(evidence.curvature[own as usize][other as usize])
                        + f64::from(own == other) * (RIDGE + DAMPING)
                };
                let slope = evidence.slope[own as usize] - RIDGE * f64::from(weights[own]);
                self.fitted.iter().map(cell).chain([slope]).collect()
            })
            .collect();
        // The matrix is positive definite, so elimination needs no pivots.
        for pivot in 0..rows.len() {
            let equation: Vec<_> = rows[pivot]
                .iter()
                .map(|cell| cell / rows[pivot][pivot])
                .collect();
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut()
                    .zip(&equation)
                    .for_each(|(cell, part)| *cell -= factor * part);
            }
            rows[pivot] = equation;
        }
        let steps: Vec<_> = rows.iter().map(|row| row[rows.len()]).collect();
        let longest = steps
            .iter()
            .fold(LONGEST_STEP, |longest, step| step.abs().max(longest));
        for (&feature, step) in self.fitted.iter().zip(steps) {
            weights[feature] += (step * LONGEST_STEP / longest) as f32;
        }
    }

    /// Sets the weights that the table marks as `calibrated`, given forecasts from these weights.
    pub fn calibrate(&mut self, forecasts: &[Forecast]) {
        calibration::calibrate(Arc::make_mut(&mut self.weights), forecasts);
    }
}

fn named(name: &str) -> Result<Feature, UnknownWeight> {
    let found = Feature::ALL.iter().find(|feature| feature.name() == name);
    found.copied().ok_or_else(|| UnknownWeight(name.into()))
}
