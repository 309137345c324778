//! The stored form of a [`Transcript`].

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::transcript::{Caution, Edit, GroupAnswer, MAX_ITEM_LEN, Origin, Step, Transcript};
use crate::concept::PathFormat;
use crate::learner::source::rule::{Rule, Source};
use crate::learner::source::text;
use crate::pattern::{Pattern, Vocabulary};
use crate::saved::{Saved, Text};
use crate::{Answer, Concept, Error};

/// The digits of one hash.
const HEX: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    caution: Caution,
    // Naming a deserialiser makes a missing field an error rather than `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    budget: Option<usize>,
    vocabulary: Vocabulary,
    #[serde(deserialize_with = "Option::deserialize")]
    goal: Option<PathFormat>,
    steps: Vec<StoredStep<Concept, Pattern>>,
}

/// Version 1 had only answers for single items.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct First {
    caution: Caution,
    #[serde(deserialize_with = "Option::deserialize")]
    budget: Option<usize>,
    vocabulary: Vocabulary,
    answers: Vec<StoredAnswer>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredAnswer {
    item: Text,
    answer: Answer,
    origin: Origin,
}

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "lowercase",
    bound(deserialize = "R: DeserializeOwned, T: DeserializeOwned")
)]
pub(crate) enum StoredStep<R, T> {
    One(StoredAnswer),
    Group {
        term: T,
        answer: Answer,
        moved: bool,
        hashes: String,
        witnesses: Vec<Text>,
    },
    Glance {
        selected: Vec<Text>,
        rejected: Vec<Text>,
    },
    Edit {
        #[serde(deserialize_with = "Option::deserialize")]
        start: Option<R>,
        #[serde(deserialize_with = "Option::deserialize")]
        keep: Option<(u16, T)>,
        #[serde(deserialize_with = "Option::deserialize")]
        ban: Option<T>,
    },
}

impl Saved for Stored {
    const FORMAT: &'static str = "coverset.transcript";
    const VERSION: u32 = 2;

    fn migrate<'de, D: Deserializer<'de>>(_: u32, value: D) -> Result<Self, D::Error> {
        let First {
            caution,
            budget,
            vocabulary,
            answers,
        } = First::deserialize(value)?;
        let steps = answers.into_iter().map(StoredStep::One).collect();
        Ok(Self {
            caution,
            budget,
            vocabulary,
            goal: None,
            steps,
        })
    }
}

impl Serialize for Transcript {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            caution: self.caution,
            budget: self.budget,
            vocabulary: self.vocabulary().clone(),
            goal: self.source.format,
            steps: self.stored_steps(),
        };
        stored.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Transcript {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored {
            caution,
            budget,
            vocabulary,
            goal,
            steps,
        } = Stored::load(deserializer)?;
        Self::replay(
            text::Text {
                vocabulary,
                format: goal,
            },
            caution,
            budget,
            steps,
        )
    }
}

impl<R: Rule> Transcript<R> {
    pub(crate) fn stored_steps(&self) -> Vec<StoredStep<R, R::Term>> {
        let store = |step: &Step<R>| match step {
            &Step::Item {
                place,
                answer,
                origin,
                ..
            } => StoredStep::One(StoredAnswer {
                item: Text::from(&*self.answers[place].0),
                answer,
                origin,
            }),
            Step::Group(group) => StoredStep::Group {
                term: group.term.clone(),
                answer: group.answer,
                moved: group.is_moved,
                hashes: group
                    .texts
                    .iter()
                    .map(|hash| format!("{hash:0HEX$x}"))
                    .collect(),
                witnesses: group
                    .witnesses
                    .iter()
                    .map(|text| Text::from(&**text))
                    .collect(),
            },
            Step::Glance(seen) => {
                let side = |wanted| {
                    seen.iter()
                        .filter(|(_, side)| *side == wanted)
                        .map(|(text, _)| Text::from(&**text))
                        .collect()
                };
                StoredStep::Glance {
                    selected: side(true),
                    rejected: side(false),
                }
            }
            Step::Edit(edit) => StoredStep::Edit {
                start: edit.start.clone(),
                keep: edit.keep.clone().map(|(layer, term)| (layer as u16, term)),
                ban: edit.ban.clone(),
            },
        };
        self.steps.iter().map(store).collect()
    }

    /// Makes each call again, so that a file gets the checks that a caller does.
    pub(crate) fn replay<E: de::Error>(
        source: R::Source,
        caution: Caution,
        budget: Option<usize>,
        steps: Vec<StoredStep<R, R::Term>>,
    ) -> Result<Self, E> {
        let mut transcript = Self::new(source);
        (transcript.caution, transcript.budget) = (caution, budget);
        let texts = |texts: Vec<Text>| -> Result<Vec<Arc<[u8]>>, E> {
            let check = |text: Vec<u8>| Error::check_len(&text, MAX_ITEM_LEN).map(|()| text.into());
            texts
                .into_iter()
                .map(|text| check(text.into()).map_err(E::custom))
                .collect()
        };
        for step in steps {
            let done = match step {
                StoredStep::One(one) => {
                    transcript.record(&Vec::from(one.item), one.answer, one.origin)
                }
                StoredStep::Group {
                    term,
                    answer,
                    moved,
                    hashes,
                    witnesses,
                } => {
                    let hashes = parse_hashes(&hashes)
                        .ok_or_else(|| E::custom("the hashes of a group are damaged"))?;
                    let group = GroupAnswer {
                        term,
                        answer,
                        is_moved: moved,
                        texts: hashes,
                        witnesses: texts(witnesses)?,
                    };
                    transcript.push(Step::Group(Arc::new(group)))
                }
                StoredStep::Glance { selected, rejected } => {
                    let selected = texts(selected)?.into_iter().map(|text| (text, true));
                    let rejected = texts(rejected)?.into_iter().map(|text| (text, false));
                    transcript.push(Step::Glance(selected.chain(rejected).collect()))
                }
                StoredStep::Edit { start, keep, ban } => {
                    start
                        .iter()
                        .try_for_each(|rule| transcript.source.accept(rule))
                        .map_err(E::custom)?;
                    let keep = keep.map(|(layer, term)| (layer.into(), term));
                    transcript.push(Step::Edit(Arc::new(Edit { start, keep, ban })))
                }
            };
            done.map_err(E::custom)?;
        }
        Ok(transcript)
    }
}

fn parse_hashes(digits: &str) -> Option<Vec<u64>> {
    let hash = |digits: &[u8]| {
        u64::from_str_radix(str::from_utf8(digits).ok()?, 16)
            .ok()
            .filter(|_| digits.len() == HEX)
    };
    let hashes: Vec<_> = digits
        .as_bytes()
        .chunks(HEX)
        .map(hash)
        .collect::<Option<_>>()?;
    hashes.is_sorted().then_some(hashes)
}
