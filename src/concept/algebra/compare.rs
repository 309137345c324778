//! Deciding emptiness, subsumption and equivalence, with witnesses.

use super::parts::{align, impossible, item_around};
use super::search::{Case, find};
use super::work::{AlgebraError, Work};
use crate::concept::part::Part;
use crate::concept::rule::Concept;
use crate::pattern::Pattern;

/// How two concepts differ, among all possible items.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// An item that only the first selects. If there is none, the second subsumes the first.
    pub only_first: Option<Vec<u8>>,
    /// An item that only the second selects. If there is none, the first subsumes the second.
    pub only_second: Option<Vec<u8>>,
}

impl Comparison {
    /// Whether the two select the same items of any list.
    pub fn is_equivalent(&self) -> bool {
        self.only_first.is_none() && self.only_second.is_none()
    }
}

impl Concept {
    /// A short, made-up item that the concept selects, or `None` if it is empty.
    ///
    /// # Errors
    ///
    /// If the concept is too intricate.
    pub fn witness(&self) -> Result<Option<Vec<u8>>, AlgebraError> {
        self.witness_outside(&Self::default().with_part(self.part()))
    }

    /// A short, made-up item that this concept selects and `other` does not, or `None` if `other`
    /// subsumes it.
    ///
    /// # Errors
    ///
    /// As for [`compare`](Self::compare).
    pub fn witness_outside(&self, other: &Self) -> Result<Option<Vec<u8>>, AlgebraError> {
        let [ours, theirs] = align(self, other)?;
        witness(&ours, &theirs, &mut Work::new())
    }

    /// Decides whether two concepts select the same items of any list, and shows how they differ.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let compare = |a: &str, b: &str| a.parse::<Concept>().unwrap().compare(&b.parse().unwrap());
    /// assert!(compare("*.[ch]", "*.c or *.h")?.is_equivalent());
    ///
    /// let edit = compare("*build/*", "**/build/*")?;
    /// assert_eq!((edit.only_first, edit.only_second), (Some(b"xbuild/x".into()), None));
    /// # Ok::<(), coverset::concept::AlgebraError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the concepts are too intricate, or one looks at fields and the other at something else.
    pub fn compare(&self, other: &Self) -> Result<Comparison, AlgebraError> {
        let ([first, second], work) = (align(self, other)?, &mut Work::new());
        Ok(Comparison {
            only_first: witness(&first, &second, work)?,
            only_second: witness(&second, &first, work)?,
        })
    }
}

/// An item that `inside` selects and `outside` does not. They look at the same part.
pub(super) fn witness(
    inside: &Concept,
    outside: &Concept,
    work: &mut Work,
) -> Result<Option<Vec<u8>>, AlgebraError> {
    let part = inside.part();
    let parts = |item: &[u8]| inside.matches(item) && !outside.matches(item);
    let text = match named(inside, outside) {
        None => unnamed(inside, outside, None, work)?,
        found => found,
    };
    let Some(text) = text else {
        return Ok(None);
    };
    let around = |text: &[u8]| item_around(part, text).filter(|item| parts(item));
    let item = with_names(text, |text| around(text).is_some());
    around(&item).map(Some).ok_or(AlgebraError::Fields(part))
}

/// A text that parts the two and that a literal names. A rule may have very many, so they are not
/// left to the search.
fn named(inside: &Concept, outside: &Concept) -> Option<Vec<u8>> {
    let patterns = inside.patterns().chain(outside.patterns());
    let mut names = patterns.filter_map(Pattern::as_literal).peekable();
    names.peek()?;
    let impossible = Concept::new(impossible(inside.part()), []);
    let [inside, outside, impossible] = [inside, outside, &impossible]
        .map(|concept| concept.clone().with_part(Part::Whole).compile());
    let parts =
        |name: &&[u8]| inside.matches(name) && !outside.matches(name) && !impossible.matches(name);
    names.find(parts).map(Vec::from)
}

/// A text, matching `template`, that parts the two and that no literal decides.
pub(super) fn unnamed(
    inside: &Concept,
    outside: &Concept,
    template: Option<&Pattern>,
    work: &mut Work,
) -> Result<Option<Vec<u8>>, AlgebraError> {
    let impossible = impossible(inside.part());
    let cases = |layers, selected| {
        let cases = Case::each(layers, selected);
        Vec::from_iter(cases.filter(|case| case.all.and_then(Pattern::as_literal).is_none()))
    };
    let rejections = cases(outside.layers(), false);
    for layer in cases(inside.layers(), true).chunk_by(Case::is_beside) {
        for left in &rejections {
            let none = Vec::from_iter(layer[0].none().chain(left.none()).chain(&impossible));
            let mut with = |taken: Option<&Pattern>| {
                let all = Vec::from_iter([taken, left.all, template].into_iter().flatten());
                find(&all, &none, work)
            };
            // An exception that both rules make is settled once for the whole layer.
            if left.all.is_some() && layer.len() > 1 && with(None)?.is_none() {
                continue;
            }
            for taken in layer {
                if let Some(text) = with(taken.all)? {
                    return Ok(Some(text));
                }
            }
        }
    }
    Ok(None)
}

/// Fills in the names that a shortest text leaves empty, as in `/.c`, where it stays a witness.
fn with_names(mut text: Vec<u8>, is_witness: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    const LONGEST: usize = 256;
    for at in (0..=text.len()).rev() {
        let is_empty = matches!(text[..at], [] | [.., b'/'])
            && matches!(text[at..], [] | [b'/' | b'.' | b' ', ..]);
        if (is_empty || text[at..].is_empty() && text.ends_with(b" ")) && text.len() < LONGEST {
            text.insert(at, b'x');
            if !is_witness(&text) {
                text.remove(at);
            }
        }
    }
    text
}
