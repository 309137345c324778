//! Reading a rule that a person has typed.

use anyhow::{Result, anyhow, bail};
use coverset::Concept;
use coverset::concept::Record;
use coverset::pattern::ParseError;

const IMPORT: &str = "`coverset import gitignore FILE` reads a whole .gitignore";

/// Parses `text`, unless it looks like `.gitignore` lines, which would parse and mean something else.
///
/// `items` are those that the rule is for, if there are any yet. A pattern in quotes is taken as it is.
pub(crate) fn rule(text: &str, items: &[Record]) -> Result<Concept> {
    let text = text.trim_start();
    let concept: Concept =
        text.parse()
            .map_err(|error: ParseError| match text.trim_end().contains('\n') {
                true => anyhow!("{error}; join patterns with `or`, and {IMPORT}"),
                false => anyhow!(error),
            })?;
    let starts_an_item = |sign: &str| {
        items
            .iter()
            .any(|item| item.as_written().starts_with(sign.as_bytes()))
    };
    let printed = concept.layers().iter().flatten().map(ToString::to_string);
    for word in printed.filter(|word| {
        text.split_whitespace()
            .any(|typed| typed.trim_end_matches(',') == word)
    }) {
        if let Some(rest) = word.strip_prefix('!').filter(|_| !starts_an_item("!")) {
            bail!(
                "in a rule, `!` is plain text: write `…, except {rest}` for an exception, \
                 or `\\{word}` for that name; {IMPORT}"
            );
        }
        let selects_some = |concept: &Concept| concept.compile().filter(items).next().is_some();
        // Only one word is weighed against the items, so that they are read twice at most.
        let is_alone = word == text.trim_end();
        if let Ok(as_git) = Concept::from_gitignore(&word)
            && match items {
                [] => word.ends_with('/'),
                _ => is_alone && !selects_some(&concept) && selects_some(&as_git),
            }
        {
            bail!(
                "`{word}` matches only that very text; what it means in a .gitignore is `{as_git}`. \
                 To keep it as it is, put it in double quotes"
            );
        }
    }
    Ok(concept)
}
