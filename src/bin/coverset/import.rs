//! `coverset import`: a saved rule from a file that a person wrote.

use anyhow::{Context, Result, ensure};
use coverset::Concept;
use coverset::concept::{Framing, Star};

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
    let concept = parse(&source.read_text()?, args).with_context(|| cannot_read(&args.file))?;
    output::print_lines(serde_json::to_string_pretty(&concept)?.lines())?;
    Ok(Outcome::Success)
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
