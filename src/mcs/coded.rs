//! A pair recoded so that its symbols can index a table.

use super::alphabet::Alphabet;
use super::symbol::{Symbol, fit_bytes, low_byte};

/// Two sequences in codes. One of `a` equals one of `b` exactly where their symbols do.
#[derive(Clone, Copy)]
pub(super) enum Coded<'a> {
    Bytes(&'a [u8], &'a [u8]),
    /// With the number of codes.
    Wide(&'a [u32], &'a [u32], usize),
}

/// Room for the codes.
pub(super) type Buffers = (Vec<u8>, Vec<u32>);

impl<'a> Coded<'a> {
    pub(super) fn new<T: Symbol>(a: &'a [T], b: &'a [T], (bytes, wide): &'a mut Buffers) -> Self {
        if let (Some(a), Some(b)) = (T::as_bytes(a), T::as_bytes(b)) {
            return Self::Bytes(a, b);
        }
        if fit_bytes(a, b) {
            bytes.extend(a.iter().chain(b).map(|&symbol| low_byte(symbol)));
        } else {
            // Symbols that `a` lacks can share one code.
            let mut alphabet = Alphabet::with_capacity(a.len().min(1024));
            wide.reserve(a.len() + b.len());
            wide.extend(a.iter().map(|&symbol| alphabet.add(symbol)));
            wide.extend(b.iter().map(|&symbol| alphabet.code(symbol)));
            if alphabet.len() > 256 {
                let (a, b) = wide.split_at(a.len());
                return Self::Wide(a, b, alphabet.len());
            }
            bytes.extend(wide.iter().map(|&code| code as u8));
        }
        let (a, b) = bytes.split_at(a.len());
        Self::Bytes(a, b)
    }

    pub(super) fn alphabet_len(self) -> usize {
        match self {
            Self::Bytes(..) => 256,
            Self::Wide(.., len) => len,
        }
    }
}
