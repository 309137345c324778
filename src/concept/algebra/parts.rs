//! What the algebra must know of the [`Part`] that a rule looks at.

use std::borrow::Cow;

use super::work::AlgebraError;
use crate::concept::narrow::{all_but, group, narrow};
use crate::concept::part::{Fields, Part, SPACES};
use crate::concept::rule::Concept;
use crate::layers::takes_in;
use crate::pattern::{DirectoryTest, Pattern, Repeat, Token};

/// The most fields that a made-up item has, or that a run is counted to.
const MAX_FIELDS: usize = 4096;

/// The two concepts, on one part.
pub(super) fn align<'c>(
    a: &'c Concept,
    b: &'c Concept,
) -> Result<[Cow<'c, Concept>; 2], AlgebraError> {
    if a.part() == b.part() {
        return Ok([a, b].map(Cow::Borrowed));
    }
    match [a, b].map(Concept::on_whole_items) {
        [Some(a), Some(b)] => Ok([a, b].map(Cow::Owned)),
        _ => Err(AlgebraError::DifferentParts(a.part(), b.part())),
    }
}

impl Concept {
    /// A concept that looks at whole items and selects the same ones, unless this looks at fields.
    pub(in crate::concept) fn on_whole_items(&self) -> Option<Self> {
        let text = |text: &str| Token::Literal(text.into());
        // Most items are judged by the first layers. The rest are left out, and judged afresh.
        let (usual, unusual, afresh) = match self.part() {
            Part::Whole => return Some(self.clone()),
            Part::Fields(_) => return None,
            Part::Path => (
                self.layers().to_vec(),
                [text("./"), Token::ANYTHING],
                self.framed(&[text("./")], b"", &[]),
            ),
            Part::BaseName => (
                self.framed(&[Token::Directories], b"/", &[]),
                [Token::ANYTHING, text("/")],
                self.framed(&[Token::Directories], b"/", &[text("/")]),
            ),
        };
        let gap = takes_in(usual.len()).then(Vec::new);
        let layers = usual
            .into_iter()
            .chain(gap)
            .chain([vec![Pattern::new(unusual)]]);
        Some(Self::from_layers(layers.chain(afresh)))
    }

    /// The layers, with each pattern kept off `separators` and put between `head` and `tail`.
    fn framed(&self, head: &[Token], separators: &[u8], tail: &[Token]) -> Vec<Vec<Pattern>> {
        let frame = |pattern| {
            let narrow = Pattern::new(narrow(pattern, separators)?);
            let conjuncts = narrow
                .conjuncts()
                .map(|tokens| match DirectoryTest::of(tokens) {
                    None => [head, tokens, tail].concat(),
                    Some(test) => {
                        let mark = |is_inside| {
                            if is_inside {
                                Token::Inside
                            } else {
                                Token::Outside
                            }
                        };
                        test.runs()
                            .flat_map(|(is_inside, run)| [&[mark(is_inside)], head, run].concat())
                            .collect()
                    }
                });
            Some(Pattern::new(Vec::from_iter(conjuncts).join(&Token::And)))
        };
        let layers = self.layers().iter();
        layers
            .map(|layer| layer.iter().filter_map(frame).collect())
            .collect()
    }
}

/// Patterns for texts that `part` never is. Those for fields in quotes are not known.
pub(super) fn impossible(part: Part) -> Vec<Pattern> {
    let one = |set: &[u8]| Token::Set(group(set).into(), Repeat::One);
    let holding = |gap: &[Token], count: usize| {
        let gaps = std::iter::repeat_n([gap, &[Token::ANYTHING]].concat(), count.min(MAX_FIELDS));
        (count <= MAX_FIELDS)
            .then(|| Pattern::new([Token::ANYTHING].into_iter().chain(gaps.flatten())))
    };
    let fields = match part {
        Part::Fields(fields) if !fields.is_quoted => fields,
        Part::BaseName => return Vec::from_iter(holding(&[one(b"/")], 1)),
        _ => return Vec::new(),
    };
    let count = fields
        .last
        .map_or(usize::MAX, |last| last - fields.first + 1);
    if let Some(delimiter) = fields.delimiter {
        return Vec::from_iter(holding(&[one(&[delimiter])], count));
    }
    let leading = Pattern::new([one(SPACES), Token::ANYTHING]);
    let trailing = fields
        .last
        .map(|_| Pattern::new([Token::ANYTHING, one(SPACES)]));
    let too_many = holding(
        &[one(SPACES), Token::Set(all_but(SPACES), Repeat::One)],
        count,
    );
    [Some(leading), trailing, too_many]
        .into_iter()
        .flatten()
        .collect()
}

/// An item whose `part` is `text`, if one is easily made.
pub(super) fn item_around(part: Part, text: &[u8]) -> Option<Vec<u8>> {
    let lead = match part {
        Part::Fields(Fields {
            first, delimiter, ..
        }) if first <= MAX_FIELDS => {
            let delimiter = delimiter.unwrap_or(b' ');
            let filler = if delimiter == b'x' { b'y' } else { b'x' };
            [filler, delimiter].repeat(first - 1)
        }
        _ => Vec::new(),
    };
    let frames: [(&[u8], &[u8]); 3] = [(b"", b""), (b"./", b""), (b"\"", b"\"")];
    let mut items = frames
        .iter()
        .map(|&(head, tail)| [&lead, head, text, tail].concat());
    items.find(|item| part.of(item) == text)
}
