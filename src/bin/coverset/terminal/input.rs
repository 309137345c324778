//! Keys and other events.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// What the user did. After any of them the screen is to be drawn again.
pub(crate) enum Input {
    Key(KeyEvent),
    Paste(String),
    /// The window was resized, or has come back.
    Window,
}

impl Input {
    /// The key, if it came without Ctrl or Alt or stands for one that did.
    pub(crate) fn code(&self) -> Option<KeyCode> {
        let Self::Key(key) = self else { return None };
        match (key.modifiers - KeyModifiers::SHIFT, key.code) {
            (KeyModifiers::NONE, code) => Some(code),
            (KeyModifiers::CONTROL, KeyCode::Char('n')) => Some(KeyCode::Down),
            (KeyModifiers::CONTROL, KeyCode::Char('p')) => Some(KeyCode::Up),
            // What Enter gives if it was typed before the screen came up.
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => Some(KeyCode::Enter),
            _ => None,
        }
    }

    pub(crate) fn is_control(&self, letter: char) -> bool {
        matches!(self, Self::Key(key)
            if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter))
    }
}
