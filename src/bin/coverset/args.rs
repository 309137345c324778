//! The command line. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, ValueHint};
use clap_complete::Shell;
use coverset::concept::{Dialect, Fields, Framing, Part, PathFormat};
use coverset::learner::Caution;
use coverset::table::{self, DateOrder, DecimalMark};

use crate::input::STDIN;

const EXAMPLES: &str = "\
Examples:
  coverset demo
  ls | coverset pick main.c --save sources.json
  git ls-files -z | coverset filter -0 sources.json
  coverset export sources.json --to glob

Exit status: 0 some selected, 1 none, 2 error, 130 aborted.";

const PICK_EXAMPLES: &str = "\
Examples:
  # Choose an example from this directory
  coverset pick
  # Act on the selection, once you have accepted it
  find . -type f -print0 | coverset pick -0 old.bak | xargs -0r rm --
  # Learn from the messages of a log, and print a regex
  coverset pick --from app.log --fields 3- --print regex
  # Select rows by their columns, and print the filter as SQL
  coverset pick --from requests.csv --print duckdb
  # Let a slow test answer
  ls *.png | coverset pick --batch --oracle 'pngcheck -q \"./$1\" || exit 1'";

const FILTER_EXAMPLES: &str = "\
Examples:
  git ls-files -z | coverset filter -0 sources.json
  tail -f app.log | coverset filter -v noise.json
  coverset filter slow.json --from requests.csv";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  coverset explain sources.json
  coverset explain sources.json main.c main.o
  coverset explain slow.json --from requests.csv";

const DIFF_EXAMPLES: &str = "\
Examples:
  coverset diff old.json new.json
  git ls-files -z | coverset diff old.json new.json -0 --from -

Exit status: 0 if they select the same items of any list, 1 if not, 2 error.";

const IMPORT_EXAMPLES: &str = "\
Examples:
  coverset import gitignore .gitignore > ignored.json
  echo '*.c or *.h, except vendor/*' | coverset import rule - > sources.json";

const EXPORT_EXAMPLES: &str = "\
Examples:
  grep -P -- \"$(coverset export noise.json)\" app.log
  coverset export sources.json --dialect posix --only include
  coverset export built.json --to gitignore >> .gitignore
  coverset export photos.json --to rsync -v | rsync -am --filter='merge -' ./ backup/
  duckdb -c \"FROM 'requests.parquet' WHERE $(coverset export slow.json --to duckdb)\"";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(coverset completions bash)
  coverset completions fish > ~/.config/fish/completions/coverset.fish";

/// Show one item, answer a few yes/no questions, and get the rest selected, with a rule to reuse
#[derive(Parser)]
#[command(name = "coverset", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) enum Command {
    /// Watch a whole dialogue on a sample directory
    Demo,
    /// Select items by example
    #[command(after_help = PICK_EXAMPLES)]
    Pick(Box<Pick>),
    /// Pass a list through a saved rule
    #[command(after_help = FILTER_EXAMPLES)]
    Filter(Filter),
    /// Show a saved rule, or why it takes or leaves an item
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// Show how two saved rules differ
    #[command(after_help = DIFF_EXAMPLES)]
    Diff(Diff),
    /// Turn a .gitignore, a list of globs or a rule's text into a saved rule
    #[command(after_help = IMPORT_EXAMPLES)]
    Import(Import),
    /// Write a saved rule as a regex, globs, an ignore file, a `find` expression, SQL or jq
    #[command(after_help = EXPORT_EXAMPLES)]
    Export(Export),
    /// Print a shell's completion script
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: Shell },
}

