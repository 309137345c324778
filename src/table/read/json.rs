//! Flattening a line of JSON into cells. `serde_json` does the parsing, and builds no tree.
//!
//! A cell holds the values that a path of keys leads to. An array is passed through, so a path can
//! lead to several, which make a list.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;
use memchr::memchr;
use serde::Deserializer as _;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::delimited::Extent;
use super::error::{Fault, MAX_DEPTH};
use crate::Escaped;
use crate::table::cell::{LIST_SEPARATOR, OBJECT};
use crate::table::name::Name;

/// The most paths that are taken up as they are met. More than this are data and not names.
pub(super) const MAX_FOUND: usize = 1024;
const ROOT: usize = 0;

/// Holds the cells of the line that it flattened last.
#[derive(Clone, Debug)]
pub(super) struct Flattener {
    /// A tree of the paths that are read. A path's place here is its field.
    paths: Vec<Path>,
    /// The paths from here on have empty cells.
    filled: usize,
    /// Whether it takes up the paths that it meets.
    is_open: bool,
    pub(super) is_full: bool,
    is_too_deep: bool,
}

#[derive(Clone, Debug, Default)]
struct Path {
    keys: Vec<String>,
    next: HashMap<Box<[u8]>, usize>,
    cell: Vec<u8>,
    is_met: bool,
    is_list: bool,
}

impl Flattener {
    /// One that reads these paths alone.
    pub(super) fn new(names: &[Name]) -> Self {
        let mut flattener = Self {
            paths: vec![Path::default()],
            filled: 0,
            is_open: false,
            is_full: false,
            is_too_deep: false,
        };
        for name in names {
            flattener.field(name);
        }
        flattener
    }

    /// One that reads every path.
    pub(super) fn open() -> Self {
        Self {
            is_open: true,
            ..Self::new(&[])
        }
    }

    /// The field of `name`, which is read from now on.
    pub(super) fn field(&mut self, name: &Name) -> usize {
        // What lies deeper is refused when it is met.
        let keys = name.keys().iter().take(MAX_DEPTH + 1);
        keys.fold(ROOT, |path, key| {
            match self.paths[path].next.get(key.as_bytes()) {
                Some(&next) => next,
                None => self.add(path, key),
            }
        })
    }

