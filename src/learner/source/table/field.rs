//! One column of the sample, and how its conditions are offered.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::learner::inference::terms::{Row, Ties};
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, ln};
use crate::learner::words::join;
use crate::table::rule::{Condition, Test};
use crate::table::{Column, Columns, cell, row};

/// How many terms of one kind on one column have their opposites offered. The heaviest do.
pub(super) const OPPOSITES: usize = 16;

pub(crate) enum Form {
    Everything,
    /// Conditions that only this row meets.
    Name(Row),
    Condition(Condition),
    /// The conditions of two earlier forms.
    Both(usize, usize),
}

pub(super) struct Field<'a> {
    pub(super) column: &'a Column,
    place: u64,
    /// Each text that is not missing, with its rows, in order of first appearance.
    pub(super) cells: Vec<(Cow<'a, [u8]>, Vec<Row>)>,
    pub(super) missing: Vec<Row>,
    pub(super) rows: usize,
    /// Its part of the weight of a column. Those under one JSON key share that.
    pub(super) share: f32,
}

/// A test of one column, with the rows that pass it.
pub(super) struct Passed<'r> {
    pub(super) test: Test,
    pub(super) rows: Cow<'r, [Row]>,
    pub(super) features: Features,
    pub(super) blemishes: u8,
}

impl<'a> Field<'a> {
    /// The columns that are not empty in all of `rows`.
    pub(super) fn all(columns: &'a Columns, rows: &[&'a [u8]]) -> Vec<Self> {
        let new = |(column, place)| Self {
            column,
            place,
            cells: Vec::new(),
            missing: Vec::new(),
            rows: rows.len(),
            share: 1.0,
        };
        let mut fields: Vec<_> = columns.iter().zip(1..).map(new).collect();
        let mut places = vec![HashMap::new(); fields.len()];
        for (row, text) in (0..).zip(rows) {
            for ((field, places), cell) in fields.iter_mut().zip(&mut places).zip(row::cells(text))
            {
                if cell::is_missing(&cell) {
                    field.missing.push(row);
                    continue;
                }
                let place = *places.entry(cell.clone()).or_insert(field.cells.len());
                match field.cells.get_mut(place) {
                    Some((_, rows)) => rows.push(row),
                    None => field.cells.push((cell, vec![row])),
                }
            }
        }
        fields.retain(|field| field.filled() > 0);
        let mut totals = HashMap::<_, usize>::new();
        for field in &fields {
            *totals.entry(field.root()).or_default() += field.filled();
        }
        for field in &mut fields {
            field.share = field.filled() as f32 / totals[field.root()] as f32;
        }
        fields
    }

    pub(super) fn filled(&self) -> usize {
        self.rows - self.missing.len()
    }

    fn root(&self) -> &'a str {
        &self.column.name().keys()[0]
    }

    /// The features of a term of one `kind` that has `part` of that kind's weight in this column.
    pub(super) fn features(&self, kind: Feature, part: f32) -> Features {
        let mut features = Features::inheriting(kind, self.share * part);
        features.set(Feature::ColumnFill, ln(self.filled()) - ln(self.rows));
        features
    }

    /// Those of an equality that `size` rows meet, among this many `values`.
    pub(super) fn equality(&self, size: usize, values: usize) -> Features {
        let mut features = self.features(Feature::Equal, size as f32 / self.filled() as f32);
        features.set(Feature::EqualSize, ln(size * values) - ln(self.filled()));
        features.set(Feature::EqualValues, ln(values));
        features.flag(Feature::Lone, size == 1);
        features
    }

    /// `family` tells the terms that are easily joined, such as the values of one column.
    pub(super) fn offer(
        &self,
        family: u64,
        test: Test,
        is_negated: bool,
        mut features: Features,
    ) -> Offer<Form> {
        features.flag(Feature::Negated, is_negated);
        let column = self.column.name().clone();
        Offer {
            form: Form::Condition(Condition {
                column,
                test,
                is_negated,
            }),
            features,
            ties: Ties {
                family: join(join(self.place, family), is_negated.into()),
                place: Some(join(0, self.place)),
                words: [None; 2],
            },
            blemishes: is_negated.into(),
        }
    }

    /// Offers the tests of one `family`, and the opposites of the heaviest.
    pub(super) fn add(&self, family: u64, tests: Vec<Passed<'_>>, offers: &mut Offers<'_, Form>) {
        let mut weighed: Vec<_> = tests
            .into_iter()
            .map(|test| (offers.weights.weigh(&test.features), test))
            .collect();
        weighed.retain(|(_, passed)| (1..self.rows).contains(&passed.rows.len()));
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (
            rank,
            (
                _,
                Passed {
                    test,
                    rows,
                    features,
                    blemishes,
                },
            ),
        ) in weighed.into_iter().enumerate()
        {
            let mut add = |rows: &[Row], test, is_negated, features| {
                let mut offer = self.offer(family, test, is_negated, features);
                offer.blemishes += blemishes;
                offers.add(rows, offer);
            };
            if rank < OPPOSITES {
                let mut passes = vec![false; self.rows];
                rows.iter().for_each(|&row| passes[row as usize] = true);
                let others: Vec<_> = (0..self.rows as Row)
                    .filter(|&row| !passes[row as usize])
                    .collect();
                add(&others, test.clone(), true, features.clone());
            }
            add(&rows, test, false, features);
        }
    }

    /// Offers `is empty` and its opposite.
    pub(super) fn add_emptiness(&self, offers: &mut Offers<'_, Form>) {
        if self.missing.is_empty() {
            return;
        }
        let offer = |kind, is_negated| Offer {
            features: self.features(kind, 1.0),
            blemishes: 0,
            ..self.offer(
                Feature::Empty as u64,
                Test::Empty,
                is_negated,
                Features::default(),
            )
        };
        offers.add(&self.missing, offer(Feature::Empty, false));
        offers.add(&self.rows_where(|_| true), offer(Feature::Filled, true));
    }

    /// The rows of the cells that are wanted, of those that are not missing.
    pub(super) fn rows_where(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<Row> {
        let wanted = self.cells.iter().filter(|(cell, _)| is_wanted(cell));
        wanted.flat_map(|(_, rows)| rows).copied().collect()
    }
}

impl<'r> Passed<'r> {
    pub(super) fn new(test: Test, rows: impl Into<Cow<'r, [Row]>>, features: Features) -> Self {
        Self {
            test,
            rows: rows.into(),
            features,
            blemishes: 0,
        }
    }
}
