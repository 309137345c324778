//! What the glob-like formats share, on the way in and on the way out.
//!
//! A *glob* here is a pattern of plain text, single characters, `**/` and stars.

use std::sync::LazyLock;

use crate::pattern::{CharGroup, CharSet, Character, Pattern, Repeat, Token, characters};

/// The `*` that stops at `/`.
pub(super) static STAR: LazyLock<Token> = LazyLock::new(|| {
    Token::Set(
        CharGroup::new(['/'..='/']).negated().into(),
        Repeat::ZeroOrMore,
    )
});

pub(super) fn is_star(token: &Token) -> bool {
    *token == *STAR
}

pub(super) fn slash() -> Token {
    Token::Literal(b"/".into())
}

/// A line of an ignore file, whatever its syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// It matches whole paths, from the top.
    pub(super) glob: Pattern,
    /// False for an exception.
    pub(super) ignores: bool,
    pub(super) only_directories: bool,
}

/// The same texts, with `*` for each stretch of wildcards that takes anything.
pub(super) fn tidy(tokens: &[Token]) -> Pattern {
    let mut out = Vec::<Token>::new();
    for mut token in tokens.iter().cloned() {
        while (token.is_anything() || is_star(&token))
            && let Some(last) = out
                .pop_if(|last| last.is_anything() || is_star(last) || *last == Token::Directories)
        {
            if !is_star(&last) {
                token = Token::ANYTHING;
            }
        }
        out.push(token);
    }
    Pattern::new(out)
}

/// The paths below those that `glob` matches.
pub(super) fn below(glob: &Pattern) -> Pattern {
    tidy(&[glob.tokens(), &[slash(), Token::ANYTHING]].concat())
}

/// The number of `/` in each path that `glob` matches, if that is fixed.
pub(super) fn depth(glob: &Pattern) -> Option<usize> {
    let slashes = glob.tokens().iter().map(|token| match token {
        Token::Literal(text) => Some(memchr::memchr_iter(b'/', text).count()),
        Token::Set(set, _) if !set.contains(Character::Valid('/')) => Some(0),
        _ => None,
    });
    slashes.sum()
}

/// The pattern for the paths inside a directory that `lines` ignore.
pub(super) fn inside<'l>(lines: impl IntoIterator<Item = &'l Line>) -> Pattern {
    Pattern::new(lines.into_iter().flat_map(|line| {
        let mark = if line.ignores {
            Token::Inside
        } else {
            Token::Outside
        };
        [&[mark], tidy(line.glob.tokens()).tokens()].concat()
    }))
}

/// A pattern, prepared for [`Overlaps`]. What is not a glob counts as a `*`.
pub(super) struct Shape(Vec<Step>);

#[derive(Clone, Copy)]
struct Step {
    /// A bit for each ASCII character that it takes. The bit of NUL stands for all the others.
    takes: u128,
    repeats: bool,
    /// How many steps can be passed over from here.
    optional: usize,
}

impl Step {
    const ANY: Self = Self::run(u128::MAX);

    const fn one(takes: u128) -> Self {
        Self {
            takes,
            repeats: false,
            optional: 0,
        }
    }

    const fn run(takes: u128) -> Self {
        Self {
            takes,
            repeats: true,
            optional: 1,
        }
    }

    fn of(character: Character) -> Self {
        match character {
            Character::Valid(c) if c.is_ascii() => Self::one(1 << c as u32),
            _ => Self::one(1),
        }
    }

    fn bits(set: &CharSet) -> u128 {
        let members = (1..128_u8).filter(|&byte| set.contains(Character::Valid(byte.into())));
        let is_ascii = matches!(set, CharSet::Group(group) if !group.is_negated()
            && group.ranges().all(|range| *range.start() > '\0' && range.end().is_ascii()));
        members.fold(u128::from(!is_ascii), |bits, byte| bits | 1 << byte)
    }
}

impl Shape {
    pub(super) fn of(pattern: &Pattern) -> Self {
        if pattern.is_conjunction() {
            return Self(vec![Step::ANY]);
        }
        let mut steps = Vec::new();
        for token in pattern.tokens() {
            match token {
                Token::Literal(text) => steps.extend(characters(text).map(Step::of)),
                Token::Set(set, Repeat::One) => steps.push(Step::one(Step::bits(set))),
                _ if is_star(token) => steps.push(Step::run(!(1 << b'/'))),
                Token::Directories => {
                    let fork = Step {
                        optional: 3,
                        ..Step::one(0)
                    };
                    steps.extend([fork, Step::ANY, Step::one(1 << b'/')]);
                }
                _ => steps.push(Step::ANY),
            }
        }
        Self(steps)
    }
}

/// Finds out whether two patterns may match one text, within a bound on all its work.
pub(super) struct Overlaps {
    work_left: usize,
    seen: hashbrown::HashSet<(usize, usize)>,
}

impl Overlaps {
    const MAX_WORK: usize = 1 << 24;

    pub(super) fn new() -> Self {
        Self {
            work_left: Self::MAX_WORK,
            seen: hashbrown::HashSet::new(),
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    /// False only if no text matches both. Once the work is spent, it is always true.
    pub(super) fn test(&mut self, Shape(a): &Shape, Shape(b): &Shape) -> bool {
        if !self.spend() {
            return true;
        }
        // Most globs are told apart by their ends. A `/` may belong to a `**/`, and so be absent.
        let is_fixed = |step: &&Step| !step.repeats && step.takes != 1 << b'/';
        let ends = a
            .iter()
            .rev()
            .take_while(is_fixed)
            .zip(b.iter().rev().take_while(is_fixed));
        if ends.into_iter().any(|(a, b)| a.takes & b.takes == 0) {
            return false;
        }
        self.seen.clear();
        let mut pending = vec![(0, 0)];
        while let Some((i, j)) = pending.pop() {
            if (i, j) == (a.len(), b.len()) || !self.spend() {
                return true;
            }
            if !self.seen.insert((i, j)) {
                continue;
            }
            pending.extend(Self::jumps(a, i).map(|i| (i, j)));
            pending.extend(Self::jumps(b, j).map(|j| (i, j)));
            if let (Some(x), Some(y)) = (a.get(i), b.get(j))
                && x.takes & y.takes != 0
            {
                pending.push((i + usize::from(!x.repeats), j + usize::from(!y.repeats)));
            }
        }
        false
    }

    /// Where a match can go from the step at `at` without a character.
    fn jumps(steps: &[Step], at: usize) -> impl Iterator<Item = usize> {
        let optional = steps.get(at).map_or(0, |step| step.optional);
        [1, optional]
            .into_iter()
            .filter(move |_| optional > 0)
            .map(move |len| at + len)
    }

    fn spend(&mut self) -> bool {
        self.work_left = self.work_left.saturating_sub(1);
        !self.is_spent()
    }
}
