//! Learns which of the installed compiler's targets set a `cfg`, by asking it about a few of them.
//!
//! ```text
//! cargo run --example rust_targets -- unix x86_64-unknown-linux-gnu
//! ```
//!
//! The taxonomies come from the targets' names alone, so the first rules are too rough. The program
//! then plays the user who spots mistakes: it reviews each faulty rule, and refines the taxonomies.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::process::Command;

use coverset::apt::{Apt, Edit, Example, Rule, Theory, Verdict};
use coverset::taxonomy::Taxonomy;
use coverset::{Answer, Fallible};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn rustc(arguments: &[&str]) -> io::Result<String> {
    let output = Command::new("rustc").args(arguments).output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    String::from_utf8(output.stdout).map_err(io::Error::other)
}

/// `armv7-unknown-linux-gnueabihf` is the CPU `armv7` and the system `unknown-linux-gnueabihf`.
fn split(target: &str) -> [&str; 2] {
    target.split_once('-').unwrap_or((target, "none")).into()
}

/// Puts each value under the class that `class_of` names, and each class under one root.
fn taxonomy<'a>(
    values: impl Iterator<Item = &'a str>,
    class_of: impl Fn(&str) -> String,
) -> Result<Taxonomy> {
    let rows = values.map(|value| [value.to_owned(), class_of(value), "*".to_owned()]);
    Ok(Taxonomy::from_rows(rows)?)
}

fn theory(targets: &[[&str; 2]]) -> Result<Theory> {
    let cpus = taxonomy(targets.iter().map(|target| target[0]), |cpu| {
        format!("{}*", cpu.chars().take(3).collect::<String>())
    })?;
    let systems = taxonomy(targets.iter().map(|target| target[1]), |system| {
        format!("*{}*", system.split('-').nth(1).unwrap_or(system))
    })?;
    Ok(Theory::new([("cpu", cpus), ("system", systems)])?)
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let cfg = arguments.next().unwrap_or("unix".into());
    let seed = arguments
        .next()
        .unwrap_or("x86_64-unknown-linux-gnu".into());
    let sets_cfg = |target: &str| -> io::Result<bool> {
        let cfgs = rustc(&["--print", "cfg", "--target", target])?;
        Ok(cfgs.lines().any(|line| line == cfg))
    };
    if !sets_cfg(&seed)? {
        return Err(format!("{seed} does not set {cfg}; name a target that does").into());
    }

    let list = rustc(&["--print", "target-list"])?;
    let targets: Vec<_> = list.lines().map(split).collect();
    let mut apt = Apt::new(theory(&targets)?, split(&seed))?;
    apt.set_pool(&targets)?;
    let mut oracle = Fallible(|target: &Example| sets_cfg(&target.values().join("-")));
    apt.run(&mut oracle)?;
    print_rules(&apt);

    // Targets that this build of the compiler cannot describe are left unchecked.
    let truth = list
        .lines()
        .filter_map(|t| Some((split(t), sets_cfg(t).ok()?)));
    let truth: BTreeMap<_, _> = truth.collect();
    let is_sound = |rule: &Rule| {
        (truth.iter()).all(|(target, &belongs)| belongs || rule.covers(target) == Ok(false))
    };
    let mut edits = 0;
    loop {
        let is_covered = |target| apt.verdict(target).is_ok_and(Verdict::is_positive);
        if let Some(index) = apt.rules().iter().position(|rule| !is_sound(rule)) {
            if let Some(mut repair) = apt.review_rule(index, None, is_sound)? {
                println!("too general: {}", repair.rule());
                repair.run(&mut oracle, targets.len())?;
                let mut proposals = repair.proposals().into_iter();
                if let Some(edit) = proposals.find(|edit| matches!(edit, Edit::Cluster { .. })) {
                    edits += 1;
                    let edit = edit.named(&format!("kind{edits}"));
                    println!("  {edit}");
                    repair.apply(&edit)?;
                }
            }
        } else if let Some((target, _)) = truth.iter().find(|&(t, &yes)| yes && !is_covered(t)) {
            println!("missed: {}", target.join("-"));
            apt.teach(target, Answer::Yes)?;
        } else {
            break;
        }
        apt.run(&mut oracle)?;
    }
    print_rules(&apt);
    println!("These are right for all {} targets.", truth.len());
    Ok(())
}

fn print_rules(apt: &Apt) {
    println!("After {} answers:", apt.answers().len());
    for rule in apt.rules() {
        println!("  {rule}");
    }
}
