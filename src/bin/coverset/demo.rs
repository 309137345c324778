//! `coverset demo`: a whole dialogue, computed as it is printed.

use std::io::{self, Write};

use anyhow::Result;
use coverset::concept::{Framing, Record};
use coverset::{Answer, Item, Learner, Svs};

use crate::Outcome;
use crate::args::Format;
use crate::export::Export;

/// The directory on which Baltes evaluated his algorithm.
const NAMES: &str = include_str!("../../../docs/examples/names.txt");
const EXAMPLE: &str = "adjust.ss";

/// Stands in for the user. The learners see only its answers.
fn is_source(name: &str) -> bool {
    name.ends_with(".ss") && !name.starts_with("test")
}

pub(crate) fn run() -> Result<Outcome> {
    let mut out = io::stdout().lock();
    let names: Vec<_> = NAMES.lines().collect();
    let total = names.len();
    writeln!(
        out,
        "A directory holds {total} files, and we want the Scheme sources, less the tests.\n\
         We show one, {EXAMPLE}, and a script answers for us.\n\n\
         {:<25}{:<8}{:<10}rule so far",
        "Does it belong?", "answer", "selected"
    )?;

    let mut learner = Learner::new(names.iter().copied())?;
    learner.teach(EXAMPLE, Answer::Yes)?;
    while !learner.is_settled()
        && let Some(question) = learner.next_question()
    {
        let name = names[question.index()];
        learner.answer(question.index(), is_source(name).into())?;
        let number = learner.transcript().questions();
        write_step(&mut out, &number.to_string(), name, &learner)?;
    }
    let questions = learner.transcript().questions();
    let scores = [
        ("Learner", (questions, mistakes(&learner).count())),
        ("Svs (Baltes's algorithm)", run_svs(&names)?),
    ];

    if mistakes(&learner).next().is_some() {
        writeln!(out, "\nIn the review, we point at what is wrong:")?;
    }
    while let Some(name) = { mistakes(&learner).next() } {
        learner.teach(name, is_source(name).into())?;
        write_step(&mut out, "", name, &learner)?;
    }

    writeln!(out)?;
    let records: Vec<Record> = Framing::Lines.split(NAMES.text()).collect();
    for (title, format) in [
        ("rule", Format::Rule),
        ("regex", Format::Regex),
        ("globs", Format::Glob),
        ("gitignore", Format::Gitignore),
    ] {
        let export = Export::new(learner.concept(), format, Some(&records))?;
        writeln!(out, "{title:<11}{}", export.lines.join("  "))?;
    }

    writeln!(out, "\nBefore any review:")?;
    for (who, (questions, wrong)) in scores {
        let right = total - wrong;
        writeln!(
            out,
            "{who:<26}{questions:>2} questions, {right} of {total} right"
        )?;
    }
    writeln!(out, "\nTry it on your own files:  ls | coverset pick")?;
    Ok(Outcome::Success)
}

fn write_step(
    out: &mut impl Write,
    number: &str,
    name: &str,
    learner: &Learner<&str>,
) -> io::Result<()> {
    let answer = Answer::from(is_source(name));
    let (selected, rule) = (learner.counts().selected, learner.concept());
    writeln!(
        out,
        "{number:>2}  {name:<21}{answer:<8}{selected:<10}{rule}"
    )
}

fn mistakes<'n>(learner: &Learner<&'n str>) -> impl Iterator<Item = &'n str> {
    let names = learner.items().iter().copied();
    names.filter(|name| learner.concept().matches(name) != is_source(name))
}

/// How many questions [`Svs`] asks, and how many names it gets wrong.
fn run_svs(names: &[&str]) -> Result<(usize, usize)> {
    let mut svs = Svs::new(EXAMPLE)?;
    let (mut questions, mut wrong) = (0, 0);
    for name in names {
        let decision = svs.decide(name, &mut is_source)?;
        questions += usize::from(decision.was_asked());
        wrong += usize::from(decision.is_positive() != is_source(name));
    }
    Ok((questions, wrong))
}
