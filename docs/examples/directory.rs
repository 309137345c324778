//! Learns which files of a directory you mean, with Baltes's streaming learner.
//!
//! ```text
//! cargo run --example directory -- DIRECTORY [EXAMPLE]
//! ```
//!
//! It asks on the terminal, and prints the chosen names. With no directory it answers for itself,
//! picking the source files among the 96 names of the paper.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use coverset::svs::{Side, Verdict};
use coverset::{Answer, Escaped, Oracle, Svs};

/// Table 10 of the paper.
const PAPER_NAMES: &str = include_str!("names.txt");

/// The person at the terminal.
struct Terminal;

impl Oracle<OsStr> for Terminal {
    type Error = io::Error;

    fn classify(&mut self, name: &OsStr) -> io::Result<Answer> {
        loop {
            let reply = prompt(&format!("{} too? [y]es, [n]o, [s]kip:", Escaped(name)))?;
            match reply.trim().to_lowercase().as_str() {
                "y" | "yes" => return Ok(Answer::Yes),
                "n" | "no" => return Ok(Answer::No),
                "s" | "skip" => return Ok(Answer::Skip),
                _ => {}
            }
        }
    }
}

fn prompt(question: &str) -> io::Result<String> {
    eprint!("{question} ");
    let line = io::stdin().lines().next();
    line.unwrap_or_else(|| Err(io::ErrorKind::UnexpectedEof.into()))
}

fn select<O>(names: &[OsString], example: &OsStr, oracle: &mut O) -> Result<(), Box<dyn Error>>
where
    O: Oracle<OsStr, Error: Error + 'static>,
{
    let mut svs = Svs::new(example)?;
    let (mut questions, mut selected) = (0, 0);
    for name in names {
        let decision = svs.decide(name, oracle)?;
        questions += usize::from(decision.was_asked());
        selected += usize::from(decision.is_positive());
        let basis = match decision.verdict() {
            Verdict::Answered(Answer::Yes) => "answered",
            Verdict::Inferred(Side::Positive) => "inferred",
            _ => continue,
        };
        writeln!(io::stdout(), "{basis}  {}", Escaped(name))?;
    }
    eprintln!(
        "\nSelected {selected} of {} names with {questions} questions.",
        names.len()
    );
    for side in [Side::Positive, Side::Negative] {
        eprintln!("The {side} cover is {}", svs.covers(side).main);
    }
    Ok(())
}

fn ask_about(directory: &Path, example: Option<OsString>) -> Result<(), Box<dyn Error>> {
    let mut names: Vec<_> = fs::read_dir(directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
        .map_err(|error| format!("cannot list {}: {error}", Escaped(directory)))?;
    names.sort();
    let example = match example {
        Some(example) => example,
        None => prompt("Name one file that you want:")?.into(),
    };
    select(&names, &example, &mut Terminal)
}

fn answer_for_itself() -> Result<(), Box<dyn Error>> {
    let names: Vec<_> = PAPER_NAMES.lines().map(OsString::from).collect();
    let mut is_source = |name: &OsStr| {
        let extension = Path::new(name).extension().and_then(OsStr::to_str);
        matches!(extension, Some("c" | "h" | "ss"))
    };
    select(&names, "adjust.ss".as_ref(), &mut is_source)
}

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let outcome = match arguments.next() {
        Some(directory) => ask_about(directory.as_ref(), arguments.next()),
        None => answer_for_itself(),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    match error.source() {
        Some(cause) => eprintln!("\nerror: {error}: {cause}"),
        None => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}