    /// The name of each field, in order. The first is field 1.
    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.paths[1..]
            .iter()
            .map(|path| Name::from_keys(path.keys.clone()))
    }

    /// The cells of fields 1 and on, up to the last that is not empty.
    pub(super) fn cells(&self) -> impl Iterator<Item = &[u8]> {
        self.paths[..self.filled]
            .iter()
            .skip(1)
            .map(|path| &*path.cell)
    }

    #[inline]
    pub(super) fn cell(&self, field: usize) -> &[u8] {
        &self.paths[field].cell
    }

    /// Whether any line so far had the field.
    pub(super) fn has_met(&self, field: usize) -> bool {
        self.paths[field].is_met
    }

    /// Whether any line so far had the field in an array.
    pub(super) fn is_list(&self, field: usize) -> bool {
        self.paths[field].is_list
    }

    /// Reads the line at the start of `input`, unless it may go on past the end.
    pub(super) fn flatten(&mut self, input: &[u8], is_last: bool) -> Result<Option<Extent>, Fault> {
        let end = memchr(b'\n', input).unwrap_or(input.len());
        let line = input[..end].strip_suffix(b"\r").unwrap_or(&input[..end]);
        let Some(extent) = Extent::new(input, line.len(), is_last) else {
            return Ok(None);
        };
        let filled = std::mem::take(&mut self.filled);
        self.paths[..filled]
            .iter_mut()
            .for_each(|path| path.cell.clear());
        let fault = |reason: &str| Fault::NotAnObject(reason.into());
        match line.trim_ascii_start() {
            [] => return Ok(Some(extent)),
            [b'[', ..] => {
                return Err(fault(
                    "it starts an array, which `jq -c '.[]'` turns into lines",
                ));
            }
            [b'{'] => return Err(fault("it is spread over lines, which `jq -c .` joins")),
            _ => {}
        }
        let text = str::from_utf8(line).map_err(|_| fault("it is not UTF-8"))?;
        let Err(error) = self.object(text, Place::default()) else {
            return Ok(Some(extent));
        };
        Err(if std::mem::take(&mut self.is_too_deep) {
            Fault::TooDeep
        } else if text.contains("}\r{") {
            fault("its lines end in a lone CR")
        } else {
            const SHOWN: usize = 12;
            let reason = error.to_string();
            let reason = reason.split(" at line ").next().unwrap_or_default();
            let rest = &line[error.column().clamp(1, line.len()) - 1..];
            fault(&format!(
                "{reason} at `{}`",
                Escaped(&rest[..rest.len().min(SHOWN)])
            ))
        })
    }

    fn add(&mut self, parent: usize, key: &str) -> usize {
        let path = self.paths.len();
        let keys = [&self.paths[parent].keys[..], &[key.into()]].concat();
        self.paths.push(Path {
            keys,
            ..Path::default()
        });
        self.paths[parent].next.insert(key.as_bytes().into(), path);
        path
    }

    #[inline]
    fn follow(&mut self, path: usize, key: &[u8]) -> Option<usize> {
        let next = self.paths[path].next.get(key).copied();
        if next.is_some() || !self.is_open {
            return next;
        }
        self.is_full = self.paths.len() > MAX_FOUND;
        let key = str::from_utf8(key).ok().filter(|_| !self.is_full)?;
        Some(self.add(path, key))
    }

    fn object(&mut self, text: &str, place: Place) -> serde_json::Result<bool> {
        let mut json = Deserializer::from_str(text);
        let has_members = json.deserialize_map(Members(self, place))?;
        json.end().map(|()| has_members)
    }

    /// Adds the value that is written as `text`. A number keeps its own digits.
    fn value(&mut self, text: &str, place: Place) -> serde_json::Result<()> {
        let inside = Place {
            depth: place.depth + 1,
            ..place
        };
        if inside.depth > MAX_DEPTH {
            self.is_too_deep = true;
            return Err(de::Error::custom("too deep"));
        }
        let path = &mut self.paths[place.path];
        path.is_met = true;
        path.is_list |= place.is_in_array;
        let cell: Cow<'_, [u8]> = match text.as_bytes() {
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                let place = Place {
                    is_in_array: true,
                    ..inside
                };
                return items
                    .iter()
                    .try_for_each(|item| self.value(item.get(), place));
            }
            [b'{', ..] if self.object(text, inside)? => OBJECT.as_bytes().into(),
            [b'{', ..] | b"null" | b"\"\"" => return Ok(()),
            [b'"', plain @ .., b'"'] if !plain.contains(&b'\\') => plain.into(),
            [b'"', ..] => Text.deserialize(&mut Deserializer::from_str(text))?,
            plain => plain.into(),
        };
        let list = &mut self.paths[place.path].cell;
        if !place.is_in_array {
            // Of two members with one key, the last counts.
            list.clear();
        } else if !list.is_empty() {
            list.extend_from_slice(LIST_SEPARATOR.as_bytes());
        }
        list.extend_from_slice(&cell);
        self.filled = self.filled.max(place.path + 1);
        Ok(())
    }
}

/// Where a value stands.
#[derive(Clone, Copy, Default)]
struct Place {
    path: usize,
    depth: usize,
    is_in_array: bool,
}

/// Reads the members of an object, and says whether it has any.
struct Members<'f>(&'f mut Flattener, Place);

impl<'de> Visitor<'de> for Members<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut members: M) -> Result<bool, M::Error> {
        let (Self(flattener, place), mut has_members) = (self, false);
        while let Some(key) = members.next_key_seed(Text)? {
            has_members = true;
            match flattener.follow(place.path, &key) {
                Some(path) => {
                    let text = members.next_value::<&RawValue>()?.get();
                    flattener
                        .value(text, Place { path, ..place })
                        .map_err(de::Error::custom)?;
                }
                None => drop(members.next_value::<IgnoredAny>()?),
            }
        }
        Ok(has_members)
    }
}

/// Reads a string as bytes, so that half a surrogate pair does not fail its line.
struct Text;

impl<'de> DeserializeSeed<'de> for Text {
    type Value = Cow<'de, [u8]>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_bytes(self)
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Cow<'de, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, text: &'de [u8]) -> Result<Self::Value, E> {
        Ok(text.into())
    }

    fn visit_bytes<E>(self, text: &[u8]) -> Result<Self::Value, E> {
        Ok(text.to_vec().into())
    }
}
