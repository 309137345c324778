//! `coverset export`: a rule in the language of another tool.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use coverset::concept::{Dialect, Globs, Part, PathFormat, Record};
use coverset::pattern::{CharGroup, Pattern, Repeat, Token};
use coverset::table::Filter;
use coverset::{Concept, Escaped};

use crate::args::{self, Format, Half};
use crate::input::{List, Source};
use crate::output::{self, brief, counted};
use crate::saved::{AnyRule, SavedRule};
use crate::{Outcome, progress, table};

/// It says any rule in one regex, and `grep -P` takes it.
const DEFAULT_DIALECT: Dialect = Dialect::Pcre;

pub(crate) fn run(args: &args::Export) -> Result<Outcome> {
    ensure!(
        args.to == Format::Regex || args.dialect.is_none() && args.only.is_none(),
        "--dialect and --only are for --to regex"
    );
    ensure!(
        !matches!(args.to, Format::Rule | Format::Json) || args.from.is_none(),
        "--from is not for --to rule or --to json"
    );
    ensure!(
        args.owner.is_some() == (args.to == Format::Codeowners),
        "--to codeowners and --owner go together"
    );
    ensure!(
        (args.owner.iter()).all(|owner| owner.contains('@') && !owner.contains(char::is_control)),
        "--owner takes names such as @org/team, or email addresses"
    );
    let concept = match AnyRule::load(&args.file)? {
        AnyRule::Lines(rule) if args.invert => rule.concept.complement(),
        AnyRule::Lines(rule) => with_directories(rule, args),
        AnyRule::Table(saved) => {
            ensure!(
                args.from.is_none(),
                "a rule about a table is exact without --from"
            );
            ensure!(!args.invert, "--invert is not for a rule about a table");
            Export::of_filter(&saved.filter, args.to)?.print(args.to)?;
            return Ok(Outcome::Success);
        }
    };
    let framing = args.separator.framing();
    let list = args
        .from
        .as_ref()
        .map(|path| Source::open(path, framing)?.read_all())
        .transpose()?;
    let items = list.as_ref().map(List::items);

    match args.to {
        Format::Regex => {
            let dialect = args.dialect.unwrap_or(DEFAULT_DIALECT);
            Export::regex(&concept, dialect, args.only, items.as_deref())?.print(args.to)?;
        }
        Format::Codeowners => {
            let owner = args.owner.as_deref();
            Export::paths(&concept, PathFormat::Codeowners, items.as_deref(), owner)?
                .print(args.to)?;
        }
        format => print(&concept, format, items.as_deref())?,
    }
    Ok(Outcome::Success)
}

/// A rule that was learned from the names in one directory may be meant for its subdirectories.
fn with_directories(rule: SavedRule, args: &args::Export) -> Concept {
    let answers = rule
        .transcript
        .iter()
        .flat_map(|transcript| transcript.answers());
    let names: Vec<_> = answers.map(|(name, _)| name).collect();
    let is_flat = matches!(rule.part, Part::Whole | Part::Path)
        && !names.iter().any(|name| name.contains(&b'/'));
    match args.to.paths() {
        Some(format) if is_flat && !names.is_empty() && args.from.is_none() => {
            rule.concept.restated_for(format, names)
        }
        _ => rule.concept,
    }
}

/// An export, a line at a time, with what its user must know about it.
pub(crate) struct Export {
    pub(crate) lines: Vec<String>,
    caveats: Vec<String>,
}

/// Prints `concept`. Where the format cannot say it exactly, it is fitted to `items`.
pub(crate) fn print(concept: &Concept, format: Format, items: Option<&[Record]>) -> Result<()> {
    progress::during("Exporting", || Export::new(concept, format, items))?.print(format)
}

impl Export {
    pub(crate) fn new(concept: &Concept, format: Format, items: Option<&[Record]>) -> Result<Self> {
        if let Some(format) = format.paths() {
            return Self::paths(concept, format, items, None);
        }
        let exact = |text: String| Self {
            lines: text.lines().map(String::from).collect(),
            caveats: Vec::new(),
        };
        Ok(match format {
            Format::Rule => exact(concept.to_string()),
            Format::Regex => Self::regex(concept, DEFAULT_DIALECT, None, items)?,
            Format::Json => exact(serde_json::to_string_pretty(concept)?),
            Format::Glob => match (concept.to_globs(), items) {
                (Ok(globs), _) => Self::globs(&globs)?,
                (Err(_), Some(items)) => {
                    let fitted = concept.fit_globs(items)?;
                    let mut export = Self::globs(&fitted.rules)?;
                    export.caveats.push(fitted_to(fitted.checked));
                    export
                }
                (Err(error), None) => {
                    bail!("{error}; or --from FILE fits globs to a list of items")
                }
            },
            _ => {
                bail!("SQL and jq are for a rule about a table; this one can be written as a regex")
            }
        })
    }

    fn paths(
        concept: &Concept,
        format: PathFormat,
        items: Option<&[Record]>,
        owner: Option<&str>,
    ) -> Result<Self> {
        let mut caveats = Vec::new();
        let rules = match (concept.to_path_rules(format), items) {
            (Ok(rules), None) => rules,
            (Err(error), None) => bail!("{error}; --from FILE fits the lines to a list of paths"),
            (exact, Some(items)) => {
                let fitted = concept.fit_path_rules(format, items)?;
                let is_exact =
                    exact.is_ok_and(|exact| exact.no_directory == fitted.rules.no_directory);
                caveats.extend((!is_exact).then(|| fitted_to(fitted.checked)));
                fitted.rules
            }
        };
        if let ([first, ..], None) = (&*rules.no_directory, items) {
            caveats.push(format!(
                "this format cannot tell a file such as `{first}` from a directory of that name; \
                 --from FILE checks a list of paths for one"
            ));
        }
        if format == PathFormat::Codeowners && owner.is_none() {
            caveats.push("put the owners in place of `@owner`".into());
        }
        let lines = match owner {
            Some(owner) => rules.owned_by(owner).lines,
            None => rules.lines,
        };
        Ok(Self { lines, caveats })
    }

