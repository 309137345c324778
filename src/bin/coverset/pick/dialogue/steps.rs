//! What each action does, and what is asked next.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use coverset::Answer;
use coverset::learner::Caution;

use super::page::{Kind, Row};
use super::place::{Dialogue, sentence};
use super::view::{Action, Ending, Stage, View};
use crate::pick::session::Session;
use crate::pick::subject::{Subject, Term};
use crate::terminal::text::number;

/// After this many questions the outline is the quicker way on, even if rules still disagree.
const ENOUGH_QUESTIONS: usize = 10;
/// How many questions asking for more brings.
const MORE_QUESTIONS: usize = 5;
const MAX_NEAR_MISSES: usize = 3;
/// The most answers that a typed rule can overrule, since each takes a step of its own.
const MAX_OVERRULED: usize = 1000;

impl<S: Subject> Dialogue<'_, '_, S> {
    /// An action that is refused changes nothing, and the view says why. Only a save can fail.
    pub(in crate::pick) fn act(&mut self, action: Action<Term<S>>) -> Result<View<S::Rule>> {
        let (steps, mut before) = (self.session.steps(), self.place.clone());
        self.notice = None;
        if let Err(refusal) = self.perform(action) {
            self.session.rewind(steps);
            (self.place, self.notice) = (before, Some(sentence(&format!("{refusal:#}"))));
        } else if self.session.steps() > steps {
            before.pages.retain(|page| page.kind != Kind::Preview);
            if matches!(before.stage, Stage::Conflict(..)) {
                before.stage = Stage::Outline;
            }
            self.history.push((steps, before));
        }
        if self.session.steps() != steps {
            self.session.save()?;
        }
        Ok(self.view())
    }

    fn perform(&mut self, action: Action<Term<S>>) -> Result<()> {
        let subject = self.session.subject;
        match action {
            Action::Resize(height) => self.resize(height),
            Action::Answer(answer) => self.answer(answer)?,
            Action::Undo => {
                let Some((steps, place)) = self.history.pop() else {
                    bail!("there is nothing to undo");
                };
                self.session.rewind(steps);
                self.place = place;
                self.note_selection();
                self.notice = Some("Undone.".into());
            }
            Action::EndQuestions => self.show_outline(None),
            Action::MoreQuestions => self.ask_more()?,
            Action::Move(row) => self.shift(row)?,
            Action::Pin(row) => self.pin(row)?,
            Action::Open(row) => self.turn_to(self.board().open(row)?),
            Action::Back => self.back(),
            Action::NextScreen => self.next_screen()?,
            Action::ListAnswers => self.turn_to(self.board().answers()),
            Action::Search(text) => self.search(&text),
            Action::Choose(row) => {
                match (&row, row.item()) {
                    (Row::Group(line), _) if !line.is_one_text => {
                        let rule = subject.rule_of(line.group.term());
                        self.session
                            .learner
                            .start_from(self.place.given.insert(rule))?;
                    }
                    (_, Some(it)) => self.session.overrule(self.session.text(it), Answer::Yes)?,
                    _ => {}
                }
                self.advance();
            }
            Action::Preview(text) => {
                let rule = subject.parse(&text)?;
                self.turn_to(self.board().preview(&rule, &self.selection));
            }
            Action::Apply(text) => self.apply(subject.parse(&text)?)?,
            Action::Proceed | Action::Accept if self.place.pages.len() > 1 => {
                self.place.pages.truncate(2);
                self.back();
                self.notice = Some("This is the whole selection.".into());
            }
            Action::Proceed if self.place.is_stale => self.next_screen()?,
            Action::Proceed => self.take_leave(),
            Action::Accept => self.place.stage = Stage::Ended(Ending::Accepted),
        }
        Ok(())
    }

