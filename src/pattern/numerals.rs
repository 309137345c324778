//! The numerals of a range, spelt out digit by digit: 400 to 512 is `4<digit><digit>`, `50<digit>`
//! and `51[0-2]`, after any zeros.

use std::ops::{Bound, RangeInclusive};

use super::decimal::Numeral;
use super::{CharGroup, Class, Pattern, Repeat, Token};

/// Patterns of plain text and sets, which together match the numerals between the bounds.
pub(super) fn spellings(
    start: Bound<Numeral<'_>>,
    end: Bound<Numeral<'_>>,
    has_fractions: bool,
) -> Vec<Pattern> {
    let mut speller = Speller {
        has_fractions,
        spellings: Vec::new(),
    };
    speller.sizes(false, start, end);
    speller.sizes(true, end, start);
    speller.spellings
}

/// A bound on a number's size, which the digits so far have all equalled.
#[derive(Clone, Copy)]
struct Limit<'n> {
    /// Its digits that are still to come.
    rest: &'n [u8],
    inclusive: bool,
}

impl Limit<'_> {
    fn next(self) -> u8 {
        self.rest.first().copied().unwrap_or(b'0')
    }

    /// What is left of it after `digit`, unless that settles the comparison.
    fn after(self, digit: u8) -> Option<Self> {
        let rest = self.rest.get(1..).unwrap_or_default();
        (digit == self.next()).then_some(Self { rest, ..self })
    }

    fn is_all(self, digit: u8) -> bool {
        self.rest.iter().all(|&other| other == digit)
    }
}

/// Where the next digit stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Before the point, with this many to go.
    Whole(usize),
    /// After a point that is still to be written.
    Point,
    Fraction,
}

struct Speller {
    has_fractions: bool,
    spellings: Vec<Pattern>,
}

impl Speller {
    /// Spells the numerals of one sign, from the bound `near` zero to the one `far` from it.
    fn sizes(&mut self, negative: bool, near: Bound<Numeral<'_>>, far: Bound<Numeral<'_>>) {
        let is_behind = |n: Numeral<'_>| n.negative != negative && n != Numeral::default();
        let digits = |n: Numeral<'_>, inclusive| {
            let whole = if n.whole.is_empty() { b"0" } else { n.whole };
            ([whole, n.fraction].concat(), whole.len(), inclusive)
        };
        let (low, shortest, inclusive) = match near {
            Bound::Included(n) if !is_behind(n) => digits(n, true),
            Bound::Excluded(n) if !is_behind(n) => digits(n, false),
            _ => digits(Numeral::default(), true),
        };
        let low = Limit {
            rest: &low,
            inclusive,
        };
        let far = match far {
            Bound::Included(n) | Bound::Excluded(n) if is_behind(n) => return,
            Bound::Included(n) => Some(digits(n, true)),
            Bound::Excluded(n) => Some(digits(n, false)),
            Bound::Unbounded => None,
        };

