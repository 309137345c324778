//! An example as callers see it.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::Escaped;
use crate::taxonomy::Node;

/// An example as this module works with it: one leaf for each variable.
pub(super) type Leaves = SmallVec<[Node; 4]>;

/// One value for each variable of a [`Theory`](super::Theory).
///
/// `example["file"]` is the value of the variable `file`. Calls that take an example accept
/// `&example`, or the values themselves in the order of the variables, as in `["c", "vim"]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Example {
    pub(super) values: Vec<String>,
    pub(super) variables: Arc<[String]>,
}

impl Example {
    /// The value of `variable`, if the theory has such a variable.
    pub fn get(&self, variable: &str) -> Option<&str> {
        let index = self.variables.iter().position(|name| name == variable)?;
        Some(&self.values[index])
    }

    /// The values, in the order of the variables.
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

impl Index<&str> for Example {
    type Output = str;

    /// # Panics
    ///
    /// If the theory has no such variable. [`Example::get`] does not panic.
    fn index(&self, variable: &str) -> &str {
        (self.get(variable)).unwrap_or_else(|| panic!("no variable is called {variable:?}"))
    }
}

impl<'a> IntoIterator for &'a Example {
    type Item = &'a String;
    type IntoIter = std::slice::Iter<'a, String>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.iter()
    }
}

/// The values, separated by commas and [escaped](Escaped) for a terminal.
impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.values.join(", ")).fmt(f)
    }
}
