//! Putting the questions to the user.

use std::io;

use anyhow::Result;
use coverset::concept::Record;
use coverset::{Answer, Escaped};
use crossterm::event::KeyCode;
use crossterm::style::{Color, ContentStyle, Stylize};

use super::choose;
use super::selection::{Question, Quota, Selection, Step, Summary};
use crate::terminal::{Aborted, Line, Size, Terminal, hints, shorten, wrap};

const PROMPT: &str = "Does this belong?";

const KEYS: &[(&str, &str)] = &[
    ("y", "yes"),
    ("n", "no"),
    ("s", "skip"),
    ("u", "undo"),
    ("d", "done"),
    ("q", "quit"),
    ("?", "help"),
];

const HELP: &[(&str, &str)] = &[
    ("y", "The item belongs."),
    ("n", "It does not."),
    (
        "s",
        "No opinion. It is not asked about again, and the rule decides it.",
    ),
    ("u", "Take back the last answer."),
    ("d", "Stop the questions and review the selection."),
    ("q", "Quit and print nothing. So do Esc and Ctrl-C."),
];

/// Returns when the questions run out or the user has had enough.
pub(super) fn ask(selection: &mut Selection, terminal: &mut Terminal, quota: Quota) -> Result<()> {
    loop {
        if !selection.has_example() {
            let index = choose::example(selection.items(), terminal)?;
            selection.choose_example(index)?;
            log(terminal, Some(Answer::Yes), selection.items()[index])?;
        }
        let Some(question) = selection.question(quota)? else {
            return Ok(());
        };
        terminal.interject(&selection.take_trace());

        let (item, summary) = (selection.items()[question.index], selection.summary());
        let answer = loop {
            let key = terminal.key(|size| frame(&summary, &question, item, size))?;
            match key {
                KeyCode::Char('y' | 'Y') => break Some(Answer::Yes),
                KeyCode::Char('n' | 'N') => break Some(Answer::No),
                KeyCode::Char('s' | 'S') => break Some(Answer::Skip),
                KeyCode::Char('u' | 'U') if undo(selection, terminal)?.is_some() => break None,
                KeyCode::Char('d' | 'D') => return Ok(()),
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Err(Aborted.into()),
                KeyCode::Char('?' | 'h') => terminal.help(HELP)?,
                _ => {}
            }
        };
        if let Some(answer) = answer {
            selection.answer(question.index, answer)?;
            log(terminal, Some(answer), item)?;
        }
    }
}

/// Takes back the user's last step, if there is one, and says so.
pub(super) fn undo(selection: &mut Selection, terminal: &mut Terminal) -> Result<Option<Step>> {
    let step = selection.undo()?;
    if let Some(step) = step {
        log(terminal, None, selection.items()[step.index()])?;
    }
    Ok(step)
}

/// Leaves an answer on the screen. `None` is one that was taken back.
pub(super) fn log(terminal: &mut Terminal, answer: Option<Answer>, item: Record) -> io::Result<()> {
    let (word, colour) = match answer {
        Some(Answer::Yes) => ("yes", Color::DarkGreen),
        Some(Answer::No) => ("no", Color::DarkRed),
        Some(Answer::Skip) => ("skip", Color::DarkYellow),
        None => ("undo", Color::DarkCyan),
    };
    let room = terminal.size().width.saturating_sub(6);
    let item = shorten(&Escaped(item).to_string(), room);
    terminal.say(&Line::new(format!("{word:<6}").with(colour)).then(item.stylize()))
}

fn frame(summary: &Summary, question: &Question, item: Record, size: Size) -> Vec<Line> {
    let plain = ContentStyle::new();
    let mut lines = summary.lines(size);
    lines.push(Line::default());
    let prompt = format!("{PROMPT} ({})", question.reason);
    let has_room = wrap(&prompt, size.width, 3).len() <= 2;
    let prompt = if has_room { &prompt } else { PROMPT };
    lines.extend(Line::paragraph(prompt, plain, size.width, 2));
    let hints = hints(KEYS, size);
    // In a low window, the item matters more than what stands above it.
    let spare = size.height.saturating_sub(hints.len() + 1);
    lines.drain(..lines.len().saturating_sub(spare));

    let rows = size.height.saturating_sub(lines.len() + hints.len());
    for piece in wrap(
        &Escaped(item).to_string(),
        size.width.saturating_sub(2),
        rows,
    ) {
        lines.push(Line::new(format!("  {piece}").bold()));
    }
    lines.extend(hints);
    lines
}
