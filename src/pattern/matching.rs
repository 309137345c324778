//! Matching a pattern against a whole text.
//!
//! A word group, a number or `**/` can end in several places, in no useful order, so each maps the set of
//! offsets reached so far to the next. The stretches between them are [searched](search).

use memchr::memchr_iter;
use smallvec::{SmallVec, smallvec};

use super::character::is_boundary;
use super::search::{after, search};
use super::{CharSet, Character, Class, DirectoryTest, Pattern, Repeat, Token};
use crate::Item;

/// Offsets between characters, or between atoms, in increasing order.
pub(super) type Offsets = SmallVec<[usize; 8]>;

impl Pattern {
    /// Whether the whole of `item`'s text matches.
    ///
    /// It takes time in proportion to the text's length times the pattern's at most, and usually
    /// to their sum. A [test of directories](Token::Inside) takes that for each `/`.
    #[inline]
    pub fn matches(&self, item: impl Item) -> bool {
        match self.tokens() {
            [Token::Literal(literal)] => literal == item.text(),
            _ if self.is_conjunction => {
                self.conjuncts().all(|tokens| conjunct(tokens, item.text()))
            }
            tokens => matches(tokens, item.text()),
        }
    }
}

fn conjunct(tokens: &[Token], text: &[u8]) -> bool {
    let Some(test) = DirectoryTest::of(tokens) else {
        return matches(tokens, text);
    };
    DirectoryTest::directories(text).any(|directory| {
        let last = test.runs().rfind(|(_, run)| matches(run, directory));
        last.is_some_and(|(is_inside, _)| is_inside)
    })
}

fn matches(mut tokens: &[Token], mut text: &[u8]) -> bool {
    // The two ends settle most calls, and need no search.
    if let [rest @ .., Token::Literal(suffix)] = tokens {
        match text.strip_suffix(&**suffix) {
            Some(head) if is_boundary(text, head.len()) => (tokens, text) = (rest, head),
            _ => return false,
        }
    }
    if let [Token::Literal(prefix), rest @ ..] = tokens {
        match after(prefix, text, 0) {
            Some(end) => (tokens, text) = (rest, &text[end..]),
            None => return false,
        }
    }
    let mut earliest_end = text.len();
    if let [rest @ .., Token::Set(set, Repeat::ZeroOrMore)] = tokens {
        (tokens, earliest_end) = (rest, start_of_last_run(set, text));
    }
    if tokens.is_empty() {
        return earliest_end == 0;
    }

    let mut reached: Offsets = smallvec![0];
    while let Some(branch) = tokens.iter().position(branches) {
        let mut starts = Offsets::new();
        add_ends(&tokens[..branch], text, &reached, &mut starts);
        if starts.is_empty() {
            return false;
        }
        reached = step(&tokens[branch], text, &starts);
        tokens = &tokens[branch + 1..];
    }
    search(tokens, text, &reached, |end| end >= earliest_end)
}

/// The first offset from which the rest of `text` is in `set`.
fn start_of_last_run(set: &CharSet, text: &[u8]) -> usize {
    if matches!(set, CharSet::Class(Class::Any)) {
        return 0;
    }
    let mut start = text.len();
    while let Some(last) = Character::last(&text[..start])
        && set.contains(last)
    {
        start -= last.len();
    }
    start
}

fn branches(token: &Token) -> bool {
    matches!(
        token,
        Token::Words(_) | Token::Directories | Token::Number(_)
    )
}

/// Where `token` can end, if it begins at one of `starts`.
pub(super) fn step(token: &Token, text: &[u8], starts: &[usize]) -> Offsets {
    let mut ends = Offsets::new();
    // Alternatives that begin alike reach the same offsets many times over.
    let trim = |ends: &mut Offsets| {
        if ends.len() > 2 * text.len() {
            tidy(ends);
        }
    };
    match token {
        Token::Words(group) => {
            for &at in starts {
                ends.extend(group.words().filter_map(|word| after(word, text, at)));
                trim(&mut ends);
            }
        }
        Token::Number(range) => {
            for spelling in range.spellings() {
                add_ends(spelling.tokens(), text, starts, &mut ends);
                trim(&mut ends);
            }
        }
        Token::Directories => {
            let first = starts.first().copied().unwrap_or(text.len());
            let slashes = memchr_iter(b'/', &text[first..]).map(|at| first + at + 1);
            ends.extend(starts.iter().copied().chain(slashes));
        }
        _ => add_ends(std::slice::from_ref(token), text, starts, &mut ends),
    }
    tidy(&mut ends);
    ends
}

fn add_ends(tokens: &[Token], text: &[u8], starts: &[usize], ends: &mut Offsets) {
    search(tokens, text, starts, |end| {
        ends.push(end);
        false
    });
}

/// Puts offsets in order, each once.
pub(super) fn tidy(offsets: &mut Offsets) {
    offsets.sort_unstable();
    offsets.dedup();
}
