//! Doing a task: plan every command, show them all, and run them if the user agrees.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::prompt;
use crate::step::{Step, quoted};
use crate::task::{Library, Task};

struct Planned {
    command: Command,
    /// Whether it rests on a verdict that the user did not give.
    is_inferred: bool,
}

/// Does the task in the current directory.
pub(crate) fn run(library: &Library, name: &str) -> Result<()> {
    library.check(name)?;
    let files = list_files().context("cannot list the directory")?;
    let plans = plan(library, name, &files)?;

    let mut out = io::stdout();
    let idle = plans.iter().filter(|plan| plan.is_empty()).count();
    let mut commands: Vec<_> = plans.into_iter().flatten().collect();
    for planned in &commands {
        let basis = if planned.is_inferred {
            "inferred"
        } else {
            "answered"
        };
        writeln!(out, "  {basis}  {}", display(&planned.command))?;
    }
    let total = commands.len();
    writeln!(
        out,
        "Commands: {total}. Files left alone: {idle} of {}.",
        files.len()
    )?;
    if total == 0 {
        return Ok(());
    }
    if !matches!(
        prompt::ask("Run them? [y/N]")?.to_lowercase().as_str(),
        "y" | "yes"
    ) {
        writeln!(
            out,
            "Nothing was run. To move a file: shell_clerk correct {name} FILE yes|no"
        )?;
        return Ok(());
    }

    for (done, Planned { command, .. }) in commands.iter_mut().enumerate() {
        let shown = display(command);
        execute(command).with_context(|| {
            format!(
                "stopped with {done} of {total} commands done, as listed above: `{shown}` failed"
            )
        })?;
        writeln!(out, "done  {shown}")?;
    }
    Ok(writeln!(out, "I completed the task.")?)
}

fn list_files() -> io::Result<Vec<OsString>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(".")? {
        let entry = entry?;
        if !entry.path().is_dir() {
            files.push(entry.file_name());
        }
    }
    files.sort();
    Ok(files)
}

/// The commands for each of `files`. [`Library::check`] has bounded the recursion.
fn plan(library: &Library, name: &str, files: &[OsString]) -> Result<Vec<Vec<Planned>>> {
    let mut plans: Vec<Vec<Planned>> = files.iter().map(|_| Vec::new()).collect();
    if files.is_empty() {
        return Ok(plans);
    }
    let task = library.load(name)?;
    let learner = task.focus.clone().sort(files, &task.example, |focus| {
        library.save(
            name,
            &Task {
                focus: focus.clone(),
                ..task.clone()
            },
        )
    })?;
    writeln!(io::stdout(), "The focus of {name} is {}", learner.concept())?;
    let verdicts: Vec<_> = files.iter().map(|file| learner.verdict(file)).collect();
    let (chosen, others): (Vec<_>, Vec<_>) =
        (0..files.len()).partition(|&i| verdicts[i].is_positive());

    for (steps, indices) in [(&task.steps, chosen), (&task.others, others)] {
        let side: Vec<_> = indices
            .iter()
            .map(|&index| files[index].as_os_str())
            .collect();
        for step in steps {
            for (&index, commands) in indices.iter().zip(plan_step(library, step, &side)?) {
                plans[index].extend(commands.into_iter().map(|planned| Planned {
                    is_inferred: planned.is_inferred || !verdicts[index].is_answered(),
                    ..planned
                }));
            }
        }
    }
    Ok(plans)
}

fn plan_step(library: &Library, step: &Step, files: &[&OsStr]) -> Result<Vec<Vec<Planned>>> {
    match step {
        Step::Run { program, arguments } => {
            let plans = files.iter().map(|file| {
                let mut command = Command::new(program.word_for(file));
                command.args(arguments.iter().map(|argument| argument.word_for(file)));
                vec![Planned {
                    command,
                    is_inferred: false,
                }]
            });
            Ok(plans.collect())
        }
        Step::Call {
            task,
            file: argument,
        } => {
            let names: Vec<_> = files.iter().map(|file| argument.name_for(file)).collect();
            plan(library, task, &names)
        }
    }
}

fn execute(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    ensure!(status.success(), "{status}");
    Ok(())
}

fn display(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(quoted).collect::<Vec<_>>().join(" ")
}
