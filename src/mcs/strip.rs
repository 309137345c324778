//! One strip of `b` against a stretch of `a`, with the row spread over vectors.
//!
//! Each 64-bit lane owns [`WORDS`] consecutive words of the row, one in each of as many vectors.
//! Time goes in *ticks* of [`TICK`] symbols of `a`, and each lane runs one tick behind the lane
//! below it. So borrows cross lanes only between ticks, a tick's worth at a time:
//!
//! ```text
//!            tick 0     tick 1     tick 2
//! lane 0    a[0..16]  a[16..32]  a[32..48]     b[0..252]
//! lane 1       -       a[0..16]  a[16..32]     b[252..504]
//! lane 2       -          -       a[0..16]     b[504..756]
//! ```

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::level::{at_most_256, dispatch};

/// The cells in a word. Its top bit is spare, to catch the borrow.
pub(super) const BITS: usize = 63;
pub(super) const WORDS: usize = 4;
pub(super) const TICK: usize = Borrows::BITS as usize;
/// The most ticks that one call of [`Strip::run`] takes.
pub(super) const LEG: usize = 32;
const MAX_LANES: usize = 8;
/// How many symbols a strip of 256-bit vectors takes.
pub(super) const NARROW_CAPACITY: usize = 4 * WORDS * BITS;

/// One bit for each symbol of a tick, the first one highest: whether it lengthens the subsequence.
pub(super) type Borrows = u16;

/// The row and the borrows in flight, by word and then by lane.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    steps: [[u64; MAX_LANES]; WORDS],
    borrows: [Borrows; MAX_LANES],
}

/// Where one symbol occurs in one lane.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Masks([u64; WORDS]);

/// The match masks of a strip of `b`.
pub(super) struct Strip {
    level: Level,
    lanes: usize,
    /// By symbol and then by lane. The first symbol stands for all that the strip lacks.
    masks: Vec<Masks>,
    /// Where each code's masks start.
    starts: Vec<u16>,
    /// The codes that the strip holds.
    present: Vec<usize>,
}

impl Strip {
    /// An empty strip for `len` codes in all, each below `codes`.
    pub(super) fn new(level: Level, len: usize, codes: usize) -> Self {
        // Idle lanes would cost as much as the others.
        let level = if len <= NARROW_CAPACITY {
            at_most_256(level)
        } else {
            level
        };
        let lanes = dispatch!(level, [as_avx512, as_avx2] or as_sse2, simd => lanes(simd));
        Self {
            level,
            lanes,
            masks: Vec::with_capacity(64 * lanes),
            starts: vec![0; codes],
            present: Vec::with_capacity(64),
        }
    }

    pub(super) fn level(&self) -> Level {
        self.level
    }

    pub(super) fn lanes(&self) -> usize {
        self.lanes
    }

    /// How many symbols of `b` it takes.
    pub(super) fn capacity(&self) -> usize {
        self.lanes * WORDS * BITS
    }

    /// Where `symbol` occurs in one word of one lane.
    #[inline]
    pub(super) fn matches(&self, symbol: u32, lane: usize, word: usize) -> u64 {
        self.masks[usize::from(self.starts[symbol as usize]) + lane].0[word]
    }

    /// Replaces the strip's symbols.
    pub(super) fn load(&mut self, symbols: &[u32]) {
        let starts = self.starts.as_mut_slice();
        self.present.drain(..).for_each(|code| starts[code] = 0);
        for code in symbols.iter().map(|&symbol| symbol as usize) {
            if starts[code] == 0 {
                self.present.push(code);
                starts[code] = (self.present.len() * self.lanes) as u16;
            }
        }
        self.masks.clear();
        self.masks
            .resize((self.present.len() + 1) * self.lanes, Masks::default());
        for (word, symbols) in symbols.chunks(BITS).enumerate() {
            let masks = &mut self.masks[word / WORDS..];
            let mut bit = 1;
            for &symbol in symbols {
                masks[usize::from(starts[symbol as usize])].0[word % WORDS] |= bit;
                bit <<= 1;
            }
        }
    }

