//! Watching a list for signs that it is not written as the rule expects.

use anyhow::{Result, bail, ensure};
use coverset::Concept;
use coverset::concept::{Fields, Framing, Matcher, Part};
use coverset::pattern::Token;

use crate::input::quoting::GitName;
use crate::input::{SAMPLE_LEN, fields, quoting};
use crate::output::{self, brief};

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
                Part::Whole => self.dot_slash(&sample),
                Part::Fields(run) if self.has_met_part => fields::better_delimiter(&sample, run)
                    .or_else(|| self.unread_quotes(&sample, run))
                    .or_else(|| self.wrapping(&sample)),
                _ => None,
            };
            if let Some(doubt) = doubt {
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
                .find(|name| self.tells_apart(name.written, &name.meant))
                .map(|name| name.complaint()),
            (_, Framing::Nul) => None,
        }
    }

    fn tells_apart(&self, one: &[u8], other: &[u8]) -> bool {
        self.matcher.matches(one) != self.matcher.matches(other)
    }

    /// A rule on whole items was made for paths either with `./` or without it.
    fn dot_slash(&self, items: &[&[u8]]) -> Option<String> {
        let mut patterns = self.concept.layers().iter().flatten();
        let expects = patterns.any(|pattern| {
            matches!(pattern.tokens(), [Token::Literal(text), ..] if text.starts_with(b"./"))
        });
        if expects == items.iter().any(|item| item.starts_with(b"./")) {
            return None;
        }
        items.iter().find_map(|item| {
            let other = [if expects { &b"./"[..] } else { b"" }, Part::Path.of(item)].concat();
            self.tells_apart(item, &other).then(|| {
                format!(
                    "this rule tells `{}` from `{}`; one that `pick` learns afresh from paths does not",
                    brief(item),
                    brief(&other)
                )
            })
        })
    }

    fn unread_quotes(&self, items: &[&[u8]], run: Fields) -> Option<String> {
        let (plain, quoted) = (Part::Fields(run), Part::Fields(run.quoted()));
        let item = items
            .iter()
            .find(|item| plain.of(item) != quoted.of(item))?;
        Some(format!(
            "this rule reads quotes as plain text, also in `{}`",
            brief(item)
        ))
    }

    /// Spaces around fields, or quotes inside a run of them, that the rule shows no sign of knowing.
    fn wrapping(&self, items: &[&[u8]]) -> Option<String> {
        let part = self.concept.part();
        let Part::Fields(run) = part else { return None };
        let delimiter = u8::try_from(run.delimiter()?).ok()?;
        let on_parts = self.concept.clone().with_part(Part::Whole).compile();
        let mut first = None;
        for item in items {
            let text = part.of(item);
            let bare = text.split(|&byte| byte == delimiter).map(|field| {
                let field = field.trim_ascii();
                let field = field.strip_prefix(b"\"").unwrap_or(field);
                field.strip_suffix(b"\"").unwrap_or(field)
            });
            let bare = bare.collect::<Vec<_>>().join(&delimiter);
            match (on_parts.matches(text), on_parts.matches(&bare)) {
                (true, false) => return None,
                (false, true) => first = first.or(Some(text)),
                _ => {}
            }
        }
        first.map(|text| {
            format!(
                "`{}` is left out only for its spaces or quotes",
                brief(text)
            )
        })
    }
}
