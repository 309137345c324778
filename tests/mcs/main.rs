//! The MCS kernel against the textbook table.

mod checks;
#[path = "../../benches/mcs/synthetic.rs"]
mod synthetic;

use std::hash::Hash;
use std::ops::Range;

use coverset::mcs::{self, Collection, Kernel, Path, Symbol};
use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..ProptestConfig::default()
    }
}

/// How to make sequences that are related to one original, from not at all to closely.
#[derive(Clone, Debug)]
struct Family {
    seed: u64,
    alphabet: u32,
    len: usize,
    edit_rate: f64,
}

impl Family {
    fn any(lens: Range<usize>) -> impl Strategy<Value = Self> {
        let alphabets = select(&[1, 2, 4, 26, 256, 5000]);
        let edit_rates = select(&[0.0, 0.002, 0.02, 0.1, 0.3, 1.0]);
        (any::<u64>(), alphabets, lens, edit_rates).prop_map(|(seed, alphabet, len, edit_rate)| {
            Self {
                seed,
                alphabet,
                len,
                edit_rate,
            }
        })
    }

    /// Edited copies of the original. Some also lose, gain or move a whole block.
    fn members<T>(&self, count: usize, symbol: fn(u32) -> T) -> Vec<Vec<T>> {
        let rng = &mut Rng::with_seed(self.seed);
        let original = synthetic::random(rng, self.len, self.alphabet);
        let member = |_| {
            let mut copy = synthetic::edited(rng, &original, self.edit_rate, self.alphabet);
            let start = rng.usize(..=copy.len());
            let end = rng.usize(start..=copy.len());
            match rng.u8(..8) {
                0 => drop(copy.drain(start..end)),
                1 => copy.truncate(end - start),
                2 => drop(copy.splice(
                    start..start,
                    synthetic::random(rng, end - start, self.alphabet),
                )),
                3 => copy[..end].rotate_left(start),
                _ => {}
            }
            copy.into_iter().map(symbol).collect()
        };
        (0..count).map(member).collect()
    }

    fn check_pair<T: Symbol + Hash>(&self, symbol: fn(u32) -> T) {
        let pair = self.members(2, symbol);
        checks::pair(&pair[0], &pair[1]);
    }

    fn check_batch<T: Symbol>(&self, items: usize, limits: (usize, usize), symbol: fn(u32) -> T) {
        let members = self.members(items + 1, symbol);
        checks::batch(&members[0], &members[1..], limits.0, limits.1);
    }
}

fn byte(code: u32) -> u8 {
    code as u8
}

/// Mostly small, with some large values that agree in their low bits.
fn wide(code: u32) -> u32 {
    (code / 3) | (code % 3) << 30
}

/// Short and long, ASCII or not. Some of the characters differ in just one of their bytes.
const TEXT: &str = "[ab€₭→éèũ𝄞𝅘]{0,24}|[ab€éè𝄞]{0,70}|[ab.]{0,40}";

