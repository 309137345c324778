//! Patterns for the words of a search.

use coverset::pattern::{Pattern, Token};

/// The pattern for texts that hold each of `pieces`.
pub(super) fn holding(pieces: impl IntoIterator<Item = Token>) -> Pattern {
    let each = pieces.into_iter();
    let each = each.map(|piece| Pattern::new([Token::ANYTHING, piece, Token::ANYTHING]));
    each.reduce(|all, next| all.and(&next))
        .unwrap_or_else(|| Pattern::new([Token::ANYTHING]))
}

/// The pattern for texts that hold the words of `text`, in any order and case.
pub(super) fn in_any_case(text: &str) -> Pattern {
    holding(
        text.split_whitespace()
            .map(|word| Token::Folded(word.into())),
    )
}
