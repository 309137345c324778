//! What only a pass over the whole pool can tell: the selection, and what to ask before settling.

use std::sync::{Arc, Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use super::pool::{ItemId, Pool, draw, members};
use super::sample::Census;
use super::state::State;
use super::transcript::Transcript;
use crate::learner::inference::terms::Row;
use crate::learner::source::rule::{Rule, Source};
use crate::learner::words::Mark;

/// A natural group of this many items, and over this share of the selection, must have an answer.
const GROUP_ITEMS: usize = 25;
const GROUP_SHARE: f32 = 0.02;
/// A larger selection is counted on a draw of this many, with a margin for chance.
const COUNTED: usize = 16_384;
const MARGIN: f32 = 0.85;
/// How many other spellings of the terms are tried on a sampled pool, if they have this much appeal.
const RESPELT: usize = 2;
const APPEAL: f32 = 0.1;

/// The latest value of a function, which is dear and seldom gets a new argument.
struct Memo<K, V>(Mutex<Option<(K, Arc<V>)>>);

impl<K: Clone + PartialEq, V> Memo<K, V> {
    fn get(&self, key: &K, work_out: impl FnOnce() -> V) -> Arc<V> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = lock().as_ref().filter(|(known, _)| known == key) {
            return value.clone();
        }
        let value = Arc::new(work_out());
        *lock() = Some((key.clone(), value.clone()));
        value
    }
}

/// Passes over one pool. Most answers leave the rule as it is, so their results are kept.
pub(super) struct Survey<R> {
    selection: Memo<R, FixedBitSet>,
    /// The large groups of the selection, each with one of its items, the largest first.
    groups: Memo<R, Vec<(Mark, ItemId)>>,
    /// Items on which some other spelling differs from the rule, which comes first.
    disputed: Memo<Vec<R>, Vec<ItemId>>,
}

impl<R: Rule> Survey<R> {
    pub(super) fn new() -> Self {
        Self {
            selection: Memo(Mutex::new(None)),
            groups: Memo(Mutex::new(None)),
            disputed: Memo(Mutex::new(None)),
        }
    }

    pub(super) fn selection(
        &self,
        pool: Pool<'_>,
        source: &R::Source,
        rule: &R,
    ) -> Arc<FixedBitSet> {
        self.selection
            .get(rule, || pool.filter(source.selector(rule, pool.len())))
    }

    /// An item of the largest natural group in the selection that has no answer, and of as many
    /// other such groups as can be.
    pub(super) fn untried(
        &self,
        pool: Pool<'_>,
        state: &State<R>,
        transcript: &Transcript<R>,
    ) -> Option<ItemId> {
        let (space, source) = (&state.space, &state.space.source);
        let groups = self.groups.get(&state.rule, || {
            let selected: Vec<_> = members(&self.selection(pool, source, &state.rule)).collect();
            let (mut census, mut counted) = (Census::default(), 0.0);
            for item in draw(&selected, COUNTED) {
                census.count::<R>(item, pool.text(item), source, Mark::is_natural);
                counted += 1.0;
            }
            let share = GROUP_SHARE
                * if selected.len() > COUNTED {
                    MARGIN
                } else {
                    1.0
                };
            let is_large =
                |count: u32| count as usize >= GROUP_ITEMS && count as f32 > share * counted;
            let large = census
                .ranked()
                .into_iter()
                .take_while(|(_, entry)| is_large(entry.texts));
            large
                .map(|(mark, entry)| (mark, pool.first(entry.witnesses[0])))
                .collect()
        });
        let mut untried: HashSet<_> = groups.iter().map(|&(mark, _)| mark).collect();
        let (open, closed): (Vec<_>, Vec<_>) = state
            .belief
            .selected
            .ones()
            .partition(|&row| state.open[row]);
        for row in closed {
            source.marks(space.text(row as Row), |mark| _ = untried.remove(&mark));
        }
        let is_open = |item: ItemId| {
            space.row(pool.text(item)).is_none() && transcript.answer(pool.text(item)).is_none()
        };
        groups
            .iter()
            .filter(|(mark, _)| untried.contains(mark))
            .find_map(|&(largest, witness)| {
                let reach = |row: usize| {
                    let (mut has_largest, mut count) = (false, 0);
                    source.marks(space.text(row as Row), |mark| {
                        has_largest |= mark == largest;
                        count += usize::from(untried.contains(&mark));
                    });
                    has_largest.then_some((count, row))
                };
                let row = open.iter().filter_map(|&row| reach(row)).max();
                row.map(|(_, row)| space.members[row])
                    .or(is_open(witness).then_some(witness))
            })
    }

    /// An item outside the sample that tells two likely spellings of a term apart.
    pub(super) fn disputed(
        &self,
        pool: Pool<'_>,
        state: &State<R>,
        transcript: &Transcript<R>,
    ) -> Option<ItemId> {
        let (space, spellings) = (&state.space, &state.space.spellings);
        if space.members.len() == pool.distinct() {
            return None;
        }
        let mut rivals = Vec::new();
        for (place, placed) in state
            .placed
            .iter()
            .enumerate()
            .filter(|(_, placed)| state.given(placed.term).is_none())
        {
            let ranked = spellings.ranked(placed.term);
            let odds = |other: usize| spellings.all[other].appeal / spellings.all[ranked[0]].appeal;
            rivals.extend(
                ranked
                    .iter()
                    .skip(1)
                    .map(|&other| (odds(other), place, other))
                    .filter(|rival| rival.0 >= APPEAL),
            );
        }
        rivals.sort_by(|a, b| b.0.total_cmp(&a.0));
        let respelt = rivals.iter().take(RESPELT).map(|&(_, respelt, other)| {
            state.rule_with(|place, term| {
                if place == respelt {
                    space.spell(other)
                } else {
                    state.spell(term)
                }
            })
        });
        let rules: Vec<_> = [state.rule.clone()].into_iter().chain(respelt).collect();
        let disputed = self.disputed.get(&rules, || {
            let selected = self.selection(pool, &space.source, &state.rule);
            let differences = rules[1..].iter().flat_map(|rival| {
                let mut other = pool.filter(space.source.selector(rival, pool.len()));
                other.symmetric_difference_with(&selected);
                members(&other)
                    .filter(|&item| pool.first(item) == item)
                    .take(64)
                    .collect::<Vec<_>>()
            });
            differences.collect()
        });
        let is_new = |text| space.row(text).is_none() && transcript.answer(text).is_none();
        disputed
            .iter()
            .copied()
            .find(|&item| is_new(pool.text(item)))
    }
}
