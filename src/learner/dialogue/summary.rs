//! Summing up any set of items in a few groups: the inside of a line, or what an answer moved.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::group::Group;
use super::learner::Learner;
use super::pool::{ItemId, draw, members};
use super::sample::Sample;
use super::space::Space;
use crate::Item;
use crate::learner::inference::terms::TermId;
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::{Feature, Weights, ln};

/// This many texts are listed, not grouped.
const LISTED: usize = 12;
/// How often what is left over is sampled again, and the most groups from each sample.
const ROUNDS: usize = 4;
const GROUPS: usize = 200;

/// How well a group's term must tell some items from the rest of their side.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// It matches only some of those items, and no others.
    Exact,
    /// It matches as few others as it can.
    Loose,
}

impl<T: Item, R: Rule> Learner<T, R> {
    /// Finer groups that together hold the unanswered items of `group`, the largest first. Opening
    /// those in turn ends at single texts, which open to nothing.
    pub fn open_group(&self, group: &Group<R::Term>) -> Vec<Group<R::Term>> {
        let pool = self.pool();
        let side = &self.unanswered()[usize::from(group.is_selected)];
        let inside = pool.set_of(
            group
                .items
                .iter()
                .copied()
                .filter(|&item| side.contains(item as usize)),
        );
        let is_one_text = |&item: &ItemId| {
            inside.contains(item as usize) && pool.first(item) == pool.first(group.items[0])
        };
        match group.items.iter().all(is_one_text) {
            true => Vec::new(),
            false => self.sum_up(&inside, side, Fit::Exact, group.is_selected),
        }
    }

    /// The unanswered items that `earlier` has on the other side, in groups, the largest first. With
    /// the rule from before an answer, this is what else the answer moved.
    ///
    /// Such a group holds only the items that moved, though its term may match more.
    pub fn changes_since(&self, earlier: &R) -> Vec<Group<R::Term>> {
        if earlier == self.concept() {
            return Vec::new();
        }
        let before = self
            .pool()
            .filter(self.source().selector(earlier, self.pool().len()));
        let [mut rejected, mut selected] = self.unanswered();
        rejected.intersect_with(&before);
        selected.difference_with(&before);
        let mut others = before.clone();
        others.toggle_range(..);
        let mut groups = self.sum_up(&selected, &others, Fit::Loose, true);
        groups.extend(self.sum_up(&rejected, &before, Fit::Loose, false));
        groups.sort_by_key(|group| std::cmp::Reverse(group.items.len()));
        groups
    }

    /// Groups that together hold the items `inside`, and tell them from the rest of their `side`.
    fn sum_up(
        &self,
        inside: &FixedBitSet,
        side: &FixedBitSet,
        fit: Fit,
        is_selected: bool,
    ) -> Vec<Group<R::Term>> {
        let (pool, total) = (self.pool(), inside.count_ones(..));
        let (mut left, mut groups) = (inside.clone(), Vec::new());
        let listed = if fit == Fit::Exact { LISTED } else { 1 };
        for _ in 0..ROUNDS {
            let firsts: Vec<_> = members(&left)
                .filter(|&item| pool.first(item) == item)
                .collect();
            if firsts.len() <= listed {
                break;
            }
            let is_sampled = self.space().members.len() < pool.distinct();
            let space = match is_sampled {
                true => {
                    let mut sample = Sample::new::<R>(pool, &firsts, self.source());
                    sample.extend(draw(self.sample().members(), 1024));
                    self.space_of(&sample)
                }
                false => self.space().clone(),
            };
            let terms = cover(&space, &self.weights, &left, inside, side, fit);
            let terms: Vec<_> = terms
                .into_iter()
                .map(|term| space.spell_best(term))
                .collect();
            let borrowed: Vec<_> = terms.iter().collect();
            let matched = pool.sift(
                members(if fit == Fit::Exact { side } else { inside }),
                terms.len(),
                &self.source().tests(&borrowed),
            );
            let mut matched: Vec<_> = terms.iter().zip(matched).collect();
            matched.sort_by_key(|(_, items)| std::cmp::Reverse(items.len()));
            for (term, items) in matched {
                let is_finer =
                    items.len() < total && items.iter().all(|&item| inside[item as usize]);
                let example = items.iter().copied().find(|&item| left[item as usize]);
                if let Some(example) = example.filter(|_| is_finer || fit == Fit::Loose) {
                    items.iter().for_each(|&item| left.remove(item as usize));
                    groups.push(Group {
                        term: term.clone(),
                        is_selected,
                        example,
                        items: items.into(),
                    });
                }
            }
            if !is_sampled {
                break;
            }
        }
        let mut copies = HashMap::<_, Vec<_>>::new();
        members(&left).for_each(|item| copies.entry(pool.first(item)).or_default().push(item));
        for example in members(&left) {
            let term = || self.source().name(pool.text(example));
            groups.extend(copies.remove(&pool.first(example)).map(|items| Group {
                term: term(),
                is_selected,
                example,
                items: items.into(),
            }));
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.items.len()));
        groups
    }
}

/// Natural terms that each take as many as they can of the rows that are `left`.
fn cover<R: Rule>(
    space: &Space<R>,
    weights: &Weights,
    left: &FixedBitSet,
    inside: &FixedBitSet,
    side: &FixedBitSet,
    fit: Fit,
) -> Vec<TermId> {
    let terms = &space.terms;
    let (mut wanted, mut sorts) = (
        vec![0u32; terms.row_count()],
        vec![[0u32; 2]; terms.row_count()],
    );
    for (row, &item) in space.members.iter().enumerate() {
        let item = item as usize;
        wanted[row] = left[item].into();
        sorts[row] = [inside[item], !inside[item] && side[item]].map(u32::from);
    }
    let sorts = terms.gather(&sorts);
    let all_inside = sorts[TermId::EVERYTHING.index()][0];
    let mut offers: Vec<_> = (terms.ids().zip(sorts))
        .filter(|&(term, [inside, outside])| {
            terms[term].weight > 0.0
                && inside > 1
                && (fit == Fit::Loose || outside == 0 && inside < all_inside)
        })
        .map(|(term, [inside, outside])| {
            let purity = ln(inside as usize) - ln((inside + outside) as usize);
            // `*` says nothing, so it is the last resort.
            let weight = if term == TermId::EVERYTHING {
                1e-3
            } else {
                terms[term].weight
            };
            let plainness =
                libm::logf(weight) + weights[Feature::Blemish] * f32::from(terms[term].blemishes);
            (term, 0.5 * plainness + 8.0 * purity)
        })
        .collect();
    let mut chosen = Vec::new();
    while chosen.len() < GROUPS {
        let gains = terms.gather(&wanted);
        offers.retain(|(term, _)| gains[term.index()] > 1);
        let merits = offers
            .iter()
            .map(|&(term, merit)| (term, merit + ln(gains[term.index()] as usize)));
        let Some((best, _)) = merits.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        terms
            .rows(best)
            .iter()
            .for_each(|&row| wanted[row as usize] = 0);
        chosen.push(best);
    }
    chosen
}
