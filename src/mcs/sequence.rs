//! What can be compared: slices of symbols, and strings by character.

use std::ops::Deref;
use std::str::Chars;

use smallvec::SmallVec;

use super::symbol::{Sealed, Symbol};
use super::trace::Run;

/// The most bytes of a string that are decoded without allocating.
const INLINE: usize = 128;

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

    /// Whether it is made of bytes. Otherwise the paths for them are not even compiled.
    const IS_RAW: bool;

    /// Its symbols.
    fn symbols(&self) -> impl Deref<Target = [Self::Symbol]>;

    /// How many symbols it has.
    fn count(&self) -> usize;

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
    const IS_RAW: bool = size_of::<T>() == 1;

    #[inline]
    fn symbols(&self) -> impl Deref<Target = [T]> {
        self
    }

    #[inline]
    fn count(&self) -> usize {
        self.len()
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
    const IS_RAW: bool = true;

    #[inline]
    fn symbols(&self) -> impl Deref<Target = [u32]> {
        // No string has more characters than bytes.
        let (mut symbols, mut count) = (SmallVec::<[u32; INLINE]>::from_elem(0, self.len()), 0);
        for (symbol, character) in symbols.iter_mut().zip(self.chars()) {
            (*symbol, count) = (character.into(), count + 1);
        }
        symbols.truncate(count);
        symbols
    }

    #[inline]
    fn count(&self) -> usize {
        self.chars().count()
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
        let (mut in_a, mut in_b, mut done) = (a.chars(), b.chars(), (0, 0));
        for run in &mut runs {
            let start = (
                skip(a, &mut in_a, run.a - done.0),
                skip(b, &mut in_b, run.b - done.1),
            );
            done = (run.a + run.len, run.b + run.len);
            let len = skip(a, &mut in_a, run.len) - start.0;
            in_b = b[start.1 + len..].chars();
            (run.a, run.b, run.len) = (start.0, start.1, len);
        }
        runs
    }
}

/// Skips `count` characters in the `rest` of `text`, and gives the offset reached.
#[inline]
fn skip(text: &str, rest: &mut Chars<'_>, count: usize) -> usize {
    if let Some(last) = count.checked_sub(1) {
        rest.nth(last);
    }
    text.len() - rest.as_str().len()
}
