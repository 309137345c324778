//! What a learned rule is built on: the caller's terms, as far as the answers bear them out.

use crate::layers::takes_in;
use crate::learner::inference::prior::Placed;
use crate::learner::inference::rivals::Base;
use crate::learner::inference::search::Label;
use crate::learner::inference::terms::{Row, Terms};
use crate::learner::weights::{Feature, Weights};

/// How many terms that the answers speak against are each tried without.
const DOUBTED: usize = 3;

/// The first base has all the `steered` terms that are kept or not refuted. The others give some up.
pub(super) fn bases(
    terms: &Terms,
    labels: &[Label],
    steered: &[Placed],
    kept: &[Placed],
    weights: &Weights,
) -> Vec<Base> {
    let mut answers = vec![None; terms.row_count()];
    labels
        .iter()
        .for_each(|&(row, yes)| answers[row as usize] = Some(yes));
    let (mut all, mut doubted) = (Vec::new(), Vec::new());
    for (&placed, rows) in steered.iter().zip(owed_to(terms, steered)) {
        let is_wrong = |&&row: &&Row| answers[row as usize] == Some(!takes_in(placed.layer));
        // One answer calls for an exception, and no more.
        match rows.iter().filter(is_wrong).count() {
            wrong if wrong < 2 || kept.contains(&placed) => all.push(placed),
            wrong if wrong < rows.len() => {
                all.push(placed);
                doubted.push(placed);
            }
            _ => {}
        }
    }
    let only = |is_left: &dyn Fn(&Placed) -> bool| {
        let left: Vec<_> = all.iter().copied().filter(is_left).collect();
        let abandoned = (all.len() - left.len()) as f32;
        Base::new(left, abandoned * weights[Feature::Abandon])
    };
    let mut bases = vec![only(&|_| true)];
    if all.len() > kept.len() + 1 {
        bases.extend(
            doubted
                .iter()
                .take(DOUBTED)
                .map(|doubted| only(&|own| own != doubted)),
        );
    }
    if all.len() > kept.len() && labels.iter().any(|&(_, yes)| yes) {
        bases.push(only(&|own| kept.contains(own)));
    }
    bases
}

/// For each term of `rule`, which is in the order of its layers, the rows that would change side
/// without it.
pub(super) fn owed_to(terms: &Terms, rule: &[Placed]) -> Vec<Vec<Row>> {
    // For each row, its verdict without the last term that matches it, and that term.
    let mut deciders = vec![(false, None::<Placed>); terms.row_count()];
    for &placed in rule {
        for &row in terms.rows(placed.term) {
            let (without, last) = &mut deciders[row as usize];
            *without = last
                .replace(placed)
                .is_some_and(|last| takes_in(last.layer));
        }
    }
    let owed = |&placed: &Placed| {
        let rows = terms.rows(placed.term).iter().copied();
        rows.filter(|&row| deciders[row as usize] == (!takes_in(placed.layer), Some(placed)))
            .collect()
    };
    rule.iter().map(owed).collect()
}
