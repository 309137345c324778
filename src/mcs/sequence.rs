//! What can be compared: slices of symbols, and strings by character.

use std::ops::Deref;

use smallvec::SmallVec;

use super::symbol::{Sealed, Symbol};
use super::trace::Run;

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
    fn locate(_a: &Self, _b: &Self, _runs: &mut [Run]) {}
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
        self.chars().map(u32::from).collect::<SmallVec<[u32; 64]>>()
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

    fn locate(a: &str, b: &str, runs: &mut [Run]) {
        let (mut a_chars, mut b_chars) = (a.char_indices(), b.char_indices());
        let (mut a_done, mut b_done) = (0, 0);
        for run in runs {
            a_chars.by_ref().take(run.a - a_done).for_each(drop);
            b_chars.by_ref().take(run.b - b_done).for_each(drop);
            (a_done, b_done) = (run.a + run.len, run.b);
            (run.a, run.b) = (a_chars.offset(), b_chars.offset());
            a_chars.by_ref().take(run.len).for_each(drop);
            run.len = a_chars.offset() - run.a;
        }
    }
}
