//! Long pairs: strip after strip, over only the cells that can still reach a given length.

use fearless_simd::Level;

use super::coded::Coded;
use super::strip::{Borrows, LEG, State, Strip, TICK};

/// The table along the border between two strips: the length for each prefix of `a`.
#[derive(Clone, Default)]
pub(super) struct Edge {
    /// The tick of `a` at which the band starts.
    pub(super) first: usize,
    /// The length there.
    base: usize,
    /// The rises from there on. Past them the length stays as it is.
    pub(super) rises: Vec<Borrows>,
}

impl Edge {
    /// The lengths for prefixes of `a`, from the start of the band without end.
    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> {
        let mut length = self.base;
        (0..).map(move |offset| {
            let before = length;
            length += usize::from(self.rise(offset));
            before
        })
    }

    /// What the symbol of `a` at `offset` from the start of the band adds to the length.
    fn rise(&self, offset: usize) -> u8 {
        let rises = self.rises.get(offset / TICK).copied().unwrap_or(0);
        (rises >> (TICK - 1 - offset % TICK)) as u8 & 1
    }

    /// The length for the first `ticks` of `a`.
    fn length_at(&self, ticks: usize) -> usize {
        let rises = self.rises.iter().take(ticks.saturating_sub(self.first));
        self.base
            + rises
                .map(|rises| rises.count_ones() as usize)
                .sum::<usize>()
    }

    /// Fits the band to the next strip, which holds `height` of the `remaining` symbols of `b`.
    ///
    /// A cell matters only if its length, plus all that is left of the shorter side, reaches
    /// `least`.
    fn fit(&mut self, a_len: usize, height: usize, remaining: usize, least: usize) {
        let (mut length, mut dead) = (self.base, 0);
        for (tick, rises) in (self.first..).zip(&self.rises) {
            if length + a_len < least + tick * TICK {
                break;
            }
            length += rises.count_ones() as usize;
            if length + remaining < least {
                (self.base, dead) = (length, dead + 1);
            }
        }
        self.first += dead;
        self.rises.drain(..dead);
        let end = a_len.min(length + height + a_len - least).div_ceil(TICK);
        self.rises.resize(end.saturating_sub(self.first), 0);
    }
}

/// What a search that gave up has learned: about how much of the shorter side goes unpaired.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess(pub(super) usize);

impl Guess {
    /// Extrapolates from `misses` in the first `done` of `total` symbols.
    pub(super) fn new(misses: usize, done: usize, total: usize) -> Self {
        Self((misses as f64 * total as f64 / done.max(1) as f64).min(total as f64) as usize)
    }
}

/// The two sequences, and the least length that is of interest.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    pub(super) a: &'a [u32],
    pub(super) b: &'a [u32],
    pub(super) least: usize,
}

impl Band<'_> {
    /// The edge after `b[..end]`. It is exact on every alignment of the least length or more.
    ///
    /// `record` sees the edge that enters each strip, with the state at the start of each leg.
    pub(super) fn pass(
        self,
        strip: &mut Strip,
        end: usize,
        mut record: Option<&mut Vec<(Edge, Vec<State>)>>,
    ) -> Result<Edge, Guess> {
        let Self { a, b, least } = self;
        let (mut edge, mut done) = (Edge::default(), 0);
        let lag = strip.lanes() - 1;
        for symbols in b[..end].chunks(strip.capacity()) {
            edge.fit(a.len(), symbols.len(), b.len() - done, least);
            strip.load(symbols);
            let stretch = self.stretch(&edge);
            edge.rises.resize(edge.rises.len() + lag, 0);
            let mut states = record.as_deref_mut().map(|strips| {
                strips.push((
                    edge.clone(),
                    Vec::with_capacity(edge.rises.len().div_ceil(LEG)),
                ));
                &mut strips.last_mut().expect("just pushed").1
            });
            let mut state = State::default();
            for (leg, borrows) in edge.rises.chunks_mut(LEG).enumerate() {
                if let Some(states) = &mut states {
                    states.push(state);
                }
                let ticks = leg * LEG..leg * LEG + borrows.len();
                strip.run(stretch, ticks, &mut state, borrows, None);
            }
            edge.rises.drain(..lag);
            done += symbols.len();
            self.check(&edge, done)?;
        }
        Ok(edge)
    }

    /// The part of `a` that `edge` spans.
    fn stretch(&self, edge: &Edge) -> &[u32] {
        let end = self.a.len().min((edge.first + edge.rises.len()) * TICK);
        &self.a[end.min(edge.first * TICK)..end]
    }

    /// Gives up if no cell of the edge after `b[..done]` can reach the least length.
    fn check(self, edge: &Edge, done: usize) -> Result<(), Guess> {
        // Prospects are best on the diagonal that ends in the last cell.
        let remaining = self.a.len().min(self.b.len() - done);
        let most = edge.length_at((self.a.len() - remaining).div_ceil(TICK)) + remaining;
        if most >= self.least {
            return Ok(());
        }
        Err(Guess::new(
            self.a.len().min(self.b.len()) - most,
            done,
            self.b.len(),
        ))
    }

    /// Tries ever wider bands, and at last this one, until `attempt` succeeds.
    pub(super) fn widen<R>(
        self,
        strip: &mut Strip,
        mut guess: Guess,
        mut attempt: impl FnMut(Self, &mut Strip) -> Result<R, Guess>,
    ) -> Option<R> {
        let shorter = self.a.len().min(self.b.len());
        let mut misses = 128;
        loop {
            // A guess far beyond what was tried may come from one dense patch of differences.
            misses = if guess.0 > 16 * misses {
                4 * misses
            } else {
                (guess.0 + guess.0 / 8).max(2 * misses)
            };
            let mut narrow = Self {
                least: self.least.max(shorter.saturating_sub(misses)),
                ..self
            };
            if 4 * (narrow.distance() + strip.capacity()) > 3 * self.a.len() {
                narrow = self;
            }
            match attempt(narrow, strip) {
                Ok(result) => return Some(result),
                Err(_) if narrow.least == self.least => return None,
                Err(better) => guess = better,
            }
        }
    }

    /// The most symbols that an alignment of the least length skips, and so the band's width.
    pub(super) fn distance(self) -> usize {
        self.a.len() + self.b.len() - 2 * self.least
    }
}

/// The length, if it is at least `least`, which neither sequence may be shorter than.
pub(super) fn length(level: Level, coded: &Coded, least: usize, guess: Guess) -> Option<usize> {
    let Coded { a, b, limit } = coded;
    Band { a, b, least }.widen(
        &mut Strip::new(level, b.len(), *limit),
        guess,
        |band, strip| {
            let length = band.pass(strip, b.len(), None)?.length_at(usize::MAX);
            let misses = a.len().min(b.len()) - length;
            (length >= band.least)
                .then_some(length)
                .ok_or(Guess(misses))
        },
    )
}
