//! Thresholds on the numbers in lines, such as `* latency=<0.4..> *`.
//!
//! A *frame* is the text around a number that tells it from the others in its line: the word
//! before it, or the word after.

use std::ops::{Bound, Range};
use std::sync::Arc;

use hashbrown::HashMap;

use super::cut::HEAD_BYTES;
use super::form::Form;
use super::threshold::{DIGITS, Frame, Threshold};
use super::view::View;
use crate::learner::inference::terms::{Row, Ties};
use crate::learner::source::cuts::{Position, cuts, decimal_steps};
use crate::learner::source::offers::{Offer, Offers};
use crate::learner::weights::{Feature, Features, Heritage};
use crate::learner::words::{is_number, join, words};
use crate::pattern::{Character, Class, Repeat, Token};

const FEWEST_ROWS: usize = 6;
const FRAMES: usize = 16;
/// The most cuts in all frames together. The roundest are kept.
const CUTS: usize = 2048;

/// A number in a row, and the stretch of the row that frames it.
struct Sighting {
    row: Row,
    frame: Range<usize>,
    /// The spaces just before the number, whose count may vary.
    padding: usize,
    number: Range<usize>,
    value: Position,
}

pub(super) fn offer(rows: &[&[u8]], offers: &mut Offers<'_, Form>) {
    let (mut places, mut frames) = (HashMap::new(), Vec::<Vec<Sighting>>::new());
    for (row, text) in (0..).zip(rows) {
        sight(row, text, |key, sighting| {
            let place = *places.entry(key).or_insert(frames.len());
            frames.resize_with(frames.len().max(place + 1), Vec::new);
            frames[place].push(sighting);
        });
    }
    frames.retain(|seen| {
        seen.len() >= FEWEST_ROWS && seen.iter().any(|other| other.value != seen[0].value)
    });
    frames.sort_by_key(|seen| std::cmp::Reverse(seen.len()));
    frames.truncate(FRAMES);

    let all: usize = frames.iter().map(Vec::len).sum();
    let weight = offers.total() / all.max(rows.len()) as f32;
    for (family, mut seen) in (1..).zip(frames) {
        let frame = Arc::new(frame(rows, &seen));
        // A number that few lines have, or that a sign ties to another, is more often part of a name.
        let (text, number) = (rows[seen[0].row as usize], &seen[0].number);
        let is_tied = matches!(text[..number.start], [.., b'0'..=b'9', b':' | b'-' | b'/'])
            || matches!(text[number.end..], [b':' | b'-' | b'/', b'0'..=b'9', ..]);
        let blemishes = 2 * u8::from(2 * seen.len() < rows.len()) + 3 * u8::from(is_tied);
        seen.sort_by_key(|sighting| sighting.value);
        let mut values: Vec<_> = seen.iter().map(|sighting| sighting.value).collect();
        values.dedup();
        let cuts = cuts(
            &values,
            &decimal_steps(2 * DIGITS),
            (CUTS * seen.len() / all).max(32),
        );
        for is_floor in [true, false] {
            // A row with the frame twice passes a cut if either number does.
            let (mut met, mut order) = (offers.terms.no_rows(), Vec::new());
            let extreme_first =
                (0..seen.len()).map(|at| &seen[if is_floor { seen.len() - 1 - at } else { at }]);
            order.extend(extreme_first.filter(|sighting| !met.put(sighting.row as usize)));
            let runs = cuts.iter().map(|cut| {
                let passing =
                    order.partition_point(|sighting| (sighting.value >= cut.above) == is_floor);
                let bound = match (cut.at < cut.above && cut.at == cut.below) == is_floor {
                    true => Bound::Excluded(cut.at),
                    false => Bound::Included(cut.at),
                };
                let bounds = if is_floor {
                    [bound, Bound::Unbounded]
                } else {
                    [Bound::Unbounded, bound]
                };
                let key = join(3, family);
                (
                    0..passing,
                    Offer {
                        form: Form::Threshold(Box::new(Threshold {
                            frame: frame.clone(),
                            bounds,
                        })),
                        features: Features::inheriting(
                            Feature::Threshold,
                            weight * seen.len() as f32 * cut.weight,
                        )
                        .by(Heritage::Share),
                        ties: Ties {
                            family: key,
                            place: Some(!key),
                            words: [None; 2],
                        },
                        blemishes,
                    },
                )
            });
            offers.add_runs(
                &order
                    .iter()
                    .map(|sighting| sighting.row)
                    .collect::<Vec<_>>(),
                runs,
            );
        }
    }
}

