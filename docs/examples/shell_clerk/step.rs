//! Steps: commands in which the example has become a variable.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use coverset::Escaped;
use serde::{Deserialize, Serialize};

use crate::exposure::Exposure;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Step {
    /// Run a program, with no shell.
    Run {
        program: Argument,
        arguments: Vec<Argument>,
    },
    /// Hand a file to an older task, whose own focus says what to do with it.
    Call { task: String, file: Argument },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Argument(Vec<Piece>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Piece {
    Text(String),
    File,
    /// The file's name without its extension.
    Stem,
}

impl Step {
    /// Generalises a command that was typed for `example`.
    pub(crate) fn learn(words: &[String], example: &str) -> Result<Self> {
        let (program, rest) = words.split_first().context("there is no command")?;
        let arguments: Vec<_> = rest
            .iter()
            .map(|word| Argument::learn(word, example))
            .collect();
        // A bare program comes from PATH, so it is not the example even if it has the same name.
        let program = if program.contains('/') {
            Argument::learn(program, example)
        } else {
            Argument(vec![Piece::Text(program.clone())])
        };
        ensure!(
            Exposure::of(&program, &arguments) != Exposure::Script,
            "a file's name would become shell code; write sh -c '... \"$1\"' sh {example}"
        );
        Ok(Self::Run { program, arguments })
    }
}

impl Argument {
    /// Finds `example` in `word`, or its stem in a file's name, but never in mid-word.
    pub(crate) fn learn(word: &str, example: &str) -> Self {
        let stem = stem(example.as_ref());
        let stem = stem.to_string_lossy();
        // A directory, an option or a subcommand may have the stem's name by chance.
        let is_stem = |before: &str, rest: &str| {
            let value = before
                .strip_prefix('-')
                .map_or(Some(before), |option| Some(option.split_once('=')?.1));
            let is_in_name = value.is_some() && word.contains(['.', '/']) && !rest.contains('/');
            let is_extension = before.ends_with('.') && rest.is_empty();
            rest.starts_with('.')
                || is_in_name && !is_extension && !rest.starts_with(char::is_alphanumeric)
        };
        let mut pieces = Vec::new();
        let mut at = 0;
        while let Some(c) = word[at..].chars().next() {
            let follows = |text: &str| {
                let is_start = !text.is_empty() && !word[..at].ends_with(char::is_alphanumeric);
                word[at..].strip_prefix(text).filter(|_| is_start)
            };
            if follows(example).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)) {
                pieces.push(Piece::File);
                at += example.len();
            } else if follows(&stem).is_some_and(|rest| is_stem(&word[..at], rest)) {
                pieces.push(Piece::Stem);
                at += stem.len();
            } else {
                match pieces.last_mut() {
                    Some(Piece::Text(text)) => text.push(c),
                    _ => pieces.push(Piece::Text(c.into())),
                }
                at += c.len_utf8();
            }
        }
        Self(pieces)
    }

    /// The argument for `file`, as a name.
    pub(crate) fn name_for(&self, file: &OsStr) -> OsString {
        let stem = stem(file);
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.as_ref(),
            Piece::File => file,
            Piece::Stem => stem.as_os_str(),
        });
        pieces.collect()
    }

    /// The argument for `file`, with `./` in front where a program would take it for an option.
    pub(crate) fn word_for(&self, file: &OsStr) -> OsString {
        let name = self.name_for(file);
        let starts_with_file = matches!(self.0.first(), Some(Piece::File | Piece::Stem));
        if starts_with_file && matches!(name.as_encoded_bytes(), [b'-' | b'+' | b'@', ..]) {
            Path::new(".").join(name).into()
        } else {
            name
        }
    }

    pub(crate) fn is_option(&self) -> bool {
        matches!(self.0.first(), Some(Piece::Text(text)) if text.starts_with(['-', '+']))
    }

    /// What does not depend on the file.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The argument, unless it depends on the file.
    pub(crate) fn as_text(&self) -> Option<&str> {
        (!self.varies()).then(|| self.texts().next().unwrap_or_default())
    }

    /// The name of the program that the argument would run, unless that depends on the file.
    pub(crate) fn as_program(&self) -> Option<&str> {
        self.as_text()?.rsplit('/').next()
    }

    pub(crate) fn varies(&self) -> bool {
        self.0.iter().any(|piece| !matches!(piece, Piece::Text(_)))
    }
}

/// Splits a line as a shell would, and refuses one that a shell would also expand or redirect.
///
/// Taken as plain text, `mv a.c ~` would rename every file in turn to `~`.
pub(crate) fn split(line: &str) -> Result<Vec<String>> {
    let (mut chars, mut quote, mut is_start) = (line.chars(), None, true);
    while let Some(c) = chars.next() {
        let is_syntax = match quote {
            None => "|&;<>$`*?".contains(c) || is_start && c == '~',
            Some(quote) => quote == '"' && "$`".contains(c),
        };
        ensure!(
            !is_syntax,
            "steps run without a shell, so `{c}` would be plain text; write it out, or put it in single quotes"
        );
        match (quote, c) {
            (None | Some('"'), '\\') => _ = chars.next(),
            (None, '"' | '\'') => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        is_start = c.is_whitespace();
    }
    shlex::split(line).context("a quote is not closed")
}

fn stem(file: &OsStr) -> OsString {
    Path::new(file).with_extension("").into()
}

/// A word as one would type it, and safe to show on a terminal.
pub(crate) fn quoted(word: impl AsRef<OsStr>) -> String {
    let escaped = Escaped(word.as_ref()).to_string();
    shlex::try_quote(&escaped)
        .expect("an escaped text holds no NUL")
        .into()
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(&quoted(text)),
            Piece::File => f.write_str("<file>"),
            Piece::Stem => f.write_str("<stem>"),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run { program, arguments } => {
                write!(f, "{program}")?;
                arguments
                    .iter()
                    .try_for_each(|argument| write!(f, " {argument}"))
            }
            Self::Call { task, file } => write!(f, ":task {} {file}", Escaped(task)),
        }
    }
}
