//! Trying a filter on rows.

use smallvec::SmallVec;

use super::condition::{Condition, Test, spelt_out};
use super::filter::{Clause, Filter};
use super::value::{Reading, Value};
use crate::layers::{self, Explanation};
use crate::table::cell::{self, Notation, Unread};
use crate::table::columns::{Columns, Kind};
use crate::table::name::UnknownColumn;
use crate::table::row;
use crate::{Concept, Item, concept};

/// A [`Filter`] that has found its columns, ready for any number of rows.
#[derive(Clone, Debug)]
pub struct Matcher {
    filter: Filter,
    /// Laid out as the filter's clauses are.
    layers: Vec<Vec<Checks>>,
}

/// A [`Clause`] that has found its columns.
#[derive(Clone, Debug)]
pub(crate) struct Checks(Vec<Check>);

#[derive(Clone, Debug)]
struct Check {
    condition: Condition,
    column: usize,
    notation: Notation,
    /// A quicker way to try a pattern with wildcards.
    compiled: Option<Box<concept::Matcher>>,
}

impl Filter {
    /// Prepares to match rows of `columns`.
    ///
    /// # Errors
    ///
    /// If it names a column that is not among them.
    pub fn compile(&self, columns: &Columns) -> Result<Matcher, UnknownColumn> {
        let layer = |clauses: &Vec<Clause>| {
            let checks = clauses.iter().map(|clause| Checks::new(clause, columns));
            checks.collect()
        };
        Ok(Matcher {
            filter: self.clone(),
            layers: self.layers().iter().map(layer).collect::<Result<_, _>>()?,
        })
    }
}

impl Matcher {
    /// Whether the filter selects `row`.
    pub fn matches(&self, row: impl Item) -> bool {
        self.selects(|column| row::cell(row.text(), column), |_, _, _| {})
    }

    /// Which clause decides `row`.
    pub fn explain(&self, row: impl Item) -> Explanation<'_, Clause> {
        let pairs = self
            .filter
            .layers()
            .iter()
            .flatten()
            .zip(self.layers.iter().flatten());
        let matching: hashbrown::HashSet<_> = pairs
            .filter_map(|(clause, checks)| checks.matches(row.text()).then_some(clause))
            .collect();
        self.filter
            .layers
            .explain(|clause| matching.contains(clause))
    }

    /// Tries the row that `cell` gives. `unread` hears of each cell that was needed and could not
    /// be read, with its column and what it had to be.
    #[inline]
    pub(crate) fn selects<C: AsRef<[u8]>>(
        &self,
        cell: impl Fn(usize) -> C,
        mut unread: impl FnMut(usize, Kind, Unread),
    ) -> bool {
        layers::selects(&self.layers, |layer| {
            layer.iter().any(|checks| checks.hold(&cell, &mut unread))
        })
    }
}

impl Checks {
    pub(crate) fn new(clause: &Clause, columns: &Columns) -> Result<Self, UnknownColumn> {
        let check = |condition: &Condition| {
            let column = columns.position(&condition.column)?;
            let compiled = match &condition.test {
                Test::Like(pattern) if spelt_out(pattern).is_none() => {
                    Some(Concept::new([pattern.clone()], []).compile().into())
                }
                _ => None,
            };
            Ok(Check {
                condition: condition.clone(),
                column,
                notation: columns[column].notation,
                compiled,
            })
        };
        clause
            .conditions
            .iter()
            .map(check)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    #[inline]
    pub(crate) fn matches(&self, row: &[u8]) -> bool {
        self.hold(|column| row::cell(row, column), |_, _, _| {})
    }

    #[inline]
    fn hold<C: AsRef<[u8]>>(
        &self,
        cell: impl Fn(usize) -> C,
        mut unread: impl FnMut(usize, Kind, Unread),
    ) -> bool {
        self.0.iter().all(|check| {
            let passes = check.passes(cell(check.column).as_ref());
            if let Err(why) = passes {
                unread(check.column, check.condition.test.kind(), why);
            }
            (passes == Ok(true)) != check.condition.is_negated
        })
    }
}

impl Check {
    #[inline]
    fn passes(&self, cell: &[u8]) -> Result<bool, Unread> {
        match &self.compiled {
            Some(pattern) => Ok(pattern.matches(cell) && !cell::is_missing(cell)),
            None => self.condition.test.passes(cell, self.notation),
        }
    }
}

/// A check and, if it compares, the place of its reading.
type ReadCheck = (Check, Option<usize>);

/// Tries many clauses on each row, which is split once, and each cell read once in each way.
pub(crate) struct Sorter {
    /// Each clause that found its columns, with its place.
    clauses: Vec<(usize, Vec<ReadCheck>)>,
    readings: Vec<(usize, Reading, Notation)>,
    /// The number of cells that are looked at.
    width: usize,
}

impl Sorter {
    pub(crate) fn new(clauses: &[&Clause], columns: &Columns) -> Self {
        let (mut readings, mut width) = (Vec::new(), 0);
        let mut with_reading = |check: Check| {
            width = width.max(check.column + 1);
            let reading = check.condition.test.reading().map(|reading| {
                let reading = (check.column, reading, check.notation);
                let known = readings.iter().position(|known| *known == reading);
                readings.extend(known.is_none().then_some(reading));
                known.unwrap_or(readings.len() - 1)
            });
            (check, reading)
        };
        let found = clauses.iter().enumerate().filter_map(|(place, clause)| {
            let Checks(checks) = Checks::new(clause, columns).ok()?;
            Some((place, checks.into_iter().map(&mut with_reading).collect()))
        });
        Self {
            clauses: found.collect(),
            readings,
            width,
        }
    }

    /// Hands over the place of each clause that `row` meets, in order.
    pub(crate) fn each_match(&self, row: &[u8], found: &mut dyn FnMut(usize)) {
        let cells: SmallVec<[_; 32]> = row::cells(row).take(self.width).collect();
        let read = |&(column, reading, notation): &(usize, Reading, Notation)| {
            let cell = Some(&*cells[column]).filter(|cell| !cell::is_missing(cell))?;
            reading.read(cell, notation).ok()
        };
        let values: SmallVec<[Option<Value>; 16]> = self.readings.iter().map(read).collect();
        let holds = |(check, reading): &ReadCheck| {
            let passes = match *reading {
                Some(reading) => values[reading]
                    .as_ref()
                    .is_some_and(|value| check.condition.test.admits(value)),
                None => check.passes(&cells[check.column]) == Ok(true),
            };
            passes != check.condition.is_negated
        };
        let met = self
            .clauses
            .iter()
            .filter(|(_, checks)| checks.iter().all(holds));
        met.for_each(|&(place, _)| found(place));
    }
}
