//! The time and peak memory of each entry point, at a usual size and at ten times it.
//!
//! Everything runs on a small stack and checks its answer.
//! `cargo bench --features serde --bench limits [-- FILTER]` prints a Markdown table.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use coverset::apt::{Apt, Example, Theory};
use coverset::concept::{Dialect, Framing, Keep, Obstacle};
use coverset::pattern::Pattern;
use coverset::similarity::Difference;
use coverset::taxonomy::Taxonomy;
use coverset::unit::Prototype;
use coverset::{Answer, Concept, Learner, Svs, mcs};
use fastrand::Rng;
use peak_alloc::PeakAlloc;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const STACK_LEN: usize = 128 << 10;

fn main() {
    println!("| Work | n | Time | At 10 n | Memory | At 10 n |\n|---|--:|--:|--:|--:|--:|");
    let thread = std::thread::Builder::new().stack_size(STACK_LEN);
    let rows = || [texts, concepts, exports, learners].map(|rows| rows());
    thread.spawn(rows).unwrap().join().unwrap();
}

fn texts() {
    row("`mcs::length`, n bytes", 10_000, |n| {
        let (a, b) = (word(n, 1), word(n, 2));
        move || (1..n).contains(&mcs::length(a.as_bytes(), b.as_bytes()))
    });
    row("`mcs::align`", 10_000, |n| {
        let (a, b) = (word(n, 1).into_bytes(), word(n, 2).into_bytes());
        let common = mcs::length(&*a, &*b);
        move || {
            mcs::align(&*a, &*b)
                .iter()
                .map(|run| run.len)
                .sum::<usize>()
                == common
        }
    });
    row("`Difference::between`", 10_000, |n| {
        let (a, b) = (word(n, 1), word(n, 2));
        move || Difference::between(&a, &b).percent() > 50
    });
    row("`Prototype::new`, `adjust`", 10_000, |n| {
        let (a, b) = (word(n, 1), word(n, 2));
        move || Prototype::new(&a).adjust(b.as_bytes()).concat() == b.as_bytes()
    });
    let merged = |n| Pattern::literal(word(n, 1)).generalize(&Pattern::literal(word(n, 2)));
    row("`Pattern::generalize`", 10_000, |n| {
        move || merged(n).tokens().len() > n / 10
    });
    row("`matches`, on that pattern", 10_000, |n| {
        let (pattern, text) = (merged(n), word(n, 1));
        move || pattern.matches(&text)
    });
    row("`subsumes`, on that pattern", 10_000, |n| {
        let pattern = merged(n);
        move || pattern.subsumes(&pattern)
    });
}

fn concepts() {
    row("Print and parse n patterns", 10_000, |n| {
        let concept = prefixes(n);
        move || concept.to_string().parse().as_ref() == Ok(&concept)
    });
    row("Save and load n patterns", 10_000, |n| {
        let concept = prefixes(n);
        move || reloaded(&concept) == concept
    });
    row("`compile` n prefixes", 10_000, |n| {
        let (concept, first) = (prefixes(n), path(0));
        move || concept.compile().matches(&first)
    });
    row("Match 10,000 paths with them", 10_000, |n| {
        let (matcher, paths) = (prefixes(n).compile(), paths(n + 5000).split_off(n - 5000));
        move || matcher.filter(&paths).count() == 5000
    });
    row("`filter_stream`, n lines", 100_000, |n| {
        let (matcher, input) = (concept("*.c").compile(), paths(n).join("\n"));
        move || {
            let (input, keep) = (input.as_bytes(), Keep::Selected);
            let count = matcher.filter_stream(input, io::sink(), Framing::Lines, keep);
            count.unwrap() == n as u64 / 2
        }
    });
}

fn exports() {
    let names = |n| Concept::new(paths(n).iter().map(Pattern::literal), []);
    row("`to_regex`, n names, `rust`", 1000, |n| {
        let concept = names(n);
        move || concept.to_regex(Dialect::Rust).unwrap().include.len() > n
    });
    row("The same, refused as too large", 50_000, |n| {
        let concept = names(n);
        move || *concept.to_regex(Dialect::Rust).unwrap_err().obstacle() == Obstacle::TooLarge
    });
    row("`to_globs`, n names", 10_000, |n| {
        let concept = names(n);
        move || concept.to_globs().unwrap().include.len() == n
    });
    row("`fit_globs`, n paths", 100_000, |n| {
        let (concept, paths) = (concept("*/<alnum+>.c"), paths(n));
        move || {
            concept
                .fit_globs(&paths)
                .unwrap()
                .rules
                .include
                .iter()
                .all(|glob| glob.ends_with("].c"))
        }
    });
}

