//! The files that hold a rule: those of `pick --save`, and concepts saved by the library.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use coverset::Concept;
use coverset::concept::{Framing, Part};
use coverset::learner::Transcript;
use coverset::saved::Saved;
use coverset::table::Filter;
use serde::{Deserialize, Serialize};

use crate::files::{self, Header};
use crate::input::{Source, cannot_read};
use crate::table::{SavedFilter, SavedTablePick};

const CONCEPT_FORMAT: &str = "coverset.concept";

/// What `pick --save` writes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPick {
    pub(crate) part: Part,
    /// The rule depends on the items as well as the answers, so it cannot be worked out on loading.
    // Naming a deserialiser makes a missing field an error rather than `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) concept: Option<Concept>,
    /// The answers are about the `part` of each item.
    pub(crate) transcript: Transcript,
}

impl Saved for SavedPick {
    const FORMAT: &'static str = "coverset.pick";
    /// Version 1 has the same fields, and fewer kinds of part.
    const VERSION: u32 = 2;
}

impl SavedPick {
    /// One with no answers yet.
    pub(crate) fn new(part: Part) -> Self {
        Self {
            part,
            concept: None,
            transcript: Transcript::default(),
        }
    }

    fn parse(text: &str) -> Result<Self> {
        let saved: Self = files::parse(text)?;
        if let Some(concept) = &saved.concept {
            ensure!(
                concept.part() == saved.part || concept.clone().on(saved.part) == *concept,
                "its rule and its answers are about different parts"
            );
            let matcher = concept.clone().with_part(Part::Whole).compile();
            files::check_answers(saved.transcript.answers(), |text| matcher.matches(text))?;
        }
        Ok(saved)
    }
}

/// What `pick --resume` starts from.
pub(crate) enum Start {
    Answers(SavedPick),
    Rule(Concept),
    TableAnswers(SavedTablePick),
    TableRule(Filter),
}

impl Start {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        if path.to_string_lossy().ends_with(".gitignore") {
            let text = Source::open(path, Framing::Lines)?.read_text()?;
            let rule = Concept::from_gitignore(text).with_context(|| cannot_read(path));
            return rule.map(Self::Rule);
        }
        files::read(path, |text| match &*Header::of(text)?.format {
            CONCEPT_FORMAT => Ok(Self::Rule(serde_json::from_str(text)?)),
            SavedTablePick::FORMAT => SavedTablePick::parse(text).map(Self::TableAnswers),
            format => match SavedFilter::parse(format, text)? {
                Some(saved) => Ok(Self::TableRule(saved.filter)),
                None => SavedPick::parse(text).map(Self::Answers),
            },
        })
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self, Self::TableAnswers(_) | Self::TableRule(_))
    }
}

/// A rule from either kind of file.
pub(crate) struct SavedRule {
    pub(crate) concept: Concept,
    /// What the answers are about.
    pub(crate) part: Part,
    /// The answers behind it, if the file has them.
    pub(crate) transcript: Option<Transcript>,
}

impl SavedRule {
    fn parse(format: &str, text: &str) -> Result<Self> {
        if format == CONCEPT_FORMAT {
            let concept: Concept = serde_json::from_str(text)?;
            return Ok(Self {
                part: concept.part(),
                concept,
                transcript: None,
            });
        }
        let saved = SavedPick::parse(text)?;
        let concept = saved.concept.context(
            "it holds answers but no rule, as after `--svs`; \
             `pick --resume FILE --save FILE` learns one from them",
        )?;
        Ok(Self {
            concept,
            part: saved.part,
            transcript: Some(saved.transcript),
        })
    }
}

/// A rule for either kind of input.
pub(crate) enum AnyRule {
    Lines(SavedRule),
    Table(SavedFilter),
}

impl AnyRule {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        files::read(path, |text| {
            let format = Header::of(text)?.format;
            match SavedFilter::parse(&format, text)? {
                Some(filter) => Ok(Self::Table(filter)),
                None => SavedRule::parse(&format, text).map(Self::Lines),
            }
        })
    }

    pub(crate) fn into_concept(self) -> Result<Concept> {
        match self {
            Self::Lines(rule) => Ok(rule.concept),
            Self::Table(_) => bail!("it holds a filter on a table, not a rule on lines"),
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self, Self::Table(_))
    }
}
