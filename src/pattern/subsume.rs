//! Whether one pattern is at least as general as another.

use smallvec::{SmallVec, smallvec};

use super::{Atom, Character, Pattern, Repeat, characters};

/// For each position among the other pattern's atoms, whether a match can have got there.
type Reach = SmallVec<[bool; 64]>;

impl Pattern {
    /// Whether this pattern matches `other` token by token, and so matches every text that `other`
    /// does. The test is sound, but misses some inclusions: `*?` does not subsume `?*`.
    ///
    /// It takes time in proportion to the product of the two lengths.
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
        let theirs = other.atoms();
        let mut reach: Reach = smallvec![false; theirs.len() + 1];
        reach[0] = true;
        let mut rest = &theirs[..];
        for atom in self.atoms() {
            reach = step(atom, rest, &reach);
            let Some(first) = reach.iter().position(|&reached| reached) else {
                return false;
            };
            reach.drain(..first);
            rest = &rest[first..];
        }
        reach[rest.len()]
    }
}

fn step(atom: Atom<'_>, theirs: &[Atom<'_>], reach: &[bool]) -> Reach {
    let mut next = if atom.may_be_empty() {
        Reach::from_slice(reach)
    } else {
        smallvec![false; reach.len()]
    };
    let ends = next.as_mut_slice();
    // Whether a run that `atom` can take is under way.
    let mut running = false;
    for (at, &their) in theirs.iter().enumerate() {
        running |= reach[at];
        ends[at + 1] |= match (atom, their) {
            (Atom::Set(set, Repeat::ZeroOrMore | Repeat::OneOrMore), _) => {
                running = running && their.is_within(set);
                running && (ends[at] || !their.may_be_empty())
            }
            (Atom::Directories, Atom::Exact(Character::Valid('/'))) => running,
            (Atom::Directories, Atom::Directories) => ends[at],
            _ if !reach[at] => false,
            (Atom::Set(set, Repeat::One), _) => their.is_single() && their.is_within(set),
            (Atom::Folded(c), Atom::Exact(exact)) => exact.folds_to(c),
            (Atom::Folded(c), Atom::Folded(folded)) => Character::Valid(folded).folds_to(c),
            (Atom::Words(group), Atom::Words(other)) => group.includes(other),
            (Atom::Words(group), _) => {
                for word in group.words() {
                    let spelt: SmallVec<[_; 16]> = characters(word).map(Atom::Exact).collect();
                    if theirs[at..].starts_with(&spelt) {
                        ends[at + spelt.len()] = true;
                    }
                }
                false
            }
            _ => atom == their,
        };
    }
    next
}
