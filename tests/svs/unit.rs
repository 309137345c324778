//! Splitting and adjusting.

use coverset::unit::{Prototype, split};
use proptest::prelude::*;

use crate::checks;
use crate::strategy::{config, text};

fn shown<'t>(units: impl IntoIterator<Item = &'t [u8]>) -> String {
    let units: Vec<_> = units.into_iter().map(String::from_utf8_lossy).collect();
    units.join("|")
}

#[test]
fn units_are_runs_of_one_class() {
    for expected in [
        "T|est|123|.|c|~",
        "a|--|b|_.|c| \t|d",
        "r\u{e9}sum\u{e9}|.|pdf",
        "re\u{301}sume\u{301}|.|pdf",
        "E\u{301}TE\u{301}|s|1\u{20E3}2",
        "\u{301}a|Ω|ω日本",
        "v|\u{1F469}\u{200D}\u{1F4BB}|.|png",
    ] {
        assert_eq!(shown(split(expected.replace('|', "").as_bytes())), expected);
    }
    assert!(split(b"f\xFF\xE2\x82~.").eq([&b"f"[..], b"\xFF\xE2\x82~", b"."]));
    assert_eq!(split(b"").count(), 0);
}

#[test]
fn items_are_cut_to_fit_the_prototype() {
    for (prototype, expected) in [
        ("test.ss~", "concept42|.|c|"),
        ("test.ss", "Atest|.|c"),
        ("adjust.ss", "adjust|.|ss.CKP"),
        ("adjust.ss", "csub||"),
        ("adjust.ss", "a-b|_|c"),
        ("adjust.ss", "|.|profile"),
        ("adjust.ss", "||"),
        ("FTEST2.ss", "bak||.|ss"),
        ("generic", "a.b-c"),
        ("", "a.b"),
    ] {
        let item = expected.replace('|', "");
        let adjusted = Prototype::new(prototype).adjust(item.as_bytes());
        assert_eq!(shown(adjusted.iter().copied()), expected);
    }
}

#[test]
fn a_million_anchors_need_no_stack() {
    let text: String = (0..500_000).map(|n| format!("{n}-")).collect();
    let adjusted = Prototype::new(&text).adjust(text.as_bytes());
    assert_eq!(adjusted.len(), 1_000_000);
    assert_eq!(adjusted.concat(), text.as_bytes());
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn adjusting_follows_the_paper(prototype in text(14), item in text(14)) {
        checks::adjust(&prototype, &item);
    }

    #[test]
    fn adjusting_follows_the_paper_among_many_anchors(prototype in "[ab1.-]{0,16}", item in "[ab1.-]{0,16}") {
        checks::adjust(prototype.as_bytes(), item.as_bytes());
    }
}
