//! The three screens of `--svs`: a first example, a question, and the list of verdicts.

use std::time::Instant;

use anyhow::{Result, ensure};
use coverset::Answer;
use coverset::svs::Verdict;
use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::run::Run;
use crate::output::counted;
use crate::pick::lines::Lines;
use crate::pick::subject::Subject;
use crate::terminal::text::{excerpt, fold, hints, shorten};
use crate::terminal::widgets::{Cursor, cut_bottom, cut_top, put};
use crate::terminal::{Aborted, Editor, GLANCE, Input, Terminal};

type Keys = &'static [(&'static str, &'static str)];

const CHOOSE_KEYS: Keys = &[("enter", "choose"), ("↑↓", "move"), ("esc", "quit")];
const SEARCH_KEYS: Keys = &[("enter", "done"), ("↑↓", "move"), ("esc", "show all")];
const QUIT_KEYS: Keys = &[("y", "quit"), ("n", "go back")];
#[rustfmt::skip]
const QUESTION_KEYS: Keys =
    &[("y", "yes"), ("n", "no"), ("s", "skip"), ("u", "undo"), ("d", "done"), ("q", "quit")];
#[rustfmt::skip]
const REVIEW_KEYS: Keys = &[
    ("enter", "accept"), ("space", "move"), ("/", "search"), ("m", "more questions"), ("u", "undo"),
    ("q", "quit"),
];

pub(super) enum Reply {
    Answer(Answer),
    Undo,
    Done,
}

pub(super) enum Request {
    Accept,
    Questions,
}

/// The items that a search finds, in order.
struct Finder<'a> {
    lines: &'a Lines<'a>,
    editor: Editor,
    found: Vec<usize>,
    cursor: Cursor,
}

/// The index of the item that the user starts from.
pub(super) fn choose(lines: &Lines, terminal: &mut Terminal) -> Result<usize> {
    let mut finder = Finder::new(lines);
    loop {
        terminal.draw(|frame| {
            let area = surround(frame, "Choose one item that you want.", CHOOSE_KEYS);
            finder.render(frame, area, true, |_| Span::default());
        })?;
        let input = terminal.wait()?;
        match (input.code(), finder.current()) {
            (Some(Enter), Some(index)) => return Ok(index),
            (Some(Esc), _) => return Err(Aborted.into()),
            _ => finder.type_in(&input),
        }
    }
}

pub(super) fn ask(run: &Run, index: usize, terminal: &mut Terminal) -> Result<Reply> {
    loop {
        terminal.draw(|frame| {
            let mut area = surround(frame, &run.stream.describe(), QUESTION_KEYS);
            let width = usize::from(area.width);
            let room = width * usize::from(area.height / 2).max(1);
            let item = excerpt(run.session.subject.item(index), &[], room.saturating_sub(2));
            let reason = format!("({})", run.stream.decision(index).reason());
            put(
                frame,
                &mut area,
                vec!["Does this belong?".cyan().bold().into()],
            );
            put(frame, &mut area, fold(&format!("  {item}").into(), width));
            put(frame, &mut area, vec![reason.dim().into()]);
        })?;
        return Ok(match terminal.wait()?.code() {
            Some(Char('y' | 'Y')) => Reply::Answer(Answer::Yes),
            Some(Char('n' | 'N')) => Reply::Answer(Answer::No),
            Some(Char('s' | 'S')) => Reply::Answer(Answer::Skip),
            Some(Char('u' | 'U')) => Reply::Undo,
            Some(Char('d' | 'D')) => Reply::Done,
            Some(Char('q' | 'Q') | Esc) => {
                quit(run, terminal)?;
                continue;
            }
            _ => continue,
        });
    }
}