        let sign = Token::Literal(if negative { b"-".into() } else { Vec::new() });
        let lead = [sign.clone(), zeros(Repeat::ZeroOrMore)];
        if let Some((high, longest, inclusive)) = far {
            for len in shortest..=longest {
                let smallest = [&b"1"[..], &b"0".repeat(len - 1)].concat();
                let floor = Limit {
                    rest: &smallest,
                    inclusive: true,
                };
                let low = if len == shortest { low } else { floor };
                let high = (len == longest).then_some(Limit {
                    rest: &high,
                    inclusive,
                });
                self.between(&lead, Place::Whole(len), Some(low), high);
            }
        } else if low.inclusive && low.is_all(b'0') {
            self.rest(vec![sign, any(Repeat::OneOrMore)], Place::Point);
        } else {
            // From a power of ten on, one spelling serves its own length and all greater ones.
            let is_power = |rest: Limit<'_>| rest.inclusive && rest.is_all(b'0');
            let mut len = shortest;
            if low.next() == b'0' {
                let one = Limit {
                    rest: b"1",
                    inclusive: false,
                };
                self.between(&lead, Place::Whole(1), Some(low), Some(one));
            } else if !low.after(b'1').is_some_and(is_power) {
                self.between(&lead, Place::Whole(len), Some(low), None);
                len += 1;
            }
            let mut tokens = [&lead[..], &[digit(b'1'..=b'9')]].concat();
            tokens.extend(vec![any(Repeat::One); len - 1]);
            tokens.push(any(Repeat::ZeroOrMore));
            self.rest(tokens, Place::Point);
        }
    }

    /// Spells the numerals that start with `head` and keep within the limits.
    fn between(
        &mut self,
        head: &[Token],
        place: Place,
        low: Option<Limit<'_>>,
        high: Option<Limit<'_>>,
    ) {
        let is_spent = |limit: Limit<'_>| limit.is_all(b'0');
        let mut head = head.to_vec();
        let next_place = match place {
            Place::Whole(1) => Place::Point,
            Place::Whole(left) => Place::Whole(left - 1),
            Place::Point | Place::Fraction => {
                if low.is_none() && high.is_none_or(|high| high.inclusive || !is_spent(high)) {
                    self.add(&head, []);
                }
                if !self.has_fractions {
                    return;
                }
                head.extend((place == Place::Point).then(point));
                // The bounds have run out of digits, so the numeral must equal one or exceed it.
                match (low, high) {
                    (None, Some(high)) if is_spent(high) && high.inclusive => {
                        return self.add(&head, [zeros(Repeat::OneOrMore)]);
                    }
                    (_, Some(high)) if is_spent(high) => return,
                    (Some(low), None) if is_spent(low) => {
                        let more = any(Repeat::ZeroOrMore);
                        return self
                            .add(&head, [zeros(Repeat::ZeroOrMore), digit(b'1'..=b'9'), more]);
                    }
                    _ => Place::Fraction,
                }
            }
        };

        // A limit is dropped as soon as no further digits can break it.
        let has_fractions = self.has_fractions;
        let limits = |digit| {
            let low = low.and_then(|low| low.after(digit));
            let high = high.and_then(|high| high.after(digit));
            (
                low.filter(|&low| !(low.inclusive && is_spent(low))),
                high.filter(|high| has_fractions || !(high.inclusive && high.is_all(b'9'))),
            )
        };
        let is_free = |digit| matches!(limits(digit), (None, None));
        let choices: Vec<_> =
            (low.map_or(b'0', Limit::next)..=high.map_or(b'9', Limit::next)).collect();
        for run in choices.chunk_by(|&a, &b| is_free(a) && is_free(b)) {
            let longer = [&head[..], &[digit(run[0]..=run[run.len() - 1])]].concat();
            match limits(run[0]) {
                (None, None) => self.rest(longer, next_place),
                (low, high) => self.between(&longer, next_place, low, high),
            }
        }
    }

    /// Spells all the numerals that start with `head`.
    fn rest(&mut self, mut head: Vec<Token>, place: Place) {
        match place {
            Place::Fraction => return self.add(&head, [any(Repeat::ZeroOrMore)]),
            Place::Whole(left) => head.extend(vec![any(Repeat::One); left]),
            Place::Point => {}
        }
        self.add(&head, []);
        if self.has_fractions {
            self.add(&head, [point(), any(Repeat::OneOrMore)]);
        }
    }

    fn add(&mut self, head: &[Token], tail: impl IntoIterator<Item = Token>) {
        self.spellings
            .push(Pattern::new(head.iter().cloned().chain(tail)));
    }
}

fn digit(digits: RangeInclusive<u8>) -> Token {
    match digits.into_inner() {
        (b'0', b'9') => any(Repeat::One),
        (first, last) if first == last => Token::Literal(vec![first]),
        (first, last) => Token::Set(
            CharGroup::new([first.into()..=last.into()]).into(),
            Repeat::One,
        ),
    }
}

fn any(repeat: Repeat) -> Token {
    Token::Set(Class::Digit.into(), repeat)
}

fn zeros(repeat: Repeat) -> Token {
    Token::Set(CharGroup::new(['0'..='0']).into(), repeat)
}

fn point() -> Token {
    Token::Literal(b".".into())
}
