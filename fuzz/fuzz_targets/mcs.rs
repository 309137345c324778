//! Every path of the MCS kernel, at every SIMD level, against the textbook table.

#![no_main]

#[path = "../../tests/mcs/checks.rs"]
mod checks;

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

/// Enough to cross the tallest strip, while the table stays quick.
const MAX_LEN: usize = 2200;

/// A sequence made of stretches of a shared source, so that short inputs give long, related ones.
#[derive(Arbitrary, Debug)]
struct Cuts(Vec<(u8, u8)>);

impl Cuts {
    fn of<T: Copy>(&self, source: &[T], max_len: usize) -> Vec<T> {
        let stretch =
            |&(start, len): &(u8, u8)| source.iter().cycle().skip(start.into()).take(len.into());
        self.0
            .iter()
            .flat_map(stretch)
            .take(max_len)
            .copied()
            .collect()
    }
}

#[derive(Arbitrary, Debug)]
enum Input<'a> {
    Bytes(&'a [u8], Cuts, Cuts),
    Wide(Vec<u32>, Cuts, Cuts),
    Strings(&'a str, &'a str),
    Batch {
        query: &'a [u8],
        items: Vec<Vec<u8>>,
        count: u8,
        max_distance: u8,
    },
    WideBatch {
        source: Vec<u16>,
        query: Cuts,
        items: Vec<Cuts>,
        count: u8,
    },
}

fuzz_target!(|input: Input<'_>| match input {
    Input::Bytes(source, a, b) => _ = checks::pair(&a.of(source, MAX_LEN), &b.of(source, MAX_LEN)),
    Input::Wide(source, a, b) => _ = checks::pair(&a.of(&source, MAX_LEN), &b.of(&source, MAX_LEN)),
    Input::Strings(a, b) => checks::strings(a, b),
    Input::Batch {
        query,
        items,
        count,
        max_distance,
    } => {
        checks::batch(query, &items, count.into(), max_distance.into());
    }
    Input::WideBatch {
        source,
        query,
        items,
        count,
    } => {
        let items: Vec<_> = items
            .iter()
            .take(80)
            .map(|item| item.of(&source, 100))
            .collect();
        checks::batch(&query.of(&source, 400), &items, count.into(), usize::MAX);
    }
});
