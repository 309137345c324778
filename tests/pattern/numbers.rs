//! Decimals and ranges of numbers, against integer arithmetic.

use std::ops::{Bound, RangeBounds};

use coverset::pattern::{Decimal, NumberRange, Pattern, Token};
use proptest::prelude::*;

use crate::{checks, pattern, strategy};

/// Few digits, so that numerals and bounds often meet.
const NUMERAL: &str = r"-?[0019]{1,3}(\.[0019]{1,3})?";

fn numeral() -> impl Strategy<Value = String> {
    prop_oneof![4 => NUMERAL, 1 => r"-?[0-9]{1,4}(\.[0-9]{1,3})?"]
}

fn thousandths(numeral: &str) -> i64 {
    let (whole, fraction) = numeral.split_once('.').unwrap_or((numeral, ""));
    format!("{whole}{fraction:0<3}").parse().unwrap()
}

proptest! {
    #![proptest_config(strategy::config(1000))]

    #[test]
    fn decimals_compare_by_value(a in numeral(), b in numeral()) {
        let (x, y): (Decimal, Decimal) = (a.parse()?, b.parse()?);
        prop_assert_eq!(x.cmp(&y), thousandths(&a).cmp(&thousandths(&b)));
        prop_assert_eq!(x == y, thousandths(&a) == thousandths(&b));
        prop_assert_eq!(x.to_string().parse(), Ok(x));
    }

    #[test]
    fn a_range_matches_the_numerals_whose_value_it_holds(
        bounds in any::<[Bound<()>; 2]>(),
        mut ends in [numeral(), numeral()],
        is_whole: bool,
        numerals in prop::collection::vec(numeral(), 60),
    ) {
        ends.sort_by_key(|end| thousandths(end));
        let [start, end] = [0, 1].map(|at| bounds[at].map(|()| &*ends[at]));
        let decimal = |text: &str| text.parse::<Decimal>().unwrap();
        let new = if is_whole { NumberRange::whole } else { NumberRange::decimal };
        let range = new((start.map(decimal), end.map(decimal))).unwrap();
        let pattern = Pattern::new([Token::Number(range)]);
        checks::round_trip(&pattern);

        let values = (start.map(thousandths), end.map(thousandths));
        for numeral in numerals.iter().chain(&ends) {
            let expected = values.contains(&thousandths(numeral)) && !(is_whole && numeral.contains('.'));
            prop_assert_eq!(pattern.matches(numeral), expected, "{} on {}", pattern, numeral);
        }
    }
}

#[test]
fn only_plain_digits_are_a_number() {
    for text in [
        "", "-", ".5", "5.", "+5", "1e3", "1,000", "1.2.3", " 5", "٥",
    ] {
        assert!(text.parse::<Decimal>().is_err(), "{text}");
        assert!(!pattern("<decimal>").matches(text), "{text}");
    }
}

#[test]
fn long_numbers_are_exact() {
    let ids = pattern("<18446744073709551614<..>");
    assert!(ids.matches(u64::MAX.to_string()) && !ids.matches((u64::MAX - 1).to_string()));
    let digits = "9".repeat(200_000);
    assert!(ids.matches(&digits) && !pattern("*<5..>x*").matches(&digits));
    assert!(Decimal::from(u128::MAX) < digits.parse().unwrap());
}

#[test]
fn context_tells_a_fraction_from_a_whole_number() {
    let (whole, decimal) = (pattern("*=<400..> *"), pattern("*=<..<0.5> *"));
    assert!(whole.matches("t=412 s") && !whole.matches("t=0.412 s"));
    assert!(decimal.matches("t=0.412 s") && !decimal.matches("t=412 s"));
}

#[test]
fn malformed_ranges_say_what_and_where() {
    for (source, message) in [
        ("<5..3>", "the range ends before it starts, at byte 1"),
        ("<5..<>", "expected a number, at byte 5"),
        (
            "<1-5>",
            "expected a number, such as `12` or `-0.5`, at byte 1",
        ),
        (
            "a<3",
            r"expected `..`, as in `<400..499>` (write `\<` for a plain `<`), at byte 3",
        ),
        (
            &format!("<..{}>", "1".repeat(41)),
            "the number has more than 40 digits, at byte 3",
        ),
    ] {
        assert_eq!(source.parse::<Pattern>().unwrap_err().to_string(), message);
    }
}

#[test]
fn ranges_generalize_and_subsume() {
    let merged = pattern("t=<1..5>s").generalize(&pattern("t=<2.5..<9.0>s"));
    assert_eq!(merged.to_string(), "t=<1.0..<9.0>s");
    for narrow in ["t=<2..3>s", "t=8.99s", "t=[2-7]s"] {
        assert!(merged.subsumes(&pattern(narrow)), "{narrow}");
    }
    assert!(!merged.subsumes(&pattern("t=<2..9>s")));
    assert!(pattern("<digit+>").subsumes(&pattern("<1..>")));
}

#[test]
fn all_but_the_wildcards_is_highlighted() {
    for (source, text, shown) in [
        ("*<0.4..>*", "in 12.75 s", &["12.75"][..]),
        ("*a*", "banana", &["a"]),
        ("**/test_<[^/]*>.{c,cc}*", "é/test_a.cc", &["test_", ".cc"]),
        ("v<digit+>*", "v120b", &["v120"]),
        ("*disk*<and>*ERROR*", "ERROR on disk", &["ERROR", "disk"]),
        ("*", "a", &[]),
    ] {
        let ranges = pattern(source).matched_ranges(text).unwrap();
        assert_eq!(
            Vec::from_iter(ranges.into_iter().map(|range| &text[range])),
            shown
        );
    }
}
