//! What each key does.

use anyhow::{Result, ensure};
use coverset::Answer;
use crossterm::event::KeyCode::{self, Backspace, Char, Enter, Esc, Left, Right};

use super::state::{Mode, Screen};
use crate::pick::dialogue::{Action, Kind, Row, Stage};
use crate::pick::subject::{Subject, Term};
use crate::terminal::widgets::Pager;
use crate::terminal::{Aborted, Editor, GLANCE, Input};

/// What becomes of a key while the learner thinks.
#[derive(PartialEq)]
pub(super) enum Urgency {
    /// It needs nothing of the learner.
    Now,
    /// It waits its turn.
    InTurn,
    /// It passes judgement on what is shown, so it may wait only briefly.
    Verdict,
}

type Taken<S> = Result<Option<Action<Term<S>>>>;

impl<S: Subject> Screen<'_, S> {
    pub(super) fn urgency(&self, input: &Input) -> Urgency {
        let is_choosing = matches!(self.stage(), Some(Stage::Choose));
        match (&self.mode, input.code()) {
            (Mode::Search(_) | Mode::Edit(_), Some(Enter | Esc)) => Urgency::InTurn,
            (Mode::Search(_), Some(KeyCode::Up | KeyCode::Down)) if is_choosing => Urgency::InTurn,
            (Mode::Browse, _) if self.view.is_none() => match input.code() {
                Some(Esc) => Urgency::Now,
                _ => Urgency::InTurn,
            },
            (Mode::Browse, Some(Enter | Char('y' | 'n' | 's' | 'Y' | 'N' | 'S'))) => {
                Urgency::Verdict
            }
            (Mode::Browse, Some(Char('a' | 'c'))) => Urgency::Verdict,
            (Mode::Browse, Some(Char('?'))) => Urgency::Now,
            (Mode::Browse, Some(KeyCode::Up | KeyCode::Down | Char('j' | 'k')))
                if self.keeps_rows =>
            {
                Urgency::Now
            }
            (Mode::Browse, _) => Urgency::InTurn,
            _ => Urgency::Now,
        }
    }

    /// Fails with [`Aborted`] if the user quits.
    pub(super) fn take(&mut self, input: &Input) -> Taken<S> {
        let key = input.code();
        if !matches!(self.mode, Mode::Edit(_)) {
            self.notice = None;
        }
        let action = match (&mut self.mode, key) {
            (Mode::Search(_) | Mode::Edit(_), _) => self.type_in(input)?,
            (Mode::ConfirmQuit, Some(Char('y' | 'Y'))) => return Err(Aborted.into()),
            (Mode::Browse, None) if input.is_control('d') => self.quit()?,
            (Mode::Browse, Some(key)) => self.command(key)?,
            (Mode::Browse, None) => None,
            (Mode::Help(pager) | Mode::Whole(_, pager), Some(key)) => {
                if !pager.take(key) {
                    self.rest();
                }
                None
            }
            _ => {
                self.rest();
                None
            }
        };
        if let Some(action) = &action {
            self.keeps_rows =
                matches!(action, Action::Move(row) | Action::Pin(row) if row.item().is_some());
        }
        Ok(action)
    }

    fn type_in(&mut self, input: &Input) -> Taken<S> {
        let is_choosing = matches!(self.stage(), Some(Stage::Choose));
        let kind = self.view.as_ref().map(|view| view.page().kind);
        let (Mode::Search(editor) | Mode::Edit(editor)) = &mut self.mode else {
            return Ok(None);
        };
        let text = editor.text().to_owned();
        match input.code() {
            Some(Esc) if is_choosing && text.is_empty() => return self.quit(),
            Some(Esc) if is_choosing => (*editor, self.has_typed) = (Editor::default(), true),
            Some(Esc) => {
                (self.mode, self.notice) = (Mode::Browse, None);
                return Ok(
                    matches!(kind, Some(Kind::Search | Kind::Preview)).then_some(Action::Back)
                );
            }
            Some(Enter) if is_choosing => return Ok(self.current().cloned().map(Action::Choose)),
            Some(Enter) => match self.mode {
                // The notice says why the text is not a rule.
                Mode::Edit(_) if self.notice.is_some() => {}
                Mode::Edit(_) => {
                    self.mode = Mode::Browse;
                    return Ok(Some(Action::Apply(text)));
                }
                _ => self.mode = Mode::Browse,
            },
            Some(key @ (KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown)) => {
                self.navigate(key);
            }
            _ => self.has_typed |= editor.take(input),
        }
        Ok(None)
    }

    fn command(&mut self, key: KeyCode) -> Taken<S> {
        let Some(view) = &self.view else {
            ensure!(key != Esc, Aborted);
            return Ok(None);
        };
        let is_nested = view.pages.len() > 1;
        let key = match (key, &view.stage) {
            (_, Stage::Outline) => key,
            (Char(letter), _) => Char(letter.to_ascii_lowercase()),
            _ => key,
        };
        Ok(Some(match (&view.stage, key) {
            (_, Char('?' | 'h')) => return self.enter(Mode::Help(Pager::default())),
            (Stage::Conflict(..) | Stage::NearMiss(_), Esc) => Action::Back,
            (Stage::Outline, Esc | Left | Backspace) if is_nested => Action::Back,
            (_, Char('q' | 'Q') | Esc) => return self.quit(),
            (Stage::Outline, _) => return self.command_in_list(key),
            (_, Char('y')) => Action::Answer(Answer::Yes),
            (_, Char('n')) => Action::Answer(Answer::No),
            (Stage::Question(_) | Stage::NearMiss(_), Char('s')) => Action::Answer(Answer::Skip),
            (Stage::Question(_) | Stage::NearMiss(_), Char('u')) => Action::Undo,
            (Stage::NearMiss(_), Enter | Char('a')) if !self.is_hasty(key) => Action::Accept,
            (Stage::Question(_), Char('d') | KeyCode::Tab) => Action::EndQuestions,
            (Stage::Question(_), Char('/' | 'e')) => return self.command_in_list(key),
            (Stage::Question(question), Char('v')) => {
                return self.enter(Mode::Whole(question.index(), Pager::default()));
            }
            _ => return Ok(None),
        }))
    }

    fn command_in_list(&mut self, key: KeyCode) -> Taken<S> {
        let Some(view) = &self.view else {
            return Ok(None);
        };
        let (page, row) = (view.page(), self.current().cloned());
        let item = row.as_ref().and_then(Row::item);
        let is_single = match &row {
            Some(Row::Group(line)) => line.is_one_text,
            _ => item.is_some(),
        };
        Ok(match key {
            Enter if matches!(row, Some(Row::Spelling { .. })) => row.map(Action::Move),
            Enter => (!self.is_hasty(key)).then_some(Action::Proceed),
            Char('a') => Some(Action::Accept),
            Char(' ') => row.map(Action::Move),
            Char('x') => item.map(Row::Item).or(row).map(Action::Move),
            Char('p') => row.map(Action::Pin),
            Right | Char('o' | 'l') if !is_single => row.map(Action::Open),
            Right | Char('o' | 'l' | 'v') => match item {
                Some(index) => self.enter(Mode::Whole(index, Pager::default()))?,
                None => None,
            },
            Char('c') if page.kind == Kind::Outline => Some(Action::NextScreen),
            Char('m') => Some(Action::MoreQuestions),
            Char('r') => Some(Action::ListAnswers),
            Char('u') => Some(Action::Undo),
            Char('/') => {
                let earlier = (page.kind == Kind::Search).then(|| page.title.clone());
                self.enter(Mode::Search(Editor::new(earlier.unwrap_or_default())))?
            }
            Char('e') => self.enter(Mode::Edit(Editor::new(self.subject.spell(&view.rule))))?,
            key => {
                self.navigate(key);
                None
            }
        })
    }

    fn is_hasty(&self, key: KeyCode) -> bool {
        key == Enter && self.handed_over.is_some_and(|at| at.elapsed() < GLANCE)
    }

    fn navigate(&mut self, key: KeyCode) {
        if let Some((view, cursor)) = self.browse() {
            let rows = &view.page().rows;
            cursor.take(key, rows.len(), |row| rows[row].is_stop());
        }
    }

    fn enter(&mut self, mode: Mode) -> Taken<S> {
        self.has_typed = matches!(mode, Mode::Search(_) | Mode::Edit(_));
        self.mode = mode;
        Ok(None)
    }

    /// Closes whatever stands over the stage.
    fn rest(&mut self) {
        self.mode = match self.stage() {
            Some(Stage::Choose) => Mode::Search(Editor::default()),
            _ => Mode::Browse,
        };
    }

    fn quit(&mut self) -> Taken<S> {
        let unsaved = self.view.as_ref().map_or(0, |view| view.unsaved);
        ensure!(unsaved > 0, Aborted);
        self.enter(Mode::ConfirmQuit)
    }
}
