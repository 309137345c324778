//! Learning a filter from the rows of a table.

use super::learner::Learner;
use super::transcript::Transcript;
use crate::learner::source::table::Rows;
use crate::table::{Columns, Filter};
use crate::{Error, Item};

impl<T: Item> Learner<T, Filter> {
    /// A learner over `rows` of `columns`, with no answers. Its rule is a [`Filter`].
    ///
    /// The rows come from a [`Schema`](crate::table::Schema) or a table that was read, and so must
    /// any that is taught: other text is refused with [`Error::NotARow`].
    ///
    /// ```
    /// use coverset::table::Schema;
    /// use coverset::{Answer, Learner};
    ///
    /// let schema = Schema::<u32>::new().number("size", |size| *size);
    /// let sizes = (1..100).map(|n| 37 * n);
    /// let mut learner = Learner::of_rows(&schema.columns(), sizes.map(|size| schema.row(size)))?;
    /// learner.teach(schema.row(3_330), Answer::Yes)?;
    /// learner.run(&mut |size: &u32| *size > 2_010)?;
    /// assert_eq!(learner.concept().to_string(), "size >= 2000");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Learner::new).
    pub fn of_rows(columns: &Columns, rows: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let columns = columns.clone();
        Self::open(rows, Transcript::new(Rows { columns }))
    }

    /// A learner over `rows`, with the answers and settings of an earlier one. The rows need not be
    /// the same, but must be of the transcript's [columns](Transcript::columns).
    ///
    /// # Errors
    ///
    /// As [`new`](Learner::new).
    pub fn resume_rows(
        rows: impl IntoIterator<Item = T>,
        transcript: Transcript<Filter>,
    ) -> Result<Self, Error> {
        Self::open(rows, transcript)
    }
}

impl Transcript<Filter> {
    /// The columns of the rows that were answered.
    pub fn columns(&self) -> &Columns {
        &self.source.columns
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Columns, Filter, Rows, Transcript};
    use crate::learner::dialogue::saved::StoredStep;
    use crate::learner::dialogue::transcript::Caution;
    use crate::saved::Saved;
    use crate::table::Clause;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stored {
        caution: Caution,
        // Naming a deserialiser makes a missing field an error rather than `None`.
        #[serde(deserialize_with = "Option::deserialize")]
        budget: Option<usize>,
        columns: Columns,
        steps: Vec<StoredStep<Filter, Clause>>,
    }

    impl Saved for Stored {
        const FORMAT: &'static str = "coverset.table-transcript";
    }

    impl Serialize for Transcript<Filter> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let stored = Stored {
                caution: self.caution(),
                budget: self.budget(),
                columns: self.columns().clone(),
                steps: self.stored_steps(),
            };
            stored.save(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Transcript<Filter> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored {
                caution,
                budget,
                columns,
                steps,
            } = Stored::load(deserializer)?;
            Self::replay(Rows { columns }, caution, budget, steps)
        }
    }
}
