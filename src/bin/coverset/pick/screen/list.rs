//! Drawing the rows of a page in aligned columns.

use std::ops::Range;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::pick::dialogue::{Kind, Page, Row, Standing, View};
use crate::pick::subject::{Exhibit, Subject, Term};
use crate::terminal::text::{number, padded, shorten};

/// The cursor, the sign of the side, and a space.
const GUTTER: usize = 4;
const GAP: &str = "  ";
/// In a narrower window, groups go without their examples and items without their remarks.
const NARROW: usize = 44;
/// The width of `inferred` and of `said yes`.
const REMARK_WIDTH: usize = 8;
/// The width of `except`.
const WORD_WIDTH: usize = 6;

pub(super) struct List<'v, S: Subject> {
    subject: &'v S,
    view: &'v View<S::Rule>,
    page: &'v Page<Term<S>>,
    width: usize,
    count_width: usize,
}

impl<'v, S: Subject> List<'v, S> {
    pub(super) fn new(
        subject: &'v S,
        view: &'v View<S::Rule>,
        page: &'v Page<Term<S>>,
        width: usize,
    ) -> Self {
        let digits = number(view.tally.total).len();
        let has_items = page.rows.iter().any(|row| matches!(row, Row::Item(_)));
        Self {
            subject,
            view,
            page,
            width,
            count_width: match has_items && width >= NARROW {
                true => digits.max(REMARK_WIDTH),
                false => digits,
            },
        }
    }

    /// The rows in `window`, and the names of the items' columns if they have any.
    pub(super) fn lines(
        &self,
        window: Range<usize>,
        cursor: Option<usize>,
    ) -> (Option<Line<'static>>, Vec<Line<'static>>) {
        let rows = &self.page.rows[window.clone()];
        let room = self
            .width
            .saturating_sub(GUTTER + self.count_width + GAP.len());
        let labels = rows.iter().filter_map(|row| Some(label(row)?.width()));
        // The items that a search finds are listed under its groups, which need no examples.
        let is_search = self.page.kind == Kind::Search;
        let label_width = match labels.max().filter(|_| !is_search) {
            Some(_) if self.width < NARROW => room,
            widest => widest.map_or(0, |widest| widest.min(room * 9 / 20)),
        };
        let indent = label_width + if label_width > 0 { GAP.len() } else { 0 };

        let exhibits: Vec<_> = rows.iter().filter_map(|row| self.exhibit(row)).collect();
        let show = |width| self.subject.show(&self.view.rule, &exhibits, width);
        let beside = show(room.saturating_sub(indent));
        // Columns must line up, but plain text can use the room of a missing label.
        let is_aligned = beside.heading.is_some() && self.width >= NARROW;
        let alone = if is_aligned {
            beside.lines.clone()
        } else {
            show(room).lines
        };
        let mut items = beside.lines.into_iter().zip(alone);

        let mut lines = Vec::new();
        for (at, row) in window.zip(rows) {
            let is_current = cursor == Some(at);
            let focus = |span: Span<'static>| if is_current { span.reversed() } else { span };
            let mut spans = vec![if is_current { "> " } else { "  " }.cyan().bold()];
            match (row, row.item().and_then(|_| items.next())) {
                (Row::Heading(title), _) => spans = self.heading(title, Style::new()),
                (&Row::Side(is_selected), _) => {
                    let tally = self.view.tally;
                    let title = match is_selected {
                        true => format!("Selected ({})", number(tally.selected)),
                        false => format!("Left out ({})", number(tally.total - tally.selected)),
                    };
                    spans = self.heading(&title, colour(is_selected));
                }
                (Row::Term(word, count), _) => {
                    let pin = if count.is_kept { "  pinned" } else { "" };
                    let room = room.saturating_sub(WORD_WIDTH + 1 + pin.len());
                    spans.extend([
                        GAP.into(),
                        self.count(&number(count.items)).into(),
                        format!("{word:<WORD_WIDTH$} ").dim(),
                        focus(shorten(&count.term.to_string(), room).bold()),
                        pin.dim(),
                    ]);
                }
                (Row::Spelling { new, .. }, _) => {
                    let text = shorten(&new.to_string(), room);
                    spans.extend([GAP.into(), self.count("").into(), focus(text.into())]);
                }
                (Row::More(title, _), _) => {
                    spans.extend([
                        GAP.into(),
                        self.count("…").dim(),
                        focus(title.clone().dim()),
                    ]);
                }
                (_, Some((beside, alone))) => {
                    let (is_selected, count) = self.standing(row);
                    let sign = if is_selected { "+ " } else { "- " };
                    spans.push(Span::styled(sign, colour(is_selected).bold()));
                    spans.push(count);
                    let item = match label(row) {
                        Some(label) if is_search => {
                            spans.extend([focus("as one group".into()), GAP.into()]);
                            vec![label.dim()]
                        }
                        Some(label) => {
                            spans.extend([focus(padded(&label, label_width).into()), GAP.into()]);
                            beside.spans.into_iter().map(recede).collect()
                        }
                        None => {
                            spans.extend(is_aligned.then(|| " ".repeat(indent).into()));
                            alone.spans.into_iter().map(focus).collect()
                        }
                    };
                    spans.extend(match row {
                        Row::Group(line) if line.has_moved() => moved(line, item),
                        _ => item,
                    });
                }
                (_, None) => {}
            }
            lines.push(spans.into());
        }
        let heading = beside
            .heading
            .filter(|_| is_aligned && !exhibits.is_empty());
        let heading = heading.map(|mut heading| {
            let margin = " ".repeat(self.width - room + indent);
            heading.spans.insert(0, margin.into());
            heading
        });
        (heading, lines)
    }

