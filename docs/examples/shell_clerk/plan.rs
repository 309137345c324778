//! Working out every command of a run.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{self, Write};

use anyhow::{Result, ensure};

use crate::exposure::Exposure;
use crate::step::{Step, quoted};
use crate::task::{Library, Task};

/// One command, for one of the directory's files.
pub(crate) struct Planned {
    pub(crate) file: OsString,
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<Word>,
    /// Whether it rests on a verdict that the user did not give.
    pub(crate) is_inferred: bool,
}

pub(crate) struct Word {
    pub(crate) text: OsString,
    /// Whether it was made from the file's name.
    pub(crate) varies: bool,
}

impl fmt::Display for Planned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&self.program))?;
        (self.arguments.iter()).try_for_each(|word| write!(f, " {}", quoted(&word.text)))
    }
}

/// The commands for each of `files`. [`Library::check`] has bounded the recursion.
pub(crate) fn plan(library: &Library, name: &str, files: &[OsString]) -> Result<Vec<Vec<Planned>>> {
    let mut plans: Vec<Vec<Planned>> = files.iter().map(|_| Vec::new()).collect();
    if files.is_empty() {
        return Ok(plans);
    }
    let task = library.load(name)?;
    let learner = task.focus.clone().sort(files, &task.example, |focus| {
        let focus = focus.clone();
        library.save(
            name,
            &Task {
                focus,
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
                    file: files[index].clone(),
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
            let exposure = Exposure::of(program, arguments);
            let plans = files.iter().map(|&file| {
                ensure!(
                    exposure.admits(file),
                    "the name {} could be run as code by `{step}`; rename the file, correct it, \
                     or teach the step as sh -c '... \"$1\"' sh FILE",
                    quoted(file)
                );
                let words = arguments.iter().map(|argument| Word {
                    text: argument.word_for(file),
                    varies: argument.varies(),
                });
                Ok(vec![Planned {
                    file: file.into(),
                    program: program.word_for(file),
                    arguments: words.collect(),
                    is_inferred: false,
                }])
            });
            plans.collect()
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
