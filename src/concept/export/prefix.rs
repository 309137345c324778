//! Saying [`Part::Path`] in patterns on whole items, for targets that cannot pass over a `./`.

use super::Obstacle;
use super::narrow::without;
use crate::concept::part::Part;
use crate::concept::rule::Concept;
use crate::pattern::{Character, Pattern, Repeat, Token, WordGroup};

/// The most ways in which a pattern may begin. Each copies the rest of it.
const MAX_BEGINNINGS: usize = 16;
/// The most patterns that a conjunction becomes.
const MAX_PRODUCT: usize = 64;

impl Concept {
    /// The same patterns, tried on `part` of each item, or on all of it where that is sure to
    /// select the same items. The rule then reads more simply.
    ///
    /// ```
    /// use coverset::{Concept, concept::Part};
    ///
    /// let on_paths = |rule: &str| rule.parse().map(|rule: Concept| rule.on(Part::Path).to_string());
    /// assert_eq!(on_paths("*.o or **/tmp/*")?, "*.o or **/tmp/*");
    /// assert_eq!(on_paths("build/*")?, "relative path: build/*");
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    #[must_use]
    pub fn on(self, part: Part) -> Self {
        let is_blind = |side: Pattern| starts_anywhere(&side) && owes_nothing_to_dot_slash(&side);
        let is_needless =
            part == Part::Path && self.patterns().flat_map(Pattern::sides).all(is_blind);
        self.with_part(if is_needless { Part::Whole } else { part })
    }

    /// A concept on whole items that selects what this one does on [`Part::Path`].
    ///
    /// `step` is as for [`split`].
    pub(super) fn past_dot_slash(&self, step: Repeat) -> Result<Self, Obstacle> {
        let layers = self.layers().iter().map(|layer| {
            let mut patterns = Vec::new();
            for pattern in layer {
                patterns.extend(all_past_dot_slash(pattern, step)?);
            }
            Ok(patterns)
        });
        layers.collect::<Result<Vec<_>, _>>().map(Self::from_layers)
    }
}

/// Multiplies out the sides of a conjunction.
fn all_past_dot_slash(pattern: &Pattern, step: Repeat) -> Result<Vec<Pattern>, Obstacle> {
    let sides = pattern.sides().map(|side| past_dot_slash(&side, step));
    let product = sides.reduce(|left, right| match (left?, right?) {
        (left, right) if left.len() * right.len() > MAX_PRODUCT => Err(Obstacle::TooLarge),
        (left, right) => Ok(left
            .iter()
            .flat_map(|a| right.iter().map(|b| a.and(b)))
            .collect()),
    });
    product.unwrap_or(Ok(Vec::new()))
}

fn past_dot_slash(pattern: &Pattern, step: Repeat) -> Result<Vec<Pattern>, Obstacle> {
    let after = |head: Token, tokens: &[Token]| Pattern::new([&[head], tokens].concat());
    let text = |text: &str| Token::Literal(text.into());
    if owes_nothing_to_dot_slash(pattern) {
        return Ok(vec![match WordGroup::new(["", "./"]) {
            Some(optional) if !starts_anywhere(pattern) => {
                after(Token::Words(optional), pattern.tokens())
            }
            _ => pattern.clone(),
        }]);
    }
    // `.*` must not take `./a`, so the texts that start with `./` are cut out of it.
    let dot = split(pattern.tokens(), b'.', step)?;
    let mut patterns = vec![after(text("./"), pattern.tokens())];
    patterns.extend(dot.others);
    for rest in dot.rests {
        let others = split(rest.tokens(), b'/', step)?.others;
        patterns.extend(others.iter().map(|other| after(text("."), other.tokens())));
    }
    Ok(patterns)
}

/// The patterns for what follows the `./` of the matches that start with one.
pub(super) fn under_dot_slash(pattern: &Pattern) -> Result<Vec<Pattern>, Obstacle> {
    if pattern
        .sides()
        .all(|side| starts_anywhere(&side) && owes_nothing_to_dot_slash(&side))
    {
        return Ok(vec![pattern.clone()]);
    }
    let mut rests = Vec::new();
    for dotted in split(pattern.tokens(), b'.', Repeat::One)?.rests {
        rests.extend(split(dotted.tokens(), b'/', Repeat::One)?.rests);
    }
    Ok(rests)
}

