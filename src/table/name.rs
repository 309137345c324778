//! The names of columns.

use std::fmt::{self, Display, Formatter, Write};
use std::sync::Arc;

use crate::item::write_escaped;

/// The words that would be taken for syntax where a name starts.
const KEYWORDS: [&str; 7] = [
    "and",
    "or",
    "not",
    "except",
    "plus",
    "nothing",
    "everything",
];

/// The name of a column: its heading, or the keys that lead to it in nested JSON.
///
/// It prints as its keys with dots between them, as in `request.path`. A key that is not a plain
/// word goes in double quotes: `"Unit price"`, `"log.level"`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<[String]>);

/// A name that no column has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownColumn {
    name: Name,
    known: Vec<Name>,
}

impl Name {
    /// The name of one key, whatever it holds.
    pub fn new(key: impl Into<String>) -> Self {
        Self([key.into()].into())
    }

    /// The keys, outermost first. There is at least one.
    pub fn keys(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn from_keys(keys: Vec<String>) -> Self {
        debug_assert!(!keys.is_empty());
        Self(keys.into())
    }

    /// Its place among `names`. Failing an exact match, case, spaces and signs are overlooked, so
    /// long as only one name then fits.
    pub(crate) fn find_in<'n>(
        &self,
        names: impl Iterator<Item = &'n Self> + Clone,
    ) -> Result<usize, UnknownColumn> {
        let exact = names.clone().position(|name| name == self);
        let loose = || {
            let alike = |(_, name): &(usize, &Self)| name.letters().eq(self.letters());
            let mut alike = names.clone().enumerate().filter(alike);
            let (first, _) = self.letters().next().and(alike.next())?;
            alike.next().is_none().then_some(first)
        };
        exact
            .or_else(loose)
            .ok_or_else(|| self.unknown_among(names.clone()))
    }

    pub(crate) fn unknown_among<'n>(&self, names: impl Iterator<Item = &'n Self>) -> UnknownColumn {
        UnknownColumn {
            name: self.clone(),
            known: names.cloned().collect(),
        }
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        let all = self.0.iter().flat_map(|key| key.chars());
        all.filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
    }
}

/// Whether `c` can stand in a key that has no quotes.
pub(crate) fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || "_-@$#".contains(c)
}

pub(crate) fn is_keyword(key: &str) -> bool {
    KEYWORDS.contains(&key)
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for (at, key) in self.0.iter().enumerate() {
            text += if at > 0 { "." } else { "" };
            if key.is_empty() || is_keyword(key) || !key.chars().all(is_plain) {
                write_quoted(&mut text, key.as_bytes())?;
            } else {
                text += key;
            }
        }
        f.pad(&text)
    }
}

/// Writes `text` in quotes, in the form in which a pattern has it as a literal.
pub(crate) fn write_quoted(out: &mut impl Write, text: &[u8]) -> fmt::Result {
    out.write_char('"')?;
    write_escaped(out, text, r#"\*?[{<""#)?;
    out.write_char('"')
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Name({self})")
    }
}

impl UnknownColumn {
    /// The name that was looked for.
    pub fn name(&self) -> &Name {
        &self.name
    }
}

impl Display for UnknownColumn {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 30;
        write!(f, "there is no column `{}`", self.name)?;
        for (at, name) in self.known.iter().enumerate().take(MOST_SHOWN) {
            write!(
                f,
                "{}{name}",
                if at == 0 { "; the columns are " } else { ", " }
            )?;
        }
        match self.known.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
