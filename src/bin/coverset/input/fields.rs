//! Telling when a list does not have the fields that are asked of it.

use coverset::concept::{Fields, Part};

const USUAL_DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The message for a list in which no item has the chosen fields.
pub(crate) fn missing(part: Part) -> String {
    format!("no item has anything in its {part}; check --fields and --delimiter")
}

/// Whether `item` reaches the first of `fields`. All of a line that is split in another way is not
/// its first field.
pub(crate) fn reaches(item: &[u8], fields: Fields) -> bool {
    match fields.split(item).take(fields.first().max(2)).count() {
        1 if rivals(fields).any(|rival| rival.split(item).count() > 1) => false,
        count => count >= fields.first(),
    }
}

/// A doubt, if another delimiter gives most of `items` more fields.
pub(crate) fn better_delimiter(items: &[&[u8]], fields: Fields) -> Option<String> {
    let is_better = |rival: &Fields| {
        let gains = |item: &&&[u8]| rival.split(item).count() > fields.split(item).count();
        2 * items.iter().filter(gains).count() > items.len()
    };
    let (ours, better) = (
        fields.delimiter()?,
        rivals(fields).find(is_better)?.delimiter()?,
    );
    Some(format!(
        "the fields are split at {ours:?}, but these items seem to be split at {better:?}"
    ))
}

fn rivals(fields: Fields) -> impl Iterator<Item = Fields> {
    let others = USUAL_DELIMITERS.into_iter();
    let others = others.filter(move |&other| fields.delimiter().is_some_and(|ours| ours != other));
    others.filter_map(move |other| fields.split_at(other).ok().map(Fields::quoted))
}
