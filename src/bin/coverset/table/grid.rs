//! Rows in aligned columns, with the deciding ones first.

use coverset::Escaped;
use coverset::table::{Columns, Kind, Name};
use unicode_width::UnicodeWidthStr;

use crate::terminal::shorten;

const GAP: &str = "  ";
/// The widest column, so that a long text does not push the others off the screen.
const MAX_WIDTH: usize = 32;
/// A column that must be cut to fit is left out if it would be narrower.
const MIN_WIDTH: usize = 6;

/// Which columns are shown, in what order and how wide.
pub(crate) struct Grid {
    columns: Columns,
    slots: Vec<Slot>,
}

struct Slot {
    column: usize,
    width: usize,
    is_deciding: bool,
}

impl Grid {
    /// A grid for `rows`, which are the texts of items, in lines of at most `width`.
    pub(crate) fn new<'a>(
        columns: &Columns,
        deciding: impl IntoIterator<Item = &'a Name>,
        rows: impl IntoIterator<Item = &'a [u8]>,
        width: usize,
    ) -> Self {
        let mut widths = vec![0; columns.len()];
        for row in rows {
            for (widest, cell) in widths.iter_mut().zip(columns.cells(row)) {
                *widest = shown(&cell).width().max(*widest);
            }
        }
        let deciding: Vec<_> = deciding
            .into_iter()
            .filter_map(|name| columns.position(name).ok())
            .collect();
        // The members of a JSON object say more than the object does.
        let is_object = |column: usize| {
            let next = columns
                .get(column + 1)
                .map_or(&[][..], |next| next.name().keys());
            next.starts_with(columns[column].name().keys())
        };
        let others = (0..columns.len()).filter(|&column| widths[column] > 0 && !is_object(column));

        let (mut slots, mut room) = (Vec::<Slot>::new(), width);
        for column in deciding.iter().copied().chain(others) {
            let wanted = heading(columns[column].name())
                .width()
                .max(widths[column])
                .min(MAX_WIDTH);
            if slots.iter().all(|slot| slot.column != column) && room >= wanted.min(MIN_WIDTH) {
                let (width, is_deciding) = (wanted.min(room), deciding.contains(&column));
                slots.push(Slot {
                    column,
                    width,
                    is_deciding,
                });
                room = room.saturating_sub(width + GAP.len());
            }
        }
        Self {
            columns: columns.clone(),
            slots,
        }
    }

    /// The names of the columns: those that decide, and then the others.
    pub(crate) fn header(&self) -> [String; 2] {
        self.line(|column| heading(self.columns[column].name()))
    }

    /// The cells of `row`: those that decide, and then the others.
    pub(crate) fn row(&self, row: &[u8]) -> [String; 2] {
        let cells: Vec<_> = self.columns.cells(row).collect();
        self.line(|column| shown(&cells[column]))
    }

    fn line(&self, text: impl Fn(usize) -> String) -> [String; 2] {
        let mut halves = [String::new(), String::new()];
        for (at, slot) in self.slots.iter().enumerate() {
            let text = shorten(&text(slot.column), slot.width);
            let padding = " ".repeat(slot.width.saturating_sub(text.width()));
            let gap = if at == 0 { "" } else { GAP };
            halves[usize::from(!slot.is_deciding)].extend(match self.columns[slot.column].kind() {
                Kind::Number => [gap, &padding, &text],
                _ => [gap, &text, &padding],
            });
        }
        halves
    }
}

fn heading(name: &Name) -> String {
    shown(name.keys().join(".").as_bytes())
}

fn shown(cell: &[u8]) -> String {
    Escaped(cell).to_string()
}