    fn resize(&mut self, height: usize) {
        self.height = height;
        if let Some(offer) = self.plan.offer.take() {
            let items = self.session.subject.select(&offer.rule).len();
            self.show_rule(Stage::Offer(offer, items));
        } else if self.place.pages.is_empty() {
            self.advance();
        } else if let (Stage::Outline, [_]) = (&self.place.stage, &*self.place.pages)
            && !self.place.is_stale
        {
            self.show_outline(self.place.baseline.clone());
        }
    }

    fn answer(&mut self, answer: Answer) -> Result<()> {
        let is_yes = answer == Answer::Yes;
        match self.place.stage.clone() {
            Stage::Question(question) => self.session.learner.answer(question.index(), answer)?,
            Stage::Offer(offer, _) if is_yes => self
                .session
                .learner
                .start_from(self.place.given.insert(offer.rule))?,
            Stage::Offer(offer, _) => (offer.examples.iter())
                .try_for_each(|text| self.session.overrule(text, Answer::Yes))?,
            Stage::Conflict(rule, conflicts) => {
                let overruled = if is_yes { &*conflicts } else { &[] };
                ensure!(
                    overruled.len() <= MAX_OVERRULED,
                    "that is too many answers to change; undo the group that gave them"
                );
                for (text, earlier) in overruled {
                    self.session
                        .overrule(text, (*earlier == Answer::No).into())?;
                }
                return self.steer(|session| session.learner.start_from(&rule));
            }
            Stage::NearMiss(miss) => {
                let (rule, seen) = (self.rule(), Arc::clone(&self.selection));
                self.session.learner.teach(&miss.text, answer)?;
                // The answer chooses between two spellings, and is no cause to learn anew.
                let is_refuted = answer.as_bool() == Some(!miss.is_selected);
                (self.session.learner).start_from(if is_refuted { &miss.rival } else { &rule })?;
                self.place.near_misses += 1;
                self.note_selection();
                // Nothing is accepted that the user has not seen.
                match self.selection == seen {
                    true => self.take_leave(),
                    false => self.show_outline(Some(rule)),
                }
                return Ok(());
            }
            Stage::Choose | Stage::Outline | Stage::Ended(_) => return Ok(()),
        }
        self.advance();
        Ok(())
    }

    /// Goes on to the next question or, if it is not worth asking, to the outline.
    fn advance(&mut self) {
        if !self.plan.has_oracle && !self.session.has_start() {
            self.show_rule(Stage::Choose);
            return self.search("");
        }
        let (learner, asked) = (&self.session.learner, self.session.asked());
        let is_wanted = match self.place.until {
            Some(until) => asked < until,
            None if self.plan.max_questions.is_some_and(|most| asked >= most) => false,
            None if learner.is_settled() => false,
            None if learner.transcript().caution() == Caution::High => true,
            None => asked < ENOUGH_QUESTIONS && !learner.rules_agree(),
        };
        match is_wanted.then(|| learner.next_question()).flatten() {
            Some(question) => self.show_rule(Stage::Question(question)),
            None => self.show_outline(None),
        }
    }

    fn ask_more(&mut self) -> Result<()> {
        let question = self.session.learner.next_question();
        ensure!(question.is_some(), "nothing is left to ask");
        let until = self.session.asked() + MORE_QUESTIONS;
        if self.plan.has_oracle {
            self.place.stage = Stage::Ended(Ending::AskOracle { until });
        } else {
            self.place.until = Some(until);
            self.advance();
        }
        Ok(())
    }

    /// Accepts, once any made-up items that would settle the rule have been offered.
    fn take_leave(&mut self) {
        let is_wanted = self.plan.keeps_rule && self.place.near_misses < MAX_NEAR_MISSES;
        let near_miss = is_wanted.then(|| {
            self.session
                .subject
                .near_miss(&self.session.learner, self.place.given.as_ref())
        });
        match near_miss.flatten() {
            Some(miss) => self.show_rule(Stage::NearMiss(miss)),
            None => self.place.stage = Stage::Ended(Ending::Accepted),
        }
    }

