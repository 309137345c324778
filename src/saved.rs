//! The versioned envelope that every saved value has, for your own values too.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Escaped;

/// The stored form of one kind of value. It is written in the current version of its format, and
/// read from that or any earlier one.
///
/// ```
/// use coverset::saved::Saved;
/// use serde::{Deserialize, Deserializer, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// struct Bookmarks(Vec<String>);
///
/// impl Saved for Bookmarks {
///     const FORMAT: &'static str = "viewer.bookmarks";
///     const VERSION: u32 = 2;
///
///     // Version 1 held a single bookmark.
///     fn migrate<'de, D: Deserializer<'de>>(_version: u32, value: D) -> Result<Self, D::Error> {
///         String::deserialize(value).map(|only| Self(vec![only]))
///     }
/// }
///
/// let old = r#"{"format": "viewer.bookmarks", "format_version": 1, "value": "a.log"}"#;
/// let bookmarks = Bookmarks::load(&mut serde_json::Deserializer::from_str(old))?;
/// assert_eq!(bookmarks.0, ["a.log"]);
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait Saved: Serialize + DeserializeOwned {
    /// The envelope's `format`, such as `coverset.concept`.
    const FORMAT: &'static str;

    /// The envelope's `format_version`. Versions count from 1.
    const VERSION: u32 = 1;

    /// Reads the `value` of a `version` before [`VERSION`](Self::VERSION). By default it is read as
    /// the current one is.
    fn migrate<'de, D: Deserializer<'de>>(version: u32, value: D) -> Result<Self, D::Error> {
        let _ = version;
        Self::deserialize(value)
    }

    /// Writes the value in its envelope.
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let envelope = Envelope {
            format: Self::FORMAT,
            format_version: Self::VERSION,
            value: self,
        };
        envelope.serialize(serializer)
    }

    /// Reads a value from its envelope. Another format or a later version is an error.
    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Envelope", &KEYS, Opener(PhantomData))
    }
}

/// The fields are in alphabetical order, so that a wrong kind or a newer version is reported before
/// its contents are, even after a tool has sorted the keys.
#[derive(Serialize)]
struct Envelope<'a, T> {
    format: &'static str,
    format_version: u32,
    value: &'a T,
}

const KEYS: [&str; 3] = ["format", "format_version", "value"];

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Format,
    FormatVersion,
    Value,
}

/// Reads an envelope that holds a `T`.
struct Opener<T>(PhantomData<T>);

impl<'de, T: Saved> de::Visitor<'de> for Opener<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value saved by coverset")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let short = |len| A::Error::invalid_length(len, &self);
        check_format::<T, _>(fields.next_element()?.ok_or_else(|| short(0))?)?;
        let version = Version::new(fields.next_element()?.ok_or_else(|| short(1))?)?;
        fields.next_element_seed(version)?.ok_or_else(|| short(2))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let mut seen = [false; KEYS.len()];
        let (mut version, mut value) = (None, None);
        // A value that comes before its version has to wait for it.
        let mut waiting = serde_json::Value::Null;
        while let Some(key) = fields.next_key::<Key>()? {
            if std::mem::replace(&mut seen[key as usize], true) {
                return Err(A::Error::duplicate_field(KEYS[key as usize]));
            }
            match key {
                Key::Format => check_format::<T, _>(fields.next_value()?)?,
                Key::FormatVersion => version = Some(Version::new(fields.next_value()?)?),
                Key::Value => match version.take() {
                    Some(version) => value = Some(fields.next_value_seed(version)?),
                    None => waiting = fields.next_value()?,
                },
            }
        }
        if let Some(missing) = seen.iter().position(|seen| !seen) {
            return Err(A::Error::missing_field(KEYS[missing]));
        }
        match version {
            Some(version) => version.deserialize(waiting).map_err(A::Error::custom),
            None => value.ok_or_else(|| A::Error::missing_field("value")),
        }
    }
}

fn check_format<T: Saved, E: de::Error>(found: String) -> Result<(), E> {
    if found == T::FORMAT {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "expected the format `{}`, found `{}`",
        T::FORMAT,
        Escaped(found)
    )))
}

/// A version of `T`'s format that can be read.
struct Version<T>(u32, PhantomData<T>);

impl<T: Saved> Version<T> {
    fn new<E: de::Error>(found: u32) -> Result<Self, E> {
        if (1..=T::VERSION).contains(&found) {
            return Ok(Self(found, PhantomData));
        }
        Err(E::custom(format_args!(
            "this is format version {found}, and this release of coverset reads up to version {}",
            T::VERSION
        )))
    }
}

impl<'de, T: Saved> DeserializeSeed<'de> for Version<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<T, D::Error> {
        if self.0 == T::VERSION {
            T::deserialize(value)
        } else {
            T::migrate(self.0, value)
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
