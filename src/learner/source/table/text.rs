//! Conditions on columns of text, lists and truth values.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::field::{Field, Form, Passed};
use crate::learner::inference::terms::{Row, TermId};
use crate::learner::source::offers::Offers;
use crate::learner::source::rule::Source;
use crate::learner::source::text::Text;
use crate::learner::weights::{Feature, ln};
use crate::pattern::{Pattern, Token};
use crate::table::cell::{self, LIST_SEPARATOR, OBJECT};
use crate::table::rule::Test;

/// The most patterns on one column. The heaviest are kept.
const PATTERNS: usize = 1000;

const EQUAL: u64 = Feature::Equal as u64;

/// Offers `is` with each of the texts that are wanted, and with each class of the column's taxonomy.
pub(super) fn add_values(
    field: &Field<'_>,
    is_wanted: impl Fn(&[u8]) -> bool,
    offers: &mut Offers<'_, Form>,
) {
    let cells = field
        .cells
        .iter()
        .filter(|(cell, _)| **cell != *OBJECT.as_bytes() && is_wanted(cell));
    let values = cells.map(|(cell, rows)| {
        let features = field.equality(rows.len(), field.cells.len());
        Passed::new(Test::Like(Pattern::literal(cell)), rows, features)
    });
    let classes = field.column.classes.iter().map(|class| {
        let features = field.features(Feature::Class, 1.0 / field.column.classes.len() as f32);
        let test = Test::Like(Pattern::new([Token::Words(class.clone())]));
        Passed::new(
            test,
            field.rows_where(|cell| class.contains(cell)),
            features,
        )
    });
    field.add(EQUAL, values.chain(classes).collect(), offers);
}

pub(super) fn add_truths(field: &Field<'_>, offers: &mut Offers<'_, Form>) {
    let truths = [true, false].map(|truth| {
        let rows = field.rows_where(|cell| cell::truth(cell) == Some(truth));
        let features = field.equality(rows.len(), 2);
        Passed::new(Test::Truth(truth), rows, features)
    });
    field.add(EQUAL, truths.into(), offers);
}

/// Offers `has` with each item of the lists.
pub(super) fn add_items(field: &Field<'_>, offers: &mut Offers<'_, Form>) {
    let (mut places, mut items) = (HashMap::new(), Vec::<(&[u8], Vec<Row>)>::new());
    for (cell, rows) in &field.cells {
        for item in cell
            .split_str(LIST_SEPARATOR)
            .filter(|&item| item != OBJECT.as_bytes())
        {
            let place = *places.entry(item).or_insert(items.len());
            match items.get_mut(place) {
                Some((_, holders)) if holders.ends_with(rows) => {}
                Some((_, holders)) => holders.extend(rows),
                None => items.push((item, rows.clone())),
            }
        }
    }
    let (values, all) = (
        items.len(),
        items.iter().map(|(_, rows)| rows.len()).sum::<usize>(),
    );
    let has = items.into_iter().map(|(item, rows)| {
        let mut features = field.equality(rows.len(), values);
        features.inherited += ln(field.filled()) - ln(all);
        Passed::new(Test::Has(item.into()), rows, features)
    });
    field.add(EQUAL, has.collect(), offers);
}

/// Offers a first letter, and a letter at the end or anywhere, as people pick among names.
pub(super) fn add_letters(field: &Field<'_>, offers: &mut Offers<'_, Form>) {
    let mut holders = BTreeMap::<_, Vec<Row>>::new();
    for (cell, rows) in &field.cells {
        let mut letters: Vec<_> = cell
            .chars()
            .filter(char::is_ascii_alphabetic)
            .map(|c| c.to_ascii_lowercase())
            .collect();
        letters.sort_unstable();
        letters.dedup();
        let ends = [
            (Place::First, cell.chars().next()),
            (Place::Last, cell.chars().next_back()),
        ];
        let ends = ends
            .into_iter()
            .filter_map(|(place, c)| Some((place, c.filter(|c| c.is_alphabetic())?)));
        for key in ends.chain(letters.into_iter().map(|c| (Place::Within, c))) {
            holders.entry(key).or_default().extend(rows);
        }
    }
    let letters = holders.into_iter().map(|((place, letter), rows)| {
        let literal = Token::Literal(letter.to_string().into());
        let (kind, tokens) = match place {
            Place::First => (Feature::Initial, vec![literal, Token::ANYTHING]),
            Place::Last => (Feature::Letter, vec![Token::ANYTHING, literal]),
            Place::Within => (
                Feature::Letter,
                vec![
                    Token::ANYTHING,
                    Token::Folded(letter.into()),
                    Token::ANYTHING,
                ],
            ),
        };
        let mut features = field.features(kind, 1.0);
        features.set(
            Feature::PatternVariety,
            ln(field.cells.len()) - ln(field.filled()),
        );
        Passed {
            test: Test::Like(Pattern::new(tokens)),
            rows: rows.into(),
            features,
            blemishes: 1,
        }
    });
    field.add(Feature::Letter as u64, letters.collect(), offers);
}

/// Where a letter stands in a text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    First,
    Last,
    Within,
}

/// Offers the patterns that the source for plain text finds among the column's different texts.
pub(super) fn add_patterns(field: &Field<'_>, offers: &mut Offers<'_, Form>) {
    let (source, weights) = (Text::default(), Text::weights());
    let texts: Vec<&[u8]> = field.cells.iter().map(|(cell, _)| &**cell).collect();
    let (terms, spellings) = source.offer(&texts, &weights).finish();
    let is_group = |&term: &TermId| term != TermId::EVERYTHING && terms[term].size() > 1;
    let mut groups: Vec<_> = terms.ids().filter(is_group).collect();
    groups.sort_by(|&a, &b| terms[b].weight.total_cmp(&terms[a].weight));
    groups.truncate(PATTERNS);

    let total: f32 = groups.iter().map(|&term| terms[term].weight).sum();
    let (owned, count): (Vec<Box<[u8]>>, _) = (
        texts.iter().map(|&text| text.into()).collect(),
        groups.len(),
    );
    let pattern = |term: TermId| {
        let cells = terms
            .rows(term)
            .iter()
            .map(|&text| &field.cells[text as usize].1);
        let rows: Vec<Row> = cells.flatten().copied().collect();
        let part = terms[term].weight / total;
        let mut features = field.features(Feature::Pattern, part);
        features.set(Feature::PatternWeight, libm::logf(part) + ln(count));
        features.set(
            Feature::PatternVariety,
            ln(texts.len()) - ln(field.filled()),
        );
        features.set(Feature::PatternSize, ln(terms[term].size()));
        let test = Test::Like(source.spell(&spellings.forms, spellings.best(term), &owned));
        Passed {
            test,
            rows: rows.into(),
            features,
            blemishes: terms[term].blemishes,
        }
    };
    field.add(
        Feature::Pattern as u64,
        groups.into_iter().map(pattern).collect(),
        offers,
    );
}
