//! Writing once what several regexes start and end with.

use std::ops::Range;

use super::spell::choice;

/// A regex without its anchors, in pieces: one for each character or other token.
#[derive(PartialEq, Eq)]
pub(super) struct Body {
    text: String,
    ends: Vec<usize>,
}

impl Body {
    pub(super) fn with_capacity(pieces: usize) -> Self {
        Self {
            text: String::with_capacity(pieces),
            ends: Vec::with_capacity(pieces),
        }
    }

    pub(super) fn push(&mut self, piece: &str) {
        self.text += piece;
        self.ends.push(self.text.len());
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn slice(&self, pieces: Range<usize>) -> &str {
        let offset = |count: usize| count.checked_sub(1).map_or(0, |last| self.ends[last]);
        &self.text[offset(pieces.start)..offset(pieces.end)]
    }
}

/// A choice among `bodies`, of which there is at least one: `\.(c|h)`.
pub(super) fn factor(bodies: &[Body]) -> String {
    let first = &bodies[0];
    if bodies.iter().all(|body| body == first) {
        return first.text.clone();
    }
    let shortest = bodies.iter().map(Body::len).min().unwrap_or(0);
    let head = shared(bodies, shortest, |body, count| body.slice(count - 1..count));
    let tail = shared(bodies, shortest - head, |body, count| {
        body.slice(body.len() - count..body.len() - count + 1)
    });
    let middles = bodies
        .iter()
        .map(|body| body.slice(head..body.len() - tail).into());
    let middle = choice(middles.collect());
    [
        first.slice(0..head),
        &middle,
        first.slice(first.len() - tail..first.len()),
    ]
    .concat()
}

/// How many pieces, up to `most`, all bodies share at the end from which `nth` counts, from 1.
fn shared(bodies: &[Body], most: usize, nth: impl Fn(&Body, usize) -> &str) -> usize {
    let first = |count| nth(&bodies[0], count);
    (1..=most)
        .take_while(|&count| bodies.iter().all(|body| nth(body, count) == first(count)))
        // Parting inside a word, as in `\.c(c|pp)`, would be exact but harder to read.
        .filter(|&count| !first(count).chars().all(char::is_alphanumeric))
        .last()
        .unwrap_or(0)
}
