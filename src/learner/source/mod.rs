//! Term sources. Each knows one kind of item, and offers terms as rows and features.

pub(crate) mod offers;
pub(crate) mod rule;
pub(crate) mod text;
