//! What a rule on rows means.

mod condition;
mod filter;
mod matcher;
mod parse;
mod print;
mod value;

pub(crate) use condition::{Condition, Order, Test, spelt_out};
pub use filter::{Clause, Filter};
pub use matcher::Matcher;
pub(crate) use matcher::{Checks, Sorter};
pub(crate) use value::{DatePart, Reading, Value};
