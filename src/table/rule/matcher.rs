//! Trying a filter on rows.

use super::condition::{Condition, Test, is_spelt_out};
use super::filter::{Clause, Filter};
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
    kind: Option<Kind>,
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
                Test::Like(pattern) if !is_spelt_out(pattern) => {
                    Some(Concept::new([pattern.clone()], []).compile().into())
                }
                _ => None,
            };
            Ok(Check {
                condition: condition.clone(),
                column,
                notation: columns[column].notation,
                kind: condition.test.kind(),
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
            let cell = cell(check.column);
            let cell = cell.as_ref();
            let passes = match &check.compiled {
                Some(pattern) => Ok(pattern.matches(cell) && !cell::is_missing(cell)),
                None => check.condition.test.passes(cell, check.notation),
            };
            if let (Err(why), Some(kind)) = (passes, check.kind) {
                unread(check.column, kind, why);
            }
            (passes == Ok(true)) != check.condition.is_negated
        })
    }
}
