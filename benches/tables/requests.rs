//! A made-up log of requests, with 20 columns.

use std::fmt::Write;

use coverset::table::Format;
use fastrand::Rng;

const NAMES: [&str; 20] = [
    "id", "at", "method", "path", "status", "seconds", "bytes", "client", "country", "agent",
    "version", "cached", "user", "region", "host", "port", "retries", "score", "tier", "note",
];

/// The same `rows` on every call. One in 20 has a note, which CSV must quote.
pub(crate) fn write(format: Format, rows: usize) -> String {
    let is_json = format == Format::JsonLines;
    let mut file = if is_json {
        String::new()
    } else {
        NAMES.join(",") + "\n"
    };
    let mut rng = Rng::with_seed(1);
    for id in 0..rows {
        for (at, (name, cell)) in NAMES.iter().zip(row(id, &mut rng)).enumerate() {
            let is_bare = cell.parse::<f64>().is_ok() || cell.parse::<bool>().is_ok();
            match (is_json, at) {
                (true, 0) => write!(file, "{{\"{name}\":{cell}"),
                (true, _) if is_bare => write!(file, ",\"{name}\":{cell}"),
                (true, _) if cell.is_empty() => write!(file, ",\"{name}\":null"),
                (true, _) => write!(file, ",\"{name}\":\"{cell}\""),
                (false, 0) => write!(file, "{cell}"),
                (false, _) if cell.contains(',') => write!(file, ",\"{cell}\""),
                (false, _) => write!(file, ",{cell}"),
            }
            .unwrap();
        }
        file += if is_json { "}\n" } else { "\n" };
    }
    file
}

fn row(id: usize, rng: &mut Rng) -> [String; 20] {
    // The first choice is the likeliest, and the last the rarest.
    let mut skewed = |choices: &str| {
        let choices: Vec<_> = choices.split(' ').collect();
        choices[(rng.f64().powi(3) * choices.len() as f64) as usize].to_owned()
    };
    let [
        method,
        root,
        leaf,
        status,
        country,
        agent,
        cached,
        region,
        port,
        retries,
        tier,
    ] = [
        "GET POST PUT DELETE",
        "api static shop admin health",
        "users items orders cart search login",
        "200 200 304 302 404 403 500 503",
        "US DE IN BR JP FR GB NG CA AU",
        "firefox chrome safari curl bot",
        "false true",
        "eu-west us-east us-west ap-south",
        "443 80 8080",
        "0 0 1 2 3",
        "free team pro",
    ]
    .map(&mut skewed);
    let (month, day, hour) = (rng.u8(1..=12), rng.u8(1..=28), rng.u8(..24));
    [
        id.to_string(),
        format!(
            "2024-{month:02}-{day:02}T{hour:02}:{:02}:{:02}",
            rng.u8(..60),
            rng.u8(..60)
        ),
        method,
        format!("/{root}/{leaf}/{}", rng.u32(..5000)),
        status,
        format!("{:.3}", rng.f64().powi(4) * 2.0),
        rng.u32(..200_000).to_string(),
        format!("10.{}.{}.{}", rng.u8(..4), rng.u8(..), rng.u8(..)),
        country,
        agent,
        format!("{}.{}.{}", rng.u8(1..4), rng.u8(..12), rng.u8(..5)),
        cached,
        format!("u{}", rng.u32(..50_000)),
        region,
        format!("web-{}", rng.u8(..40)),
        port,
        retries,
        format!("{:.2}", rng.f64()),
        tier,
        if rng.u8(..20) == 0 {
            "slow, retried"
        } else {
            ""
        }
        .into(),
    ]
}
