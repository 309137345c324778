//! Watching a list for signs that it is not written as the rule expects.

use anyhow::{Result, bail, ensure};
use coverset::Concept;
use coverset::concept::{Framing, Matcher, Part};

use crate::input::quoting::GitName;
use crate::input::{SAMPLE_LEN, fields, mismatch, quoting};
use crate::output;

pub(super) struct Watch<'a> {
    concept: &'a Concept,
    matcher: &'a Matcher,
    framing: Framing,
    /// How many more items are to be sampled for doubts.
    unsampled: usize,
    has_met_part: bool,
    /// What is wrong with the first item that was misread.
    fault: Option<String>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(concept: &'a Concept, matcher: &'a Matcher, framing: Framing) -> Self {
        Self {
            concept,
            matcher,
            framing,
            unsampled: SAMPLE_LEN,
            has_met_part: !matches!(concept.part(), Part::Fields(_)),
            fault: None,
        }
    }

    /// Whether an item has had the part that the rule looks at.
    pub(super) fn has_met_part(&self) -> bool {
        self.has_met_part
    }

    pub(super) fn look(&mut self, batch: &[u8]) {
        let items = self.framing.split(batch).map(|item| item.as_bytes());
        let part = self.concept.part();
        if let Part::Fields(run) = part {
            self.has_met_part =
                self.has_met_part || items.clone().any(|item| fields::reaches(item, run));
        }
        if self.unsampled > 0 {
            let sample: Vec<_> = items.take(self.unsampled).collect();
            self.unsampled -= sample.len();
            let doubt = match part {
                Part::Fields(run) => fields::better_delimiter(&sample, run),
                _ => None,
            };
            let doubt = doubt.or_else(|| mismatch::between(self.concept, &sample));
            if let Some(doubt) = doubt.filter(|_| self.has_met_part) {
                output::note(doubt);
                self.unsampled = 0;
            }
        }
        if self.fault.is_none() {
            self.fault = self.fault_in(batch);
        }
    }

    /// Fails if the list, now at its end, was misread.
    pub(super) fn verdict(self) -> Result<()> {
        ensure!(
            self.has_met_part || self.unsampled == SAMPLE_LEN,
            fields::missing(self.concept.part())
        );
        match self.fault {
            Some(fault) => bail!(fault),
            None => Ok(()),
        }
    }

    fn fault_in(&self, batch: &[u8]) -> Option<String> {
        match (self.concept.part(), self.framing) {
            (Part::Fields(run), framing) => quoting::broken_field(batch, framing, run),
            (_, Framing::Lines) => GitName::all(batch)
                .find(|name| {
                    self.matcher.matches(name.written) != self.matcher.matches(&name.meant)
                })
                .map(|name| name.complaint()),
            (_, Framing::Nul) => None,
        }
    }
}
