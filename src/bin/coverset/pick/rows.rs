//! Picking among the rows of a table, by a [`Filter`].

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use coverset::pattern::{Pattern, Token};
use coverset::table::{Clause, Filter, Record, Table};
use coverset::{Concept, Escaped, Item, Learner};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::flow::{self, Setting};
use super::subject::{Entry, Exhibit, Shown, Subject};
use super::words;
use crate::args::{Format, Pick, Print};
use crate::export::Export;
use crate::table::grid::Grid;
use crate::table::{self, SavedTablePick};
use crate::terminal::text::{MATCHED, shorten};
use crate::{Outcome, output, progress};

/// The room that a cell keeps, however many share an item's.
const MIN_CELL_ROOM: usize = 60;

struct Rows<'t> {
    table: &'t Table,
    records: Vec<Record<'t>>,
    /// What to print, if not the rows.
    export: Option<Format>,
}

pub(super) fn run(
    args: &Pick,
    resumed: Option<SavedTablePick>,
    saved_rule: Option<Filter>,
) -> Result<Outcome> {
    ensure!(
        args.print != Print::Vocabulary,
        "a rule about a table has no vocabulary"
    );
    let export = args.print.format();
    if let Some(format) = export {
        table::export::lines(&Filter::default(), format)?;
    }
    let setting = Setting::open::<SavedTablePick>(args)?;
    let transcript = resumed.map(|saved| saved.transcript);
    let table = table::pick::open(args, transcript.as_ref().map(|it| it.columns()))?;
    let rows = Rows {
        table: &table,
        records: table.records().collect(),
        export,
    };
    if rows.records.is_empty() {
        output::note("there are no rows");
        return Ok(Outcome::NoneSelected);
    }
    let typed = args.rule.as_ref().map(|text| rows.parse(text));
    let rule = typed.transpose().context("cannot read --rule")?;
    let texts = rows.records.iter().map(Item::text);
    let entries = (0..).zip(texts).map(|(index, text)| Entry { index, text });
    let learner = progress::during("Indexing", || match transcript {
        Some(transcript) => Learner::resume_rows(entries, transcript),
        None => Learner::of_rows(table.columns(), entries),
    })?;
    flow::run(&rows, learner, rule.or(saved_rule), setting, args)
}

impl Rows<'_> {
    /// A clause for the first column in which the row at `index` holds `phrase`.
    fn clause_for(&self, index: usize, phrase: &str) -> Option<Clause> {
        let (columns, lower) = (self.table.columns(), phrase.to_lowercase());
        let mut cells = columns.iter().zip(columns.cells(self.text(index)));
        let (column, cell) =
            cells.find(|(_, cell)| cell.to_str_lossy().to_lowercase().contains(&lower))?;
        let pattern = match cell.contains_str(phrase) {
            true => Token::Literal(phrase.into()),
            false => Token::Folded(phrase.into()),
        };
        let loose = words::holding([pattern]);
        let [exact, loose] = [Pattern::literal(&*cell), loose].map(|pattern| {
            // A concept puts a pattern in quotes where it needs them.
            let word = Concept::from_layers([vec![pattern]]);
            format!("{} is {word}", column.name())
                .parse::<Clause>()
                .ok()
        });
        let found = |clause: &Option<Clause>| Some(self.select(&self.rule_of(clause.as_ref()?)));
        if found(&exact) == found(&loose) {
            exact
        } else {
            loose
        }
    }
}

impl Subject for Rows<'_> {
    type Rule = Filter;
    type Saved = SavedTablePick;

    fn item(&self, index: usize) -> &[u8] {
        self.records[index].as_bytes()
    }

    fn text(&self, index: usize) -> &[u8] {
        self.records[index].text()
    }

    fn example(&self, given: &[u8]) -> Result<Vec<u8>> {
        table::pick::example(self.table, given)
    }

    fn parse(&self, text: &str) -> Result<Filter> {
        let filter: Filter = text.parse()?;
        filter.compile(self.table.columns())?;
        Ok(filter)
    }

    fn everything(&self) -> Clause {
        Clause::default()
    }

    fn rule_of(&self, term: &Clause) -> Filter {
        Filter::from_layers([vec![term.clone()]])
    }

    fn select(&self, rule: &Filter) -> Vec<usize> {
        let Ok(matcher) = rule.compile(self.table.columns()) else {
            return Vec::new();
        };
        let indices = 0..self.records.len();
        indices
            .filter(|&it| matcher.matches(self.text(it)))
            .collect()
    }

    /// It takes a clause, or else words in any order and case.
    fn search(&self, text: &str) -> (Vec<usize>, Option<Clause>) {
        if let Ok(clause) = text.parse()
            && let found = self.select(&self.rule_of(&clause))
            && !found.is_empty()
        {
            return (found, Some(clause));
        }
        let rule = Concept::from_layers([vec![words::in_any_case(text)]]);
        let found = rule.compile().select(&self.records);
        let clause = found
            .first()
            .and_then(|&it| self.clause_for(it, text.trim()));
        (found, clause)
    }

    fn show(&self, rule: &Filter, items: &[Exhibit<Self>], width: usize) -> Shown {
        let texts = items.iter().map(|&(index, _)| self.text(index));
        let deciding = match items {
            [(_, Some(term)), ..] if items.iter().all(|it| it.1 == Some(term)) => {
                term.columns().collect()
            }
            _ => rule.columns(),
        };
        let grid = Grid::new(self.table.columns(), deciding, texts.clone(), width);
        let line = |[deciding, others]: [String; 2]| {
            Line::from(vec![Span::styled(deciding, MATCHED), others.into()])
        };
        Shown {
            heading: Some(grid.header().concat().underlined().into()),
            lines: texts.map(|text| line(grid.row(text))).collect(),
        }
    }

    /// A line for each cell, the deciding ones first.
    fn show_whole(
        &self,
        rule: &Filter,
        (index, term): Exhibit<Self>,
        room: usize,
    ) -> Vec<Line<'static>> {
        let columns = self.table.columns();
        let names = term.map_or_else(|| rule.columns(), |term| term.columns().collect());
        let deciding: Vec<_> = names
            .iter()
            .filter_map(|it| columns.position(it).ok())
            .collect();
        let mut cells: Vec<_> = columns.cells(self.text(index)).enumerate().collect();
        cells.retain(|(column, cell)| !cell.is_empty() || deciding.contains(column));
        cells.sort_by_key(|(column, _)| !deciding.contains(column));
        let room = (room / cells.len().max(1)).max(MIN_CELL_ROOM);
        let line = |(column, cell): (usize, _)| {
            let name = Escaped(columns[column].name().keys().join("."));
            let cell = Span::raw(shorten(&Escaped(cell).to_string(), room));
            let cell = if deciding.contains(&column) {
                cell.style(MATCHED)
            } else {
                cell
            };
            Line::from(vec![format!("{name}: ").dim(), cell])
        };
        cells.into_iter().map(line).collect()
    }

    fn saved(&self, learner: &Learner<Entry, Filter>) -> SavedTablePick {
        SavedTablePick::new(self.table, learner)
    }

    fn print(&self, learner: &Learner<Entry, Filter>, selected: &[usize]) -> Result<()> {
        let records = selected.iter().map(|&index| self.records[index]);
        match self.export {
            Some(format) => Export::of_filter(learner.concept(), format)?.print(format),
            None => Ok(table::pick::print(self.table, records)?),
        }
    }
}
