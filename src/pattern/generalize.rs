//! Baltes's Generalize: keep what two patterns share, and turn each gap into a class.

use smallvec::SmallVec;

use super::{Atom, CharSet, Character, Class, Pattern, Repeat, Token, Vocabulary};
use crate::mcs::{self, Run};

impl Pattern {
    /// A specific pattern that matches everything that either of the two matches.
    ///
    /// It keeps a longest common subsequence of the literals, the leftmost in the longer pattern.
    /// Each gap becomes the lowest [`Class`] that holds both sides: one character of it if each
    /// side is one character, and otherwise any number. Two ranges of numbers become one that holds
    /// both. Of a conjunction, only the first conjunct counts.
    ///
    /// ```
    /// # use coverset::pattern::Pattern;
    /// let merged = Pattern::literal("CTEST").generalize(&Pattern::literal("FTEST2"));
    /// assert_eq!(merged.to_string(), "<upper>TEST<digit*>");
    /// ```
    #[must_use]
    pub fn generalize(&self, other: &Self) -> Self {
        self.generalize_with(other, &Vocabulary::new())
    }

    /// As [`generalize`](Self::generalize), but two words of one word group become that group, and
    /// a gap becomes a character group where that is smaller than the class.
    ///
    /// ```
    /// # use coverset::pattern::{Pattern, Vocabulary};
    /// let vocabulary: Vocabulary = "hex = [0-9a-f]".parse()?;
    /// let merged = Pattern::literal("id-3f").generalize_with(&Pattern::literal("id-a07"), &vocabulary);
    /// assert_eq!(merged.to_string(), "id-<[0-9a-f]*>");
    /// # Ok::<(), coverset::pattern::VocabularyError>(())
    /// ```
    #[must_use]
    pub fn generalize_with(&self, other: &Self, vocabulary: &Vocabulary) -> Self {
        if let Some(group) = vocabulary.shared_word_group(self, other) {
            return Self::new([Token::Words(group.clone())]);
        }
        let (mut a, mut b) = (self.atoms(), other.atoms());
        if a.len() < b.len() {
            std::mem::swap(&mut a, &mut b);
        }
        let runs = mcs::align_leftmost(&*symbols(&a, 0), &*symbols(&b, 1));
        let end = Run {
            a: a.len(),
            b: b.len(),
            len: 0,
        };

        let mut merged = Self::default();
        let (mut done_a, mut done_b) = (0, 0);
        for run in runs
            .into_iter()
            .filter_map(|run| keep_marks_attached(run, &a, &b))
            .chain([end])
        {
            if let Some(token) = gap(&a[done_a..run.a], &b[done_b..run.b], vocabulary) {
                merged.push(token);
            }
            (done_a, done_b) = (run.a + run.len, run.b + run.len);
            let mut shared = Vec::with_capacity(run.len);
            for atom in &a[run.a..done_a] {
                if let Atom::Exact(character) = atom {
                    character.push_to(&mut shared);
                }
            }
            merged.push(Token::Literal(shared));
        }
        merged
    }
}

/// Only literals align, so every other atom gets a symbol that the other `side` lacks.
fn symbols(atoms: &[Atom<'_>], side: u32) -> SmallVec<[u32; 32]> {
    let symbol = |atom: &Atom<'_>| match atom {
        Atom::Exact(character) => character.code(),
        _ => Character::CODES + side,
    };
    atoms.iter().map(symbol).collect()
}

/// Shrinks a run until neither end parts a combining mark from its letter.
fn keep_marks_attached(run: Run, a: &[Atom<'_>], b: &[Atom<'_>]) -> Option<Run> {
    let is_mark = |atom: Option<&Atom<'_>>| matches!(atom, Some(Atom::Exact(c)) if c.is_mark());
    let may_cut = |&at: &usize| {
        let at_start = run.a + at == 0 && run.b + at == 0;
        at_start || !(is_mark(a.get(run.a + at)) || is_mark(b.get(run.b + at)))
    };
    let mut cuts = (0..=run.len).filter(may_cut);
    let (start, end) = (cuts.next()?, cuts.next_back()?);
    Some(Run {
        a: run.a + start,
        b: run.b + start,
        len: end - start,
    })
}

fn gap(a: &[Atom<'_>], b: &[Atom<'_>], vocabulary: &Vocabulary) -> Option<Token> {
    if let ([Atom::Number(a)], [Atom::Number(b)]) = (a, b) {
        return Some(Token::Number(a.hull(b)));
    }
    let atoms = || a.iter().chain(b);
    let class = CharSet::Class(atoms().map(|atom| atom.class()).reduce(Class::join)?);
    let groups = vocabulary
        .char_groups()
        .map(|group| CharSet::Group(group.clone()));
    let groups = groups.filter(|group| atoms().all(|atom| atom.is_within(group)));
    let set = [class].into_iter().chain(groups).min_by_key(CharSet::len)?;
    let repeat = match (a, b) {
        ([a], [b]) if a.is_single() && b.is_single() => Repeat::One,
        _ => Repeat::ZeroOrMore,
    };
    Some(Token::Set(set, repeat))
}
