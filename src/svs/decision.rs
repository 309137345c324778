//! What the learner says of an item, and why.

use std::fmt;

use crate::Answer;

/// One half of the symmetric version space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The items that belong.
    Positive,
    /// The items that do not.
    Negative,
}

impl Side {
    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Positive => Self::Negative,
            Self::Negative => Self::Positive,
        }
    }

    pub(super) fn of(answer: Answer) -> Option<Self> {
        match answer {
            Answer::Yes => Some(Self::Positive),
            Answer::No => Some(Self::Negative),
            Answer::Skip => None,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Positive => "positive",
            Self::Negative => "negative",
        })
    }
}

/// What an [`Svs`](super::Svs) says of an item.
///
/// ```
/// use coverset::Answer;
/// use coverset::svs::{Side, Verdict};
///
/// assert_eq!(Verdict::Answered(Answer::No).to_string(), "negative (answered)");
/// assert_eq!(Verdict::Inferred(Side::Positive).to_string(), "positive (inferred)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The oracle said so, just now or earlier. A skipped item is on neither side.
    Answered(Answer),
    /// The covers say so, and may be wrong.
    Inferred(Side),
    /// The learner would ask. [`decide`](super::Svs::decide) never returns this.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Answered(answer) => match Side::of(*answer) {
                Some(side) => format!("{side} (answered)"),
                None => "skipped".into(),
            },
            Self::Inferred(side) => format!("{side} (inferred)"),
            Self::Unknown => "unknown".into(),
        })
    }
}

/// The case of the algorithm that an item fell under. It displays as a sentence without a full stop.
///
/// Where only one `side`'s main cover matches, `rival` is the match value that the other would
/// have if the item were added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained once, above")]
pub enum Reason {
    /// The item was answered earlier.
    Recorded,
    /// Neither main cover matches, so the learner asks.
    NeitherMatches,
    /// Both match, and `side` is the closer. The positive side wins a tie.
    BothMatch { side: Side },
    /// Only `side` matches, and its extra cover does too.
    ExtraCoverMatches { side: Side },
    /// Only `side` matches, and the other could not beat it.
    Unrivalled { side: Side, rival: u32 },
    /// Only `side` matches, and the other could beat it only by
    /// [splitting](super::Settings::prevent_splitting) it.
    WouldSplit { side: Side, rival: u32 },
    /// Only `side` matches, but the other could beat it, so the learner asks.
    Contested { side: Side, rival: u32 },
}

impl Reason {
    pub(super) fn verdict(self) -> Verdict {
        match self {
            Self::BothMatch { side }
            | Self::ExtraCoverMatches { side }
            | Self::Unrivalled { side, .. }
            | Self::WouldSplit { side, .. } => Verdict::Inferred(side),
            Self::Recorded | Self::NeitherMatches | Self::Contested { .. } => Verdict::Unknown,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, rival, outcome) = match *self {
            Self::Recorded => return f.write_str("it was answered earlier"),
            Self::NeitherMatches => return f.write_str("neither cover matches"),
            Self::BothMatch { side } => {
                return write!(f, "both covers match, and the {side} one wins");
            }
            Self::ExtraCoverMatches { side } => {
                return write!(
                    f,
                    "only the {side} cover matches, and so does its extra cover"
                );
            }
            Self::Unrivalled { side, rival } => (side, rival, "could not win"),
            Self::WouldSplit { side, rival } => (side, rival, "would have to split it to win"),
            Self::Contested { side, rival } => (side, rival, "could win"),
        };
        let other = side.opposite();
        write!(
            f,
            "only the {side} cover matches, and the {other} one {outcome} with {rival}"
        )
    }
}

/// A [`Verdict`] on one item, with its grounds. The grounds are those from before any question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decision {
    pub(super) verdict: Verdict,
    pub(super) reason: Reason,
    pub(super) positive: Option<u32>,
    pub(super) negative: Option<u32>,
}

impl Decision {
    /// The verdict, which says whether it was answered or inferred.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The item's side, or `None` if it is unknown or was skipped.
    pub fn side(&self) -> Option<Side> {
        match self.verdict {
            Verdict::Answered(answer) => Side::of(answer),
            Verdict::Inferred(side) => Some(side),
            Verdict::Unknown => None,
        }
    }

    /// Whether the item belongs, by an answer or by inference.
    pub fn is_positive(&self) -> bool {
        self.side() == Some(Side::Positive)
    }

    /// Whether the oracle was asked for this decision.
    pub fn was_asked(&self) -> bool {
        matches!(self.verdict, Verdict::Answered(_)) && self.reason != Reason::Recorded
    }

    /// Why the learner decided, or had to ask.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// How loosely `side`'s main cover fitted, lower being closer, or `None` if it did not match.
    pub fn match_value(&self, side: Side) -> Option<u32> {
        match side {
            Side::Positive => self.positive,
            Side::Negative => self.negative,
        }
    }
}

/// Which main cover spells out the concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// The concept is what the positive cover matches.
    Direct,
    /// The concept is everything but what the negative cover matches.
    Indirect,
}
