//! Whatever imports as a `.gitignore` or as globs prints, compiles and exports with its meaning.

#![no_main]

#[path = "../../tests/concept/check.rs"]
#[expect(
    dead_code,
    reason = "the other checks are for concepts that were parsed"
)]
mod check;

/// Neither UTF-8 nor special to any format, so it takes little away from the file.
const SEPARATOR: u8 = 0xF8;

// The input is a file and then paths, so that the fuzzer can copy text from one to the others.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pieces = bytes.split(|&byte| byte == SEPARATOR);
    let file = pieces.next().unwrap_or_default();
    check::imports(file, &pieces.map(Vec::from).collect::<Vec<_>>());
});
