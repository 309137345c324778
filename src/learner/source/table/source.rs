//! What the dialogue needs of rows and filters.

use std::sync::{Arc, LazyLock};

use super::field::{Field, Form};
use super::{name, order, text, tidy};
use crate::layers::Explanation;
use crate::learner::inference::terms::Ties;
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::{Feature, Features, TABLE, Weights};
use crate::learner::words::{Mark, hash, join, words};
use crate::table::rule::{Checks, Sorter};
use crate::table::{Clause, Columns, Filter, Kind, row};
use crate::{Error, Escaped};

/// The most cuts in all columns together. The roundest are kept.
const CUTS: usize = 16_000;
/// The most columns that are mined for patterns. The fullest are.
const MINED_COLUMNS: usize = 24;
/// With fewer different texts, a pattern says no more than a list of them.
const FEWEST_TEXTS: usize = 4;
/// A number of up to this many digits may be a code, such as a status.
const LONGEST_CODE: usize = 3;

/// The settings that terms on rows depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows {
    pub(crate) columns: Columns,
}

impl Rule for Filter {
    type Term = Clause;
    type Source = Rows;
}

impl Source<Filter> for Rows {
    type Form = Form;

    fn weights() -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Weights::parse(TABLE, "table")
                .expect("the table is whole")
                .into()
        });
        WEIGHTS.clone()
    }

    fn offer<'w>(&self, rows: &[&[u8]], weights: &'w Weights) -> Offers<'w, Form> {
        let mut offers = Offers::new(rows.len(), Form::Everything, weights);
        let mut fields = Field::all(&self.columns, rows);
        fields.sort_by(|a, b| b.share.total_cmp(&a.share));
        let (cuts, mut mined) = (CUTS / fields.len().max(1), 0);
        for field in &fields {
            field.add_emptiness(&mut offers);
            let kind = field.column.kind();
            match kind {
                Kind::Text => text::add_values(field, |_| true, &mut offers),
                Kind::Truth => text::add_truths(field, &mut offers),
                Kind::List => text::add_items(field, &mut offers),
                Kind::Number | Kind::Time | Kind::Clock | Kind::Version => {
                    order::add(field, cuts, &mut offers)
                }
            }
            let is_text = matches!(kind, Kind::Text | Kind::List | Kind::Version);
            if is_text && field.cells.len() >= FEWEST_TEXTS && mined < MINED_COLUMNS {
                text::add_patterns(field, &mut offers);
                text::add_letters(field, &mut offers);
                mined += 1;
            }
        }
        for row in (0..).take(rows.len()) {
            let features = Features::inheriting(Feature::RowName, 1.0 / rows.len() as f32);
            let ties = Ties {
                family: Feature::RowName as u64,
                ..Ties::default()
            };
            offers.add(
                &[row],
                Offer {
                    form: Form::Name(row),
                    features,
                    ties,
                    blemishes: 1,
                },
            );
        }
        offers
    }

    fn spell(&self, forms: &[Form], place: usize, rows: &[Box<[u8]>]) -> Clause {
        match &forms[place] {
            Form::Everything => Clause::default(),
            Form::Name(row) => name::brief(&self.columns, &rows[*row as usize], rows),
            &Form::Both(first, second) => {
                let halves = [first, second].map(|half| self.spell(forms, half, rows).conditions);
                Clause {
                    conditions: halves.concat(),
                }
            }
            Form::Condition(condition) => Clause {
                conditions: vec![condition.clone()],
            },
        }
    }

    fn name(&self, text: &[u8]) -> Clause {
        name::whole(&self.columns, text)
    }

    /// A text is marked by its first word, and a number by its size, so that rare ones are sampled.
    fn marks(&self, text: &[u8], mut found: impl FnMut(Mark)) {
        for ((column, cell), place) in self.columns.iter().zip(row::cells(text)).zip(1..) {
            let mark = |key: u64| join(join(0, place), key);
            match column.kind() {
                Kind::Number if cell.len() > LONGEST_CODE => {
                    let whole = cell
                        .iter()
                        .position(|&byte| byte == b'.')
                        .unwrap_or(cell.len());
                    found(Mark::incidental(mark(join(whole as u64, cell[0].into()))));
                }
                Kind::Number => found(Mark::incidental(mark(hash(&cell)))),
                Kind::Time | Kind::Clock => found(Mark::incidental(mark(cell.is_empty().into()))),
                _ => {
                    let word = words(&cell).next().map_or(&[][..], |word| &cell[word]);
                    let is_identifier = word.len() > 2 * LONGEST_CODE
                        || word.iter().filter(|b| b.is_ascii_digit()).count() > 2;
                    let is_identifier = is_identifier && word.iter().any(u8::is_ascii_digit);
                    if !is_identifier {
                        found(Mark::natural(mark(hash(word))));
                    }
                }
            }
        }
    }

    fn tests<'t>(
        &'t self,
        terms: &'t [&'t Clause],
    ) -> impl Fn(&[u8], &mut dyn FnMut(usize)) + Sync + 't {
        let sorter = Sorter::new(terms, &self.columns);
        move |text, found| sorter.each_match(text, found)
    }

    fn selector<'r>(&'r self, rule: &'r Filter, _: usize) -> impl Fn(&[u8]) -> bool + Sync + 'r {
        let matcher = rule.compile(&self.columns);
        move |text| matcher.as_ref().is_ok_and(|matcher| matcher.matches(text))
    }

    fn explain<'r>(&self, rule: &'r Filter, text: &[u8]) -> Explanation<'r, Clause> {
        rule.layers.explain(|clause| {
            Checks::new(clause, &self.columns).is_ok_and(|checks| checks.matches(text))
        })
    }

    fn accept(&self, rule: &Filter) -> Result<(), Error> {
        let fault = rule.conditions().find_map(|condition| {
            let column = match self.columns.position(&condition.column) {
                Ok(place) => &self.columns[place],
                Err(unknown) => return Some(unknown.to_string()),
            };
            let holds = match (column.kind(), condition.test.kind()) {
                (Kind::Number, Kind::Time) => "numbers, not dates",
                (Kind::Time, Kind::Number) => "dates, not numbers",
                _ => return None,
            };
            Some(format!("the column `{}` holds {holds}", column.name()))
        });
        fault.map_or(Ok(()), |reason| Err(Error::UnfitRule { reason }))
    }

    fn accept_text(&self, text: &[u8]) -> Result<(), Error> {
        let mut written = Vec::new();
        row::write(&mut written, self.columns.cells(text));
        (written == text)
            .then_some(())
            .ok_or_else(|| Error::NotARow {
                item: Escaped(text).to_string(),
            })
    }

    fn rule(&self, layers: Vec<Vec<Clause>>) -> Filter {
        Filter::from_layers(layers)
    }

    fn tidy(&self, layers: Vec<Vec<Clause>>, rows: &[Box<[u8]>]) -> Filter {
        tidy::tidy(layers, &self.columns, rows)
    }

    fn pieces(term: &Clause) -> Vec<Clause> {
        tidy::pieces(term)
    }

    fn layers(rule: &Filter) -> &[Vec<Clause>] {
        rule.layers()
    }
}
