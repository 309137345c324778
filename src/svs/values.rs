//! Version spaces over plain values: k-disjunctive sets, and finite lattices.

use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::marker::PhantomData;

use super::{Accepts, Covers, VersionSpace};
use crate::Error;

/// A cover in a [`Disjunctive`] space or a [`Lattice`]: some values, or everything.
///
/// It displays as in the paper's tables: `nil`, `a ∪ b` or `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueSet<T> {
    /// `None` for everything.
    members: Option<BTreeSet<T>>,
    growth: Growth,
}

/// What happens to a set that gains a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Growth {
    /// It becomes everything once it has more than this many.
    UpTo(usize),
    /// It becomes the least node of the lattice that holds it.
    ByClass,
}

impl<T: Ord + Clone> ValueSet<T> {
    fn empty(growth: Growth) -> Self {
        Self {
            members: Some(BTreeSet::new()),
            growth,
        }
    }

    /// The values, or `None` if the cover is everything.
    pub fn members(&self) -> Option<&BTreeSet<T>> {
        self.members.as_ref()
    }

    /// Whether the cover matches `value`.
    pub fn contains(&self, value: &T) -> bool {
        self.members().is_none_or(|members| members.contains(value))
    }

    fn includes(&self, inner: &Self) -> bool {
        match (self.members(), inner.members()) {
            (Some(outer), Some(inner)) => outer.is_superset(inner),
            (outer, _) => outer.is_none(),
        }
    }

    fn add(&mut self, value: &T, classes: &[BTreeSet<T>]) {
        let Some(members) = &mut self.members else {
            return;
        };
        members.insert(value.clone());
        match self.growth {
            Growth::UpTo(limit) if members.len() > limit => self.members = None,
            Growth::ByClass if members.len() > 1 => {
                let holders = classes.iter().filter(|class| class.is_superset(members));
                self.members = holders.cloned().reduce(|a, b| &a & &b);
            }
            _ => {}
        }
    }
}

impl<T: Display> Display for ValueSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.members {
            None => f.pad("?"),
            Some(members) if members.is_empty() => f.pad("nil"),
            Some(members) => {
                let members: Vec<_> = members.iter().map(T::to_string).collect();
                f.pad(&members.join(" ∪ "))
            }
        }
    }
}

/// The k-disjunctive space: a cover lists up to k values, and then becomes everything.
///
/// The match value is 0 for a listed value and 1 for everything. With the default
/// [`Settings`](super::Settings), the learner asks at most 3k + 2 questions, the prototype included.
///
/// ```
/// use coverset::svs::{Disjunctive, Settings, Side, Svs};
///
/// let mut svs = Svs::over(Disjunctive::new(2), 'a', Settings::default())?;
/// for letter in 'b'..='z' {
///     svs.decide(letter, &mut |&letter: &char| letter == 'b')?;
/// }
/// assert_eq!(svs.covers(Side::Positive).main.to_string(), "a ∪ b");
/// assert_eq!(svs.covers(Side::Negative).main.to_string(), "?");
/// assert_eq!(svs.answers().count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Disjunctive<T> {
    terms: usize,
    extra_terms: usize,
    values: PhantomData<fn(T)>,
}

impl<T> Disjunctive<T> {
    /// The space in which every cover lists up to `k` values.
    pub fn new(k: usize) -> Self {
        Self {
            terms: k,
            extra_terms: k,
            values: PhantomData,
        }
    }

    /// Sets the most values in an extra cover. With more, exceptions may come later in the stream.
    pub fn max_extra_terms(self, extra_terms: usize) -> Self {
        Self {
            extra_terms,
            ..self
        }
    }
}

/// A finite lattice of sets, like Figure 8 of the paper.
///
/// Its nodes are each value alone, the given classes, their intersections, and everything. A cover
/// is the least node that holds its items, and the match value is that node's size. The extra
/// covers are plain lists.
///
/// ```
/// use coverset::svs::{Lattice, Settings, Side, Svs};
/// use coverset::Answer;
///
/// let space = Lattice::new([vec!["cat", "lion", "lynx"], vec!["dog", "wolf"]]);
/// let mut svs = Svs::over(space, "cat", Settings::default())?;
/// svs.teach("lion", Answer::Yes)?;
/// assert!(svs.covers(Side::Positive).main.contains(&"lynx"));
/// # Ok::<(), coverset::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lattice<T> {
    classes: Vec<BTreeSet<T>>,
}

impl<T: Ord> Lattice<T> {
    /// The lattice that these classes span. They may overlap in any way.
    pub fn new(classes: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Self {
        let classes = classes.into_iter().map(BTreeSet::from_iter).collect();
        Self { classes }
    }
}

/// The parts of [`VersionSpace`] and [`Accepts`] that every space of [`ValueSet`]s has in common,
/// around the methods that are its own.
macro_rules! value_space {
    (impl $space:ident { $($own:item)* }) => {
        impl<T: Clone + Ord + Hash + Debug> VersionSpace for $space<T> {
            type Key = T;
            type OwnedKey = T;
            type Example<'k> = &'k T where T: 'k;
            type Cover = ValueSet<T>;

            fn prepare<'k>(&self, value: &'k T) -> Result<&'k T, Error> {
                Ok(value)
            }

            fn describe(value: &T) -> String {
                format!("{value:?}")
            }

            fn add_everything(&self, cover: &mut ValueSet<T>) {
                cover.members = None;
            }

            fn includes(&self, outer: &ValueSet<T>, inner: &ValueSet<T>) -> bool {
                outer.includes(inner)
            }

            $($own)*
        }

        impl<T: Clone + Ord + Hash + Debug> Accepts<T> for $space<T> {
            type Target = T;

            fn key(value: &T) -> &T {
                value
            }

            fn target(value: &T) -> &T {
                value
            }
        }
    };
}

value_space! {
    impl Disjunctive {
        fn start(&mut self, _: &T) -> Result<Covers<ValueSet<T>>, Error> {
            if self.terms == 0 || self.extra_terms == 0 {
                return Err(Error::ZeroTerms);
            }
            Ok(Covers {
                main: ValueSet::empty(Growth::UpTo(self.terms)),
                extra: ValueSet::empty(Growth::UpTo(self.extra_terms)),
            })
        }

        fn add(&self, cover: &mut ValueSet<T>, value: &&T) {
            cover.add(value, &[]);
        }

        fn match_value(&self, cover: &ValueSet<T>, value: &&T) -> Option<u32> {
            cover.contains(value).then_some(cover.members.is_none().into())
        }
    }
}

value_space! {
    impl Lattice {
        fn start(&mut self, _: &T) -> Result<Covers<ValueSet<T>>, Error> {
            Ok(Covers {
                main: ValueSet::empty(Growth::ByClass),
                extra: ValueSet::empty(Growth::UpTo(usize::MAX)),
            })
        }

        fn add(&self, cover: &mut ValueSet<T>, value: &&T) {
            cover.add(value, &self.classes);
        }

        /// Everything has the greatest match value.
        fn match_value(&self, cover: &ValueSet<T>, value: &&T) -> Option<u32> {
            let size = cover.members().and_then(|members| members.len().try_into().ok());
            cover.contains(value).then_some(size.unwrap_or(u32::MAX))
        }
    }
}
