//! Long alignments, in linear space.
//!
//! A pass over the band saves its state now and then. The walk back replays only the legs that it
//! crosses, so it adds little to the time of the pass. Where even those states would outgrow linear
//! space, Hirschberg's split first cuts the problem in two.

use fearless_simd::Level;

use super::band::{Band, Edge, Guess};
use super::coded::Coded;
use super::level::dispatch;
use super::strip::{BITS, LEG, State, Strip, TICK, WORDS};
use super::trace::{Run, Trace, Word};

/// The most cells, for each symbol of the input, that are aligned without a split. The saved states
/// then take about 20 bytes a symbol on AVX-512, and 35 on AVX2.
pub(super) const CELLS_PER_SYMBOL: usize = 1 << 16;

/// Traces an alignment that is rightmost in `a`, and depends on the sequences alone.
pub(super) fn align(
    level: Level,
    coded: &Coded,
    guess: Guess,
    cells_per_symbol: usize,
    trace: &mut Trace,
) {
    let Coded { a, b, limit } = coded;
    let strip = &mut Strip::new(level, b.len(), *limit);
    let whole = Band { a, b, least: 0 };
    let mut align = |trace: &mut Trace| {
        whole.widen(strip, guess, |band, strip| {
            attempt(band, strip, cells_per_symbol, trace)
        });
    };
    if fits(whole, cells_per_symbol) {
        return align(trace);
    }
    // Where the splits fall depends on the width of a vector. Postponing undoes that.
    let mut found = Trace::default();
    align(&mut found);
    for Run { a, b, len } in found.postponed(b).into_runs() {
        trace.push(a, b, len);
    }
}

/// Whether `band` can be aligned without a split.
fn fits(band: Band<'_>, cells_per_symbol: usize) -> bool {
    let cells = band.b.len() as u128 * band.distance().min(band.a.len()) as u128;
    cells <= cells_per_symbol as u128 * (band.a.len() + band.b.len()) as u128
}

/// Traces an alignment if `band` holds one, and otherwise leaves the trace alone.
fn attempt(
    band: Band<'_>,
    strip: &mut Strip,
    cells_per_symbol: usize,
    trace: &mut Trace,
) -> Result<(), Guess> {
    if fits(band, cells_per_symbol) {
        let mut saved = Vec::new();
        band.pass(strip, band.b.len(), Some(&mut saved))?;
        dispatch!(strip.level(), _ => replay(band, strip, &saved, trace));
        return Ok(());
    }
    let [first, second] = split(band, strip)?;
    let origin = trace.origin;
    trace.origin = (origin.0 + first.a.len(), origin.1 + first.b.len());
    attempt(second, strip, cells_per_symbol, trace)?;
    trace.origin = origin;
    attempt(first, strip, cells_per_symbol, trace)
}

/// Walks back over the pass that `saved` records, and that left its last symbols in `strip`.
#[inline(always)]
fn replay(band: Band<'_>, strip: &mut Strip, saved: &[(Edge, Vec<State>)], trace: &mut Trace) {
    let Band { a, b, .. } = band;
    let lanes = strip.lanes();
    let mut steps = vec![0; LEG * TICK * WORDS * lanes];
    let mut i = a.len();
    for (index, (edge, states)) in saved.iter().enumerate().rev() {
        let (top, left) = (index * strip.capacity(), edge.first * TICK);
        let bottom = b.len().min(top + strip.capacity());
        if bottom < b.len() {
            strip.load(&b[top..bottom]);
        }
        let mut replayed = None;
        for (word, start) in (top..bottom).step_by(BITS).enumerate().rev() {
            let (lane, word) = (word / WORDS, word % WORDS);
            let mut in_b = start..bottom.min(start + BITS);
            while i > left && !in_b.is_empty() {
                // When this lane met `a[i - 1]`, counted in symbols.
                let time = i - 1 - left + lane * TICK;
                let (leg, row) = (time / (LEG * TICK), time % (LEG * TICK));
                if replayed.replace(leg) != Some(leg) {
                    let ticks = leg * LEG..time / TICK + 1;
                    let mut borrows = [0; LEG];
                    borrows[..ticks.len()].copy_from_slice(&edge.rises[ticks.clone()]);
                    strip.run(
                        &a[left..i],
                        ticks,
                        &mut { states[leg] },
                        &mut borrows,
                        Some(&mut steps),
                    );
                }
                let mut in_a = left.max(i.saturating_sub(row + 1))..i;
                trace.walk_back(&mut in_a, &mut in_b, |earlier| Word {
                    matches: strip.matches(a[earlier], lane, word),
                    steps: steps[((row + earlier + 1 - i) * WORDS + word) * lanes + lane],
                });
                i = in_a.end;
            }
        }
    }
}

/// Cuts `b` in the middle, and `a` at the last place where an optimal alignment can cross it.
fn split<'a>(band: Band<'a>, strip: &mut Strip) -> Result<[Band<'a>; 2], Guess> {
    let Band { a, b, least } = band;
    let middle = b.len() / 2;
    let forward = band.pass(strip, middle, None)?;
    let backward = {
        let [a, b] = [a, b].map(|codes| codes.iter().rev().copied().collect::<Vec<_>>());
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
        _ => Err(Guess::default()),
    }
}
