//! The paper's Figure 8: the swapping and splitting problems, and the two extensions.

use std::collections::BTreeMap;

use coverset::Svs;
use coverset::svs::Side::{Negative, Positive};
use coverset::svs::{ExtraRule, Form, Lattice, Reason, Settings, ValueSet};
use proptest::prelude::*;

use crate::strategy::config;

/// The nodes c9 to c13. Each of c1 to c8 is one item, and c14 is everything.
const CLASSES: [&[u8]; 5] = [
    &[1, 2, 3],
    &[4, 5],
    &[6, 7, 8],
    &[1, 2, 3, 4, 5],
    &[4, 5, 6, 7, 8],
];

fn learner(prototype: u8, settings: Settings) -> Svs<Lattice<u8>> {
    Svs::over(
        Lattice::new(CLASSES.map(<[u8]>::to_vec)),
        prototype,
        settings,
    )
    .unwrap()
}

/// Without recall, so that only the extensions can keep a label from changing.
fn extended() -> Settings {
    let settings = Settings::as_published().extra_rule(ExtraRule::Answer);
    settings.prevent_swapping(true).prevent_splitting(true)
}

fn node(cover: &ValueSet<u8>) -> String {
    let Some(members) = cover.members() else {
        return "c14".into();
    };
    match members.iter().copied().collect::<Vec<_>>()[..] {
        [] => "nil".into(),
        [item] => format!("c{item}"),
        ref items => format!("c{}", 9 + CLASSES.iter().position(|&c| c == items).unwrap()),
    }
}

/// The rows after the prototype i1, given each item with what the oracle would say.
fn rows(settings: Settings, presentation: &[(u8, bool)]) -> Vec<String> {
    let mut svs = learner(1, settings);
    let row = |&(item, answer): &(u8, bool)| {
        let decision = svs.decide(item, &mut |_: &u8| answer).unwrap();
        let label = if decision.is_positive() { '+' } else { '-' };
        let asked = if decision.was_asked() { "yes" } else { "no" };
        let [positive, negative] = [Positive, Negative].map(|side| node(&svs.covers(side).main));
        format!("i{item} {label} {asked} {positive} {negative}")
    };
    presentation.iter().map(row).collect()
}

const TABLE_8: [(u8, bool); 6] = [
    (2, true),
    (3, false),
    (4, false),
    (3, false),
    (8, true),
    (3, false),
];
const TABLE_9: [(u8, bool); 5] = [(2, true), (4, false), (3, false), (8, true), (3, false)];

#[test]
fn table_8_swapping() {
    let printed = [
        "i2 + yes c9 nil",
        "i3 - yes c9 c3",
        "i4 - yes c9 c12",
        "i3 + no c9 c12",
        "i8 + yes c14 c12",
        "i3 - no c14 c12",
    ];
    assert_eq!(rows(Settings::as_published(), &TABLE_8), printed);
    assert_eq!(
        rows(Settings::default().prevent_splitting(false), &TABLE_8)[3],
        "i3 - no c9 c12"
    );
}

#[test]
fn table_9_splitting() {
    let printed = [
        "i2 + yes c9 nil",
        "i4 - yes c9 c4",
        "i3 + no c9 c4",
        "i8 + yes c14 c4",
        "i3 - yes c14 c12",
    ];
    assert_eq!(rows(Settings::as_published(), &TABLE_9), printed);
}

#[test]
fn the_extensions_mend_both_tables() {
    let mended = [
        "i3 - yes c14 c3",
        "i4 + no c14 c3",
        "i3 - no c14 c3",
        "i8 + no c14 c3",
        "i3 - no c14 c3",
    ];
    assert_eq!(rows(extended(), &TABLE_8)[1..], mended);

    let mended = rows(extended(), &TABLE_9);
    assert_eq!(mended[..4], rows(Settings::as_published(), &TABLE_9)[..4]);
    assert_eq!(mended[4], "i3 + no c14 c4");
}

#[test]
fn a_decision_names_the_splitting_test() {
    let mut svs = learner(1, extended());
    svs.teach(8, true.into()).unwrap();
    assert_eq!(svs.form(), None);
    svs.teach(4, false.into()).unwrap();
    assert_eq!(svs.form(), Some(Form::Indirect));
    let reason = Reason::WouldSplit {
        side: Positive,
        rival: 5,
    };
    assert_eq!(svs.predict(3).unwrap().reason(), reason);
}

#[test]
fn overlapping_classes_meet_in_their_intersection() {
    let lattice = Lattice::new([1..=4, 2..=6]);
    let mut svs = Svs::over(lattice, 2, Settings::default()).unwrap();
    for (item, cover) in [(3, "2 ∪ 3 ∪ 4"), (1, "1 ∪ 2 ∪ 3 ∪ 4"), (99, "?")] {
        svs.teach(item, true.into()).unwrap();
        assert_eq!(svs.covers(Positive).main.to_string(), cover);
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn with_both_extensions_no_label_ever_changes(
        prototype in 1..=8u8,
        presentation in prop::collection::vec((1..=8u8, any::<bool>()), 0..16),
    ) {
        let mut svs = learner(prototype, extended());
        let mut labels = BTreeMap::from([(prototype, Positive)]);
        for (item, whim) in presentation {
            let answer = labels.get(&item).map_or(whim, |&side| side == Positive);
            let side = svs.decide(item, &mut |_: &u8| answer).unwrap().side().unwrap();
            prop_assert_eq!(*labels.entry(item).or_insert(side), side);
            for (&item, &label) in &labels {
                prop_assert_ne!(svs.predict(item).unwrap().side(), Some(label.opposite()));
            }
        }
    }

    #[test]
    fn every_direct_or_indirect_concept_is_labelled_right(
        class in prop::sample::select(CLASSES.to_vec()),
        items in prop::collection::vec(1..=8u8, 1..20),
        settings in prop::sample::select(vec![Settings::default(), Settings::default().prevent_splitting(false), extended()]),
    ) {
        let truth = |item: &u8| class.contains(item) == class.contains(&items[0]);
        let mut svs = learner(items[0], settings);
        for item in &items {
            prop_assert_eq!(svs.decide(*item, &mut &truth).unwrap().is_positive(), truth(item));
        }
    }
}
