//! `pick --svs`: Baltes's learner, which asks in order and has a list of verdicts in place of a rule.

mod run;
mod screens;
mod stream;

use anyhow::Result;
use coverset::Learner;

use super::examples::Examples;
use super::flow::{self, Setting};
use super::lines::Lines;
use super::oracle;
use super::session::Session;
use super::subject::{Entry, Subject};
use crate::args::Pick;
use crate::terminal::Terminal;
use crate::{Outcome, output, progress};
use run::Run;
use screens::{Reply, Request};

/// How many questions asking for more brings.
const MORE_QUESTIONS: usize = 5;

/// `learner` only keeps the answers.
pub(super) fn run<'a>(
    lines: &'a Lines<'a>,
    learner: Learner<Entry<'a>>,
    setting: Setting<'a>,
    args: &Pick,
) -> Result<Outcome> {
    let mut session = Session::new(lines, learner, setting.file);
    let doubts = Examples::read(&session, args)?.teach(&mut session, &[])?;
    doubts.iter().for_each(output::note);
    session.try_file()?;
    let mut terminal = setting.terminal;
    if let (false, None, Some(terminal)) = (session.has_example(), &args.oracle, &mut terminal) {
        let example = screens::choose(lines, terminal)?;
        session.overrule(lines.text(example), coverset::Answer::Yes)?;
        session.save()?;
    }

    let mut run = Run::new(session)?;
    let result = converse(&mut run, terminal.as_mut(), args);
    terminal.iter_mut().for_each(Terminal::release);
    output::to_stderr(&run.stream.take_trace());
    result?;
    let selected: Vec<_> = run.stream.selected().collect();
    flow::conclude(&mut run.session, &selected)
}

fn converse(run: &mut Run, mut terminal: Option<&mut Terminal>, args: &Pick) -> Result<()> {
    let mut most = args.max_questions.unwrap_or(usize::MAX);
    loop {
        while run.session.asked() < most
            && let Some(index) = run.stream.question()?
        {
            match (&args.oracle, &mut terminal) {
                (Some(command), _) => {
                    output::to_stderr(&run.stream.take_trace());
                    let answer = oracle::classify(command, run.session.subject.item(index))?;
                    run.answer(index, answer)?;
                    // Asked again after an undo, the oracle would only say the same.
                    run.forget_steps();
                }
                (None, Some(terminal)) => match screens::ask(run, index, terminal)? {
                    Reply::Answer(answer) => run.answer(index, answer)?,
                    Reply::Undo => drop(run.undo()?),
                    Reply::Done => break,
                },
                (None, None) => break,
            }
        }
        progress::during("Thinking", || run.stream.conclude())?;
        let Some(terminal) = &mut terminal else {
            return Ok(());
        };
        match screens::review(run, terminal)? {
            Request::Accept => return Ok(()),
            Request::Questions => most = most.max(run.session.asked() + MORE_QUESTIONS),
        }
        if args.oracle.is_some() {
            terminal.release();
        }
    }
}
