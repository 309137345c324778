//! What must hold for any concept and items. The fuzz targets use these checks too.

use coverset::concept::{Dialect, Globs};
use coverset::{Concept, Escaped};
use globset::{Candidate, GlobBuilder, GlobSet, GlobSetBuilder};

/// Checks the compiled matcher and each export that a Rust crate can run.
pub(crate) fn everything(concept: &Concept, items: &[Vec<u8>]) {
    matcher(concept, items);
    regexes(concept, items);
    globs(concept, items);
}

pub(crate) fn matcher(concept: &Concept, items: &[Vec<u8>]) {
    let matcher = concept.compile();
    agrees(concept, items, &"the matcher", |item| {
        Some(matcher.matches(item))
    });
}

pub(crate) fn regexes(concept: &Concept, items: &[Vec<u8>]) {
    if let Ok(export) = concept.to_regex(Dialect::Rust) {
        let compile = |regex: &str| regex::Regex::new(regex).unwrap();
        let (include, exclude) = (
            compile(&export.include),
            export.exclude.as_deref().map(compile),
        );
        agrees(concept, items, &export, |item| {
            let item = str::from_utf8(item).ok()?;
            Some(include.is_match(item) && !exclude.iter().any(|regex| regex.is_match(item)))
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
        let (include, exclude) = (
            glob_set(&export, &export.include),
            glob_set(&export, &export.exclude),
        );
        agrees(concept, items, &export, |item| {
            let item = Candidate::from_bytes(item);
            Some(include.is_match_candidate(&item) && !exclude.is_match_candidate(&item))
        });
    }
}

fn glob_set(export: &Globs, globs: &[String]) -> GlobSet {
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        set.add(
            GlobBuilder::new(glob)
                .literal_separator(export.literal_separator)
                .build()
                .unwrap(),
        );
    }
    set.build().unwrap()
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
