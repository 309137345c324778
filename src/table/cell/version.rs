//! Versions, such as `1.10.0-rc.2`.

use std::fmt::{self, Display, Formatter};

/// Up to four numbers, and perhaps the name of a pre-release. Versions order as in semver, except
/// that digits always count as a number: `rc9` comes before `rc10`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Version {
    numbers: [u64; 4],
    stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    Early(Vec<Piece>),
    Release,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Piece {
    Number(u64),
    Word(String),
}

impl Version {
    /// The version in `cell`. Build metadata, after a `+`, plays no part.
    pub(crate) fn read(cell: &[u8]) -> Option<Self> {
        let text = str::from_utf8(cell).ok()?;
        let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
        let text = text.split('+').next()?;
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.');
        let (dotted, early) = text.split_at(end.unwrap_or(text.len()));

        let mut numbers = [0; 4];
        let dotted = dotted
            .strip_suffix('.')
            .filter(|_| end.is_some())
            .unwrap_or(dotted);
        for (at, number) in dotted.split('.').enumerate() {
            *numbers.get_mut(at)? = number.parse().ok()?;
        }
        let mut pieces = Vec::new();
        let runs = early.split(['-', '.']).map(str::as_bytes);
        for run in
            runs.flat_map(|run| run.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()))
        {
            let run = str::from_utf8(run).ok()?;
            pieces.push(match run.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                true => Piece::Word(run.into()),
                false => Piece::Number(run.parse().ok()?),
            });
        }
        let stage = match pieces.is_empty() {
            true => early.is_empty().then_some(Stage::Release)?,
            false => Stage::Early(pieces),
        };
        Some(Self { numbers, stage })
    }

    pub(crate) fn release([major, minor, patch]: [u64; 3]) -> Self {
        Self {
            numbers: [major, minor, patch, 0],
            stage: Stage::Release,
        }
    }

    pub(crate) fn numbers(&self) -> &[u64] {
        &self.numbers
    }
}

/// The `v` tells `v1.2` from a number.
impl Display for Version {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [major, minor, patch, fourth] = self.numbers;
        write!(f, "v{major}.{minor}.{patch}")?;
        if fourth > 0 {
            write!(f, ".{fourth}")?;
        }
        let Stage::Early(pieces) = &self.stage else {
            return Ok(());
        };
        pieces.iter().enumerate().try_for_each(|(at, piece)| {
            let sign = if at == 0 { '-' } else { '.' };
            match piece {
                Piece::Number(number) => write!(f, "{sign}{number}"),
                Piece::Word(word) => write!(f, "{sign}{word}"),
            }
        })
    }
}
