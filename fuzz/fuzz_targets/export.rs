//! Any concept that parses prints back, and its matcher and exports agree with it.

#![no_main]

#[path = "../../tests/concept/check.rs"]
#[expect(dead_code, reason = "the `import` target runs the other checks")]
mod check;

use coverset::Concept;

/// Neither UTF-8 nor special to any engine, so it takes little away from the items.
const SEPARATOR: u8 = 0xF8;

// The input is a concept and then items, so that the fuzzer can copy text from one to the others.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pieces = bytes.split(|&byte| byte == SEPARATOR);
    let source = String::from_utf8_lossy(pieces.next().unwrap_or_default());
    let Ok(concept) = source.parse::<Concept>() else {
        return;
    };
    assert_eq!(concept.to_string().parse().as_ref(), Ok(&concept));
    let items: Vec<_> = pieces.chain([source.as_bytes()]).map(Vec::from).collect();
    check::everything(&concept, &items);
    // Only git can say what the lines select: `tests/conformance.rs` asks it.
    if let Ok(fitted) = concept.fit_gitignore(&items[..items.len() - 1]) {
        let is_one_line = |line: &String| !line.is_empty() && !line.contains(['\n', '\0']);
        assert!(fitted.rules.iter().all(is_one_line), "{fitted:?}");
    }
});
