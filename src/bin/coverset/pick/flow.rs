//! The course of a pick, whatever its items are.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use coverset::Learner;
use coverset::saved::Saved;

use super::dialogue::{Dialogue, Ending, Plan};
use super::examples::Examples;
use super::save_file::SaveFile;
use super::session::{NO_PATTERN, Session};
use super::subject::{Entry, Subject};
use super::{oracle, screen};
use crate::args::{Pick, Print};
use crate::terminal::Terminal;
use crate::{Outcome, interrupt, output, progress};

/// The share of each side that a check leaves in doubt, unless `--max-error` says otherwise.
const MAX_ERROR: f64 = 0.05;

/// Where a pick asks and saves. It is opened first, so that what can be refused is refused before
/// the user has waited or answered.
pub(super) struct Setting<'a> {
    pub(super) file: Option<SaveFile<'a>>,
    pub(super) terminal: Option<Terminal>,
}

impl<'a> Setting<'a> {
    /// `--save` is to hold a `T`.
    pub(super) fn open<T: Saved>(args: &'a Pick) -> Result<Self> {
        let file = args.save.as_deref();
        let file = file.map(|it| SaveFile::open::<T>(it, args)).transpose()?;
        let terminal = (!args.batch).then(Terminal::open).transpose()?;
        if terminal.is_none() && file.is_some() {
            interrupt::watch(|| ())?;
        }
        Ok(Self { file, terminal })
    }
}

/// Picks among the items of `learner`, from the rule `start` if there is one, and prints the result.
pub(super) fn run<'a, S: Subject>(
    subject: &'a S,
    mut learner: Learner<Entry<'a>, S::Rule>,
    start: Option<S::Rule>,
    setting: Setting<'a>,
    args: &Pick,
) -> Result<Outcome> {
    if let Some(caution) = args.caution {
        learner.set_caution(caution.into());
    }
    let mut session = Session::new(subject, learner, setting.file);
    let examples = Examples::read(&session, args)?;
    let mut offer = examples.offer(subject).filter(|_| start.is_none());
    if let Some(offer) = offer.take_if(|_| args.batch || args.oracle.is_some()) {
        let rule = subject.spell(&offer.rule);
        let rule = shlex::try_quote(&rule).unwrap_or_default();
        output::note(format_args!("to start from a rule, write --rule {rule}"));
    }
    let withheld = offer.as_ref().map_or(&[][..], |offer| &offer.examples);
    let doubts = examples.teach(&mut session, withheld)?;
    doubts.iter().for_each(output::note);
    if let Some(rule) = &start {
        session.learner.start_from(rule)?;
        if let [(text, answer), ..] = *session.learner.conflicts(rule) {
            let text = output::brief(text);
            output::note(format_args!(
                "the rule is amended, since `{text}` was answered {answer}"
            ));
        }
    }
    progress::during("Thinking", || session.try_file())?;

    match setting.terminal {
        Some(mut terminal) => {
            let plan = Plan {
                offer,
                rule: start,
                max_questions: args.max_questions,
                has_oracle: args.oracle.is_some(),
                keeps_rule: args.save.is_some() || args.print != Print::Items,
            };
            converse(&mut session, plan, &mut terminal, args)?;
        }
        None => run_batch(&mut session, start.is_some(), args)?,
    }
    let selected = progress::during("Thinking", || session.selected());
    conclude(&mut session, &selected)
}

/// Saves and prints a selection that has been accepted.
pub(super) fn conclude<S: Subject>(
    session: &mut Session<S>,
    selected: &[usize],
) -> Result<Outcome> {
    session.save()?;
    if let Some(file) = session.file.as_ref().filter(|_| io::stderr().is_terminal()) {
        output::note(file.advice());
    }
    session.subject.print(&session.learner, selected)?;
    Ok(Outcome::of(!selected.is_empty()))
}

fn run_batch<S: Subject>(session: &mut Session<S>, has_rule: bool, args: &Pick) -> Result<()> {
    let has_start = || progress::during("Thinking", || session.has_start());
    ensure!(
        has_rule || args.oracle.is_some() || has_start(),
        "--batch needs an example, --rule, --resume or --oracle"
    );
    let share = args.max_error.unwrap_or(MAX_ERROR);
    let mut bound = None;
    if let Some(command) = &args.oracle {
        oracle::ask(session, command, 0, args.max_questions)?;
        if share < 1.0 {
            bound = Some(oracle::check(session, command, share, args.max_questions)?);
        }
    }
    let tally = progress::during("Thinking", || session.tally());
    let (counts, effort) = (tally.counts(), tally.effort());
    match bound {
        Some(bound) if bound.selected.max(bound.rejected) > share => output::note(format_args!(
            "{counts}{effort}; {bound}; for a closer bound, raise --max-questions"
        )),
        Some(bound) => output::note(format_args!("{counts}{effort}; {bound}")),
        None if io::stderr().is_terminal() => {
            output::note(format_args!("{counts} unseen; {}", tally.chance()));
        }
        None => {}
    }
    if session.lacks_pattern() {
        output::note(format_args!(
            "{NO_PATTERN}; give another example, a --rule to start from, or the --fields that matter"
        ));
    }
    Ok(())
}

/// Returns once the user has accepted the selection.
fn converse<S: Subject>(
    session: &mut Session<S>,
    mut plan: Plan<S::Rule>,
    terminal: &mut Terminal,
    args: &Pick,
) -> Result<()> {
    let mut least = 0;
    loop {
        if let Some(command) = &args.oracle {
            oracle::ask(session, command, least, args.max_questions)?;
        }
        let dialogue = Dialogue::new(session, plan.clone());
        match screen::show(dialogue, terminal)? {
            Ending::Accepted => break,
            Ending::AskOracle { until } => (least, plan.offer) = (until, None),
        }
    }
    // The result stays on the terminal, since standard output may go elsewhere.
    let (rule, tally) = (session.learner.concept(), session.tally());
    terminal.say(&format!("Rule: {}", session.subject.describe(rule)));
    terminal.say(&(tally.counts() + &tally.effort()));
    Ok(())
}
