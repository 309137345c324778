//! A random check of the selection, for when nobody will look at it.

use std::fmt;

use super::learner::Learner;
use super::pool::{ItemId, members};
use super::transcript::MAX_ANSWERS;
use crate::learner::source::rule::Rule;
use crate::learner::words::hash;
use crate::{Item, Oracle, RunError};

/// The chance that a bound is false.
const RISK: f64 = 0.05;
/// The outline is read in screens of this many lines, and this many screens at most.
const LINES: usize = 40;
const SCREENS: usize = 4;

/// With 95% confidence, at most these shares of the two sides are wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bound {
    /// The share of the selected items that may not belong.
    pub selected: f64,
    /// The share of the other items that may belong.
    pub rejected: f64,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [selected, rejected] = [self.selected, self.rejected]
            .map(|share| (share * 1000.0 - 1e-9).ceil().max(0.0).abs() / 10.0);
        write!(
            f,
            "with 95% confidence, at most {selected}% of the selected items and {rejected}% of the others are wrong"
        )
    }
}

/// One side during a round of the check.
struct Side {
    is_selected: bool,
    size: usize,
    /// Its unanswered items that have not been drawn.
    urn: Vec<ItemId>,
    /// How many were drawn and found right.
    clean: usize,
    /// How many were drawn and skipped, and so may be wrong.
    skipped: usize,
}

impl Side {
    /// The most wrong items for which `draws` of `items` could all be right with over `risk`.
    fn most_wrong(items: usize, draws: usize, risk: f64) -> usize {
        let chance = |wrong: usize| {
            (0..draws)
                .map(|draw| (items - wrong).saturating_sub(draw) as f64 / (items - draw) as f64)
                .product::<f64>()
        };
        first(items + 1, |wrong| chance(wrong) <= risk) - 1
    }

    fn draws_for(&self, share: f64, risk: f64) -> usize {
        let allowed = (share * self.size as f64) as usize;
        // No more can be asked, and the search stays short.
        let most = self.urn.len().min(MAX_ANSWERS + 1);
        first(most, |draws| {
            Self::most_wrong(self.urn.len(), draws, risk) <= allowed
        })
    }

    fn bound(&self, risk: f64) -> f64 {
        (Self::most_wrong(self.urn.len() + self.clean, self.clean, risk) + self.skipped) as f64
            / self.size.max(1) as f64
    }
}

/// The first number below `end` from which on `holds` does, or else `end`.
fn first(mut end: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut start = 0;
    while start < end {
        let middle = start + (end - start) / 2;
        if holds(middle) {
            end = middle
        } else {
            start = middle + 1
        }
    }
    end
}

impl<T: Item, R: Rule> Learner<T, R> {
    /// Asks `oracle` until at most `share` of each side can be wrong, with 95% confidence.
    ///
    /// Call it after [`run`](Self::run), where the oracle is a program. It first asks about the
    /// outline's examples, and then about items drawn at random from both sides: about 72 of each for
    /// a share of 0.05. It learns from any error, and starts the draw again. If the
    /// [budget](Self::set_budget) runs out, the bound is looser, and still valid. An item that the
    /// oracle skips counts as possibly wrong, which loosens the bound too.
    ///
    /// The bound is for the concept as the call leaves it.
    ///
    /// ```
    /// # use coverset::{Answer, Learner};
    /// let names: Vec<_> = (0..5000).map(|n| format!("{n}.{}", ["c", "h", "o"][n % 3])).collect();
    /// let mut oracle = |name: &str| !name.ends_with(".o");
    /// let mut learner = Learner::new(&names)?;
    /// learner.run(&mut oracle)?;
    ///
    /// let bound = learner.check(&mut oracle, 0.05)?;
    /// assert!(bound.selected <= 0.05 && bound.rejected <= 0.05);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn check<O>(&mut self, oracle: &mut O, share: f64) -> Result<Bound, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        for _ in 0..SCREENS {
            // The bound comes first, if the budget is too small for both.
            let needed: usize = self
                .sides()
                .iter()
                .map(|side| side.draws_for(share, RISK / 2.0))
                .sum();
            if self.questions_left() < needed + LINES || self.read_outline(oracle)? {
                break;
            }
        }
        let mut round = 1.0;
        loop {
            // Each round takes a part of the risk, and the parts sum to all of it.
            if let Some(bound) = self.draw(oracle, share, RISK / (round * (round + 1.0)))? {
                return Ok(bound);
            }
            self.run(oracle)?;
            round += 1.0;
        }
    }

    /// Asks about a screen of examples, and says whether all were on the right side.
    fn read_outline<O>(&mut self, oracle: &mut O) -> Result<bool, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        let (selection, mut is_clean) = (self.selection(), true);
        for index in self.examples(LINES).into_iter().map(|item| item as usize) {
            is_clean &= self.ask(index, oracle)?.as_bool() != Some(!selection[index]);
        }
        Ok(is_clean)
    }

    /// One round of random questions on the concept as it is now. It gives no bound after an error.
    ///
    /// The sides need not split the risk: a false bound on either one has to survive its draws.
    fn draw<O>(
        &mut self,
        oracle: &mut O,
        share: f64,
        risk: f64,
    ) -> Result<Option<Bound>, RunError<O::Error>>
    where
        O: Oracle<T::Target> + ?Sized,
    {
        let (rule, mut sides) = (self.concept().clone(), self.sides());
        let mut draws = sides.each_ref().map(|side| side.draws_for(share, risk));
        let left = self.questions_left();
        draws[0] = draws[0].min((left / 2).max(left.saturating_sub(draws[1])));
        draws[1] = draws[1].min(left - draws[0]);
        let mut seed = self.transcript.steps() as u64;
        for (side, draws) in sides.iter_mut().zip(draws) {
            while side.clean < draws && !side.urn.is_empty() && self.questions_left() > 0 {
                seed = hash(&seed.to_le_bytes());
                let item = side
                    .urn
                    .swap_remove((seed % side.urn.len() as u64) as usize);
                let answer = match self.transcript.answer(self.pool().text(item)) {
                    Some(answer) => answer,
                    None => self.ask(item as usize, oracle)?,
                };
                match answer.as_bool() {
                    Some(belongs) if belongs != side.is_selected => return Ok(None),
                    Some(_) => side.clean += 1,
                    None => side.skipped += 1,
                }
            }
        }
        // Answers that bear the rule out can still make another likelier, which was not checked.
        if *self.concept() != rule {
            self.start_from(&rule)?;
        }
        if *self.concept() != rule {
            return Ok(None);
        }
        let [rejected, selected] = sides.map(|side| side.bound(risk));
        Ok(Some(Bound { selected, rejected }))
    }

    fn sides(&self) -> [Side; 2] {
        let selected = self.selection().count_ones(..);
        let [rejected_items, selected_items] = self.unanswered();
        [
            (false, self.items().len() - selected, rejected_items),
            (true, selected, selected_items),
        ]
        .map(|(is_selected, size, items)| Side {
            is_selected,
            size,
            urn: members(&items).collect(),
            clean: 0,
            skipped: 0,
        })
    }
}
