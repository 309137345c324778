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
//! | Give it to git, Docker, CODEOWNERS, `rsync`, `tar` or `find` | [`Concept::to_path_rules`] |
//! | Get those for known items, where no export is exact | [`Concept::fit_globs`], [`Concept::fit_path_rules`] |
//! | Read a `.gitignore` or a list of globs | [`Concept::from_gitignore`], [`Concept::from_globs`] |

mod algebra;
mod export;
mod import;
mod matcher;
mod narrow;
mod part;
mod records;
mod rule;
mod wildcard;

pub use algebra::{AlgebraError, Comparison, NearMiss};
pub use export::{
    Dialect, ExportError, Fitted, Globs, Obstacle, PathFormat, PathRules, Regexes, UnknownDialect,
};
pub use import::{ImportError, ImportErrorKind, Star};
pub use matcher::{Keep, Matcher, Sieve};
pub use part::{Fields, FieldsError, Part};
pub use records::{Framing, Record, StreamError};
pub use rule::Concept;

pub use crate::layers::Explanation;
