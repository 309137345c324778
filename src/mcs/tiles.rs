//! Items laid out in tiles once, for many queries.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::Symbol;
use super::alphabet::Alphabet;
use super::lanes::{self, MAX_LANES, Query};

/// Items of about one length, one in each lane.
#[derive(Clone)]
pub(super) struct Tile {
    /// Its items' places in the order that the tiles were built from.
    pub(super) slots: Range<usize>,
    /// The lengths of its shortest and longest item.
    pub(super) lens: RangeInclusive<usize>,
    /// The lowest index among its items.
    pub(super) first_index: usize,
    cells: Range<usize>,
}

/// The codes of all tiles, each tile by column.
#[derive(Clone)]
enum Cells {
    Narrow(Vec<u8>),
    /// Too many symbols for a byte. Each query recodes them by its own.
    Wide(Vec<u32>),
}

#[derive(Clone)]
pub(super) struct Tiles {
    level: Level,
    alphabet: Alphabet,
    tiles: Vec<Tile>,
    cells: Cells,
}

impl Tiles {
    /// Lays out the items of `order`, whose lengths must ascend to at most [`lanes::MAX_ITEM`].
    pub(super) fn new<'a, T: Symbol>(
        level: Level,
        order: &[usize],
        item: impl Fn(usize) -> &'a [T],
    ) -> Self {
        let lanes = lanes::count(level);
        let (mut alphabet, mut tiles, mut cells) = (Alphabet::new(), Vec::new(), Vec::new());
        for (slot, indices) in (0..).step_by(lanes).zip(order.chunks(lanes)) {
            let lens = item(indices[0]).len()..=item(indices[indices.len() - 1]).len();
            let start = cells.len();
            cells.resize(start + lens.end() * lanes, 0);
            for (lane, &index) in indices.iter().enumerate() {
                for (column, &symbol) in cells[start..].chunks_exact_mut(lanes).zip(item(index)) {
                    column[lane] = alphabet.add(symbol);
                }
            }
            tiles.push(Tile {
                slots: slot..slot + indices.len(),
                lens,
                first_index: indices.iter().copied().fold(usize::MAX, usize::min),
                cells: start..cells.len(),
            });
        }
        let cells = if alphabet.len() <= 256 {
            Cells::Narrow(cells.iter().map(|&code| code as u8).collect())
        } else {
            Cells::Wide(cells)
        };
        Self {
            level,
            alphabet,
            tiles,
            cells,
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter()
    }

    /// Readies `query`, unless it shares more distinct symbols with the items than a byte can code.
    pub(super) fn scan<T: Symbol>(&self, query: &[T]) -> Option<Scan<'_>> {
        let codes = query
            .iter()
            .map(|&symbol| self.alphabet.code(symbol) as usize);
        let codes = codes.filter(|&code| code != 0);
        let mut recoding = Vec::new();
        let query = if let Cells::Narrow(_) = self.cells {
            Query::new(self.level, codes.map(|code| code as u8))
        } else {
            recoding.resize(self.alphabet.len(), 0);
            let mut unused = 1..=u8::MAX;
            for code in codes.clone() {
                if recoding[code] == 0 {
                    recoding[code] = unused.next()?;
                }
            }
            Query::new(self.level, codes.map(|code| recoding[code]))
        };
        Some(Scan {
            cells: &self.cells,
            query,
            recoding,
            recoded: Vec::new(),
        })
    }
}

/// One query on its way through the tiles.
pub(super) struct Scan<'a> {
    cells: &'a Cells,
    query: Query,
    recoding: Vec<u8>,
    recoded: Vec<u8>,
}

impl Scan<'_> {
    /// Writes the length against each item of `tile` to the start of `lengths`, and junk after it.
    #[inline]
    pub(super) fn run(&mut self, tile: &Tile, lengths: &mut [u16; MAX_LANES]) {
        match self.cells {
            Cells::Narrow(cells) => self.query.run(&cells[tile.cells.clone()], lengths),
            Cells::Wide(cells) => {
                let (codes, recoding) =
                    (cells[tile.cells.clone()].iter(), self.recoding.as_slice());
                self.recoded.clear();
                self.recoded
                    .extend(codes.map(|&code| recoding[code as usize]));
                self.query.run(&self.recoded, lengths);
            }
        }
    }
}
