//! What differs between the kinds of item that can be picked.

use anyhow::Result;
use coverset::learner::Rule;
use coverset::saved::Saved;
use coverset::{Item, Learner};
use ratatui::text::Line;

pub(super) type Term<S> = <<S as Subject>::Rule as Rule>::Term;

/// An item as the learner sees it.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// Its place in the list.
    pub(super) index: usize,
    pub(super) text: &'a [u8],
}

impl Item for Entry<'_> {
    type Target = usize;

    fn text(&self) -> &[u8] {
        self.text
    }

    fn target(&self) -> &usize {
        &self.index
    }
}

/// An item to show, and the term whose match to highlight in it, if not the rule's.
pub(super) type Exhibit<'t, S> = (usize, Option<&'t Term<S>>);

/// Items made ready for the screen.
pub(super) struct Shown {
    /// The names of their columns, if they have any.
    pub(super) heading: Option<Line<'static>>,
    /// One for each item.
    pub(super) lines: Vec<Line<'static>>,
}

/// A made-up item, on which the rule and another spelling of it differ.
#[derive(Clone)]
pub(super) struct NearMiss<R> {
    pub(super) text: Vec<u8>,
    /// Whether the rule selects it.
    pub(super) is_selected: bool,
    pub(super) rival: R,
}

/// A list of items, with the language of its rules. Items go by their indices, and a rule is always
/// as the learner has it.
pub(super) trait Subject: Sync {
    type Rule: Rule;
    /// What `--save` writes.
    type Saved: Saved;

    /// The item as it was read, for an oracle.
    fn item(&self, index: usize) -> &[u8];

    /// The item as the learner sees it.
    fn text(&self, index: usize) -> &[u8];

    /// The text to learn from for an example on the command line, be it an item or not.
    fn example(&self, given: &[u8]) -> Result<Vec<u8>>;

    /// The rule that examples which are not items may stand for.
    fn rule_for(&self, _examples: &[&[u8]]) -> Option<Self::Rule> {
        None
    }

    /// Reads a rule that the user typed, or that [`spell`](Self::spell) wrote.
    fn parse(&self, text: &str) -> Result<Self::Rule>;

    /// The rule as the user edits it.
    fn spell(&self, rule: &Self::Rule) -> String {
        rule.to_string()
    }

    /// The rule as it is kept.
    fn describe(&self, rule: &Self::Rule) -> String {
        rule.to_string()
    }

    /// The term that matches any item.
    fn everything(&self) -> Term<Self>;

    /// The rule that has only this term.
    fn rule_of(&self, term: &Term<Self>) -> Self::Rule;

    /// The items that `rule` selects, in order.
    fn select(&self, rule: &Self::Rule) -> Vec<usize>;

    /// The items that a search finds, in order, and a term that matches them if there is one.
    fn search(&self, text: &str) -> (Vec<usize>, Option<Term<Self>>);

    /// Items on one line each, escaped and no wider than `width`.
    fn show(&self, rule: &Self::Rule, items: &[Exhibit<Self>], width: usize) -> Shown;

    /// One item on lines of any length, escaped, in about `room` characters at most.
    fn show_whole(&self, rule: &Self::Rule, item: Exhibit<Self>, room: usize)
    -> Vec<Line<'static>>;

    /// The most telling near miss. Terms that the user has `given`, or moved, are beyond doubt.
    fn near_miss(
        &self,
        _learner: &Learner<Entry, Self::Rule>,
        _given: Option<&Self::Rule>,
    ) -> Option<NearMiss<Self::Rule>> {
        None
    }

    fn saved(&self, learner: &Learner<Entry, Self::Rule>) -> Self::Saved;

    /// Prints the accepted result, which selects the items `selected`.
    fn print(&self, learner: &Learner<Entry, Self::Rule>, selected: &[usize]) -> Result<()>;
}
