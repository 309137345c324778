//! `coverset filter`: a list through a saved rule.

mod watch;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use coverset::concept::{Keep, Sieve, StreamError};

use crate::input::Source;
use crate::saved::AnyRule;
use crate::{Outcome, args, output, progress, table};
use watch::Watch;

/// The most output that is held back while no item has had the rule's fields, in bytes.
const MAX_HELD_LEN: usize = 1 << 20;

pub(crate) fn run(args: &args::Filter) -> Result<Outcome> {
    if let Some(list) = args.stray.first() {
        bail!(
            "to read the items from a file, write --from {}",
            list.display()
        );
    }
    let (rule, framing) = (AnyRule::load(&args.file)?, args.separator.framing());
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
            let matcher = rule.concept.compile();
            let mut sieve = matcher.sieve(framing, keep);
            let mut watch = Watch::new(&rule.concept, &matcher, framing);
            filtering(spins, || pass(source, &mut sieve, &mut watch, out))?;
            watch.verdict()?;
            sieve.count()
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

fn pass(source: Source, sieve: &mut Sieve, watch: &mut Watch, mut out: impl Write) -> Result<()> {
    // With the wrong delimiter, `-v` would pass on every item before the error came.
    let mut held = Some(Vec::new());
    source.read(|batch| {
        watch.look(batch);
        let is_due = |held: &mut Vec<u8>| watch.has_met_part() || held.len() > MAX_HELD_LEN;
        let written = out.write_all(&held.take_if(is_due).unwrap_or_default());
        let written = written.and_then(|()| match &mut held {
            Some(held) => sieve.sift(batch, held),
            None => sieve.sift(batch, &mut out),
        });
        Ok(written.map_err(StreamError::Write)?)
    })
}
