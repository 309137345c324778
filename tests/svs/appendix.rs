//! Replays the trace in the paper's Appendix A.
//!
//! Each row of `data/appendix-a.tsv` is one name. An empty cell was not printed, and `-1` is no
//! match. Match values precede the answer, and covers follow it. The last column holds our value
//! wherever it differs from the printed one.

use std::collections::BTreeSet;

use coverset::Svs;
use coverset::svs::Settings;
use coverset::svs::Side::{Negative, Positive};

const COLUMNS: [&str; 6] = [
    "pos_match",
    "neg_match",
    "pos_cover",
    "neg_cover",
    "pos_extra",
    "neg_extra",
];

/// The paper's order of terms is not reproduced, so lists compare as sets.
fn lists(printed: &str) -> Vec<BTreeSet<&str>> {
    let lists = printed.trim_matches(['(', ')']).split(") (");
    lists.map(|list| list.split(' ').collect()).collect()
}

#[test]
fn the_published_setting_replays_the_trace() {
    let mut svs = Svs::with_settings("adjust.ss", Settings::as_published()).unwrap();
    let (mut decisions, mut printed_cells, mut agreeing_cells) = (0, [0; 6], [0; 6]);
    for row in include_str!("data/appendix-a.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let [name, action, answer, ref printed @ .., ours] = cells[..] else {
            panic!("short row: {row}");
        };
        let decision = svs.decide(name, &mut |_: &str| answer == "yes").unwrap();
        let taken = match (decision.was_asked(), decision.is_positive()) {
            (true, _) => "ask",
            (false, true) => "work",
            (false, false) => "skip",
        };
        assert_eq!(taken, action, "{name}");
        decisions += 1;

        let value = |side| decision.match_value(side).map_or(-1, i64::from).to_string();
        let found = [
            value(Positive),
            value(Negative),
            svs.covers(Positive).main.to_string(),
            svs.covers(Negative).main.to_string(),
            svs.covers(Positive).extra.to_string(),
            svs.covers(Negative).extra.to_string(),
        ];
        for (at, column) in COLUMNS.into_iter().enumerate() {
            if printed[at].is_empty() {
                continue;
            }
            let prefix = format!("{column}=");
            let known = ours.split("; ").find_map(|cell| cell.strip_prefix(&prefix));
            let expected = known.unwrap_or(printed[at]);
            assert_eq!(lists(&found[at]), lists(expected), "{column} at {name}");
            printed_cells[at] += 1;
            agreeing_cells[at] += usize::from(lists(&found[at]) == lists(printed[at]));
        }
    }
    assert_eq!(decisions, 97);
    assert_eq!(printed_cells, [15; 6]);
    assert_eq!(agreeing_cells, [15, 14, 15, 14, 14, 11]);
}
