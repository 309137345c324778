//! Finding a file's delimiter and its header, below any title.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashSet;

use super::delimited::Splitter;
use super::error::{Fault, Note, ReadError, count_lines};
use crate::table::cell::{DateOrder, number, time};
use crate::table::columns::Columns;
use crate::table::name::Name;

/// The delimiters that a `.csv` file may have, likeliest first.
pub(super) const DELIMITERS: &[u8] = b",;\t|";
/// The rows that are looked at. A title has fewer than half as many.
const ROWS: usize = 60;

#[derive(Debug)]
pub(super) struct Header {
    pub(super) delimiter: u8,
    /// With its line end.
    pub(super) bytes: Range<usize>,
    pub(super) names: Vec<Name>,
    pub(super) notes: Vec<Note>,
}

/// One of the first rows that are not blank.
struct Line {
    bytes: Range<usize>,
    cells: Vec<Vec<u8>>,
}

impl Line {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The first rows, as one delimiter splits them.
pub(super) struct Trial {
    delimiter: u8,
    lines: Vec<Line>,
    /// The commonest number of cells, and how many rows have it.
    width: usize,
    agreeing: usize,
    /// What stopped it, and where.
    fault: Option<(usize, Fault)>,
}

impl Trial {
    /// The trial of that one of `delimiters` that leaves fewest rows out of step.
    pub(super) fn best(input: &[u8], is_last: bool, delimiters: &[u8]) -> Self {
        let trials = delimiters
            .iter()
            .map(|&delimiter| Self::new(input, is_last, delimiter));
        let score = |trial: &Self| {
            let is_split = trial.width > 1 && 2 * trial.agreeing >= trial.lines.len();
            // Commas turn up by chance, in titles and numbers, so they lose a tie.
            let out_of_step = trial.lines.len() - trial.agreeing;
            is_split.then_some((Reverse(out_of_step), trial.width, trial.delimiter != b','))
        };
        trials
            .rev()
            .max_by_key(score)
            .expect("there is a delimiter")
    }

    fn new(input: &[u8], is_last: bool, delimiter: u8) -> Self {
        let mut splitter = Splitter::new(delimiter);
        let (mut lines, mut at, mut fault) = (Vec::new(), 0, None);
        while at < input.len() && lines.len() < ROWS {
            let row = &input[at..];
            let split = splitter
                .split(row, is_last)
                .and_then(|extent| match splitter.len() {
                    ..=Columns::MAX => Ok(extent),
                    _ => Err(Fault::TooManyColumns),
                });
            let Ok(Some(extent)) = split else {
                fault = split.err().map(|fault| (at, fault));
                break;
            };
            if splitter.cells(row).any(|cell| !cell.is_empty()) {
                let cells = splitter.cells(row).map(Vec::from).collect();
                lines.push(Line {
                    bytes: at..at + extent.whole,
                    cells,
                });
            }
            at += extent.whole;
        }
        let widths = || lines.iter().map(|line: &Line| line.cells.len());
        let counted = widths()
            .rev()
            .map(|width| (widths().filter(|&w| w == width).count(), width));
        let (agreeing, width) = counted.max_by_key(|&(count, _)| count).unwrap_or_default();
        Self {
            delimiter,
            lines,
            width,
            agreeing,
            fault,
        }
    }

    /// Its delimiter, if these are plainly a header and rows.
    pub(super) fn plain_delimiter(&self) -> Option<u8> {
        let header = self.lines.first()?;
        let is_name = |cell: &Vec<u8>| cell.len() <= 64 && !is_data(cell) && !cell.contains(&b':');
        let is_even = self.width > 1 && self.agreeing == self.lines.len() && self.agreeing > 2;
        let has_data = self.lines[1..]
            .iter()
            .any(|line| line.cells.iter().any(|c| is_data(c)));
        let is_plain = is_even && header.cells.iter().all(is_name) && (has_data || self.width > 2);
        is_plain.then_some(self.delimiter)
    }

    pub(super) fn header(self, input: &[u8]) -> Result<Header, ReadError> {
        let line_at = |at| count_lines(&input[..at]) + 1;
        let fullest = self
            .lines
            .iter()
            .filter(|line| line.cells.len() >= self.width);
        let fullest = fullest.map(Line::filled).max().unwrap_or_default();
        // A data frame's header leaves the first column, its index, without a name.
        let named = |line: &Line| line.filled() + usize::from(line.cells[0].is_empty());
        let is_title = |line: &Line| {
            let is_narrow = line.cells.len() < self.width && line.filled() <= 2;
            self.width > 1 && (2 * named(line) <= fullest || is_narrow)
        };
        let place = self
            .lines
            .iter()
            .take(ROWS / 2)
            .position(|line| !is_title(line));
        let place = place.unwrap_or_default();
        let Some(Line { bytes, cells }) = self.lines.get(place) else {
            return Err(self.fault.map_or(ReadError::Empty, |(at, fault)| {
                let line = line_at(at);
                ReadError::Row { line, fault }
            }));
        };

        let mut notes = Vec::new();
        if place > 0 {
            notes.push(Note::HeaderAt(line_at(bytes.start)));
        }
        let below = self
            .lines
            .get(place + 1)
            .map_or(&[][..], |line| &line.cells);
        let is_alike = cells
            .iter()
            .map(|c| is_data(c))
            .eq(below.iter().map(|c| is_data(c)));
        if is_alike && cells.iter().any(|cell| is_data(cell)) {
            notes.push(Note::HeaderLikeData);
        }
        Ok(Header {
            delimiter: self.delimiter,
            bytes: bytes.clone(),
            names: names(cells),
            notes,
        })
    }
}

fn is_data(cell: &[u8]) -> bool {
    let is_date = |order| time::read(cell, Some(order)).is_ok();
    number::read(cell, None).is_ok() || DateOrder::BOTH.into_iter().any(is_date)
}

/// A column with no name, or with that of an earlier one, gets its number: `column3`, `total_7`.
fn names(cells: &[Vec<u8>]) -> Vec<Name> {
    let mut taken = HashSet::new();
    let name = |(cell, number): (&Vec<u8>, usize)| {
        let mut name = match String::from_utf8_lossy(cell) {
            name if name.is_empty() => format!("column{number}"),
            name => name.into_owned(),
        };
        while !taken.insert(name.clone()) {
            name += &format!("_{number}");
        }
        Name::new(name)
    };
    cells.iter().zip(1..).map(name).collect()
}
