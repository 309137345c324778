//! `coverset filter`: a list through a saved rule.

use std::io;
use std::path::Path;

use anyhow::Result;
use coverset::concept::Keep;

use crate::saved::SavedRule;
use crate::{Outcome, args, input, output, progress};

pub(crate) fn run(args: &args::Filter) -> Result<Outcome> {
    let matcher = SavedRule::load(&args.file)?.concept.compile();
    let framing = args.separator.framing();
    let keep = if args.invert {
        Keep::Rejected
    } else {
        Keep::Selected
    };
    let input = input::open(&args.from, framing)?;
    let filter = || {
        if args.count {
            matcher.filter_stream(input, io::sink(), framing, keep)
        } else {
            matcher.filter_stream(input, output::stdout(framing), framing, keep)
        }
    };

    // A spinner would garble output that reaches the terminal, even through a pipe.
    let count = if args.count || Path::new("/dev/stdout").is_file() {
        progress::during("Filtering", filter)?
    } else {
        filter()?
    };
    if args.count {
        output::print_lines([count])?;
    }
    Ok(Outcome::of(count > 0))
}
