//! The stored form of a [`Transcript`].

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::transcript::{Caution, Origin, Transcript};
use crate::Answer;
use crate::pattern::Vocabulary;
use crate::saved::{Saved, Text};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    caution: Caution,
    // Naming a deserialiser makes a missing field an error rather than `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    budget: Option<usize>,
    vocabulary: Vocabulary,
    answers: Vec<StoredStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStep {
    item: Text,
    answer: Answer,
    origin: Origin,
}

impl Saved for Stored {
    const FORMAT: &'static str = "coverset.transcript";
}

impl Serialize for Transcript {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answers = self.steps.iter().map(|step| StoredStep {
            item: Text::from(&*self.answers[step.place].0),
            answer: step.answer,
            origin: step.origin,
        });
        let stored = Stored {
            caution: self.caution,
            budget: self.budget,
            vocabulary: self.vocabulary.clone(),
            answers: answers.collect(),
        };
        stored.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Transcript {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::load(deserializer)?;
        let mut transcript = Self::default();
        transcript.caution = stored.caution;
        transcript.budget = stored.budget;
        transcript.vocabulary = stored.vocabulary;
        for step in stored.answers {
            transcript
                .record(&Vec::from(step.item), step.answer, step.origin)
                .map_err(de::Error::custom)?;
        }
        Ok(transcript)
    }
}
