//! The commands on CSV, TSV and JSON lines.

pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod grid;
pub(crate) mod pick;
mod read;
mod saved;

pub(crate) use read::{filter, tell};
pub(crate) use saved::{SavedFilter, SavedTablePick};
