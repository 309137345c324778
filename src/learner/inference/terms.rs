//! Terms as sets of rows.
//!
//! Each term is a run of one list of rows. Most have a list to themselves. The thresholds on a
//! number share one that is sorted by that number, so that a pass over all of them is linear.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use crate::learner::weights::Feature;

/// A text of the sample, by its place in it.
pub(crate) type Row = u32;

/// A term, by its place among the [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TermId(u32);

impl TermId {
    /// The term that matches every row.
    pub(crate) const EVERYTHING: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a term can share with another. A rule's terms tend to be alike in these ways.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ties<K> {
    /// Its kind, and in a table its column too.
    pub(crate) family: K,
    /// Its directory, or its column.
    pub(crate) place: Option<K>,
    pub(crate) words: [Option<K>; 2],
}

impl<K: Copy> Ties<K> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = K> {
        [Some(self.family), self.place, self.words[0], self.words[1]]
            .into_iter()
            .flatten()
    }

    pub(crate) fn map<L>(self, mut f: impl FnMut(K) -> L) -> Ties<L> {
        Ties {
            family: f(self.family),
            place: self.place.map(&mut f),
            words: self.words.map(|word| word.map(&mut f)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    run: Range<u32>,
    /// How likely a person is to mean these rows. The weights of all but `*` sum to 1.
    pub(crate) weight: f32,
    /// The faults of its best spelling, such as a cut inside a word.
    pub(crate) blemishes: u8,
    /// See [`Features::alternative`](crate::learner::weights::Features::alternative).
    pub(crate) alternative: Option<Feature>,
    /// Places in [`Terms::rarities`].
    pub(crate) ties: Ties<u32>,
}

impl Term {
    pub(crate) fn size(&self) -> usize {
        self.run.len()
    }
}

/// A list of rows, and the terms that are runs of it.
#[derive(Clone)]
struct List {
    rows: Range<u32>,
    terms: Range<u32>,
}

#[derive(Clone)]
pub(crate) struct Terms {
    row_count: usize,
    rows: Vec<Row>,
    lists: Vec<List>,
    terms: Vec<Term>,
    /// For each tie, the negative logarithm of the weight of the terms that have it.
    pub(crate) rarities: Vec<f32>,
}

fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// A fixed random number for each row. Their sum tells one set from another, in any order.
pub(crate) fn key(row: Row) -> u64 {
    let mixed = (u64::from(row) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// A value that can be summed over rows, and taken from a sum.
pub(crate) trait Amount: Copy + PartialEq {
    const ZERO: Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! amounts {
    ($($type:ty: $zero:expr, $plus:expr, $minus:expr;)*) => {$(
        impl Amount for $type {
            const ZERO: Self = $zero;

            #[inline]
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                $minus(self, other)
            }
        }
    )*};
}

amounts! {
    u32: 0, u32::wrapping_add, u32::wrapping_sub;
    u64: 0, u64::wrapping_add, u64::wrapping_sub;
    f32: 0.0, std::ops::Add::add, std::ops::Sub::sub;
}

impl<A: Amount, const N: usize> Amount for [A; N] {
    const ZERO: Self = [A::ZERO; N];

    #[inline]
    fn plus(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].plus(other[lane]))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].minus(other[lane]))
    }
}

impl Terms {
    /// Only the term for all of `row_count` rows.
    pub(crate) fn new(row_count: usize) -> Self {
        let mut terms = Self {
            row_count,
            rows: Vec::new(),
            lists: Vec::new(),
            terms: Vec::new(),
            rarities: vec![0.0],
        };
        terms.push_list(&(0..row_count as Row).collect::<Vec<_>>());
        terms.push_run(0..row_count);
        terms[TermId::EVERYTHING].weight = 1.0;
        terms
    }

    /// Starts a list of distinct rows, for [`push_run`](Self::push_run) to cut from.
    pub(crate) fn push_list(&mut self, rows: &[Row]) {
        let (start, next) = (self.rows.len() as u32, self.terms.len() as u32);
        self.rows.extend_from_slice(rows);
        self.lists.push(List {
            rows: start..self.rows.len() as u32,
            terms: next..next,
        });
    }

    /// Adds a term of no weight for a run of the latest list.
    pub(crate) fn push_run(&mut self, run: Range<usize>) -> TermId {
        let list = self.lists.last_mut().expect("there is always a list");
        list.terms.end += 1;
        self.terms.push(Term {
            run: list.rows.start + run.start as u32..list.rows.start + run.end as u32,
            weight: 0.0,
            blemishes: 0,
            alternative: None,
            ties: Ties::default(),
        });
        TermId(list.terms.end - 1)
    }

