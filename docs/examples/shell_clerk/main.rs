//! The Shell-Clerk: show it the commands for one file, and it repeats them for the files like it.
//!
//! This is the application for which Baltes built his algorithm. `focus.rs` embeds the library.
//!
//! ```text
//! cargo run --features cli --example shell_clerk -- teach backup adjust.ss
//! cargo run --features cli --example shell_clerk -- run backup
//! ```

mod exposure;
mod focus;
mod journal;
mod plan;
mod prompt;
mod run;
mod step;
mod task;
mod teach;
mod writes;

use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, ValueEnum};
use coverset::{Answer, Escaped};

use task::Library;

/// Show the commands for one file, and have them repeated for the files like it
#[derive(Parser)]
struct Args {
    /// Where tasks are kept [default: ~/.shell-clerk]
    #[arg(long, value_name = "DIR", global = true)]
    tasks: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn a new task from the commands for one example file
    Teach { name: String, example: String },
    /// Do a task for the files of a directory, after showing the commands
    Run {
        name: String,
        #[arg(default_value = ".")]
        directory: PathBuf,
        /// Start again, although the last run here did not finish
        #[arg(long)]
        afresh: bool,
    },
    /// Say whether a file is in a task's focus, overruling any earlier answer
    Correct {
        name: String,
        file: PathBuf,
        answer: YesNo,
    },
    /// Show every task
    List,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum YesNo {
    Yes,
    No,
}

fn main() -> ExitCode {
    match dispatch(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: Args) -> Result<()> {
    let home = || Some(std::env::home_dir()?.join(".shell-clerk"));
    let tasks = args
        .tasks
        .or_else(home)
        .context("there is no home directory; give --tasks")?;
    let library = Library::new(path::absolute(tasks)?);
    match args.command {
        Command::Teach { name, example } => teach::teach(&library, &name, &example),
        Command::Run {
            name,
            directory,
            afresh,
        } => {
            std::env::set_current_dir(&directory)
                .with_context(|| format!("cannot enter {}", directory.display()))?;
            run::run(&library, &name, afresh)
        }
        Command::Correct { name, file, answer } => {
            let mut task = library.load(&name)?;
            task.focus.set(&file, Answer::from(answer == YesNo::Yes))?;
            library.save(&name, &task)
        }
        Command::List => list(&library),
    }
}

fn list(library: &Library) -> Result<()> {
    for name in library.names()? {
        match library.load(&name) {
            Ok(task) => write!(io::stdout(), "{name}: {task}")?,
            Err(error) => report(&error),
        }
    }
    Ok(())
}

fn report(error: &anyhow::Error) {
    eprintln!("shell_clerk: {}", Escaped(format!("{error:#}")));
}
