//! From layers of single conditions to the filter that a person would write, and back.

use std::mem::discriminant;

use crate::pattern::{Pattern, Token, WordGroup};
use crate::table::rule::{Checks, Condition, Test, spelt_out};
use crate::table::{Clause, Columns, Filter};

/// A condition is written into this many alternatives at most, to avoid a double negative.
const ALTERNATIVES: usize = 3;

/// A filter that selects the same of `rows` as `layers` do. The values of a column become one
/// condition, and exceptions become conditions of the clause that they are to.
pub(super) fn tidy(layers: Vec<Vec<Clause>>, columns: &Columns, rows: &[Box<[u8]>]) -> Filter {
    let mut layers: Vec<_> = layers.into_iter().map(join_values).collect();
    if let [taken, excepted, ..] = &mut layers[..] {
        excepted.retain(|exception| {
            let opposite = match &exception.conditions[..] {
                [only] if taken.len() == 1 || only.is_negated && taken.len() <= ALTERNATIVES => {
                    opposite(only, taken, columns, rows)
                }
                _ => None,
            };
            for clause in taken.iter_mut() {
                clause.conditions.extend(opposite.clone());
            }
            opposite.is_none()
        });
        taken.iter_mut().for_each(arrange);
    }
    Filter::from_layers(layers)
}

/// The terms that [`tidy`] could have made `clause` of.
pub(super) fn pieces(clause: &Clause) -> Vec<Clause> {
    let tests = clause.conditions.iter().flat_map(|condition| {
        let tests = match &condition.test {
            Test::OneOf(part, values) => values
                .iter()
                .map(|value| Test::OneOf(*part, vec![value.clone()]))
                .collect(),
            Test::Like(pattern) => spelt_out(pattern)
                .into_iter()
                .flatten()
                .map(|text| Test::Like(Pattern::literal(text)))
                .collect(),
            _ => Vec::new(),
        };
        let tests = tests.into_iter().chain([condition.test.clone()]);
        tests.map(move |test| (&condition.column, test))
    });
    let conditions = tests.flat_map(|(column, test)| {
        [false, true].map(|is_negated| Condition {
            column: column.clone(),
            test: test.clone(),
            is_negated,
        })
    });
    conditions
        .map(|condition| Clause {
            conditions: vec![condition],
        })
        .chain([clause.clone()])
        .collect()
}

/// Makes `a is x or a is y` into `a is {x,y}`.
fn join_values(clauses: Vec<Clause>) -> Vec<Clause> {
    let mut joined = Vec::<Clause>::new();
    for clause in clauses {
        let mut earlier = joined.iter_mut().map(|earlier| &mut earlier.conditions[..]);
        let is_joined = earlier.any(|earlier| match (earlier, &clause.conditions[..]) {
            ([earlier], [next])
                if earlier.column == next.column && !earlier.is_negated && !next.is_negated =>
            {
                either(&earlier.test, &next.test)
                    .map(|test| earlier.test = test)
                    .is_some()
            }
            _ => false,
        });
        joined.extend((!is_joined).then_some(clause));
    }
    joined
}

fn either(a: &Test, b: &Test) -> Option<Test> {
    match (a, b) {
        (Test::OneOf(part, a), Test::OneOf(other, b))
            if part == other && discriminant(&a[0]) == discriminant(&b[0]) =>
        {
            Some(Test::one_of(*part, [&a[..], b].concat()))
        }
        (Test::Like(a), Test::Like(b)) => {
            let words = WordGroup::new([spelt_out(a)?, spelt_out(b)?].concat())?;
            Some(Test::Like(Pattern::new([Token::Words(words)])))
        }
        _ => None,
    }
}

/// A condition that holds wherever `exception` does not, among the `rows` that are `taken`.
fn opposite(
    exception: &Condition,
    taken: &[Clause],
    columns: &Columns,
    rows: &[Box<[u8]>],
) -> Option<Condition> {
    let test = match &exception.test {
        _ if exception.is_negated => exception.test.clone(),
        Test::Order(part, order, bound) => Test::Order(*part, order.opposite(), bound.clone()),
        Test::Truth(truth) => Test::Truth(!truth),
        _ => {
            return Some(Condition {
                is_negated: true,
                ..exception.clone()
            });
        }
    };
    let opposite = Condition {
        test,
        is_negated: false,
        column: exception.column.clone(),
    };
    // An empty cell meets neither a bound nor its opposite.
    let checks = |conditions: &[Condition]| {
        Checks::new(
            &Clause {
                conditions: conditions.into(),
            },
            columns,
        )
        .ok()
    };
    let taken: Vec<_> = taken
        .iter()
        .map(|clause| checks(&clause.conditions))
        .collect::<Option<_>>()?;
    let [old, new] =
        [exception, &opposite].map(|condition| checks(std::slice::from_ref(condition)));
    let (old, new) = (old?, new?);
    let mut rows = rows
        .iter()
        .filter(|row| taken.iter().any(|clause| clause.matches(row)));
    rows.all(|row| old.matches(row) != new.matches(row))
        .then_some(opposite)
}

/// Puts the conditions on one column together, with the lower end of a range first.
fn arrange(clause: &mut Clause) {
    let columns: Vec<_> = clause.columns().cloned().collect();
    clause.conditions.sort_by_cached_key(|condition| {
        let is_ceiling = matches!(condition.test, Test::Order(_, order, _) if order.holds(std::cmp::Ordering::Less));
        (columns.iter().position(|column| *column == condition.column), is_ceiling)
    });
}