fn learners() {
    let is_source = |path: &str| path.ends_with(".c");
    row("`Learner`, a whole run on n paths", 10_000, |n| {
        let paths = paths(n);
        move || {
            let mut learner = Learner::new(&paths).unwrap();
            learner.teach(&paths[0], Answer::Yes).unwrap();
            learner.run(&mut { is_source }).unwrap();
            learner.selected().count() == n / 2
        }
    });
    row("`Svs::decide`, n paths", 100_000, |n| {
        let paths = paths(n);
        move || {
            let mut svs = Svs::new(&paths[0]).unwrap();
            let mut decide = |path: &String| svs.decide(path, &mut { is_source }).unwrap();
            paths.iter().all(|path| decide(path).side().is_some())
        }
    });
    let taught = |items: &[String]| {
        let mut svs = Svs::new(&items[0]).unwrap();
        for (item, answer) in items.iter().zip([Answer::Yes, Answer::No].iter().cycle()) {
            svs.teach(item, *answer).unwrap();
        }
        svs
    };
    row("`Svs::teach`, 50 items of n bytes", 1600, |n| {
        let items: Vec<_> = (0..50).map(|seed| word(n, seed)).collect();
        move || taught(&items).answers().count() == 50
    });
    row("Save and load an `Svs` of n answers", 10_000, |n| {
        let svs = taught(&paths(n));
        move || reloaded(&svs).answers().eq(svs.answers())
    });
    let comb = |n: usize| {
        let level = |n: usize| [format!("c{}", n - 1), n.to_string()].map(|c| (c, format!("c{n}")));
        Taxonomy::from_pairs((1..n).flat_map(level)).unwrap()
    };
    row("Build, save and load a taxonomy n deep", 10_000, |n| {
        move || {
            let taxonomy = comb(n);
            reloaded(&taxonomy) == taxonomy
        }
    });
    row("`Apt`, a whole run up it", 10_000, |n| {
        let theory = Theory::new([("n", comb(n))]).unwrap();
        move || {
            let mut apt = Apt::new(theory.clone(), ["c0"]).unwrap();
            apt.run(&mut |_: &Example| true).unwrap();
            apt.answers().len() == n
        }
    });
}

/// Prints the best of three runs of the work that `set_up` returns, which says if it came out right.
fn row<W: Fn() -> bool>(name: &str, usual: usize, set_up: impl Fn(usize) -> W) {
    let mut filters = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    if filters.next().is_some_and(|filter| !name.contains(&filter)) {
        return;
    }
    let [small, large] = [usual, 10 * usual].map(|n| {
        let work = black_box(set_up(n));
        let runs = (0..3).map(|_| {
            HEAP.reset_peak_usage();
            let (held, start) = (HEAP.current_usage(), Instant::now());
            assert!(work(), "{name} is wrong at {n}");
            (start.elapsed(), HEAP.peak_usage() - held)
        });
        runs.min().unwrap()
    });
    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    let mb = |bytes: usize| bytes as f64 / 1e6;
    println!(
        "| {name} | {usual} | {:.2} | {:.2} | {:.2} | {:.2} |",
        ms(small.0),
        ms(large.0),
        mb(small.1),
        mb(large.1)
    );
}

fn word(len: usize, seed: usize) -> String {
    let mut rng = Rng::with_seed(seed as u64);
    (0..len).map(|_| rng.alphanumeric()).collect()
}

/// Every other path is a source.
fn path(n: usize) -> String {
    format!("dir{}/{}.{}", n % 7, word(10, n), ["c", "o"][n % 2])
}

fn paths(count: usize) -> Vec<String> {
    (0..count).map(path).collect()
}

fn concept(source: &str) -> Concept {
    source.parse().unwrap()
}

fn prefixes(count: usize) -> Concept {
    concept(&(paths(count).join("* or ") + "*"))
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}
