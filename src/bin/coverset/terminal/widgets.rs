//! The parts that every screen is made of.

use std::ops::Range;

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use super::text::{padded, wrap};

/// A place in a list, and the window on the list that shows it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub(crate) row: usize,
    top: usize,
    height: usize,
}

impl Cursor {
    pub(crate) fn at(row: usize) -> Self {
        Self {
            row,
            ..Self::default()
        }
    }

    /// Moves among `len` rows, to one that `is_stop`, if that is what the key does.
    pub(crate) fn take(&mut self, key: KeyCode, len: usize, is_stop: impl Fn(usize) -> bool) {
        let page = self.height.max(2) - 1;
        let target = match key {
            KeyCode::Up | KeyCode::Char('k') => self.row.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.row + 1,
            KeyCode::PageUp => self.row.saturating_sub(page),
            KeyCode::PageDown => self.row + page,
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => len,
            KeyCode::Tab => (self.row + 1..len)
                .find(|&row| is_stop(row) && !is_stop(row - 1))
                .unwrap_or(0),
            _ => return,
        };
        self.go_to(target, len, is_stop);
    }

    /// Moves to `target` or, if that is no stop, on past it.
    pub(crate) fn go_to(&mut self, target: usize, len: usize, is_stop: impl Fn(usize) -> bool) {
        let onward = (target..len).find(|&row| is_stop(row));
        let back = (0..len.min(target + 1)).rfind(|&row| is_stop(row));
        let found = match target < self.row {
            true => back.or(onward),
            false => onward.or(back),
        };
        self.row = found.unwrap_or(0);
    }

    /// The rows to show in `height`, which have moved only as far as keeps a row around the cursor.
    pub(crate) fn window(&mut self, len: usize, height: usize) -> Range<usize> {
        let margin = usize::from(height > 2);
        self.height = height;
        self.top = (self.top.min(self.row.saturating_sub(margin)))
            .max((self.row + margin + 1).saturating_sub(height))
            .min(len.saturating_sub(height));
        self.top..len.min(self.top + height)
    }
}

/// Takes `rows` off the top of `area`, or all that it has.
pub(crate) fn cut_top(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    let top = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
    top
}

/// Takes `rows` off the bottom of `area`, or all that it has.
pub(crate) fn cut_bottom(area: &mut Rect, rows: usize) -> Rect {
    let mut bottom = *area;
    *area = cut_top(&mut bottom, usize::from(area.height).saturating_sub(rows));
    bottom
}

/// Draws `lines` at the top of `area`, and takes their rows off it.
pub(crate) fn put(frame: &mut Frame, area: &mut Rect, lines: Vec<Line>) {
    let top = cut_top(area, lines.len());
    frame.render_widget(Paragraph::new(lines), top);
}

/// Keys with a sentence for each. An empty key makes a title of its sentence.
pub(crate) fn key_table(keys: &[(&str, &'static str)], width: usize) -> Vec<Line<'static>> {
    let indent = keys.iter().map(|(key, _)| key.width() + 2).max();
    let indent = indent.unwrap_or(0).min(width / 2);
    let mut lines = Vec::new();
    for &(mut key, sentence) in keys {
        if key.is_empty() {
            lines.push(sentence.bold().into());
            continue;
        }
        for piece in wrap(sentence, width - indent) {
            let key = padded(std::mem::take(&mut key), indent);
            lines.push(vec![key.cyan(), piece.into()].into());
        }
    }
    lines
}

/// Lines to read, which scroll if they do not fit.
#[derive(Default)]
pub(crate) struct Pager {
    top: usize,
    height: usize,
}

impl Pager {
    /// Scrolls, and says whether that is what the key does.
    pub(crate) fn take(&mut self, key: KeyCode) -> bool {
        self.top = match key {
            KeyCode::Up | KeyCode::Char('k') => self.top.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.top.saturating_add(1),
            KeyCode::PageUp => self.top.saturating_sub(self.height),
            KeyCode::PageDown => self.top.saturating_add(self.height),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => return false,
        };
        true
    }

    pub(crate) fn render(&mut self, mut lines: Vec<Line>, frame: &mut Frame) {
        let mut area = frame.area();
        let foot = cut_bottom(&mut area, 1);
        self.height = area.height.into();
        let last_top = lines.len().saturating_sub(self.height);
        self.top = self.top.min(last_top);
        let keys = [("↑↓", "scroll"), ("esc", "back")];
        let keys = &keys[usize::from(last_top == 0)..];
        frame.render_widget(super::text::hints(keys, foot.width.into()), foot);
        frame.render_widget(Paragraph::new(lines.split_off(self.top)), area);
    }
}
