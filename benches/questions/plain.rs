//! Whether a rule is spelt in whole words.

use coverset::pattern::{Pattern, Token};

/// Whether some literal of `term` starts or ends inside a word in most of the `items` it matches.
pub(crate) fn cuts_a_word(term: &Pattern, items: &[String]) -> bool {
    let matched: Vec<_> = items.iter().filter(|item| term.matches(item)).collect();
    term.tokens().iter().any(|token| {
        let Token::Literal(literal) = token else {
            return false;
        };
        let literal = String::from_utf8_lossy(literal);
        let stands_alone = |item: &str| {
            item.match_indices(&*literal)
                .any(|(at, _)| is_border(item, at) && is_border(item, at + literal.len()))
        };
        2 * matched.iter().filter(|item| stands_alone(item)).count() < matched.len()
    })
}

fn is_border(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    match (before.chars().next_back(), after.chars().next()) {
        (Some(a), Some(b)) if a.is_alphabetic() && b.is_alphabetic() => {
            a.is_lowercase() && b.is_uppercase()
        }
        (Some(a), Some(b)) => !(a.is_numeric() && b.is_numeric()),
        _ => true,
    }
}
