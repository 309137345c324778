//! The outline: both sides of the selection on one screen, and answers for its lines.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use super::group::Group;
use super::learner::Learner;
use super::pool::{ItemId, draw, members};
use super::state::State;
use super::transcript::{GroupAnswer, Step};
use crate::learner::inference::terms::{Row, TermId, key};
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::{Feature, Weights, ln};
use crate::learner::words::hash;
use crate::{Answer, Error, Item};

/// How many of a group's texts are kept with its answer.
const WITNESSES: usize = 32;
/// One line in this many is labelled to sum up what the others leave out.
const SUMMING: usize = 4;

/// A line of the outline, on the sample.
struct Line {
    example: Row,
    is_selected: bool,
    term: TermId,
}

impl<T: Item, R: Rule> Learner<T, R> {
    /// Sums up both sides in at most `lines` groups, those likeliest to hold an error first.
    ///
    /// Groups may overlap, and their examples differ. Given two lines or more, each unanswered item
    /// is in some group, if only in the `*` of its side. Counts are for the whole pool.
    ///
    /// ```
    /// use coverset::{Answer, Concept, Learner};
    ///
    /// let names = ["a.png", "b.png", "c.gif", "d.gif", "notes.txt", "src/main.c"];
    /// let mut learner = Learner::new(names)?;
    /// learner.start_from(&"*.png".parse::<Concept>()?)?;
    ///
    /// let outline = learner.outline(40);
    /// let gifs = outline.iter().find(|group| group.to_string() == "*.gif").unwrap();
    /// assert!(!gifs.is_selected() && gifs.items().eq([2, 3]));
    ///
    /// learner.answer_group(gifs, Answer::Yes)?;
    /// assert_eq!(learner.concept().to_string(), "*.png or *.gif");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outline(&self, lines: usize) -> Vec<Group<R::Term>> {
        let (state, pool, sides) = (self.state(), self.pool(), self.unanswered());
        // A side of very many items gets a few lines, however sure the learner is of it.
        let quota = |side: &FixedBitSet| {
            (side.count_ones(..) >> 10)
                .checked_ilog2()
                .map_or(1, |log| 2 + log as usize)
        };
        let quotas = sides
            .each_ref()
            .map(|side| quota(side).min(lines / 5).max(usize::from(lines > 1)));
        // On a sampled pool, a small side may have no row to choose from.
        let has_row = |side: usize| {
            state
                .unanswered
                .ones()
                .any(|row| usize::from(state.belief.selected[row]) == side)
        };
        let unsampled: Vec<_> = (0..2)
            .filter(|&side| !sides[side].is_clear() && !has_row(side))
            .take(lines)
            .collect();
        let lines = choose(state, &self.weights, lines - unsampled.len(), quotas);
        let mut groups = vec![None; lines.len()];
        let mut shown = HashSet::new();
        for is_selected in [false, true] {
            let side = &sides[usize::from(is_selected)];
            let own: Vec<_> = lines
                .iter()
                .enumerate()
                .filter(|(_, line)| line.is_selected == is_selected)
                .collect();
            let mut terms: Vec<_> = own.iter().map(|(_, line)| state.spell(line.term)).collect();
            let mut matched = {
                let terms: Vec<_> = terms.iter().collect();
                pool.sift(members(side), terms.len(), &self.source().tests(&terms))
            };
            let covered = pool.set_of(matched.iter().flatten().copied());
            if let (Some(term), Some(items), false) =
                (terms.last_mut(), matched.last_mut(), covered == *side)
            {
                (*term, *items) = (
                    state.space.spell_best(TermId::EVERYTHING),
                    members(side).collect(),
                );
            }
            for (((place, line), term), items) in own.into_iter().zip(terms).zip(matched) {
                let wanted = state.space.members[line.example as usize];
                let held = items.binary_search(&wanted).map(|_| wanted);
                let example = held
                    .into_iter()
                    .chain(items.iter().copied())
                    .find(|&item| shown.insert(pool.first(item)));
                groups[place] = example.map(|example| Group {
                    term,
                    is_selected,
                    example,
                    items: items.into(),
                });
            }
        }
        let everything = state.space.spell_best(TermId::EVERYTHING);
        groups.extend(
            unsampled
                .into_iter()
                .map(|side| self.group(&everything, side == 1)),
        );
        groups.into_iter().flatten().collect()
    }

    /// The unanswered items on one side that `term` matches, if there are any. It makes a group of
    /// the result of a search.
    pub fn group(&self, term: &R::Term, is_selected: bool) -> Option<Group<R::Term>> {
        let (side, terms) = (&self.unanswered()[usize::from(is_selected)], [term]);
        let items = self
            .pool()
            .sift(members(side), 1, &self.source().tests(&terms))
            .pop()?;
        Some(Group {
            term: term.clone(),
            is_selected,
            example: *items.first()?,
            items: items.into(),
        })
    }

    /// Records an answer for each item of `group`, as one step. An answer for a single item outranks
    /// it, and a later group outranks an earlier one. It does not count as a question.
    ///
    /// # Errors
    ///
    /// At [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS), or if the group is of a larger pool.
    pub fn answer_group(&mut self, group: &Group<R::Term>, answer: Answer) -> Result<(), Error> {
        self.check_index(group.items().next_back().unwrap_or(0))?;
        let pool = self.pool();
        let mut texts: Vec<_> = group
            .items
            .iter()
            .map(|&item| hash(pool.text(item)))
            .collect();
        texts.sort_unstable();
        texts.dedup();
        let mut seen = HashSet::new();
        let witnesses = [group.example]
            .into_iter()
            .chain(draw(&group.items, WITNESSES));
        let witnesses = witnesses
            .filter(|&item| seen.insert(pool.first(item)))
            .map(|item| pool.text(item).into());
        let answer = GroupAnswer {
            term: group.term.clone(),
            answer,
            is_moved: answer.as_bool() == Some(!group.is_selected),
            texts,
            witnesses: witnesses.collect(),
        };
        self.push(Step::Group(Arc::new(answer)))
    }

    /// Records, as one step, that a person saw these lines and found no fault.
    ///
    /// That is weak evidence, and only about their examples. The next outline looks elsewhere, but no
    /// item counts as answered, and an edit of the rule, or an answer for such an item, overrules it.
    ///
    /// # Errors
    ///
    /// As [`answer_group`](Self::answer_group).
    pub fn looks_right<'g>(
        &mut self,
        groups: impl IntoIterator<Item = &'g Group<R::Term>>,
    ) -> Result<(), Error>
    where
        R::Term: 'g,
    {
        let example = |group: &Group<R::Term>| {
            self.check_index(group.example())?;
            Ok((self.pool().text(group.example).into(), group.is_selected))
        };
        let mut seen: Vec<(Arc<[u8]>, bool)> = groups
            .into_iter()
            .map(example)
            .collect::<Result<_, Error>>()?;
        seen.sort_by_key(|&(_, is_selected)| !is_selected);
        self.push(Step::Glance(seen.into()))
    }

    /// The items with no yes or no that are left out, and that are selected.
    pub(super) fn unanswered(&self) -> [FixedBitSet; 2] {
        let mut selected = FixedBitSet::clone(&self.selection());
        let mut rejected = selected.clone();
        rejected.toggle_range(..);
        for (item, _) in self
            .answered()
            .filter(|(_, answer)| *answer != Answer::Skip)
        {
            selected.remove(item as usize);
            rejected.remove(item as usize);
        }
        [rejected, selected]
    }

    /// The indices of the items that an outline of `lines` would show as examples.
    pub(super) fn examples(&self, lines: usize) -> Vec<ItemId> {
        let state = self.state();
        let suspects = state
            .belief
            .suspects(&state.terms, state.open.clone())
            .take(lines);
        suspects
            .map(|(row, _)| state.space.members[row as usize])
            .collect()
    }
}

