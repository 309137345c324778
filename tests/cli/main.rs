//! The `coverset` command and the Shell-Clerk, run as a user runs them.
//!
//! No test depends on which questions the learner asks: each answers whatever comes.
#![cfg(all(feature = "cli", unix))]

mod batch;
mod clerk;
mod dialogue;
mod imports;
mod lists;
mod losses;
mod misreads;
mod outline;
mod picture;
mod pty;
mod sandbox;
mod saved;
mod several;
mod signals;
mod tables;
