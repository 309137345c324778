//! The settings for reading a table.

use super::error::Note;
use super::format::Format;
use super::infer;
use super::layout::Layout;
use crate::table::cell::{DateOrder, DecimalMark, Notation};
use crate::table::columns::Columns;
use crate::table::name::Name;

/// Reads a [`Table`](super::Table) whole, or filters one as a stream.
///
/// The delimiter, the header, the kind of each column and its spelling of numbers and dates are all
/// worked out from the file. The text is UTF-8.
///
/// ```
/// use coverset::concept::Keep;
/// use coverset::table::{Format, Reader};
///
/// let sheet = "Sales, 2024\n\nItem;Unit price\nTea;3,50\n\"Jam; plum\";12,00\n";
/// let mut dear = Vec::new();
/// Reader::new(Format::Csv).filter(&"unit_price > 10".parse()?, sheet.as_bytes(), &mut dear, Keep::Selected)?;
/// assert_eq!(dear, b"Item;Unit price\n\"Jam; plum\";12,00\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    pub(super) format: Format,
    pub(super) wanted: Wanted,
    pub(super) needed: Vec<Name>,
    given: Notation,
}

/// The columns of a table that is read whole.
#[derive(Clone, Debug)]
pub(super) enum Wanted {
    All,
    Named(Vec<Name>),
    Like(Columns),
}

impl Reader {
    /// A reader of every column.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            wanted: Wanted::All,
            needed: Vec::new(),
            given: Notation {
                decimal: None,
                dates: None,
            },
        }
    }

    /// Reads these columns alone. Rows that agree in them are one item to a learner.
    #[must_use]
    pub fn only(self, names: impl IntoIterator<Item = Name>) -> Self {
        let wanted = Wanted::Named(names.into_iter().collect());
        Self { wanted, ..self }
    }

    /// Counts these among all the columns of JSON lines, even if no row has them.
    #[must_use]
    pub fn also(self, names: impl IntoIterator<Item = Name>) -> Self {
        let needed = names.into_iter().collect();
        Self { needed, ..self }
    }

    /// Reads the `columns` of an earlier table, so that answers about its rows hold for this one. The
    /// file may have another format, order of columns or spelling, and further columns.
    #[must_use]
    pub fn like(self, columns: &Columns) -> Self {
        let wanted = Wanted::Like(columns.clone());
        Self { wanted, ..self }
    }

    /// Says how to read `1.234`, where the file does not show it.
    #[must_use]
    pub fn decimal_mark(mut self, mark: DecimalMark) -> Self {
        self.given.decimal = Some(mark);
        self
    }

    /// Says how to read `01/02/2024`, where the file does not show it.
    #[must_use]
    pub fn date_order(mut self, order: DateOrder) -> Self {
        self.given.dates = Some(order);
        self
    }

    /// The columns that `layout` gave to `rows`.
    pub(super) fn columns<'r>(
        &self,
        layout: &Layout,
        rows: impl ExactSizeIterator<Item = &'r [u8]> + Clone,
    ) -> (Columns, Vec<Note>) {
        let mut given = self.given;
        // JSON has the point. Semicolons are the sign of a country that may not.
        if layout.delimiter().is_none() {
            given.decimal.get_or_insert(DecimalMark::Point);
        }
        let usual = (layout.delimiter() != Some(b';')).then_some(DecimalMark::Point);
        infer::columns(layout.columns().collect(), rows, given, usual)
    }
}

/// The texts of rows, end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    pub(super) bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    pub(super) fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[index]]
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        (0..self.ends.len()).map(|index| self.get(index))
    }
}
