//! Dense codes for symbols.

use hashbrown::HashMap;

use super::Symbol;

/// Numbers symbols from 1, in the order in which they are added. Any other symbol has code 0.
#[derive(Clone)]
pub(super) struct Alphabet {
    small: [u32; 256],
    large: HashMap<u64, u32>,
    last: u32,
}

impl Alphabet {
    /// An empty alphabet, with room for so many symbols above 255.
    pub(super) fn with_capacity(large: usize) -> Self {
        Self {
            small: [0; 256],
            large: HashMap::with_capacity(large),
            last: 0,
        }
    }

    /// How many codes are in use, 0 included.
    pub(super) fn len(&self) -> usize {
        self.last as usize + 1
    }

    /// The code of `symbol`, which is given one if it has none.
    #[inline]
    pub(super) fn add(&mut self, symbol: impl Symbol) -> u32 {
        let symbol: u64 = symbol.into();
        let code = match u8::try_from(symbol) {
            Ok(byte) => &mut self.small[usize::from(byte)],
            Err(_) => self.large.entry(symbol).or_default(),
        };
        if *code == 0 {
            self.last += 1;
            *code = self.last;
        }
        *code
    }

    #[inline]
    pub(super) fn code(&self, symbol: impl Symbol) -> u32 {
        let symbol: u64 = symbol.into();
        match u8::try_from(symbol) {
            Ok(byte) => self.small[usize::from(byte)],
            Err(_) => self.large.get(&symbol).copied().unwrap_or(0),
        }
    }
}
