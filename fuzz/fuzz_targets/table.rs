//! Any filter that parses prints back, and selects the same rows of any file whole or streamed.

#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/table/checks.rs"]
mod checks;

use coverset::table::{Filter, Format};

// The input is a filter on its first line and then a file, so that names can be copied between them.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pieces = bytes.splitn(2, |&byte| byte == b'\n');
    let source = String::from_utf8_lossy(pieces.next().unwrap_or_default());
    let filter: Filter = source
        .parse()
        .or_else(|_| "a > 1 or b is *c".parse())
        .unwrap();
    checks::round_trips(&filter);
    let file = pieces.next().unwrap_or_default();
    for format in [Format::Csv, Format::Tsv, Format::JsonLines] {
        checks::streams_agree(&filter, format, file);
    }
});
