//! Clauses and filters.

use super::condition::Condition;
use crate::layers::Layers;
use crate::table::name::Name;

/// Conditions that must all hold, such as `status >= 500 and path is /api/*`. It is one term of a
/// [`Filter`]. The clause of no conditions is `everything`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clause {
    pub(crate) conditions: Vec<Condition>,
}

/// A rule on rows: clauses that take rows in, with exceptions, and perhaps exceptions to those.
///
/// It prints as a person would write it, and parses back. The [module docs](crate::table) give the
/// syntax.
///
/// ```
/// use coverset::table::Filter;
///
/// let faults: Filter = "status>=500 or seconds > 0.40, except path is /health".parse()?;
/// assert_eq!(faults.to_string(), "status >= 500 or seconds > 0.4, except path is /health");
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    pub(crate) layers: Layers<Clause>,
}

impl Clause {
    /// The column of each condition, in order.
    pub fn columns(&self) -> impl Iterator<Item = &Name> {
        self.conditions.iter().map(|condition| &condition.column)
    }
}

impl Filter {
    /// The most conditions in a filter that is parsed, saved or loaded.
    pub const MAX_CONDITIONS: usize = 1 << 20;

    /// The filter of these [layers](Self::layers). An empty layer after the first is dropped, which
    /// joins the two around it.
    pub fn from_layers(layers: impl IntoIterator<Item = Vec<Clause>>) -> Self {
        let layers = layers.into_iter().collect();
        Self { layers }
    }

    /// All the clauses. Layer 0 takes rows in, layer 1 leaves them out, layer 2 takes them in again,
    /// and so on. The last layer with a matching clause decides.
    pub fn layers(&self) -> &[Vec<Clause>] {
        self.layers.as_slice()
    }

    /// The columns that it looks at, each once, in order of first use.
    pub fn columns(&self) -> Vec<&Name> {
        let mut seen = hashbrown::HashSet::new();
        let names = self.conditions().map(|condition| &condition.column);
        names.filter(|&name| seen.insert(name)).collect()
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.layers()
            .iter()
            .flatten()
            .flat_map(|clause| &clause.conditions)
    }
}
