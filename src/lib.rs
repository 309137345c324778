//! Show it one string, answer a few yes/no questions, and get the rest selected, with a rule that
//! you can read and reuse.
//!
//! ```
//! use coverset::{Answer, Learner};
//!
//! let names = ["main.c", "main.o", "util.c", "util.h", "util.o", "notes.txt"];
//! let mut learner = Learner::new(names)?;
//! learner.teach("main.c", Answer::Yes)?;
//!
//! // A closure stands in for the person who answers.
//! learner.run(&mut |name: &str| name.ends_with(".c") || name.ends_with(".h"))?;
//!
//! let rule = learner.concept();
//! assert_eq!(rule.to_string(), "*.c or *.h");
//! assert!(rule.matches("parse.c"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The rule is a [`Concept`]. It parses back from its text, matches in bulk, and exports to tools
//! that know nothing of this crate:
//!
//! ```
//! use coverset::Concept;
//! use coverset::concept::Dialect;
//!
//! let rule: Concept = "*.c or *.h, except vendor/*".parse()?;
//! assert!(!rule.matches("vendor/zlib.c"));
//! assert_eq!(rule.to_regex(Dialect::Rust)?.include, r"\.(c|h)$");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate is for file managers, log viewers, mail clients and data tools that want "select more
//! like this". An [`Item`] is any text, path or value of your own, and an [`Oracle`] is whatever
//! answers. No learner does I/O, so a GUI or an async caller can also own the loop.
//!
//! # Which learner
//!
//! | Learner | Use it when |
//! |---|---|
//! | [`Learner`] | The items are at hand. It picks its own questions, and gives a [`Concept`] |
//! | [`Svs`] | Items arrive one by one and memory must stay small. It is Baltes's algorithm |
//! | [`apt`] | Examples are tuples of values from [taxonomies](taxonomy). It is Nédellec's APT |
//!
//! Their parts are useful alone: [`mcs`] (longest common subsequences, vectorised), [`pattern`],
//! [`unit`](mod@unit), [`similarity`] and [`cover`].
//!
//! # Promises
//!
//! - An answer is never contradicted, and no item is asked about twice.
//! - Each verdict says whether it was answered or inferred. **An inferred verdict can be wrong**,
//!   even a confident one, so let a person look through a selection before you act on it.
//! - An export selects exactly what the concept selects, or is refused with the reason.
//! - The same items and answers give the same questions and results, on every CPU.
//! - No text, answer or saved file causes a panic, unbounded recursion or exponential time. Past a
//!   documented limit comes a quick, typed error. There is no `unsafe`.
//!
//! # Features
//!
//! All are off by default.
//!
//! - `serde`: saves and loads concepts, answers, theories and the state of the learners.
//! - `table`: rows with columns, and filters on their numbers, dates and text.
//! - `table-files`: reads such rows from CSV, TSV and JSON lines.
//! - `rayon`: uses several threads on large inputs, with the same results.
//! - `train`: refits the weights of [`Learner`] on tasks of your own.
//! - `cli`: builds the `coverset` command.

mod error;
mod item;
mod layers;
mod oracle;

pub mod apt;
pub mod concept;
pub mod cover;
pub mod learner;
pub mod mcs;
pub mod pattern;
#[cfg(feature = "serde")]
pub mod saved;
pub mod similarity;
pub mod svs;
#[cfg(feature = "table")]
pub mod table;
pub mod taxonomy;
pub mod unit;

pub use concept::Concept;
pub use error::{Error, RunError};
pub use item::{Escaped, Item};
pub use learner::Learner;
pub use oracle::{Answer, Fallible, Oracle};
pub use svs::Svs;

/// Compiles and runs the examples in the manual.
#[cfg(all(doctest, feature = "serde", feature = "table-files"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/guide.md")]
#[doc = include_str!("../docs/algebra.md")]
#[doc = include_str!("../docs/mcs.md")]
#[doc = include_str!("../docs/svs.md")]
#[doc = include_str!("../docs/tables.md")]
struct Manual;