    pub(crate) fn of_filter(filter: &Filter, format: Format) -> Result<Self> {
        Ok(Self {
            lines: table::export::lines(filter, format)?,
            caveats: Vec::new(),
        })
    }

    pub(crate) fn print(mut self, format: Format) -> Result<()> {
        if io::stdout().is_terminal() && !matches!(format, Format::Rule | Format::Json) {
            let lines = self.lines.iter().map(|line| for_screen(line, format));
            self.lines = lines.collect::<Result<_>>()?;
        }
        self.caveats.iter().for_each(output::note);
        Ok(output::print_lines(self.lines)?)
    }

    /// A regex for grep, which unlike the rule sees the CR or the spaces at the end of a line.
    fn regex(
        concept: &Concept,
        dialect: Dialect,
        half: Option<Half>,
        items: Option<&[Record]>,
    ) -> Result<Self> {
        let matcher = concept.compile();
        let misread_by = |stand_in: &Concept| {
            let stand_in = stand_in.compile();
            let mut items = items.unwrap_or_default().iter();
            items.find(|item| stand_in.matches(item.as_written()) != matcher.matches(item))
        };
        let mut caveats = Vec::new();
        let mut line = regex(concept, dialect, half)?;
        if let Some(item) = misread_by(concept) {
            let lenient = with_line_ends(concept);
            match regex(&lenient, dialect, half) {
                Ok(regex) if misread_by(&lenient).is_none() => line = regex,
                _ => caveats.push(format!(
                    "this regex is wrong on `{}` until the white space or CR at its end is removed",
                    brief(item.as_written())
                )),
            }
        }
        Ok(Self {
            lines: vec![line],
            caveats,
        })
    }

    /// One glob a line, and then the exceptions, each after a `!`.
    fn globs(globs: &Globs) -> Result<Self> {
        let include = globs.include.iter().map(|glob| {
            let escape = if glob.starts_with(['!', '#']) {
                "\\"
            } else {
                ""
            };
            format!("{escape}{glob}")
        });
        let exclude = globs.exclude.iter().map(|glob| format!("!{glob}"));
        let lines: Vec<_> = include.chain(exclude).collect();
        if let Some(glob) = lines.iter().find(|glob| glob.contains(['\n', '\r', '\0'])) {
            bail!("the glob `{glob}` cannot be written as one line; a regex can");
        }
        let caveat = globs
            .literal_separator
            .then(|| "in these globs, `*` must stop at `/`".into());
        Ok(Self {
            lines,
            caveats: caveat.into_iter().collect(),
        })
    }
}

fn fitted_to(items: usize) -> String {
    let items = counted(items, "item");
    format!("this agrees with the rule on the {items} given, and may miss others that it selects")
}

/// `concept`, with any white space allowed after each pattern.
fn with_line_ends(concept: &Concept) -> Concept {
    let spaces = CharGroup::new(['\t', '\x0C', '\r', ' '].map(|c| c..=c));
    let end = [Token::Set(spaces.into(), Repeat::ZeroOrMore)];
    let lenient = |pattern: &Pattern| {
        let sides = pattern.conjuncts().map(|side| match side.last() {
            Some(last) if *last == Token::ANYTHING => side.to_vec(),
            _ => [side, &end].concat(),
        });
        Pattern::new(sides.collect::<Vec<_>>().join(&Token::And))
    };
    let layers = concept.layers().iter();
    Concept::from_layers(layers.map(|layer| layer.iter().map(lenient).collect()))
        .with_part(concept.part())
}

/// A spelling of `line` that means the same when it is copied from a terminal.
fn for_screen(line: &str, format: Format) -> Result<String> {
    ensure!(
        Escaped(line).to_string() == line,
        "this export holds a tab or another character that a terminal cannot show; \
         send it to a file, or pass it on with \"$(coverset …)\""
    );
    // A space at either end would not be copied. In brackets it means the same in every format.
    let mut line = line.to_owned();
    if line.ends_with(' ') && format != Format::Codeowners {
        line.replace_range(line.len() - 1.., "[ ]");
    }
    if line.starts_with(' ') {
        line.replace_range(..1, "[ ]");
    }
    Ok(line)
}

/// Two regexes are never printed together: `grep` would take them as alternatives.
fn regex(concept: &Concept, dialect: Dialect, half: Option<Half>) -> Result<String> {
    let regexes = concept.to_regex(dialect)?;
    Ok(match (half, regexes.exclude) {
        (Some(Half::Include), _) | (None, None) => regexes.include,
        (Some(Half::Exclude), Some(exclude)) => exclude,
        // An empty regex would exclude everything; that of the empty concept matches nothing.
        (Some(Half::Exclude), None) => Concept::default().to_regex(dialect)?.include,
        (None, Some(_)) => bail!(
            "in the `{dialect}` dialect this rule takes two regexes; \
             get them with --only include and --only exclude, or use --dialect {DEFAULT_DIALECT}"
        ),
    })
}
