//! On small pools, the search and the draws agree with trying every rule.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::prior::{Draft, Placed};
use super::rivals::{Base, rivals};
use super::search::Label;
use super::terms::{Row, TermId, Terms, Ties};
use crate::learner::weights::{TABLE, Weights};

const ROWS: usize = 12;
const LABELS: usize = 4;

/// A name for each labelled row, and six random sets.
fn terms(rng: &mut fastrand::Rng) -> Terms {
    let (mut terms, mut ties) = (Terms::new(ROWS), vec![Ties::default()]);
    for place in 0..LABELS as Row + 6 {
        let is_name = place < LABELS as Row;
        let rows: Vec<_> = (0..ROWS as Row)
            .filter(|&row| {
                if is_name {
                    row == place
                } else {
                    rng.u8(..3) == 0
                }
            })
            .collect();
        terms.push_list(&rows);
        let term = terms.push_run(0..rows.len());
        terms[term].weight = rng.f32() * if is_name { 0.1 } else { 1.0 };
        ties.push(Ties {
            family: rng.u64(..3),
            ..Ties::default()
        });
    }
    terms.finish(&ties);
    terms
}

/// Each rule of up to four terms that gives the labels with none to spare.
fn all_rules(
    terms: &Terms,
    labels: &[Label],
    rule: &mut Vec<Placed>,
    found: &mut impl FnMut(&[Placed]),
) {
    let fits = |rule: &[Placed]| {
        let selected = Draft::of(terms, rule).selected;
        labels
            .iter()
            .all(|&(row, yes)| selected[row as usize] == yes)
    };
    let takes_each_yes = |&(row, yes): &Label| {
        !yes || rule
            .iter()
            .any(|own| own.layer == 0 && terms.rows(own.term).contains(&row))
    };
    if fits(rule) {
        // Later layers only mend what exceptions spoil.
        let is_spare = |place: usize| fits(&[&rule[..place], &rule[place + 1..]].concat());
        if labels.iter().all(takes_each_yes) && !(0..rule.len()).any(is_spare) {
            found(rule);
        }
        return;
    }
    for layer in 0..3 {
        for placed in terms.ids().map(|term| Placed { layer, term }) {
            let is_allowed = placed.term != TermId::EVERYTHING || layer == 0;
            if is_allowed && rule.len() < 4 && rule.last().is_none_or(|&last| last < placed) {
                rule.push(placed);
                all_rules(terms, labels, rule, found);
                rule.pop();
            }
        }
    }
}

#[test]
fn the_rivals_are_those_of_brute_force() {
    const POOLS: usize = 60;
    let weights = Weights::parse(TABLE, "text").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut distance, mut contested) = (0.0, 0);
    for _ in 0..POOLS {
        let terms = terms(&mut rng);
        let labels: Vec<_> = (0..LABELS as Row)
            .map(|row| (row, row == 0 || rng.bool()))
            .collect();
        let mut truth = HashMap::<FixedBitSet, f64>::new();
        all_rules(&terms, &labels, &mut Vec::new(), &mut |rule| {
            let mut rule = rule.to_vec();
            rule.sort_by_key(|own| (own.layer, Reverse(terms[own.term].size()), own.term));
            let first = rule
                .iter()
                .position(|own| terms.rows(own.term).contains(&0))
                .unwrap();
            rule[..=first].rotate_right(1);
            let (mut draft, mut odds) = (Draft::new(&terms), 1.0);
            for placed in rule {
                let rows = terms.row_set(placed.term);
                odds *= terms[placed.term].weight
                    * draft.step_to(placed, &rows).log_factor(&weights).exp();
                draft.write(placed, &rows);
            }
            *truth.entry(draft.selected.clone()).or_default() +=
                f64::from(odds * draft.log_end(&weights).exp());
        });
        let total: f64 = truth.values().sum();
        let most = truth.values().fold(0.0, |most, &odds| odds.max(most)) / total;
        contested += usize::from(most < 0.8);

        let found = rivals(&terms, &labels, &[Base::new(Vec::new(), 0.0)], &weights);
        let chance = |selected| truth.get(selected).map_or(0.0, |odds| odds / total);
        let best = found
            .iter()
            .max_by(|a, b| a.chance.total_cmp(&b.chance))
            .unwrap();
        assert!(chance(&best.selected) > 0.6 * most);
        distance += 1.0
            - found
                .iter()
                .map(|rival| rival.chance.min(chance(&rival.selected)))
                .sum::<f64>();
    }
    assert!(contested > POOLS / 2, "{contested}");
    assert!(distance / (POOLS as f64) < 0.05, "{distance}");
}
