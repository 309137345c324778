//! Depth-first search over literals and character sets, which never tries anything twice.
//!
//! Each repeated set takes as little as it can, and one more character when what follows fails.
//! Every token is therefore reached at increasing offsets. So a repeated set that is reached again,
//! inside a run that it has already been through, has nothing new to offer.

use memchr::memmem;
use smallvec::{SmallVec, smallvec};

use super::character::is_boundary;
use super::{CharSet, Character, Class, Repeat, Token};

/// Offers `accept` each offset at which `tokens` can end, in increasing order, until it takes one.
///
/// `starts` must increase, and `tokens` must all be literals and sets.
pub(super) fn search(
    tokens: &[Token],
    text: &[u8],
    starts: &[usize],
    mut accept: impl FnMut(usize) -> bool,
) -> bool {
    let mut starts = starts.iter();
    // The repeated sets that could take more: the next token's index, the set and its end so far.
    let mut open: SmallVec<[(usize, &CharSet, usize); 8]> = SmallVec::new();
    // For each repeated set, by the next token's index, the first offset past its finished runs.
    let mut fresh: SmallVec<[usize; 16]> = smallvec![0; tokens.len() + 1];
    loop {
        let (mut index, mut at) = match open.pop() {
            None => match starts.next() {
                Some(&start) => (0, start),
                None => return false,
            },
            Some((next, set, end)) => {
                let longer = after_one(text, end, |c| set.contains(c)).ok_or(end);
                match longer.and_then(|end| extend(set, text, end, tokens.get(next))) {
                    Ok(end) => {
                        open.push((next, set, end));
                        (next, end)
                    }
                    // Whatever comes before this set could only lead back into the same run.
                    Err(end) if end == text.len() => return false,
                    Err(end) => {
                        fresh[next] = end + 1;
                        continue;
                    }
                }
            }
        };
        loop {
            let Some(token) = tokens.get(index) else {
                if accept(at) {
                    return true;
                }
                break;
            };
            let Some(end) = shortest(token, text, at) else {
                break;
            };
            (index, at) = (index + 1, end);
            if let Token::Set(set, Repeat::ZeroOrMore | Repeat::OneOrMore) = token {
                if at < fresh[index] {
                    break;
                }
                open.push((index, set, at));
            }
        }
    }
}

/// The end of the least that `token` can take at `at`.
#[inline]
fn shortest(token: &Token, text: &[u8], at: usize) -> Option<usize> {
    match token {
        Token::Literal(literal) => after(literal, text, at),
        Token::Folded(literal) => {
            let advance = |at, c| after_one(text, at, |found| found.folds_to(c));
            literal.chars().try_fold(at, advance)
        }
        Token::Set(_, Repeat::ZeroOrMore) => Some(at),
        Token::Set(set, _) => after_one(text, at, |c| set.contains(c)),
        _ => unreachable!("the caller steps over these"),
    }
}

/// Extends a run of `set` from `at` to where `next` might match, or else fails with the run's end.
#[inline]
fn extend(set: &CharSet, text: &[u8], mut at: usize, next: Option<&Token>) -> Result<usize, usize> {
    let Some(Token::Literal(literal)) = next else {
        return Ok(at);
    };
    // Below this, setting up a vector search costs more than it saves.
    const LONG: usize = 32;
    while matches!(set, CharSet::Class(Class::Any)) && text.len() - at >= LONG {
        at += memmem::find(&text[at..], literal).ok_or(text.len())?;
        if is_boundary(text, at) {
            return Ok(at);
        }
        at = (at..text.len())
            .find(|&at| is_boundary(text, at))
            .unwrap_or(text.len());
    }
    while text.get(at) != literal.first() {
        at = after_one(text, at, |c| set.contains(c)).ok_or(at)?;
    }
    Ok(at)
}

/// The end of `literal`, if it stands at `at` as whole characters.
#[inline]
pub(super) fn after(literal: &[u8], text: &[u8], at: usize) -> Option<usize> {
    let end = at + literal.len();
    // Literals are short and mostly differ at once, so a loop beats a call to `memcmp`.
    let equal = text.get(at..end)?.iter().zip(literal).all(|(a, b)| a == b);
    (equal && is_boundary(text, end)).then_some(end)
}

#[inline]
fn after_one(text: &[u8], at: usize, accept: impl Fn(Character) -> bool) -> Option<usize> {
    Character::first(&text[at..])
        .filter(|&c| accept(c))
        .map(|c| at + c.len())
}
