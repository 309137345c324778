//! [`Learner`]: an exact selection from a handful of questions and one screen.
//!
//! 1. **Questions** find the body of the rule: [`Learner::run`], or [`Learner::next_question`].
//! 2. **The outline** finds the leftovers: [`Learner::outline`] and [`Learner::answer_group`].
//! 3. **The rule** can be steered at any time: [`Learner::start_from`] and [`Learner::replace`].
//!
//! A program with no person behind it ends with [`Learner::check`], which bounds the error.
//!
//! Behind these is one probability model. It weighs each rule that fits the answers by how likely a
//! person is to mean it, and doubt, questions and the stop all follow from that.

mod dialogue;
mod inference;
mod source;
#[cfg(feature = "train")]
pub mod train;
mod weights;
mod words;

pub use dialogue::check::Bound;
pub use dialogue::group::Group;
pub use dialogue::learner::{Learner, MAX_ITEMS};
pub use dialogue::report::{Counts, Question, Reason, Status, TermCount, Verdict};
pub use dialogue::transcript::{Caution, MAX_ANSWERS, MAX_ITEM_LEN, Transcript};
pub use source::rule::Rule;
