//! Reading CSV, TSV and JSON lines, as people and programs save them.

mod delimited;
mod error;
mod format;
mod header;
mod infer;
mod json;
mod layout;
mod reader;
mod stream;
mod table;

pub use error::{Ambiguity, Fault, Note, ReadError};
pub use format::Format;
pub use reader::Reader;
pub use stream::Filtered;
pub use table::{Record, Table};
