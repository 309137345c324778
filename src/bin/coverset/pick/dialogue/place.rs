//! Where a dialogue stands, and how it turns from one page to another.

use std::sync::Arc;

use coverset::learner::Rule;
use fixedbitset::FixedBitSet;

use super::board::Board;
use super::page::{Kind, Page, Row};
use super::view::{Stage, View};
use crate::pick::examples::Offer;
use crate::pick::session::{NO_PATTERN, Session};
use crate::pick::subject::{Subject, Term};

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
pub(super) struct Place<R: Rule> {
    pub(super) stage: Stage<R>,
    pub(super) pages: Vec<Page<R::Term>>,
    /// The rule from before the corrections that the outline shows the effects of.
    pub(super) baseline: Option<R>,
    pub(super) is_stale: bool,
    /// The latest rule that the user has given.
    pub(super) given: Option<R>,
    /// Questions go on until this run has asked so many, if the user has said.
    pub(super) until: Option<usize>,
    pub(super) near_misses: usize,
}

pub(in crate::pick) struct Dialogue<'s, 'a, S: Subject> {
    pub(super) session: &'s mut Session<'a, S>,
    pub(super) plan: Plan<S::Rule>,
    pub(super) place: Place<S::Rule>,
    /// For each step that can be undone, the learner's steps and the place before it.
    pub(super) history: Vec<(usize, Place<S::Rule>)>,
    pub(super) selection: Arc<FixedBitSet>,
    pub(super) height: usize,
    pub(super) notice: Option<String>,
}

impl<'s, 'a, S: Subject> Dialogue<'s, 'a, S> {
    /// It starts with its first action, which is to be a resize.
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

    pub(super) fn view(&mut self) -> View<S::Rule> {
        let (session, place) = (&self.session, &self.place);
        View {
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
        }
    }

    /// Shows `page`, in the place of a search or a preview of its own kind.
    pub(super) fn turn_to(&mut self, mut page: Page<Term<S>>) {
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

    pub(super) fn back(&mut self) {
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

    pub(super) fn show_rule(&mut self, stage: Stage<S::Rule>) {
        self.place.stage = stage;
        self.place.pages = vec![self.board().blank()];
        self.note_selection();
        self.set_head(self.board().terms(self.session.learner.concept()));
    }

    pub(super) fn show_outline(&mut self, baseline: Option<S::Rule>) {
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
    pub(super) fn head(&self) -> Vec<Row<Term<S>>> {
        let board = self.board();
        let mut rows = board.terms(self.session.learner.concept());
        if self.session.learner.has_pattern() {
            rows.extend(board.slips());
        }
        rows.extend(self.place.baseline.iter().flat_map(|it| board.changes(it)));
        rows
    }

    pub(super) fn set_head(&mut self, head: Vec<Row<Term<S>>>) {
        let page = &mut self.place.pages[0];
        let old = std::mem::replace(&mut page.head, head.len());
        page.home = page.home + head.len() - old;
        page.rows.splice(..old, head);
    }

    pub(super) fn note_selection(&mut self) {
        let learner = &self.session.learner;
        let mut selection = FixedBitSet::with_capacity(learner.items().len());
        selection.extend(learner.selected().map(|(index, _)| index));
        self.selection = Arc::new(selection);
    }

    pub(super) fn rule(&self) -> S::Rule {
        self.session.learner.concept().clone()
    }

    pub(super) fn board(&self) -> Board<'_, 'a, S> {
        Board {
            session: self.session,
            height: self.height,
        }
    }
}

/// A message in the form of an error, as the screen puts it.
pub(super) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!message.ends_with('?')).then_some('.');
    first.chain(letters).chain(stop).collect()
}
