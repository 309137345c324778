//! `coverset export`: a rule in the language of another tool.

use anyhow::{Context, Result, bail, ensure};
use coverset::Concept;
use coverset::concept::{Dialect, Globs, Record};

use crate::args::{self, Format, Half};
use crate::output::{self, counted};
use crate::saved::SavedRule;
use crate::{Outcome, input, progress};

/// It says any rule in one regex, and `grep -P` takes it.
const DEFAULT_DIALECT: Dialect = Dialect::Pcre;

pub(crate) fn run(args: &args::Export) -> Result<Outcome> {
    ensure!(
        args.to == Format::Regex || args.dialect.is_none() && args.only.is_none(),
        "--dialect and --only are for --to regex"
    );
    ensure!(
        matches!(args.to, Format::Glob | Format::Gitignore) || args.from.is_none(),
        "--from is for --to glob and --to gitignore"
    );
    let concept = SavedRule::load(&args.file)?.concept;
    let framing = args.separator.framing();
    let list = args
        .from
        .as_ref()
        .map(|path| input::read_list(path, framing))
        .transpose()?;
    let items: Option<Vec<_>> = list.as_ref().map(|list| framing.split(list).collect());

    match args.to {
        Format::Regex => {
            let dialect = args.dialect.unwrap_or(DEFAULT_DIALECT);
            output::print_lines([regex(&concept, dialect, args.only)?])?;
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
    let export = progress::during("Exporting", || Export::new(concept, format, items))?;
    export.caveats.iter().for_each(output::note);
    Ok(output::print_lines(export.lines)?)
}

impl Export {
    pub(crate) fn new(concept: &Concept, format: Format, items: Option<&[Record]>) -> Result<Self> {
        let exact = |text| Self {
            lines: vec![text],
            caveats: Vec::new(),
        };
        Ok(match format {
            Format::Rule => exact(concept.to_string()),
            Format::Regex => exact(regex(concept, DEFAULT_DIALECT, None)?),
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
