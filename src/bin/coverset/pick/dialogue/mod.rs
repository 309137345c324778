//! The dialogue with a person, apart from keys and drawing: it takes actions, and gives views.

mod board;
mod page;
mod steps;
mod view;

pub(super) use page::{Kind, Page, Row, Standing};
pub(super) use steps::{Dialogue, Plan};
pub(super) use view::{Action, Ending, Stage, View};
