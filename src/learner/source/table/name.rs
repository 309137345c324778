//! Clauses that single out one row.

use crate::pattern::Pattern;
use crate::table::rule::{Checks, Condition, Reading, Test};
use crate::table::{Clause, Column, Columns, Kind, row};

/// The clause that spells out each cell of `text`, which no other row meets.
pub(super) fn whole(columns: &Columns, text: &[u8]) -> Clause {
    let cells = columns.iter().zip(row::cells(text));
    let conditions = cells
        .map(|(column, cell)| on(column, Test::Like(Pattern::literal(cell))))
        .collect();
    Clause { conditions }
}

/// A few conditions that `text` meets, and no other of `rows`.
pub(super) fn brief(columns: &Columns, text: &[u8], rows: &[Box<[u8]>]) -> Clause {
    let natural = columns.iter().zip(row::cells(text)).map(|(column, cell)| {
        let number = Reading::Number
            .read(&cell, column.notation)
            .ok()
            .filter(|_| column.kind() == Kind::Number);
        let test = match number {
            Some(number) => Test::OneOf(None, vec![number]),
            None if cell.is_empty() => Test::Empty,
            None => Test::Like(Pattern::literal(cell)),
        };
        Clause {
            conditions: vec![on(column, test)],
        }
    });
    let checked = natural.filter_map(|clause| Some((Checks::new(&clause, columns).ok()?, clause)));
    let candidates: Vec<_> = checked.collect();

    let mut others: Vec<_> = rows.iter().filter(|&other| **other != *text).collect();
    let mut conditions = Vec::new();
    while !others.is_empty() {
        let left = |checks: &Checks| others.iter().filter(|other| checks.matches(other)).count();
        let best = candidates.iter().min_by_key(|(checks, _)| left(checks));
        // They differ only in spelling, as `1` and `1.0` do.
        let Some((checks, clause)) = best.filter(|(checks, _)| left(checks) < others.len()) else {
            return whole(columns, text);
        };
        others.retain(|other| checks.matches(other));
        conditions.extend_from_slice(&clause.conditions);
    }
    Clause { conditions }
}

fn on(column: &Column, test: Test) -> Condition {
    Condition {
        column: column.name().clone(),
        test,
        is_negated: false,
    }
}
