//! The screen on which the user chooses a first example.

use anyhow::Result;
use coverset::concept::Record;
use crossterm::event::KeyCode;
use crossterm::style::{ContentStyle, Stylize};

use crate::terminal::{Aborted, Line, List, Section, Size, Terminal, hints};

const KEYS: &[(&str, &str)] = &[("enter", "choose"), ("↑↓", "move"), ("esc", "quit")];

/// The index of the chosen item.
pub(super) fn example(items: &[Record], terminal: &mut Terminal) -> Result<usize> {
    let mut list = List::new(items);
    list.fill([Section::new("Items", (0..items.len()).collect())]);
    loop {
        match (terminal.key(|size| frame(&list, size))?, list.current()) {
            (KeyCode::Enter, Some(index)) => return Ok(index),
            (KeyCode::Esc, _) => return Err(Aborted.into()),
            (key, _) => list.type_key(key),
        }
    }
}

fn frame(list: &List, size: Size) -> Vec<Line> {
    let title = "Choose one item that you want.";
    let mut lines = Line::paragraph(title, ContentStyle::new().bold(), size.width, 2);
    lines.push(list.search_line(size.width));
    let hints = hints(KEYS, size);
    let height = size.height.saturating_sub(lines.len() + hints.len());
    lines.extend(list.lines(Size { height, ..size }, |_| String::new().stylize()));
    lines.extend(hints);
    lines
}
