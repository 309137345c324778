//! The saved form of a concept.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Concept;
use crate::concept::part::Part;
use crate::pattern::{ParseErrorKind, Pattern};
use crate::saved::Saved;

/// No field has a default, so that a file that has lost one does not load as another rule.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    part: Part,
    layers: Vec<Vec<Pattern>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    part: Part,
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Saved for Stored {
    const FORMAT: &'static str = "coverset.concept";
    const VERSION: u32 = 2;

    fn migrate<'de, D: Deserializer<'de>>(_version: u32, value: D) -> Result<Self, D::Error> {
        let old = Version1::deserialize(value)?;
        Ok(Self {
            part: old.part,
            layers: vec![old.include, old.exclude],
        })
    }
}

impl Concept {
    fn check_size(&self) -> Result<(), ParseErrorKind> {
        let limit = Self::MAX_PATTERNS;
        if self.patterns().count() > limit {
            return Err(ParseErrorKind::TooManyPatterns { limit });
        }
        Ok(())
    }
}

impl Serialize for Concept {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.check_size().map_err(ser::Error::custom)?;
        let (part, layers) = (self.part, self.layers().to_vec());
        Stored { part, layers }.save(serializer)
    }
}

impl<'de> Deserialize<'de> for Concept {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { part, layers } = Stored::load(deserializer)?;
        let concept = Self::from_layers(layers).with_part(part);
        concept.check_size().map_err(de::Error::custom)?;
        Ok(concept)
    }
}

/// A part is stored as its printed form, inside the saved value that holds it.
impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Part {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        source.parse().map_err(de::Error::custom)
    }
}
