//! Text terms in a form that is cheap to make, and the patterns that they stand for.

use smallvec::SmallVec;

use super::threshold::Threshold;
use super::view::View;
use crate::learner::inference::terms::{Row, Ties};
use crate::learner::weights::Feature;
use crate::learner::words::{hash, is_number, join, words};
use crate::pattern::{CharGroup, Pattern, Repeat, Token};

pub(crate) type Bytes = SmallVec<[u8; 24]>;

pub(crate) enum Form {
    Everything,
    /// A row's whole text.
    Name(Row),
    /// A stretch of a view.
    Fragment(View, Bytes),
    /// The start of a row, which is a directory.
    Directory(Row, usize),
    /// The files directly in such a directory that end like the row, in this many bytes.
    Children(Row, usize, usize),
    /// Two earlier forms, one after the other.
    Both(usize, usize),
    Threshold(Box<Threshold>),
    Spelt(Pattern),
}

pub(super) fn spell(forms: &[Form], place: usize, rows: &[impl AsRef<[u8]>]) -> Pattern {
    let text = |row: &Row| rows[*row as usize].as_ref();
    let literal = |text: &[u8]| Token::Literal(text.to_vec());
    match &forms[place] {
        Form::Everything => Pattern::new([Token::ANYTHING]),
        Form::Name(row) => Pattern::literal(text(row)),
        Form::Fragment(view, fragment) => view.pattern(fragment),
        Form::Directory(row, len) => Pattern::new([literal(&text(row)[..*len]), Token::ANYTHING]),
        Form::Children(row, len, ending) => {
            let name = Token::Set(
                CharGroup::new(['/'..='/']).negated().into(),
                Repeat::ZeroOrMore,
            );
            let text = text(row);
            Pattern::new([
                literal(&text[..*len]),
                name,
                literal(&text[text.len() - ending..]),
            ])
        }
        Form::Both(first, second) => {
            in_order(&spell(forms, *first, rows), &spell(forms, *second, rows))
        }
        Form::Threshold(threshold) => threshold.pattern(),
        Form::Spelt(pattern) => pattern.clone(),
    }
}

/// `first`, which ends open, and then `second`, which starts open.
pub(super) fn in_order(first: &Pattern, second: &Pattern) -> Pattern {
    let (lead, rest) = (
        &first.tokens()[..first.tokens().len() - 1],
        &second.tokens()[1..],
    );
    let after_slash = matches!(lead.last(), Some(Token::Literal(text)) if text.ends_with(b"/"));
    let middle = match second.tokens()[0] {
        Token::Directories if after_slash => vec![Token::Directories],
        Token::Directories => vec![Token::ANYTHING, Token::Literal(b"/".into())],
        _ => vec![Token::ANYTHING],
    };
    Pattern::new([lead, &middle, rest].concat())
}

/// The ties of a term of one `kind`, in `directory` if any, that is mostly about `name`.
pub(super) fn ties(kind: Feature, directory: Option<&[u8]>, name: &[u8]) -> Ties<u64> {
    // `doc`, `docs` and `Documentation` are one word here.
    let stem = |word: &[u8]| {
        let letters = word.iter().take(3).map(u8::to_ascii_lowercase);
        letters.fold(2, |stem, letter| join(stem, letter.into()))
    };
    let mut stems = words(name)
        .map(|word| &name[word])
        .filter(|word| !is_number(word))
        .map(stem);
    let first = stems.next();
    Ties {
        family: kind as u64,
        place: directory.map(|directory| join(1, hash(directory))),
        words: [first, stems.last().filter(|&last| Some(last) != first)],
    }
}
