//! Picking among lines of text, by a [`Concept`].

use anyhow::{Result, ensure};
use coverset::concept::{Framing, Part, Record};
use coverset::pattern::{Group, Pattern, Token, Vocabulary};
use coverset::{Concept, Escaped, Learner};
use ratatui::text::Line;

use super::examples::bare;
use super::subject::{Entry, Exhibit, NearMiss, Shown, Subject};
use super::words::{holding, in_any_case};
use crate::args::Print;
use crate::saved::SavedPick;
use crate::terminal::text::excerpt;
use crate::{export, output, typed};

/// Text with one of these is tried as a pattern before it is taken as it stands.
const WILDCARDS: [char; 5] = ['*', '?', '[', '{', '<'];

/// Near misses are sought for this many terms, against this many other spellings of each.
const DOUBTED_TERMS: usize = 8;
const RIVAL_SPELLINGS: usize = 1;

pub(super) struct Lines<'a> {
    pub(super) items: &'a [Record<'a>],
    /// What the learner sees of each item. Its own rules are on whole texts.
    pub(super) part: Part,
    pub(super) framing: Framing,
    pub(super) print: Print,
    /// Baltes's learner has no rule, but must not cost a file the one that it had.
    pub(super) saves_rule: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        let texts = self.items.iter().map(|item| self.part.of(item.as_bytes()));
        (0..).zip(texts).map(|(index, text)| Entry { index, text })
    }

    /// `rule` as the learner takes it.
    pub(super) fn adopt(&self, rule: Concept) -> Result<Concept> {
        let (own, part) = (rule.part(), self.part);
        ensure!(
            own == Part::Whole || own == part,
            "this rule is about the {own}, and the answers are about the {part}"
        );
        let relative = |pattern: &Pattern| match pattern.tokens() {
            [Token::Literal(start), rest @ ..] if part == Part::Path && own == Part::Whole => {
                let start = Token::Literal(part.of(start).into());
                Pattern::new([start].into_iter().chain(rest.iter().cloned()))
            }
            _ => pattern.clone(),
        };
        let layers = rule.layers().iter();
        Ok(Concept::from_layers(
            layers.map(|layer| layer.iter().map(relative).collect()),
        ))
    }

    fn find(&self, rule: Concept) -> Vec<usize> {
        rule.compile().select(self.items)
    }

    /// `text` as a pattern, with its items, if it looks like one and has any.
    fn as_pattern(&self, text: &str) -> Option<(Vec<usize>, Pattern)> {
        let pattern = text.parse().ok().filter(|_| text.contains(WILDCARDS))?;
        let rule = self.adopt(self.rule_of(&pattern)).ok()?;
        let found = self.select(&rule);
        (!found.is_empty()).then(|| (found, rule.include()[0].clone()))
    }

    fn line(&self, rule: &Concept, (index, term): Exhibit<Self>, width: usize) -> Line<'static> {
        let item = self.items[index].as_bytes();
        let term = term.or_else(|| rule.explain(self.part.of(item)).pattern());
        let rule = term.map(|term| self.rule_of(term).with_part(self.part));
        excerpt(item, &rule.unwrap_or_default().matched_ranges(item), width)
    }
}

