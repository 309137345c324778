//! Terms for the rows of a table.
//!
//! Each is one condition on one column. Inference has no `and`, so the opposite of each likely
//! condition is offered too: `a and b` is found as `a, except not b`, and tidied when it is shown.

mod field;
mod name;
mod order;
mod scale;
mod source;
mod text;
mod tidy;

pub(crate) use source::Rows;
