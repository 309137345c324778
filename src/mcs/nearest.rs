//! Keeping the best items so far, by distance or by ratio.

use std::collections::BinaryHeap;

/// An item found by [`Collection::nearest`](super::Collection::nearest) or
/// [`nearest_by_ratio`](super::Collection::nearest_by_ratio).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbor {
    /// The item's position in the collection.
    pub index: usize,
    /// The length of its longest common subsequence with the query.
    pub length: usize,
    /// How many symbols must be inserted or deleted to turn it into the query.
    pub distance: usize,
}

impl Neighbor {
    /// Its [`ratio`](super::ratio) with the query.
    pub fn ratio(&self) -> f64 {
        ratio(self.length, 2 * self.length + self.distance)
    }
}

/// The share of `total` symbols that are in one of `length` pairs.
#[inline]
pub(super) fn ratio(length: usize, total: usize) -> f64 {
    if total == 0 {
        1.0
    } else {
        2.0 * length as f64 / total as f64
    }
}

/// What items are ranked by. The better has the lower *cost*: the distance itself, or the complement
/// of the ratio's bits, which sort as floats from 0 to 1 do.
#[derive(Clone, Copy)]
enum Measure {
    Distance,
    Ratio,
}

#[derive(Clone)]
pub(super) struct Nearest {
    measure: Measure,
    count: usize,
    /// Shrinks to the cost of the worst once `count` are found.
    max_cost: u64,
    /// Their cost, index, length and distance, with the worst on top.
    found: BinaryHeap<(u64, usize, usize, usize)>,
}

impl Nearest {
    pub(super) fn by_distance(count: usize, max_distance: usize) -> Self {
        Self {
            measure: Measure::Distance,
            count,
            max_cost: max_distance as u64,
            found: BinaryHeap::new(),
        }
    }

    pub(super) fn by_ratio(count: usize, min_ratio: f64) -> Self {
        let min_ratio = if min_ratio <= 0.0 { 0.0 } else { min_ratio };
        Self {
            measure: Measure::Ratio,
            count,
            max_cost: !min_ratio.to_bits(),
            found: BinaryHeap::new(),
        }
    }

    /// A distance that no item of interest is over, if it and the query hold `total` symbols.
    #[inline]
    pub(super) fn max_distance(&self, total: usize) -> usize {
        match self.measure {
            Measure::Distance => self.max_cost as usize,
            // The half makes up for rounding.
            Measure::Ratio => {
                ((1.0 - f64::from_bits(!self.max_cost)) * total as f64 + 0.5) as usize
            }
        }
    }

    /// The length that such an item needs.
    #[inline]
    pub(super) fn least_length(&self, total: usize) -> usize {
        total.saturating_sub(self.max_distance(total)).div_ceil(2)
    }

    pub(super) fn offer(&mut self, index: usize, total: usize, length: usize) {
        let distance = total - 2 * length;
        let cost = match self.measure {
            Measure::Distance => distance as u64,
            Measure::Ratio => !ratio(length, total).to_bits(),
        };
        if cost > self.max_cost {
            return;
        }
        self.found.push((cost, index, length, distance));
        if self.found.len() > self.count {
            self.found.pop();
            self.max_cost = self.found.peek().map_or(0, |worst| worst.0);
        }
    }

    /// Takes in what another search found among other items.
    #[cfg(feature = "rayon")]
    pub(super) fn merge(&mut self, other: Self) {
        for (_, index, length, distance) in other.found {
            self.offer(index, 2 * length + distance, length);
        }
    }

    /// The best first, and then by index.
    pub(super) fn into_neighbors(self) -> Vec<Neighbor> {
        let neighbor = |(_, index, length, distance)| Neighbor {
            index,
            length,
            distance,
        };
        self.found
            .into_sorted_vec()
            .into_iter()
            .map(neighbor)
            .collect()
    }
}
