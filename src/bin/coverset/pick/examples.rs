//! The answers given on the command line.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use coverset::mcs::Collection;
use coverset::{Answer, Item};

use super::session::Session;
use super::subject::Subject;
use crate::args::Pick;
use crate::output::brief;

/// Examples that are not items, and the rule that they may stand for.
#[derive(Clone)]
pub(super) struct Offer<R> {
    pub(super) rule: R,
    pub(super) examples: Vec<Vec<u8>>,
}

/// The examples, `--yes` and `--no`.
pub(super) struct Examples {
    /// Each text to learn from, with its answer.
    given: Vec<(Vec<u8>, Answer)>,
    /// The places in `given` of those that are not items.
    strangers: Vec<usize>,
}

impl Examples {
    pub(super) fn read<S: Subject>(session: &Session<S>, args: &Pick) -> Result<Self> {
        let yes = args.examples.iter().chain(&args.yes);
        let yes = yes.map(|item| (item, Answer::Yes));
        let no = args.no.iter().map(|item| (item, Answer::No));
        let (mut given, mut answers) = (Vec::new(), HashMap::new());
        for (item, answer) in yes.chain(no) {
            let text = session.subject.example(item.text())?;
            let earlier = answers.insert(text.clone(), answer).unwrap_or(answer);
            let text_shown = brief(&text);
            ensure!(
                earlier == answer,
                "`{text_shown}` is given as both yes and no"
            );
            given.push((text, answer));
        }
        let entries = session.learner.items();
        let is_stranger = |&at: &usize| entries.iter().all(|entry| entry.text != given[at].0);
        let strangers = (0..given.len()).filter(is_stranger).collect();
        Ok(Self { given, strangers })
    }

    /// The rule that the examples stand for, if none of them is an item and they look like one.
    pub(super) fn offer<S: Subject>(&self, subject: &S) -> Option<Offer<S::Rule>> {
        let yes = (0..self.given.len()).filter(|&at| self.given[at].1 == Answer::Yes);
        let texts = yes.map(|at| self.strangers.contains(&at).then_some(&*self.given[at].0));
        let texts: Vec<_> = texts.collect::<Option<_>>()?;
        Some(Offer {
            rule: subject.rule_for(&texts).filter(|_| !texts.is_empty())?,
            examples: texts.into_iter().map(Vec::from).collect(),
        })
    }

    /// Teaches all but the `withheld` texts, over any saved answers, and returns the doubts to tell.
    pub(super) fn teach<S: Subject>(
        &self,
        session: &mut Session<S>,
        withheld: &[Vec<u8>],
    ) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        for (at, (text, answer)) in self.given.iter().enumerate() {
            if withheld.contains(text) {
                continue;
            }
            session.overrule(text, *answer)?;
            if self.strangers.contains(&at) {
                let texts = session.learner.items().iter().map(|entry| entry.text);
                let hint = nearest(text, texts.filter(|text| !text.is_empty()))
                    .map(|near| format!("; did you mean `{}`?", brief(near)));
                let (text, hint) = (brief(text), hint.unwrap_or_default());
                doubts.push(format!(
                    "learning from `{text}`, which is not among the items{hint}"
                ));
            }
        }
        Ok(doubts)
    }
}

/// What is left of a path, or of a pasted line, however it was spelt.
pub(super) fn bare(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    let text = text.strip_prefix(b"./").unwrap_or(text);
    text.strip_suffix(b"/").unwrap_or(text)
}

/// The first of `texts` that is `example` in some directory, or else the one most like it.
fn nearest<'a>(example: &[u8], texts: impl Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    let texts: Vec<_> = texts.collect();
    let is_below = |text: &&[u8]| {
        text.strip_suffix(bare(example))
            .is_some_and(|path| path.ends_with(b"/"))
    };
    texts.iter().copied().find(is_below).or_else(|| {
        let found = Collection::<[u8]>::new(&texts).nearest(example, 1, example.len().max(2));
        found.first().map(|neighbor| texts[neighbor.index])
    })
}
