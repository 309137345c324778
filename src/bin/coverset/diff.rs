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
        let groups = groups
            .iter()
            .filter(|group| group.is_selected() == is_selected);
        let (count, outline) = outline(groups, &items);
        if count > 0 {
            lines.push(format!("Only {name} selects {}:", counted(count, "item")));
            lines.extend(outline);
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

/// The number of items in `groups`, and a line for each of the first. An item counts in one line only.
fn outline<'g>(groups: impl Iterator<Item = &'g Group>, items: &[&[u8]]) -> (usize, Vec<String>) {
    let (mut is_counted, mut lines) = (vec![false; items.len()], Vec::new());
    let (mut total, mut unlisted) = (0, 0);
    for group in groups {
        let fresh = Vec::from_iter(
            group
                .items()
                .filter(|&at| !std::mem::replace(&mut is_counted[at], true)),
        );
        let count = fresh.len();
        total += count;
        match *fresh {
            [] => {}
            _ if lines.len() == MAX_GROUPS => unlisted += count,
            [only] => lines.push(format!("{count:>8}  {}", brief(items[only]))),
            [first, ..] => lines.push(format!(
                "{count:>8}  {group}, such as {}",
                brief(items[first])
            )),
        }
    }
    lines.extend((unlisted > 0).then(|| format!("{unlisted:>8}  more")));
    (total, lines)
}
