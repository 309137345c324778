//! The files that hold a filter.

use anyhow::Result;
use coverset::table::Filter;

/// A filter, from any kind of file.
pub(crate) struct SavedFilter {
    pub(crate) filter: Filter,
}

impl SavedFilter {
    /// What `text` holds, if its `format` is one for tables.
    pub(crate) fn parse(format: &str, text: &str) -> Result<Option<Self>> {
        Ok(match format {
            "coverset.filter" => Some(Self {
                filter: serde_json::from_str(text)?,
            }),
            _ => None,
        })
    }
}
