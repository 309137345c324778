//! Learning a task from the commands for one example.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use coverset::{Answer, Escaped};

use crate::focus::Focus;
use crate::prompt;
use crate::step::{self, Argument, Step};
use crate::task::{Library, Task};

const INSTRUCTIONS: &str = "\
Type one command a line. Nothing is run yet. You can also type:
  :task NAME [FILE]  hand the file, or one named after it, to an older task
  :others FILE       go on with the steps for the other files, such as FILE
  :done              save the task";

struct Lesson<'l> {
    library: &'l Library,
    task: Task,
    /// The example of the other files, once the steps are for them.
    other: Option<String>,
}

pub(crate) fn teach(library: &Library, name: &str, example: &str) -> Result<()> {
    let path = library.path(name)?;
    ensure!(
        !path.exists(),
        "`{name}` is taken; delete {} to teach it anew",
        path.display()
    );
    let example = file_name(example)?.to_owned();
    let mut focus = Focus::default();
    focus.set(example.as_ref(), Answer::Yes)?;

    let mut out = io::stdout();
    writeln!(
        out,
        "Lead me through the steps for {}.\n{INSTRUCTIONS}",
        Escaped(&example)
    )?;
    let task = Task {
        example,
        steps: Vec::new(),
        others: Vec::new(),
        focus,
    };
    let mut lesson = Lesson {
        library,
        task,
        other: None,
    };
    loop {
        match prompt::ask(">")?.as_str() {
            "" => {}
            ":done" => break,
            line => {
                let reply = lesson
                    .take(line)
                    .unwrap_or_else(|error| format!("Not taken: {error:#}"));
                writeln!(out, "{}", Escaped(reply))?;
            }
        }
    }

    let task = lesson.task;
    ensure!(
        !(task.steps.is_empty() && task.others.is_empty()),
        "a task needs a step"
    );
    library.save(name, &task)?;
    Ok(write!(out, "Learned {name}: {task}")?)
}

impl Lesson<'_> {
    /// Acts on one line, and returns the reply.
    fn take(&mut self, line: &str) -> Result<String> {
        let words = step::split(line)?;
        let example = self.other.as_ref().unwrap_or(&self.task.example);
        let step = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [":others", file] => return self.turn_to_others(file_name(file)?),
            [":task", name] => self.call(name, example, example)?,
            [":task", name, file] => self.call(name, file, example)?,
            [word, ..] if word.starts_with(':') => {
                bail!("use `:task NAME [FILE]`, `:others FILE` or `:done`")
            }
            _ => Step::learn(&words, example)?,
        };
        let reply = format!("I will remember: {step}");
        match self.other {
            Some(_) => self.task.others.push(step),
            None => self.task.steps.push(step),
        }
        Ok(reply)
    }

    fn call(&self, name: &str, file: &str, example: &str) -> Result<Step> {
        self.library.check(name)?;
        Ok(Step::Call {
            task: name.into(),
            file: Argument::learn(file, example),
        })
    }

    fn turn_to_others(&mut self, file: &str) -> Result<String> {
        ensure!(file != self.task.example, "{file} is in the focus");
        self.task.focus.set(file.as_ref(), Answer::No)?;
        self.other = Some(file.into());
        Ok(format!("Now lead me through the steps for {file}."))
    }
}

/// Tasks run over the names in a directory, so an example must be such a name.
fn file_name(example: &str) -> Result<&str> {
    let name = example.strip_prefix("./").unwrap_or(example);
    ensure!(
        !name.is_empty() && !name.contains('/'),
        "`{example}` is not a plain file name"
    );
    Ok(name)
}
