//! One compiled pattern: its literal ends, then whatever lies between them.

use std::ops::ControlFlow::{Break, Continue};

use memchr::arch::all::{is_prefix, is_suffix};
use memchr::memmem::Finder;
use regex_automata::util::prefilter::Prefilter;

use super::automaton::{Automaton, Direction, is_open};
use super::needles::{self, Needles};
use crate::pattern::{Character, Pattern, Token};

#[derive(Clone, Debug)]
pub(super) struct Term {
    prefix: Box<[u8]>,
    suffix: Box<[u8]>,
    middle: Middle,
}

#[derive(Clone, Debug)]
enum Middle {
    /// `*`, `*a*`, `*a*b*` and so on. Taking each word's first occurrence is never wrong.
    Infixes(Vec<Finder<'static>>),
    Automaton(Box<Automaton>),
    /// A middle that starts with `*` or `**/`, and cannot match far ahead of its needles.
    Search(Box<Search>),
    /// The conjuncts of a conjunction.
    All(Vec<Term>),
    /// One whose automaton would be too large.
    Interpreted(Pattern),
}

#[derive(Clone, Debug)]
struct Search {
    needles: Prefilter,
    /// The bytes that can stand between the first token and a needle.
    lead: [bool; 256],
    automaton: Automaton,
}

impl Term {
    /// Builds an automaton only while `automata`, which it counts down, allows.
    pub(super) fn new(mut tokens: &[Token], automata: &mut usize) -> Self {
        if tokens.contains(&Token::And) {
            let conjuncts = tokens.split(|token| *token == Token::And);
            let terms = conjuncts.map(|tokens| Self::new(tokens, automata));
            return Self::of(Middle::All(terms.collect()));
        }
        if tokens.iter().any(Token::is_directory_mark) {
            return Self::of(Middle::Interpreted(Pattern::new(tokens.to_vec())));
        }
        let prefix = tokens.first().and_then(whole_characters);
        tokens = &tokens[usize::from(prefix.is_some())..];
        let suffix = tokens.last().and_then(whole_characters);
        tokens = &tokens[..tokens.len() - usize::from(suffix.is_some())];
        Self {
            prefix: prefix.unwrap_or_default().into(),
            suffix: suffix.unwrap_or_default().into(),
            middle: Middle::new(tokens, automata),
        }
    }

    fn of(middle: Middle) -> Self {
        Self {
            prefix: Box::default(),
            suffix: Box::default(),
            middle,
        }
    }

    #[inline]
    pub(super) fn matches(&self, text: &[u8]) -> bool {
        text.len() >= self.prefix.len() + self.suffix.len()
            && is_suffix(text, &self.suffix)
            && is_prefix(text, &self.prefix)
            && self
                .middle
                .matches(&text[self.prefix.len()..text.len() - self.suffix.len()])
    }
}

impl Middle {
    fn new(tokens: &[Token], automata: &mut usize) -> Self {
        if let Some(words) = infixes(tokens) {
            return Self::Infixes(
                words
                    .iter()
                    .map(|word| Finder::new(word).into_owned())
                    .collect(),
            );
        }
        let anchored = Direction::anchored(tokens);
        let automaton = automata.checked_sub(1).and_then(|left| {
            *automata = left;
            Automaton::new(&[tokens], anchored.unwrap_or(Direction::Forward))
        });
        let Some(automaton) = automaton else {
            return Self::Interpreted(Pattern::new(tokens.to_vec()));
        };
        if anchored.is_none()
            && is_open(&tokens[0])
            && let Some(Needles { at, texts }) = Needles::best(tokens)
            && let Some(needles) = needles::searcher(&texts)
        {
            let lead = std::array::from_fn(|byte| {
                tokens[1..at]
                    .iter()
                    .any(|token| may_take(token, byte as u8))
            });
            return Self::Search(Box::new(Search {
                needles,
                lead,
                automaton,
            }));
        }
        Self::Automaton(Box::new(automaton))
    }

    #[inline]
    fn matches<'t>(&self, text: &'t [u8]) -> bool {
        match self {
            Self::Infixes(words) => {
                let after = |text: &'t [u8], word: &Finder<'_>| {
                    Some(&text[word.find(text)? + word.needle().len()..])
                };
                words.iter().try_fold(text, after).is_some()
            }
            Self::Automaton(automaton) => automaton.matches(text),
            Self::Search(search) => search.matches(text),
            Self::All(terms) => all_match(terms, text),
            Self::Interpreted(pattern) => pattern.matches(text),
        }
    }
}

/// Apart, since the recursion would keep [`Term::matches`] from being inlined.
#[inline(never)]
fn all_match(terms: &[Term], text: &[u8]) -> bool {
    terms.iter().all(|term| term.matches(text))
}

impl Search {
    /// Runs the automaton only around needles, and over no byte twice.
    fn matches(&self, mut text: &[u8]) -> bool {
        while let Some(hit) = needles::find(&self.needles, text) {
            // No match can begin with this byte, but it tells `**/` whether a name begins next.
            let barrier = text[..hit]
                .iter()
                .rposition(|&byte| !self.lead[usize::from(byte)]);
            match self
                .automaton
                .scan(&text[barrier.unwrap_or(0)..], text.len() - hit)
            {
                Break(found) => return found,
                Continue(rest) => text = rest,
            }
        }
        false
    }
}

/// Whether a match of `token` can hold `byte`. Bytes beyond ASCII all get the same answer, so that
/// a run of such bytes is a run of whole characters.
fn may_take(token: &Token, byte: u8) -> bool {
    match token {
        Token::Set(set, _) if byte.is_ascii() => set.contains(Character::Valid(byte.into())),
        Token::Literal(text) if text.is_ascii() => text.contains(&byte),
        Token::Number(_) => matches!(byte, b'0'..=b'9' | b'-' | b'.'),
        _ => true,
    }
}

/// The words of a pattern that is `*`, `*a*`, `*a*b*` or the like.
pub(super) fn infixes(tokens: &[Token]) -> Option<Vec<&[u8]>> {
    let (last, rest) = tokens.split_last()?;
    let words = rest.chunks(2).map(|pair| match pair {
        [star, word] if star.is_anything() => whole_characters(word),
        _ => None,
    });
    last.is_anything().then(|| words.collect())?
}

/// A literal that is valid UTF-8. Wherever its bytes are found, they are whole characters.
fn whole_characters(token: &Token) -> Option<&[u8]> {
    match token {
        Token::Literal(text) if str::from_utf8(text).is_ok() => Some(text),
        _ => None,
    }
}
