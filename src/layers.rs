//! A decision list: terms that take items in, exceptions to them, exceptions to those, and so on.
//!
//! It knows nothing of what a term is, so rules on text and on tables share it.
//!
//! ```text
//! layers = ("nothing" | list) {[","] ("except" | "plus") list}    the two words take turns
//! list   = term {"or" term}
//! ```

use crate::pattern::ParseErrorKind::Expected;
use crate::pattern::{Cursor, ParseError, Pattern};

/// Layer 0 takes items in, layer 1 leaves them out, layer 2 takes them in again, and so on. The
/// last layer with a matching term decides.
///
/// Only the first layer can be empty, and only if another follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layers<T>(Vec<Vec<T>>);

/// Whether the layer at `depth` takes items in, or else leaves them out.
#[inline]
pub(crate) fn takes_in(depth: usize) -> bool {
    depth.is_multiple_of(2)
}

/// The verdict of `layers` in any form. `matches` is called only for those that could change it.
#[inline]
pub(crate) fn selects<L>(layers: &[L], mut matches: impl FnMut(&L) -> bool) -> bool {
    let mut selected = false;
    for (depth, layer) in layers.iter().enumerate() {
        if takes_in(depth) != selected && matches(layer) {
            selected = !selected;
        }
    }
    selected
}

impl<T> Default for Layers<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// An empty layer is dropped, which joins the two around it.
impl<T> FromIterator<Vec<T>> for Layers<T> {
    fn from_iter<I: IntoIterator<Item = Vec<T>>>(given: I) -> Self {
        let mut layers = Vec::<Vec<T>>::new();
        for (depth, terms) in given.into_iter().enumerate() {
            let is_next = takes_in(layers.len()) == takes_in(depth);
            match layers.last_mut() {
                _ if terms.is_empty() => {}
                _ if is_next => layers.push(terms),
                Some(last) => last.extend(terms),
                None => layers.extend([Vec::new(), terms]),
            }
        }
        Self(layers)
    }
}

impl<T> Layers<T> {
    /// Terms of which the last that matches decides, each with whether it takes items in.
    pub(crate) fn in_turn(terms: impl IntoIterator<Item = (bool, T)>) -> Self {
        let pairs = terms
            .into_iter()
            .flat_map(|(takes_in, term)| match takes_in {
                true => [vec![term], Vec::new()],
                false => [Vec::new(), vec![term]],
            });
        pairs.collect()
    }

    pub(crate) fn as_slice(&self) -> &[Vec<T>] {
        &self.0
    }

    /// The terms at `depth`, of which there are none past the last layer.
    pub(crate) fn layer(&self, depth: usize) -> &[T] {
        self.0.get(depth).map_or(&[], Vec::as_slice)
    }

    /// Which term decides an item, given which terms match it.
    pub(crate) fn explain(&self, mut matches: impl FnMut(&T) -> bool) -> Explanation<'_, T> {
        let mut explanation = Explanation::NoPattern;
        for (depth, layer) in self.0.iter().enumerate() {
            let mut first = || layer.iter().find(|term| matches(term));
            explanation = match explanation {
                _ if takes_in(depth) => first().map_or(explanation, Explanation::IncludedBy),
                Explanation::NoPattern => explanation,
                _ => first().map_or(explanation, Explanation::ExceptedBy),
            };
        }
        explanation
    }

    /// The text of the layers, given that of each term.
    pub(crate) fn print(&self, mut print: impl FnMut(&T) -> String) -> String {
        let mut text = String::new();
        if self.layer(0).is_empty() {
            text += "nothing";
        }
        for (depth, layer) in self.0.iter().enumerate() {
            if depth > 0 {
                text.extend([", ", opener(depth), " "]);
            }
            let terms: Vec<_> = layer.iter().map(&mut print).collect();
            text += &terms.join(" or ");
        }
        text
    }

    /// Reads what [`print`](Self::print) writes, and stops at the first word that cannot go on.
    pub(crate) fn parse(
        cursor: &mut Cursor<'_>,
        term: fn(&mut Cursor<'_>) -> Result<T, ParseError>,
    ) -> Result<Self, ParseError> {
        let list = |cursor: &mut Cursor<'_>| {
            let mut terms = vec![term(cursor)?];
            while cursor.keyword("or") {
                terms.push(term(cursor)?);
            }
            Ok(terms)
        };
        let mut layers = match cursor.keyword("nothing") {
            true => vec![Vec::new()],
            false => vec![list(cursor)?],
        };
        loop {
            let (comma, depth) = (cursor.sign(","), layers.len());
            match cursor.keyword(opener(depth)) {
                true => layers.push(list(cursor)?),
                false if !comma => return Ok(layers.into_iter().collect()),
                false if takes_in(depth) => return Err(cursor.error(Expected("`plus`"))),
                false => return Err(cursor.error(Expected("`except`"))),
            }
        }
    }
}

/// The word before each layer but the first.
fn opener(depth: usize) -> &'static str {
    if takes_in(depth) { "plus" } else { "except" }
}

/// Which term of a rule decided an item: the first that matches, in the last layer that has one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Explanation<'c, T = Pattern> {
    /// This term takes the item in, and no exception to it matches.
    IncludedBy(&'c T),
    /// A term takes the item in, but this exception leaves it out.
    ExceptedBy(&'c T),
    /// No term takes the item in.
    NoPattern,
}

impl<T> Clone for Explanation<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Explanation<'_, T> {}

impl<'c, T> Explanation<'c, T> {
    /// Whether the rule selects the item.
    pub fn is_selected(self) -> bool {
        matches!(self, Self::IncludedBy(_))
    }

    /// The term that decided, if one did.
    pub fn pattern(self) -> Option<&'c T> {
        match self {
            Self::IncludedBy(term) | Self::ExceptedBy(term) => Some(term),
            Self::NoPattern => None,
        }
    }

    /// Its text, given that of a term.
    pub(crate) fn print(self, print: impl FnOnce(&T) -> String) -> String {
        match self {
            Self::IncludedBy(term) => format!("included by {}", print(term)),
            Self::ExceptedBy(term) => format!("excepted by {}", print(term)),
            Self::NoPattern => "no pattern matches".into(),
        }
    }
}
