//! Items coded and gathered into tiles once, for many queries.

use std::array;
use std::num::NonZero;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::Level;

use super::Symbol;
use super::alphabet::Alphabet;
use super::lanes::{Codes, LANES, Query};
use super::tiles::{LOOSE, SHELF, Shelf};

/// A part closes once it holds this many symbols, so that threads can share out long items too.
const PART: usize = 1 << 18;

/// Some items, one after another.
#[derive(Clone)]
pub(super) struct Items<T> {
    pub(super) level: Level,
    symbols: Vec<T>,
    /// Where each item starts among the symbols, and where the last one ends.
    bounds: Vec<usize>,
    /// None if every symbol fits a byte, and so is its own code.
    alphabet: Option<Box<Alphabet>>,
    codes: Codes,
}

/// Consecutive items in tiles.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) items: Range<usize>,
    pub(super) shelf: Shelf,
    sketches: OnceLock<Vec<Sketch>>,
}

/// What lets a search pass over the items of a tile.
#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) shortest: usize,
    pub(super) longest: usize,
    pub(super) parities: [u32; LANES],
}

impl<T: Symbol> Items<T> {
    pub(super) fn new(level: Level, symbols: Vec<T>, bounds: Vec<usize>) -> Self {
        let mut most = symbols
            .iter()
            .fold(T::Lane::default(), |bits, symbol| bits | symbol.lane())
            .into();
        let mut alphabet = None;
        if const { size_of::<T>() > 1 } && most > 255 {
            let alphabet = alphabet.insert(Box::new(Alphabet::with_capacity(0)));
            symbols.iter().for_each(|&symbol| _ = alphabet.add(symbol));
            most = alphabet.len() as u64 - 1;
        }
        let codes = Codes(u16::try_from(most).unwrap_or(u16::MAX));
        Self {
            level,
            symbols,
            bounds,
            alphabet,
            codes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(super) fn get(&self, index: usize) -> &[T] {
        self.span(index..index + 1)
    }

    /// The symbols of consecutive items.
    pub(super) fn span(&self, items: Range<usize>) -> &[T] {
        &self.symbols[self.bounds[items.start]..self.bounds[items.end]]
    }

    /// The code of `symbol`, unless no tile holds it.
    #[inline]
    fn code(&self, symbol: T) -> Option<u16> {
        let code = match &self.alphabet {
            Some(alphabet) if const { size_of::<T>() > 1 } => {
                NonZero::new(alphabet.code(symbol))?.get().into()
            }
            _ => symbol.into(),
        };
        u16::try_from(code)
            .ok()
            .filter(|&code| code <= self.codes.0)
    }

    pub(super) fn query(&self, query: &[T]) -> Query {
        Query::new(
            self.level,
            self.codes,
            query.iter().filter_map(|&symbol| self.code(symbol)),
        )
    }

    /// Tiles as many of the first of `items` as one part takes.
    pub(super) fn part(&self, items: Range<usize>) -> Part {
        let starts = &self.bounds[items.start..items.end.min(items.start + SHELF)];
        let count = starts.partition_point(|start| start - starts[0] < PART);
        let items = items.start..items.start + count;
        let (symbols, bounds) = (
            self.span(items.clone()),
            &self.bounds[items.start..=items.end],
        );
        let shelf = if const { size_of::<T>() == 1 } {
            let bytes = T::as_bytes(symbols).unwrap_or_default();
            Shelf::new(self.level, self.codes, &[cut(bytes, bounds)])
        } else {
            let codes = Vec::from_iter(symbols.iter().map(|&symbol| self.code(symbol)));
            let layer = |byte| {
                Vec::from_iter(
                    codes
                        .iter()
                        .map(|code| (code.unwrap_or(0) >> (8 * byte)) as u8),
                )
            };
            let bytes = Vec::from_iter((0..self.codes.width()).map(layer));
            let mut layers = Vec::from_iter(bytes.iter().map(|bytes| cut(bytes, bounds)));
            // An item with a code that overflows two bytes goes in no tile.
            if self.codes.0 == u16::MAX {
                for (item, codes) in layers[0].iter_mut().zip(cut(&codes, bounds)) {
                    if codes.contains(&None) {
                        *item = LOOSE;
                    }
                }
            }
            Shelf::new(self.level, self.codes, &layers)
        };
        Part {
            items,
            shelf,
            sketches: OnceLock::new(),
        }
    }

    /// For each of 32 classes of symbols, whether `sequence` has an odd number.
    ///
    /// An insertion or deletion flips one bit, so parities differ by no more than the distance.
    pub(super) fn parity(&self, sequence: &[T]) -> u32 {
        let flip = |&symbol| self.code(symbol).map_or(0, |code| 1 << (code % 32));
        sequence.iter().fold(0, |bits, symbol| bits ^ flip(symbol))
    }

    /// A sketch of each tile, made when first needed.
    pub(super) fn sketches<'p>(&self, part: &'p Part) -> &'p [Sketch] {
        let item = |index: u16| self.get(part.items.start + usize::from(index));
        let sketch = |indices: &[u16]| Sketch {
            shortest: item(indices[0]).len(),
            longest: item(indices[indices.len() - 1]).len(),
            parities: array::from_fn(|lane| {
                indices
                    .get(lane)
                    .map_or(!0, |&index| self.parity(item(index)))
            }),
        };
        part.sketches
            .get_or_init(|| part.shelf.tiles().map(sketch).collect())
    }
}

/// The pieces of `whole`, which starts at the first of their `bounds`.
fn cut<'a, T>(whole: &'a [T], bounds: &[usize]) -> Vec<&'a [T]> {
    bounds
        .windows(2)
        .map(|ends| &whole[ends[0] - bounds[0]..ends[1] - bounds[0]])
        .collect()
}