impl Subject for Lines<'_> {
    type Rule = Concept;
    type Saved = SavedPick;

    fn item(&self, index: usize) -> &[u8] {
        self.items[index].as_bytes()
    }

    fn text(&self, index: usize) -> &[u8] {
        self.part.of(self.item(index))
    }

    /// It may be a whole item, the part of one, or neither.
    fn example(&self, given: &[u8]) -> Result<Vec<u8>> {
        let part = self.part;
        let wholes = || self.items.iter().map(|item| item.as_bytes());
        let text = if wholes().any(|whole| whole == given) {
            part.of(given)
        } else if wholes().any(|whole| part.of(whole) == given) {
            given
        } else if let Some(whole) = wholes().find(|whole| bare(whole) == bare(given)) {
            part.of(whole)
        } else {
            match part.of(given) {
                [] => given,
                text => text,
            }
        };
        Ok(text.into())
    }

    /// Each must be a glob, or a fragment of several items.
    fn rule_for(&self, examples: &[&[u8]]) -> Option<Concept> {
        let term = |&example: &&[u8]| {
            let glob = str::from_utf8(example).ok();
            let glob = glob.and_then(|text| self.as_pattern(text));
            glob.map(|(_, pattern)| pattern).or_else(|| {
                let fragment = holding([Token::Literal(example.into())]);
                let is_shared = self.select(&self.rule_of(&fragment)).len() > 1;
                (is_shared && !example.is_empty()).then_some(fragment)
            })
        };
        let terms = examples.iter().map(term).collect::<Option<_>>()?;
        Some(Concept::from_layers([terms]))
    }

    fn parse(&self, text: &str) -> Result<Concept> {
        match text.parse().map(|rule| self.adopt(rule)) {
            Ok(Ok(rule)) if !text.contains('!') && !self.select(&rule).is_empty() => Ok(rule),
            // It may be a line of a .gitignore.
            _ => self.adopt(typed::rule(text, self.items)?),
        }
    }

    fn describe(&self, rule: &Concept) -> String {
        rule.clone().on(self.part).to_string()
    }

    fn everything(&self) -> Pattern {
        holding([])
    }

    fn rule_of(&self, term: &Pattern) -> Concept {
        Concept::from_layers([vec![term.clone()]])
    }

    fn select(&self, rule: &Concept) -> Vec<usize> {
        self.find(rule.clone().with_part(self.part))
    }

    /// It takes a pattern, or else words in any order and case.
    fn search(&self, text: &str) -> (Vec<usize>, Option<Pattern>) {
        if let Some((found, pattern)) = self.as_pattern(text) {
            return (found, Some(pattern));
        }
        let loosest = in_any_case(text);
        // The words may lie outside the part, and then no term finds them.
        let found = self.find(self.rule_of(&loosest));
        let phrase = Token::Literal(text.trim().into());
        let plainer = [
            match text.trim_start().starts_with('.') {
                true => Pattern::new([Token::ANYTHING, phrase.clone()]),
                false => holding([phrase.clone()]),
            },
            holding([phrase]),
            holding(
                text.split_whitespace()
                    .map(|word| Token::Literal(word.into())),
            ),
        ];
        // An extension, a phrase or exact words make a better term, if they find the same.
        let plainer = plainer.into_iter().find(|term| {
            let matcher = self.rule_of(term).compile();
            found.iter().all(|&it| matcher.matches(self.items[it]))
        });
        (found, Some(plainer.unwrap_or(loosest)))
    }

    fn show(&self, rule: &Concept, items: &[Exhibit<Self>], width: usize) -> Shown {
        let lines = items.iter().map(|&item| self.line(rule, item, width));
        Shown {
            heading: None,
            lines: lines.collect(),
        }
    }

    fn show_whole(&self, rule: &Concept, item: Exhibit<Self>, room: usize) -> Vec<Line<'static>> {
        vec![self.line(rule, item, room)]
    }

    /// Its rivals have another spelling for one term.
    fn near_miss(
        &self,
        learner: &Learner<Entry>,
        given: Option<&Concept>,
    ) -> Option<NearMiss<Concept>> {
        let rule = learner.concept();
        let typed = given.iter().flat_map(|it| it.layers().iter().flatten());
        let grouped = learner.transcript().group_answers().map(|(term, ..)| term);
        let own: Vec<_> = typed.chain(grouped).collect();
        let terms = rule
            .layers()
            .iter()
            .flatten()
            .filter(|it| !own.contains(it));
        let mut rivals = Vec::new();
        for old in terms
            .filter(|term| term.as_literal().is_none())
            .take(DOUBTED_TERMS)
        {
            rivals.extend(
                learner
                    .spellings(old)
                    .iter()
                    .take(RIVAL_SPELLINGS)
                    .map(|new| {
                        let respell = |term: &Pattern| if term == old { new } else { term }.clone();
                        let layers = rule.layers().iter();
                        Concept::from_layers(
                            layers.map(|layer| layer.iter().map(respell).collect()),
                        )
                    }),
            );
        }
        rivals.retain(|rival| learner.conflicts(rival).is_empty());
        let mut misses = rule
            .near_misses(&rivals, learner.items(), rivals.len())
            .into_iter();
        let miss = misses.find(|miss| learner.answers().all(|(text, _)| text != miss.text))?;
        Some(NearMiss {
            rival: rivals.swap_remove(*miss.rivals.first()?),
            is_selected: miss.is_selected,
            text: miss.text,
        })
    }

    fn saved(&self, learner: &Learner<Entry>) -> SavedPick {
        SavedPick {
            part: self.part,
            concept: (self.saves_rule).then(|| learner.concept().clone().on(self.part)),
            transcript: learner.transcript().clone(),
        }
    }

    fn print(&self, learner: &Learner<Entry>, selected: &[usize]) -> Result<()> {
        if let Some(format) = self.print.format() {
            let mut concept = learner.concept().clone().on(self.part);
            if let Some(paths) = format.paths() {
                let wholes = self.items.iter().map(|item| item.as_bytes());
                let answered = learner.answers().map(|(text, _)| text);
                concept = concept.restated_for(paths, wholes.chain(answered));
            }
            return export::print(&concept, format, Some(self.items));
        }
        Ok(match self.print {
            Print::Vocabulary => {
                let known = learner.transcript().vocabulary();
                output::print_lines(format!("{known}{}", proposed_groups(learner)).lines())
            }
            _ => output::print_items(selected.iter().map(|&it| self.items[it]), self.framing),
        }?)
    }
}

/// The groups that the rule suggests and the vocabulary lacks, each named after its words.
fn proposed_groups(learner: &Learner<Entry>) -> Vocabulary {
    let mut proposed = Vocabulary::new();
    for group in learner.proposed_groups() {
        let words: Vec<_> = group.words().map(|it| Escaped(it).to_string()).collect();
        let name = words
            .join("-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let group = Group::from(group);
        let mut known = learner.transcript().vocabulary().iter();
        if !known.any(|known| known.0 == name || *known.1 == group) {
            // The same group can be proposed twice, and then the second is refused.
            let _ = proposed.define(&name, group);
        }
    }
    proposed
}
