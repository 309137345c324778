//! The variants of the algorithm.

/// Which variant of the algorithm an [`Svs`](super::Svs) runs.
///
/// By default recorded answers always win, the extra covers follow the
/// [answer rule](ExtraRule::Answer), and splitting is prevented but swapping is not: on strings,
/// that makes the fewest errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct Settings {
    pub(super) recall_answers: bool,
    pub(super) extra_rule: ExtraRule,
    pub(super) prevent_swapping: bool,
    pub(super) prevent_splitting: bool,
}

/// Which extra cover an answered item goes to. The paper has one rule in its text and another in
/// its trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum ExtraRule {
    /// The text's rule: that of the answer's side, if its main cover already matches the item.
    Answer,
    /// The trace's rule: if just one main cover matches the item, that side's, whatever the answer.
    MatchedSide,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recall_answers: true,
            extra_rule: ExtraRule::Answer,
            prevent_swapping: false,
            prevent_splitting: true,
        }
    }
}

impl Settings {
    /// The algorithm as the paper's appendix runs it, for reproducing the paper.
    ///
    /// It uses the [matched-side rule](ExtraRule::MatchedSide) and decides from its covers alone,
    /// so it **may ask about an item twice, and may contradict an answer**.
    pub fn as_published() -> Self {
        Self {
            recall_answers: false,
            extra_rule: ExtraRule::MatchedSide,
            prevent_swapping: false,
            prevent_splitting: false,
        }
    }

    /// Sets the rule for the extra covers.
    pub fn extra_rule(self, extra_rule: ExtraRule) -> Self {
        Self { extra_rule, ..self }
    }

    /// The paper's first extension: a main cover that strictly includes the other becomes
    /// everything, so that the two can never swap which is the more specific.
    pub fn prevent_swapping(self, prevent_swapping: bool) -> Self {
        Self {
            prevent_swapping,
            ..self
        }
    }

    /// The paper's second extension: an item that one side matches is not asked about if the
    /// opposite answer would stretch the other cover over an item that built this side's.
    pub fn prevent_splitting(self, prevent_splitting: bool) -> Self {
        Self {
            prevent_splitting,
            ..self
        }
    }
}
