//! The kinds of file.

use std::fmt;
use std::path::Path;

use super::header::{DELIMITERS, Trial};
use super::json::Flattener;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Format {
    /// A header and rows, split at commas, semicolons, tabs or bars: whichever splits them evenly.
    Csv,
    /// A header and rows, split at tabs.
    Tsv,
    /// A JSON object on each line.
    #[cfg_attr(feature = "serde", serde(rename = "jsonl"))]
    JsonLines,
}

impl Format {
    /// The format that the extension of `path` names, in any case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "tsv" | "tab" => Some(Self::Tsv),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            _ => None,
        }
    }

    /// The format that `input` is plainly in, judging by its first lines.
    pub fn of_text(input: &[u8]) -> Option<Self> {
        const LOOKED_AT: usize = 64 << 10;
        let head = &input[..input.len().min(LOOKED_AT)];
        let is_last = head.len() == input.len();
        if let Ok(Some(first)) = Flattener::new(&[]).flatten(head, is_last)
            && !head[..first.text].trim_ascii().is_empty()
        {
            return Some(Self::JsonLines);
        }
        match Trial::best(head, is_last, DELIMITERS).plain_delimiter()? {
            b'\t' => Some(Self::Tsv),
            _ => Some(Self::Csv),
        }
    }
}

/// It prints as its usual extension.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
        })
    }
}