/// The count and distance for `nearest`.
fn limits() -> impl Strategy<Value = (usize, usize)> {
    (
        select(&[0, 1, 5, usize::MAX]),
        select(&[0, 3, 20, 200, usize::MAX]),
    )
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn short_pairs(family in prop_oneof![Family::any(0..36), Family::any(0..300)]) {
        family.check_pair(byte);
        family.check_pair(wide);
    }

    #[test]
    fn strings(a in TEXT, b in TEXT) {
        checks::strings(&a, &b);
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn other_symbol_types(family in Family::any(0..300)) {
        family.check_pair(|code| (code * 13) as u16);
        family.check_pair(|code| u64::from(code).rotate_right(2));
        family.check_pair(|code| code % 128 + [0, 0x400][code as usize % 2]);
        family.check_pair(|code| code / 3 % 128 + [0, 0x400, 0x480][code as usize % 3]);
        family.check_pair(|code| char::from_u32(code * 11).unwrap());
    }

    #[test]
    fn medium_pairs(family in Family::any(300..1200)) {
        family.check_pair(byte);
        family.check_pair(wide);
    }

    #[test]
    fn batches(
        family in prop_oneof![Family::any(0..36), Family::any(0..120)],
        items in 0..150_usize,
        limits in limits(),
    ) {
        family.check_batch(items, limits, byte);
        family.check_batch(items, limits, wide);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn long_pairs(family in Family::any(2000..6500)) {
        family.check_pair(byte);
    }

    #[test]
    fn batches_of_long_items(family in Family::any(900..1100), limits in limits()) {
        family.check_batch(14, limits, byte);
        family.check_batch(14, limits, wide);
    }
}

#[test]
fn a_borrow_crosses_every_border() {
    // The sizes of limbs, names, words, lanes, blocks and strips.
    for border in [
        8, 16, 31, 46, 62, 64, 96, 124, 128, 192, 248, 252, 496, 504, 744, 992, 1008, 1240, 2016,
    ] {
        for len in border - 1..=border + 1 {
            let shared = "a".repeat(len - 1);
            let [a, b] = [format!("x{shared}"), format!("{shared}y")].map(String::into_bytes);
            assert_eq!([checks::pair(&a, &b), checks::pair(&b, &a)], [len - 1; 2]);
            checks::batch(&a, &vec![b; 12], 1, 2);
        }
    }
}

#[test]
fn a_cutoff_that_is_just_met_changes_nothing() {
    assert_eq!(checks::pair(b"core", b"core.1"), 4);
    let cycle: String = "abcdefghij".chars().cycle().take(127).collect();
    let (a, b) = (format!("XXX{cycle}"), format!("{cycle}YY"));
    assert_eq!(checks::pair(a.as_bytes(), b.as_bytes()), 127);
    assert_eq!(mcs::length_at_least(&a, &b, 127), Some(127));
}

#[test]
fn padding_never_matches() {
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    let items: Vec<Vec<u8>> = (0..40).map(|len| vec![len % 3; len.into()]).collect();
    for query in [&[0; 20], &every_byte[..255], &every_byte] {
        checks::batch(query, &items, 3, usize::MAX);
        for item in &items {
            checks::pair(query, item);
        }
    }
}

#[test]
fn batches_span_shelves_and_hold_outliers() {
    for count in [1023, 1024, 2051] {
        let family = Family {
            seed: count as u64,
            alphabet: 26,
            len: 20,
            edit_rate: 0.3,
        };
        let mut items = family.members(count, byte);
        for (index, copies) in [(5, 4), (900, 20), (count - 1, 100)] {
            items[index] = items[index].repeat(copies);
        }
        checks::batch(&items[7], &items, 5, 30);
    }
}

#[test]
fn a_collection_holds_any_number_of_distinct_symbols() {
    for distinct in [255, 256, 65_535, 65_536, 70_000] {
        let symbols = Vec::from_iter(0..distinct);
        let items = Vec::from_iter(symbols.chunks(distinct as usize / 100).map(<[u32]>::to_vec));
        let items = [
            items,
            Vec::from_iter(symbols.rchunks(9).take(30).map(<[u32]>::to_vec)),
        ]
        .concat();
        let query = [
            0,
            1,
            255,
            256,
            distinct - 12,
            distinct - 2,
            distinct - 1,
            distinct,
        ];
        let expected = Vec::from_iter(items.iter().map(|item| mcs::length(&query, item)));
        for kernel in Kernel::all() {
            assert_eq!(
                kernel.collection(&items).lengths(&query),
                expected,
                "{kernel} {distinct}"
            );
        }
    }
}

#[test]
fn empty_inputs_share_nothing() {
    assert_eq!(
        [
            checks::pair::<u8>(b"", b""),
            checks::pair(b"", &[0; 600]),
            checks::pair(&[0; 600], b"")
        ],
        [0; 3]
    );
    checks::batch::<u8>(b"", &vec![Vec::new(); 70], 2, 0);
    checks::batch(b"query", &[], 2, 9);
}

/// These are too long for the table. Blocks align without a band, and equal the table above.
#[test]
fn bands_widen_until_they_hold_the_answer() {
    for (seed, edit_rate) in (0..).zip([0.002, 0.02, 0.05, 0.1, 0.3].repeat(3)) {
        let pair = Family {
            seed,
            alphabet: 26,
            len: 20_000,
            edit_rate,
        }
        .members(2, byte);
        let (a, b) = (&pair[0], &pair[1]);
        let expected = Kernel::best().align_by(Path::Blocks, a, b);
        let length: usize = expected.iter().map(|run| run.len).sum();
        for kernel in Kernel::all() {
            assert_eq!(kernel.length(&a[..], b), length, "{kernel} {seed}");
            for path in [Path::Strips, Path::Splits] {
                assert!(
                    kernel.align_by(path, a, b) == expected,
                    "{kernel} {path:?} {seed}"
                );
            }
        }
    }
}

#[test]
fn a_diff_takes_any_items() {
    let [old, new] = ["a b c a b b a", "c b a b a c"]
        .map(|text| Vec::from_iter(text.split(' ').map(String::from)));
    assert_eq!(checks::kept(&mcs::diff(&old, &new), &old, &new), 4);
    assert_eq!(mcs::diff::<()>(&[], &[]), []);
}

#[test]
fn a_ratio_cutoff_can_be_any_number() {
    let items = Collection::new(["", "ab", "xy"].repeat(10));
    for (min_ratio, count) in [
        (f64::NEG_INFINITY, 30),
        (-0.0, 30),
        (1e-300, 10),
        (1.0, 10),
        (1.1, 0),
        (f64::NAN, 0),
    ] {
        assert_eq!(
            items.nearest_by_ratio("ab", usize::MAX, min_ratio).len(),
            count,
            "{min_ratio}"
        );
    }
}

/// Short items fill tiles in several parts, and long ones close their parts early.
#[cfg(feature = "rayon")]
#[test]
fn threads_change_nothing() {
    use rayon::prelude::*;

    for (count, len) in [(4000, 100), (120, 3000)] {
        let family = Family {
            seed: 1,
            alphabet: 26,
            len,
            edit_rate: 0.02,
        };
        let items = family.members(count, byte);
        let (collection, query) = (Collection::new(&items), &items[0].repeat(2));
        let few = Collection::new(&items[..count / 8]);
        let lengths = Vec::from_iter(items.iter().map(|item| mcs::length(query, item)));
        let nearest = || {
            (
                collection.nearest(query, 7, usize::MAX),
                collection.nearest_by_ratio(query, 7, 0.1),
            )
        };
        let pool = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
        };
        let expected = pool(1).install(|| (nearest(), Vec::from_iter(few.all_pairs())));
        pool(3).install(|| {
            assert!(collection.lengths(query) == lengths);
            assert!((nearest(), few.par_all_pairs().collect()) == expected);
        });
    }
}

#[test]
fn a_collection_can_be_shared() {
    fn shared<T: Clone + std::fmt::Debug + Send + Sync>(value: &T) -> T {
        value.clone()
    }
    let copy = shared(&Collection::new(["main.c"; 20]));
    assert_eq!((copy.len(), copy.lengths("util.c")), (20, vec![3; 20]));
}
