//! Turning layers into an expression for `find .`, quoted for a POSIX shell.

use super::syntax::{NAME, PATH};
use crate::concept::Concept;
use crate::concept::export::{Budget, ExportError, Obstacle};
use crate::concept::wildcard::{depth, tidy};
use crate::layers::takes_in;
use crate::pattern::{Pattern, Token};

/// Tests that must all hold.
type All = Vec<String>;

pub(super) fn expression(concept: &Concept) -> Result<String, ExportError> {
    let (mut words, mut budget) = (Vec::<String>::new(), Budget::new());
    let (mut groups, mut has_or) = (0, false);
    let mut close = |words: &mut Vec<String>, has_or: &mut bool| {
        if std::mem::take(has_or) {
            words.push(r"\)".into());
            groups += 1;
        }
    };
    for (at, layer) in concept.layers().iter().enumerate() {
        for pattern in layer {
            let ways = term(pattern).map_err(|why| why.at(pattern))?;
            if ways.is_empty() && takes_in(at) {
                return Err(Obstacle::NoFile.at(pattern));
            }
            for all in ways {
                all.iter().try_for_each(|test| budget.spend(test))?;
                if takes_in(at) {
                    has_or = !words.is_empty();
                    words.extend(has_or.then(|| "-o".into()).into_iter().chain(all));
                } else if !words.is_empty() {
                    close(&mut words, &mut has_or);
                    words.push(format!("! {}", group(&all, " ")));
                }
            }
        }
    }
    // An action that is put after the expression must apply to all of it.
    close(&mut words, &mut has_or);
    Ok(match words.is_empty() {
        true => "-false".into(),
        false => r"\( ".repeat(groups) + &words.join(" "),
    })
}

/// The ways in which a path can match `pattern`.
fn term(pattern: &Pattern) -> Result<Vec<All>, Obstacle> {
    let mut sides = (pattern.conjuncts().map(ways)).collect::<Result<Vec<_>, _>>()?;
    if sides.len() == 1 || sides.iter().any(Vec::is_empty) {
        sides.sort_by_key(Vec::len);
        return Ok(sides.remove(0));
    }
    let any = |ways: Vec<All>| match &*ways {
        [only] => only.clone(),
        _ => vec![group(
            &ways.iter().map(|all| all.join(" ")).collect::<Vec<_>>(),
            " -o ",
        )],
    };
    Ok(vec![sides.into_iter().flat_map(any).collect()])
}

fn ways(tokens: &[Token]) -> Result<Vec<All>, Obstacle> {
    let is_name = |glob: &Pattern| matches!(last_name(glob), Some(([], _)));
    let globs = match (NAME.paths(tokens), by_path(tokens)) {
        (Ok(globs), _) if globs.iter().all(is_name) => globs,
        (globs, Err(Obstacle::Slash)) => globs?,
        (_, tests) => return Ok(tests?.into_iter().map(|test| vec![test]).collect()),
    };
    let mut ways = Vec::new();
    for glob in globs {
        if let Some((directory, name)) = last_name(&glob) {
            let mut all = tests("-name", NAME.spell(name)?);
            // The directory that `find` starts from is no item.
            all.extend(
                Pattern::new(name.to_vec())
                    .matches(".")
                    .then(|| "! -name .".into()),
            );
            if !directory.is_empty() {
                let paths = by_path(tidy(&[directory, &[Token::ANYTHING]].concat()).tokens())?;
                all.insert(0, group(&paths, " -o "));
            }
            ways.push(all);
        } else {
            // With no `/` to spare, no `*` can take one.
            let deeper = "/*".repeat(depth(&glob).ok_or(Obstacle::Slash)? + 2);
            let paths = NAME
                .spell(glob.tokens())?
                .into_iter()
                .map(|text| format!("./{text}"));
            ways.push(
                [
                    tests("-path", paths),
                    tests("! -path", [format!(".{deeper}")]),
                ]
                .concat(),
            );
        }
    }
    Ok(ways)
}

fn by_path(tokens: &[Token]) -> Result<Vec<String>, Obstacle> {
    let mut texts = Vec::new();
    for glob in PATH.paths(tokens)? {
        texts.extend(PATH.spell_dotted(glob.tokens(), false)?);
    }
    Ok(tests("-path", texts))
}

/// What stands on either side of a `**/` that only a name follows.
fn last_name(glob: &Pattern) -> Option<(&[Token], &[Token])> {
    let tokens = glob.tokens();
    let at = tokens
        .iter()
        .rposition(|token| *token == Token::Directories)?;
    let name = &tokens[at + 1..];
    (depth(&Pattern::new(name.to_vec())) == Some(0)).then_some((&tokens[..at], name))
}

fn tests(test: &str, globs: impl IntoIterator<Item = String>) -> Vec<String> {
    let quoted = |glob: String| format!("{test} '{}'", glob.replace('\'', r"'\''"));
    globs.into_iter().map(quoted).collect()
}

fn group(tests: &[String], operator: &str) -> String {
    match tests {
        [only] => only.clone(),
        _ => format!(r"\( {} \)", tests.join(operator)),
    }
}
