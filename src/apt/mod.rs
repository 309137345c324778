//! Learns rules over tuples of values from taxonomies, and helps to mend the taxonomies when a rule
//! comes out too general. This is Claire Nédellec's APT.
//!
//! A [`Theory`] gives each *variable* a [`Taxonomy`](crate::taxonomy::Taxonomy). An [`Example`] has
//! one value for each variable, and a [`Rule`] has one class for each. [`Apt`] starts from one
//! example that belongs, and widens a rule around it one class at a time, with one question for
//! each step.
//!
//! ```
//! use coverset::apt::{Apt, Edit, Example, Theory};
//! use coverset::taxonomy::Taxonomy;
//!
//! let files = Taxonomy::builder()
//!     .class("any file", ["code", "png"])
//!     .class("code", ["c", "h", "lock"])
//!     .build()?;
//! let people = Taxonomy::builder()
//!     .class("anyone", ["staff", "guest"])
//!     .class("staff", ["author", "reviewer"])
//!     .build()?;
//! let theory = Theory::new([("file", files), ("user", people)])?;
//!
//! // Who may edit what?
//! let mut may_edit = |e: &Example| matches!(&e["file"], "c" | "h") && &e["user"] != "guest";
//! let mut apt = Apt::new(theory, ["c", "author"])?;
//! apt.run(&mut may_edit)?;
//! assert_eq!(apt.rules()[0].to_string(), "file is code and user is staff");
//!
//! // That takes in lock files, as no class holds `c` and `h` alone. Report it, and add the class.
//! let mut repair = apt.report(["lock", "author"])?.expect("a rule covers it");
//! let edit = repair.proposals().remove(0).named("source");
//! assert_eq!(edit, Edit::cluster("file", "source", ["c", "h"]));
//! assert!(repair.preview(&edit)?.is_sufficient());
//! repair.apply(&edit)?;
//!
//! assert_eq!(apt.next_question(), None); // the answers given so far were enough
//! assert_eq!(apt.rules()[0].to_string(), "file is source and user is staff");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One example vouches for a whole step, so a rule is a guess wherever the taxonomies do not fit
//! the concept. [`Apt::verdict`] tells an answer from a guess. Give a wrongly covered example to
//! [`Apt::report`], and a missed one to [`Apt::teach`].

mod answers;
mod edit;
mod engine;
mod error;
mod example;
mod examples;
mod fault;
mod grid;
mod learner;
mod proposal;
mod repair;
mod restart;
mod rule;
mod search;
mod space;
#[cfg(feature = "serde")]
mod stored;
mod task;
mod theory;

pub use edit::Edit;
pub use error::Error;
pub use example::Example;
pub use examples::Examples;
pub use learner::{Apt, Status, Verdict};
pub use proposal::Contrast;
pub use repair::{Effect, Preview, Repair};
pub use rule::Rule;
pub use theory::Theory;

/// The most variables in a [`Theory`].
pub const MAX_VARIABLES: usize = 256;

/// The most [trees of relations](Theory::add_relations) in a [`Theory`].
pub const MAX_RELATION_TREES: usize = 256;

/// The most answers that an [`Apt`] records.
pub const MAX_ANSWERS: usize = 1_000_000;

/// The most distinct examples in a [pool](Apt::set_pool).
pub const MAX_EXAMPLES: usize = 10_000_000;

/// The most candidates to weigh in the search for a seed's further rules, whose number can be
/// exponential in [`Apt::set_max_rules`]. Past it, the search ends with [`Status::CutShort`].
pub const MAX_CANDIDATES: usize = 1 << 16;

/// The most combinations to examine for variables that a rule's relations join, if there is no
/// pool.
///
/// Values that no class or link tells apart count once, so a variable contributes at most twice the
/// sum of its depth and its linked classes, plus one.
pub const MAX_COMBINATIONS: usize = 1_000_000;
