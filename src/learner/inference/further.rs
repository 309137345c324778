//! The terms that a rule could go on with. They do the work of Baltes's extra covers.

use fixedbitset::FixedBitSet;

use super::prior::{Draft, Role, Step};
use super::terms::{TermId, Terms};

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
                step.kinship = kinship[role.side()] / tally[lane] as f32;
                if term != TermId::EVERYTHING || step.is_first() {
                    found(term, step);
                }
            }
        }
    }
}

/// For each row, in the lane of the side that it would join, the logarithm of how much it has in
/// common with the rows there. That is the chance of reaching it from one of them through a term,
/// over the usual chance.
fn kinships(terms: &Terms, draft: &Draft<'_>, tallies: &[[u32; 8]]) -> Vec<[f32; 2]> {
    let [or, except, plus] = Role::ALL.map(|role| role as usize);
    let exposed = tallies[TermId::EVERYTHING.index()];
    let precedents = [except, if exposed[plus] > 0 { plus } else { or }];
    let walks = terms.ids().zip(tallies).map(|(id, tally)| {
        let term = &terms[id];
        let scale = term.weight / (term.size() * term.size()).max(1) as f32;
        let crosses =
            |lane: usize| id != TermId::EVERYTHING && (tally[lane] as usize) < term.size();
        precedents.map(|lane| {
            if crosses(lane) {
                scale * tally[lane] as f32
            } else {
                0.0
            }
        })
    });
    let mut kinships = terms.spread(&walks.collect::<Vec<_>>());
    let mut totals = [0.0; 2];
    for (row, kinship) in kinships.iter().enumerate() {
        let role = draft.role_to_flip(row);
        totals[role.side()] += if role == Role::Plus {
            0.0
        } else {
            kinship[role.side()]
        };
    }
    for (row, kinship) in kinships.iter_mut().enumerate() {
        let (role, own) = (draft.role_to_flip(row), std::mem::take(kinship));
        if role != Role::Plus && totals[role.side()] > 0.0 {
            let relative =
                own[role.side()].max(0.0) * exposed[role as usize] as f32 / totals[role.side()];
            kinship[role.side()] = libm::logf(0.5 + 0.5 * relative);
        }
    }
    kinships
}
