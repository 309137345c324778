//! The items of a pick, and the part of each to learn from.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use coverset::Concept;
use coverset::concept::{Framing, Part, Record};

use crate::args::Pick;
use crate::input::quoting::GitName;
use crate::input::{self, List, SAMPLE_LEN, Source, fields, mismatch, quoting};
use crate::output;
use crate::saved::SavedPick;

const NO_QUOTES: &str = "to read quotes as plain text, add --no-quotes";

pub(super) fn read(args: &Pick) -> Result<List> {
    let framing = args.separator.framing();
    let is_directory = args.from.is_none() && io::stdin().is_terminal();
    let list = match args.from.as_deref() {
        _ if is_directory => input::list_directory(framing)?,
        path => Source::open(path.unwrap_or(Path::new(input::STDIN)), framing)?.read_all()?,
    };
    if let (None, [example]) = (&args.from, &*args.examples)
        && (is_directory || list.is_empty())
        && Path::new(example).is_file()
    {
        output::note(format_args!(
            "`{0}` is taken as an example; to pick among its lines, write --from {0}",
            example.display()
        ));
    }
    Ok(list)
}

/// The part that the options or the saved answers name, if they do.
pub(super) fn named_part(args: &Pick, saved: Option<Part>) -> Result<Option<Part>> {
    let (Some(given), Some(saved)) = (args.part()?, saved) else {
        return Ok(args.part()?.or(saved));
    };
    let is_same = match (given, saved) {
        // The answers say how quotes are read.
        (Part::Fields(given), Part::Fields(saved)) => given.quoted() == saved.quoted(),
        _ => given == saved,
    };
    ensure!(
        is_same,
        "the saved answers are about the {saved}, not the {given}"
    );
    Ok(Some(saved))
}

/// The part that a rule to start from needs. A typed one has to name it.
pub(super) fn part_of_rule(saved: Option<&Concept>, typed: Option<Concept>) -> Option<Part> {
    // A saved rule on whole items must not come to mean something else on paths.
    let minds =
        |rule: &&Concept| rule.part() != Part::Whole || (*rule).clone().on(Part::Path) != **rule;
    let typed = typed.filter(|rule| rule.part() != Part::Whole);
    saved.filter(minds).or(typed.as_ref()).map(Concept::part)
}

/// Items are paths, unless most read like lines of text.
pub(super) fn default_part(items: &[Record], framing: Framing) -> Part {
    let is_text = |item: &&Record| {
        let item = item.as_bytes();
        let ending = item.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        let has_extension = ending.len() <= 5 && ending.iter().any(u8::is_ascii_alphabetic);
        item.iter().any(u8::is_ascii_whitespace) && !has_extension && !item.starts_with(b"./")
    };
    let sample = items.iter().step_by(items.len() / SAMPLE_LEN + 1);
    if framing == Framing::Lines && 2 * sample.clone().filter(is_text).count() > sample.len() {
        Part::Whole
    } else {
        Part::Path
    }
}

/// Fails if the items would be misread, and tells of any doubt about that.
pub(super) fn check(list: &List, items: &[Record], start: &SavedPick, args: &Pick) -> Result<()> {
    let mut texts = items.iter().map(|item| item.as_bytes());
    let sample: Vec<_> = texts.clone().take(SAMPLE_LEN).collect();
    let (part, framing) = (start.part, args.separator.framing());
    let mut doubt = None;
    if let Part::Fields(run) = part {
        // With nothing to tell the items apart, one yes would select them all.
        ensure!(
            texts.any(|text| fields::reaches(text, run) && !part.of(text).is_empty()),
            fields::missing(part)
        );
        if let Some(fault) = quoting::broken_field(list.bytes(), framing, run) {
            bail!("{fault}; {NO_QUOTES}");
        }
        doubt = fields::better_delimiter(&sample, run);
    } else if framing == Framing::Lines
        && !args.no_quotes
        && let Some(name) = GitName::all(list.bytes()).next()
    {
        bail!("{}; or {NO_QUOTES}", name.complaint());
    }
    if let Some(doubt) = doubt.or_else(|| mismatch::between(start.concept.as_ref()?, &sample)) {
        output::note(doubt);
    }
    Ok(())
}
