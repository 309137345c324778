//! The terms that a rule could go on with. They do the work of Baltes's extra covers.

use fixedbitset::FixedBitSet;

use super::prior::{Draft, Role, Step};
use super::terms::{Amount, TermId, Terms};

/// Hands over each step that would flip some row of `draft`, and none of the `settled` rows.
pub(crate) fn each_step(
    terms: &Terms,
    draft: &Draft<'_>,
    settled: &FixedBitSet,
    mut found: impl FnMut(TermId, Step),
) {
    // Lanes 0 to 2 count the rows that each role could flip, and lanes 4 to 6 the settled ones.
    let mut tallies = vec![[0u32; 8]; terms.row_count()];
    for (row, tally) in tallies.iter_mut().enumerate() {
        let lane = draft.role_to_flip(row) as usize;
        (tally[lane], tally[4 + lane]) = (1, settled[row].into());
    }
    let tallies = terms.gather(&tallies);
    let exposed = tallies[TermId::EVERYTHING.index()];
    let kinships = terms.gather(&kinships(terms, draft, &tallies));
    for ((term, tally), kinship) in terms.ids().zip(&tallies).zip(kinships) {
        for (lane, role) in Role::ALL.into_iter().enumerate() {
            if tally[lane] > 0 && tally[4 + lane] == 0 {
                let mut step = draft.step(term, role, tally[lane] as usize, exposed[lane] as usize);
                [step.kinship, step.likeness] =
                    kinship[role.side()].map(|sum| sum / tally[lane] as f32);
                if term != TermId::EVERYTHING || step.is_first() {
                    found(term, step);
                }
            }
        }
    }
}

/// For each row, in the lane of the side that it would join, the logarithm of how much it has in
/// common with the rows there. That is the chance of reaching it from one of them through a term,
/// over the usual chance: once with terms taken by their weights, and once with all alike.
fn kinships(terms: &Terms, draft: &Draft<'_>, tallies: &[[u32; 8]]) -> Vec<[[f32; 2]; 2]> {
    let [or, except, plus] = Role::ALL.map(|role| role as usize);
    let exposed = tallies[TermId::EVERYTHING.index()];
    let precedents = [except, if exposed[plus] > 0 { plus } else { or }];
    let walks = terms.ids().zip(tallies).map(|(id, tally)| {
        let (size, weight) = (terms[id].size() as f32, terms[id].weight);
        precedents.map(|lane| match tally[lane] as f32 {
            shared if id == TermId::EVERYTHING || shared == size => [0.0; 2],
            shared => [weight, 1.0].map(|weight| weight * shared / (size * size)),
        })
    });
    let mut kinships = terms.spread(&walks.collect::<Vec<_>>());
    let roles: Vec<_> = (0..kinships.len())
        .map(|row| draft.role_to_flip(row))
        .collect();
    let mut totals = [[0.0; 2]; 3];
    for (kinship, &role) in kinships.iter().zip(&roles) {
        totals[role as usize] = totals[role as usize].plus(kinship[role.side()]);
    }
    for (kinship, &role) in kinships.iter_mut().zip(&roles) {
        let own = std::mem::take(kinship)[role.side()];
        for (way, total) in totals[role as usize].into_iter().enumerate() {
            if role != Role::Plus && total > 0.0 {
                let relative = own[way].max(0.0) * exposed[role as usize] as f32 / total;
                kinship[role.side()][way] = libm::logf(0.5 + 0.5 * relative);
            }
        }
    }
    kinships
}
