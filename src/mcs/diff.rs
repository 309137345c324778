//! A shortest edit script between sequences of any items.

use std::hash::Hash;
use std::ops::Range;

use fearless_simd::Level;
use hashbrown::HashMap;

use super::pair;
use super::trace::Run;

/// One step of a [`diff()`]. Its ranges index the two slices, and are never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Items that both sides have.
    Keep {
        /// Where they are in the old slice.
        old: Range<usize>,
        /// Where they are in the new one.
        new: Range<usize>,
    },
    /// Items of the old slice that the new one lacks.
    Delete(Range<usize>),
    /// Items of the new slice that the old one lacks.
    Insert(Range<usize>),
}

/// A shortest script that turns `old` into `new`, for items of any kind, such as lines or words.
///
/// The edits cover both slices in order. Between two `Keep`s there is a `Delete`, an `Insert`, or
/// both in that order. No heuristic trades the shortest script for a prettier one.
///
/// ```
/// use coverset::mcs::{self, Edit};
///
/// let old: Vec<_> = "milk\neggs\ntea".lines().collect();
/// let new: Vec<_> = "milk\njam\ntea\nrice".lines().collect();
///
/// let mut patch = Vec::new();
/// for edit in mcs::diff(&old, &new) {
///     let (sign, lines) = match edit {
///         Edit::Keep { old: kept, .. } => (' ', &old[kept]),
///         Edit::Delete(deleted) => ('-', &old[deleted]),
///         Edit::Insert(inserted) => ('+', &new[inserted]),
///     };
///     patch.extend(lines.iter().map(|line| format!("{sign}{line}")));
/// }
/// assert_eq!(patch, [" milk", "-eggs", "+jam", " tea", "+rice"]);
/// ```
///
/// # Panics
///
/// If the part of `old` that differs from `new` has more than `u32::MAX` items.
pub fn diff<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<Edit> {
    diff_at(Level::new(), old, new)
}

pub(super) fn diff_at<T: Hash + Eq>(level: Level, old: &[T], new: &[T]) -> Vec<Edit> {
    let prefix = old.iter().zip(new).take_while(|(x, y)| x == y).count();
    let ends = old[prefix..].iter().rev().zip(new[prefix..].iter().rev());
    let suffix = ends.take_while(|(x, y)| x == y).count();
    let (a, b) = (
        &old[prefix..old.len() - suffix],
        &new[prefix..new.len() - suffix],
    );

    let mut script = Script::default();
    script.keep(0, 0, prefix);
    if !a.is_empty() && !b.is_empty() {
        let [a, b] = shared(a, b, prefix);
        for run in pair::align(level, &a.codes, &b.codes) {
            script.keep_run(&a, &b, run);
        }
    }
    script.keep(old.len() - suffix, new.len() - suffix, suffix);
    script.edits
}

/// The items of one side that the other has too. The rest cannot pair, and would slow the search.
struct Side {
    /// Equal items have equal codes.
    codes: Vec<u32>,
    positions: Vec<usize>,
}

impl Side {
    fn with_capacity(len: usize) -> Self {
        Self {
            codes: Vec::with_capacity(len),
            positions: Vec::with_capacity(len),
        }
    }

    #[inline]
    fn push(&mut self, code: u32, position: usize) {
        self.codes.push(code);
        self.positions.push(position);
    }
}

/// Codes each item by where it first occurs in `a`. Positions count from `origin`.
fn shared<T: Hash + Eq>(a: &[T], b: &[T], origin: usize) -> [Side; 2] {
    let len = u32::try_from(a.len()).expect("a diff takes at most u32::MAX items");
    let mut first = HashMap::with_capacity(a.len());
    let codes = Vec::from_iter(
        (0..len)
            .zip(a)
            .map(|(at, item)| *first.entry(item).or_insert(at)),
    );

    let mut sides = [a.len(), b.len()].map(Side::with_capacity);
    let (mut is_shared, mut next) = (vec![false; a.len()], 0);
    for (position, item) in (origin..).zip(b) {
        // Most items follow the same one as they did in `a`, and so need no hashing.
        if a.get(next) != Some(item) {
            let Some(&found) = first.get(item) else {
                continue;
            };
            next = found as usize;
        }
        is_shared[codes[next] as usize] = true;
        sides[1].push(codes[next], position);
        next += 1;
    }
    for (position, code) in (origin..).zip(codes) {
        if is_shared[code as usize] {
            sides[0].push(code, position);
        }
    }
    sides
}

#[derive(Default)]
struct Script {
    edits: Vec<Edit>,
    /// How much of each side they cover.
    done: (usize, usize),
}

impl Script {
    /// Adds `len` pairs, after the edits that lead up to them.
    fn keep(&mut self, old: usize, new: usize, len: usize) {
        if self.done.0 < old {
            self.edits.push(Edit::Delete(self.done.0..old));
        }
        if self.done.1 < new {
            self.edits.push(Edit::Insert(self.done.1..new));
        }
        self.done = (old + len, new + len);
        if len > 0 {
            self.edits.push(Edit::Keep {
                old: old..old + len,
                new: new..new + len,
            });
        }
    }

    /// Adds a run of codes, in pieces where items that were left out come between them.
    fn keep_run(&mut self, a: &Side, b: &Side, run: Run) {
        let (mut old, mut new) = (
            &a.positions[run.a..][..run.len],
            &b.positions[run.b..][..run.len],
        );
        while let (Some(&i), Some(&j)) = (old.first(), new.first()) {
            let pairs = old.iter().zip(new).zip(0..);
            let len = pairs
                .take_while(|&((&x, &y), step)| (x, y) == (i + step, j + step))
                .count();
            self.keep(i, j, len);
            (old, new) = (&old[len..], &new[len..]);
        }
    }
}
