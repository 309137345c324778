//! Cover sets.
