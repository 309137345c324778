//! Gathering items into tiles, a shelf at a time.

use std::{mem, slice};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32, u16x16};

use super::blocks::quarters;
use super::lanes::{Codes, LANES, LIMB, Lanes, Query};
use super::level::dispatch;
use super::symbol::word_at;

/// The most items on a shelf. Their lengths stay in the cache while they are put back in order.
pub(super) const SHELF: usize = 1024;
/// The fewest items for which a tile beats comparing them one by one.
pub(super) const MIN_ITEMS: usize = 10;
/// The most symbols of an item that goes in a tile. Longer ones gain nothing over strips.
const MAX_ITEM: usize = 1024;

/// Stands for an item that must stay loose.
pub(super) const LOOSE: &[u8] = &[0; MAX_ITEM + 1];

/// Gives the length against an item that is in no tile.
type Loose<'a> = &'a dyn Fn(usize) -> usize;

/// Some consecutive items. Those of like length share a tile, so that it holds little padding.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    /// The indices of the items: those in tiles by length, then the loose ones.
    order: Vec<u16>,
    /// Where each item comes in that order.
    slots: Vec<u16>,
    tiled: usize,
    masks: Vec<Lanes>,
    /// Where each tile starts among the limbs, and where the last one ends.
    bounds: Vec<usize>,
}

impl Shelf {
    /// Tiles some items. `layers` has them once for each byte of a code.
    #[inline]
    pub(super) fn new(level: Level, codes: Codes, layers: &[Vec<&[u8]>]) -> Self {
        let (mut shelf, mut limb) = (Self::default(), Limb::EMPTY);
        shelf.sort(&layers[0]);
        shelf.bounds.push(0);
        let (tiles, mut end) = (shelf.order[..shelf.tiled].chunks(LANES), 0);
        for indices in tiles.clone() {
            end += limbs(&layers[0], indices);
            shelf.bounds.push(end);
        }
        shelf.masks = vec![Lanes::ZERO; end * codes.masks()];
        for (indices, start) in tiles.zip(&shelf.bounds) {
            limb.fill(
                level,
                codes,
                layers,
                indices,
                &mut shelf.masks[start * codes.masks()..],
            );
        }
        shelf
    }

    /// Writes the length against each of `items`. It keeps only one tile, which stays in the cache.
    #[inline]
    pub(super) fn stream(
        &mut self,
        query: &mut Query,
        items: &Vec<&[u8]>,
        lengths: &mut [usize],
        loose: Loose<'_>,
    ) {
        self.sort(items);
        let (mut by_slot, mut limb) = ([[0; LANES]; SHELF / LANES], Limb::EMPTY);
        for (tile, indices) in self.order[..self.tiled].chunks(LANES).enumerate() {
            let end = limbs(items, indices);
            let len = self.masks.len().max(end * query.codes.masks());
            self.masks.resize(len, Lanes::ZERO);
            limb.fill(
                query.level,
                query.codes,
                slice::from_ref(items),
                indices,
                &mut self.masks,
            );
            query.run(&self.masks, &[0, end], &mut by_slot[tile..]);
        }
        self.put_back(&by_slot, lengths, loose);
    }

    /// A counting sort by length, with all that fit no tile in the last class.
    #[inline]
    fn sort(&mut self, items: &[&[u8]]) {
        const UNFIT: usize = LOOSE.len();
        let class = |item: &&[u8]| item.len().min(UNFIT);
        let mut classes = [0; SHELF];
        for (slot, item) in classes.iter_mut().zip(items) {
            *slot = class(item) as u16;
        }
        let (classes, mut starts) = (&classes[..items.len()], [0_u16; UNFIT + 1]);
        // For now, a slot counts the earlier items of its class.
        self.slots.resize(items.len(), 0);
        let slots = &mut self.slots[..];
        scatter(classes, |index, class| {
            slots[index] = starts[class];
            starts[class] += 1;
        });
        let fitting = items.len() - usize::from(starts[UNFIT]);
        let top = usize::from(classes.iter().copied().fold(0, u16::max));
        (starts[..=top].iter_mut()).fold(0, |start, count| start + mem::replace(count, start));
        for (slot, &class) in slots.iter_mut().zip(classes) {
            *slot += starts[usize::from(class)];
        }
        self.order.resize(items.len(), 0);
        let order = &mut self.order[..];
        scatter(slots, |index, slot| order[slot] = index as u16);

        // The longest item sets the height of its tile, so a few outliers are left loose.
        let len = |&index: &u16| class(&items[usize::from(index)]);
        let usual = fitting
            .checked_sub(MIN_ITEMS)
            .map_or(0, |slot| len(&self.order[slot]));
        self.tiled = self.order[..fitting].partition_point(|index| len(index) <= 2 * usual);
        if self.tiled % LANES < MIN_ITEMS {
            self.tiled -= self.tiled % LANES;
        }
    }

    /// The indices of each tile's items, the shortest first.
    pub(super) fn tiles(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        self.order[..self.tiled].chunks(LANES)
    }

    /// The indices of the items that are in no tile.
    pub(super) fn loose(&self) -> impl Iterator<Item = usize> {
        self.order[self.tiled..].iter().map(|&index| index.into())
    }

    /// Writes the length against each item of the tiles from the `first`, until `lengths` is full.
    #[inline]
    pub(super) fn run(&self, query: &mut Query, first: usize, lengths: &mut [[u16; LANES]]) {
        query.run(&self.masks, &self.bounds[first..], lengths);
    }

