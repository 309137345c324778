//! Styled lines, and fitting text to a width. All text here has been escaped already.

use crossterm::style::{ContentStyle, StyledContent, Stylize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Size;

/// One row of the screen.
#[derive(Default)]
pub(crate) struct Line(Vec<StyledContent<String>>);

impl Line {
    pub(crate) fn new(span: StyledContent<String>) -> Self {
        Self(vec![span])
    }

    pub(crate) fn then(mut self, span: StyledContent<String>) -> Self {
        self.0.push(span);
        self
    }

    /// `text` in one style, on at most `rows` lines.
    pub(crate) fn paragraph(
        text: &str,
        style: ContentStyle,
        width: usize,
        rows: usize,
    ) -> Vec<Self> {
        let lines = wrap(text, width, rows).into_iter();
        lines.map(|line| Self::new(style.apply(line))).collect()
    }

    pub(super) fn render(&self, colour: bool) -> String {
        let spans = self.0.iter();
        spans
            .map(|span| {
                if colour {
                    span.to_string()
                } else {
                    span.content().clone()
                }
            })
            .collect()
    }

    pub(super) fn width(&self) -> usize {
        self.0.iter().map(|span| span.content().width()).sum()
    }
}

/// `text` within `width`, less its middle if need be: the ends tell names and paths apart.
pub(crate) fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let room = width.saturating_sub(1);
    let head = &text[..fitting(text.chars(), room / 2)];
    let tail = &text[text.len() - fitting(text.chars().rev(), room - room / 2)..];
    format!("{head}…{tail}")
}

/// Breaks `text` into at most `rows` lines, after spaces where it can. The last may be shortened.
pub(crate) fn wrap(mut text: &str, width: usize, rows: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() + 1 < rows {
        let end = fitting(text.chars(), width);
        if end == text.len() || end == 0 {
            break;
        }
        let line;
        (line, text) = text.split_at(text[..end].rfind(' ').map_or(end, |space| space + 1));
        lines.push(line.into());
    }
    lines.push(shorten(text, width));
    lines
}

/// The length in bytes of as many of `chars` as fit in `width`.
fn fitting(chars: impl Iterator<Item = char>, width: usize) -> usize {
    let mut used = 0;
    let chars = chars.take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    chars.map(char::len_utf8).sum()
}

/// Keys with a word for each, on as few lines as will hold them.
///
/// They take at most a third of a low window. The last line, which leads to help, always stays.
pub(crate) fn hints(keys: &[(&str, &str)], Size { width, height }: Size) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (key, word) in keys {
        let line = match lines.pop_if(|line| line.width() + key.width() + word.width() + 3 <= width)
        {
            Some(line) => line.then(String::from("  ").stylize()),
            None => Line::default(),
        };
        lines.push(
            line.then(key.to_string().cyan())
                .then(format!(" {word}").dim()),
        );
    }
    let last = lines.pop();
    lines.truncate((height / 3).saturating_sub(1));
    lines.extend(last);
    lines
}

/// Keys with a sentence for each.
pub(super) fn key_table(keys: &[(&str, &str)], width: usize) -> Vec<Line> {
    let indent = keys
        .iter()
        .map(|(key, _)| key.width() + 2)
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for &(mut key, sentence) in keys {
        for piece in wrap(sentence, width.saturating_sub(indent), usize::MAX) {
            let key = std::mem::take(&mut key);
            lines.push(Line::new(format!("{key:indent$}").cyan()).then(piece.stylize()));
        }
    }
    lines.push(Line::new(String::from("Press any key to go back.").dim()));
    lines
}
