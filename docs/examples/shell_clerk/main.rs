//! The Shell-Clerk: show it the commands for one file, and it repeats them for the files like it.
//!
//! This is the application for which Baltes built his algorithm. `focus.rs` embeds the library.
//!
//! ```text
//! cargo run --features cli --example shell_clerk -- teach backup adjust.ss
//! cargo run --features cli --example shell_clerk -- run backup
//! ```

#[path = "../../../src/bin/coverset/files.rs"]
mod files;
mod focus;
mod prompt;
mod run;
mod step;
mod task;
mod teach;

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
            eprintln!("shell_clerk: {}", Escaped(format!("{error:#}")));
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
        Command::Run { name, directory } => {
            std::env::set_current_dir(&directory)
                .with_context(|| format!("cannot enter {}", directory.display()))?;
            run::run(&library, &name)
        }
        Command::Correct { name, file, answer } => {
            let mut task = library.load(&name)?;
            // A run lists plain names, so an answer for `./a.c` would never meet its file.
            let file = file.strip_prefix(".").unwrap_or(&file).as_os_str();
            task.focus.set(file, Answer::from(answer == YesNo::Yes))?;
            library.save(&name, &task)
        }
        Command::List => library
            .names()?
            .iter()
            .try_for_each(|name| Ok(write!(io::stdout(), "{name}: {}", library.load(name)?)?)),
    }
}
