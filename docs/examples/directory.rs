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

/// The person at the terminal.
struct Terminal;

impl Oracle<OsStr> for Terminal {
    type Error = io::Error;

    fn classify(&mut self, name: &OsStr) -> io::Result<Answer> {
        loop {
            match &*prompt(&format!("{} too? [y]es, [n]o, [s]kip:", Escaped(name)))?
                .trim()
                .to_lowercase()
            {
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
        match decision.verdict() {
            Verdict::Answered(Answer::Yes) => {
                writeln!(io::stdout(), "answered  {}", Escaped(name))?
            }
            Verdict::Inferred(Side::Positive) => {
                writeln!(io::stdout(), "inferred  {}", Escaped(name))?
            }
            _ => {}
        }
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
    let names: Vec<_> = PAPER_NAMES.split_whitespace().map(OsString::from).collect();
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

/// Table 10 of the paper. The package leaves out `benches/`, which has the same list.
const PAPER_NAMES: &str = "
    #make-focus.ss# #script.txt# #script2.txt# #script3.txt# #test.ss# CTEST.ss DebMalloc.c
    DebMalloc.c~ FTEST2.ss adjust.ss adjust.ss.CKP adjust.ss~ backup.zoo bak.ss built-in_amiga.ss
    built-in_sun.ss built-in_sun.ss~ built-in_sun.ver2 clerk-state.ss clerk.ss clerk.ss~ command.ss
    compile.ss compile_sun.ss concepts.ss concepts.ss~ convertgif.ss copyss.ss csrc.ss csub
    csub-old csub.c csub.c~ csub.h csub.h~ csub.o debmalloc.c~ debmalloc.o delgif.ss
    dialogue-stuff.ss dummy.ss dummy2.ss else.ss fileio_amiga.ss fileio_sun.ss focus.ss ftest.ss
    generic generic.c getA3000.ss getlatt.ss getnews.ss grep.ss junk.ss junk2.ss learn-rule.ss
    learning.ss load_amiga.ss load_sun.ss load_sun.ss~ loadc_sun.ss lsdir_amiga.c lsdir_sun
    ltest.ss make-focus.ss make-focus.ss~ make-task.ss mycd mycd.c parameters.ss print.ss
    readfile.c recdir.ss rm.ss rmgrep.ss script.txt script.txt~ script2.txt script2.txt~
    script3.txt script3.txt~ stderr test-session1.txt test-spl.ss test-spl.ss~ test.sh test.ss
    test2.ss test2.ss~ test3.ss test3.ss~ test4.ss undo.ss uudecode.ss zoo2.ss zoosrc.ss
";
