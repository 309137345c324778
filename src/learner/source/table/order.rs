//! Conditions on columns of numbers, times and versions: equalities, and a cut in each gap.

use std::ops::Range;

use super::field::{Field, Form, Passed};
use super::scale::{self, Scale};
use super::text;
use crate::learner::inference::terms::Row;
use crate::learner::source::cuts::{self, Cut};
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, ln};
use crate::learner::words::join;
use crate::table::Kind;
use crate::table::rule::{DatePart, Order, Reading, Test, Value};

/// How many of the roundest cuts are offered in pairs. Any other range is a bound and an exception.
const RANGE_ENDS: usize = 24;

/// Offers the conditions on `field`, with about `most_cuts` cuts.
pub(super) fn add(field: &Field<'_>, most_cuts: usize, offers: &mut Offers<'_, Form>) {
    let reading = match field.column.kind() {
        Kind::Number => Reading::Number,
        Kind::Time => Reading::Time,
        Kind::Version => Reading::Version,
        _ => Reading::Text,
    };
    let mut sorted = Sorted::new(field, reading);
    match reading {
        Reading::Number => sorted.add_equalities(offers),
        Reading::Time => {
            let days = Sorted::new(field, Reading::Date);
            days.add_equalities(offers);
            for part in DatePart::ALL.map(|part| Sorted::new(field, Reading::Part(part))) {
                part.add_equalities(offers);
                part.add_cuts(most_cuts, offers);
            }
            if sorted.values.iter().all(scale::is_midnight) {
                sorted = days;
            }
        }
        _ => {}
    }
    sorted.add_cuts(most_cuts, offers);
    let has_strays = sorted.rows.len() < field.filled();
    let is_stray = |cell: &[u8]| has_strays && reading.read(cell, field.column.notation).is_err();
    text::add_values(
        field,
        |cell| matches!(reading, Reading::Text | Reading::Version) || is_stray(cell),
        offers,
    );
}

/// The rows that have a value in one reading, in its order.
struct Sorted<'f> {
    field: &'f Field<'f>,
    reading: Reading,
    rows: Vec<Row>,
    /// The different values, and where the rows of each start. The last start is the end.
    values: Vec<Value>,
    starts: Vec<usize>,
}

impl<'f> Sorted<'f> {
    fn new(field: &'f Field<'f>, reading: Reading) -> Self {
        let cells = field.cells.iter();
        let mut read: Vec<_> = cells
            .filter_map(|(cell, rows)| {
                Some((reading.read(cell, field.column.notation).ok()?, rows))
            })
            .collect();
        read.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut rows, mut values, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for (value, holders) in read {
            if values.last() != Some(&value) {
                values.push(value);
                starts.push(rows.len());
            }
            rows.extend(holders);
        }
        starts.push(rows.len());
        Self {
            field,
            reading,
            rows,
            values,
            starts,
        }
    }

    fn part(&self) -> Option<DatePart> {
        match self.reading {
            Reading::Part(part) => Some(part),
            _ => None,
        }
    }

    fn family(&self, kind: Feature) -> u64 {
        self.part()
            .map_or(kind as u64, |part| join(kind as u64, part as u64))
    }

    /// Adds the features that all conditions in this reading have.
    fn marked(&self, mut features: Features) -> Features {
        match self.part() {
            Some(DatePart::Year | DatePart::Month) => features.flag(Feature::YearOrMonth, true),
            Some(_) => features.flag(Feature::DayOrHour, true),
            None => {}
        }
        features
    }

    fn has_fractions(&self) -> bool {
        self.values
            .iter()
            .any(|value| matches!(value, Value::Number(number) if !number.is_whole()))
    }

    fn add_equalities(&self, offers: &mut Offers<'_, Form>) {
        let has_fractions = self.has_fractions();
        let equalities = self
            .values
            .iter()
            .zip(self.starts.windows(2))
            .map(|(value, run)| {
                let mut features =
                    self.marked(self.field.equality(run[1] - run[0], self.values.len()));
                features.flag(Feature::EqualOrdered, true);
                features.flag(Feature::EqualFraction, has_fractions);
                let test = Test::OneOf(self.part(), vec![value.clone()]);
                Passed::new(test, &self.rows[run[0]..run[1]], features)
            });
        self.field
            .add(self.family(Feature::Equal), equalities.collect(), offers);
    }

