//! Matching without backtracking: each token maps the set of offsets reached so far to the next.

use memchr::memmem;
use smallvec::{SmallVec, smallvec};

use super::character::is_boundary;
use super::{CharSet, Character, Pattern, Repeat, Token};
use crate::Item;

/// Offsets between characters, in increasing order.
type Offsets = SmallVec<[usize; 16]>;

impl Pattern {
    /// Whether the whole of `item`'s text matches.
    ///
    /// It takes time in proportion to the text's length times the pattern's, at most.
    pub fn matches(&self, item: impl Item) -> bool {
        matches(&self.tokens, item.text())
    }
}

fn matches(mut tokens: &[Token], mut text: &[u8]) -> bool {
    // Literal ends settle most calls, and need no search.
    if let [rest @ .., Token::Literal(suffix)] = tokens {
        match text.strip_suffix(&**suffix) {
            Some(head) if is_boundary(text, head.len()) => (tokens, text) = (rest, head),
            _ => return false,
        }
    }
    if let [Token::Literal(prefix), rest @ ..] = tokens {
        match after(prefix, text, 0) {
            Some(end) => (tokens, text) = (rest, &text[end..]),
            None => return false,
        }
    }

    let mut reached: Offsets = smallvec![0];
    while let Some(&earliest) = reached.first() {
        (reached, tokens) = match tokens {
            [] => return reached.last() == Some(&text.len()),
            [star] if star.is_anything() => return true,
            [star, Token::Literal(literal), rest @ ..] if star.is_anything() => {
                // Another `*` can go on from the first occurrence to wherever a later one leads.
                let wanted = if rest.first().is_some_and(Token::is_anything) {
                    1
                } else {
                    usize::MAX
                };
                (
                    occurrence_ends(literal, text, earliest)
                        .take(wanted)
                        .collect(),
                    rest,
                )
            }
            [token, rest @ ..] => (step(token, text, &reached), rest),
        };
    }
    false
}

fn step(token: &Token, text: &[u8], reached: &[usize]) -> Offsets {
    let starts = reached.iter().copied();
    match token {
        Token::Literal(literal) => starts.filter_map(|at| after(literal, text, at)).collect(),
        Token::Folded(literal) => {
            let advance = |at, c| after_one(text, at, |found| found.folds_to(c));
            starts
                .filter_map(|at| literal.chars().try_fold(at, advance))
                .collect()
        }
        Token::Set(set, repeat) => {
            let ones = starts
                .clone()
                .filter_map(|at| after_one(text, at, |c| set.contains(c)));
            match repeat {
                Repeat::One => ones.collect(),
                Repeat::ZeroOrMore => runs(set, text, starts),
                Repeat::OneOrMore => runs(set, text, ones),
            }
        }
        Token::Words(group) => {
            let ends = |at| group.words().filter_map(move |word| after(word, text, at));
            sorted(starts.flat_map(ends))
        }
        Token::Directories => sorted(starts.chain(occurrence_ends(b"/", text, reached[0]))),
    }
}

/// The end of `literal`, if it stands at `at` as whole characters.
#[inline]
fn after(literal: &[u8], text: &[u8], at: usize) -> Option<usize> {
    let end = at + literal.len();
    (text[at..].starts_with(literal) && is_boundary(text, end)).then_some(end)
}

#[inline]
fn after_one(text: &[u8], at: usize, accept: impl Fn(Character) -> bool) -> Option<usize> {
    Character::first(&text[at..])
        .filter(|&c| accept(c))
        .map(|c| at + c.len())
}

/// Every offset that zero or more characters of `set` lead to.
fn runs(set: &CharSet, text: &[u8], starts: impl Iterator<Item = usize>) -> Offsets {
    let mut ends = Offsets::new();
    for start in starts {
        // A start inside the previous run adds nothing, which keeps this linear.
        if ends.last().is_none_or(|&last| last < start) {
            let next = |&at: &usize| after_one(text, at, |c| set.contains(c));
            ends.extend(std::iter::successors(Some(start), next));
        }
    }
    ends
}

/// The ends of the occurrences of `literal` from `from` on, overlapping ones included.
fn occurrence_ends(literal: &[u8], text: &[u8], mut from: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        loop {
            let start = from + memmem::find(text.get(from..)?, literal)?;
            let end = start + literal.len();
            from = start + 1;
            if is_boundary(text, start) && is_boundary(text, end) {
                return Some(end);
            }
        }
    })
}

fn sorted(offsets: impl Iterator<Item = usize>) -> Offsets {
    let mut offsets: Offsets = offsets.collect();
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}
