//! What each action does, and what is asked next.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use coverset::Answer;
use coverset::learner::{Caution, Rule};
use fixedbitset::FixedBitSet;

use super::board::Board;
use super::page::{Kind, Page, Row};
use super::view::{Action, Ending, Stage, View};
use crate::pick::examples::Offer;
use crate::pick::session::{NO_PATTERN, Session};
use crate::pick::subject::{Subject, Term};
use crate::terminal::text::number;

/// After this many questions the outline is the quicker way on, even if rules still disagree.
const ENOUGH_QUESTIONS: usize = 10;
/// How many questions asking for more brings.
const MORE_QUESTIONS: usize = 5;
const MAX_NEAR_MISSES: usize = 3;
/// The most answers that a typed rule can overrule, since each takes a step of its own.
const MAX_OVERRULED: usize = 1000;

/// What the command line says about the dialogue.
#[derive(Clone, Default)]
pub(in crate::pick) struct Plan<R> {
    pub(in crate::pick) offer: Option<Offer<R>>,
    /// The rule that the session was started from.
    pub(in crate::pick) rule: Option<R>,
    pub(in crate::pick) max_questions: Option<usize>,
    /// Whether a command answers the questions.
    pub(in crate::pick) has_oracle: bool,
    /// Whether the rule will be used beyond this list.
    pub(in crate::pick) keeps_rule: bool,
}

/// Where the user is. An undo goes back to an earlier one.
#[derive(Clone)]
struct Place<R: Rule> {
    stage: Stage<R>,
    pages: Vec<Page<R::Term>>,
    /// The rule from before the corrections that the outline shows the effects of.
    baseline: Option<R>,
    is_stale: bool,
    /// The latest rule that the user has given.
    given: Option<R>,
    /// Questions go on until this run has asked so many, if the user has said.
    until: Option<usize>,
    near_misses: usize,
}

pub(in crate::pick) struct Dialogue<'s, 'a, S: Subject> {
    session: &'s mut Session<'a, S>,
    plan: Plan<S::Rule>,
    place: Place<S::Rule>,
    /// For each step that can be undone, the learner's steps and the place before it.
    history: Vec<(usize, Place<S::Rule>)>,
    selection: Arc<FixedBitSet>,
    height: usize,
    notice: Option<String>,
}

impl<'s, 'a, S: Subject> Dialogue<'s, 'a, S> {
    /// It starts with its first action, which is to be [`Action::Resize`].
    pub(in crate::pick) fn new(session: &'s mut Session<'a, S>, plan: Plan<S::Rule>) -> Self {
        let place = Place {
            stage: Stage::Choose,
            pages: Vec::new(),
            baseline: None,
            is_stale: false,
            given: plan.rule.clone(),
            until: plan.has_oracle.then_some(0),
            near_misses: 0,
        };
        Self {
            session,
            plan,
            place,
            history: Vec::new(),
            selection: Arc::default(),
            height: 0,
            notice: None,
        }
    }

    pub(in crate::pick) fn subject(&self) -> &'a S {
        self.session.subject
    }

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
        let (session, place) = (&self.session, &self.place);
        Ok(View {
            stage: place.stage.clone(),
            pages: place.pages.clone(),
            rule: session.learner.concept().clone(),
            selection: Arc::clone(&self.selection),
            transcript: session.learner.transcript().clone(),
            tally: session.tally(),
            notice: self.notice.take(),
            is_stale: place.is_stale,
            unsaved: match session.file {
                Some(_) => 0,
                None if self.plan.has_oracle => self.history.len() + session.asked(),
                None => self.history.len(),
            },
        })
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
            Stage::NearMiss(text) => {
                let (rule, seen) = (self.rule(), Arc::clone(&self.selection));
                self.session.learner.teach(text, answer)?;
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
            Some(text) => self.show_rule(Stage::NearMiss(text)),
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

    /// Shows `page`, in the place of a search or a preview of its own kind.
    fn turn_to(&mut self, mut page: Page<Term<S>>) {
        let is_typed = page.kind != Kind::Opened;
        if is_typed && matches!(self.place.stage, Stage::Question(_)) {
            self.show_outline(None);
        }
        for row in &mut page.rows {
            if let Row::Group(line) = row {
                line.restate(&self.selection);
            }
        }
        self.place
            .pages
            .pop_if(|last| is_typed && last.kind == page.kind);
        self.place.pages.push(page);
    }

    fn back(&mut self) {
        let pages = &mut self.place.pages;
        let closed = (pages.len() > 1).then(|| pages.pop()).flatten();
        match (&self.place.stage, closed) {
            (Stage::Conflict(..), _) => self.place.stage = Stage::Outline,
            (Stage::NearMiss(_), _) => self.show_outline(None),
            // What a search moves can be anywhere, and can leave little of the old outline standing.
            (_, Some(page))
                if page.kind == Kind::Search && pages.len() == 1 && self.place.is_stale =>
            {
                self.show_outline(self.place.baseline.clone());
            }
            _ => {}
        }
    }

    fn show_rule(&mut self, stage: Stage<S::Rule>) {
        self.place.stage = stage;
        self.place.pages = vec![self.board().blank()];
        self.note_selection();
        self.set_head(self.board().terms(self.session.learner.concept()));
    }

    fn show_outline(&mut self, baseline: Option<S::Rule>) {
        self.place.stage = Stage::Outline;
        (self.place.baseline, self.place.is_stale) = (baseline, false);
        self.note_selection();
        let head = self.head();
        let notice_rows = usize::from(self.session.lacks_pattern());
        self.place.pages = vec![self.board().outline(head.len() + notice_rows)];
        self.set_head(head);
        if notice_rows > 0 {
            let advice = "Move a line that belongs, search with /, or type a rule with e.";
            self.notice = Some(format!("{} {advice}", sentence(NO_PATTERN)));
        }
    }

    /// What stands above the outline.
    fn head(&self) -> Vec<Row<Term<S>>> {
        let board = self.board();
        let mut rows = board.terms(self.session.learner.concept());
        if self.session.learner.has_pattern() {
            rows.extend(board.slips());
        }
        rows.extend(self.place.baseline.iter().flat_map(|it| board.changes(it)));
        rows
    }

    fn set_head(&mut self, head: Vec<Row<Term<S>>>) {
        let page = &mut self.place.pages[0];
        let old = std::mem::replace(&mut page.head, head.len());
        page.home = page.home + head.len() - old;
        page.rows.splice(..old, head);
    }

    fn note_selection(&mut self) {
        let learner = &self.session.learner;
        let mut selection = FixedBitSet::with_capacity(learner.items().len());
        selection.extend(learner.selected().map(|(index, _)| index));
        self.selection = Arc::new(selection);
    }

    fn rule(&self) -> S::Rule {
        self.session.learner.concept().clone()
    }

    fn board(&self) -> Board<'_, 'a, S> {
        Board {
            session: self.session,
            height: self.height,
        }
    }
}

/// A message in the form of an error, as the screen puts it.
fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!message.ends_with('?')).then_some('.');
    first.chain(letters).chain(stop).collect()
}
