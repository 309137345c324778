//! `coverset demo`: a whole dialogue, computed as it is printed.

use std::error::Error;
use std::io::Write;

use coverset::concept::Dialect;
use coverset::{Answer, Learner, Svs};

/// The directory on which Baltes evaluated his algorithm.
const NAMES: &str = include_str!("../../../docs/examples/names.txt");
const EXAMPLE: &str = "adjust.ss";

/// Stands in for the user. The learners see only its answers.
fn is_source(name: &str) -> bool {
    [".c", ".h", ".ss"].iter().any(|end| name.ends_with(end))
}

pub(crate) fn run(mut out: impl Write) -> Result<(), Box<dyn Error>> {
    let names: Vec<_> = NAMES.lines().collect();
    let total = names.len();
    writeln!(
        out,
        "A directory holds {total} files, and we want the C and Scheme sources.\n\
         We show one, {EXAMPLE}, and a script answers the questions.\n\n    \
         {:<21}{:<8}{:<10}rule so far",
        "Does it belong?", "answer", "selected"
    )?;

    let mut learner = Learner::new(&names)?;
    learner.teach(EXAMPLE, Answer::Yes)?;
    while !learner.is_settled()
        && let Some(question) = learner.next_question()
    {
        let name = names[question.index()];
        let answer = is_source(name).into();
        learner.answer(question.index(), answer)?;
        let (number, rule) = (learner.transcript().questions(), learner.concept());
        let selected = learner.counts().selected;
        writeln!(
            out,
            "{number:>2}  {name:<21}{answer:<8}{selected:<10}{rule}"
        )?;
    }

    let concept = learner.concept();
    let globs = concept.fit_globs(&names)?.rules;
    let exceptions = globs.exclude.iter().map(|glob| format!("!{glob}"));
    let globs: Vec<_> = globs.include.iter().cloned().chain(exceptions).collect();
    writeln!(
        out,
        "\nrule       {concept}\nregex      {}\nglobs      {}\ngitignore  {}\n",
        concept.to_regex(Dialect::Pcre)?.include,
        globs.join("  "),
        concept.fit_gitignore(&names)?.rules.join("  ")
    )?;

    let is_right = |name: &str| concept.matches(name) == is_source(name);
    let right = names.iter().filter(|name| is_right(name)).count();
    for (who, (questions, right)) in [
        ("Learner", (learner.transcript().questions(), right)),
        ("Svs (Baltes's algorithm)", run_svs(&names)?),
    ] {
        writeln!(
            out,
            "{who:<26}{questions:>2} questions, {right} of {total} right"
        )?;
    }
    writeln!(out, "\nTry it on your own files:  ls | coverset pick")?;
    Ok(())
}

/// How many questions [`Svs`] asks, and how many names it gets right.
fn run_svs(names: &[&str]) -> Result<(usize, usize), Box<dyn Error>> {
    let mut svs = Svs::new(EXAMPLE)?;
    let (mut questions, mut right) = (0, 0);
    for name in names {
        let decision = svs.decide(name, &mut is_source)?;
        questions += usize::from(decision.was_asked());
        right += usize::from(decision.is_positive() == is_source(name));
    }
    Ok((questions, right))
}
