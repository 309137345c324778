//! Working out what each column holds, and how it spells numbers and dates.

use super::error::{Ambiguity, Note};
use crate::table::cell::{self, DateOrder, DecimalMark, Notation, Unread, Version, number, time};
use crate::table::columns::{Column, Columns, Kind};
use crate::table::name::Name;
use crate::table::row;

/// The most cells of a column that are looked at, unless they leave a doubt.
const SAMPLE_LEN: usize = 500;
/// A column is of a kind if no more than one cell in this many is not.
const STRAYS: usize = 5;

/// Some cells of one column, none of them missing.
#[derive(Clone, Default)]
struct Sample(Vec<Vec<u8>>);

/// The columns of `rows`, with a note on each that is ambiguous. Each name comes with whether it is
/// known to hold lists. What is `given` holds for every column, and `usual` where nothing else shows.
pub(super) fn columns<'r>(
    names: Vec<(Name, bool)>,
    rows: impl ExactSizeIterator<Item = &'r [u8]> + Clone,
    given: Notation,
    usual: Option<DecimalMark>,
) -> (Columns, Vec<Note>) {
    let samples = sample(names.len(), rows);
    let shown: Vec<_> = samples.iter().map(Sample::notation).collect();
    let decimal = unanimous(shown.iter().filter_map(|shown| shown.decimal)).or(usual);
    let dates = unanimous(shown.iter().filter_map(|shown| shown.dates));

    let mut notes = Vec::new();
    let column = |(((name, is_list), sample), shown): (((Name, bool), &Sample), Notation)| {
        let notation = Notation {
            decimal: given.decimal.or(shown.decimal).or(decimal),
            dates: given.dates.or(shown.dates).or(dates),
        };
        let kind = match sample.kind(notation) {
            _ if is_list => Kind::List,
            Ok(kind) => kind,
            Err((kind, cell)) => {
                let (column, cell) = (name.clone(), cell.into());
                notes.push(Note::Ambiguous(Ambiguity { column, cell, kind }));
                Kind::Text
            }
        };
        Column::new(name, kind, notation)
    };
    let columns = Columns::new(names.into_iter().zip(&samples).zip(shown).map(column));
    (columns, notes)
}

/// Takes cells from rows spread evenly, then searches all rows for what those left open.
fn sample<'r>(width: usize, rows: impl ExactSizeIterator<Item = &'r [u8]> + Clone) -> Vec<Sample> {
    let mut samples = vec![Sample::default(); width];
    let step = rows.len().div_ceil(SAMPLE_LEN).max(1);
    for row in rows.clone().step_by(step) {
        let cells = samples.iter_mut().zip(row::cells(row));
        let filled = cells.filter(|(_, cell)| !cell::is_missing(cell));
        filled.for_each(|(sample, cell)| sample.0.push(cell.into_owned()));
    }

    // An empty sample wants any cell. An ambiguous one wants a cell that has one reading.
    let doubt = |(column, sample): (usize, &Sample)| match sample.kind(sample.notation()) {
        Err((kind, _)) => Some((column, Some(kind))),
        Ok(_) => sample.0.is_empty().then_some((column, None)),
    };
    let mut open: Vec<_> = samples.iter().enumerate().filter_map(doubt).collect();
    for row in rows.take_while(|_| step > 1) {
        let (mut cells, mut next) = (row::cells(row), 0);
        open.retain(|&(column, ambiguous)| {
            let cell = cells.nth(column - next).unwrap_or_default();
            next = column + 1;
            let is_wanted = match ambiguous {
                _ if cell::is_missing(&cell) => false,
                Some(Kind::Number) => only_mark(&cell).is_some(),
                Some(_) => only_order(&cell).is_some(),
                None => true,
            };
            samples[column]
                .0
                .extend(is_wanted.then(|| cell.into_owned()));
            !is_wanted || ambiguous.is_none() && samples[column].0.len() < SAMPLE_LEN
        });
        if open.is_empty() {
            break;
        }
    }
    samples
}

impl Sample {
    fn cells(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(Vec::as_slice)
    }

    fn is_mostly(&self, fits: impl Fn(&[u8]) -> bool) -> bool {
        let mut strays = self.cells().filter(|cell| !fits(cell));
        !self.0.is_empty() && strays.nth(self.0.len() / STRAYS).is_none()
    }

    /// What the cells that have only one reading show.
    fn notation(&self) -> Notation {
        let mut marks = [0, 0];
        if self.is_mostly(|cell| number::read(cell, None) != Err(Unread::Malformed)) {
            self.cells()
                .filter_map(only_mark)
                .for_each(|mark| marks[mark as usize] += 1);
        }
        Notation {
            decimal: (marks[0] != marks[1])
                .then(|| DecimalMark::BOTH[usize::from(marks[1] > marks[0])]),
            dates: unanimous(self.cells().filter_map(only_order)),
        }
    }

    /// Its kind, or else the kind that it would have, with a cell that has two readings.
    fn kind(&self, notation: Notation) -> Result<Kind, (Kind, &[u8])> {
        let read = |kind, cell: &[u8]| match kind {
            Kind::Number => number::read(cell, notation.decimal).err(),
            _ => time::read(cell, notation.dates).err(),
        };
        // `1.10` is a number, unless it stands among versions such as `1.9.2`.
        let is_versions = self.is_mostly(is_version)
            && self.cells().any(|cell| {
                is_version(cell) && read(Kind::Number, cell) == Some(Unread::Malformed)
            });
        for kind in [Kind::Time, Kind::Number] {
            if !(kind == Kind::Number && is_versions)
                && self.is_mostly(|cell| read(kind, cell) != Some(Unread::Malformed))
            {
                let ambiguous = self
                    .cells()
                    .find(|cell| read(kind, cell) == Some(Unread::Ambiguous));
                return ambiguous.map_or(Ok(kind), |cell| Err((kind, cell)));
            }
        }
        Ok(if is_versions {
            Kind::Version
        } else if self.is_mostly(|cell| cell::truth(cell).is_some()) {
            Kind::Truth
        } else if self.is_mostly(time::is_clock) {
            Kind::Clock
        } else {
            Kind::Text
        })
    }
}

/// A version of two or three numbers. Four are more often an address.
fn is_version(cell: &[u8]) -> bool {
    let numbers = cell.strip_prefix(b"v").unwrap_or(cell);
    let numbers = numbers
        .iter()
        .take_while(|byte| byte.is_ascii_digit() || **byte == b'.');
    matches!(numbers.filter(|&&byte| byte == b'.').count(), 1 | 2) && Version::read(cell).is_some()
}

fn only_mark(cell: &[u8]) -> Option<DecimalMark> {
    only(DecimalMark::BOTH, |mark| {
        number::read(cell, Some(mark)).is_ok()
    })
}

fn only_order(cell: &[u8]) -> Option<DateOrder> {
    only(DateOrder::BOTH, |order| {
        time::read(cell, Some(order)).is_ok()
    })
}

/// The way that `reads`, if the other does not.
fn only<W: Copy>([a, b]: [W; 2], reads: impl Fn(W) -> bool) -> Option<W> {
    match (reads(a), reads(b)) {
        (true, false) => Some(a),
        (false, true) => Some(b),
        _ => None,
    }
}

fn unanimous<W: PartialEq>(mut votes: impl Iterator<Item = W>) -> Option<W> {
    let first = votes.next()?;
    votes.all(|vote| vote == first).then_some(first)
}
