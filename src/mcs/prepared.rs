//! Items coded and gathered into tiles once, for many queries.

use std::ops::Range;

use fearless_simd::Level;

use super::Symbol;
use super::alphabet::Alphabet;
use super::lanes::{Column, LANES, Query};
use super::tiles::{self, Tiling};

#[derive(Clone)]
enum Codes {
    /// The tiles one after another, with the bounds between them.
    Narrow {
        cells: Vec<Column>,
        bounds: Vec<usize>,
    },
    /// The items one after another, if they have too many symbols for a byte. Each query recodes
    /// them by its own symbols, and makes the tiles afresh.
    Wide(Vec<u32>),
}

#[derive(Clone)]
pub(super) struct Prepared {
    pub(super) level: Level,
    pub(super) tiling: Tiling,
    /// Where each item starts among the symbols, and where the last one ends.
    bounds: Vec<usize>,
    alphabet: Alphabet,
    codes: Codes,
}

impl Prepared {
    pub(super) fn new<T: Symbol>(level: Level, symbols: &[T], bounds: Vec<usize>) -> Self {
        let tiling = Tiling::new(bounds.windows(2).map(|ends| ends[1] - ends[0]));
        let mut alphabet = Alphabet::with_capacity(0);
        let bytes: Vec<u8> = symbols
            .iter()
            .map(|&symbol| alphabet.add(symbol) as u8)
            .collect();
        let codes = if alphabet.len() <= 256 {
            let (mut cells, mut tile_bounds) =
                (Vec::with_capacity(bytes.len() / LANES + 64), vec![0]);
            for indices in tiling.tiles() {
                let item = |index: usize| &bytes[bounds[index]..bounds[index + 1]];
                tiles::transpose(level, indices, item, 0, &mut cells);
                tile_bounds.push(cells.len());
            }
            Codes::Narrow {
                cells,
                bounds: tile_bounds,
            }
        } else {
            Codes::Wide(
                symbols
                    .iter()
                    .map(|&symbol| alphabet.code(symbol))
                    .collect(),
            )
        };
        Self {
            level,
            tiling,
            bounds,
            alphabet,
            codes,
        }
    }

    /// Where an item lies among the symbols.
    #[inline]
    pub(super) fn span(&self, index: usize) -> Range<usize> {
        self.bounds[index]..self.bounds[index + 1]
    }

    /// Readies `query`, unless it shares more distinct symbols with the items than a byte can code.
    pub(super) fn scan<T: Symbol>(&self, query: &[T]) -> Option<Scan<'_>> {
        let codes = query
            .iter()
            .map(|&symbol| self.alphabet.code(symbol) as usize);
        let codes = codes.filter(|&code| code != 0);
        let (query, recoded) = match &self.codes {
            Codes::Narrow { .. } => (
                Query::new(self.level, codes.map(|code| code as u8)),
                Vec::new(),
            ),
            Codes::Wide(items) => {
                let (mut bytes, mut unused) = (vec![0; self.alphabet.len()], 1..=u8::MAX);
                for code in codes.clone() {
                    if bytes[code] == 0 {
                        bytes[code] = unused.next()?;
                    }
                }
                let recoded = items.iter().map(|&code| bytes[code as usize]).collect();
                (
                    Query::new(self.level, codes.map(|code| bytes[code])),
                    recoded,
                )
            }
        };
        Some(Scan {
            prepared: self,
            query,
            recoded,
            tile: Vec::new(),
        })
    }
}

/// One query on its way through the tiles.
pub(super) struct Scan<'a> {
    prepared: &'a Prepared,
    query: Query,
    recoded: Vec<u8>,
    tile: Vec<Column>,
}

impl Scan<'_> {
    /// Runs the tile with this `number`, which holds the items at `indices`.
    #[inline]
    pub(super) fn run(&mut self, number: usize, indices: &[usize], lengths: &mut [u16; LANES]) {
        let tile = if let Codes::Narrow { cells, bounds } = &self.prepared.codes {
            &cells[bounds[number]..bounds[number + 1]]
        } else {
            let item = |index| &self.recoded[self.prepared.span(index)];
            self.tile.clear();
            tiles::transpose(self.prepared.level, indices, item, 0, &mut self.tile);
            &self.tile
        };
        self.query.run(tile, lengths);
    }
}
