//! Long alignments, in linear space.
//!
//! A pass over the band saves its state now and then. The walk back replays only the legs that it
//! crosses, so it adds little to the time of the pass. Where even those states would outgrow linear
//! space, Hirschberg's split first cuts the problem in two.

use super::band::{Band, Edge, TooShort};
use super::strip::{BITS, Code, LEG, State, Strip, TICK, WORDS};
use super::trace::Trace;

/// The most cells, for each symbol of the input, that are aligned without a split. The saved states
/// then take about 20 bytes a symbol on AVX-512, and 35 on AVX2.
pub(super) const CELLS_PER_SYMBOL: usize = 1 << 16;

/// Aligns bands into a trace that is rightmost in `a`.
pub(super) struct Aligner {
    trace: Trace,
    cells_per_symbol: usize,
}

impl Aligner {
    pub(super) fn align<C: Code>(
        a: &[C],
        b: &[C],
        strip: &mut Strip,
        cells_per_symbol: usize,
    ) -> Trace {
        let mut aligner = Self {
            trace: Trace::with_capacity(64),
            cells_per_symbol,
        };
        Band { a, b, least: 0 }.widen(strip, |band, strip| aligner.attempt(band, strip));
        aligner.trace
    }

    /// Traces an alignment if `band` holds one, and otherwise leaves the trace alone.
    fn attempt<C: Code>(&mut self, band: Band<'_, C>, strip: &mut Strip) -> Result<(), TooShort> {
        let Band { a, b, .. } = band;
        let cells = b.len() as u128 * band.distance().min(a.len()) as u128;
        if cells <= self.cells_per_symbol as u128 * (a.len() + b.len()) as u128 {
            let mut strips = Vec::new();
            band.pass(strip, b.len(), Some(&mut strips))?;
            self.walk_back(band, strip, strips);
            return Ok(());
        }
        let [first, second] = split(band, strip)?;
        let origin = self.trace.origin;
        self.trace.origin = (origin.0 + first.a.len(), origin.1 + first.b.len());
        self.attempt(second, strip)?;
        self.trace.origin = origin;
        self.attempt(first, strip)
    }

    fn walk_back<C: Code>(
        &mut self,
        band: Band<'_, C>,
        strip: &mut Strip,
        strips: Vec<(Edge, Vec<State>)>,
    ) {
        let Band { a, b, .. } = band;
        let lanes = strip.lanes();
        let mut stops = vec![0; LEG * TICK * WORDS * lanes];
        let (mut i, mut j) = (a.len(), b.len());
        for (index, (edge, states)) in strips.iter().enumerate().rev() {
            let (top, left) = (index * strip.capacity(), edge.first * TICK);
            if j > top && index + 1 < strips.len() {
                strip.load(&b[top..j]);
            }
            let mut replayed = None;
            while i > left && j > top {
                if a[i - 1] == b[j - 1] {
                    let pairs = a[..i].iter().rev().zip(b[..j].iter().rev());
                    let len = pairs.take_while(|(x, y)| x == y).count();
                    (i, j) = (i - len, j - len);
                    self.trace.push(i, j, len);
                    continue;
                }
                let (word, bit) = ((j - 1 - top) / BITS, (j - 1 - top) % BITS);
                let (lane, word) = (word / WORDS, word % WORDS);
                let time = i - 1 - left + lane * TICK;
                let (leg, row) = (time / (LEG * TICK), time % (LEG * TICK));
                if replayed.replace(leg) != Some(leg) {
                    let ticks = leg * LEG..time / TICK + 1;
                    let mut borrows = [0; LEG];
                    borrows[..ticks.len()].copy_from_slice(&edge.rises[ticks.clone()]);
                    let mut state = states[leg];
                    strip.run(
                        &a[left..i],
                        ticks,
                        &mut state,
                        &mut borrows,
                        Some(&mut stops),
                    );
                }
                let stops = stops[(row * WORDS + word) * lanes + lane] << (BITS - bit);
                let skipped = (stops.leading_zeros() as usize).min(bit + 1);
                j -= skipped;
                i -= usize::from(stops != 0 && a[i - 1] != b[j - 1]);
            }
            j = j.min(top);
        }
    }
}

/// Cuts `b` in the middle, and `a` at the last place where an optimal alignment can cross it.
fn split<'a, C: Code>(band: Band<'a, C>, strip: &mut Strip) -> Result<[Band<'a, C>; 2], TooShort> {
    let Band { a, b, least } = band;
    let middle = b.len() / 2;
    let forward = band.pass(strip, middle, None)?;
    let backward = {
        let [a, b] = [a, b].map(|codes| codes.iter().rev().copied().collect::<Vec<C>>());
        Band {
            a: &a,
            b: &b,
            least,
        }
        .pass(strip, b.len() - middle, None)?
    };
    let (start, end) = (
        forward.first * TICK,
        a.len().saturating_sub(backward.first * TICK),
    );
    let after: Vec<usize> = backward
        .lengths()
        .take((end + 1).saturating_sub(start))
        .collect();
    let cuts = (start..).zip(forward.lengths().zip(after.into_iter().rev()));
    match cuts.max_by_key(|(_, (before, after))| before + after) {
        Some((cut, (before, after))) if before + after >= least => Ok([
            Band {
                a: &a[..cut],
                b: &b[..middle],
                least: before,
            },
            Band {
                a: &a[cut..],
                b: &b[middle..],
                least: after,
            },
        ]),
        _ => Err(band.too_short(least - 1, b.len())),
    }
}
