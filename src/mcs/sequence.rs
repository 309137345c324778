//! What can be compared.

use std::borrow::Cow;

use super::Run;

/// An element of a [`Sequence`]: `u8`, `u16`, `u32`, `u64` or `char`.
pub trait Symbol: Copy + Eq + Send + Sync + Into<u64> + 'static {}

impl Symbol for u8 {}
impl Symbol for u16 {}
impl Symbol for u32 {}
impl Symbol for u64 {}
impl Symbol for char {}

/// A slice of [`Symbol`]s, or a string, which is compared by character.
pub trait Sequence {
    /// The borrowed form: `[T]` or `str`.
    type Slice: Slice + ?Sized;

    /// Borrows the contents.
    fn contents(&self) -> &Self::Slice;
}

pub trait Slice {
    type Symbol: Symbol;

    fn symbols(&self) -> Cow<'_, [Self::Symbol]>;

    fn locate(_a: &Self, _b: &Self, _runs: &mut [Run]) {}
}

impl<T: Symbol> Slice for [T] {
    type Symbol = T;

    fn symbols(&self) -> Cow<'_, [T]> {
        self.into()
    }
}

impl Slice for str {
    type Symbol = char;

    fn symbols(&self) -> Cow<'_, [char]> {
        self.chars().collect()
    }

    fn locate(a: &str, b: &str, runs: &mut [Run]) {
        let offsets = |text: &str| -> Vec<usize> {
            let starts = text.char_indices().map(|(offset, _)| offset);
            starts.chain([text.len()]).collect()
        };
        let (a, b) = (offsets(a), offsets(b));
        for run in runs {
            let len = a[run.a + run.len] - a[run.a];
            (run.a, run.b, run.len) = (a[run.a], b[run.b], len);
        }
    }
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
    impl[T: Symbol] [T] => [T];
    impl[T: Symbol] Vec<T> => [T];
    impl[T: Symbol, const N: usize] [T; N] => [T];
}

impl<S: Sequence + ?Sized> Sequence for &S {
    type Slice = S::Slice;

    fn contents(&self) -> &S::Slice {
        S::contents(self)
    }
}