#[derive(Args)]
pub(crate) struct Pick {
    /// Items that belong. Without one, you choose from a list
    #[arg(value_name = "EXAMPLE", value_hint = ValueHint::AnyPath)]
    pub(crate) examples: Vec<OsString>,
    /// Another item that belongs (repeatable)
    #[arg(short, long, value_name = "ITEM", allow_hyphen_values = true, value_hint = ValueHint::AnyPath)]
    pub(crate) yes: Vec<OsString>,
    /// An item that does not belong (repeatable)
    #[arg(short, long, value_name = "ITEM", allow_hyphen_values = true, value_hint = ValueHint::AnyPath)]
    pub(crate) no: Vec<OsString>,
    /// What to print
    #[arg(short, long, value_name = "WHAT", default_value = "items")]
    pub(crate) print: Print,
    /// Keep the answers and the rule in FILE, after each answer
    #[arg(short, long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Let --save replace the answers that FILE holds
    #[arg(long, requires = "save")]
    pub(crate) overwrite: bool,
    /// Start from FILE: saved answers, a saved rule, or a .gitignore
    #[arg(short, long, value_name = "FILE")]
    pub(crate) resume: Option<PathBuf>,
    /// Start from a rule, such as `*.c or *.h, except vendor/*`
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "svs"
    )]
    pub(crate) rule: Option<String>,

    /// Read the items from FILE [default: standard input or, if that is a terminal, the names in
    /// the current directory]
    #[arg(long, value_name = "FILE", help_heading = "Items")]
    pub(crate) from: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Items")]
    pub(crate) separator: Separator,
    /// Learn from what follows the last `/`
    #[arg(short, long, conflicts_with = "fields")]
    base_name: bool,
    /// Learn from these fields, such as 2, 2-4 or 3-
    #[arg(short, long, value_name = "RUN", allow_hyphen_values = true)]
    fields: Option<Fields>,
    /// What ends a field, such as `,` or `\t` [default: any white space]
    #[arg(short, long, value_name = "CHAR", requires = "fields", value_parser = delimiter)]
    delimiter: Option<char>,
    /// Read quotes as plain text, not as CSV or git means them
    #[arg(long)]
    pub(crate) no_quotes: bool,

    #[command(flatten, next_help_heading = "Tables")]
    pub(crate) spelling: Spelling,
    /// Learn from these columns alone, such as status,path
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        help_heading = "Tables"
    )]
    pub(crate) columns: Vec<String>,

    /// How much doubt is worth a question [default: normal]
    #[arg(long, value_name = "LEVEL", help_heading = "Questions")]
    pub(crate) caution: Option<CautionLevel>,
    /// Ask at most N questions before the outline, or in all with --batch
    #[arg(short, long, value_name = "N", help_heading = "Questions")]
    pub(crate) max_questions: Option<usize>,
    /// Let rules use the groups in FILE, such as `hex = [0-9a-f]`
    #[arg(long, value_name = "FILE", help_heading = "Questions")]
    pub(crate) vocabulary: Option<PathBuf>,
    /// Ask a shell command, with the item as $1. Exit 0 is yes, 1 no and 125 skip
    #[arg(long, value_name = "CMD", help_heading = "Questions", value_hint = ValueHint::CommandString)]
    pub(crate) oracle: Option<OsString>,
    /// Use no terminal, and print inferred items without a review
    #[arg(long, help_heading = "Questions")]
    pub(crate) batch: bool,
    /// With --batch and --oracle, check until at most this share of each side can be wrong. 100%
    /// skips the check [default: 5%]
    #[arg(long, value_name = "PERCENT", value_parser = percent, help_heading = "Questions",
        requires_all = ["batch", "oracle"], conflicts_with = "svs")]
    pub(crate) max_error: Option<f64>,
    /// Use Baltes's learner, with a trace on standard error. It yields no rule
    #[arg(long, conflicts_with = "caution", help_heading = "Questions")]
    pub(crate) svs: bool,
}

#[derive(Args)]
pub(crate) struct Filter {
    /// A file from `pick --save`, or a rule saved by the library. Of several, any may select an item
    #[arg(value_name = "SAVED", required = true)]
    pub(crate) files: Vec<PathBuf>,
    /// Select only the items that all the rules select
    #[arg(long)]
    pub(crate) all: bool,
    /// Print the items that the rule does not select
    #[arg(short = 'v', long)]
    pub(crate) invert: bool,
    /// Print only how many there are
    #[arg(short, long)]
    pub(crate) count: bool,
    /// Read the items from FILE [default: standard input]
    #[arg(long, value_name = "FILE", default_value = STDIN, hide_default_value = true)]
    pub(crate) from: PathBuf,
    #[command(flatten)]
    pub(crate) separator: Separator,
    #[command(flatten, next_help_heading = "Tables")]
    pub(crate) spelling: Spelling,
}

