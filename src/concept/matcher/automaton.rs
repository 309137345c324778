//! A DFA over characters. Each character is one symbol, so that a Unicode class costs one state
//! where it would cost hundreds over bytes, and an invalid byte is a character like any other.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{self, ClassBytes, ClassBytesRange, Hir, Look, Repetition};

use super::is_open;
use crate::pattern::{CharSet, Character, Class, Repeat, Token, case_variants, characters};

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
        if tokens().map(text_len).sum::<usize>() > limit / 32 {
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
        let mut rest = text;
        match self.direction {
            Direction::Forward => self.run(|| match *rest {
                [] => None,
                [byte @ ..0x80, ref others @ ..] => {
                    rest = others;
                    Some(byte)
                }
                _ => {
                    let character = Character::first(rest)?;
                    rest = &rest[character.len()..];
                    Some(self.alphabet.symbol(character))
                }
            }),
            Direction::Backward => self.run(|| match *rest {
                [] => None,
                [ref others @ .., byte @ ..0x80] => {
                    rest = others;
                    Some(byte)
                }
                [.., byte] => {
                    let character = bstr::decode_last_utf8(rest)
                        .0
                        .map_or(Character::Invalid(byte), Character::Valid);
                    rest = &rest[..rest.len() - character.len()];
                    Some(self.alphabet.symbol(character))
                }
            }),
        }
    }

    #[inline]
    fn run(&self, mut next: impl FnMut() -> Option<u8>) -> bool {
        let mut state = self.start;
        while let Some(symbol) = next() {
            state = self.dfa.next_state(state, symbol);
            // The only special states are the dead one and those of a match.
            if self.dfa.is_special_state(state) {
                return self.dfa.is_match_state(state);
            }
        }
        self.dfa.is_match_state(self.dfa.next_eoi_state(state))
    }
}

fn text_len(token: &Token) -> usize {
    match token {
        Token::Literal(text) => text.len(),
        Token::Folded(text) => text.len(),
        Token::Words(group) => group.words().map(|word| word.len() + 1).sum(),
        Token::Set(..) | Token::Directories => 1,
    }
}

/// The classes that characters beyond ASCII fall in.
const LEAVES: [Class; 3] = [Class::Special, Class::Upper, Class::Lower];
const FIRST_LEAF: u8 = 0x80;
const FIRST_NAMED: u8 = FIRST_LEAF + LEAVES.len() as u8;
const MAX_NAMED: usize = (u8::MAX - FIRST_NAMED) as usize + 1;

/// ASCII stands for itself. Each other character that the patterns name has a symbol of its own,
/// and the rest have their class's.
#[derive(Clone, Debug)]
struct Alphabet {
    /// Sorted by code.
    named: Vec<Character>,
    /// Whether any pattern tells the [`LEAVES`] apart.
    has_classes: bool,
}

impl Alphabet {
    fn new<'t>(tokens: impl Iterator<Item = &'t Token>) -> Option<Self> {
        let mut alphabet = Self {
            named: Vec::new(),
            has_classes: false,
        };
        for token in tokens {
            match token {
                Token::Literal(text) => alphabet.name(characters(text))?,
                Token::Words(group) => alphabet.name(group.words().flat_map(characters))?,
                Token::Folded(text) => {
                    alphabet.name(text.chars().flat_map(case_variants).map(Character::Valid))?
                }
                Token::Set(CharSet::Group(group), _) => {
                    alphabet.name(group.ranges().flatten().map(Character::Valid))?
                }
                Token::Set(CharSet::Class(class), _) => {
                    let [special, upper, lower] = LEAVES.map(|leaf| class.includes(leaf));
                    alphabet.has_classes |= special != upper || upper != lower;
                }
                Token::Directories => {}
            }
        }
        Some(alphabet)
    }

    /// Fails when the symbols run out.
    fn name(&mut self, characters: impl Iterator<Item = Character>) -> Option<()> {
        for character in characters.filter(|character| character.code() >= 0x80) {
            if let Err(at) = self.position(character) {
                (self.named.len() < MAX_NAMED).then(|| self.named.insert(at, character))?;
            }
        }
        Some(())
    }

    fn position(&self, character: Character) -> Result<usize, usize> {
        self.named
            .binary_search_by_key(&character.code(), |named| named.code())
    }

    #[inline]
    fn symbol(&self, character: Character) -> u8 {
        match (character.code(), self.position(character)) {
            (ascii @ ..0x80, _) => ascii as u8,
            (_, Ok(at)) => FIRST_NAMED + at as u8,
            _ if !self.has_classes => FIRST_LEAF,
            _ => {
                let class = character.class();
                FIRST_LEAF + LEAVES.iter().position(|&leaf| leaf == class).unwrap_or(0) as u8
            }
        }
    }

    fn holds(&self, set: &CharSet, symbol: u8) -> bool {
        match (symbol, set) {
            (..FIRST_LEAF, _) => set.contains(Character::Valid(symbol.into())),
            (FIRST_NAMED.., _) => {
                let named = self.named.get(usize::from(symbol - FIRST_NAMED));
                named.is_none_or(|&character| set.contains(character))
            }
            (_, CharSet::Class(class)) => class.includes(LEAVES[usize::from(symbol - FIRST_LEAF)]),
            (_, CharSet::Group(group)) => group.is_negated(),
        }
    }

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
