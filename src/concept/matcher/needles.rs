//! Short texts that every match must hold, and that vector code finds quickly.

use regex_automata::MatchKind;
use regex_automata::util::prefilter::Prefilter;

use crate::pattern::{Token, case_variants};

/// The most needles for one pattern.
const MAX_VARIANTS: usize = 16;
/// A longer needle is no rarer in practice.
const ENOUGH: usize = 16;
/// The most bytes in one searcher's needles, since its table may take a kilobyte for each.
const MAX_TOTAL_LEN: usize = 64 << 10;

/// Every match of a pattern has one of `texts` where the token at `at` begins.
pub(super) struct Needles {
    pub(super) at: usize,
    pub(super) texts: Vec<Vec<u8>>,
}

impl Needles {
    /// The needles least likely to be found by chance: the longest, and then the first.
    pub(super) fn best(tokens: &[Token]) -> Option<Self> {
        if tokens.iter().any(Token::is_directory_mark) {
            return None;
        }
        let all = (0..tokens.len()).rev().map(|at| Self::starting(tokens, at));
        all.filter(|needles| needles.shortest() > 0)
            .max_by_key(|needles| needles.shortest().min(ENOUGH))
    }

    pub(super) fn shortest(&self) -> usize {
        self.texts.iter().map(Vec::len).min().unwrap_or(0)
    }

    fn starting(tokens: &[Token], at: usize) -> Self {
        let mut needles = Self {
            at,
            texts: vec![Vec::new()],
        };
        for token in tokens[at..].iter().take(ENOUGH) {
            let goes_on = match token {
                Token::Literal(text) => needles.extend([text]),
                Token::Words(group) => needles.extend(group.words()),
                Token::Folded(text) => text
                    .chars()
                    .all(|c| needles.extend(case_variants(c).map(String::from))),
                _ => false,
            };
            if !goes_on {
                break;
            }
        }
        needles
    }

    /// Follows each text by each choice, if that is worth doing. Invalid UTF-8 is left out, since
    /// it could be found inside a character.
    fn extend(&mut self, choices: impl IntoIterator<Item: AsRef<[u8]>>) -> bool {
        let choices: Vec<_> = choices.into_iter().take(MAX_VARIANTS + 1).collect();
        let fits = self.shortest() < ENOUGH
            && self.texts.len() * choices.len() <= MAX_VARIANTS
            && choices
                .iter()
                .all(|choice| str::from_utf8(choice.as_ref()).is_ok());
        if fits {
            let longer = self.texts.iter().flat_map(|text| {
                choices
                    .iter()
                    .map(|choice| [text, choice.as_ref()].concat())
            });
            self.texts = longer.collect();
        }
        fits
    }
}

/// A `memchr`, `memmem`, Teddy or Aho-Corasick searcher, as suits the needles.
pub(super) fn searcher(needles: &[impl AsRef<[u8]>]) -> Option<Prefilter> {
    let len: usize = needles.iter().map(|needle| needle.as_ref().len()).sum();
    (len <= MAX_TOTAL_LEN).then(|| Prefilter::new(MatchKind::LeftmostFirst, needles))?
}

/// Where the leftmost needle starts.
#[inline]
pub(super) fn find(searcher: &Prefilter, text: &[u8]) -> Option<usize> {
    Some(searcher.find(text, (0..text.len()).into())?.start)
}
