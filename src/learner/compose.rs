//! Candidates that are too many to mine, and so are built around the items answered yes.

use hashbrown::HashSet;

use super::candidate::{Candidate, Kind};
use super::space::{Space, head};
use super::vocabulary;
use crate::pattern::{Pattern, Token, characters};

/// How many of the heaviest candidates that match a row are paired.
const PARTS: usize = 30;
/// About how many short texts may be matched to try those pairs.
const WORK: usize = 1500;
/// What Generalize finds counts only where nothing plainer explains the answers.
const MERGED_WEIGHT: f32 = 0.0001;

/// Conjunctions such as `src/*.py`, and the caller's groups, for the patterns that match `row`.
pub(super) fn around(space: &Space, row: usize) -> Vec<Candidate> {
    let proper =
        |candidate: &&Candidate| candidate.rows.contains(row) && candidate.kind != Kind::Anything;
    let mut parts: Vec<_> = space.candidates.as_slice().iter().filter(proper).collect();
    parts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    parts.truncate(PARTS);

    let mut composites = vocabulary::widen(space, &parts);
    let mut pairs = Vec::new();
    for (index, a) in parts.iter().enumerate() {
        pairs.extend(parts[..index].iter().map(|b| (a.weight * b.weight, a, b)));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut tried, mut work) = (HashSet::new(), 0);
    for (weight, a, b) in pairs {
        if work > WORK {
            break;
        }
        if a.rows.is_subset(&b.rows) || b.rows.is_subset(&a.rows) {
            continue;
        }
        let mut both = a.rows.clone();
        both.intersect_with(&b.rows);
        if space.candidates.has(&both) || tried.contains(&both) {
            continue;
        }
        let mut patterns = [(a, b), (b, a)]
            .into_iter()
            .filter_map(|(a, b)| join(a.pattern(), b.pattern()));
        if let Some(pattern) = patterns.find(|pattern| pattern.matches(space.text(row))) {
            let mut rows = space.no_rows();
            rows.extend(both.ones().filter(|&row| pattern.matches(space.text(row))));
            work += both
                .ones()
                .map(|row| 1 + space.text(row).len() / 64)
                .sum::<usize>();
            composites.push(Candidate::new(rows, Kind::Other, weight, pattern));
            tried.insert(both);
        }
    }
    composites
}

/// `first`, then `second`, if the one ends open and the other starts open.
fn join(first: &Pattern, second: &Pattern) -> Option<Pattern> {
    let (open, lead) = first
        .tokens()
        .split_last()
        .filter(|(last, _)| last.is_anything())?;
    let (start, rest) = second.tokens().split_first()?;
    let after_slash = matches!(lead.last(), Some(Token::Literal(text)) if text.ends_with(b"/"));
    let middle = match start {
        Token::Directories if after_slash => vec![Token::Directories],
        Token::Directories => vec![open.clone(), Token::Literal(b"/".into())],
        _ if start.is_anything() => vec![open.clone()],
        _ => return None,
    };
    Some(Pattern::new([lead, &middle, rest].concat()))
}

/// What two rows have in common, by Generalize: the template that holds both, and each long piece
/// of it, which finds stems that no separator marks.
pub(super) fn between(space: &Space, a: usize, b: usize) -> Vec<Candidate> {
    let literal = |row| Pattern::literal(head(space.text(row)));
    let merged = literal(a).generalize_with(&literal(b), &space.vocabulary);
    // Short shared pieces are mostly chance.
    let is_stem =
        |token: &Token| matches!(token, Token::Literal(text) if characters(text).count() >= 3);
    let mut template: Vec<_> = merged
        .tokens()
        .iter()
        .map(|token| {
            if is_stem(token) {
                token.clone()
            } else {
                Token::ANYTHING
            }
        })
        .collect();
    template.dedup_by(|a, b| a.is_anything() && b.is_anything());

    let stems = template.iter().filter(|token| is_stem(token)).take(4);
    let infixes = stems.map(|stem| Pattern::new([Token::ANYTHING, stem.clone(), Token::ANYTHING]));
    let candidate = |pattern: Pattern| {
        let rows = space.matching(&pattern);
        Candidate::new(rows, Kind::Other, MERGED_WEIGHT, pattern)
    };
    infixes
        .chain([Pattern::new(template.clone())])
        .map(candidate)
        .collect()
}
