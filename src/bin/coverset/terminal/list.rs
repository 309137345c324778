//! A searchable list of items in sections, with one cursor.

use coverset::Escaped;
use coverset::concept::Record;
use crossterm::event::KeyCode;
use crossterm::style::{StyledContent, Stylize};

use super::{Line, Size, shorten};

/// How far Page Up and Page Down move.
const PAGE: usize = 10;
/// The room that an item keeps before its remark is dropped.
const MIN_ITEM_WIDTH: usize = 16;

pub(crate) struct Section {
    /// A narrow window shows it only up to its comma.
    title: &'static str,
    /// Indices of items.
    all: Vec<usize>,
    /// Those of `all` that hold the query.
    found: Vec<usize>,
}

impl Section {
    pub(crate) fn new(title: &'static str, all: Vec<usize>) -> Self {
        Self {
            title,
            all,
            found: Vec::new(),
        }
    }
}

pub(crate) struct List<'a> {
    items: &'a [Record<'a>],
    sections: Vec<Section>,
    query: String,
    /// Counts rows through all the sections.
    cursor: usize,
}

impl<'a> List<'a> {
    pub(crate) fn new(items: &'a [Record<'a>]) -> Self {
        Self {
            items,
            sections: Vec::new(),
            query: String::new(),
            cursor: 0,
        }
    }

    /// Replaces the rows, keeping the query and the cursor's position.
    pub(crate) fn fill(&mut self, sections: impl IntoIterator<Item = Section>) {
        self.sections = sections.into_iter().collect();
        self.search();
    }

    /// The index of the item under the cursor.
    pub(crate) fn current(&self) -> Option<usize> {
        self.rows().nth(self.cursor)
    }

    /// Moves the cursor to an item, if it is listed.
    pub(crate) fn point_at(&mut self, index: usize) {
        let position = self.rows().position(|row| row == index);
        self.cursor = position.unwrap_or(self.cursor);
    }

    pub(crate) fn query(&self) -> &str {
        &self.query
    }

    /// The query, as a prompt that keeps its end in view.
    pub(crate) fn search_line(&self, width: usize) -> Line {
        let query = shorten(&Escaped(&self.query).to_string(), width.saturating_sub(9));
        Line::new(String::from("Search: ").dim()).then(format!("{query}_").stylize())
    }

    pub(crate) fn clear_query(&mut self) {
        self.query.clear();
        self.search();
    }

    /// Takes a key as part of the query, or else as a move.
    pub(crate) fn type_key(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(c) => self.query.push(c),
            KeyCode::Backspace => drop(self.query.pop()),
            _ => return self.navigate(key),
        }
        self.cursor = 0;
        self.search();
    }

    /// Moves the cursor, if that is what the key does.
    pub(crate) fn navigate(&mut self, key: KeyCode) {
        let target = match key {
            KeyCode::Up | KeyCode::Char('k') => self.cursor.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.cursor + 1,
            KeyCode::PageUp => self.cursor.saturating_sub(PAGE),
            KeyCode::PageDown => self.cursor + PAGE,
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Tab => {
                let mut starts = self.listed().map(|(start, _)| start);
                starts.find(|&start| start > self.cursor).unwrap_or(0)
            }
            _ => return,
        };
        self.move_to(target);
    }

    /// Draws a window on each section. `remark` says what stands before an item.
    pub(crate) fn lines(
        &self,
        size: Size,
        remark: impl Fn(usize) -> StyledContent<String>,
    ) -> Vec<Line> {
        let mut listed: Vec<_> = self.listed().collect();
        if listed.is_empty() {
            return vec![Line::new(String::from("No item matches.").dim())];
        }
        if size.height < 2 * listed.len() {
            listed.retain(|(start, section)| {
                (*start..start + section.found.len()).contains(&self.cursor)
            });
        }
        let lens: Vec<_> = listed
            .iter()
            .map(|(_, section)| section.found.len())
            .collect();
        let heights = share(size.height.saturating_sub(listed.len()).max(1), &lens);

        let mut lines = Vec::new();
        for ((start, section), height) in listed.into_iter().zip(heights) {
            let len = section.found.len();
            let cursor = self.cursor.checked_sub(start).filter(|&row| row < len);
            let top = cursor.map_or(0, |row| row.saturating_sub(height / 2).min(len - height));
            let count = if height < len {
                format!("{}-{} of {len}", top + 1, top + height)
            } else {
                len.to_string()
            };
            let mut title = format!("{} ({count})", section.title);
            if let Some((name, _)) = section.title.split_once(',')
                && title.len() > size.width
            {
                title = format!("{name} ({len})");
            }
            lines.push(Line::new(shorten(&title, size.width).bold()));
            for (row, &index) in section.found.iter().enumerate().skip(top).take(height) {
                lines.push(self.row(index, cursor == Some(row), remark(index), size.width));
            }
        }
        lines
    }

    fn row(
        &self,
        index: usize,
        is_current: bool,
        remark: StyledContent<String>,
        width: usize,
    ) -> Line {
        let mut line = Line::new(String::from(if is_current { "> " } else { "  " }).cyan());
        if width >= line.width() + remark.content().len() + MIN_ITEM_WIDTH {
            line = line.then(remark);
        }
        let room = width.saturating_sub(line.width());
        let item = shorten(&Escaped(self.items[index]).to_string(), room).stylize();
        line.then(if is_current { item.reverse() } else { item })
    }

    fn rows(&self) -> impl Iterator<Item = usize> {
        self.sections
            .iter()
            .flat_map(|section| &section.found)
            .copied()
    }

    /// The sections that have rows, each with the position of its first.
    fn listed(&self) -> impl Iterator<Item = (usize, &Section)> {
        let sections = self
            .sections
            .iter()
            .filter(|section| !section.found.is_empty());
        sections.scan(0, |next, section| {
            let start = *next;
            *next += section.found.len();
            Some((start, section))
        })
    }

    fn move_to(&mut self, position: usize) {
        self.cursor = position.min(self.rows().count().saturating_sub(1));
    }

    fn search(&mut self) {
        let query = self.query.as_bytes();
        let holds_query = |index: &usize| {
            let text = self.items[*index].as_bytes();
            query.is_empty()
                || text
                    .windows(query.len())
                    .any(|piece| piece.eq_ignore_ascii_case(query))
        };
        for section in &mut self.sections {
            section.found = section.all.iter().copied().filter(holds_query).collect();
        }
        self.move_to(self.cursor);
    }
}

/// Deals out `rows` in turn to sections of these lengths, until each is whole.
fn share(rows: usize, lens: &[usize]) -> Vec<usize> {
    let mut heights = vec![0; lens.len()];
    let turns =
        (0..rows).flat_map(|row| (0..lens.len()).filter(move |&section| row < lens[section]));
    for section in turns.take(rows) {
        heights[section] += 1;
    }
    heights
}
