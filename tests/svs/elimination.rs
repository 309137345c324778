//! Mitchell's candidate elimination in a k-disjunctive space: the paper's baseline, and its Tables
//! 2 to 4.

use std::collections::BTreeSet;

/// Up to k letters, or `None` for the paper's `?`.
type Hypothesis = Option<BTreeSet<char>>;

fn includes(outer: &Hypothesis, inner: &Hypothesis) -> bool {
    match (outer, inner) {
        (Some(outer), Some(inner)) => outer.is_superset(inner),
        _ => outer.is_none(),
    }
}

/// Keeps every hypothesis that fits the answers, which a small alphabet allows.
pub(crate) struct Elimination {
    candidates: Vec<Hypothesis>,
}

impl Elimination {
    /// The space of up to `k` of the letters `a` to `z`.
    pub(crate) fn new(k: usize) -> Self {
        let mut sets = vec![BTreeSet::new()];
        for letter in 'a'..='z' {
            let open = sets.iter().filter(|set| set.len() < k);
            let grown: Vec<_> = open.map(|set| set | &BTreeSet::from([letter])).collect();
            sets.extend(grown);
        }
        let candidates = sets.into_iter().map(Some).chain([None]).collect();
        Self { candidates }
    }

    /// Shows a letter, and says whether the candidates disagreed, so that it had to be asked about.
    pub(crate) fn present(&mut self, letter: char, truth: bool) -> bool {
        let (before, item) = (self.candidates.len(), Some(BTreeSet::from([letter])));
        self.candidates
            .retain(|candidate| includes(candidate, &item) == truth);
        assert!(
            !self.candidates.is_empty(),
            "the concept is not in the space"
        );
        self.candidates.len() < before
    }

    /// The S-set and the G-set, each as words joined by commas.
    fn boundaries(&self) -> [String; 2] {
        let boundary = |beyond: fn(&Hypothesis, &Hypothesis) -> bool| {
            let all = || self.candidates.iter();
            let extreme = all().filter(|&a| !all().any(|b| a != b && beyond(a, b)));
            let words = extreme.map(|set| set.as_ref().map_or("?".into(), String::from_iter));
            words.collect::<Vec<_>>().join(",")
        };
        [boundary(includes), boundary(|a, b| includes(b, a))]
    }
}

/// For each letter in turn: whether it is asked about, then the S-set and the G-set.
fn trace(concept: impl Fn(char) -> bool) -> Vec<String> {
    let mut space = Elimination::new(2);
    let row = |letter| {
        let asked = if space.present(letter, concept(letter)) {
            "yes"
        } else {
            "no"
        };
        format!("{asked} {}", space.boundaries().join(" "))
    };
    ('a'..='z').map(row).collect()
}

#[test]
fn table_2_any_letter() {
    let rows = trace(|_| true);
    assert_eq!(rows[..3], ["yes a ?", "yes ab ?", "yes ? ?"]);
    assert_eq!(rows[3..], ["no ? ?"; 23]);
}

#[test]
fn table_3_a_or_b() {
    let rows = trace(|letter| letter <= 'b');
    assert_eq!(rows[..3], ["yes a ?", "yes ab ?", "yes ab ab"]);
    assert_eq!(rows[3..], ["no ab ab"; 23]);
}

#[test]
fn table_4_only_a() {
    let rows = trace(|letter| letter == 'a');
    assert_eq!([&rows[0], &rows[25]], ["yes a ?", "yes a a"]);
    for (row, next) in rows[1..].iter().zip('c'..='z') {
        let pairs: Vec<_> = (next..='z').map(|letter| format!("a{letter}")).collect();
        assert_eq!(*row, format!("yes a {}", pairs.join(",")));
    }
}

#[test]
fn a_late_second_letter_costs_every_question() {
    let rows = trace(|letter| "az".contains(letter));
    assert!(rows.iter().all(|row| row.starts_with("yes")));
}
