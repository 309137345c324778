//! One line of text that the user types.

use coverset::Escaped;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;
use unicode_width::UnicodeWidthStr;

use super::input::Input;

#[derive(Default)]
pub(crate) struct Editor(tui_input::Input);

impl Editor {
    pub(crate) fn new(text: String) -> Self {
        Self(text.into())
    }

    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    /// Does what `input` does in a shell's line, and says whether that changed the text.
    pub(crate) fn take(&mut self, input: &Input) -> bool {
        let requests = match input {
            Input::Paste(text) => {
                let text = Escaped(text.trim_end_matches(['\r', '\n'])).to_string();
                text.chars().map(InputRequest::InsertChar).collect()
            }
            Input::Key(key) => Vec::from_iter(match (key.modifiers, key.code) {
                // The library expects these with Meta, which terminals report as Alt.
                (KeyModifiers::ALT, KeyCode::Char('b')) => Some(InputRequest::GoToPrevWord),
                (KeyModifiers::ALT, KeyCode::Char('f')) => Some(InputRequest::GoToNextWord),
                (KeyModifiers::ALT, KeyCode::Char('d')) => Some(InputRequest::DeleteNextWord),
                _ if input.is_control('d') => Some(InputRequest::DeleteNextChar),
                _ => to_input_request(&Event::Key(*key)),
            }),
            Input::Window => Vec::new(),
        };
        let changes = requests.into_iter().filter_map(|it| self.0.handle(it));
        changes.filter(|change| change.value).count() > 0
    }

    /// Draws it after `prompt`, with the terminal's cursor in it.
    pub(crate) fn render(&self, prompt: &str, frame: &mut Frame, area: Rect) {
        let widths = [
            Constraint::Length(prompt.width() as u16),
            Constraint::Fill(1),
        ];
        let [before, field] = Layout::horizontal(widths).areas(area);
        frame.render_widget(prompt.cyan().bold(), before);
        let room = usize::from(field.width.saturating_sub(1));
        let scroll = self.0.visual_scroll(room);
        let hidden = super::text::fitting(self.text().chars(), scroll);
        frame.render_widget(Paragraph::new(&self.text()[hidden..]), field);
        let column = self.0.visual_cursor().saturating_sub(scroll).min(room);
        frame.set_cursor_position((field.x + column as u16, field.y));
    }
}
