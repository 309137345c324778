//! `coverset filter`: a list through saved rules.

mod watch;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use coverset::Concept;
use coverset::concept::{Keep, Sieve, StreamError};

use crate::input::Source;
use crate::saved::AnyRule;
use crate::{Outcome, args, output, progress, table};
use watch::Watch;

/// The most output that is held back while no item has had the rule's fields, in bytes.
const MAX_HELD_LEN: usize = 1 << 20;

pub(crate) fn run(args: &args::Filter) -> Result<Outcome> {
    let (rule, framing) = (AnyRule::load(&args.files[0])?, args.separator.framing());
    let others = args.files[1..].iter().map(|path| load_another(path, &rule));
    let others = others.collect::<Result<Vec<_>>>()?;
    args.spelling.check(rule.is_table(), framing)?;
    let keep = if args.invert {
        Keep::Rejected
    } else {
        Keep::Selected
    };
    let source = Source::open(&args.from, framing)?;
    let out = if args.count {
        Box::new(io::sink())
    } else {
        source.check_is_not_stdout()?;
        output::stdout(framing)
    };
    // A spinner would garble output that reaches the terminal, even through a pipe.
    let spins = args.count || Path::new("/dev/stdout").is_file();
    let count = match rule {
        AnyRule::Lines(rule) => {
            let concepts = Vec::from_iter([rule.concept].into_iter().chain(others));
            filtering(spins, || filter_lines(&concepts, args, keep, source, out))?
        }
        AnyRule::Table(saved) => {
            let filtered = filtering(spins, || {
                table::filter(&saved.filter, args, source, keep, out)
            })?;
            table::tell(&filtered.notes);
            filtered.count
        }
    };
    if args.count {
        output::print_lines([count])?;
    }
    Ok(Outcome::of(count > 0))
}

fn filtering<T>(spins: bool, work: impl FnOnce() -> T) -> T {
    if spins {
        progress::during("Filtering", work)
    } else {
        work()
    }
}

fn load_another(path: &Path, first: &AnyRule) -> Result<Concept> {
    let rule = AnyRule::load(path).map_err(|error| match path.exists() {
        true => anyhow!(
            "{error:#}; to read the items from it, write --from {}",
            path.display()
        ),
        false => error,
    })?;
    ensure!(
        !first.is_table() && !rule.is_table(),
        "a filter on a table runs alone; pipe one `filter` into the next"
    );
    rule.into_concept()
}

/// Passes on the items to `keep`, and counts them.
fn filter_lines(
    concepts: &[Concept],
    args: &args::Filter,
    keep: Keep,
    source: Source,
    mut out: impl Write,
) -> Result<u64> {
    let framing = args.separator.framing();
    let matchers = Vec::from_iter(concepts.iter().map(Concept::compile));
    let watches = concepts.iter().zip(&matchers);
    let mut watches =
        Vec::from_iter(watches.map(|(concept, matcher)| Watch::new(concept, matcher, framing)));
    let mut sieve = match args.all {
        true => Sieve::all(&matchers, framing, keep),
        false => Sieve::any(&matchers, framing, keep),
    };

    // With the wrong delimiter, `-v` would pass on every item before the error came.
    let mut held = Some(Vec::new());
    source.read(|batch| {
        watches.iter_mut().for_each(|watch| watch.look(batch));
        let is_due = |held: &mut Vec<u8>| {
            watches.iter().all(Watch::has_met_part) || held.len() > MAX_HELD_LEN
        };
        let written = out.write_all(&held.take_if(is_due).unwrap_or_default());
        let written = written.and_then(|()| match &mut held {
            Some(held) => sieve.sift(batch, held),
            None => sieve.sift(batch, &mut out),
        });
        Ok(written.map_err(StreamError::Write)?)
    })?;
    watches.into_iter().try_for_each(Watch::verdict)?;
    Ok(sieve.count())
}
