//! Bulk matching of a million paths and a million log lines, beside `regex` and `globset` given the
//! exported rule. Every contender must select as many items as the uncompiled concept does.
//!
//! `cargo bench --features rayon --bench matching [-- FILTER]` prints a Markdown table.

#[path = "../tests/concept/peers.rs"]
mod peers;

use std::collections::HashSet;
use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use coverset::Concept;
use coverset::concept::{Dialect, Framing, Keep};
use coverset::pattern::{Pattern, Token};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

const ITEMS: usize = 1_000_000;
const ROUNDS: usize = 5;

const PATH_RULES: &[&str] = &[
    "*.rs",
    "src/*",
    "*.c or *.h, except vendor/*",
    "*.c or *.h or *.py or *.js or *.md or *.toml or *.png or *.o",
    "*.md, except docs/*, plus **/README.md",
    "src/*.py",
    "**/Makefile",
    "*parser*",
    "*/tests/*",
    "**/test_*",
    "*cache* or *socket* or *token*",
    "*<anycase:readme>*",
    "src/<[^/]*>",
    "*_<digit+>.<lower+>",
    "<letter+>-*",
    "base name: <lower+>_<digit+>.py",
];

const LOG_RULES: &[&str] = &[
    "2026-03-07*",
    "*timeout",
    "*ERROR*",
    "*user=*",
    r#""* ERROR *timeout*""#,
    "*ERROR* or *WARN*, except *cache*",
    "*status=5<digit><digit>*",
    r#""* <digit><digit><digit><digit>ms*""#,
    r#""*user=<upper><lower+> *""#,
    "field 2: ERROR",
    r#""* status=<400..> *""#,
    "*ERROR* and *timeout*",
];

const WORDS: &[&str] = &[
    "api", "buffer", "cache", "client", "config", "core", "données", "engine", "event", "index",
    "layout", "model", "net", "parser", "query", "render", "server", "socket", "store", "stream",
    "tests", "token", "util", "view", "worker",
];

fn pick<'w>(rng: &mut Rng, words: &[&'w str]) -> &'w str {
    words[rng.usize(..words.len())]
}

fn path(rng: &mut Rng) -> String {
    let tops = [
        "src",
        "src",
        "lib",
        "docs",
        "vendor",
        "build",
        "third-party",
        "tools",
        "журнал",
    ];
    let extensions = [
        "c", "h", "rs", "py", "js", "md", "o", "json", "toml", "png", "txt", "html",
    ];
    let mut path = pick(rng, &tops).to_owned();
    for _ in 0..rng.usize(..5) {
        path = format!("{path}/{}", pick(rng, WORDS));
    }
    let (word, extension) = (pick(rng, WORDS), pick(rng, &extensions));
    match rng.u8(..20) {
        0 => format!(
            "{path}/{}",
            pick(rng, &["Makefile", "README.md", "LICENSE"])
        ),
        1..3 => format!("{path}/test_{word}.{extension}"),
        3..7 => format!("{path}/{word}_{}.{extension}", rng.u16(..1000)),
        _ => format!("{path}/{word}.{extension}"),
    }
}

fn log_line(rng: &mut Rng) -> String {
    let level = match rng.u8(..100) {
        0..2 => "ERROR",
        2..10 => "WARN",
        10..40 => "DEBUG",
        _ => "INFO",
    };
    format!(
        "2026-03-{:02}T{:02}:{:02}:{:02}Z {level} {}::{} user={} status={} in {}ms: {} {}",
        rng.u8(1..=28),
        rng.u8(..24),
        rng.u8(..60),
        rng.u8(..60),
        pick(rng, WORDS),
        pick(rng, WORDS),
        pick(
            rng,
            &["admin", "guest", "Backup", "cron", "Élan", "deploy7"]
        ),
        pick(
            rng,
            &["200", "200", "200", "200", "201", "301", "404", "503"]
        ),
        rng.u16(..1100),
        pick(rng, WORDS),
        pick(
            rng,
            &[
                "opened",
                "closed",
                "request done",
                "timeout",
                "will retry",
                "flushed"
            ]
        ),
    )
}

