//! Finding, among very many patterns, the few that a text could match.

use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use hashbrown::HashSet;

use super::term::Term;
use crate::pattern::Token;

/// The most bytes in a key, which also bounds how many keys can end at one place in a text.
const MAX_KEY_LEN: usize = 64;

/// Terms, each filed under a text that all its matches hold.
#[derive(Clone, Debug)]
pub(super) struct Index {
    keys: AhoCorasick,
    /// The terms of each key.
    terms: Vec<Vec<Term>>,
}

impl Index {
    /// Fails if the keys have gigabytes.
    pub(super) fn new<'p>(
        patterns: &[(&[u8], &'p [Token])],
        mut compile: impl FnMut(&'p [Token]) -> Term,
    ) -> Option<Self> {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for &(key, tokens) in patterns {
            by_key.entry(key).or_default().push(compile(tokens));
        }
        let keys = AhoCorasick::builder()
            // A DFA would take up to a kilobyte for each byte of the keys.
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .build(by_key.keys())
            .ok()?;
        let terms = by_key.into_values().collect();
        Some(Self { keys, terms })
    }

    /// The end of a pattern's longest literal, if it has one.
    pub(super) fn key(tokens: &[Token]) -> Option<&[u8]> {
        Token::longest_literal(tokens)?.rchunks(MAX_KEY_LEN).next()
    }

    pub(super) fn matches(&self, text: &[u8]) -> bool {
        let mut tried = HashSet::new();
        self.keys.find_overlapping_iter(text).any(|found| {
            let key = found.pattern().as_usize();
            tried.insert(key) && self.terms[key].iter().any(|term| term.matches(text))
        })
    }
}
