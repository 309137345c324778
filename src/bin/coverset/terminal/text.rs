//! Fitting text to a width.

use std::ops::Range;

use coverset::Escaped;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How the text that a rule matched is shown.
pub(crate) const MATCHED: Style = Style::new().yellow().bold();

/// `text` within `width`, less its middle if need be: the ends tell names and paths apart.
pub(crate) fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let Some(room) = width.checked_sub(1) else {
        return String::new();
    };
    let head = &text[..fitting(text.chars(), room / 2)];
    format!("{head}…{}", tail(text, room - room / 2))
}

/// `text` in exactly `width`.
pub(crate) fn padded(text: &str, width: usize) -> String {
    let text = shorten(text, width);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// An item within `width`, escaped, with its `matched` bytes highlighted. What is cut from a long
/// one is what lies far from those.
pub(crate) fn excerpt(item: &[u8], matched: &[Range<usize>], width: usize) -> Line<'static> {
    // Plain and matched text take turns, with a plain piece at each end.
    let (mut pieces, mut done) = (Vec::new(), 0);
    for range in matched {
        pieces.push(Span::raw(Escaped(&item[done..range.start]).to_string()));
        pieces.push(Span::styled(
            Escaped(&item[range.clone()]).to_string(),
            MATCHED,
        ));
        done = range.end;
    }
    pieces.push(Span::raw(Escaped(&item[done..]).to_string()));
    let width_of = |pieces: &[Span]| pieces.iter().map(Span::width).sum::<usize>();
    let joined = |pieces: &[Span]| pieces.iter().map(|it| &*it.content).collect::<String>();
    if width_of(&pieces) <= width {
        return pieces.into();
    }
    let Some(longest) = (1..pieces.len())
        .step_by(2)
        .max_by_key(|&at| pieces[at].width())
    else {
        return shorten(&joined(&pieces), width).into();
    };

    let most = width - width / 4;
    let focus = match 1..pieces.len() - 1 {
        all if width_of(&pieces[all.clone()]) <= most => all,
        _ => longest..longest + 1,
    };
    let (before, after) = (joined(&pieces[..focus.start]), joined(&pieces[focus.end..]));
    let mut spans = pieces[focus].to_vec();
    if let [only] = &mut *spans {
        let room = most.max(width.saturating_sub(before.width() + after.width()));
        only.content = shorten(&only.content, room).into();
    }
    let spare = width - width_of(&spans);
    let lead = (spare / 3).max(spare.saturating_sub(after.width()));
    let before = match lead {
        _ if before.width() <= lead => before,
        0 => String::new(),
        _ => format!("…{}", tail(&before, lead - 1)),
    };
    spans.push(Span::raw(match spare - before.width() {
        // A sentence is read on from the match, but a path is known by its end.
        room @ 1.. if after.width() > room && after.contains(' ') => {
            format!("{}…", &after[..fitting(after.chars(), room - 1)])
        }
        room => shorten(&after, room),
    }));
    spans.insert(0, before.into());
    spans.into()
}

/// Breaks `line` into rows of `width`, at any character, so that no space is lost.
pub(crate) fn fold(line: &Line, width: usize) -> Vec<Line<'static>> {
    let (mut rows, mut row, mut room) = (Vec::new(), Line::default(), width);
    for span in &line.spans {
        let mut text = &*span.content;
        loop {
            let piece;
            (piece, text) = text.split_at(fitting(text.chars(), room));
            row.push_span(Span::styled(piece.to_owned(), line.style.patch(span.style)));
            if text.is_empty() || piece.is_empty() && room == width {
                room = room.saturating_sub(piece.width());
                break;
            }
            rows.push(std::mem::take(&mut row));
            room = width;
        }
    }
    rows.push(row);
    rows
}

/// Breaks a sentence into rows of `width`, after spaces where it can.
pub(crate) fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    while let end @ 1.. = fitting(text.chars(), width) {
        let space = text[..end].rfind(' ').filter(|_| end < text.len());
        let row;
        (row, text) = text.split_at(space.map_or(end, |space| space + 1));
        rows.push(row);
    }
    rows
}

/// A number with its digits in threes.
pub(crate) fn number(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// Keys with a word for each: the last, and as many of the others as fit in `width`.
pub(crate) fn hints(keys: &[(&'static str, &'static str)], width: usize) -> Line<'static> {
    let width_of = |(key, word): &(&str, &str)| key.width() + word.width() + 3;
    let mut keys = keys.to_vec();
    while keys.len() > 1 && keys.iter().map(width_of).sum::<usize>() > width + 2 {
        keys.remove(keys.len() - 2);
    }
    let spans = keys.into_iter();
    spans
        .flat_map(|(key, word)| [key.cyan(), format!(" {word}  ").dim()])
        .collect()
}

fn tail(text: &str, width: usize) -> &str {
    &text[text.len() - fitting(text.chars().rev(), width)..]
}

/// The length in bytes of as many of `chars` as fit in `width`.
pub(super) fn fitting(chars: impl Iterator<Item = char>, width: usize) -> usize {
    let mut used = 0;
    let chars = chars.take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    chars.map(char::len_utf8).sum()
}
