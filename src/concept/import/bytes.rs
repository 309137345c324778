//! Git's `?` and `[!a]` take one byte, where a pattern's sets take one character.

use super::error::ImportErrorKind;
use super::syntax::{MAX_ALTERNATIVES, Tokens};
use crate::concept::wildcard::is_star;
use crate::pattern::{CharGroup, CharSet, Repeat, Token};

/// The first and last characters of two, three and four bytes.
const WIDTHS: [(char, char); 3] = [
    ('\u{80}', '\u{7FF}'),
    ('\u{800}', '\u{FFFF}'),
    ('\u{10000}', char::MAX),
];

/// Globs that together match what `tokens` do when each negated set among them takes a byte.
pub(super) fn in_characters(tokens: &[Token]) -> Result<Vec<Tokens>, ImportErrorKind> {
    let (mut done, mut pending) = (Vec::new(), vec![(Vec::new(), tokens)]);
    while let Some((mut glob, mut rest)) = pending.pop() {
        let plain = rest.iter().take_while(|token| negated(token).is_none());
        glob.extend_from_slice(rest.split_off(..plain.count()).unwrap_or_default());
        if rest.is_empty() {
            done.push(glob);
            continue;
        }
        // The next character is shared among one to four sets, and any stars that touch them.
        let mut has_star = glob.last().is_some_and(is_star);
        for sets in 1..=4 {
            let Some(own) = rest.split_off_first().and_then(negated) else {
                break;
            };
            let star_follows = rest.first().is_some_and(is_star);
            has_star |= star_follows;
            let set = match sets {
                1 if has_star => own.clone(),
                1 => CharGroup::new(own.ranges().chain(['\u{80}'..=char::MAX])).negated(),
                _ if has_star => CharGroup::new([WIDTHS[sets - 2].0..=char::MAX]),
                _ => CharGroup::new([WIDTHS[sets - 2].0..=WIDTHS[sets - 2].1]),
            };
            pending.push((
                [&*glob, &[Token::Set(set.into(), Repeat::One)]].concat(),
                rest,
            ));
            rest = &rest[usize::from(star_follows)..];
        }
        if done.len() + pending.len() > MAX_ALTERNATIVES {
            return Err(ImportErrorKind::TooLarge);
        }
    }
    done.reverse();
    Ok(done)
}

fn negated(token: &Token) -> Option<&CharGroup> {
    match token {
        Token::Set(CharSet::Group(group), Repeat::One) if group.is_negated() => Some(group),
        _ => None,
    }
}
