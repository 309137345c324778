//! A selection in the making: the items, the answers so far, and what follows from them.

use std::collections::HashSet;

use anyhow::Result;
use coverset::concept::{Part, Record};
use coverset::learner::Status;
use coverset::pattern::{Group, Vocabulary};
use coverset::{Answer, Concept, Escaped, Learner};
use crossterm::style::{ContentStyle, Stylize};

use super::examples;
use super::save_file::SaveFile;
use super::stream::Stream;
use crate::args::Pick;
use crate::output::counted;
use crate::saved::SavedPick;
use crate::terminal::{Line, Size};
use crate::{interrupt, progress};

/// How many questions a run is to have asked, in all.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// Up to here, even a settled learner asks.
    least: usize,
    most: usize,
}

impl Quota {
    pub(super) fn up_to(most: Option<usize>) -> Self {
        Self {
            least: 0,
            most: most.unwrap_or(usize::MAX),
        }
    }

    pub(super) fn is_endless(self) -> bool {
        self.most == usize::MAX
    }

    pub(super) fn at_least(self, least: usize) -> Self {
        Self {
            least,
            most: self.most.max(least),
        }
    }
}

pub(super) struct Question {
    pub(super) index: usize,
    pub(super) reason: String,
}

/// Something that the user did to the item at an index, and can undo.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Example(usize),
    Answer(usize),
    Correction(usize),
}

/// Why an item is on its side.
pub(super) enum Basis {
    Answered,
    Inferred,
    /// With how sure the learner is, in words.
    Doubtful(String),
}

#[derive(Default)]
pub(super) struct Summary {
    pub(super) rule: String,
    pub(super) counts: String,
}

pub(super) struct Selection<'a> {
    items: &'a [Record<'a>],
    part: Part,
    /// Its items are the parts of `items`. With `--svs` it only keeps the answers, and never thinks.
    learner: Learner<&'a [u8]>,
    is_svs: bool,
    /// Baltes's learner, once it has an example to start from.
    stream: Option<Stream<'a>>,
    steps: Vec<Step>,
    asked: usize,
    file: Option<SaveFile<'a>>,
    /// Baltes's learner has no rule, but must not cost a file the one that it had.
    saves_rule: bool,
}

