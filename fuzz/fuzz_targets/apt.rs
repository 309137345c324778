//! APT under arbitrary theories, answers and edits.

#![no_main]

#[path = "../../tests/apt/script.rs"]
mod script;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| script::check(bytes));