/// The `count` of `rows` that are likeliest to be wrong, with the odds of each cause. Those that
/// were skipped or glanced at come last.
fn suspects<R: Rule>(
    state: &State<R>,
    rows: &FixedBitSet,
    count: usize,
) -> Vec<(Row, Vec<(TermId, f32)>)> {
    let terms = &*state.terms;
    let closed = rows.difference(&state.open).map(|row| {
        let causes = terms
            .matching(row as Row)
            .map(|term| (term, terms[term].weight));
        (row as Row, causes.collect())
    });
    state
        .belief
        .suspects(terms, rows & &state.open)
        .chain(closed)
        .take(count)
        .collect()
}

/// Picks the examples that are likeliest to show a fault, and labels each with its likeliest cause.
/// The sides get at least their `quotas` of the lines.
fn choose<R: Rule>(
    state: &State<R>,
    weights: &Weights,
    lines: usize,
    quotas: [usize; 2],
) -> Vec<Line> {
    let (terms, belief) = (&*state.terms, &state.belief);
    let side = |row: Row| usize::from(belief.selected[row as usize]);
    let mut suspects = suspects(state, &state.unanswered, lines);
    for (own, quota) in quotas.into_iter().enumerate() {
        if suspects.iter().filter(|(row, _)| side(*row) == own).count() < quota {
            let mut rows = terms.no_rows();
            rows.extend(
                state
                    .unanswered
                    .ones()
                    .filter(|&row| side(row as Row) == own),
            );
            let due = self::suspects(state, &rows, quota.min(lines));
            suspects.retain(|(row, _)| side(*row) != own);
            suspects.truncate(lines - due.len());
            suspects.extend(due);
        }
    }

    let mut uncovered = vec![[0u32; 2]; terms.row_count()];
    state
        .unanswered
        .ones()
        .for_each(|row| uncovered[row][side(row as Row)] = 1);
    let sizes = terms.gather(&uncovered);
    // Terms with the same unanswered rows on a side would make the same line.
    let keys = (0..)
        .zip(&uncovered)
        .map(|(row, sides)| sides.map(|is_open| u64::from(is_open) * key(row)));
    let (contents, mut used) = (terms.gather(&keys.collect::<Vec<_>>()), HashSet::new());
    let first_summing = lines - lines / SUMMING;
    let mut lines = Vec::new();
    for (place, (example, causes)) in suspects.into_iter().enumerate() {
        let side = side(example);
        let merit = |&(term, odds): &(TermId, f32)| {
            let plainness = weights[Feature::Blemish] * f32::from(terms[term].blemishes);
            // Of two labels for the same rows, the one that matches fewer others says more.
            let size = sizes[term.index()][side] as usize;
            let fresh = || {
                terms
                    .rows(term)
                    .iter()
                    .filter(|&&row| uncovered[row as usize][side] > 0)
                    .count()
            };
            plainness
                + match place < first_summing {
                    true => {
                        libm::logf(odds + f32::MIN_POSITIVE)
                            + weights[Feature::Breadth] * ln(size)
                            + 0.5 * (ln(size) - ln(terms[term].size()))
                    }
                    false => libm::logf(terms[term].weight) + 2.0 * ln(fresh()),
                }
        };
        let is_free = |&&(term, _): &&(TermId, f32)| {
            term != TermId::EVERYTHING
                && terms[term].weight > 0.0
                && !used.contains(&contents[term.index()][side])
        };
        let best = causes
            .iter()
            .filter(is_free)
            .map(|cause| (merit(cause), cause.0))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let term = best.map_or(TermId::EVERYTHING, |(_, term)| term);
        used.insert(contents[term.index()][side]);
        terms
            .rows(term)
            .iter()
            .for_each(|&row| uncovered[row as usize][side] = 0);
        lines.push(Line {
            example,
            is_selected: side == 1,
            term,
        });
    }
    lines
}
