//! What is known of a table apart from its rows.

use std::borrow::Cow;
use std::sync::Arc;

use super::cell::Notation;
use super::name::{Name, UnknownColumn};
use super::row;
use crate::Item;
use crate::pattern::WordGroup;

/// What a column holds, which decides the conditions that a learner tries on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Kind {
    /// Any text.
    Text,
    /// Whole or decimal numbers, of any length.
    Number,
    /// Dates, with or without a time of day.
    Time,
    /// Times of day, such as `09:30`.
    Clock,
    /// Versions, such as `1.10.0-rc.2`.
    Version,
    /// `true` and `false`, in any case.
    Truth,
    /// Lists, such as `bug, urgent`. A JSON array is read as one.
    List,
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
    pub(crate) notation: Notation,
    /// The values of each class of its taxonomy, if it has one.
    pub(crate) classes: Vec<WordGroup>,
}

/// The columns of a table, which give its rows their meaning. A clone is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Columns(Arc<[Column]>);

impl Column {
    pub(crate) fn new(name: Name, kind: Kind, notation: Notation) -> Self {
        Self {
            name,
            kind,
            notation,
            classes: Vec::new(),
        }
    }

    /// What a filter calls it.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }
}

impl Columns {
    /// The most columns that are read from a file or loaded.
    pub const MAX: usize = 1 << 14;

    pub(crate) fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self(columns.into_iter().collect())
    }

    /// The place of the column called `name`. Failing an exact match, case, spaces and signs are
    /// overlooked, so that `unit_price` finds `Unit Price`.
    ///
    /// # Errors
    ///
    /// If no column fits, or several fit loosely.
    pub fn position(&self, name: &Name) -> Result<usize, UnknownColumn> {
        name.find_in(self.iter().map(Column::name))
    }

    /// The text of each cell of `row`, which is a row of these columns or the text of one.
    pub fn cells<'r>(&self, row: &'r (impl Item + ?Sized)) -> impl Iterator<Item = Cow<'r, [u8]>> {
        row::cells(row.text()).take(self.len())
    }
}

impl std::ops::Deref for Columns {
    type Target = [Column];

    fn deref(&self) -> &[Column] {
        &self.0
    }
}