    /// Scales the weights to sum to 1, and gives each term its ties, in order.
    pub(crate) fn finish(&mut self, ties: &[Ties<u64>]) {
        let total: f32 = self.terms[1..].iter().map(|term| term.weight).sum();
        let (mut places, mut masses) = (HashMap::new(), vec![1.0]);
        for (term, ties) in self.terms.iter_mut().zip(ties).skip(1) {
            term.weight /= total;
            term.ties = ties.map(|key| {
                let place = *places.entry(key).or_insert_with(|| {
                    masses.push(0.0);
                    masses.len() - 1
                });
                masses[place] += term.weight;
                place as u32
            });
        }
        self.rarities = masses.iter().map(|mass| -libm::logf(mass + 1e-4)).collect();
    }

    pub(crate) fn row_count(&self) -> usize {
        self.row_count
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = TermId> + Clone + use<> {
        (0..self.terms.len() as u32).map(TermId)
    }

    pub(crate) fn rows(&self, term: TermId) -> &[Row] {
        &self.rows[wide(&self[term].run)]
    }

    pub(crate) fn no_rows(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.row_count)
    }

    pub(crate) fn row_set(&self, term: TermId) -> FixedBitSet {
        let mut set = self.no_rows();
        self.rows(term)
            .iter()
            .for_each(|&row| set.insert(row as usize));
        set
    }

    /// The terms that match `row`, in order.
    pub(crate) fn matching(&self, row: Row) -> impl Iterator<Item = TermId> {
        self.lists.iter().flat_map(move |list| {
            let rows = &self.rows[wide(&list.rows)];
            // `contains` is vectorised, and most lists lack the row.
            let at = rows
                .contains(&row)
                .then(|| rows.iter().position(|&other| other == row));
            let at = at.flatten().map(|at| list.rows.start + at as u32);
            let terms = at.map_or(0..0, |_| list.terms.clone()).map(TermId);
            terms.filter(move |&term| at.is_some_and(|at| self[term].run.contains(&at)))
        })
    }

    /// For each term, the sum of the values of its rows.
    pub(crate) fn gather<A: Amount>(&self, by_row: &[A]) -> Vec<A> {
        let (mut sums, mut running) = (Vec::with_capacity(self.terms.len()), Vec::new());
        let values =
            |run: &Range<u32>| self.rows[wide(run)].iter().map(|&row| by_row[row as usize]);
        for list in &self.lists {
            let terms = &self.terms[wide(&list.terms)];
            if let [only] = terms {
                sums.push(values(&only.run).fold(A::ZERO, A::plus));
                continue;
            }
            running.clear();
            running.push(A::ZERO);
            running.extend(values(&list.rows).scan(A::ZERO, |sum, value| {
                *sum = sum.plus(value);
                Some(*sum)
            }));
            let before = |at: u32| running[(at - list.rows.start) as usize];
            sums.extend(
                terms
                    .iter()
                    .map(|term| before(term.run.end).minus(before(term.run.start))),
            );
        }
        sums
    }

    /// For each row, the sum of the values of the terms that match it.
    pub(crate) fn spread<A: Amount>(&self, by_term: &[A]) -> Vec<A> {
        let (mut sums, mut steps) = (vec![A::ZERO; self.row_count], Vec::new());
        let mut add = |row: Row, value: A| sums[row as usize] = sums[row as usize].plus(value);
        for list in &self.lists {
            let (terms, values) = (&self.terms[wide(&list.terms)], &by_term[wide(&list.terms)]);
            match (terms, values) {
                _ if values.iter().all(|&value| value == A::ZERO) => {}
                ([only], &[value]) => self.rows[wide(&only.run)]
                    .iter()
                    .for_each(|&row| add(row, value)),
                _ => {
                    steps.clear();
                    steps.resize(list.rows.len() + 1, A::ZERO);
                    for (term, &value) in terms.iter().zip(values) {
                        let [start, end] = [term.run.start, term.run.end]
                            .map(|at| (at - list.rows.start) as usize);
                        steps[start] = steps[start].plus(value);
                        steps[end] = steps[end].minus(value);
                    }
                    let mut level = A::ZERO;
                    for (&row, &step) in self.rows[wide(&list.rows)].iter().zip(&steps) {
                        level = level.plus(step);
                        add(row, level);
                    }
                }
            }
        }
        sums
    }
}

impl std::ops::Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, term: TermId) -> &Term {
        &self.terms[term.index()]
    }
}

impl std::ops::IndexMut<TermId> for Terms {
    fn index_mut(&mut self, term: TermId) -> &mut Term {
        &mut self.terms[term.index()]
    }
}