    /// The item of `row`, with the term that explains why it is there.
    pub(super) fn exhibit(&self, row: &'v Row<Term<S>>) -> Option<Exhibit<'v, S>> {
        let term = match row {
            Row::Group(line) if !line.is_one_text => Some(line.group.term()),
            _ => self.page.sought.as_ref(),
        };
        Some((row.item()?, term))
    }

    /// The side of a row that shows an item, and its count or the grounds for its verdict.
    fn standing(&self, row: &Row<Term<S>>) -> (bool, Span<'static>) {
        let index = match row {
            Row::Group(line) => {
                return (line.is_selected(), self.count(&number(line.len())).into());
            }
            _ => row.item().unwrap_or_default(),
        };
        let is_selected = self.view.selection[index];
        let remark = match self.view.transcript.label(self.subject.text(index)) {
            _ if self.count_width < REMARK_WIDTH => self.count("").into(),
            Some(true) => self.count("said yes").green(),
            Some(false) => self.count("said no").red(),
            None if self.view.tally.selected == 0 => self.count("").into(),
            None if self.page.kind == Kind::Preview => self.count("").into(),
            None => self.count("inferred").dim(),
        };
        (is_selected != (self.page.kind == Kind::Preview), remark)
    }

    fn count(&self, text: &str) -> String {
        format!("{text:>0$}{GAP}", self.count_width)
    }

    fn heading(&self, title: &str, style: Style) -> Vec<Span<'static>> {
        let title = shorten(title, self.width);
        let rule = "─".repeat(self.width.saturating_sub(title.width() + 1));
        vec![Span::styled(title, style.bold()), format!(" {rule}").dim()]
    }
}

/// What a group has in common. One text needs no label but itself.
fn label<T: ToString>(row: &Row<T>) -> Option<String> {
    match row {
        Row::Group(line) if !line.is_one_text => Some(line.group.term().to_string()),
        _ => None,
    }
}

fn moved<T>(line: &Standing<T>, mut item: Vec<Span<'static>>) -> Vec<Span<'static>> {
    let words = if line.is_selected() {
        "now selected"
    } else {
        "now left out"
    };
    let words = Span::styled(format!("{words}{GAP}"), colour(line.is_selected()).bold());
    match line.is_one_text {
        true => item.insert(0, words),
        false => item = vec![words],
    }
    item
}

/// Puts all but the highlights of an example in the background.
fn recede(span: Span<'static>) -> Span<'static> {
    if span.style == Style::new() {
        span.dim()
    } else {
        span
    }
}

fn colour(is_selected: bool) -> Style {
    if is_selected {
        Style::new().green()
    } else {
        Style::new().red()
    }
}
