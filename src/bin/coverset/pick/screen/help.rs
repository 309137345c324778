//! What the screen says about its keys.

use super::state::{Mode, Screen};
use crate::pick::dialogue::{Kind, Row, Stage};
use crate::pick::subject::Subject;

type Keys = &'static [(&'static str, &'static str)];

pub(super) const QUESTION_KEYS: Keys = &[
    ("y n", "The item belongs, or does not"),
    ("s", "Skip: it is not asked again, and the rule decides it"),
    ("d tab", "Done with questions: go to the outline"),
    ("e", "Type the rule yourself"),
    ("/", "Search the items"),
    ("v", "View the whole item"),
    ("u", "Undo"),
    ("q esc", "Quit and print nothing"),
];

pub(super) const OUTLINE_KEYS: Keys = &[
    (
        "",
        "Each line is a group: + selected, - left out, with one example",
    ),
    (
        "space",
        "Move the line to the other side. Others may follow",
    ),
    ("x", "Move only its example"),
    ("p", "Pin the line to its side"),
    (
        "→ o",
        "Open it into finer groups, down to items. ← goes back",
    ),
    ("v", "View the whole example"),
    (
        "/",
        "Search by words or a pattern, and move all that it finds",
    ),
    ("↑↓ j k", "Go up and down. Tab jumps to the next section"),
    ("", "The rule"),
    ("e", "Edit it, as in: *.c or *.h, except vendor/*"),
    ("space", "Drop the term under the cursor"),
    ("p", "Pin the term, so that it stays"),
    ("→ o", "Show its other spellings and its items"),
    ("", "Going on"),
    (
        "enter",
        "Accept. After a correction, first show a fresh outline",
    ),
    ("a", "Accept at once"),
    ("c", "This screen looks right: check another"),
    ("m", "Ask five more questions"),
    ("r", "Review your answers"),
    ("u", "Undo"),
    ("q esc", "Quit and print nothing"),
];

/// The keys for the last row, the most useful first.
pub(super) fn hints<S: Subject>(screen: &Screen<S>) -> Vec<(&'static str, &'static str)> {
    let Some(view) = &screen.view else {
        return vec![("esc", "quit")];
    };
    let mut keys = match (&screen.mode, &view.stage) {
        (Mode::ConfirmQuit, _) => return vec![("y", "quit"), ("n", "go back")],
        (Mode::Search(_), Stage::Choose) => {
            return vec![("enter", "choose"), ("↑↓", "move"), ("esc", "quit")];
        }
        (Mode::Search(_), _) => return vec![("enter", "done"), ("↑↓", "move"), ("esc", "cancel")],
        (Mode::Edit(_), _) => return vec![("enter", "use this rule"), ("esc", "cancel")],
        (_, Stage::Offer(..)) => {
            return vec![("y", "yes"), ("n", "no, it is an example"), ("q", "quit")];
        }
        (_, Stage::Conflict(..)) => {
            return vec![
                ("y", "change them"),
                ("n", "keep them as exceptions"),
                ("esc", "cancel"),
            ];
        }
        (_, Stage::NearMiss(_)) => {
            return vec![
                ("y", "yes"),
                ("n", "no"),
                ("s", "skip"),
                ("esc", "back"),
                ("enter", "accept as it is"),
            ];
        }
        (_, Stage::Question(_)) => vec![
            ("y", "yes"),
            ("n", "no"),
            ("s", "skip"),
            ("u", "undo"),
            ("d", "outline"),
            ("e", "edit rule"),
            ("/", "search"),
            ("q", "quit"),
        ],
        _ => {
            let mut keys = vec![match view.page().kind {
                Kind::Outline if view.is_stale => ("enter", "look again"),
                Kind::Outline => ("enter", "accept"),
                _ => ("←", "back"),
            }];
            keys.extend_from_slice(match screen.current() {
                Some(Row::Term(..)) => &[("space", "drop"), ("→", "open"), ("p", "pin")],
                Some(Row::Spelling { .. }) => &[("space", "use it")],
                Some(Row::Group(line)) if !line.is_one_text => &[("space", "move"), ("→", "open")],
                Some(Row::Group(_) | Row::Item(_)) => &[("space", "move"), ("v", "view")],
                Some(_) => &[("→", "open")],
                None => &[],
            });
            keys.extend([
                ("/", "search"),
                ("e", "edit rule"),
                ("u", "undo"),
                ("q", "quit"),
            ]);
            if view.page().kind == Kind::Outline {
                keys.extend([("c", "check more"), ("m", "more questions")]);
            }
            keys
        }
    };
    keys.push(("?", "help"));
    keys
}
