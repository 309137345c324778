//! Making the pages: the outline, and whatever is opened from it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use coverset::learner::Group;
use fixedbitset::FixedBitSet;

use super::page::{self, Kind, Page, Row, Standing, listing};
use crate::pick::session::Session;
use crate::pick::subject::{Subject, Term};
use crate::terminal::text::number;

/// The fewest and the most groups in an outline, whatever the window's height.
const OUTLINE_LEN: (usize, usize) = (8, 60);
/// The most rows for each of the sections above the outline.
const ASIDE_LEN: usize = 3;

type Rows<S> = Vec<Row<Term<S>>>;

/// Lays out what a session knows, in a window with `height` rows for a list.
pub(super) struct Board<'s, 'a, S: Subject> {
    pub(super) session: &'s Session<'a, S>,
    pub(super) height: usize,
}

impl<S: Subject> Board<'_, '_, S> {
    /// A first page that is only to show the rule.
    pub(super) fn blank(&self) -> Page<Term<S>> {
        new_page(Kind::Outline, String::new(), Vec::new())
    }

    /// A first page with both sides, in as many groups as fit below a head of `head` rows.
    pub(super) fn outline(&self, head: usize) -> Page<Term<S>> {
        let learner = &self.session.learner;
        let columns = self.session.subject.show(learner.concept(), &[], 0).heading;
        let room = self
            .height
            .saturating_sub(head + 2 + usize::from(columns.is_some()));
        let mut groups = learner.outline(room.clamp(OUTLINE_LEN.0, OUTLINE_LEN.1));
        // The line for a whole side is there for what the others miss, so it comes last.
        let everything = self.session.subject.everything();
        groups.sort_by_key(|group| (*group.term() == everything, Reverse(group.items().len())));
        // Answered items are in no group. A short list has room to show them too.
        let spare = room.saturating_sub(groups.len());
        let answered = self.locate(learner.answers().rev().take(spare).map(|(text, _)| text));
        let mut rows = Vec::new();
        for side in [true, false] {
            rows.push(Row::Side(side));
            let own = groups.iter().filter(|group| group.is_selected() == side);
            rows.extend(own.cloned().map(|group| self.line(group)));
            let is_own =
                |&&it: &&usize| learner.transcript().label(self.session.text(it)) == Some(side);
            rows.extend(
                answered
                    .iter()
                    .filter(is_own)
                    .map(|&index| Row::Item(index)),
            );
        }
        new_page(Kind::Outline, String::new(), rows)
    }

    /// The terms of `rule`, with their counts.
    pub(super) fn terms(&self, rule: &S::Rule) -> Rows<S> {
        let counts = self.session.learner.term_counts(rule);
        page::terms(counts, (self.height / 4).max(2))
    }

    /// The answers that no pattern explains.
    pub(super) fn slips(&self) -> Rows<S> {
        let learner = &self.session.learner;
        let slips = self.locate(learner.suspect_answers().map(|(text, _)| text));
        let rows = slips.into_iter().map(Row::Item).collect();
        aside("One-off answers, perhaps slips", rows)
    }

    /// What has changed side, unasked, since the rule was `earlier`.
    pub(super) fn changes(&self, earlier: &S::Rule) -> Rows<S> {
        let groups = self.session.learner.changes_since(earlier).into_iter();
        aside("Also moved", groups.map(|it| self.line(it)).collect())
    }

    /// What lies inside `row`.
    pub(super) fn open(&self, row: Row<Term<S>>) -> Result<Page<Term<S>>> {
        let (learner, subject) = (&self.session.learner, self.session.subject);
        let (title, rows) = match row {
            Row::Group(line) => {
                let finer = learner.open_group(&line.group).into_iter();
                let mut rows: Rows<S> = finer.map(|group| self.line(group)).collect();
                let transcript = learner.transcript();
                let is_answered = |&it: &usize| transcript.label(self.session.text(it)).is_some();
                let (answered, others): (Vec<_>, Vec<_>) =
                    line.group.items().partition(is_answered);
                if rows.is_empty() {
                    rows = listing("Items", &others);
                }
                rows.extend(listing("Answered", &answered));
                (line.group.to_string(), rows)
            }
            Row::Term(_, count) => {
                let spelling = |new| Row::Spelling {
                    old: count.term.clone(),
                    new,
                };
                let spellings = learner.spellings(&count.term).into_iter();
                let mut rows: Rows<S> = spellings.map(spelling).collect();
                if !rows.is_empty() {
                    rows.insert(0, Row::Heading("Other spellings".into()));
                }
                let matched = subject.select(&subject.rule_of(&count.term));
                rows.extend(listing("Items", &matched));
                (count.term.to_string(), rows)
            }
            Row::More(title, rows) => (title, rows.to_vec()),
            _ => bail!("there is nothing inside this line"),
        };
        Ok(new_page(Kind::Opened, title, rows))
    }