/// Hands over each number of `text` in each of its frames, with a hash of the frame.
fn sight(row: Row, text: &[u8], mut found: impl FnMut(u64, Sighting)) {
    let words: Vec<_> = words(text)
        .take_while(|word| word.end < HEAD_BYTES)
        .collect();
    let sign_before = |at: usize| at - Character::last(&text[..at]).map_or(0, Character::len);
    let sign_after = |at: usize| at + Character::first(&text[at..]).map_or(0, Character::len);
    for (place, word) in words.iter().enumerate() {
        let Some((number, value)) = number_at(text, word.start) else {
            continue;
        };
        let padding = text[..number.start]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b' ')
            .count();
        let previous = place
            .checked_sub(1)
            .map_or(0, |before| sign_before(words[before].start));
        let next = words[place..].iter().find(|next| next.end > number.end);
        let unit = match next {
            Some(next) if is_number(&text[next.clone()]) => None,
            next => Some(next.map_or(text.len(), |next| sign_after(next.end))),
        };
        let by_unit = unit
            .filter(|_| place > 0)
            .map(|end| sign_before(number.start)..end);
        for frame in [Some(previous..sign_after(number.end)), by_unit]
            .into_iter()
            .flatten()
        {
            let padding = padding.min(number.start - frame.start);
            let (lead, follow) = (
                &text[frame.start..number.start - padding],
                &text[number.end..frame.end],
            );
            if frame.len() < HEAD_BYTES && str::from_utf8(&text[frame.clone()]).is_ok() {
                let anchors = u64::from(frame.start == 0) + 2 * u64::from(frame.end == text.len());
                let key = join(blurred(join(blurred(anchors, lead), 1), follow), 0);
                found(
                    key,
                    Sighting {
                        row,
                        frame,
                        padding,
                        number: number.clone(),
                        value,
                    },
                );
            }
        }
    }
}

/// The number whose digits begin at `start`, unless it is part of a version or an address.
fn number_at(text: &[u8], start: usize) -> Option<(Range<usize>, Position)> {
    let digits = |at: usize| {
        text[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let (whole, mut end) = (digits(start), start + digits(start));
    let fraction = if text.get(end) == Some(&b'.') {
        digits(end + 1)
    } else {
        0
    };
    end += if fraction > 0 { 1 + fraction } else { 0 };
    let is_dotted =
        text[..start].ends_with(b".") || text.get(end) == Some(&b'.') && digits(end + 1) > 0;
    if whole == 0 || whole.max(fraction) > DIGITS || is_dotted {
        return None;
    }
    let figures = text[start..end].iter().filter(|&&byte| byte != b'.');
    let size = figures.fold(0, |size, digit| 10 * size + Position::from(digit - b'0'));
    let size = size * 10i128.pow((DIGITS - fraction) as u32);
    Some(match text[..start] {
        [.., before, b'-'] if before.is_ascii_alphanumeric() => (start..end, size),
        [.., b'-'] => (start - 1..end, -size),
        _ => (start..end, size),
    })
}

/// Adds `text` to a hash, with all runs of digits alike.
fn blurred(hash: u64, text: &[u8]) -> u64 {
    let runs = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.fold(hash, |hash, run| {
        join(
            hash,
            if run[0].is_ascii_digit() {
                b'0'
            } else {
                run[0]
            }
            .into(),
        )
    })
}

fn frame(rows: &[&[u8]], seen: &[Sighting]) -> Frame {
    let Sighting {
        row,
        frame,
        padding,
        number,
        ..
    } = &seen[0];
    let text = rows[*row as usize];
    // Other numbers in the frame stay as they are where all rows agree on them.
    let tokens = |part: &dyn Fn(&Sighting) -> Range<usize>| {
        let own = &text[part(&seen[0])];
        let is_fixed = seen
            .iter()
            .all(|other| rows[other.row as usize][part(other)] == *own);
        let view = if is_fixed {
            View::Verbatim
        } else {
            View::Words
        };
        view.tokens(super::view::unmarked(&view.of(own)))
            .collect::<Vec<_>>()
    };
    let spaces = match seen.iter().map(|other| other.padding).min() {
        _ if seen.iter().all(|other| other.padding == *padding) => {
            Token::Literal(text[number.start - padding..number.start].to_vec())
        }
        Some(0) => Token::Set(Class::Space.into(), Repeat::ZeroOrMore),
        _ => Token::Set(Class::Space.into(), Repeat::OneOrMore),
    };
    let mut lead = Vec::from_iter((frame.start > 0).then_some(Token::ANYTHING));
    lead.extend(tokens(&|own| {
        own.frame.start..own.number.start - own.padding
    }));
    lead.push(spaces);
    let mut follow = tokens(&|own| own.number.end..own.frame.end);
    follow.extend((frame.end < text.len()).then_some(Token::ANYTHING));
    let has_point = |own: &Sighting| rows[own.row as usize][own.number.clone()].contains(&b'.');
    Frame {
        lead,
        follow,
        is_decimal: seen.iter().any(has_point),
    }
}
