//! Concepts that a format can say, and that select nothing which the real one rejects.

use std::collections::BTreeSet;

use crate::concept::Concept;
use crate::concept::narrow::Listing;
use crate::concept::wildcard::{Overlaps, Shape, below, is_star, tidy};
use crate::layers::takes_in;
use crate::pattern::{CharGroup, CharSet, DirectoryTest, Pattern, Repeat, Token};

/// The most patterns for which narrower forms are tried, since each takes a pass over the items.
const MAX_NARROWED: usize = 32;
/// The most forms that are tried for one pattern.
const MAX_FORMS: usize = 128;
/// The most characters that stand for a run.
const MAX_RUN: usize = 8;

impl Concept {
    /// Puts narrower forms that are of use on `texts` in place of each pattern that takes items in
    /// and cannot be said, and a wider one in place of each such exception.
    pub(super) fn narrowed(&self, texts: &[&[u8]], can_say: impl Fn(&Pattern) -> bool) -> Self {
        let mut passes = 0..MAX_NARROWED;
        let layers = self.layers().iter().enumerate().map(|(depth, layer)| {
            let is_last = depth + 1 == self.layers().len();
            let stand_ins = layer.iter().flat_map(|pattern| match takes_in(depth) {
                // A test of directories can be said only where no exception follows it.
                _ if can_say(pattern) && (is_last && takes_in(depth) || !has_test(pattern)) => {
                    vec![pattern.clone()]
                }
                true if passes.next().is_some() => useful_forms(pattern, texts, &can_say),
                true => Vec::new(),
                false => vec![
                    Some(widened(pattern))
                        .filter(&can_say)
                        .unwrap_or(Pattern::new([Token::ANYTHING])),
                ],
            });
            stand_ins.collect::<Vec<_>>()
        });
        Self::from_layers(layers.collect::<Vec<_>>())
    }

    /// The patterns that take items in, and to which there is no exception.
    pub(super) fn without_exceptions(&self) -> Self {
        let (mut kept, mut later, mut overlaps) = (Vec::new(), Vec::new(), Overlaps::new());
        for (depth, layer) in self.layers().iter().enumerate().rev() {
            for pattern in layer.iter().rev() {
                let own = Shape::of(pattern);
                if !takes_in(depth) {
                    later.push(own);
                } else if !later.iter().any(|shape| overlaps.test(&own, shape)) {
                    kept.push(pattern.clone());
                }
            }
        }
        Self::new(kept.into_iter().rev(), [])
    }
}

fn has_test(pattern: &Pattern) -> bool {
    pattern.tokens().iter().any(Token::is_directory_mark)
}

/// Narrower forms of `pattern`, which spare naming some of `texts`.
fn useful_forms(
    pattern: &Pattern,
    texts: &[&[u8]],
    can_say: impl Fn(&Pattern) -> bool,
) -> Vec<Pattern> {
    let matcher = Concept::from(pattern.clone()).compile();
    let mut left: Vec<_> = matcher.filter(texts.iter().copied()).collect();
    if DirectoryTest::of(pattern.tokens()).is_some() {
        let topmost = left.iter().filter_map(|text| {
            DirectoryTest::directories(text)
                .find(|directory| matcher.matches(&text[..=directory.len()]))
        });
        let forms = BTreeSet::from_iter(topmost)
            .into_iter()
            .map(|it| below(&Pattern::literal(it)));
        return forms.filter(can_say).collect();
    }
    let mut forms = forms(pattern).unwrap_or_default();
    forms.retain(|form| {
        let is_useful = left
            .iter()
            .filter(|text| form.matches(text))
            .nth(1)
            .is_some()
            && can_say(form);
        if is_useful {
            left.retain(|text| !form.matches(text));
        }
        is_useful
    });
    forms
}

/// Patterns within `pattern` whose sets are ASCII, and whose runs have a fixed length.
fn forms(pattern: &Pattern) -> Option<Vec<Pattern>> {
    if pattern.is_conjunction() {
        return None;
    }
    let is_run = |token: &&Token| {
        matches!(token, Token::Set(_, repeat) if *repeat != Repeat::One) && !is_wild(token)
    };
    let runs = pattern
        .tokens()
        .iter()
        .filter(is_run)
        .count()
        .try_into()
        .ok()?;
    let longest = (1..=MAX_RUN).rfind(|len| {
        (len + 1)
            .checked_pow(runs)
            .is_some_and(|all| all <= MAX_FORMS)
    })?;
    let mut forms = vec![Vec::new()];
    for token in pattern.tokens() {
        let choices =
            match token {
                Token::Set(set, repeat) if !is_wild(token) => {
                    let one = Token::Set(plain_part(set), Repeat::One);
                    let lens = usize::from(*repeat != Repeat::ZeroOrMore)
                        ..=if *repeat == Repeat::One { 1 } else { longest };
                    lens.map(|len| vec![one.clone(); len]).collect()
                }
                // Its spellings are narrowed by dropping their runs, which are of leading zeros or of further digits.
                Token::Number(range) => (range.spellings().iter())
                    .flat_map(|spelling| {
                        self::forms(spelling)
                            .unwrap_or_default()
                            .into_iter()
                            .take(2)
                    })
                    .map(|form| form.tokens().to_vec())
                    .collect(),
                _ => vec![vec![token.clone()]],
            };
        if let [only] = &*choices {
            forms
                .iter_mut()
                .for_each(|form| form.extend_from_slice(only));
            continue;
        }
        let longer = forms
            .iter()
            .flat_map(|form| choices.iter().map(move |next| [&**form, next].concat()));
        forms = longer.take(MAX_FORMS).collect();
    }
    Some(forms.into_iter().map(Pattern::new).collect())
}

fn is_wild(token: &Token) -> bool {
    token.is_anything() || is_star(token)
}

fn is_ascii(set: &CharSet) -> bool {
    let listing = Listing::of(set);
    !listing.negated && listing.listed.is_ascii()
}

/// `set` if it is ASCII, and otherwise its ASCII letters and digits.
fn plain_part(set: &CharSet) -> CharSet {
    if is_ascii(set) {
        return set.clone();
    }
    let mut members = set.members();
    members.intersect(&CharSet::from(CharGroup::new(['0'..='9', 'A'..='Z', 'a'..='z'])).members());
    CharGroup::new(members.iter().map(|range| range.start()..=range.end())).into()
}

/// A pattern that matches all that `pattern` does, with `*` for what a glob may lack.
fn widened(pattern: &Pattern) -> Pattern {
    let first = pattern.conjuncts().next().filter(|_| !has_test(pattern));
    let tokens = first
        .unwrap_or(&[Token::ANYTHING])
        .iter()
        .flat_map(|token| match token {
            Token::Literal(text) if str::from_utf8(text).is_ok() => vec![token.clone()],
            Token::Set(set, Repeat::One) if is_ascii(set) => vec![token.clone()],
            Token::Set(set, Repeat::OneOrMore) if is_ascii(set) => {
                vec![Token::Set(set.clone(), Repeat::One), Token::ANYTHING]
            }
            Token::Directories => vec![Token::Directories],
            _ => vec![Token::ANYTHING],
        });
    tidy(&tokens.collect::<Vec<_>>())
}
