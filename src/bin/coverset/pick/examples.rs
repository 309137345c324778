//! The answers given on the command line, and the items that they mean.

use std::collections::HashMap;
use std::ffi::OsStr;

use anyhow::{Result, ensure};
use coverset::concept::{Part, Record};
use coverset::mcs::Collection;
use coverset::{Answer, Error, Item, Learner};

use crate::args::Pick;
use crate::output::{self, brief};

/// Teaches the examples, `--yes` and `--no`. They overrule saved answers, but not each other.
pub(super) fn teach(
    learner: &mut Learner<&[u8]>,
    items: &[Record],
    part: Part,
    args: &Pick,
) -> Result<()> {
    let yes = args
        .examples
        .iter()
        .chain(&args.yes)
        .map(|item| (item, Answer::Yes));
    let no = args.no.iter().map(|item| (item, Answer::No));
    let mut given = HashMap::new();
    for (item, answer) in yes.chain(no) {
        let text = resolve(item, items, part);
        let earlier = given.insert(text, answer).unwrap_or(answer);
        ensure!(
            earlier == answer,
            "`{}` is given as both yes and no",
            brief(text)
        );
        overrule(learner, text, answer)?;
    }
    Ok(())
}

/// Teaches an answer, in place of the opposite one if need be.
pub(super) fn overrule(
    learner: &mut Learner<&[u8]>,
    text: &[u8],
    answer: Answer,
) -> Result<(), Error> {
    match learner.teach(text, answer) {
        Err(Error::Contradiction { .. }) => learner.change_answer(text, answer),
        result => result,
    }
}

/// The text to learn from for an example, which may be a whole item, the part of one, or neither.
fn resolve<'a>(example: &'a OsStr, items: &[Record<'a>], part: Part) -> &'a [u8] {
    let example = example.text();
    let wholes = || items.iter().map(|item| item.as_bytes());
    let parts = || wholes().map(|whole| part.of(whole));
    if wholes().any(|whole| whole == example) {
        return part.of(example);
    }
    if parts().any(|text| text == example) {
        return example;
    }
    let bare_example = bare(example);
    if let Some(whole) = wholes().find(|whole| bare(whole) == bare_example) {
        return part.of(whole);
    }

    let text = match part.of(example) {
        [] => example,
        text => text,
    };
    if !parts().any(|other| other == text) {
        let hint = nearest(text, parts().filter(|text| !text.is_empty()))
            .map(|near| format!("; did you mean `{}`?", brief(near)));
        let (text, hint) = (brief(text), hint.unwrap_or_default());
        output::note(format_args!(
            "learning from `{text}`, which is not among the items{hint}"
        ));
    }
    text
}

/// What is left of a path, or of a pasted line, however it was spelt.
fn bare(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    let text = text.strip_prefix(b"./").unwrap_or(text);
    text.strip_suffix(b"/").unwrap_or(text)
}

/// The first of `texts` that is `example` in some directory, or else the one most like it.
fn nearest<'a>(example: &[u8], texts: impl Iterator<Item = &'a [u8]>) -> Option<&'a [u8]> {
    let texts: Vec<_> = texts.collect();
    let is_below = |text: &&[u8]| {
        text.strip_suffix(bare(example))
            .is_some_and(|path| path.ends_with(b"/"))
    };
    texts.iter().copied().find(is_below).or_else(|| {
        let found = Collection::<[u8]>::new(&texts).nearest(example, 1, example.len().max(2));
        found.first().map(|neighbor| texts[neighbor.index])
    })
}
