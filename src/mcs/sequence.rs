//! What can be compared: slices of symbols, and strings by character.

use std::hint::select_unpredictable;
use std::ops::Deref;

use smallvec::SmallVec;

use super::symbol::{Sealed, Symbol};
use super::text::starts_char;
use super::trace::Run;

/// The most bytes of a string that are decoded without allocating.
const INLINE: usize = 128;

/// The bits of a UTF-8 byte that belong to its character, by its high half.
const PAYLOAD: [u8; 16] = *b"\x7F\x7F\x7F\x7F\x7F\x7F\x7F\x7F\x3F\x3F\x3F\x3F\x1F\x1F\x0F\x07";

/// A slice of [`Symbol`]s, or a string, which is compared by character.
///
/// Two sequences can be compared if they borrow as the same `Slice`, as a `Vec<u8>` and a
/// `[u8; 4]` do.
pub trait Sequence {
    /// The borrowed form: `[T]` or `str`.
    type Slice: Slice + ?Sized;

    /// Borrows the contents.
    fn contents(&self) -> &Self::Slice;
}

macro_rules! sequences {
    ($(impl[$($generics:tt)*] $sequence:ty => $slice:ty;)*) => {$(
        impl<$($generics)*> Sequence for $sequence {
            type Slice = $slice;

            #[inline]
            fn contents(&self) -> &$slice {
                self
            }
        }
    )*};
}

sequences! {
    impl[] str => str;
    impl[] String => str;
    impl[] Box<str> => str;
    impl[T: Symbol] [T] => [T];
    impl[T: Symbol] Vec<T> => [T];
    impl[T: Symbol] Box<[T]> => [T];
    impl[T: Symbol, const N: usize] [T; N] => [T];
}

impl<S: Sequence + ?Sized> Sequence for &S {
    type Slice = S::Slice;

    #[inline]
    fn contents(&self) -> &S::Slice {
        S::contents(self)
    }
}

/// How the kernels read `[T]` and `str`. Other crates cannot name it, so they cannot implement it.
pub trait Slice: 'static {
    /// What it is a sequence of.
    type Symbol: Symbol;

    /// Its symbols.
    fn symbols(&self) -> impl Deref<Target = [Self::Symbol]>;

    /// Its bytes, if it is made of bytes.
    fn raw(&self) -> Option<&[u8]>;

    /// Whether comparing it with another by [`raw`](Self::raw) bytes gives the same result.
    fn compares_raw(&self) -> bool;

    /// Turns runs that count symbols into runs that index `a` and `b`.
    #[inline]
    fn locate(_a: &Self, _b: &Self, runs: Vec<Run>) -> Vec<Run> {
        runs
    }
}

impl<T: Symbol> Slice for [T] {
    type Symbol = T;

    #[inline]
    fn symbols(&self) -> impl Deref<Target = [T]> {
        self
    }

    #[inline]
    fn raw(&self) -> Option<&[u8]> {
        Sealed::as_bytes(self)
    }

    #[inline]
    fn compares_raw(&self) -> bool {
        true
    }
}

impl Slice for str {
    type Symbol = u32;

    #[inline]
    fn symbols(&self) -> impl Deref<Target = [u32]> {
        let mut point = 0;
        per_char(self, |_, byte, is_start| {
            let payload = u32::from(byte & PAYLOAD[usize::from(byte >> 4)]);
            point = select_unpredictable(is_start, 0, point << 6) | payload;
            point
        })
    }

    #[inline]
    fn raw(&self) -> Option<&[u8]> {
        Some(self.as_bytes())
    }

    /// No byte of any other character equals an ASCII one.
    #[inline]
    fn compares_raw(&self) -> bool {
        self.is_ascii()
    }

    fn locate(a: &str, b: &str, mut runs: Vec<Run>) -> Vec<Run> {
        let end_of_char = |offset, _, _| offset + 1;
        let (a_ends, b_ends) = (per_char(a, end_of_char), per_char(b, end_of_char));
        let offset =
            |ends: &[usize], chars: usize| ends.get(chars.wrapping_sub(1)).map_or(0, |&end| end);
        for run in &mut runs {
            let (a, b) = (offset(&a_ends, run.a), offset(&b_ends, run.b));
            *run = Run {
                a,
                b,
                len: offset(&a_ends, run.a + run.len) - a,
            };
        }
        runs
    }
}

/// Calls `value` with each offset, its byte and whether that starts a character, and keeps what it
/// gives for the last byte of each character.
///
/// `str::chars` would branch on each character's width, which is unpredictable in mixed text.
#[inline(always)]
fn per_char<T: Copy + Default>(
    text: &str,
    mut value: impl FnMut(usize, u8, bool) -> T,
) -> SmallVec<[T; INLINE]> {
    let mut values = if text.len() <= INLINE {
        SmallVec::from_buf([T::default(); INLINE])
    } else {
        SmallVec::from_vec(vec![T::default(); text.len()])
    };
    let (slots, mut count) = (values.as_mut_slice(), 0);
    for (offset, byte) in text.bytes().enumerate() {
        let is_start = starts_char(byte);
        count += usize::from(is_start);
        slots[count - 1] = value(offset, byte, is_start);
    }
    values.truncate(count);
    values
}
