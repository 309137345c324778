//! `coverset diff`: how two saved rules differ.

use std::path::Path;

use anyhow::{Context, Result};
use coverset::concept::{Comparison, Part};
use coverset::learner::Group;
use coverset::pattern::Pattern;
use coverset::{Concept, Learner};

use crate::input::Source;
use crate::output::{self, brief, counted};
use crate::saved::AnyRule;
use crate::{Outcome, args, progress};

/// The most groups that are shown of the items that move one way.
const MAX_GROUPS: usize = 20;

pub(crate) fn run(args: &args::Diff) -> Result<Outcome> {
    let (old, new) = (load(&args.old)?, load(&args.new)?);
    let mut lines = vec![format!("old  {old}"), format!("new  {new}"), String::new()];
    let comparison = old.compare(&new);
    if comparison.as_ref().is_ok_and(Comparison::is_equivalent) {
        lines.push("They select the same items of any list.".into());
        output::print_lines(lines)?;
        return Ok(Outcome::Success);
    }

    let list = args
        .from
        .as_deref()
        .map(|path| Source::open(path, args.separator.framing())?.read_all());
    let list = list.transpose()?;
    let items = list.iter().flat_map(|list| list.items());
    let items = Vec::from_iter(items.map(|item| item.as_bytes()));
    let groups = progress::during("Comparing", || moved(&old, &new, &items))?;
    // A real item that changes side settles what the algebra could not.
    let witnesses = match comparison {
        Ok(comparison) => [comparison.only_first, comparison.only_second],
        Err(_) if !groups.is_empty() => [None, None],
        Err(error) => {
            return Err(error).context("cannot compare the rules; --from compares them on a list");
        }
    };

    if list.is_some() && groups.is_empty() {
        lines.push(format!(
            "They agree on this list of {}, but not on every list.",
            counted(items.len(), "item")
        ));
    }
    for ((name, is_selected), witness) in [("old", false), ("new", true)].into_iter().zip(witnesses)
    {
        let groups = Vec::from_iter(
            groups
                .iter()
                .filter(|group| group.is_selected() == is_selected),
        );
        if !groups.is_empty() {
            lines.push(format!(
                "Only {name} selects {}:",
                counted(distinct(&groups).len(), "item")
            ));
            lines.extend(outline(&groups, &items));
        } else if let Some(witness) = witness {
            lines.push(format!(
                "Only {name} would select `{}` (made up).",
                brief(&witness)
            ));
        }
    }
    output::print_lines(lines)?;
    Ok(Outcome::Different)
}

fn load(path: &Path) -> Result<Concept> {
    AnyRule::load(path)?
        .into_concept()
        .with_context(|| format!("cannot compare {}", path.display()))
}

/// The items that change side, in groups.
fn moved(old: &Concept, new: &Concept, items: &[&[u8]]) -> Result<Vec<Group>> {
    let [before, after] = [old, new].map(|rule| rule.compile().select(items));
    if before == after {
        return Ok(Vec::new());
    }
    // A learner sees one part of each item, so rules on two parts are given by the items they move.
    let only = |ours: &[usize], theirs: &[usize]| {
        let only = ours.iter().filter(|at| theirs.binary_search(at).is_err());
        Concept::new(only.map(|&at| Pattern::literal(items[at])), [])
    };
    let (part, [old, new]) = match old.part() == new.part() {
        true => (
            old.part(),
            [old, new].map(|rule| rule.clone().with_part(Part::Whole)),
        ),
        false => (Part::Whole, [only(&before, &after), only(&after, &before)]),
    };
    let mut learner = Learner::new(items.iter().map(|item| part.of(item)))?;
    learner.start_from(&new)?;
    Ok(learner.changes_since(&old))
}

/// The items of `groups`, which may overlap.
fn distinct(groups: &[&Group]) -> Vec<usize> {
    let mut items = Vec::from_iter(groups.iter().flat_map(|group| group.items()));
    items.sort_unstable();
    items.dedup();
    items
}

fn outline(groups: &[&Group], items: &[&[u8]]) -> Vec<String> {
    let shown = &groups[..groups.len().min(MAX_GROUPS)];
    let line = |group: &&Group| match (group.items().len(), brief(items[group.example()])) {
        (1, item) => format!("{:>8}  {item}", 1),
        (count, item) => format!("{count:>8}  {group}, such as {item}"),
    };
    let rest = distinct(groups).len() - distinct(shown).len();
    let rest = (rest > 0).then(|| format!("{rest:>8}  more"));
    shown.iter().map(line).chain(rest).collect()
}
