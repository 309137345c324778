//! Laying out a frame.

use std::time::Duration;

use coverset::learner::Rule;
use coverset::{Answer, Escaped};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::help;
use super::list::List;
use super::state::{Mode, Screen};
use crate::output::counted;
use crate::pick::dialogue::{Kind, Row, Stage, View};
use crate::pick::subject::Subject;
use crate::terminal::text::{fold, hints, number, shorten, wrap};
use crate::terminal::widgets::{cut_bottom, cut_top, key_table, put};

const SPINNER: [&str; 10] = ["⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"];
/// A lower window has no rows to spare for the example under the cursor, or for blank ones.
const LOW: u16 = 12;
/// How many earlier answers stand under a question.
const RECENT: usize = 8;

/// The rows that a window has for a list.
pub(in crate::pick) fn list_height(area: Rect) -> usize {
    usize::from(area.height).saturating_sub(2 + detail_height(area))
}

fn detail_height(area: Rect) -> usize {
    match area.height {
        ..LOW => 0,
        LOW..32 => 1,
        _ => 2,
    }
}

pub(super) fn frame<S: Subject>(
    screen: &mut Screen<S>,
    busy_for: Option<Duration>,
    frame: &mut Frame,
) {
    let (subject, width) = (screen.subject, usize::from(frame.area().width));
    match (&mut screen.mode, &screen.view) {
        (Mode::Help(pager), Some(view)) => {
            let keys = match view.stage {
                Stage::Outline => help::OUTLINE_KEYS,
                _ => help::QUESTION_KEYS,
            };
            pager.render(key_table(keys, width), frame);
        }
        (Mode::Whole(index, pager), Some(view)) => {
            let lines = subject.show_whole(&view.rule, (*index, None), usize::MAX);
            pager.render(lines.iter().flat_map(|it| fold(it, width)).collect(), frame);
        }
        _ => stage(screen, frame),
    }
    if let Some(time) = busy_for {
        let glyph = SPINNER[(time.as_millis() / 80) as usize % SPINNER.len()];
        let corner = Line::from(format!(" {glyph}").cyan()).right_aligned();
        frame.render_widget(corner, cut_top(&mut frame.area(), 1));
    }
}

fn stage<S: Subject>(screen: &mut Screen<S>, frame: &mut Frame) {
    let mut area = frame.area();
    let width = usize::from(area.width);
    frame.render_widget(hints(&help::hints(screen), width), cut_bottom(&mut area, 1));
    let Some(view) = &screen.view else {
        return put(frame, &mut area, vec!["Thinking…".dim().into()]);
    };
    put(frame, &mut area, vec![status(view, width)]);

    let notice = match screen.mode {
        Mode::ConfirmQuit => Some(format!(
            "Quit and lose {}?",
            counted(view.unsaved, "answer")
        )),
        _ => screen.notice.clone(),
    };
    let is_list = matches!(view.stage, Stage::Outline | Stage::Choose);
    let mut foot = match &notice {
        Some(notice) => styled(notice, Style::new().yellow(), width),
        None if is_list => detail(screen, view, frame.area()),
        None => Vec::new(),
    };
    foot.truncate((usize::from(area.height) / 3).max(1));
    let mut below = cut_bottom(&mut area, foot.len().max(detail_height(frame.area())));
    put(frame, &mut below, foot);

    match &screen.mode {
        Mode::Search(editor) => editor.render("Search: ", frame, cut_top(&mut area, 1)),
        Mode::Edit(editor) => editor.render("Rule: ", frame, cut_top(&mut area, 1)),
        _ if view.pages.len() > 1 && is_list => put(frame, &mut area, vec![trail(view, width)]),
        _ => {}
    }
    match is_list {
        true => list(screen, frame, area),
        false => prompt(screen.subject, view, frame, area),
    }
}

/// The top row, with as much as there is room for.
fn status<R: Rule>(view: &View<R>, width: usize) -> Line<'static> {
    let (tally, page) = (view.tally, view.page());
    match view.stage {
        Stage::Choose => return "Choose one item that you want.".bold().into(),
        Stage::Offer(..) => return format!("{} items", number(tally.total)).bold().into(),
        _ if page.kind == Kind::Preview => {
            let total = format!(" of {}", number(tally.total));
            return vec![page.title.clone().bold(), total.into()].into();
        }
        _ => {}
    }
    let (counts, mut effort, chance) = (tally.counts(), tally.effort(), tally.chance());
    // The corner is the spinner's.
    let room = width.saturating_sub(2);
    if counts.len() + effort.len() + 2 + chance.len() > room {
        effort.clear();
    }
    let gap = room.checked_sub(counts.len() + effort.len() + chance.len());
    let chance = gap
        .filter(|&gap| gap > 1)
        .map(|gap| " ".repeat(gap) + &chance);
    vec![
        counts.bold(),
        effort.into(),
        chance.unwrap_or_default().dim(),
    ]
    .into()
}

/// The way to the open page.
fn trail<R: Rule>(view: &View<R>, width: usize) -> Line<'static> {
    let titles = view.pages[1..].iter().map(|page| match page.kind {
        Kind::Search => format!("Search: {}", page.title),
        _ => page.title.clone(),
    });
    let trail = format!("Outline › {}", titles.collect::<Vec<_>>().join(" › "));
    shorten(&trail, width).cyan().into()
}

