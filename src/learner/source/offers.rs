//! Collecting the terms that a source offers. Those with the same rows are spellings of one term.

use std::ops::Range;

use hashbrown::HashMap;

use crate::learner::inference::terms::{Row, TermId, Terms, Ties, key};
use crate::learner::weights::{Feature, Features, Weights};

/// One way to write a set of rows.
pub(crate) struct Offer<F> {
    pub(crate) form: F,
    pub(crate) features: Features,
    /// Any hashes that differ where the ties do.
    pub(crate) ties: Ties<u64>,
    /// Its faults as something to read and keep, such as a cut inside a word.
    pub(crate) blemishes: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    pub(crate) term: TermId,
    /// Not yet scaled as the weights of terms are.
    pub(crate) weight: f32,
    /// Its weight, less its blemishes.
    pub(crate) appeal: f32,
    /// The term's spelling before this one.
    earlier: Option<u32>,
    #[cfg(feature = "train")]
    pub(crate) features: Option<Box<Features>>,
}

/// Every spelling, known by its place, which is also that of its form.
pub(crate) struct Spellings<F> {
    pub(crate) forms: Vec<F>,
    pub(crate) all: Vec<Spelling>,
    /// For each term, its latest spelling and its most appealing.
    ends: Vec<[u32; 2]>,
    /// The terms, by the sum of the keys of their rows.
    known: HashMap<u64, TermId>,
}

impl<F> Spellings<F> {
    pub(crate) fn best(&self, term: TermId) -> usize {
        self.ends[term.index()][1] as usize
    }

    /// The spellings of `term`, the most appealing first.
    pub(crate) fn ranked(&self, term: TermId) -> Vec<usize> {
        let earlier = |&place: &usize| Some(self.all[place].earlier? as usize);
        let latest = self.ends[term.index()][0] as usize;
        let mut places: Vec<_> = std::iter::successors(Some(latest), earlier).collect();
        places.retain(|&place| self.all[place].weight > 0.0);
        places.reverse();
        places.sort_by(|&a, &b| self.all[b].appeal.total_cmp(&self.all[a].appeal));
        places
    }

    /// The term that has just these rows.
    pub(crate) fn find(&self, rows: &[Row]) -> Option<TermId> {
        self.known.get(&identity(rows)).copied()
    }
}

fn identity(rows: &[Row]) -> u64 {
    rows.iter().map(|&row| key(row)).fold(0, u64::wrapping_add)
}

pub(crate) struct Offers<'w, F> {
    pub(crate) weights: &'w Weights,
    pub(crate) terms: Terms,
    pub(crate) spellings: Spellings<F>,
    ties: Vec<Ties<u64>>,
    total: f32,
}

impl<'w, F> Offers<'w, F> {
    /// Starts with the form that matches all of `row_count` rows.
    pub(crate) fn new(row_count: usize, everything: F, weights: &'w Weights) -> Self {
        let (terms, term) = (Terms::new(row_count), TermId::EVERYTHING);
        let spelling = Spelling {
            term,
            weight: 1.0,
            appeal: f32::MAX,
            earlier: None,
            #[cfg(feature = "train")]
            features: None,
        };
        let spellings = Spellings {
            forms: vec![everything],
            all: vec![spelling],
            ends: vec![[0, 0]],
            known: [(identity(terms.rows(term)), term)].into_iter().collect(),
        };
        Self {
            weights,
            terms,
            spellings,
            ties: vec![Ties::default()],
            total: 0.0,
        }
    }

    /// The sum of the weights so far.
    pub(crate) fn total(&self) -> f32 {
        self.total.max(f32::MIN_POSITIVE)
    }

    /// The ties of the most appealing spelling of `term`.
    pub(crate) fn ties(&self, term: TermId) -> Ties<u64> {
        self.ties[term.index()]
    }

    /// Offers a term for some distinct `rows`.
    pub(crate) fn add(&mut self, rows: &[Row], offer: Offer<F>) {
        let term = *self
            .spellings
            .known
            .entry(identity(rows))
            .or_insert_with(|| {
                self.terms.push_list(rows);
                self.terms.push_run(0..rows.len())
            });
        self.spell(term, offer);
    }

    /// Offers a term for each of some runs of one list of distinct `rows`. The list is stored once.
    pub(crate) fn add_runs(
        &mut self,
        rows: &[Row],
        runs: impl Iterator<Item = (Range<usize>, Offer<F>)>,
    ) {
        let mut sums = vec![0u64];
        rows.iter()
            .for_each(|&row| sums.push(sums[sums.len() - 1].wrapping_add(key(row))));
        self.terms.push_list(rows);
        for (run, offer) in runs {
            let known = self
                .spellings
                .known
                .entry(sums[run.end].wrapping_sub(sums[run.start]));
            let term = *known.or_insert_with(|| self.terms.push_run(run));
            self.spell(term, offer);
        }
    }

    fn spell(&mut self, term: TermId, offer: Offer<F>) {
        let Spellings {
            forms, all, ends, ..
        } = &mut self.spellings;
        let (place, weight) = (all.len() as u32, self.weights.weigh(&offer.features));
        let blemish = self.weights[Feature::Blemish] * f32::from(offer.blemishes);
        let appeal = weight * libm::expf(blemish);
        let earlier = ends.get(term.index()).map(|&[latest, _]| latest);
        if earlier.is_none() {
            ends.push([place; 2]);
            self.ties.push(offer.ties);
        }
        let [latest, best] = &mut ends[term.index()];
        *latest = place;
        if earlier.is_none() || appeal > all[*best as usize].appeal {
            (*best, self.ties[term.index()]) = (place, offer.ties);
            self.terms[term].blemishes = offer.blemishes;
            self.terms[term].alternative = offer.features.alternative;
        }
        if term != TermId::EVERYTHING {
            self.terms[term].weight += weight;
            self.total += weight;
        }
        forms.push(offer.form);
        all.push(Spelling {
            term,
            weight,
            appeal,
            earlier,
            #[cfg(feature = "train")]
            features: self.weights.is_on_trial.then(|| Box::new(offer.features)),
        });
    }

    /// Takes the weight from each spelling that is not wanted, given the forms and its place.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&[F], usize) -> bool) {
        let Spellings {
            forms, all, ends, ..
        } = &mut self.spellings;
        self.terms
            .ids()
            .skip(1)
            .for_each(|term| self.terms[term].weight = 0.0);
        for place in (1..all.len()).filter(|&place| !is_wanted(forms, place)) {
            (all[place].weight, all[place].appeal) = (0.0, 0.0);
        }
        for (place, own) in (0..)
            .zip(&*all)
            .filter(|(_, own)| own.term != TermId::EVERYTHING)
        {
            self.terms[own.term].weight += own.weight;
            let best = &mut ends[own.term.index()][1];
            *best = if own.appeal > all[*best as usize].appeal {
                place
            } else {
                *best
            };
        }
    }

    pub(crate) fn finish(mut self) -> (Terms, Spellings<F>) {
        self.terms.finish(&self.ties);
        (self.terms, self.spellings)
    }
}