/// Counts the selected items.
type Contender<'c> = Box<dyn Fn() -> usize + 'c>;

fn counting<'c>(items: &'c [&str], selects: impl Fn(&str) -> bool + 'c) -> Contender<'c> {
    Box::new(move || black_box(items).iter().filter(|item| selects(item)).count())
}

fn compare(name: &str, concept: &Concept, input: &str, items: &[&str], expected: usize) {
    let matcher = concept.compile();
    let regex = concept
        .to_regex(Dialect::Rust)
        .map(|export| peers::regex(&export));
    let globset = concept.to_globs().map(|export| peers::globset(&export));
    let [one, two] =
        [1, 2].map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    let select = || matcher.select(items).len();
    let stream = || {
        let count =
            matcher.filter_stream(input.as_bytes(), io::sink(), Framing::Lines, Keep::Selected);
        count.unwrap() as usize
    };
    let contenders = [
        Some(counting(items, |item| matcher.matches(item))),
        regex.ok().map(|selects| counting(items, selects)),
        globset
            .ok()
            .map(|selects| counting(items, move |item| selects(item.as_bytes()))),
        Some(Box::new(|| one.install(select))),
        Some(Box::new(|| two.install(select))),
        Some(Box::new(|| one.install(stream))),
        Some(Box::new(|| two.install(stream))),
    ];
    // Taking turns spreads the machine's noise evenly.
    let mut best = [None::<Duration>; 7];
    for _ in 0..ROUNDS {
        for (contender, best) in contenders.iter().zip(&mut best) {
            let Some(contender) = contender else { continue };
            let start = Instant::now();
            assert_eq!(contender(), expected, "{name}");
            *best = best.iter().copied().chain([start.elapsed()]).min();
        }
    }
    let peer = best[1..3].iter().flatten().min().unwrap();
    let ratio = peer.div_duration_f64(best[0].unwrap());
    let [shared, stream_shared] =
        [3, 5].map(|at| best[at].unwrap().div_duration_f64(best[at + 1].unwrap()));
    let [ours, regex, globset, _, _, stream, _] = best.map(|time| {
        time.map_or("refused".into(), |time| {
            format!("{:.1}", time.as_secs_f64() * 1e3)
        })
    });
    let share = 100.0 * expected as f64 / ITEMS as f64;
    println!(
        "| {name} | {share:.1}% | {ours} | {regex} | {globset} | {ratio:.1}x | {shared:.2}x | {stream} | {stream_shared:.2}x |"
    );
}

fn main() {
    let filter = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    for (title, item, rules) in [
        ("Paths", path as fn(&mut Rng) -> String, PATH_RULES),
        ("Log lines", log_line, LOG_RULES),
    ] {
        let mut rng = Rng::with_seed(1);
        let input: String = (0..ITEMS).map(|_| item(&mut rng) + "\n").collect();
        let items: Vec<_> = input.lines().collect();
        println!(
            "\n| {title} ({} MB) | Selected | `Matcher` | `regex` | `globset` | Speed-up | 2 threads | Stream | 2 threads |",
            input.len() / 1_000_000
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
        for rule in rules.iter().filter(|rule| rule.contains(&filter)) {
            let concept: Concept = rule.parse().unwrap();
            let expected = items.iter().filter(|item| concept.matches(item)).count();
            compare(&format!("`{rule}`"), &concept, &input, &items, expected);
        }
        if filter.is_empty() {
            let prefixes = items[..200].iter().map(|item| {
                let head: String = item.chars().take(16).collect();
                Pattern::new([Token::Literal(head.into()), Token::ANYTHING])
            });
            let concept = Concept::new(prefixes, []);
            let expected = items.iter().filter(|item| concept.matches(item)).count();
            compare("200 prefixes", &concept, &input, &items, expected);

            let names: HashSet<_> = items[..2000].iter().collect();
            let concept = Concept::new(items[..2000].iter().map(Pattern::literal), []);
            let expected = items.iter().filter(|item| names.contains(item)).count();
            compare("2,000 exact items", &concept, &input, &items, expected);
        }
    }
}
