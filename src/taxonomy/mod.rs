//! Trees of named classes.
