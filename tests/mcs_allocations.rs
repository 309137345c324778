//! What short pairs allocate. The count is of the whole process, so this has a binary to itself.

use std::alloc::System;
use std::hint::black_box;

use coverset::mcs::{self, Sequence};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The fewest of a few tries, since the test harness may allocate during one.
fn allocations<T>(run: impl Fn() -> T) -> Option<usize> {
    let count = |_| {
        let region = Region::new(ALLOCATOR);
        black_box(run());
        region.change().allocations
    };
    (0..3).map(count).min()
}

fn check<S: Sequence + ?Sized>(a: &S, b: &S) {
    assert_eq!(allocations(|| mcs::length(a, b)), Some(0));
    assert_eq!(allocations(|| mcs::length_at_least(a, b, 9)), Some(0));
    assert_eq!(allocations(|| mcs::align(a, b)), Some(1));
}

#[test]
fn short_pairs_allocate_only_their_runs() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for len in 1..=128 {
        let [a, b] =
            [len, rng.usize(1..=len)].map(|len| Vec::from_iter((0..len).map(|_| rng.u8(..9))));
        check(&a, &b);
        let wide = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|&byte| u32::from(byte) << 9));
        check(&wide(&a), &wide(&b));
        let text = |bytes: &[u8]| {
            let letters = bytes.iter().step_by(2).map(|&byte| char::from(0xE0 + byte));
            String::from_iter(letters)
        };
        check(&text(&a), &text(&b));
    }
}
