//! Keeping a file's name from being run as code.
//!
//! No list of interpreters or of their options is complete. So a step is trusted only in the few
//! forms that are known to take a name as data, and any other is given only harmless names.

use std::ffi::OsStr;

use crate::step::Argument;

/// Programs that run none of their arguments.
const PLAIN: [&str; 26] = [
    "bzip2", "cat", "chgrp", "chmod", "chown", "cmp", "cp", "diff", "echo", "file", "grep",
    "gunzip", "gzip", "head", "ln", "ls", "mkdir", "mv", "rm", "rmdir", "stat", "tail", "touch",
    "wc", "xz", "zstd",
];

const SHELLS: [&str; 7] = ["sh", "ash", "bash", "dash", "ksh", "mksh", "zsh"];

/// How a step hands a name to its program, from the safest way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exposure {
    /// As data.
    Data,
    /// As a path, to a program that may pass it on to a shell, as `ssh` and `watch` do.
    Path,
    /// In what may be a script.
    Script,
}

impl Exposure {
    pub(crate) fn of(program: &Argument, arguments: &[Argument]) -> Self {
        let is_one_of = |word: &Argument, names: &[&str]| {
            word.as_program().is_some_and(|name| names.contains(&name))
        };
        if is_one_of(program, &PLAIN) || !arguments.iter().any(Argument::varies) {
            return Self::Data;
        }
        if is_one_of(program, &SHELLS) {
            return Self::of_shell(arguments);
        }
        let each = arguments.iter().enumerate().map(|(at, argument)| {
            if is_one_of(argument, &SHELLS) {
                Self::of_shell(&arguments[at + 1..])
            } else if argument.varies() && !argument.texts().all(is_path_like) {
                Self::Script
            } else {
                Self::Path
            }
        });
        each.fold(Self::Path, Self::max)
    }

    /// A shell takes names as data after a fixed script, if only simple options come before it.
    fn of_shell(arguments: &[Argument]) -> Self {
        let is_simple = |word: &str| {
            let letters = word.strip_prefix('-');
            word == "--" || letters.is_some_and(|all| all.chars().all(|c| "celuvx".contains(c)))
        };
        let fixed = arguments.iter().map_while(Argument::as_text);
        let options: Vec<_> = fixed.take_while(|word| is_simple(word)).collect();
        let rest = &arguments[options.len()..];
        let is_safe = match rest.first() {
            Some(word) if word.is_option() => false,
            // Without `-c`, it is the file that holds the script.
            Some(word) if word.varies() => {
                word.texts().all(is_path_like) && !options.iter().any(|o| o.contains('c'))
            }
            _ => true,
        };
        if is_safe || !rest.iter().any(Argument::varies) {
            Self::Data
        } else {
            Self::Script
        }
    }

    /// Whether `name` is harmless when it is handed over in this way.
    pub(crate) fn admits(self, name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        match self {
            Self::Data => true,
            Self::Path => !name.contains(|c: char| c.is_control() || ";&|<>$`".contains(c)),
            Self::Script => name
                .chars()
                .all(|c| c.is_alphanumeric() || "._-/".contains(c)),
        }
    }
}

fn is_path_like(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_alphanumeric() || "._-/+=:,@%~".contains(c))
}
