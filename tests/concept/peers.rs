//! Exports put to work as their docs say. The benchmark uses these too.

use coverset::concept::{Globs, Regexes};
use globset::{Candidate, GlobBuilder, GlobSet, GlobSetBuilder};
use regex::Regex;

pub(crate) fn regex(export: &Regexes) -> impl Fn(&str) -> bool + use<> {
    let compile = |regex: &str| Regex::new(regex).unwrap();
    let include = compile(&export.include);
    let exclude = export.exclude.as_deref().map(compile);
    move |item| {
        include.is_match(item) && !exclude.as_ref().is_some_and(|regex| regex.is_match(item))
    }
}

pub(crate) fn globset(export: &Globs) -> impl Fn(&[u8]) -> bool + use<> {
    let compile = |globs: &[String]| -> GlobSet {
        let mut set = GlobSetBuilder::new();
        for glob in globs {
            let glob = GlobBuilder::new(glob)
                .literal_separator(export.literal_separator)
                .build();
            set.add(glob.unwrap());
        }
        set.build().unwrap()
    };
    let (include, exclude) = (compile(&export.include), compile(&export.exclude));
    move |item| {
        let item = Candidate::from_bytes(item);
        include.is_match_candidate(&item) && !exclude.is_match_candidate(&item)
    }
}
