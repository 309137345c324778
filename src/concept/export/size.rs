//! Whether an engine has room for a regex.

use regex_automata::meta;
use regex_automata::util::syntax;

use crate::concept::part::Part;

/// The default `size_limit` of the `regex` crate.
const RUST_SIZE_LIMIT: usize = 10 << 20;
/// The greatest weight of a regex that is compiled to see whether it fits. Plain text stops fitting
/// at about a third of this, and parsing takes a hundred bytes for each unit.
const RUST_WEIGHT_LIMIT: usize = 1 << 20;
/// The most bytes that PCRE2, as usually built, compiles a regex to.
const PCRE_SIZE_LIMIT: usize = 65_535;

/// Whether the `regex` crate compiles `regex`, for `str` if `utf8` and otherwise for bytes.
pub(super) fn fits_rust(regex: &str, utf8: bool) -> bool {
    let weight = regex.len() + 8 * regex.matches(['*', '(']).count();
    weight <= RUST_WEIGHT_LIMIT
        && meta::Builder::new()
            .configure(meta::Config::new().nfa_size_limit(Some(RUST_SIZE_LIMIT)))
            .syntax(syntax::Config::new().utf8(utf8))
            .build(regex)
            .is_ok()
}

/// Whether PCRE2 surely compiles `regex`. It copies the `lead` for each field before `part`.
pub(super) fn fits_pcre(regex: &str, lead: &str, part: Part) -> bool {
    let size = |regex: &str| -> usize {
        let cost = |c: char| match c {
            '[' => 40,
            '(' => 8,
            '|' => 3,
            _ => c.len_utf8() + 1,
        };
        // An escape such as `\x{300}` has six signs or more, and takes five bytes at most.
        regex.chars().map(cost).sum::<usize>() - 7 * regex.matches(r"\x{").count()
    };
    let copies = match part {
        Part::Fields(fields) => (fields.first - 1) * regex.matches(lead).count(),
        _ => 0,
    };
    size(regex) + copies * size(lead) < PCRE_SIZE_LIMIT
}
