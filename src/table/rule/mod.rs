//! What a rule on rows means.

mod condition;
mod filter;
mod matcher;
mod parse;
mod print;

pub(crate) use condition::{Condition, DatePart, Test, Value};
pub use filter::{Clause, Filter};
pub use matcher::Matcher;
