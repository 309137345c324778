//! What every saved value has in common: the versioned envelope, and text that may not be UTF-8.

use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Escaped;

const VERSION: u32 = 1;

/// The stored form of one kind of value, kept apart from the type that works with it.
pub(crate) trait Saved: Serialize + DeserializeOwned {
    /// The envelope's `format`, such as `coverset.concept`.
    const FORMAT: &'static str;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let envelope = Envelope {
            format: Self::FORMAT,
            format_version: VERSION,
            value: self,
        };
        envelope.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Envelope::<Format<Self>, Version, Self>::deserialize(deserializer)?.value)
    }
}

/// The fields are in alphabetical order, so that a wrong kind or a newer version is reported before
/// its contents are, even after a tool has sorted the keys.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a value saved by coverset")]
struct Envelope<F, V, T> {
    format: F,
    format_version: V,
    value: T,
}

struct Format<T>(PhantomData<T>);

impl<'de, T: Saved> Deserialize<'de> for Format<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)? {
            found if found == T::FORMAT => Ok(Self(PhantomData)),
            found => Err(D::Error::custom(format_args!(
                "expected the format `{}`, found `{}`",
                T::FORMAT,
                Escaped(found)
            ))),
        }
    }
}

struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            found => Err(D::Error::custom(format_args!(
                "this is format version {found}, and this release of coverset reads version {VERSION}"
            ))),
        }
    }
}

/// An item's text: a string where it is valid UTF-8, and a list of bytes where it is not.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a string or a list of bytes")]
pub(crate) enum Text {
    Utf8(String),
    Bytes(Vec<u8>),
}

impl From<&[u8]> for Text {
    fn from(text: &[u8]) -> Self {
        String::from_utf8(text.to_vec()).map_or_else(|e| Self::Bytes(e.into_bytes()), Self::Utf8)
    }
}

impl From<Text> for Vec<u8> {
    fn from(text: Text) -> Self {
        match text {
            Text::Utf8(text) => text.into_bytes(),
            Text::Bytes(bytes) => bytes,
        }
    }
}
