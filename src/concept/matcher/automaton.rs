//! A DFA that reads an [`Alphabet`]'s symbols, from either end of a text.

use std::ops::ControlFlow::{self, Break, Continue};

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{self, ClassBytes, ClassBytesRange, Hir, Look, Repetition};

use super::alphabet::Alphabet;
use crate::pattern::{Character, Pattern, Repeat, Token, case_variants, characters};

/// The memory that building may take for each pattern, and for all together.
const SIZE_LIMIT_EACH: usize = 64 << 10;
const SIZE_LIMIT: usize = 16 << 20;

/// Which end of a text is read first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The end from which a mismatch shows soon, if there is one.
    pub(super) fn anchored(tokens: &[Token]) -> Option<Self> {
        match (
            tokens.first().is_some_and(is_open),
            tokens.last().is_some_and(Token::is_anything),
        ) {
            (false, _) => Some(Self::Forward),
            (true, false) => Some(Self::Backward),
            (true, true) => None,
        }
    }
}

/// Whether `token` can take any amount of anything.
pub(super) fn is_open(token: &Token) -> bool {
    token.is_anything() || *token == Token::Directories
}

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    alphabet: Alphabet,
    direction: Direction,
    dfa: dense::DFA<Vec<u32>>,
    start: StateID,
}

impl Automaton {
    /// The automaton for any of `patterns`, unless it would be too large.
    pub(super) fn new(patterns: &[&[Token]], direction: Direction) -> Option<Self> {
        let limit = SIZE_LIMIT.min(SIZE_LIMIT_EACH * patterns.len());
        let tokens = || patterns.iter().copied().flatten();
        // Every character takes a state of 32 bytes or more, so spare the builder what must fail.
        if tokens().map(Token::text_len).sum::<usize>() > limit / 32 {
            return None;
        }
        let alphabet = Alphabet::new(tokens())?;
        let patterns = patterns
            .iter()
            .map(|tokens| alphabet.pattern(tokens, direction));
        let nfa = thompson::Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None);
        let nfa = thompson::Compiler::new()
            .configure(nfa)
            .build_from_hir(&Hir::alternation(patterns.collect()))
            .ok()?;
        let config = dense::Config::new()
            .match_kind(MatchKind::All)
            .start_kind(StartKind::Anchored)
            .accelerate(false)
            .dfa_size_limit(Some(limit))
            .determinize_size_limit(Some(limit));
        let dfa = dense::Builder::new()
            .configure(config)
            .build_from_nfa(&nfa)
            .ok()?;
        let start = dfa
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .ok()?;
        Some(Self {
            alphabet,
            direction,
            dfa,
            start,
        })
    }

    #[inline]
    pub(super) fn matches(&self, text: &[u8]) -> bool {
        let outcome = match self.direction {
            Direction::Forward => self.run(text, Alphabet::split_first, 0),
            Direction::Backward => self.run(text, Alphabet::split_last, 0),
        };
        outcome == Break(true)
    }

    /// Reads forward until the answer is known or, with less than `window` bytes left, until the
    /// automaton is as it started. It then gives what is left.
    #[inline]
    pub(super) fn scan<'t>(&self, text: &'t [u8], window: usize) -> ControlFlow<bool, &'t [u8]> {
        self.run(text, Alphabet::split_first, window)
    }

    #[inline]
    fn run<'t>(
        &self,
        mut text: &'t [u8],
        split: impl Fn(&Alphabet, &'t [u8]) -> Option<(u8, &'t [u8])>,
        window: usize,
    ) -> ControlFlow<bool, &'t [u8]> {
        let mut state = self.start;
        while let Some((symbol, rest)) = split(&self.alphabet, text) {
            (state, text) = (self.dfa.next_state(state, symbol), rest);
            // The only special states are the dead one and those of a match.
            if self.dfa.is_special_state(state) {
                return Break(self.dfa.is_match_state(state));
            } else if text.len() < window && state == self.start {
                return Continue(text);
            }
        }
        Break(self.dfa.is_match_state(self.dfa.next_eoi_state(state)))
    }
}

impl Alphabet {
    /// A last `*` is left out, so that the automaton stops as soon as the rest has matched.
    fn pattern(&self, tokens: &[Token], direction: Direction) -> Hir {
        let mut steps: Vec<_> = direction.order(tokens.iter());
        let end = steps
            .pop_if(|last| last.is_anything())
            .is_none()
            .then(|| Hir::look(Look::End));
        Hir::concat(
            steps
                .into_iter()
                .map(|token| self.token(token, direction))
                .chain(end)
                .collect(),
        )
    }

    fn token(&self, token: &Token, direction: Direction) -> Hir {
        let literal =
            |text| Hir::literal(direction.order(characters(text).map(|c| self.symbol(c))));
        match token {
            Token::Literal(text) => literal(text),
            Token::Words(group) => Hir::alternation(group.words().map(literal).collect()),
            Token::Folded(text) => {
                let cases = |c| one_of(case_variants(c).map(|c| self.symbol(Character::Valid(c))));
                Hir::concat(direction.order(text.chars().map(cases)))
            }
            Token::Set(set, repeat) => {
                let one = one_of((0..=u8::MAX).filter(|&symbol| self.holds(set, symbol)));
                match repeat {
                    Repeat::One => one,
                    Repeat::ZeroOrMore => repeated(one, 0, None),
                    Repeat::OneOrMore => repeated(one, 1, None),
                }
            }
            Token::Number(range) => {
                let spell = |spelling: &Pattern| {
                    let steps = spelling.tokens().iter();
                    Hir::concat(direction.order(steps.map(|step| self.token(step, direction))))
                };
                Hir::alternation(range.spellings().iter().map(spell).collect())
            }
            Token::And | Token::Inside | Token::Outside => {
                unreachable!("each conjunct is compiled alone")
            }
            Token::Directories => {
                let steps = [self.token(&Token::ANYTHING, direction), literal(b"/")];
                repeated(Hir::concat(direction.order(steps.into_iter())), 0, Some(1))
            }
        }
    }
}

impl Direction {
    fn order<T>(self, steps: impl Iterator<Item = T>) -> Vec<T> {
        let mut steps: Vec<_> = steps.collect();
        if self == Self::Backward {
            steps.reverse();
        }
        steps
    }
}

fn one_of(symbols: impl Iterator<Item = u8>) -> Hir {
    let ranges = symbols.map(|symbol| ClassBytesRange::new(symbol, symbol));
    Hir::class(hir::Class::Bytes(ClassBytes::new(ranges)))
}

fn repeated(hir: Hir, min: u32, max: Option<u32>) -> Hir {
    Hir::repetition(Repetition {
        min,
        max,
        greedy: true,
        sub: Box::new(hir),
    })
}
