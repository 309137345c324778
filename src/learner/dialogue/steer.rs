//! Steering the rule: starting from one, and keeping, banning or replacing its terms.

use std::sync::Arc;

use super::learner::Learner;
use super::report::TermCount;
use super::transcript::{Edit, Step};
use crate::layers::takes_in;
use crate::learner::source::rule::{Rule, Source};
use crate::{Answer, Error, Item};

/// The most other spellings that are offered for a term.
const SPELLINGS: usize = 8;

impl<T: Item, R: Rule> Learner<T, R> {
    /// Takes `rule` as a starting point, in place of any earlier one.
    ///
    /// While it gives every answer, it is the concept. Answers overrule it: it gains the terms that
    /// they call for, and is given up only if a fresh rule explains them far better.
    /// [`conflicts`](Self::conflicts) says beforehand which answers it gets wrong.
    ///
    /// # Errors
    ///
    /// [`Error::UnfitRule`] if it looks at a [part](crate::concept::Part) of each item, since the
    /// learner's items are already that part. Also at [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS).
    pub fn start_from(&mut self, rule: &R) -> Result<(), Error> {
        self.source().accept(rule)?;
        self.edit(Edit {
            start: Some(rule.clone()),
            keep: None,
            ban: None,
        })
    }

    /// Keeps a term of the concept in every later one. Answers can still make exceptions to it.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchTerm`], or at [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS).
    pub fn keep(&mut self, term: &R::Term) -> Result<(), Error> {
        let (layer, _) = self.find(term)?;
        self.edit(Edit {
            start: None,
            keep: Some((layer, term.clone())),
            ban: None,
        })
    }

    /// Learns the rule again without `term`, in any spelling. Only an answered item's own name
    /// cannot be done without.
    ///
    /// # Errors
    ///
    /// At [`MAX_ANSWERS`](crate::learner::MAX_ANSWERS).
    pub fn ban(&mut self, term: &R::Term) -> Result<(), Error> {
        self.edit(Edit {
            start: None,
            keep: None,
            ban: Some(term.clone()),
        })
    }

    /// Puts `new` in the place of the concept's term `old`, and keeps it there.
    ///
    /// ```
    /// # use coverset::{Answer, Error, Learner};
    /// let mut learner = Learner::new(["src/a.c", "src/b.c", "lib/c.c", "notes.txt"])?;
    /// learner.start_from(&"*.c".parse()?)?;
    /// learner.teach("src/a.c", Answer::Yes)?;
    ///
    /// let refusal = learner.replace(&"*.c".parse()?, &"lib/*".parse()?).unwrap_err();
    /// assert_eq!(refusal.to_string(), "`src/a.c` was already answered yes");
    /// learner.replace(&"*.c".parse()?, &"src/*.c".parse()?)?;
    /// assert_eq!(learner.concept().to_string(), "src/*.c");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Contradiction`] with an answer that the result would get wrong. Also as
    /// [`keep`](Self::keep).
    pub fn replace(&mut self, old: &R::Term, new: &R::Term) -> Result<(), Error> {
        let (layer, place) = self.find(old)?;
        let mut layers = R::Source::layers(self.concept()).to_vec();
        layers[layer][place] = new.clone();
        let rule = self.source().rule(layers);
        self.source().accept(&rule)?;
        if let Some(&(text, answer)) = self.conflicts(&rule).first() {
            return Err(Error::contradiction(text, answer));
        }
        let ban = (old != new).then(|| old.clone());
        self.edit(Edit {
            start: Some(rule),
            keep: Some((layer, new.clone())),
            ban,
        })
    }

    /// The answered texts that `rule` gets wrong, with their answers: the single ones, and then the
    /// items of groups.
    pub fn conflicts(&self, rule: &R) -> Vec<(&[u8], Answer)> {
        let (pool, transcript) = (self.pool(), &self.transcript);
        let in_groups = self
            .answered()
            .filter(|&(item, _)| pool.first(item) == item);
        let in_groups = in_groups.map(|(item, answer)| (pool.text(item), answer));
        let in_groups = in_groups.filter(|(text, _)| {
            transcript
                .own_answer(text)
                .and_then(Answer::as_bool)
                .is_none()
        });
        let mut answers: Vec<_> = transcript.answers().chain(in_groups).collect();
        let selects = self.source().selector(rule, answers.len());
        answers.retain(|(text, answer)| answer.as_bool() == Some(!selects(text)));
        answers
    }

    /// The terms of `rule`, which need not be the concept, with the items that each decides.
    pub fn term_counts(&self, rule: &R) -> Vec<TermCount<R::Term>> {
        let (pool, layers) = (self.pool(), R::Source::layers(rule));
        let placed: Vec<_> = (layers.iter().enumerate())
            .flat_map(|(layer, terms)| terms.iter().map(move |term| (layer, term)))
            .collect();
        let terms: Vec<_> = placed.iter().map(|&(_, term)| term).collect();
        let tests = self.source().tests(&terms);
        let decided = pool.sift(pool.items(), terms.len(), &|text, found| {
            let mut decider = None::<usize>;
            tests(text, &mut |place| {
                let layer = placed[place].0;
                if decider.map_or(takes_in(layer), |earlier| placed[earlier].0 < layer) {
                    decider = Some(place);
                }
            });
            decider.into_iter().for_each(found);
        });
        let kept = self.transcript.steering().kept;
        let count = |(&(layer, term), items): (&(usize, &R::Term), Vec<_>)| TermCount {
            term: term.clone(),
            takes_in: takes_in(layer),
            items: items.len(),
            is_kept: kept.iter().any(|&(_, kept)| kept == term),
        };
        placed.iter().zip(decided).map(count).collect()
    }

    /// Other ways to write `term` that match the same items, the most natural first. They differ on
    /// items that the learner has not seen, which in a large pool may include some of its own.
    pub fn spellings(&self, term: &R::Term) -> Vec<R::Term> {
        let space = &self.state().space;
        let Some(known) = space.spellings.find(&space.matching(&[term])[0]) else {
            return Vec::new();
        };
        let mut others = Vec::new();
        for other in space
            .spellings
            .ranked(known)
            .into_iter()
            .map(|place| space.spell(place))
        {
            if others.len() == SPELLINGS {
                break;
            } else if other != *term && !others.contains(&other) {
                others.push(other);
            }
        }
        others
    }

    /// The layer of the concept that has `term`, and its place there.
    fn find(&self, term: &R::Term) -> Result<(usize, usize), Error> {
        let mut layers = R::Source::layers(self.concept()).iter().enumerate();
        let found = layers
            .find_map(|(layer, terms)| Some((layer, terms.iter().position(|own| own == term)?)));
        found.ok_or_else(|| Error::NoSuchTerm {
            term: term.to_string(),
        })
    }

    fn edit(&mut self, edit: Edit<R>) -> Result<(), Error> {
        self.push(Step::Edit(Arc::new(edit)))
    }
}
