//! What must hold for any concept and items. The fuzz targets use these checks too.

#[path = "peers.rs"]
mod peers;

use std::io::Read;

use coverset::concept::{Dialect, Framing, ImportErrorKind, Keep, PathFormat, Star};
use coverset::{Concept, Escaped};

/// Checks the compiled matcher, on items and on streams, and each export that a Rust crate can run.
pub(crate) fn everything(concept: &Concept, items: &[Vec<u8>]) {
    matcher(concept, items);
    streams(concept, items);
    regexes(concept, items);
    globs(concept, items);
    round_trips(concept, items);
}

/// Whatever `text` imports as must print, compile and export with its meaning.
pub(crate) fn imports(text: &[u8], items: &[Vec<u8>]) {
    let globs =
        [Star::CrossesSlash, Star::StopsAtSlash].map(|star| Concept::from_globs(text, star));
    for concept in globs
        .into_iter()
        .chain([Concept::from_gitignore(text)])
        .flatten()
    {
        assert_eq!(concept.to_string().parse().as_ref(), Ok(&concept));
        matcher(&concept, items);
        round_trips(&concept, items);
    }
}

/// Exports to `.gitignore`, and reads the lines back.
pub(crate) fn round_trips(concept: &Concept, items: &[Vec<u8>]) {
    let is_name = |name: &[u8]| !matches!(name, b"" | b"." | b"..");
    let is_path = |item: &[u8]| item.split(|&byte| byte == b'/').all(is_name);
    let is_dotted = (concept.layers().iter().flatten()).any(|it| it.to_string().starts_with("./"));
    for &format in PathFormat::ALL {
        let Ok(rules) = concept.to_path_rules(format) else {
            continue;
        };
        let is_one_line = |line: &String| !line.is_empty() && !line.contains(['\n', '\0']);
        assert!(rules.lines.iter().all(is_one_line), "{rules:?}");
        if format == PathFormat::Gitignore && !is_dotted {
            let read = match Concept::from_gitignore(rules.lines.join("\n") + "\n") {
                Err(error) if *error.kind() == ImportErrorKind::TooLarge => continue,
                read => read.unwrap(),
            };
            agrees(concept, items, &rules, |item| {
                is_path(item).then(|| read.matches(item))
            });
        }
    }
}

fn streams(concept: &Concept, items: &[Vec<u8>]) {
    for (framing, keep) in [
        (Framing::Lines, Keep::Selected),
        (Framing::Nul, Keep::Rejected),
    ] {
        let input = items.join(&framing.terminator());
        assert_eq!(
            filter(concept, &*input, framing, keep),
            reference(concept, &input, framing, keep),
            "`{concept}`"
        );
    }
}

pub(crate) fn filter(
    rule: &Concept,
    input: impl Read,
    framing: Framing,
    keep: Keep,
) -> (u64, Vec<u8>) {
    let mut output = Vec::new();
    let count = rule
        .compile()
        .filter_stream(input, &mut output, framing, keep);
    (count.unwrap(), output)
}

/// What [`filter`] must give, by splitting all of `input` first.
pub(crate) fn reference(
    rule: &Concept,
    input: &[u8],
    framing: Framing,
    keep: Keep,
) -> (u64, Vec<u8>) {
    let (mut count, mut output) = (0, Vec::new());
    for record in framing.split(input) {
        if rule.matches(record) == (keep == Keep::Selected) {
            record.write_to(&mut output).unwrap();
            count += 1;
        }
    }
    (count, output)
}

pub(crate) fn matcher(concept: &Concept, items: &[Vec<u8>]) {
    let matcher = concept.compile();
    agrees(concept, items, &"the matcher", |item| {
        Some(matcher.matches(item))
    });
}

pub(crate) fn regexes(concept: &Concept, items: &[Vec<u8>]) {
    if let Ok(export) = concept.to_regex(Dialect::Rust) {
        let selects = peers::regex(&export);
        agrees(concept, items, &export, |item| {
            str::from_utf8(item).ok().map(&selects)
        });
    }
    if let Ok(export) = concept.to_regex(Dialect::RustBytes) {
        let compile = |regex: &str| regex::bytes::Regex::new(regex).unwrap();
        let (include, exclude) = (
            compile(&export.include),
            export.exclude.as_deref().map(compile),
        );
        agrees(concept, items, &export, |item| {
            Some(include.is_match(item) && !exclude.iter().any(|regex| regex.is_match(item)))
        });
    }
}

pub(crate) fn globs(concept: &Concept, items: &[Vec<u8>]) {
    let fitted = concept.fit_globs(items).map(|fitted| fitted.rules);
    if let Ok(exact) = concept.to_globs() {
        assert_eq!(fitted, Ok(exact));
    }
    if let Ok(export) = fitted {
        let selects = peers::globset(&export);
        agrees(concept, items, &export, |item| Some(selects(item)));
    }
    if let Ok(fitted) = concept.fit_globs(items.iter().step_by(2)) {
        let selects = peers::globset(&fitted.rules);
        agrees(concept, items, &fitted, |item| {
            selects(item).then_some(true)
        });
    }
}

/// `selects` gives `None` for an item outside its inputs.
fn agrees(
    concept: &Concept,
    items: &[Vec<u8>],
    form: &dyn std::fmt::Debug,
    selects: impl Fn(&[u8]) -> Option<bool>,
) {
    for item in items {
        if let Some(selected) = selects(item) {
            assert_eq!(
                selected,
                concept.matches(item),
                "`{concept}` as {form:?} on `{}`",
                Escaped(item)
            );
        }
    }
}
