//! Items coded and gathered into tiles once, for many queries.

use fearless_simd::Level;

use super::Symbol;
use super::alphabet::Alphabet;
use super::lanes::{Query, Width};
use super::tiles::{LOOSE, SHELF, Shelf};

#[derive(Clone)]
pub(super) struct Prepared {
    pub(super) level: Level,
    pub(super) shelves: Vec<Shelf>,
    alphabet: Alphabet,
    width: Width,
}

impl Prepared {
    /// `bounds` says where each item starts among `symbols`, and where the last one ends.
    pub(super) fn new<T: Symbol>(level: Level, symbols: &[T], bounds: &[usize]) -> Self {
        let mut alphabet = Alphabet::with_capacity(0);
        let mut bytes = Vec::from_iter(symbols.iter().map(|&symbol| alphabet.add(symbol) as u8));
        let width = if alphabet.len() <= 1 << 8 {
            Width::One
        } else {
            let code = |&symbol| (alphabet.code(symbol) as u16).to_le_bytes();
            bytes = symbols.iter().flat_map(code).collect();
            Width::Two
        };
        // An item with a code that overflows two bytes goes in no tile.
        let fits = |&symbol| u16::try_from(alphabet.code(symbol)).is_ok();
        let coded = |ends: &[usize]| {
            if alphabet.len() <= 1 << 16 || symbols[ends[0]..ends[1]].iter().all(fits) {
                &bytes[ends[0] * width as usize..ends[1] * width as usize]
            } else {
                LOOSE
            }
        };
        let shelf = |start: usize| {
            let items = Vec::from_iter(bounds[start..].windows(2).take(SHELF).map(coded));
            let mut shelf = Shelf::default();
            shelf.fill(level, &items, 0);
            shelf
        };
        let shelves = (0..bounds.len() - 1).step_by(SHELF).map(shelf).collect();
        Self {
            level,
            shelves,
            alphabet,
            width,
        }
    }

    /// Readies `query`, less the symbols that no tile holds.
    pub(super) fn query<T: Symbol>(&self, query: &[T]) -> Query {
        let code = |&symbol| u16::try_from(self.alphabet.code(symbol)).ok();
        let codes = query.iter().filter_map(code).filter(|&code| code != 0);
        Query::new(self.level, self.width, codes)
    }
}
