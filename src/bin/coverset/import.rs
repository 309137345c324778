//! `coverset import`: a saved rule from a file that a person wrote.

use anyhow::{Context, Result, ensure};
use coverset::Concept;
use coverset::concept::{Framing, Star};
use coverset::table::Filter;

use crate::args::{self, Written};
use crate::input::{Source, cannot_read};
use crate::{Outcome, output, typed};

pub(crate) fn run(args: &args::Import) -> Result<Outcome> {
    ensure!(
        args.kind == Written::Glob || !args.literal_separator,
        "--literal-separator is for globs"
    );
    let source = Source::open(&args.file, Framing::Lines)?;
    source.check_is_not_stdout()?;
    let text = source.read_text()?;
    let saved = match filter(&text, args).with_context(|| cannot_read(&args.file))? {
        Some(filter) => serde_json::to_string_pretty(&filter)?,
        None => serde_json::to_string_pretty(
            &parse(&text, args).with_context(|| cannot_read(&args.file))?,
        )?,
    };
    output::print_lines(saved.lines())?;
    Ok(Outcome::Success)
}

/// The filter in `text`, if it is a rule that reads further as one than as a rule on lines.
fn filter(text: &[u8], args: &args::Import) -> Result<Option<Filter>> {
    let Some(text) = str::from_utf8(text)
        .ok()
        .filter(|_| args.kind == Written::Rule)
    else {
        return Ok(None);
    };
    match (text.parse::<Concept>(), text.parse::<Filter>()) {
        (Ok(_), Ok(filter)) if !filter.columns().is_empty() => {
            output::note(format_args!(
                "this is read as a pattern for lines; for a table, write `{filter}`"
            ));
            Ok(None)
        }
        (Err(_), Ok(filter)) => Ok(Some(filter)),
        (Err(as_lines), Err(error)) if error.offset() > as_lines.offset() => Err(error.into()),
        _ => Ok(None),
    }
}

fn parse(text: &[u8], args: &args::Import) -> Result<Concept> {
    let star = match args.literal_separator {
        true => Star::StopsAtSlash,
        false => Star::CrossesSlash,
    };
    Ok(match args.kind {
        Written::Rule => typed::rule(str::from_utf8(text).context("it is not UTF-8")?, &[])?,
        Written::Gitignore => Concept::from_gitignore(text)?,
        Written::Glob => Concept::from_globs(text, star)?,
    })
}