impl<'a> Selection<'a> {
    pub(super) fn new(
        items: &'a [Record<'a>],
        start: SavedPick,
        vocabulary: Option<Vocabulary>,
        file: Option<SaveFile<'a>>,
        args: &'a Pick,
    ) -> Result<Self> {
        let SavedPick {
            part,
            concept,
            transcript,
        } = start;
        let parts = items.iter().map(|item| part.of(item.as_bytes()));
        let mut learner = progress::during("Indexing", || Learner::resume(parts, transcript))?;
        if let Some(vocabulary) = vocabulary {
            learner.set_vocabulary(vocabulary);
        }
        if let Some(caution) = args.caution {
            learner.set_caution(caution.into());
        }
        examples::teach(&mut learner, items, part, args)?;

        let mut selection = Self {
            items,
            part,
            learner,
            is_svs: args.svs,
            stream: None,
            steps: Vec::new(),
            asked: 0,
            file,
            saves_rule: !args.svs || concept.is_some(),
        };
        selection.start_stream()?;
        // This shows at once whether a new file can be written. An old one waits for something new.
        if selection.file().is_some_and(SaveFile::is_empty) {
            selection.save()?;
        }
        Ok(selection)
    }

    pub(super) fn items(&self) -> &'a [Record<'a>] {
        self.items
    }

    pub(super) fn file(&self) -> Option<&SaveFile<'a>> {
        self.file.as_ref()
    }

    /// The questions answered in this run.
    pub(super) fn asked(&self) -> usize {
        self.asked
    }

    pub(super) fn has_example(&self) -> bool {
        let mut answers = self.learner.answers();
        answers.any(|(_, answer)| answer == Answer::Yes)
    }

    /// Whether there is enough to choose a question by.
    pub(super) fn can_start(&self) -> bool {
        !self.is_svs || self.stream.is_some()
    }

    pub(super) fn question(&mut self, quota: Quota) -> Result<Option<Question>> {
        if self.asked >= quota.most {
            return Ok(None);
        }
        progress::during("Thinking", || match &mut self.stream {
            Some(stream) => stream.question(),
            None if self.asked >= quota.least && self.learner.is_settled() => Ok(None),
            None => Ok(self.learner.next_question().map(|question| Question {
                index: question.index(),
                reason: question.reason().to_string(),
            })),
        })
    }

    pub(super) fn choose_example(&mut self, index: usize) -> Result<()> {
        let text = self.learner.items()[index];
        examples::overrule(&mut self.learner, text, Answer::Yes)?;
        self.steps.push(Step::Example(index));
        self.start_stream()?;
        self.save()
    }

    pub(super) fn answer(&mut self, index: usize, answer: Answer) -> Result<()> {
        self.learner.answer(index, answer)?;
        if let Some(stream) = &mut self.stream {
            stream.answer(index, answer)?;
        }
        self.steps.push(Step::Answer(index));
        self.asked += 1;
        self.save()
    }

    pub(super) fn correct(&mut self, index: usize, answer: Answer) -> Result<()> {
        let text = self.learner.items()[index];
        examples::overrule(&mut self.learner, text, answer)?;
        if let Some(stream) = &mut self.stream {
            stream.revise(index, self.learner.transcript())?;
        }
        self.steps.push(Step::Correction(index));
        self.save()
    }

    pub(super) fn undo(&mut self) -> Result<Option<Step>> {
        let Some(step) = self.steps.pop() else {
            return Ok(None);
        };
        self.learner.undo();
        match (step, &mut self.stream) {
            (Step::Example(_), stream) => *stream = None,
            (_, Some(stream)) => stream.revise(step.index(), self.learner.transcript())?,
            (_, None) => {}
        }
        self.asked -= usize::from(matches!(step, Step::Answer(_)));
        self.save()?;
        Ok(Some(step))
    }

    /// Puts the steps so far beyond undoing.
    pub(super) fn forget_steps(&mut self) {
        self.steps.clear();
    }

    /// Gives every item a verdict without asking more, and returns the rest of the trace.
    pub(super) fn conclude(&mut self) -> Result<String> {
        if let Some(stream) = &mut self.stream {
            progress::during("Thinking", || stream.conclude())?;
        }
        Ok(self.take_trace())
    }

    /// What Baltes's learner has done since the last call.
    pub(super) fn take_trace(&mut self) -> String {
        self.stream
            .as_mut()
            .map(Stream::take_trace)
            .unwrap_or_default()
    }

    /// Writes the answers together with their rule. An interrupt waits, so that it loses no answer.
    pub(super) fn save(&mut self) -> Result<()> {
        let Some(file) = &mut self.file else {
            return Ok(());
        };
        let (learner, part) = (&self.learner, self.part);
        let rule = || progress::during("Thinking", || learner.concept().clone().on(part));
        interrupt::deferred(|| {
            file.write(&SavedPick {
                part,
                concept: self.saves_rule.then(rule),
                transcript: learner.transcript().clone(),
            })
        })
    }

    /// The rule, on whole items. Baltes's learner has none.
    pub(super) fn concept(&self) -> Option<Concept> {
        (!self.is_svs).then(|| self.learner.concept().clone().on(self.part))
    }

    /// The indices of the selected items, in order.
    pub(super) fn selected(&self) -> Vec<usize> {
        progress::during("Thinking", || match &self.stream {
            Some(stream) => stream.selected().collect(),
            None => self.learner.selected().map(|(index, _)| index).collect(),
        })
    }

    /// The indices of the items most worth a look, on either side, the least sure first.
    pub(super) fn least_sure(&self) -> Vec<usize> {
        match &self.stream {
            Some(stream) => stream.undecided().collect(),
            None => self.learner.review().map(|(index, _)| index).collect(),
        }
    }

    /// The indices of the items whose answers fit no pattern, and so may be slips.
    pub(super) fn suspects(&self) -> Vec<usize> {
        if self.is_svs {
            return Vec::new();
        }
        let mut texts: HashSet<_> = self
            .learner
            .suspect_answers()
            .map(|(text, _)| text)
            .collect();
        let parts = self.learner.items();
        (0..parts.len())
            .filter(|&index| !texts.is_empty() && texts.remove(parts[index]))
            .collect()
    }

    /// Whether the item is selected, and why.
    pub(super) fn verdict(&self, index: usize) -> (bool, Basis) {
        if let Some(stream) = &self.stream {
            return stream.verdict(index);
        }
        let verdict = self.learner.verdict(self.learner.items()[index]);
        let basis = if verdict.is_answered() {
            Basis::Answered
        } else if verdict.is_doubtful() {
            Basis::Doubtful(format!("{}% sure", (verdict.confidence() * 100.0).floor()))
        } else {
            Basis::Inferred
        };
        (verdict.is_positive(), basis)
    }

    pub(super) fn summary(&self) -> Summary {
        let (rule, selected, unsure) = match &self.stream {
            Some(stream) => {
                let unsure = format!("{} undecided", stream.undecided().count());
                (stream.describe(), stream.selected().count(), unsure)
            }
            None => {
                let concept = self.learner.concept().clone().on(self.part);
                let counts = self.learner.counts();
                let mut unsure = format!("{} doubtful", counts.doubtful);
                if self.learner.status() == Status::Asking {
                    unsure += ", not settled";
                }
                (format!("Rule: {concept}"), counts.selected, unsure)
            }
        };
        let asked = counted(self.learner.transcript().questions(), "question");
        let total = self.items.len();
        Summary {
            rule,
            counts: format!("{selected} of {total} selected after {asked}, {unsure}"),
        }
    }

    pub(super) fn vocabulary(&self) -> &Vocabulary {
        self.learner.transcript().vocabulary()
    }

    /// The groups that the rule suggests and the vocabulary lacks, each named after its words.
    pub(super) fn proposed_groups(&self) -> Vocabulary {
        let mut proposed = Vocabulary::new();
        if self.is_svs {
            return proposed;
        }
        for group in self.learner.proposed_groups() {
            let words: Vec<_> = group
                .words()
                .map(|word| Escaped(word).to_string())
                .collect();
            let name = words
                .join("-")
                .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
            let group = Group::from(group);
            if !self
                .vocabulary()
                .iter()
                .any(|known| known.0 == name || *known.1 == group)
            {
                // The same group can be proposed twice, and then the second is refused.
                let _ = proposed.define(&name, group);
            }
        }
        proposed
    }

    fn start_stream(&mut self) -> Result<()> {
        if self.is_svs {
            self.stream = Stream::new(self.learner.items(), self.learner.transcript())?;
        }
        Ok(())
    }
}

impl Summary {
    /// The head of a frame.
    pub(super) fn lines(&self, size: Size) -> Vec<Line> {
        let style = ContentStyle::new();
        let mut lines = Line::paragraph(&self.rule, style.bold(), size.width, size.height / 4);
        lines.extend(Line::paragraph(&self.counts, style.dim(), size.width, 2));
        lines
    }
}

impl Step {
    pub(super) fn index(self) -> usize {
        let (Self::Example(index) | Self::Answer(index) | Self::Correction(index)) = self;
        index
    }
}
