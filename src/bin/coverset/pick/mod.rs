//! `coverset pick`: from an example, through questions and an outline, to a selection.

pub(crate) mod demo;
mod dialogue;
mod examples;
mod flow;
mod items;
mod lines;
mod oracle;
mod rows;
mod save_file;
mod screen;
mod session;
mod subject;
mod svs;
mod words;

use anyhow::{Context, Result, ensure};
use coverset::concept::Framing;
use coverset::pattern::Vocabulary;
use coverset::{Concept, Learner};

use crate::args::{Format, Pick, Print};
use crate::export::Export;
use crate::saved::{SavedPick, Start};
use crate::{Outcome, files, output, progress, table};
use flow::Setting;
use lines::Lines;
use subject::Subject;

/// Whatever can be refused is refused before the user has waited or answered.
pub(crate) fn run(args: &Pick) -> Result<Outcome> {
    ensure!(
        !args.svs || args.print == Print::Items,
        "--svs yields no rule, so it can only print items"
    );
    let start = args.resume.as_deref().map(Start::load).transpose()?;
    let is_table = table::pick::is_wanted(args, start.as_ref().map(Start::is_table))?;
    let is_rule = matches!(start, Some(Start::Rule(_) | Start::TableRule(_)));
    ensure!(
        !is_rule || args.rule.is_none() && !args.svs,
        "the file of --resume holds a rule but no answers, which is of no use with --rule or --svs"
    );
    match start {
        Some(Start::Answers(pick)) => among_lines(args, Some(pick), None),
        Some(Start::Rule(rule)) => among_lines(args, None, Some(rule)),
        Some(Start::TableAnswers(pick)) => rows::run(args, Some(pick), None),
        Some(Start::TableRule(rule)) => rows::run(args, None, Some(rule)),
        None if is_table => rows::run(args, None, None),
        None => among_lines(args, None, None),
    }
}

fn among_lines(
    args: &Pick,
    resumed: Option<SavedPick>,
    saved_rule: Option<Concept>,
) -> Result<Outcome> {
    if let Some(format) = args.print.format() {
        Export::new(&Concept::default(), format, Some(&[]))?;
    }
    let part = items::named_part(args, resumed.as_ref().map(|saved| saved.part))?;
    let parse = |path| files::read(path, |text| Ok(text.parse::<Vocabulary>()?));
    let vocabulary = args.vocabulary.as_deref().map(parse).transpose()?;
    let setting = Setting::open::<SavedPick>(args)?;

    let framing = args.separator.framing();
    let list = items::read(args)?;
    let items = list.items();
    if items.is_empty() {
        output::note("there are no items");
        return Ok(Outcome::NoneSelected);
    }
    let typed = args.rule.as_ref().and_then(|text| text.parse().ok());
    let part = part.or_else(|| items::part_of_rule(saved_rule.as_ref(), typed));
    let part = part.unwrap_or_else(|| items::default_part(&items, framing));
    let start = resumed.unwrap_or_else(|| SavedPick::new(part));
    items::check(&list, &items, &start, args)?;
    table::pick::hint(list.bytes(), args);
    if list.was_marked && framing == Framing::Lines && args.print == Print::Regex {
        output::note("the list has a byte-order mark; give grep a copy in plain UTF-8");
    }

    let lines = Lines {
        items: &items,
        part,
        framing,
        print: args.print,
        saves_rule: !args.svs || start.concept.is_some(),
    };
    let rule = match &args.rule {
        Some(text) => Some(lines.parse(text).context("cannot read --rule")?),
        None => saved_rule.map(|rule| lines.adopt(rule)).transpose()?,
    };
    let index = || Learner::resume(lines.entries(), start.transcript);
    let mut learner = progress::during("Indexing", index)?;
    if let Some(vocabulary) = vocabulary {
        learner.set_vocabulary(vocabulary);
    }
    if let Some(format) = args.print.format().and_then(Format::paths) {
        learner.set_format(Some(format));
    }
    match args.svs {
        true => svs::run(&lines, learner, setting, args),
        false => flow::run(&lines, learner, rule, setting, args),
    }
}
