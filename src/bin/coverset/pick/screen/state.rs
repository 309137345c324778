//! What the screen knows that the dialogue does not: cursors, and text that is being typed.

use std::time::Instant;

use crate::pick::dialogue::{Action, Kind, Row, Stage, View};
use crate::pick::subject::{Subject, Term};
use crate::terminal::Editor;
use crate::terminal::widgets::{Cursor, Pager};

pub(super) enum Mode {
    Browse,
    Search(Editor),
    Edit(Editor),
    Help(Pager),
    /// Reading the whole of an item.
    Whole(usize, Pager),
    ConfirmQuit,
}

/// A cursor, with the page that it is on and the length of that page's head.
struct Bookmark {
    page: usize,
    head: usize,
    cursor: Cursor,
}

pub(super) struct Screen<'a, S: Subject> {
    pub(super) subject: &'a S,
    /// There is none until the learner has had its first thought.
    pub(super) view: Option<View<S::Rule>>,
    pub(super) mode: Mode,
    pub(super) notice: Option<String>,
    /// Whether text has been typed that the dialogue has not seen.
    pub(super) has_typed: bool,
    /// Whether the last action leaves the rows in place, so that the cursor need not wait for it.
    pub(super) keeps_rows: bool,
    /// When the questions last gave way to the outline.
    pub(super) handed_over: Option<Instant>,
    /// One for each page of the view.
    bookmarks: Vec<Bookmark>,
    /// The rows for a list, as the dialogue knows them.
    height: Option<usize>,
    /// What was said on standard error, which the screen now hides.
    notes: Vec<String>,
}

impl<'a, S: Subject> Screen<'a, S> {
    pub(super) fn new(subject: &'a S, notes: Vec<String>) -> Self {
        Self {
            subject,
            view: None,
            mode: Mode::Browse,
            notice: None,
            has_typed: false,
            keeps_rows: false,
            handed_over: None,
            bookmarks: Vec::new(),
            height: None,
            notes,
        }
    }

    /// What the dialogue has yet to hear of, in a window with `height` rows for a list.
    pub(super) fn catch_up(&mut self, height: usize) -> Option<Action<Term<S>>> {
        if self.height.replace(height) != Some(height) {
            return Some(Action::Resize(height));
        }
        self.keeps_rows &= !self.has_typed;
        match (&self.mode, std::mem::take(&mut self.has_typed)) {
            (Mode::Search(editor), true) => Some(Action::Search(editor.text().into())),
            (Mode::Edit(editor), true) => Some(Action::Preview(editor.text().into())),
            _ => None,
        }
    }

    pub(super) fn update(&mut self, mut view: View<S::Rule>) {
        let before = self.view.as_ref().map(|view| &view.stage);
        match (before, &view.stage) {
            (Some(Stage::Choose), Stage::Choose) => {}
            (_, Stage::Choose) => {
                self.mode = Mode::Search(Editor::new(view.page().title.clone()));
            }
            (Some(Stage::Choose), _) | (Some(Stage::Question(_)), Stage::Outline)
                if !matches!(self.mode, Mode::Edit(_)) =>
            {
                self.handed_over = Some(Instant::now());
                if view.page().kind != Kind::Search {
                    self.mode = Mode::Browse;
                }
            }
            _ => {}
        }
        self.notes.extend(view.notice.take());
        self.notice = Some(std::mem::take(&mut self.notes).join(" · ")).filter(|it| !it.is_empty());

        let mut old = std::mem::take(&mut self.bookmarks).into_iter();
        for page in &view.pages {
            let mut cursor = Cursor::at(page.home);
            if let Some(mark) = old.next().filter(|mark| mark.page == page.id) {
                cursor = mark.cursor;
                cursor.row = match cursor.row.checked_sub(mark.head) {
                    Some(below) => page.head + below,
                    None => cursor.row,
                };
            }
            cursor.go_to(cursor.row, page.rows.len(), |row| page.rows[row].is_stop());
            self.bookmarks.push(Bookmark {
                page: page.id,
                head: page.head,
                cursor,
            });
        }
        self.view = Some(view);
    }

    /// The view, and the cursor on its last page.
    pub(super) fn browse(&mut self) -> Option<(&View<S::Rule>, &mut Cursor)> {
        Some((self.view.as_ref()?, &mut self.bookmarks.last_mut()?.cursor))
    }

    /// The row under the cursor.
    pub(super) fn current(&self) -> Option<&Row<Term<S>>> {
        let rows = &self.view.as_ref()?.page().rows;
        let row = rows.get(self.bookmarks.last()?.cursor.row);
        row.filter(|row| row.is_stop())
    }

    pub(super) fn stage(&self) -> Option<&Stage<S::Rule>> {
        self.view.as_ref().map(|view| &view.stage)
    }
}
