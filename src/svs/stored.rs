//! The saved form of a string learner.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Settings, Side, Strings, Svs};
use crate::Answer;
use crate::cover::Cover;
use crate::pattern::{Pattern, Vocabulary};
use crate::saved::{Saved, Text};

/// The covers follow from the rest. They are kept for the reader, and so that loading can tell a
/// damaged file from a sound one: it learns the answers again, and compares.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    settings: Settings,
    terms: usize,
    extra_terms: usize,
    /// The lines of its text form.
    vocabulary: Vec<String>,
    /// The prototype comes first.
    answers: Vec<(Text, Answer)>,
    covers: StoredCovers,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCovers {
    positive: Vec<Vec<Pattern>>,
    negative: Vec<Vec<Pattern>>,
    positive_extra: Vec<Vec<Pattern>>,
    negative_extra: Vec<Vec<Pattern>>,
}

impl StoredCovers {
    fn of(svs: &Svs) -> Self {
        let lists = |cover: &Cover| cover.terms().map(<[_]>::to_vec).collect();
        let (positive, negative) = (svs.covers(Side::Positive), svs.covers(Side::Negative));
        Self {
            positive: lists(&positive.main),
            negative: lists(&negative.main),
            positive_extra: lists(&positive.extra),
            negative_extra: lists(&negative.extra),
        }
    }
}

impl Saved for Stored {
    const FORMAT: &'static str = "coverset.svs";
}

impl Serialize for Svs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            settings: self.settings,
            terms: self.space.terms,
            extra_terms: self.space.extra_terms,
            vocabulary: self.space.vocabulary.to_lines(),
            answers: self
                .history()
                .map(|(text, answer)| (text.into(), answer))
                .collect(),
            covers: StoredCovers::of(self),
        };
        stored.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Svs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::load(deserializer)?;
        let space = Strings::new()
            .max_terms(stored.terms)
            .max_extra_terms(stored.extra_terms)
            .vocabulary(Vocabulary::from_lines(&stored.vocabulary)?);
        let answers = stored.answers.into_iter();
        let answers: Vec<(Vec<u8>, _)> = answers
            .map(|(text, answer)| (text.into(), answer))
            .collect();
        let Some((prototype, _)) = answers.first() else {
            return Err(D::Error::custom("the answers lack a prototype"));
        };
        let history = answers.iter().map(|(text, answer)| (&**text, *answer));
        let svs =
            Self::replay(space, stored.settings, prototype, history).map_err(D::Error::custom)?;
        if StoredCovers::of(&svs) != stored.covers {
            return Err(D::Error::custom(
                "the covers do not follow from the answers",
            ));
        }
        Ok(svs)
    }
}