    pub(super) fn answers(&self) -> Page<Term<S>> {
        let (learner, subject) = (&self.session.learner, self.session.subject);
        let singles = self.locate(learner.answers().map(|(text, _)| text));
        let mut rows = listing("Items", &singles);
        let transcript = learner.transcript();
        for (term, _, answer) in transcript.group_answers() {
            let mut items = subject.select(&subject.rule_of(term));
            items.retain(|&it| transcript.label(self.session.text(it)) == answer.as_bool());
            rows.extend(listing(&format!("{term}: {answer}"), &items));
        }
        new_page(Kind::Opened, "Your answers".into(), rows)
    }

    /// What `text` finds: a group for each side, and then the items.
    pub(super) fn search(&self, text: &str) -> Page<Term<S>> {
        let learner = &self.session.learner;
        let (found, term) = match text.trim() {
            "" => ((0..learner.items().len()).collect(), None),
            _ => self.session.subject.search(text),
        };
        let sides = [false, true].into_iter();
        let groups = sides.filter_map(|side| learner.group(term.as_ref()?, side));
        let groups = groups.filter(|_| found.len() > 1);
        let mut rows: Rows<S> = groups.map(|group| self.line(group)).collect();
        rows.extend(listing("Items", &found));
        Page {
            sought: term,
            ..new_page(Kind::Search, text.into(), rows)
        }
    }

    /// What `rule` would do in the place of the one that selects `now`.
    pub(super) fn preview(&self, rule: &S::Rule, now: &FixedBitSet) -> Page<Term<S>> {
        let selected = self.session.subject.select(rule);
        let title = format!("This selects {}", number(selected.len()));
        let mut then = FixedBitSet::with_capacity(now.len());
        then.extend(selected);
        let conflicts = self.session.learner.conflicts(rule).into_iter();
        let sections = [
            (
                "Against your answers",
                self.locate(conflicts.map(|it| it.0)),
            ),
            ("Would be taken in", then.difference(now).collect()),
            ("Would be left out", now.difference(&then).collect()),
        ];
        let mut rows = self.terms(rule);
        let filled = sections.iter().filter(|it| !it.1.is_empty()).count();
        let room = (self.height.saturating_sub(rows.len() + 1) / filled.max(1)).max(2);
        for (title, items) in sections {
            // An even spread says more of many items than the first few do.
            let shown = items.iter().step_by(items.len().div_ceil(room - 1).max(1));
            let heading = Row::Heading(format!("{title} ({})", number(items.len())));
            rows.extend((!items.is_empty()).then_some(heading));
            rows.extend(shown.map(|&index| Row::Item(index)));
        }
        new_page(Kind::Preview, title, rows)
    }

    fn line(&self, group: Group<Term<S>>) -> Row<Term<S>> {
        let example = self.session.text(group.example());
        let is_one_text = group.items().all(|it| self.session.text(it) == example);
        Row::Group(Standing::new(group, is_one_text))
    }

    /// The first item with each of `texts`.
    fn locate<'t>(&self, texts: impl Iterator<Item = &'t [u8]>) -> Vec<usize> {
        let mut texts: HashSet<_> = texts.collect();
        let entries = self.session.learner.items().iter();
        let found = entries.filter(|entry| !texts.is_empty() && texts.remove(entry.text));
        found.map(|entry| entry.index).collect()
    }
}

fn new_page<T>(kind: Kind, title: String, rows: Vec<Row<T>>) -> Page<T> {
    static PAGES: AtomicUsize = AtomicUsize::new(0);
    Page {
        id: PAGES.fetch_add(1, Ordering::Relaxed),
        kind,
        title,
        home: rows.iter().position(Row::is_stop).unwrap_or(0),
        rows,
        head: 0,
        sought: None,
    }
}

/// A short section, whose last row opens all of it if need be.
fn aside<T: Clone>(title: &str, mut rows: Vec<Row<T>>) -> Vec<Row<T>> {
    if rows.len() > ASIDE_LEN {
        let all = Row::More(format!("all {} lines", number(rows.len())), (*rows).into());
        rows.splice(ASIDE_LEN - 1.., [all]);
    }
    if !rows.is_empty() {
        rows.insert(0, Row::Heading(title.into()));
    }
    rows
}
