//! Finding which bytes of a text each token took.

use std::ops::Range;

use smallvec::smallvec;

use super::matching::{Offsets, step};
use super::{CharSet, Class, DirectoryTest, Pattern, Token};
use crate::Item;

impl Pattern {
    /// The byte ranges of `item`'s text to highlight, in order, or `None` if it does not match.
    ///
    /// They are all but what a wildcard skipped: `*`, `**/`, `?` or a negated list. Where there is a
    /// choice, each starts as early and runs as far as it can.
    ///
    /// ```
    /// # use coverset::pattern::Pattern;
    /// let failed: Pattern = "GET * status=<400..>*".parse()?;
    /// let ranges = failed.matched_ranges("GET /cart status=503 in 2 ms");
    /// assert_eq!(ranges, Some(vec![0..4, 9..20]));
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn matched_ranges(&self, item: impl Item) -> Option<Vec<Range<usize>>> {
        let text = item.text();
        if !self.matches(text) {
            return None;
        }
        let mut ranges = Vec::new();
        // A test of directories highlights nothing.
        for tokens in self
            .conjuncts()
            .filter(|tokens| DirectoryTest::of(tokens).is_none())
        {
            let cuts = cuts(tokens, text);
            let shown = (0..tokens.len()).filter(|&at| !is_wildcard(&tokens[at]));
            ranges.extend(shown.map(|at| cuts[at]..cuts[at + 1]));
        }
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        Some(ranges)
    }
}

fn is_wildcard(token: &Token) -> bool {
    match token {
        Token::Set(CharSet::Group(group), _) => group.is_negated(),
        Token::Set(CharSet::Class(Class::Any), _) | Token::Directories => true,
        _ => false,
    }
}

/// Where each of `tokens` starts in a `text` that they match, and then where the last one ends.
fn cuts(tokens: &[Token], text: &[u8]) -> Vec<usize> {
    let reaches =
        |token, starts: &[usize], end| step(token, text, starts).binary_search(&end).is_ok();
    let mut reached: Vec<Offsets> = vec![smallvec![0]];
    for (at, token) in tokens.iter().enumerate() {
        reached.push(step(token, text, &reached[at]));
    }

    // From the end back, each token takes the first start from which it reaches the next one's.
    let mut cuts = vec![text.len(); tokens.len() + 1];
    for (at, token) in tokens.iter().enumerate().rev() {
        let starts = &reached[at];
        let up_to = |start| &starts[..starts.partition_point(|&other| other <= start)];
        cuts[at] =
            starts[starts.partition_point(|&start| !reaches(token, up_to(start), cuts[at + 1]))];
    }

    // That leaves a number or a run as short as it can be, so it takes back from a wildcard.
    for (at, [token, next]) in tokens
        .windows(2)
        .map(|pair| [&pair[0], &pair[1]])
        .enumerate()
    {
        if !is_wildcard(token) && is_wildcard(next) {
            let ends = step(token, text, &[cuts[at]]);
            let from = |end| &ends[ends.partition_point(|&other| other < end)..];
            cuts[at + 1] =
                ends[ends.partition_point(|&end| reaches(next, from(end), cuts[at + 2])) - 1];
        }
    }
    cuts
}
