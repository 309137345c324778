//! Baltes's learner, taking the items in order, with a trace like that in his appendix.

use std::collections::HashMap;

use anyhow::Result;
use coverset::learner::Transcript;
use coverset::svs::{Decision, Settings, Side, Strings, Verdict};
use coverset::{Answer, Escaped, Svs};

pub(super) struct Stream<'a> {
    svs: Svs,
    texts: Vec<&'a [u8]>,
    /// For each item, the first that has its text. The two share a verdict.
    firsts: Vec<usize>,
    /// What was made of each item when its turn came. As in the paper, later answers leave it be.
    decisions: Vec<Decision>,
    trace: String,
}

impl<'a> Stream<'a> {
    /// Starts from the first yes in `transcript`, if there is one.
    pub(super) fn new(texts: Vec<&'a [u8]>, transcript: &Transcript) -> Result<Option<Self>> {
        let example = transcript
            .answers()
            .find(|&(_, answer)| answer == Answer::Yes);
        let Some((prototype, _)) = example else {
            return Ok(None);
        };
        let mut seen = HashMap::new();
        let firsts = (0..)
            .zip(&texts)
            .map(|(index, text)| *seen.entry(*text).or_insert(index));
        Ok(Some(Self {
            svs: replay(prototype, transcript)?,
            firsts: firsts.collect(),
            texts,
            decisions: Vec::new(),
            trace: String::new(),
        }))
    }

    /// Goes on from the first undecided item to the next that the covers cannot place.
    pub(super) fn question(&mut self) -> Result<Option<usize>> {
        let start = self.undecided().next().unwrap_or(self.texts.len());
        self.decisions.truncate(start);
        for index in start..self.texts.len() {
            let decision = self.decide_next()?;
            if decision.verdict() == Verdict::Unknown {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Decides the remaining items without asking.
    pub(super) fn conclude(&mut self) -> Result<()> {
        (self.decisions.len()..self.texts.len()).try_for_each(|_| self.decide_next().map(drop))
    }

    pub(super) fn answer(&mut self, index: usize, answer: Answer) -> Result<()> {
        self.svs.teach(self.texts[index], answer)?;
        self.refresh(index)?;
        let prototype = Escaped(self.svs.prototype());
        let [positive, negative] =
            [Side::Positive, Side::Negative].map(|side| self.svs.covers(side));
        self.trace += &format!(
            "  Should I handle it like {prototype}? {answer}\nNew Concept\n  \
             Pos. Cover = {}\n  Neg. Cover = {}\n  Pos. Extra = {}\n  Neg. Extra = {}\n",
            positive.main, negative.main, positive.extra, negative.extra
        );
        Ok(())
    }

    /// Catches up with `transcript`, in which the item's answer was changed or taken back.
    pub(super) fn revise(&mut self, index: usize, transcript: &Transcript) -> Result<()> {
        self.svs = replay(self.svs.prototype(), transcript)?;
        self.refresh(index)
    }

    pub(super) fn take_trace(&mut self) -> String {
        std::mem::take(&mut self.trace)
    }

    pub(super) fn describe(&self) -> String {
        format!("Positive cover: {}", self.svs.covers(Side::Positive).main)
    }

    pub(super) fn selected(&self) -> impl Iterator<Item = usize> {
        (0..self.decisions.len()).filter(|&index| self.decisions[index].is_positive())
    }

    pub(super) fn undecided(&self) -> impl Iterator<Item = usize> {
        (0..self.texts.len()).filter(|&index| {
            let decision = self.decisions.get(index);
            decision.is_none_or(|decision| decision.verdict() == Verdict::Unknown)
        })
    }

    /// What was made of an item whose turn has come.
    pub(super) fn decision(&self, index: usize) -> Decision {
        self.decisions[index]
    }

    fn decide_next(&mut self) -> Result<Decision> {
        let index = self.decisions.len();
        let decision = match self.decisions.get(self.firsts[index]) {
            Some(&earlier) => earlier,
            None => self.svs.predict(self.texts[index])?,
        };
        self.decisions.push(decision);

        let action = match decision.verdict() {
            Verdict::Unknown => "New Example:",
            _ if decision.is_positive() => "Working on",
            _ => "Skipping",
        };
        // The paper writes -1 for no match.
        let [positive, negative] = [Side::Positive, Side::Negative]
            .map(|side| decision.match_value(side).map_or(-1, i64::from));
        self.trace += &format!(
            "{action} {}, Pos. Match = {positive}, Neg. Match = {negative}\n  {}\n",
            Escaped(self.texts[index]),
            decision.reason()
        );
        Ok(decision)
    }

    /// Decides again every item that has the text of this one.
    fn refresh(&mut self, index: usize) -> Result<()> {
        let fresh = self.svs.predict(self.texts[index])?;
        for (decision, first) in self.decisions.iter_mut().zip(&self.firsts) {
            if *first == self.firsts[index] {
                *decision = fresh;
            }
        }
        Ok(())
    }
}

fn replay(prototype: &[u8], transcript: &Transcript) -> Result<Svs> {
    let space = Strings::new().vocabulary(transcript.vocabulary().clone());
    let mut svs = Svs::over(space, prototype, Settings::default())?;
    for (text, answer) in transcript.answers() {
        svs.change_answer(text, answer)?;
    }
    Ok(svs)
}
