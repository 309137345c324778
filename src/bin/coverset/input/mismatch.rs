//! Telling when a list is not written like the one that a rule was learned from.

use coverset::Concept;
use coverset::concept::{Fields, Part};
use coverset::pattern::Token;

use crate::output::brief;

/// A doubt, if the way in which `items` are written changes what `concept` makes of one.
pub(crate) fn between(concept: &Concept, items: &[&[u8]]) -> Option<String> {
    match concept.part() {
        Part::Whole => dot_slash(concept, items),
        Part::Fields(run) => unread_quotes(items, run).or_else(|| wrapping(concept, items, run)),
        _ => None,
    }
}

/// A rule on whole items was made for paths either with `./` or without it.
fn dot_slash(concept: &Concept, items: &[&[u8]]) -> Option<String> {
    let mut patterns = concept.layers().iter().flatten();
    let expects = patterns.any(
        |pattern| matches!(pattern.tokens(), [Token::Literal(text), ..] if text.starts_with(b"./")),
    );
    if expects == items.iter().any(|item| item.starts_with(b"./")) {
        return None;
    }
    let matcher = concept.compile();
    items.iter().find_map(|item| {
        let other = [if expects { &b"./"[..] } else { b"" }, Part::Path.of(item)].concat();
        (matcher.matches(item) != matcher.matches(&other)).then(|| {
            format!(
                "this rule tells `{}` from `{}`; one that `pick` learns afresh from paths does not",
                brief(item),
                brief(&other)
            )
        })
    })
}

fn unread_quotes(items: &[&[u8]], run: Fields) -> Option<String> {
    let (plain, quoted) = (Part::Fields(run), Part::Fields(run.quoted()));
    let item = items
        .iter()
        .find(|item| plain.of(item) != quoted.of(item))?;
    Some(format!(
        "this rule reads quotes as plain text, also in `{}`",
        brief(item)
    ))
}

/// Spaces around fields, or quotes inside a run of them, that the rule shows no sign of knowing.
fn wrapping(concept: &Concept, items: &[&[u8]], run: Fields) -> Option<String> {
    let part = concept.part();
    let delimiter = u8::try_from(run.delimiter()?).ok()?;
    let on_parts = concept.clone().with_part(Part::Whole).compile();
    let mut first = None;
    for item in items {
        let text = part.of(item);
        let bare = text.split(|&byte| byte == delimiter).map(|field| {
            let field = field.trim_ascii();
            let field = field.strip_prefix(b"\"").unwrap_or(field);
            field.strip_suffix(b"\"").unwrap_or(field)
        });
        let bare = bare.collect::<Vec<_>>().join(&delimiter);
        match (on_parts.matches(text), on_parts.matches(&bare)) {
            (true, false) => return None,
            (false, true) => first = first.or(Some(text)),
            _ => {}
        }
    }
    first.map(|text| {
        format!(
            "`{}` is left out only for its spaces or quotes",
            brief(text)
        )
    })
}
