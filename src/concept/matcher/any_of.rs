//! A list of patterns, grouped by how they are best tested.

use hashbrown::HashSet;
use memchr::memmem::Finder;
use regex_automata::util::prefilter::Prefilter;

use super::automaton::{Automaton, Direction, is_open};
use super::index::Index;
use super::needles;
use super::term::{Term, infixes};
use crate::layers::{self, Layers};
use crate::pattern::{DirectoryTest, Pattern, Token};

/// More patterns than this that are anchored at the same end share one automaton.
const FEW: usize = 3;
/// More patterns than this that would be tested one by one are indexed.
const MANY: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct AnyOf(Vec<Test>);

#[derive(Clone, Debug)]
enum Test {
    /// The patterns that are plain texts, with a bit for each of their lengths modulo 64, which
    /// spares most texts the hashing.
    Names {
        lengths: u64,
        names: HashSet<Box<[u8]>>,
    },
    /// The one pattern like `*word*`.
    Word(Box<Finder<'static>>),
    /// Several such.
    Words(Prefilter),
    /// Many patterns that are anchored at the same end.
    Shared(Box<Automaton>),
    /// Many other patterns that each hold a literal.
    Indexed(Index),
    /// The layers that a directory above the text must pass.
    Directories(Vec<AnyOf>),
    /// Any other pattern.
    Term(Term),
}

impl AnyOf {
    /// Gives a pattern its own automaton only while `automata`, which it counts down, allows.
    pub(super) fn new(patterns: &[Pattern], automata: &mut usize) -> Self {
        let (mut names, mut words) = (HashSet::<Box<[u8]>>::new(), Vec::new());
        let (mut forward, mut backward, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        let mut directories = Vec::new();
        for pattern in patterns {
            let tokens = pattern.tokens();
            if let Some(name) = pattern.as_literal() {
                names.insert(name.into());
            } else if let Some(test) = DirectoryTest::of(tokens) {
                directories.push(directory_test(test, automata));
            } else if pattern.is_conjunction() {
                rest.push(tokens);
            } else if let Some(&[word]) = infixes(tokens).as_deref() {
                words.push((word, tokens));
            } else {
                match Direction::anchored(tokens).filter(|_| can_share(tokens)) {
                    Some(Direction::Forward) => forward.push(tokens),
                    Some(Direction::Backward) => backward.push(tokens),
                    None => rest.push(tokens),
                }
            }
        }

        let mut tests = Vec::new();
        if !names.is_empty() {
            let lengths = names.iter().fold(0, |bits, name| bits | length_bit(name));
            tests.push(Test::Names { lengths, names });
        }
        for (direction, group) in [
            (Direction::Forward, forward),
            (Direction::Backward, backward),
        ] {
            let shared = (group.len() > FEW).then(|| Automaton::new(&group, direction));
            match shared.flatten() {
                Some(automaton) => tests.push(Test::Shared(Box::new(automaton))),
                None => rest.extend(group),
            }
        }
        let (words, around_words): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        let search = match &*words {
            [] => None,
            [word] => Some(Test::Word(Box::new(Finder::new(word).into_owned()))),
            _ => needles::searcher(&words).map(Test::Words),
        };
        if search.is_none() {
            rest.extend(around_words);
        }
        tests.extend(terms(rest, automata).into_iter().chain(search));
        tests.append(&mut directories);
        Self(tests)
    }

    #[inline]
    pub(super) fn matches(&self, text: &[u8]) -> bool {
        self.0.iter().any(|test| match test {
            Test::Names { lengths, names } => {
                lengths & length_bit(text) != 0 && names.contains(text)
            }
            Test::Word(word) => word.find(text).is_some(),
            Test::Words(words) => needles::find(words, text).is_some(),
            Test::Shared(automaton) => automaton.matches(text),
            Test::Indexed(index) => index.matches(text),
            Test::Directories(layers) => is_inside(layers, text),
            Test::Term(term) => term.matches(text),
        })
    }
}

fn directory_test(test: DirectoryTest<'_>, automata: &mut usize) -> Test {
    let runs = test
        .runs()
        .map(|(is_inside, run)| (is_inside, Pattern::new(run.to_vec())));
    let layers = Layers::in_turn(runs);
    let compiled = layers
        .as_slice()
        .iter()
        .map(|runs| AnyOf::new(runs, automata));
    Test::Directories(compiled.collect())
}

#[inline(never)]
fn is_inside(layers: &[AnyOf], text: &[u8]) -> bool {
    DirectoryTest::directories(text).any(|path| layers::selects(layers, |any| any.matches(path)))
}

/// The tests for patterns that are compiled one by one.
fn terms(mut patterns: Vec<&[Token]>, automata: &mut usize) -> Vec<Test> {
    let mut compile = |tokens| Term::new(tokens, automata);
    let keyed = patterns
        .iter()
        .filter_map(|&tokens| Some((Index::key(tokens)?, tokens)));
    let keyed: Vec<_> = keyed.collect();
    let index = (keyed.len() > MANY)
        .then(|| Index::new(&keyed, &mut compile))
        .flatten();
    if index.is_some() {
        patterns.retain(|tokens| Index::key(tokens).is_none());
    }
    // An anchored pattern fails soonest.
    patterns.sort_by_key(|tokens| Direction::anchored(tokens).is_none());
    let terms = patterns.into_iter().map(compile).map(Test::Term);
    terms.chain(index.map(Test::Indexed)).collect()
}

#[inline]
fn length_bit(text: &[u8]) -> u64 {
    1 << (text.len() % 64)
}

/// A `*` inside a pattern keeps it alive to the end of the text, which multiplies the states.
fn can_share(tokens: &[Token]) -> bool {
    match tokens {
        [_, inner @ .., _] => !inner.iter().any(is_open),
        _ => true,
    }
}
