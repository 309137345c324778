//! Bulk matching, on slices and on streams.

use std::io::{self, Read};

use coverset::Concept;
use coverset::concept::{Framing, Keep, Matcher, StreamError};
use coverset::pattern::Pattern;
use proptest::prelude::*;

use crate::check::{filter, reference};
use crate::{check, concept, generate, seeded};

/// Gives at most `step` bytes a call, and is interrupted before each.
struct Trickle<'b> {
    rest: &'b [u8],
    step: usize,
    interrupted: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.rest.by_ref().take(self.step as u64).read(buffer)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_matcher_agrees_with_its_concept((rule, items) in prop_oneof![generate::case(2), generate::case(24), generate::case(120)]) {
        check::matcher(&rule, &items);
    }

    #[test]
    fn a_stream_gives_what_splitting_first_does(
        (rule, items) in generate::case(2),
        end in prop::sample::select(&["\n", "\r\n", " \n", "\t\r\n", "\x0C\n", "\0"][..]),
        mark in prop::sample::select(&["", "\u{FEFF}"][..]),
        step in prop_oneof![1..9usize, Just(1 << 20)],
    ) {
        let input = [mark.as_bytes(), &items[1..].join(end.as_bytes())].concat();
        let framing = if end == "\0" { Framing::Nul } else { Framing::Lines };
        for keep in [Keep::Selected, Keep::Rejected] {
            let trickle = Trickle { rest: &input, step, interrupted: false };
            prop_assert_eq!(filter(&rule, trickle, framing, keep), reference(&rule, &input, framing, keep));
        }
    }
}

#[test]
fn a_matcher_can_be_shared_between_threads() {
    let matcher: Matcher = concept("v<digit+>").compile();
    let shared = std::sync::Arc::new(matcher);
    assert!(
        std::thread::spawn(move || shared.matches("v12"))
            .join()
            .unwrap()
    );
}

#[test]
fn line_ends_marks_and_blank_lines_are_no_part_of_an_item() {
    let input = &b"\xEF\xBB\xBFa.log\r\n\r\n \t\nb.txt\r\n\nc.log "[..];
    let lines = |source, keep| filter(&concept(source), input, Framing::Lines, keep);
    assert_eq!(
        lines("?.log", Keep::Selected),
        (2, b"a.log\r\nc.log \n".into())
    );
    assert_eq!(lines("?.log", Keep::Rejected), (1, b"b.txt\r\n".into()));
    assert_eq!(lines("*", Keep::Selected).0, 3);
}

#[test]
fn between_nuls_every_byte_is_data() {
    let input = &b"two\nlines.bak\0one.bak\0cr.bak\r\0keep.c\0"[..];
    let found = filter(&concept("*.bak"), input, Framing::Nul, Keep::Selected);
    assert_eq!(found, (2, b"two\nlines.bak\0one.bak\0".into()));
}

#[test]
fn long_streams_and_long_records_cross_buffers() {
    let mut input = Vec::new();
    for number in 0..60_000 {
        // Matches are rare in the first half and common in the second.
        let level = if number % 500 == 0 || number > 30_000 {
            "ERROR"
        } else {
            "INFO"
        };
        let padding = " ".repeat(if number % 20_000 == 0 { 300_000 } else { 1 });
        input.extend(format!("{number}{padding}{level} x\n").bytes());
    }
    let rule = concept("*ERROR*, except *7*");
    for keep in [Keep::Selected, Keep::Rejected] {
        assert!(
            filter(&rule, &*input, Framing::Lines, keep)
                == reference(&rule, &input, Framing::Lines, keep)
        );
    }
}

#[test]
fn stream_faults_are_told_apart() {
    let matcher = concept("*").compile();
    let endless = b"a\n".chain(io::repeat(b'b'));
    let mut output = Vec::new();
    let result = matcher.filter_stream(endless, &mut output, Framing::Lines, Keep::Selected);
    assert!(matches!(result, Err(StreamError::RecordTooLong)));
    assert_eq!(output, b"a\n");

    let full: &mut [u8] = &mut [];
    let result = matcher.filter_stream(&b"a\n"[..], full, Framing::Lines, Keep::Selected);
    assert!(matches!(result, Err(StreamError::Write(_))));
}

#[test]
fn patterns_too_large_for_an_automaton_still_match() {
    let items = [
        "xa".to_owned() + &"é".repeat(30) + "!",
        "a".repeat(30),
        "жук".into(),
    ]
    .map(String::into_bytes);
    for source in [
        format!("x*a{}<sign>", "?".repeat(30)),
        "<[а-\u{5000}]+>".into(),
    ] {
        let rule = concept(&source);
        assert_eq!(rule.compile().filter(&items).count(), 1);
        check::matcher(&rule, &items);
    }
}

#[test]
fn thousands_of_patterns_compile() {
    let patterns = (0..3000).map(|n| match n % 4 {
        0 => format!("name{n}"),
        1 => format!("dir{n}/*"),
        2 => format!("*word{n}.*"),
        _ => format!("<letter>*{n}<digit>"),
    });
    let rule = Concept::new(
        patterns.map(|source| source.parse::<Pattern>().unwrap()),
        [],
    );
    let items = (2990..3010).flat_map(|n| {
        [
            format!("name{n}"),
            format!("dir{n}/a"),
            format!("a.word{n}.b"),
            format!("a{n}0"),
        ]
    });
    check::matcher(&rule, &items.map(String::into_bytes).collect::<Vec<_>>());
}

#[test]
fn lists_too_long_for_one_automaton_match_each_entry() {
    let name = |n: usize| format!("{n}-{}-{n}", "x".repeat(n % 100));
    // What stands around the name in a pattern, and in an item that it matches.
    for [head, tail, before, after] in [
        ["", "*", "", "!"],
        ["*", "", "!", ""],
        ["*", "*", "!", "!"],
        ["", "<letter+>", "", "é"],
    ] {
        let pattern = |n: usize| format!("{head}{}{tail}", name(2 * n)).parse().unwrap();
        let bare = "<digit>".parse().unwrap();
        let matcher = Concept::new((0..12_000).map(pattern).chain([bare]), []).compile();
        for n in 0..24_000 {
            let item = format!("{before}{}{after}", name(n));
            assert_eq!(matcher.matches(&item), n % 2 == 0, "{item}");
        }
        assert!(matcher.matches("7"));
    }
}

#[test]
#[cfg(feature = "rayon")]
fn any_number_of_threads_gives_the_same_result() {
    let rule = concept("*7*, except *77*, plus *777");
    let items: Vec<_> = (0..200_000).map(|n| format!("item {n}")).collect();
    let input = items.join("\n").into_bytes();
    let indices: Vec<_> = (0..items.len())
        .filter(|&at| rule.matches(&items[at]))
        .collect();
    let records = check::reference(&rule, &input, Framing::Lines, Keep::Selected);
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            assert!(rule.compile().select(&items) == indices);
            assert!(check::filter(&rule, &*input, Framing::Lines, Keep::Selected) == records);
        });
    }
}
