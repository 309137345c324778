//! Whether one pattern is at least as general as another.
//!
//! Each of our atoms maps the offsets reached so far among their atoms to the next such offsets. A
//! wildcard that can take all of their atoms would reach every later offset, so the pattern is cut
//! there instead, and each piece is ended as early as it can be.

use smallvec::SmallVec;

use super::matching::{Offsets, tidy};
use super::{Atom, CharSet, Character, Class, DirectoryTest, Pattern, Repeat, characters};

impl Pattern {
    /// Whether this pattern matches `other` token by token, and so matches every text that `other`
    /// does. The test is sound, but misses some inclusions: `*?` does not subsume `?*`.
    ///
    /// It takes time in proportion to the product of the two lengths at most, and usually to their
    /// sum.
    ///
    /// ```
    /// # use coverset::pattern::Pattern;
    /// let (wide, narrow): (Pattern, Pattern) = ("test*".parse()?, "test<digit+>.c".parse()?);
    /// assert!(wide.subsumes(&narrow) && !narrow.subsumes(&wide));
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn subsumes(&self, other: &Self) -> bool {
        if let Some(text) = other.as_literal() {
            return self.matches(text);
        }
        self.conjuncts().all(|ours| {
            if DirectoryTest::of(ours).is_some() {
                return other.conjuncts().any(|theirs| theirs == ours);
            }
            let ours = Atom::of(ours);
            other
                .conjuncts()
                .any(|theirs| subsumes(&ours, &Atom::of(theirs)))
        })
    }
}

fn subsumes(ours: &[Atom<'_>], theirs: &[Atom<'_>]) -> bool {
    let classes = theirs.iter().map(|atom| atom.class());
    let all = classes.reduce(Class::join).unwrap_or(Class::Any);
    let mut pieces = ours.split(|atom| {
        matches!(atom, Atom::Set(CharSet::Class(class), Repeat::ZeroOrMore) if class.includes(all))
    });

    let first = ends(pieces.next().unwrap_or_default(), theirs, [0]);
    let Some(last) = pieces.next_back() else {
        return first.last() == Some(&theirs.len());
    };
    let rest = first
        .first()
        .and_then(|&end| pieces.try_fold(&theirs[end..], after_earliest));
    rest.is_some_and(|rest| ends(last, rest, 0..=rest.len()).last() == Some(&rest.len()))
}

/// What follows the match of `piece` that ends first. It looks twice as far each time.
fn after_earliest<'t, 'p>(theirs: &'t [Atom<'p>], piece: &[Atom<'_>]) -> Option<&'t [Atom<'p>]> {
    let mut len = 4;
    loop {
        len = theirs.len().min(2 * len);
        match ends(piece, &theirs[..len], 0..=len).first() {
            Some(&end) => return Some(&theirs[end..]),
            None if len == theirs.len() => return None,
            None => {}
        }
    }
}

/// Where `ours` can end, if it begins at one of `starts`.
fn ends(
    ours: &[Atom<'_>],
    theirs: &[Atom<'_>],
    starts: impl IntoIterator<Item = usize>,
) -> Offsets {
    let starts = starts.into_iter().collect();
    ours.iter()
        .fold(starts, |starts, &our| step(our, theirs, &starts))
}

fn step(our: Atom<'_>, theirs: &[Atom<'_>], starts: &[usize]) -> Offsets {
    let mut ends = Offsets::new();
    match our {
        Atom::Set(set, Repeat::ZeroOrMore | Repeat::OneOrMore) => {
            let mut fresh = 0;
            for &start in starts {
                // A start inside an earlier run reaches nothing new.
                if start < fresh {
                    continue;
                }
                let mut may_end = our.may_be_empty();
                ends.extend(may_end.then_some(start));
                fresh = start + 1;
                for their in theirs[start..].iter().take_while(|a| a.is_within(set)) {
                    may_end |= !their.may_be_empty();
                    ends.extend(may_end.then_some(fresh));
                    fresh += 1;
                }
            }
        }
        Atom::Directories => {
            for at in starts.first().copied().unwrap_or(usize::MAX)..=theirs.len() {
                let may_end = starts.binary_search(&at).is_ok()
                    || theirs[at - 1] == Atom::Exact(Character::Valid('/'))
                    || theirs[at - 1] == Atom::Directories && ends.last() == Some(&(at - 1));
                ends.extend(may_end.then_some(at));
            }
        }
        Atom::Words(group) => {
            for word in group.words() {
                let spelt: SmallVec<[_; 16]> = characters(word).map(Atom::Exact).collect();
                let found = starts
                    .iter()
                    .filter(|&&at| theirs[at..].starts_with(&spelt));
                ends.extend(found.map(|at| at + spelt.len()));
                if ends.len() > 2 * theirs.len() {
                    tidy(&mut ends);
                }
            }
            ends.extend(after_one(our, theirs, starts));
            tidy(&mut ends);
        }
        Atom::Number(range) => {
            for spelling in range.spellings() {
                ends.extend(self::ends(
                    &spelling.atoms(),
                    theirs,
                    starts.iter().copied(),
                ));
            }
            ends.extend(after_one(our, theirs, starts));
            tidy(&mut ends);
        }
        _ => ends.extend(after_one(our, theirs, starts)),
    }
    ends
}

/// Where `our` ends by taking just one of their atoms.
fn after_one(our: Atom<'_>, theirs: &[Atom<'_>], starts: &[usize]) -> impl Iterator<Item = usize> {
    let takes = move |&their: &Atom<'_>| match (our, their) {
        (Atom::Set(set, _), _) => their.is_single() && their.is_within(set),
        (Atom::Folded(c), Atom::Exact(exact)) => exact.folds_to(c),
        (Atom::Folded(c), Atom::Folded(folded)) => Character::Valid(folded).folds_to(c),
        (Atom::Words(group), Atom::Words(other)) => group.includes(other),
        (Atom::Number(range), Atom::Number(other)) => range.hull(other) == *range,
        _ => our == their,
    };
    let found = starts
        .iter()
        .filter(move |&&at| theirs.get(at).is_some_and(takes));
    found.map(|at| at + 1)
}
