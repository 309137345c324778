//! Rows with columns: filters on numbers, dates and text, and their export to SQL and `jq`.
//!
//! | To | Use |
//! |---|---|
//! | Make rows of your own values | [`Schema`] |
//! | Read CSV, TSV or JSON lines, with the `table-files` feature | `Reader` |
//! | Try a filter on rows | [`Filter::compile`], [`Schema::predicate`] |
//! | Run it in another tool | [`Filter::to_sql`], [`Filter::to_jq`] |
//!
//! # Filters
//!
//! A [`Filter`] is clauses joined by `or`, with exceptions after `except`. A [`Clause`] is conditions
//! joined by `and`. Nothing nests. What a condition compares with says how the cell is read.
//!
//! | Condition | Holds if the cell is |
//! |---|---|
//! | `path is /api/*`, `level is {WARN,ERROR}` | Text that matches the [pattern](crate::pattern) |
//! | `size >= 50000`, `id = 7`, `year = {2002,2007}` | Such a number. Numbers compare exactly |
//! | `sent < 2024-03-01`, `sent >= 2024-03-01T09:30` | Such a time. A date alone is the whole day |
//! | `month(sent) = 8` | A time with this `year`, `month`, `day`, `weekday` (Monday is 1) or `hour` |
//! | `tag >= v1.10` | Such a version |
//! | `opens >= "09:30"` | Such a text, byte by byte |
//! | `paid is true` | `true`, in any case |
//! | `labels has bug` | A list with this item, as `bug, urgent` is |
//! | `owner is empty` | Missing: nothing, `NA`, `N/A`, `n/a`, `#N/A`, `NULL`, `null` or `NaN` |
//!
//! A missing cell fails every other condition, unless a pattern spells it out: `country is NA`. So
//! does a cell that cannot be read as the condition needs. `is not`, `has no`, `!=` and a leading `not`
//! hold exactly where the plain condition does not, so they take such cells in.

pub(crate) mod cell;
mod columns;
mod export;
mod name;
#[cfg(feature = "table-files")]
mod read;
pub(crate) mod row;
pub(crate) mod rule;
mod schema;
#[cfg(feature = "serde")]
mod stored;

pub use cell::{DateOrder, DecimalMark};
pub use columns::{Column, Columns, Kind};
pub use export::{ExportError, Obstacle, Sql};
pub use name::{Name, UnknownColumn};
#[cfg(feature = "table-files")]
pub use read::{Ambiguity, Fault, Filtered, Format, Note, ReadError, Reader, Record, Table};
pub use rule::{Clause, Filter, Matcher};
pub use schema::{Number, Row, Schema};