#[derive(Args)]
pub(crate) struct Explain {
    /// A file from `pick --save`, or a rule saved by the library
    #[arg(value_name = "SAVED")]
    pub(crate) file: PathBuf,
    /// The items to explain. Without any, the rule and its answers are shown
    #[arg(value_name = "ITEM", value_hint = ValueHint::AnyPath)]
    pub(crate) items: Vec<OsString>,
    /// The table that the rows are from. Without any rows, all of it is explained
    #[arg(long, value_name = "FILE", help_heading = "Tables")]
    pub(crate) from: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Tables")]
    pub(crate) spelling: Spelling,
}

#[derive(Args)]
pub(crate) struct Diff {
    /// A file from `pick --save`, or a rule saved by the library
    pub(crate) old: PathBuf,
    /// Another such file
    pub(crate) new: PathBuf,
    /// Show the items of FILE that change side (`-` is standard input)
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) separator: Separator,
}

#[derive(Args)]
pub(crate) struct Import {
    /// What the file holds
    pub(crate) kind: Written,
    /// The file (`-` is standard input)
    pub(crate) file: PathBuf,
    /// Make the `*` of a glob stop at `/`, as in a shell
    #[arg(long)]
    pub(crate) literal_separator: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Written {
    /// A rule, as `pick` shows it
    Rule,
    /// A .gitignore. The rule selects the files that git ignores
    Gitignore,
    /// Globs for whole paths, one a line. `!` starts an exception, and the last match wins
    Glob,
}

#[derive(Args)]
pub(crate) struct Export {
    /// A file from `pick --save`, or a rule saved by the library
    #[arg(value_name = "SAVED")]
    pub(crate) file: PathBuf,
    /// What to write
    #[arg(short, long, value_name = "FORMAT", default_value = "regex")]
    pub(crate) to: Format,
    /// The regex engine [default: pcre, for `grep -P`]
    #[arg(short, long, value_parser = dialect_parser())]
    pub(crate) dialect: Option<Dialect>,
    /// Which regex to write, in a dialect that needs a second for exceptions
    #[arg(long, value_name = "HALF")]
    pub(crate) only: Option<Half>,
    /// Write the rule for the items that it does not select
    #[arg(short = 'v', long)]
    pub(crate) invert: bool,
    /// Who owns the selected files, for --to codeowners
    #[arg(long, value_name = "OWNERS")]
    pub(crate) owner: Option<String>,
    /// Fit what cannot be said exactly to the items in FILE (`-` is standard input)
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) separator: Separator,
}

#[derive(Args)]
pub(crate) struct Separator {
    /// Items end in NUL, not in a newline
    #[arg(short = '0', long)]
    null: bool,
}

