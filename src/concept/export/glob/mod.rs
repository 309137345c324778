//! The glob-like formats: globs, ignore files, and the filters of `rsync`, `tar` and `find`.
//!
//! | Stage | Module |
//! |---|---|
//! | What each format can say, and how | `syntax` |
//! | A pattern becomes the globs that a syntax has | `variants` |
//! | A glob becomes text | `spell` |
//! | Layers become lines, an expression, or two lists | `ignore` and `idiom`, `find`, `globset` |
//! | What cannot be said is narrowed, and known items are named | `narrowed`, `tree`, `fit` |

mod find;
mod fit;
mod format;
mod globset;
mod idiom;
mod ignore;
mod narrowed;
mod spell;
mod syntax;
mod tree;
mod variants;

pub use fit::Fitted;
pub use format::{PathFormat, PathRules};
pub use globset::Globs;
