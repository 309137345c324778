//! Trying many patterns on a text at once, where it matters which of them match.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::AhoCorasick;
use memchr::memmem::Finder;
use smallvec::SmallVec;

use crate::Concept;
use crate::concept::Matcher;
use crate::pattern::{Pattern, Token};

/// From this many needles on, one automaton is quicker than a search for each.
const MANY: usize = 6;
/// A needle need be no longer than this to be rare, and short ones keep the automaton small.
const NEEDLE_BYTES: usize = 24;
/// Compiling a pattern pays for itself after about this many matches.
const WORTH_COMPILING: usize = 8192;

/// A pattern that is compiled once it has been tried often.
struct Check<'p> {
    pattern: &'p Pattern,
    calls: AtomicUsize,
    matcher: OnceLock<Matcher>,
}

impl Check<'_> {
    fn matches(&self, text: &[u8]) -> bool {
        if self.matcher.get().is_none()
            && self.calls.fetch_add(1, Ordering::Relaxed) < WORTH_COMPILING
        {
            return self.pattern.matches(text);
        }
        let compile = || Concept::new([self.pattern.clone()], []).compile();
        self.matcher.get_or_init(compile).matches(text)
    }
}

/// Patterns by a quick test that each of their matches passes. Numbers are places among them.
pub(super) struct Screen<'p> {
    checks: Vec<Check<'p>>,
    unscreened: Vec<usize>,
    starts: Vec<(usize, &'p [u8])>,
    ends: Vec<(usize, &'p [u8])>,
    needles: Vec<(usize, Finder<'p>)>,
    automaton: Option<AhoCorasick>,
}

impl<'p> Screen<'p> {
    pub(super) fn new(patterns: &'p [&'p Pattern]) -> Self {
        let (mut unscreened, mut starts, mut ends, mut needles) = (vec![], vec![], vec![], vec![]);
        for (place, pattern) in patterns.iter().enumerate() {
            let tokens = if pattern.is_conjunction() {
                &[]
            } else {
                pattern.tokens()
            };
            match (tokens, Token::longest_literal(tokens)) {
                ([Token::Literal(start), ..], Some(longest)) if start.len() == longest.len() => {
                    starts.push((place, &**start))
                }
                ([.., Token::Literal(end)], _) => ends.push((place, &**end)),
                (_, Some(longest)) => needles.push((
                    place,
                    Finder::new(&longest[..longest.len().min(NEEDLE_BYTES)]),
                )),
                (_, None) => unscreened.push(place),
            }
        }
        let texts = needles.iter().map(|(_, finder)| finder.needle());
        let automaton = (needles.len() >= MANY)
            .then(|| AhoCorasick::new(texts).ok())
            .flatten();
        let check = |&pattern| Check {
            pattern,
            calls: AtomicUsize::new(0),
            matcher: OnceLock::new(),
        };
        Self {
            checks: patterns.iter().map(check).collect(),
            unscreened,
            starts,
            ends,
            needles,
            automaton,
        }
    }

    /// Hands over the place of each pattern that matches `text`, in order.
    #[inline]
    pub(super) fn each_match(&self, text: &[u8], found: &mut dyn FnMut(usize)) {
        let mut passed = SmallVec::<[usize; 16]>::from_slice(&self.unscreened);
        // One byte rules out most texts, without a call.
        for &(place, start) in &self.starts {
            if text.get(start.len() - 1) == start.last() && text[0] == start[0] {
                passed.push(place);
            }
        }
        for &(place, end) in &self.ends {
            if text.last() == end.last()
                && text.len() >= end.len()
                && text[text.len() - end.len()] == end[0]
            {
                passed.push(place);
            }
        }
        match &self.automaton {
            // Needles that overlap can hit a long text far more often than there are needles.
            Some(automaton) if text.len() < 1024 => {
                passed.extend(
                    automaton
                        .find_overlapping_iter(text)
                        .map(|hit| self.needles[hit.pattern().as_usize()].0),
                );
            }
            _ => passed.extend(
                self.needles
                    .iter()
                    .filter(|(_, finder)| finder.find(text).is_some())
                    .map(|(place, _)| *place),
            ),
        }
        passed.sort_unstable();
        passed.dedup();
        passed
            .into_iter()
            .filter(|&place| self.checks[place].matches(text))
            .for_each(found);
    }
}
