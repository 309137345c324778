//! How long `Learner` takes for a question, and how much memory, as the pool grows.
//!
//! Each row learns a concept to its own stop and checks the selection. A question's time is that of
//! recording the last answer and choosing the next item. `cargo bench --bench scale [-- FILTER]`
//! prints a Markdown table.

use std::alloc::System;
use std::time::{Duration, Instant};

use coverset::{Answer, Learner};
use fastrand::Rng;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Case = (&'static str, fn() -> Vec<String>, fn(&str) -> bool);

fn main() {
    let sources =
        |path: &str| (path.ends_with(".c") || path.ends_with(".h")) && !path.starts_with("vendor/");
    let errors = |line: &str| line.contains(" ERROR ");
    let cases: [Case; 10] = [
        ("1,000 paths", || paths(1_000), sources),
        ("10,000 paths", || paths(10_000), sources),
        ("1,000,000 paths", || paths(1_000_000), sources),
        ("10,000 log lines", || log(10_000), errors),
        ("100,000 log lines", || log(100_000), errors),
        ("1,000,000 log lines", || log(1_000_000), errors),
        (
            "20 lines in 1,000,000",
            || log(1_000_000),
            |line| line.contains("overheated"),
        ),
        (
            "1,000 paths, 5 of 1 MB",
            || with_giants(paths(1_000)),
            sources,
        ),
        (
            "2,000 lines of 10 kB",
            || {
                log(2_000)
                    .iter()
                    .map(|line| line.repeat(10_000 / line.len()))
                    .collect()
            },
            errors,
        ),
        (
            "1,000 paths, 500 random answers",
            || paths(1_000),
            |path| path.bytes().map(u32::from).sum::<u32>() % 2 == 0,
        ),
    ];
    let filter = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    println!(
        "| Pool | First question | Later: median | Worst | `counts` | Outline | Questions | Wrong | Memory held |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (name, items, belongs) in cases.into_iter().filter(|case| case.0.contains(&filter)) {
        measure(
            name,
            &items(),
            belongs,
            if name.contains("random") { 500 } else { 0 },
        );
    }
}

fn measure(name: &str, items: &[String], belongs: fn(&str) -> bool, at_least: usize) {
    let example = items
        .iter()
        .rfind(|item| belongs(item))
        .expect("the concept has a member");
    let heap = Region::new(ALLOCATOR);
    let start = Instant::now();
    let mut learner = Learner::new(items).expect("the pool is within the limits");
    learner
        .teach(example, Answer::Yes)
        .expect("it is the first answer");
    let mut question = learner.next_question();
    let first = start.elapsed();

    let mut later = Vec::new();
    while let Some(asked) =
        question.filter(|_| !learner.is_settled() && at_least == 0 || later.len() < at_least)
    {
        let start = Instant::now();
        learner
            .answer(asked.index(), belongs(&items[asked.index()]).into())
            .expect("nothing is asked twice");
        question = learner.next_question();
        later.push(start.elapsed());
    }
    later.sort_unstable();
    let start = Instant::now();
    let counts = learner.counts();
    let counting = start.elapsed();
    let start = Instant::now();
    assert_eq!(learner.outline(40).len(), 40);
    let outlining = start.elapsed();
    let held = heap.change().bytes_allocated - heap.change().bytes_deallocated;

    assert!(
        learner
            .transcript()
            .answers()
            .all(|(text, answer)| Answer::from(learner.concept().matches(text)) == answer)
    );
    let hits = learner.selected().filter(|(_, item)| belongs(item)).count();
    let wrong = counts.selected + items.iter().filter(|item| belongs(item)).count() - 2 * hits;
    assert!(
        wrong == 0 || at_least > 0,
        "{name}: {} has {wrong} wrong",
        learner.concept()
    );

    let ms = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3);
    println!(
        "| {name} | {} | {} | {} | {} | {} | {} | {wrong} | {:.1} MB |",
        ms(first),
        ms(later[later.len() / 2]),
        ms(later[later.len() - 1]),
        ms(counting),
        ms(outlining),
        later.len(),
        held as f64 / 1e6,
    );
}

/// Made-up words, the early ones far more common than the late ones.
fn word(rng: &mut Rng) -> String {
    let mut letters = Rng::with_seed(3000_f64.powf(rng.f64()) as u64);
    (0..letters.usize(3..10))
        .map(|_| letters.lowercase())
        .collect()
}

fn paths(count: usize) -> Vec<String> {
    const TOP: [&str; 6] = ["src", "lib", "tests", "docs", "vendor", "tools"];
    const EXTENSIONS: [&str; 8] = ["c", "h", "py", "md", "json", "o", "txt", "png"];
    let rng = &mut Rng::with_seed(1);
    let directories: Vec<String> = (0..count / 8)
        .map(|_| {
            (0..rng.usize(..4)).fold(TOP[rng.usize(..TOP.len())].into(), |path: String, _| {
                path + "/" + &word(rng)
            })
        })
        .collect();
    let mut path = || {
        let (directory, extension) = (
            &directories[rng.usize(..directories.len())],
            EXTENSIONS[rng.usize(..EXTENSIONS.len())],
        );
        format!("{directory}/{}_{}.{extension}", word(rng), word(rng))
    };
    (0..count).map(|_| path()).collect()
}

/// Lines from 200 templates, with times, numbers and identifiers, and 20 lines like no other.
fn log(count: usize) -> Vec<String> {
    const LEVELS: [&str; 6] = ["INFO", "INFO", "INFO", "DEBUG", "WARN", "ERROR"];
    let rng = &mut Rng::with_seed(2);
    let templates: Vec<String> = (0..200)
        .map(|_| {
            let head = format!(
                "{} [{}.{}]",
                LEVELS[rng.usize(..LEVELS.len())],
                word(rng),
                word(rng)
            );
            (0..rng.usize(3..8)).fold(head, |line, _| line + " " + &word(rng))
        })
        .collect();
    let line = |number: usize| {
        let message = match number % (count / 20) {
            77 => "WARN [sensor.board] chassis overheated",
            _ => &templates[200_f64.powf(rng.f64()) as usize - 1],
        };
        let (hour, minute, second) = (number / 45_000, number / 750 % 60, number / 13 % 60);
        format!(
            "2026-03-07 {hour:02}:{minute:02}:{second:02}.{:03} {message} id={:08x} took {}ms",
            rng.u16(..1000),
            rng.u32(..),
            rng.u16(..5000)
        )
    };
    (0..count).map(line).collect()
}

fn with_giants(mut paths: Vec<String>) -> Vec<String> {
    for path in &mut paths[995..] {
        *path = path.repeat(1_000_000 / path.len());
    }
    paths
}
