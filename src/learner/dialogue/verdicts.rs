//! What a learner says of its items, and how sure it is.

use super::learner::Learner;
use super::report::{Basis, Counts, SURE, Verdict};
use crate::learner::inference::terms::Row;
use crate::learner::source::rule::{Rule, Source};
use crate::{Answer, Item};

impl<T: Item, R: Rule> Learner<T, R> {
    /// The estimated chance that no item at all is on the wrong side.
    ///
    /// It is often far lower than any one verdict's confidence, as many small doubts add up.
    pub fn chance_exact(&self) -> f32 {
        let state = self.state();
        let chance = state.belief.chance_exact(&self.weights);
        // The rows cannot vouch for the items outside them.
        match state.space.members.len() == self.pool().distinct() || self.plan().next.is_none() {
            true => chance,
            false => chance.min(SURE),
        }
    }

    /// Whether the rule does more than name the items that were answered yes. If a settled learner
    /// has found no pattern, give it another example, or a rule to [start from](Self::start_from).
    pub fn has_pattern(&self) -> bool {
        self.state().has_pattern()
    }

    /// The items that the concept selects, with their indices, in order.
    pub fn selected(&self) -> impl Iterator<Item = (usize, &T)> {
        let selection = self.selection();
        self.items()
            .iter()
            .enumerate()
            .filter(move |&(index, _)| selection[index])
    }

    /// What the learner says of any item, from the pool or not.
    ///
    /// ```
    /// # use coverset::{Answer, Learner};
    /// let mut learner = Learner::new(["main.c", "main.o", "util.c", "util.o"])?;
    /// learner.teach("main.c", Answer::Yes)?;
    /// learner.teach("main.o", Answer::No)?;
    ///
    /// let verdict = learner.verdict("util.c");
    /// assert!(verdict.is_positive() && !verdict.is_answered());
    /// assert_eq!(verdict.pattern().unwrap().to_string(), "*.c");
    /// # Ok::<(), coverset::Error>(())
    /// ```
    pub fn verdict(&self, item: impl Item) -> Verdict<'_, R::Term> {
        let (state, text) = (self.state(), item.text());
        let explanation = self.source().explain(&state.rule, text);
        let basis = match self.transcript.label(text) == Some(explanation.is_selected()) {
            true => Basis::Answered,
            false => Basis::Inferred {
                confidence: state.confidence(text, explanation.is_selected()),
            },
        };
        Verdict { explanation, basis }
    }

    /// How many items are selected, rejected and doubtful.
    pub fn counts(&self) -> Counts {
        let (state, pool, selection) = (self.state(), self.pool(), self.selection());
        let members = &state.space.members;
        let is_doubtful = |&row: &usize| {
            state.confidence(
                state.space.text(row as Row),
                selection[members[row] as usize],
            ) < SURE
        };
        let rows: Vec<_> = state.unanswered.ones().filter(is_doubtful).collect();
        let firsts = pool.set_of(rows.iter().map(|&row| members[row]));
        let seen = pool
            .items()
            .filter(|&item| firsts[pool.first(item) as usize])
            .count();
        // The even draw stands for the texts outside the sample.
        let drawn = self.sample().drawn();
        let unseen = (pool.distinct() - members.len()) as f64
            * rows.partition_point(|&row| row < drawn) as f64
            / drawn.max(1) as f64;
        let selected = selection.count_ones(..);
        Counts {
            selected,
            rejected: pool.len() - selected,
            doubtful: seen + unseen as usize,
        }
    }

    /// The indices of the items most worth a look, with their inferred verdicts, the least sure
    /// first. Each text comes once. Of a large pool, only the sample comes.
    pub fn review(&self) -> impl Iterator<Item = (usize, Verdict<'_, R::Term>)> {
        let state = self.state();
        let verdict = |row: usize| {
            (
                state.space.members[row] as usize,
                self.verdict(state.space.text(row as Row)),
            )
        };
        let mut verdicts: Vec<_> = state.unanswered.ones().map(verdict).collect();
        verdicts.sort_by(|a, b| a.1.confidence().total_cmp(&b.1.confidence()));
        verdicts.into_iter()
    }

    /// The answers that the concept can explain only by a term for that one item, or by a
    /// far-fetched one that no other answer supports. Each is either a true one-off or a slip,
    /// which [`change_answer`](Self::change_answer) mends.
    pub fn suspect_answers(&self) -> impl Iterator<Item = (&[u8], Answer)> {
        let state = self.state();
        let texts = state.suspects().map(|row| state.space.text(row));
        texts.filter_map(|text| Some((text, self.transcript.own_answer(text)?.as_bool()?.into())))
    }
}
