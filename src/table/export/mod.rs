//! Writing a filter in the languages of other tools.

mod error;
mod jq;
mod like;
mod sql;
mod terms;

pub use error::{ExportError, Obstacle};
pub use sql::Sql;
