//! The `coverset` command: select items by example, then reuse the rule.

mod args;
mod diff;
mod explain;
mod export;
mod files;
mod filter;
mod import;
mod input;
mod interrupt;
mod output;
mod pick;
mod progress;
mod saved;
mod table;
mod terminal;
mod typed;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use args::Command;
use terminal::Aborted;

/// How a command ended, short of an error. The exit codes are those of grep and diff.
#[derive(Clone, Copy)]
enum Outcome {
    Success,
    NoneSelected,
    Different,
}

const ERROR_CODE: u8 = 2;

impl Outcome {
    fn of(any_selected: bool) -> Self {
        if any_selected {
            Self::Success
        } else {
            Self::NoneSelected
        }
    }
}

fn main() -> ExitCode {
    let result = run(Command::parse());
    interrupt::give_way();
    match result {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::NoneSelected | Outcome::Different) => ExitCode::from(1),
        Err(error) if error.is::<Aborted>() => ExitCode::from(Aborted::CODE),
        // A reader such as `head` has had all that it wants.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("{error:#}"));
            ExitCode::from(ERROR_CODE)
        }
    }
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Demo => pick::demo::run(),
        Command::Pick(args) => pick::run(&args),
        Command::Filter(args) => filter::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: Shell) -> Result<Outcome> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "coverset", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Success)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|e| e.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
