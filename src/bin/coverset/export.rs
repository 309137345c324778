//! `coverset export`: a rule in the language of another tool.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, bail, ensure};
use coverset::concept::{Dialect, Globs, Record};
use coverset::pattern::{CharGroup, Pattern, Repeat, Token};
use coverset::table::Filter;
use coverset::{Concept, Escaped};

use crate::args::{self, Format, Half};
use crate::input::{List, Source};
use crate::output::{self, brief, counted};
use crate::saved::AnyRule;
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
    let concept = match AnyRule::load(&args.file)? {
        AnyRule::Lines(rule) => rule.concept,
        AnyRule::Table(saved) => {
            ensure!(
                args.from.is_none(),
                "a rule about a table is exact without --from"
            );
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
        format => print(&concept, format, items.as_deref())?,
    }
    Ok(Outcome::Success)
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
                    Self::globs(&fitted.rules)?.fitted_to(fitted.checked)
                }
                (Err(error), None) => {
                    bail!("{error}; or --from FILE fits globs to a list of items")
                }
            },
            Format::Duckdb | Format::Sqlite | Format::Postgres | Format::Spark | Format::Jq => {
                bail!("SQL and jq are for a rule about a table; this one can be written as a regex")
            }
            Format::Gitignore => {
                let items = items.context(
                    ".gitignore lines are fitted to the paths of a work tree; list them with --from FILE",
                )?;
                let fitted = concept.fit_gitignore(items)?;
                Self {
                    lines: fitted.rules,
                    caveats: Vec::new(),
                }
                .fitted_to(fitted.checked)
            }
        })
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
            let escape = if glob.starts_with('!') { "\\" } else { "" };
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

    fn fitted_to(mut self, items: usize) -> Self {
        let items = counted(items, "item");
        self.caveats.push(format!(
            "this agrees with the rule on the {items} given, and may not on others"
        ));
        self
    }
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
    if line.ends_with(' ') {
        let escape = usize::from(format == Format::Gitignore && line.ends_with(r"\ "));
        line.replace_range(line.len() - 1 - escape.., "[ ]");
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