    fn add_cuts(&self, most: usize, offers: &mut Offers<'_, Form>) {
        // With two values, a cut is an equality.
        if self.values.len() < 3 {
            return;
        }
        let scale = Scale::new(self.reading, &self.values);
        let mut positions: Vec<_> = self
            .values
            .iter()
            .filter_map(|value| scale.position(value))
            .collect();
        positions.dedup();
        let cuts = cuts::cuts(&positions, &scale.steps(), most);
        let cuts: Vec<_> = cuts
            .iter()
            .filter_map(|cut| self.split(cut, scale.value(cut.at)?))
            .collect();

        // The opposite of a bound also takes in the rows that have no value.
        let mut has_value = vec![false; self.field.rows];
        self.rows
            .iter()
            .for_each(|&row| has_value[row as usize] = true);
        let lacking: Vec<_> = (0..self.field.rows as Row)
            .filter(|&row| !has_value[row as usize])
            .collect();
        let (len, all) = (self.rows.len(), self.field.rows);
        let bounds = |is_floor: bool,
                      is_negated: bool,
                      run: fn(usize, usize) -> Range<usize>,
                      end: usize| {
            cuts.iter().map(move |split| {
                (
                    run(split.below, end),
                    self.bound(split, is_floor, is_negated),
                )
            })
        };
        let (ceilings, floors) = (
            bounds(false, false, |below, _| 0..below, len),
            bounds(true, false, |below, end| below..end, len),
        );
        let ranges = self.ranges(&cuts, offers.spellings.forms.len());
        offers.add_runs(&self.rows, floors.chain(ceilings).chain(ranges));
        if !lacking.is_empty() {
            offers.add_runs(
                &[&lacking[..], &self.rows].concat(),
                bounds(
                    true,
                    true,
                    |below, lacking| 0..lacking + below,
                    lacking.len(),
                ),
            );
            offers.add_runs(
                &[&self.rows[..], &lacking].concat(),
                bounds(false, true, |below, end| below..end, all),
            );
        }
    }

    /// The runs between two of the roundest `cuts`, whose floors and then ceilings are offered from
    /// the place `first`.
    fn ranges(&self, cuts: &[Split], first: usize) -> Vec<(Range<usize>, Offer<Form>)> {
        let mut ends: Vec<_> = cuts.iter().enumerate().collect();
        ends.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
        ends.truncate(RANGE_ENDS);
        let pairs = ends
            .iter()
            .flat_map(|low| ends.iter().map(move |high| (low, high)));
        let pairs = pairs.filter(|((_, low), (_, high))| {
            let next_value = self.starts[self.starts.partition_point(|&start| start <= low.below)];
            next_value < high.below
        });
        let range = |(&(floor, low), &(ceiling, high)): (&(usize, &Split), &(usize, &Split))| {
            let features = self
                .field
                .features(Feature::Between, low.weight * high.weight);
            let form = Form::Both(first + floor, first + cuts.len() + ceiling);
            let offer = Offer {
                form,
                features: self.cutting(features),
                ..self.bound(low, true, false)
            };
            (low.below..high.below, offer)
        };
        pairs.map(range).collect()
    }

    /// Adds the features that all cuts in this reading have.
    fn cutting(&self, mut features: Features) -> Features {
        let values = self.values.len();
        features.set(Feature::CutValues, ln(values));
        features.flag(
            Feature::CutTime,
            matches!(self.reading, Reading::Date | Reading::Time),
        );
        features.flag(Feature::CutUnique, values == self.field.rows);
        self.marked(features)
    }

    /// Where the `bound` of `cut` really falls, since positions may leave out detail.
    fn split(&self, cut: &Cut, bound: Value) -> Option<Split> {
        let goes_below = cut.at == cut.below && self.values.binary_search(&bound).is_ok();
        let lower = self.values.partition_point(|value| *value < bound) + usize::from(goes_below);
        (1..self.values.len()).contains(&lower).then(|| Split {
            bound: if goes_below {
                bound
            } else {
                scale::plain_start(bound)
            },
            goes_below,
            below: self.starts[lower],
            weight: cut.weight,
        })
    }

    fn bound(&self, split: &Split, is_floor: bool, is_negated: bool) -> Offer<Form> {
        let (kind, order) = match (is_floor, split.goes_below) {
            (true, true) => (Feature::Floor, Order::Above),
            (true, false) => (Feature::Floor, Order::AtLeast),
            (false, true) => (Feature::Ceiling, Order::AtMost),
            (false, false) => (Feature::Ceiling, Order::Below),
        };
        let (len, values) = (self.rows.len(), self.values.len());
        let mut features = self.cutting(self.field.features(kind, split.weight));
        features.set(Feature::CutRoundness, libm::logf(split.weight) + ln(values));
        features.set(
            Feature::CutTail,
            ln(split.below.min(len - split.below)) - ln(len),
        );
        let test = Test::Order(self.part(), order, split.bound.clone());
        self.field
            .offer(self.family(Feature::Floor), test, is_negated, features)
    }
}

/// A cut among the sorted rows.
struct Split {
    bound: Value,
    /// Whether the rows at the bound are among those below.
    goes_below: bool,
    below: usize,
    weight: f32,
}
