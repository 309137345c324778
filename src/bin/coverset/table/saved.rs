//! The files that hold a filter: those of `pick --save`, and filters saved by the library.

use anyhow::Result;
use coverset::learner::Transcript;
use coverset::saved::Saved;
use coverset::table::{Filter, Table};
use coverset::{Item, Learner};
use serde::{Deserialize, Serialize};

use crate::files;

/// What `pick --save` writes for a table.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedTablePick {
    /// It lets `explain` read a row without its file. JSON lines have an empty one.
    pub(super) header: String,
    pub(crate) filter: Filter,
    pub(crate) transcript: Transcript<Filter>,
}

impl Saved for SavedTablePick {
    const FORMAT: &'static str = "coverset.table-pick";
}

impl SavedTablePick {
    pub(crate) fn new(table: &Table, learner: &Learner<impl Item, Filter>) -> Self {
        Self {
            header: String::from_utf8_lossy(table.header()).into(),
            filter: learner.concept().clone(),
            transcript: learner.transcript().clone(),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let saved: Self = files::parse(text)?;
        let matcher = saved.filter.compile(saved.transcript.columns())?;
        files::check_answers(saved.transcript.answers(), |text| matcher.matches(text))?;
        Ok(saved)
    }
}

/// A filter, from either kind of file.
pub(crate) struct SavedFilter {
    pub(crate) filter: Filter,
    /// The header of its table and the answers behind it, if the file has them.
    pub(super) pick: Option<(String, Transcript<Filter>)>,
}

impl SavedFilter {
    /// What `text` holds, if its `format` is one for tables.
    pub(crate) fn parse(format: &str, text: &str) -> Result<Option<Self>> {
        let (filter, pick) = match format {
            "coverset.filter" => (serde_json::from_str(text)?, None),
            SavedTablePick::FORMAT => {
                let saved = SavedTablePick::parse(text)?;
                (saved.filter, Some((saved.header, saved.transcript)))
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { filter, pick }))
    }
}