    fn shift(&mut self, row: Row<Term<S>>) -> Result<()> {
        let (is_selected, meant) = match &row {
            Row::Term(_, count) => return self.steer(|it| it.learner.ban(&count.term)),
            Row::Spelling { old, new } => return self.steer(|it| it.learner.replace(old, new)),
            Row::Group(line) => (line.is_selected(), line.len()),
            Row::Item(index) => (self.selection[*index], 1),
            _ => return self.perform(Action::Open(row)),
        };
        let before = Arc::clone(&self.selection);
        self.correct(&row, !is_selected)?;
        let moved = before.symmetric_difference_count(&self.selection);
        let verb = if is_selected { "Left out" } else { "Took in" };
        self.notice = Some(match moved.saturating_sub(meant) {
            0 => format!("{verb} {}.", number(moved)),
            more => format!("{verb} {}, and {} more moved.", number(meant), number(more)),
        });
        Ok(())
    }

    fn pin(&mut self, row: Row<Term<S>>) -> Result<()> {
        match (&row, row.item()) {
            (Row::Term(_, count), _) => return self.steer(|it| it.learner.keep(&count.term)),
            (_, Some(index)) => self.correct(&row, self.selection[index])?,
            _ => bail!("this line cannot be pinned"),
        }
        self.notice = Some("Pinned: it stays on this side.".into());
        Ok(())
    }

    /// Answers for a row. The lines stay where they are, so that the user can go on down them.
    fn correct(&mut self, row: &Row<Term<S>>, belongs: bool) -> Result<()> {
        let rule = self.rule();
        match (row, row.item()) {
            (Row::Group(line), _) if !line.is_one_text => {
                (self.session.learner).answer_group(&line.group, belongs.into())?;
            }
            (_, Some(index)) => self
                .session
                .overrule(self.session.text(index), belongs.into())?,
            _ => {}
        }
        if !std::mem::replace(&mut self.place.is_stale, true) {
            self.place.baseline = Some(rule);
        }
        self.note_selection();
        for row in self.place.pages.iter_mut().flat_map(|page| &mut page.rows) {
            if let Row::Group(line) = row {
                line.restate(&self.selection);
            }
        }
        self.set_head(self.head());
        Ok(())
    }

    /// Edits the rule, and starts a fresh outline that shows what that moved.
    fn steer(
        &mut self,
        edit: impl FnOnce(&mut Session<S>) -> Result<(), coverset::Error>,
    ) -> Result<()> {
        let rule = self.rule();
        edit(self.session)?;
        self.show_outline(Some(rule));
        Ok(())
    }

    fn apply(&mut self, rule: S::Rule) -> Result<()> {
        self.place.given = Some(rule.clone());
        let conflicts = self.session.learner.conflicts(&rule).into_iter();
        let conflicts: Arc<[_]> = conflicts.map(|(text, it)| (text.into(), it)).collect();
        if conflicts.is_empty() {
            return self.steer(|session| session.learner.start_from(&rule));
        }
        self.place.stage = Stage::Conflict(rule, conflicts);
        Ok(())
    }

    fn next_screen(&mut self) -> Result<()> {
        let rows = self.place.pages[0].rows.iter();
        // In a low window, the lines further down may not have been seen.
        let unmoved = rows.take(self.height).filter_map(|row| match row {
            Row::Group(line) if line.example == line.group.example() && !line.has_moved() => {
                Some(&line.group)
            }
            _ => None,
        });
        let rule = self.rule();
        self.session.learner.looks_right(unmoved)?;
        self.show_outline(Some(rule));
        self.notice
            .get_or_insert("Here is a fresh look at both sides.".into());
        Ok(())
    }

    fn search(&mut self, text: &str) {
        let mut page = self.board().search(text);
        if let Stage::Choose = self.place.stage {
            let first_item = page.rows.iter().position(|row| matches!(row, Row::Item(_)));
            page.home = first_item.unwrap_or(0);
        }
        self.turn_to(page);
    }
}
