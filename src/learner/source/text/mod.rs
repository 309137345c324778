//! Terms for plain text: names, paths, log lines and subjects.

mod cut;
mod form;
mod fragment;
mod mine;
mod numbers;
mod pairs;
mod screen;
mod threshold;
mod tree;
mod trie;
mod view;
mod vocabulary;

use std::sync::{Arc, LazyLock};

use form::Form;
use screen::Screen;
use tree::Tree;
pub(crate) use vocabulary::propose;

use super::offers::Offers;
use super::rule::{Rule, Source};
use crate::concept::{Part, PathFormat};
use crate::layers::Explanation;
use crate::learner::weights::{TABLE, Weights};
use crate::learner::words::{self, Mark};
use crate::pattern::{Pattern, Vocabulary};
use crate::{Concept, Error};

/// Compiling a concept pays for itself after about this many matches of one pattern.
const WORTH_COMPILING: usize = 50_000;

/// The settings that text terms depend on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) format: Option<PathFormat>,
}

impl Rule for Concept {
    type Term = Pattern;
    type Source = Text;
}

impl Source<Concept> for Text {
    type Form = Form;

    fn weights() -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Weights::parse(TABLE, "text")
                .expect("the table is whole")
                .into()
        });
        WEIGHTS.clone()
    }

    fn offer<'w>(&self, rows: &[&[u8]], weights: &'w Weights) -> Offers<'w, Form> {
        let mut offers = Offers::new(rows.len(), Form::Everything, weights);
        let tree = Tree::new(rows);
        tree.offer_names(rows, &mut offers);
        tree.offer_directories(rows, &mut offers);
        mine::offer(rows, &tree, &mut offers);
        pairs::offer(rows, &mut offers);
        vocabulary::offer(&self.vocabulary, rows, &mut offers);
        numbers::offer(rows, &mut offers);
        if let Some(format) = self.format {
            offers.retain(|forms, place| {
                matches!(forms[place], Form::Name(_))
                    || format.can_say(&form::spell(forms, place, rows))
            });
        }
        offers
    }

    fn spell(&self, forms: &[Form], place: usize, rows: &[Box<[u8]>]) -> Pattern {
        form::spell(forms, place, rows)
    }

    fn name(&self, text: &[u8]) -> Pattern {
        Pattern::literal(text)
    }

    fn marks(&self, text: &[u8], found: impl FnMut(Mark)) {
        words::marks(text, found);
    }

    fn tests<'t>(
        &'t self,
        terms: &'t [&'t Pattern],
    ) -> impl Fn(&[u8], &mut dyn FnMut(usize)) + Sync + 't {
        let screen = Screen::new(terms);
        move |text, found| screen.each_match(text, found)
    }

    fn selector<'r>(
        &'r self,
        rule: &'r Concept,
        calls: usize,
    ) -> impl Fn(&[u8]) -> bool + Sync + 'r {
        let patterns: usize = rule.layers().iter().map(Vec::len).sum();
        let matcher = (calls.saturating_mul(patterns) > WORTH_COMPILING).then(|| rule.compile());
        move |text| {
            matcher
                .as_ref()
                .map_or_else(|| rule.matches(text), |matcher| matcher.matches(text))
        }
    }

    fn explain<'r>(&self, rule: &'r Concept, text: &[u8]) -> Explanation<'r> {
        rule.explain(text)
    }

    fn accept(&self, rule: &Concept) -> Result<(), Error> {
        match rule.part() {
            Part::Whole => Ok(()),
            part => Err(Error::UnfitRule {
                reason: format!("it looks at a part of each item: {part}"),
            }),
        }
    }

    fn rule(&self, layers: Vec<Vec<Pattern>>) -> Concept {
        Concept::from_layers(layers)
    }

    fn has_exceptions(&self) -> bool {
        self.format.is_none_or(PathFormat::has_exceptions)
    }

    fn simplify(rule: Concept) -> Concept {
        rule.simplified()
    }

    fn layers(rule: &Concept) -> &[Vec<Pattern>] {
        rule.layers()
    }
}