/// How a table is written.
#[derive(Args)]
pub(crate) struct Spelling {
    /// What the input is [default: by its extension]
    #[arg(long)]
    pub(crate) format: Option<InputFormat>,
    /// How to read 1.234, where the table does not show it
    #[arg(long, value_name = "MARK")]
    pub(crate) decimal: Option<Mark>,
    /// How to read 01/02/2024, where the table does not show it
    #[arg(long, value_name = "ORDER")]
    pub(crate) dates: Option<Dates>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum InputFormat {
    Lines,
    Csv,
    Tsv,
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Dates {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Print {
    Items,
    Rule,
    Regex,
    Glob,
    Gitignore,
    Dockerignore,
    Codeowners,
    Rsync,
    Tar,
    Find,
    Json,
    Vocabulary,
    Duckdb,
    Sqlite,
    Postgres,
    Spark,
    Jq,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    Rule,
    Regex,
    Glob,
    Gitignore,
    Dockerignore,
    Codeowners,
    Rsync,
    Tar,
    Find,
    Json,
    Duckdb,
    Sqlite,
    Postgres,
    Spark,
    Jq,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Half {
    Include,
    Exclude,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum CautionLevel {
    Low,
    Normal,
    High,
}

impl Pick {
    /// The part to learn from, if one was named.
    pub(crate) fn part(&self) -> Result<Option<Part>> {
        Ok(match (self.fields, self.delimiter) {
            (Some(fields), Some(delimiter)) => {
                let fields = fields.split_at(delimiter)?;
                Some(Part::Fields(if self.no_quotes {
                    fields
                } else {
                    fields.quoted()
                }))
            }
            (Some(fields), None) => Some(Part::Fields(fields)),
            (None, _) => self.base_name.then_some(Part::BaseName),
        })
    }
}

impl Format {
    /// The tool, if it is one that selects files in a tree.
    pub(crate) fn paths(self) -> Option<PathFormat> {
        Some(match self {
            Self::Gitignore => PathFormat::Gitignore,
            Self::Dockerignore => PathFormat::Dockerignore,
            Self::Codeowners => PathFormat::Codeowners,
            Self::Rsync => PathFormat::Rsync,
            Self::Tar => PathFormat::Tar,
            Self::Find => PathFormat::Find,
            _ => return None,
        })
    }
}

impl Print {
    /// The export that it asks for, if it does.
    pub(crate) fn format(self) -> Option<Format> {
        Format::from_str(self.to_possible_value()?.get_name(), false).ok()
    }
}

impl Separator {
    pub(crate) fn framing(&self) -> Framing {
        if self.null {
            Framing::Nul
        } else {
            Framing::Lines
        }
    }
}

impl Spelling {
    /// The kind of table that `--format` names or, failing that, the extension of `path`.
    pub(crate) fn table_format(&self, path: &Path) -> Option<table::Format> {
        match self.format {
            None => table::Format::of_path(path),
            Some(InputFormat::Lines) => None,
            Some(InputFormat::Csv) => Some(table::Format::Csv),
            Some(InputFormat::Tsv) => Some(table::Format::Tsv),
            Some(InputFormat::Jsonl) => Some(table::Format::JsonLines),
        }
    }

    pub(crate) fn is_for_table(&self) -> bool {
        let is_named = self
            .format
            .is_some_and(|format| format != InputFormat::Lines);
        is_named || self.decimal.is_some() || self.dates.is_some()
    }

    /// Fails if the options are for a table and the rule is not, or the other way round.
    pub(crate) fn check(&self, is_table: bool, framing: Framing) -> Result<()> {
        let is_lines = self.format == Some(InputFormat::Lines);

        ensure!(
            is_table || !self.is_for_table(),
            "this rule is about lines of text, and --format, --decimal and --dates are for tables"
        );
        ensure!(
            !is_table || !is_lines && framing == Framing::Lines,
            "this rule is about the columns of a table, which --format lines and -0 do not read"
        );
        Ok(())
    }
}

impl From<Mark> for DecimalMark {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Point => Self::Point,
            Mark::Comma => Self::Comma,
        }
    }
}

impl From<Dates> for DateOrder {
    fn from(dates: Dates) -> Self {
        match dates {
            Dates::DayFirst => Self::DayFirst,
            Dates::MonthFirst => Self::MonthFirst,
        }
    }
}

impl From<CautionLevel> for Caution {
    fn from(level: CautionLevel) -> Self {
        match level {
            CautionLevel::Low => Self::Low,
            CautionLevel::Normal => Self::Normal,
            CautionLevel::High => Self::High,
        }
    }
}

/// A tab is hard to type, so it has names.
fn delimiter(text: &str) -> Result<char, &'static str> {
    match text {
        r"\t" | "tab" => Ok('\t'),
        _ => text
            .parse()
            .map_err(|_| r"give one character, or \t for a tab"),
    }
}

/// The share that a percentage stands for.
fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    Ok(number.ok_or("give a percentage, such as 2%")? / 100.0)
}

fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    let names = Dialect::ALL.iter().map(|dialect| dialect.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Dialect>())
}
