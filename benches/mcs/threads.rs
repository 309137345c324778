//! The calls that use threads, on two beside one.

use std::hint::black_box;
use std::time::Instant;

use coverset::mcs::Collection;
use fastrand::Rng;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::{ROUNDS, real, show_time};

/// Times `job`, which gives a digest of its answers. On one thread, it may take another way.
fn race(name: &str, job: impl Fn(usize) -> usize + Sync) {
    let pools = [1, 2].map(|threads| {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads")
    });
    let (mut nanos, expected) = ([f64::MAX; 2], job(1));
    for _ in 0..ROUNDS {
        for (pool, nanos) in pools.iter().zip(&mut nanos) {
            let start = Instant::now();
            assert_eq!(
                pool.install(|| job(pool.current_num_threads())),
                expected,
                "{name}"
            );
            *nanos = nanos.min(start.elapsed().as_nanos() as f64);
        }
    }
    let [one, two] = nanos;
    println!(
        "| {name} | {} | {} | **{:.2}x** |",
        show_time(one),
        show_time(two),
        one / two
    );
}

pub(crate) fn compare() {
    println!("| Call | 1 thread | 2 threads | Ratio |\n|---|--:|--:|--:|");
    let [names, paths, _] = real::strings();
    let digest = |row: Vec<usize>| black_box(row).iter().step_by(64).sum::<usize>();
    for (kind, pool, few, many) in [
        ("names", names, 10_000, 1_000_000),
        ("paths", paths, 2000, 100_000),
    ] {
        let rng = &mut Rng::with_seed(1);
        let mut draw =
            |_| Vec::from_iter(pool[rng.usize(..pool.len())].iter().map(|&code| code as u8));
        let items = Vec::from_iter((0..many).map(&mut draw));
        let queries = Vec::from_iter((0..16).map(draw));

        let collection = Collection::new(&items[..few]);
        race(
            &format!("all pairs of {few} {kind}"),
            |threads| match threads {
                1 => collection.all_pairs().map(digest).sum(),
                _ => collection.par_all_pairs().map(digest).sum(),
            },
        );
        let collection = Collection::new(&items);
        race(&format!("`lengths`, 16 queries, {many} {kind}"), |_| {
            queries
                .iter()
                .map(|query| digest(collection.lengths(query)))
                .sum()
        });
        race(
            &format!("`nearest_by_ratio`, 16 queries, {many} {kind}"),
            |_| {
                let found = queries
                    .iter()
                    .flat_map(|query| collection.nearest_by_ratio(query, 10, 0.0));
                found.map(|neighbor| neighbor.index).sum()
            },
        );
    }
}