    /// Writes the lengths of the first items.
    #[inline]
    pub(super) fn write(&self, query: &mut Query, lengths: &mut [usize], loose: Loose<'_>) {
        let mut by_slot = [[0; LANES]; SHELF / LANES];
        self.run(query, 0, &mut by_slot);
        self.put_back(&by_slot, lengths, loose);
    }

    #[inline]
    fn put_back(
        &self,
        by_slot: &[[u16; LANES]; SHELF / LANES],
        lengths: &mut [usize],
        loose: Loose<'_>,
    ) {
        for (length, &slot) in lengths.iter_mut().zip(&self.slots) {
            // The remainder changes no slot. It is cheaper than a bounds check, in this hot loop.
            *length = by_slot.as_flattened()[usize::from(slot) % SHELF].into();
        }
        for index in self.loose() {
            if let Some(length) = lengths.get_mut(index) {
                *length = loose(index);
            }
        }
    }
}

/// How many limbs the tile of `indices` takes.
fn limbs(items: &[&[u8]], indices: &[u16]) -> usize {
    let longest = items[usize::from(indices[indices.len() - 1])].len();
    longest.saturating_sub(2) / LIMB + 1
}

/// Shows `store` the index and value of each of `places`, which it reads eight at a time.
///
/// Otherwise each read waits for the store before it, whose place the CPU learns late.
#[inline(always)]
fn scatter(places: &[u16], mut store: impl FnMut(usize, usize)) {
    let (eights, rest) = places.as_chunks::<8>();
    for (eight, &places) in eights.iter().enumerate() {
        for (index, place) in places.into_iter().enumerate() {
            store(8 * eight + index, place.into());
        }
    }
    for (index, &place) in (8 * eights.len()..).zip(rest) {
        store(index, place.into());
    }
}

/// One limb of each item of a tile, on its way to becoming masks.
struct Limb {
    bytes: [[[u8; 8]; 2]; LANES],
    /// Which of the bytes count. The others match nothing, so it does not matter where they are.
    used: Lanes,
    /// For each bit of a byte, where it is set.
    planes: [Lanes; 8],
}

/// The bytes that count in an item's last limb, by how many it has left. Loads that would pass its
/// end start earlier. A single last byte is not left, since the limb before took it in its top bit.
const USED: [u16; LIMB + 2] = [
    0, 0, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF, 0x80FF, 0xC0FF, 0xE0FF, 0xF0FF, 0xF8FF, 0xFCFF,
    0xFEFF, 0xFFFF,
];

impl Limb {
    const EMPTY: Self = Self {
        bytes: [[[0; 8]; 2]; LANES],
        used: Lanes::ZERO,
        planes: [Lanes::ZERO; 8],
    };

    /// Makes the `masks` of each limb of the tile of `indices`.
    #[inline]
    fn fill(
        &mut self,
        level: Level,
        codes: Codes,
        layers: &[Vec<&[u8]>],
        indices: &[u16],
        masks: &mut [Lanes],
    ) {
        let mut tile = [&[][..]; LANES];
        for (layer, items) in layers.iter().enumerate() {
            for (item, &index) in tile.iter_mut().zip(indices) {
                *item = items[usize::from(index)];
            }
            for number in 0..limbs(items, indices) {
                self.load(&tile[..indices.len()], number * LIMB);
                let masks = &mut masks[number * codes.masks()..][32 * layer..codes.masks()];
                dispatch!(level, simd => self.write(simd, masks));
            }
        }
    }

    /// Takes the limb at `start` of each of `items`.
    #[inline]
    fn load(&mut self, items: &[&[u8]], start: usize) {
        for ((bytes, used), item) in self.bytes.iter_mut().zip(&mut self.used.0).zip(items) {
            if let Some(inner) = item.get(start..start + LIMB + 2) {
                bytes.as_flattened_mut().copy_from_slice(&inner[..=LIMB]);
                *used = u16::MAX >> 1;
            } else if let Some(last) = item.len().checked_sub(8) {
                bytes[0].copy_from_slice(&item[last.min(start)..][..8]);
                bytes[1].copy_from_slice(&item[last.min(start + 8)..][..8]);
                *used = USED[item.len().saturating_sub(start)];
            } else {
                bytes[0] = word_at(item, 0).to_ne_bytes();
                *used = (1 << item.len().saturating_sub(start)) - 1;
            }
        }
    }

    /// Fills up to 32 `masks`, for each value of the low half of a byte and then of the high half.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, masks: &mut [Lanes]) {
        let pairs = self.bytes.as_flattened().as_flattened().as_chunks().0;
        for (pair, bytes) in pairs.iter().enumerate() {
            let mut bytes = u8x32::load_array_ref(simd, bytes);
            for plane in self.planes.iter_mut().rev() {
                let bits = bytes.cast_signed().simd_lt(0).to_bitmask();
                plane.0.as_chunks_mut().0[pair] = [bits as u16, (bits >> 16) as u16];
                bytes += bytes;
            }
        }
        let (halves, _) = self.planes.as_chunks();
        for ([ones, twos, fours, eights], masks) in halves.iter().zip(masks.chunks_mut(16)) {
            for part in 0..LANES / 16 {
                let load = |of: &Lanes| u16x16::load_array_ref(simd, &of.0.as_chunks().0[part]);
                let (low, used) = (quarters(load(ones), load(twos)), load(&self.used));
                let high = quarters(load(fours), load(eights));
                for (masks, &high) in masks.as_chunks_mut::<4>().0.iter_mut().zip(&high) {
                    for (mask, &low) in masks.iter_mut().zip(&low) {
                        (low & (high & used)).store_array(&mut mask.0.as_chunks_mut().0[part]);
                    }
                }
            }
        }
    }
}
