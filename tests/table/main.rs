//! Filters, the reading of tables, and learning from rows.

#![cfg(all(feature = "table-files", feature = "serde"))]

mod checks;
mod export;
mod filter;
mod generate;
mod learn;
mod properties;
mod quality;
mod read;
mod saved;
mod schema;