    /// Runs at most [`LEG`] `ticks` of `a`.
    ///
    /// `borrows` holds what enters the first lane at each of them, and gets what leaves the last.
    /// `rows`, if given, gets the steps by symbol, then by word, then by lane.
    pub(super) fn run(
        &self,
        a: &[u32],
        ticks: Range<usize>,
        state: &mut State,
        borrows: &mut [Borrows],
        rows: Option<&mut [u64]>,
    ) {
        let lag = self.lanes - 1;
        let mut starts = [0; (LEG + MAX_LANES) * TICK];
        let from = (ticks.start.saturating_sub(lag) * TICK).min(a.len());
        let symbols = &a[from..a.len().min(ticks.end * TICK)];
        let padding = lag.saturating_sub(ticks.start) * TICK;
        for (start, &symbol) in starts[padding..].iter_mut().zip(symbols) {
            *start = self.starts[symbol as usize];
        }
        let (masks, borrows) = (&self.masks[..], &mut borrows[..ticks.len()]);
        dispatch!(self.level, [as_avx512, as_avx2] or as_sse2, simd => match rows {
            Some(rows) => run::<_, true>(simd, masks, &starts, state, borrows, rows),
            None => run::<_, false>(simd, masks, &starts, state, borrows, &mut []),
        });
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}

#[inline(always)]
fn run<S: Simd, const RECORD: bool>(
    simd: S,
    masks: &[Masks],
    starts: &[u16],
    state: &mut State,
    borrows: &mut [Borrows],
    rows: &mut [u64],
) {
    let lanes = S::u64s::LEN;
    let mut steps = [S::u64s::splat(simd, 0); WORDS];
    for (steps, saved) in steps.iter_mut().zip(&state.steps) {
        *steps = S::u64s::from_slice(simd, &saved[..lanes]);
    }
    let mut leaving = S::u64s::from_fn(simd, |lane| state.borrows[lane].into());
    let mut rows = rows.chunks_exact_mut(lanes);

    for (tick, borrows) in borrows.iter_mut().enumerate() {
        let starts = &starts[tick * TICK..][..lanes * TICK];
        let shifted = S::u64s::from_fn(simd, |lane| match lane {
            0 => u64::from(*borrows),
            _ => leaving[lane - 1],
        });
        let mut entering = shifted << (64 - TICK) as u32;
        leaving = S::u64s::splat(simd, 0);
        for offset in 0..TICK {
            let matches = gather(simd, masks, &starts[offset..]);
            let mut borrow = entering >> BITS as u32;
            for (steps, matches) in steps.iter_mut().zip(matches) {
                let difference = *steps - (matches & !*steps) - borrow;
                borrow = difference >> BITS as u32;
                *steps = difference & (*steps | matches);
                if RECORD && let Some(row) = rows.next() {
                    steps.store_slice(row);
                }
            }
            entering += entering;
            leaving = leaving + leaving + borrow;
        }
        *borrows = leaving[lanes - 1] as Borrows;
    }

    for (steps, saved) in steps.iter().zip(&mut state.steps) {
        steps.store_slice(&mut saved[..lanes]);
    }
    for (saved, &borrows) in state.borrows.iter_mut().zip(leaving.as_slice()) {
        *saved = borrows as Borrows;
    }
}

/// Loads the masks of each lane's own symbol, and transposes them into one vector for each word.
#[inline(always)]
fn gather<S: Simd>(simd: S, masks: &[Masks], starts: &[u16]) -> [S::u64s; WORDS] {
    let lanes = S::u64s::LEN;
    let mut by_lane = [[0; WORDS]; MAX_LANES];
    for lane in 0..lanes {
        by_lane[lane] = masks[usize::from(starts[(lanes - 1 - lane) * TICK]) + lane].0;
    }
    let flat = by_lane.as_flattened();
    let mut loaded = [S::u64s::splat(simd, 0); WORDS];
    for (vector, words) in loaded.iter_mut().zip(flat.chunks_exact(lanes)) {
        *vector = S::u64s::from_slice(simd, words);
    }
    let (even_low, odd_low) = loaded[0].deinterleave(loaded[1]);
    let (even_high, odd_high) = loaded[2].deinterleave(loaded[3]);
    let (first, third) = even_low.deinterleave(even_high);
    let (second, fourth) = odd_low.deinterleave(odd_high);
    [first, second, third, fourth]
}