/// More of the item under the cursor than its row has room for.
fn detail<S: Subject>(screen: &Screen<S>, view: &View<S::Rule>, area: Rect) -> Vec<Line<'static>> {
    let (width, height) = (usize::from(area.width), detail_height(area));
    let list = List::new(screen.subject, view, view.page(), width);
    let current = screen
        .current()
        .filter(|_| view.page().kind != Kind::Preview);
    let line = match current.map(|row| (row, list.exhibit(row))) {
        _ if height == 0 => return Vec::new(),
        Some((_, Some(item))) => {
            run_on(screen.subject.show_whole(&view.rule, item, width * height))
        }
        Some((Row::Term(..), _)) => Line::from(shorten(
            &screen.subject.describe(&view.rule),
            width * height,
        )),
        _ => return Vec::new(),
    };
    fold(&line, width).into_iter().take(height).collect()
}

fn list<S: Subject>(screen: &mut Screen<S>, frame: &mut Frame, mut area: Rect) {
    let subject = screen.subject;
    let Some((view, cursor)) = screen.browse() else {
        return;
    };
    let (page, height) = (view.page(), usize::from(area.height));
    if page.rows.is_empty() {
        return put(frame, &mut area, vec!["No item matches.".dim().into()]);
    }
    let list = List::new(subject, view, page, area.width.into());
    let has_heading = height > 2 && subject.show(&view.rule, &[], 0).heading.is_some();
    let window = cursor.window(page.rows.len(), height - usize::from(has_heading));
    let hidden = page.rows.len() - window.end;
    let current = (page.kind != Kind::Preview).then_some(cursor.row);
    let terms = page.rows[window.clone()].iter();
    let terms = terms
        .take_while(|row| matches!(row, Row::Term(..) | Row::More(..)))
        .count();
    let (heading, mut lines) = list.lines(window, current);
    if let Some(heading) = heading.filter(|_| has_heading) {
        lines.insert(terms, heading);
    }
    if let Some(last) = lines.last_mut().filter(|_| hidden > 0 && height > 3) {
        *last = format!("  ↓ {} more", number(hidden + 1)).dim().into();
    }
    put(frame, &mut area, lines);
}

/// A stage that asks one thing, under the rule so far.
fn prompt<S: Subject>(subject: &S, view: &View<S::Rule>, frame: &mut Frame, mut area: Rect) {
    let (width, is_low) = (usize::from(area.width), frame.area().height < LOW);
    let inner = width.saturating_sub(4).max(1);
    let room = inner * (usize::from(area.height) / 3).max(1);
    let plain = |text: &dyn ToString| vec![Line::from(shorten(&text.to_string(), room))];
    let (question, remark, exhibit) = match &view.stage {
        Stage::Question(question) => (
            "Does this belong?".into(),
            format!("({})", question.reason()),
            subject.show_whole(&view.rule, (question.index(), None), room),
        ),
        Stage::NearMiss(miss) => (
            "Would this belong?".into(),
            "Made up: it is not in your list, but likely rules differ on it.".into(),
            plain(&Escaped(&miss.text)),
        ),
        Stage::Offer(offer, items) => (
            "Start from this rule?".into(),
            format!(
                "Your example is not an item. As a rule, it selects {}.",
                number(*items)
            ),
            plain(&subject.spell(&offer.rule)),
        ),
        Stage::Conflict(rule, conflicts) => (
            format!(
                "The rule contradicts {}. Change them?",
                counted(conflicts.len(), "answer")
            ),
            subject.spell(rule),
            (conflicts.iter().take(RECENT))
                .map(|(text, answer)| answered(text, *answer, inner))
                .collect(),
        ),
        Stage::Choose | Stage::Outline | Stage::Ended(_) => return,
    };
    // The cells of a row share lines, if they cannot have one each.
    let exhibit = match exhibit.len() > usize::from(area.height) / 2 {
        true => vec![run_on(exhibit)],
        false => exhibit,
    };
    let exhibit: Vec<_> = exhibit.iter().flat_map(|line| fold(line, inner)).collect();
    let question = styled(&question, Style::new().cyan().bold(), width);
    let blank = || vec![Line::default(); usize::from(!is_low)];

    // In a low window, the item matters more than what stands above it.
    let page = view.page();
    let terms = page
        .rows
        .iter()
        .take_while(|row| matches!(row, Row::Term(..) | Row::More(..)));
    let spare =
        usize::from(area.height).saturating_sub(question.len() + exhibit.len() + 2 * blank().len());
    let terms = 0..terms.count().min(spare);
    put(
        frame,
        &mut area,
        List::new(subject, view, page, width).lines(terms, None).1,
    );
    put(frame, &mut area, [blank(), question, blank()].concat());
    let mut inset = cut_top(&mut area, exhibit.len()).inner(Margin::new(2, 0));
    put(frame, &mut inset, exhibit);
    put(
        frame,
        &mut area,
        [blank(), styled(&remark, Style::new().dim(), width), blank()].concat(),
    );
    if let Stage::Question(_) = view.stage {
        let recent = view.transcript.answers().rev().take(RECENT);
        put(
            frame,
            &mut area,
            recent
                .map(|(text, it)| answered(text, it, width).dim())
                .collect(),
        );
    }
}

fn answered(text: &[u8], answer: Answer, width: usize) -> Line<'static> {
    let word = Span::raw(format!("{answer:<5}"));
    let word = match answer {
        Answer::Yes => word.green(),
        Answer::No => word.red(),
        Answer::Skip => word.yellow(),
    };
    let text = text.split(|&byte| byte == b'\t');
    let text = text
        .map(|cell| Escaped(cell).to_string())
        .collect::<Vec<_>>()
        .join("  ");
    vec![word, shorten(&text, width.saturating_sub(5)).into()].into()
}

fn run_on(lines: Vec<Line<'static>>) -> Line<'static> {
    let pieces: Vec<_> = lines.into_iter().map(|line| line.spans).collect();
    pieces.join(&Span::raw("  ")).into()
}

fn styled(text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    let rows = wrap(text, width).into_iter();
    rows.map(|row| Line::styled(row.to_owned(), style))
        .collect()
}
