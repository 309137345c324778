//! `coverset demo`: the dialogue of `pick`, with a script in the place of the user.

use std::io::{self, Write};

use anyhow::Result;
use coverset::concept::{Framing, Part, Record};
use coverset::pattern::Pattern;
use coverset::{Answer, Concept, Item, Learner, Svs};
use ratatui::layout::Rect;

use super::dialogue::{Action, Dialogue, Plan, Row, Stage, View};
use super::lines::Lines;
use super::screen;
use super::session::Session;
use crate::Outcome;
use crate::args::{Format, Print};
use crate::export::Export;
use crate::output::counted;

/// The directory on which Baltes evaluated his algorithm.
const NAMES: &str = include_str!("../../../../docs/examples/names.txt");
const EXAMPLE: &str = "adjust.ss";
const WINDOW: Rect = Rect::new(0, 0, 78, 22);

/// Stands in for the user. The learners see only its answers.
fn is_source(name: &str) -> bool {
    name.ends_with(".ss") && !name.starts_with("test")
}

pub(crate) fn run() -> Result<Outcome> {
    let mut out = io::stdout().lock();
    let names: Vec<_> = NAMES.lines().collect();
    let records: Vec<Record> = Framing::Lines.split(NAMES.text()).collect();
    let lines = Lines {
        items: &records,
        part: Part::Whole,
        framing: Framing::Lines,
        print: Print::Items,
        saves_rule: false,
    };
    let mut session = Session::new(&lines, Learner::new(lines.entries())?, None);
    session.learner.teach(EXAMPLE, Answer::Yes)?;
    writeln!(
        out,
        "A directory holds {} files, and we want the Scheme sources, less the tests.\n\
         We show one, {EXAMPLE}, and a script answers for us.\n\n\
         {:<25}{:<8}{:<10}rule so far",
        names.len(),
        "Does it belong?",
        "answer",
        "selected"
    )?;

    let mut dialogue = Dialogue::new(&mut session, Plan::default());
    let mut view = dialogue.act(Action::Resize(screen::list_height(WINDOW)))?;
    while let Stage::Question(question) = view.stage {
        let name = names[question.index()];
        let answer = Answer::from(is_source(name));
        view = dialogue.act(Action::Answer(answer))?;
        write_step(&mut out, name, &answer.to_string(), &view)?;
    }
    writeln!(out, "\nThen one screen sums up both sides:\n")?;
    let first_look = dialogue.act(Action::Resize(screen::list_height(WINDOW)))?;
    for row in screen::as_text(&lines, first_look, WINDOW)? {
        writeln!(out, "{}", format!("│ {row}").trim_end())?;
    }

    let (questions, mut moves) = (view.tally.questions, 0);
    while !matches!(view.stage, Stage::Ended(_)) {
        let Some((name, row)) = fault(&view, &names) else {
            view = dialogue.act(Action::Proceed)?;
            continue;
        };
        if moves == 0 {
            writeln!(out, "\nWe move what is on the wrong side:")?;
        }
        (view, moves) = (dialogue.act(Action::Move(row))?, moves + 1);
        write_step(&mut out, &name, "moved", &view)?;
    }

    writeln!(out)?;
    for (title, format) in [
        ("rule", Format::Rule),
        ("regex", Format::Regex),
        ("globs", Format::Glob),
        ("gitignore", Format::Gitignore),
    ] {
        let restated = format
            .paths()
            .map(|it| view.rule.restated_for(it, &records));
        let export = Export::new(
            restated.as_ref().unwrap_or(&view.rule),
            format,
            Some(&records),
        )?;
        writeln!(out, "{title:<11}{}", export.lines.join("  "))?;
    }

    writeln!(out)?;
    let right = names
        .iter()
        .filter(|it| view.rule.matches(it) == is_source(it));
    let effort = [counted(questions, "question"), counted(moves, "move")].join(" and ");
    for (who, (effort, right)) in [
        ("Learner", (effort, right.count())),
        ("Svs (Baltes's algorithm)", run_svs(&names)?),
    ] {
        writeln!(out, "{who:<26}{effort}, {right} of {} right", names.len())?;
    }
    writeln!(out, "\nTry it on your own files:  ls | coverset pick")?;
    Ok(Outcome::Success)
}

fn write_step(
    out: &mut impl Write,
    name: &str,
    step: &str,
    view: &View<Concept>,
) -> io::Result<()> {
    let (selected, rule) = (view.tally.selected, &view.rule);
    writeln!(out, "  {name:<23}{step:<8}{selected:<10}{rule}")
}

/// A line that is all wrong or, failing that, a wrong example, or else a wrong item inside a line.
fn fault(view: &View<Concept>, names: &[&str]) -> Option<(String, Row<Pattern>)> {
    let is_wrong = |index: usize| view.selection[index] != is_source(names[index]);
    let groups = view.page().rows.iter().filter_map(|row| match row {
        Row::Group(line) => Some((&line.group, row)),
        _ => None,
    });
    if let Some((group, row)) = groups.clone().find(|it| it.0.items().all(is_wrong)) {
        return Some((group.to_string(), row.clone()));
    }
    let examples = groups.clone().map(|(group, _)| group.example());
    let mut items = examples.chain(groups.flat_map(|(group, _)| group.items()));
    let index = items.find(|&index| is_wrong(index))?;
    Some((names[index].into(), Row::Item(index)))
}

/// How many questions [`Svs`] asks, and how many names it gets right.
fn run_svs(names: &[&str]) -> Result<(String, usize)> {
    let mut svs = Svs::new(EXAMPLE)?;
    let (mut questions, mut right) = (0, 0);
    for name in names {
        let decision = svs.decide(name, &mut is_source)?;
        questions += usize::from(decision.was_asked());
        right += usize::from(decision.is_positive() == is_source(name));
    }
    Ok((counted(questions, "question"), right))
}
