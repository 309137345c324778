//! How long the algebra takes, on rules of usual terms and on a pathological pair.
//!
//! `cargo bench --bench algebra` prints a Markdown table. Each answer is checked.

use std::time::{Duration, Instant};

use coverset::Concept;
use coverset::concept::AlgebraError;
use coverset::pattern::Pattern;
use fastrand::Rng;

const RULES: usize = 30;

const PATH_SHAPES: &[&str] = &[
    "*.E",
    "*.E",
    "*.{E,E}",
    "W/*",
    "W/*",
    "**/W/*",
    "**/W/*.E",
    "W/*.E",
    "**/W_*",
    "*W*",
    "W/W.E",
    "W/<[^/]*>",
    "*-<digit+>.E",
    "*<anycase:W>*",
];
const LOG_SHAPES: &[&str] = &[
    "* W *",
    "* W *",
    "*W*W*",
    "W: *",
    "* W=<400..> *",
    "* W=<0.4..>*",
    "* W <digit+>",
];
const WORDS: &[&str] = &[
    "api", "build", "cache", "client", "config", "core", "données", "docs", "event", "index",
    "model", "net", "parser", "query", "server", "src", "store", "tests", "token", "vendor",
];
const EXTENSIONS: &[&str] = &[
    "c", "h", "rs", "py", "js", "md", "o", "json", "toml", "png", "log",
];

/// Three in five terms take items in, and a third layer has one in ten.
fn rule(rng: &mut Rng, shapes: &[&str], terms: usize) -> Concept {
    let mut term = || {
        let fill = |c| match c {
            'W' => rng.choice(WORDS).unwrap().to_string(),
            'E' => rng.choice(EXTENSIONS).unwrap().to_string(),
            _ => c.to_string(),
        };
        let shape = shapes[fastrand::usize(..shapes.len())];
        shape
            .chars()
            .map(fill)
            .collect::<String>()
            .parse::<Pattern>()
            .unwrap()
    };
    let (first, third) = (terms * 3 / 5, terms / 10);
    Concept::from_layers(
        [first, terms - first - third, third].map(|len| (0..len).map(|_| term()).collect()),
    )
}

/// The same rule with no term spelt the same, so that only the search can tell.
fn respelt(rule: &Concept) -> Concept {
    let respell = |pattern: &Pattern| format!("{{}}{pattern}{{}}").parse().unwrap();
    Concept::from_layers(
        rule.layers()
            .iter()
            .map(|layer| layer.iter().rev().map(respell).collect()),
    )
}

fn timed<T>(work: impl Fn() -> T) -> (Duration, T) {
    let run = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed(), result)
    };
    (0..3).map(run).min_by_key(|&(time, _)| time).unwrap()
}

/// The times to compare with an edit, to compare with a respelling, to simplify and to intersect.
fn times(rule: &Concept, other: &Concept) -> [Duration; 4] {
    let mut layers = rule.layers().to_vec();
    layers[0][0] = other.include()[0].clone();
    let (edited, respelt) = (Concept::from_layers(layers), respelt(rule));

    let (edit, comparison) = timed(|| rule.compare(&edited).unwrap());
    for item in comparison.only_first.iter().chain(&comparison.only_second) {
        assert_ne!(rule.matches(item), edited.matches(item));
    }
    let (same, comparison) = timed(|| rule.compare(&respelt).unwrap());
    assert!(comparison.is_equivalent());
    let (simplifying, simple) = timed(|| rule.simplified());
    assert!(simple.compare(rule).unwrap().is_equivalent());
    let (intersecting, both) = timed(|| rule.intersection(other).unwrap());
    assert!(
        both.witness()
            .unwrap()
            .is_none_or(|item| rule.matches(&item) && other.matches(&item))
    );
    [edit, same, simplifying, intersecting]
}

fn main() {
    fastrand::seed(1);
    println!(
        "| Rules | Terms | `compare`, one edit | `compare`, all respelt | `simplified` | `intersection` |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, shapes) in [("Paths", PATH_SHAPES), ("Logs", LOG_SHAPES)] {
        for terms in [3, 10, 20] {
            let mut rng = Rng::with_seed(1);
            let mut rule = || rule(&mut rng, shapes, terms);
            let all = Vec::from_iter((0..RULES).map(|_| times(&rule(), &rule())));
            let cells = [0, 1, 2, 3].map(|column| {
                let mut times =
                    Vec::from_iter(all.iter().map(|times| times[column].as_secs_f64() * 1e3));
                times.sort_by(f64::total_cmp);
                format!("{:.2}; {:.2}", times[RULES / 2], times[RULES - 1])
            });
            println!("| {name} | {terms} | {} |", cells.join(" | "));
        }
    }

    let tail = "?".repeat(40);
    let [a, b] = [format!("*?{tail}"), format!("*a{tail} or *[^a]{tail}")]
        .map(|rule| rule.parse::<Concept>().unwrap());
    let (time, outcome) = timed(|| a.compare(&b));
    assert_eq!(outcome, Err(AlgebraError::TooIntricate));
    println!(
        "\nThe pathological pair is refused in {} ms.",
        time.as_millis()
    );
}
