//! Term sources. Each knows one kind of item, and offers terms as rows and features.

mod cuts;
pub(crate) mod offers;
pub(crate) mod rule;
#[cfg(feature = "table")]
pub(crate) mod table;
pub(crate) mod text;
