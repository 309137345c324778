//! `coverset explain`: a saved rule, or its reasons for some items.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use coverset::concept::Framing;
use coverset::{Escaped, Item};

use crate::saved::{AnyRule, SavedRule};
use crate::{Outcome, args, output, table};

pub(crate) fn run(args: &args::Explain) -> Result<Outcome> {
    let rule = AnyRule::load(&args.file)?;
    args.spelling.check(rule.is_table(), Framing::Lines)?;
    let rule = match rule {
        AnyRule::Lines(rule) => rule,
        AnyRule::Table(saved) => return table::explain::run(&saved, args),
    };
    ensure!(
        args.from.is_none(),
        "this rule is about lines of text, and --from is for tables"
    );
    if args.items.is_empty() {
        output::print_lines(describe(&rule))?;
        return Ok(Outcome::Success);
    }
    output::print_lines(args.items.iter().map(|item| explain(&rule, item)))?;
    Ok(Outcome::of(
        args.items.iter().any(|item| rule.concept.matches(item)),
    ))
}

fn describe(rule: &SavedRule) -> Vec<String> {
    let mut lines = vec![format!("rule   {}", rule.concept)];
    if let Some(transcript) = &rule.transcript {
        let groups = transcript.vocabulary().to_string();
        lines.extend(groups.lines().map(|group| format!("group  {group}")));
        let answers = transcript.answers();
        lines.extend(answers.map(|(text, answer)| format!("{answer:<7}{}", Escaped(text))));
    }
    lines
}

fn explain(rule: &SavedRule, item: &OsString) -> String {
    let explanation = rule.concept.explain(item);
    let side = if explanation.is_selected() {
        "yes"
    } else {
        "no"
    };
    let part = rule.part.of(item.text());
    let basis = rule.transcript.as_ref().map_or("", |transcript| {
        let mut answers = transcript.answers();
        if answers.any(|(text, answer)| text == part && answer.as_bool().is_some()) {
            " (answered)"
        } else {
            " (inferred)"
        }
    });
    format!("{side:<5}{}: {explanation}{basis}", Escaped(item))
}
