//! The review: the last look at the selection before anything is printed.

use std::time::{Duration, Instant};

use anyhow::Result;
use coverset::Answer;
use crossterm::event::KeyCode;
use crossterm::style::{ContentStyle, StyledContent, Stylize};

use super::questions::{log, undo};
use super::selection::{Basis, Quota, Selection, Step, Summary};
use crate::progress;
use crate::terminal::{Aborted, Line, List, Section, Size, Terminal, hints};

/// The fewest questions that asking for more brings.
const MORE_QUESTIONS: usize = 5;
/// An Enter that comes sooner than this was typed after an answer, not after a look at the review.
const GLANCE: Duration = Duration::from_millis(400);

const KEYS: &[(&str, &str)] = &[
    ("enter", "accept"),
    ("space", "wrong"),
    ("m", "more questions"),
    ("/", "search"),
    ("q", "quit"),
    ("?", "help"),
];

const SEARCH_KEYS: &[(&str, &str)] = &[("enter", "done"), ("↑↓", "move"), ("esc", "show all")];

const HELP: &[(&str, &str)] = &[
    ("enter a", "Accept and print the selection."),
    (
        "space x",
        "Move this item to the other side. Items like it may follow.",
    ),
    ("m", "Ask more questions."),
    ("u", "Undo the last answer."),
    ("↑↓ j k", "Move. Tab jumps a section."),
    ("/", "Search the items."),
    ("q esc", "Quit and print nothing."),
];

pub(super) enum Request {
    Accept,
    /// At least this many more.
    Questions(usize),
}

struct Review<'a> {
    summary: Summary,
    list: List<'a>,
    is_searching: bool,
    /// The result of the last key.
    notice: Option<String>,
}

pub(super) fn show(selection: &mut Selection, terminal: &mut Terminal) -> Result<Request> {
    terminal.interject(&selection.conclude()?);
    let mut review = Review {
        summary: Summary::default(),
        list: List::new(selection.items()),
        is_searching: false,
        notice: None,
    };
    review.refresh(selection);
    let opened = Instant::now();
    loop {
        let key = terminal.key(|size| review.frame(selection, size))?;
        review.notice = None;
        match key {
            KeyCode::Esc if review.is_searching || !review.list.query().is_empty() => {
                review.is_searching = false;
                review.list.clear_query();
            }
            KeyCode::Enter if review.is_searching => review.is_searching = false,
            key if review.is_searching => review.list.type_key(key),

            KeyCode::Enter if opened.elapsed() < GLANCE => {}
            // Accepting with part of the selection hidden would look like accepting only the rest.
            KeyCode::Enter | KeyCode::Char('a') if !review.list.query().is_empty() => {
                review.list.clear_query();
                review.notice = Some("This is the whole selection. Accept it?".into());
            }
            KeyCode::Enter | KeyCode::Char('a') => return Ok(Request::Accept),
            KeyCode::Char(' ' | 'x') => review.flip(selection, terminal)?,
            KeyCode::Char('m') => {
                match selection.question(Quota::up_to(None).at_least(usize::MAX))? {
                    Some(_) => return Ok(Request::Questions(MORE_QUESTIONS)),
                    None => review.notice = Some("Nothing is left to ask.".into()),
                }
            }
            KeyCode::Char('u') => match undo(selection, terminal)? {
                Some(Step::Example(_)) => return Ok(Request::Questions(0)),
                Some(Step::Answer(_)) => return Ok(Request::Questions(1)),
                Some(Step::Correction(_)) => review.refresh(selection),
                None => review.notice = Some("There is nothing to undo.".into()),
            },
            KeyCode::Char('/') => review.is_searching = true,
            KeyCode::Char('?' | 'h') => terminal.help(HELP)?,
            KeyCode::Char('q') | KeyCode::Esc => return Err(Aborted.into()),
            key => review.list.navigate(key),
        }
    }
}

impl Review<'_> {
    fn refresh(&mut self, selection: &Selection) {
        self.summary = progress::during("Thinking", || selection.summary());
        self.list.fill(sections(selection));
    }

    /// Moves the item under the cursor to the other side, and follows it there.
    fn flip(&mut self, selection: &mut Selection, terminal: &mut Terminal) -> Result<()> {
        let Some(index) = self.list.current() else {
            return Ok(());
        };
        let before = selection.selected();
        let answer = Answer::from(before.binary_search(&index).is_err());
        selection.correct(index, answer)?;
        log(terminal, Some(answer), selection.items()[index])?;
        self.refresh(selection);
        self.list.point_at(index);

        let after = selection.selected();
        let only_in =
            |a: &[usize], b: &[usize]| a.iter().filter(|i| b.binary_search(i).is_err()).count();
        let (added, dropped) = (only_in(&after, &before), only_in(&before, &after));
        self.notice = Some(format!(
            "That added {added} and dropped {dropped}. Press u to undo."
        ));
        Ok(())
    }

    fn frame(&self, selection: &Selection, size: Size) -> Vec<Line> {
        let mut lines = self.summary.lines(size);
        let has_search = self.is_searching || !self.list.query().is_empty();
        let search = has_search.then(|| self.list.search_line(size.width));
        let notice = self.notice.as_deref().unwrap_or_default();
        let mut footer = Line::paragraph(notice, ContentStyle::new().dark_yellow(), size.width, 2);
        footer.extend(hints(
            if self.is_searching { SEARCH_KEYS } else { KEYS },
            size,
        ));
        // In a low window, a row of the list and its title matter more than what stands above them.
        lines.truncate(
            size.height
                .saturating_sub(footer.len() + usize::from(has_search) + 2),
        );
        lines.extend(search);

        let height = size.height.saturating_sub(lines.len() + footer.len());
        lines.extend(
            self.list
                .lines(Size { height, ..size }, |index| remark(selection, index)),
        );
        lines.extend(footer);
        lines
    }
}

/// Every item, on its side and the least sure first, after the answers that may be slips.
fn sections(selection: &Selection) -> [Section; 3] {
    let len = selection.items().len();
    let mut is_selected = vec![false; len];
    for index in selection.selected() {
        is_selected[index] = true;
    }
    let mut is_listed = vec![false; len];
    let order = selection.least_sure().into_iter().chain(0..len);
    let order = order.filter(|&index| !std::mem::replace(&mut is_listed[index], true));
    let (selected, rejected) = order.partition(|&index| is_selected[index]);
    [
        Section::new("One-off answers, perhaps slips", selection.suspects()),
        Section::new("Selected, doubtful first", selected),
        Section::new("Left out, near misses first", rejected),
    ]
}

fn remark(selection: &Selection, index: usize) -> StyledContent<String> {
    let column = |text: &str| format!("{text:<10}");
    match selection.verdict(index) {
        (true, Basis::Answered) => column("said yes").dark_green(),
        (false, Basis::Answered) => column("said no").dark_red(),
        (_, Basis::Inferred) => column("inferred").dim(),
        (_, Basis::Doubtful(doubt)) => column(&doubt).dark_yellow(),
    }
}
