//! The dialogue with a person, apart from keys and drawing: it takes actions, and gives views.

mod board;
mod page;
mod place;
mod steps;
mod view;

pub(super) use page::{Kind, Page, Row, Standing};
pub(super) use place::{Dialogue, Plan};
pub(super) use view::{Action, Ending, Stage, View};