/// Whether any directory can be put before a match.
fn starts_anywhere(pattern: &Pattern) -> bool {
    let first = pattern.tokens().first();
    first.is_some_and(|first| first.is_anything() || *first == Token::Directories)
}

/// Whether a match that starts with `./` is sure to be one without it too.
fn owes_nothing_to_dot_slash(pattern: &Pattern) -> bool {
    let rests = |of: &Pattern, byte| split(of.tokens(), byte, Repeat::One).map(|split| split.rests);
    let is_covered = |rest: &Pattern| rest == pattern || pattern.subsumes(rest);
    rests(pattern, b'.').is_ok_and(|dotted| {
        let mut slashed = dotted.iter().map(|rest| rests(rest, b'/'));
        slashed.all(|rests| rests.is_ok_and(|rests| rests.iter().all(is_covered)))
    })
}

/// A pattern's matches, parted by whether they start with some byte.
#[derive(Default)]
pub(super) struct Split {
    /// What follows the byte, in those that do.
    rests: Vec<Pattern>,
    /// Those that do not.
    pub(super) others: Vec<Pattern>,
}

/// Parts the matches of `tokens` at `byte`, which is `.`, `/` or `"`.
///
/// A run that must not start with `byte` gets a set without it put in front, repeated by `step`.
/// One such character means the same as one or more, but each target can say only one of the two.
pub(super) fn split(tokens: &[Token], byte: u8, step: Repeat) -> Result<Split, Obstacle> {
    if tokens.iter().any(Token::is_directory_mark) {
        return Err(Obstacle::DirectoryTest);
    }
    if tokens.contains(&Token::And) {
        return Err(Obstacle::Layers);
    }
    let mut split = Split::default();
    let mut beginnings = vec![tokens.to_vec()];
    for _ in 0..MAX_BEGINNINGS {
        let Some(tokens) = beginnings.pop() else {
            return Ok(split);
        };
        let Some((first, tail)) = tokens.split_first() else {
            split.others.push(Pattern::default());
            continue;
        };
        let with = |head: &[Token]| Pattern::new([head, tail].concat());
        match first {
            Token::Literal(text) if text.starts_with(&[byte]) => {
                split.rests.push(with(&[Token::Literal(text[1..].into())]));
            }
            Token::Folded(text) if text.as_bytes().starts_with(&[byte]) => {
                split.rests.push(with(&[Token::Folded(text[1..].into())]));
            }
            Token::Literal(_) | Token::Folded(_) => split.others.push(Pattern::new(tokens.clone())),
            Token::Words(group) => {
                let rests = group.words().filter_map(|word| word.strip_prefix(&[byte]));
                let others = group
                    .words()
                    .filter(|word| word.first().is_some_and(|&b| b != byte));
                let pattern = |group| with(&[Token::Words(group)]);
                split.rests.extend(WordGroup::new(rests).map(pattern));
                split.others.extend(WordGroup::new(others).map(pattern));
                beginnings.extend(group.contains("").then(|| tail.to_vec()));
            }
            Token::Set(set, repeat) => {
                let run = [Token::Set(set.clone(), Repeat::ZeroOrMore)];
                let (step, run) = match repeat {
                    Repeat::One => (Repeat::One, &[][..]),
                    _ => (step, &run[..]),
                };
                if set.contains(Character::Valid(byte.into())) {
                    split.rests.push(with(run));
                }
                let other = without(set, &[byte]).map(|set| Token::Set(set, step));
                split
                    .others
                    .extend(other.map(|other| with(&[&[other], run].concat())));
                beginnings.extend((*repeat == Repeat::ZeroOrMore).then(|| tail.to_vec()));
            }
            // No numeral starts with the signs that are split at.
            Token::Number(_) | Token::And | Token::Inside | Token::Outside => {
                split.others.push(Pattern::new(tokens.clone()))
            }
            Token::Directories => {
                let deeper = [Token::ANYTHING, Token::Literal(b"/".into())];
                beginnings.extend([tail.to_vec(), [&deeper, tail].concat()]);
            }
        }
    }
    Err(Obstacle::TooLarge)
}
