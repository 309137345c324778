//! A learned rule: matching, explanation and export.
//!
//! | To | Use |
//! |---|---|
//! | Test or explain a few items | [`Concept::matches`], [`Concept::explain`] |
//! | Filter many items, or a stream | [`Concept::compile`], then [`Matcher`] |
//! | Combine rules | [`Concept::union`], [`Concept::intersection`], [`Concept::difference`], [`Concept::complement`] |
//! | Decide equivalence, subsumption or emptiness | [`Concept::compare`], [`Concept::witness_outside`], [`Concept::witness`] |
//! | Tidy a rule, or test it against rival spellings | [`Concept::simplified`], [`Concept::near_misses`] |
//! | Run the rule in another tool | [`Concept::to_regex`], [`Concept::to_globs`] |
//! | Get globs or `.gitignore` lines for known items | [`Concept::fit_globs`], [`Concept::fit_gitignore`] |

mod algebra;
mod export;
mod matcher;
mod narrow;
mod part;
mod records;
mod rule;

pub use algebra::{AlgebraError, Comparison, NearMiss};
pub use export::{Dialect, ExportError, Fitted, Globs, Obstacle, Regexes, UnknownDialect};
pub use matcher::{Keep, Matcher, Sieve};
pub use part::{Fields, FieldsError, Part};
pub use records::{Framing, Record, StreamError};
pub use rule::Concept;

pub use crate::layers::Explanation;