pub(super) fn review(run: &mut Run, terminal: &mut Terminal) -> Result<Request> {
    let lines = run.session.subject;
    let (mut finder, mut is_typing, opened) = (Finder::new(lines), false, Instant::now());
    loop {
        let (selected, undecided) = (
            run.stream.selected().count(),
            run.stream.undecided().count(),
        );
        let title = format!(
            "{selected} of {} selected, {undecided} undecided",
            lines.items.len()
        );
        terminal.draw(|frame| {
            let area = surround(
                frame,
                &title,
                if is_typing { SEARCH_KEYS } else { REVIEW_KEYS },
            );
            finder.render(frame, area, is_typing, |index| remark(run, index));
        })?;
        let input = terminal.wait()?;
        let is_narrowed = !finder.editor.text().is_empty();
        match input.code() {
            Some(Enter) if is_typing => is_typing = false,
            Some(Esc) if is_typing || is_narrowed => {
                (finder, is_typing) = (Finder::new(lines), false)
            }
            _ if is_typing => finder.type_in(&input),
            Some(Enter) if opened.elapsed() < GLANCE => {}
            // Accepting with part of the selection hidden would look like accepting only the rest.
            Some(Enter | Char('a')) if is_narrowed => finder = Finder::new(lines),
            Some(Enter | Char('a')) => return Ok(Request::Accept),
            Some(Char(' ' | 'x')) => finder.current().map_or(Ok(()), |index| run.flip(index))?,
            Some(Char('m')) if undecided > 0 => return Ok(Request::Questions),
            Some(Char('u')) if run.undo()? => return Ok(Request::Questions),
            Some(Char('/')) => is_typing = true,
            Some(Char('q') | Esc) => quit(run, terminal)?,
            Some(key) => finder.cursor.take(key, finder.found.len(), |_| true),
            None => {}
        }
    }
}

/// Fails with [`Aborted`], unless the user would sooner keep their answers.
fn quit(run: &Run, terminal: &mut Terminal) -> Result<()> {
    ensure!(run.unsaved() > 0, Aborted);
    let question = format!("Quit and lose {}?", counted(run.unsaved(), "answer"));
    terminal.draw(|frame| _ = surround(frame, &question, QUIT_KEYS))?;
    ensure!(
        !matches!(terminal.wait()?.code(), Some(Char('y' | 'Y'))),
        Aborted
    );
    Ok(())
}

fn remark(run: &Run, index: usize) -> Span<'static> {
    let decision = run.stream.decision(index);
    let basis = match decision.verdict() {
        Verdict::Answered(Answer::Yes) => "said yes",
        Verdict::Answered(Answer::No) => "said no",
        Verdict::Answered(Answer::Skip) => "skipped",
        Verdict::Inferred(_) => "inferred",
        Verdict::Unknown => "undecided",
    };
    match decision.is_positive() {
        true => format!("+ {basis:<10}").green(),
        false => format!("- {basis:<10}").red(),
    }
}

/// Draws the first and the last row, and returns the room between them.
fn surround(frame: &mut Frame, title: &str, keys: Keys) -> Rect {
    let mut area = frame.area();
    let width = usize::from(area.width);
    frame.render_widget(hints(keys, width), cut_bottom(&mut area, 1));
    put(frame, &mut area, vec![shorten(title, width).bold().into()]);
    area
}

impl<'a> Finder<'a> {
    fn new(lines: &'a Lines<'a>) -> Self {
        Self {
            lines,
            editor: Editor::default(),
            found: (0..lines.items.len()).collect(),
            cursor: Cursor::default(),
        }
    }

    fn current(&self) -> Option<usize> {
        self.found.get(self.cursor.row).copied()
    }

    fn type_in(&mut self, input: &Input) {
        if self.editor.take(input) {
            self.found = self.lines.search(self.editor.text()).0;
            self.cursor = Cursor::default();
        } else if let Some(key) = input.code() {
            self.cursor.take(key, self.found.len(), |_| true);
        }
    }

    fn render(
        &mut self,
        frame: &mut Frame,
        mut area: Rect,
        is_typing: bool,
        remark: impl Fn(usize) -> Span<'static>,
    ) {
        if is_typing || !self.editor.text().is_empty() {
            self.editor.render("Search: ", frame, cut_top(&mut area, 1));
        }
        let window = self.cursor.window(self.found.len(), area.height.into());
        let row = |row: usize| {
            let (index, is_current) = (self.found[row], row == self.cursor.row);
            let mut line = Line::from(if is_current { "> " } else { "  " }.cyan());
            line.push_span(remark(index));
            let room = usize::from(area.width).saturating_sub(line.width());
            let item = Span::raw(excerpt(self.lines.item(index), &[], room).to_string());
            line.push_span(if is_current { item.reversed() } else { item });
            line
        };
        let rows = window.map(row).collect();
        put(frame, &mut area, rows);
    }
}
