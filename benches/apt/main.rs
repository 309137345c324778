//! How many questions APT asks, and how long each takes. Every result is checked.
//!
//! `cargo bench --bench apt -- [questions] [speed]`. Set `COVERSET_TAXONOMIES` to add the real
//! taxonomies that `docs/benchmarks/apt.md` describes.

mod questions;
mod real;
mod speed;
#[path = "../../tests/apt/world.rs"]
mod world;

fn main() {
    let parts: Vec<_> = std::env::args()
        .skip(1)
        .filter(|a| !a.starts_with('-'))
        .collect();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|p| p == part);
    if is_wanted("questions") {
        questions::report();
    }
    if is_wanted("speed") {
        // A small stack shows that nothing recurses.
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        thread.spawn(speed::report).unwrap().join().unwrap();
    }
}
