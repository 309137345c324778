//! Random theories and concepts, with a notion of coverage that owes nothing to the library.

use std::ops::RangeInclusive;

use coverset::apt::Theory;
use coverset::taxonomy::Taxonomy;
use fastrand::Rng;

/// A value, then each class above it.
pub(crate) type Row = Vec<String>;

/// The rows of a tree of even depth. Each name begins with that of its parent.
pub(crate) fn random_tree(
    rng: &mut Rng,
    depth: usize,
    children: RangeInclusive<usize>,
) -> Vec<Row> {
    let mut rows = vec![vec!["n".to_owned()]];
    for _ in 0..depth {
        let grow = |row: &Row| {
            let child = |index| [&[format!("{}{index}", row[0])], &row[..]].concat();
            (0..rng.usize(children.clone()))
                .map(child)
                .collect::<Vec<_>>()
        };
        rows = rows.iter().flat_map(grow).collect();
    }
    rows
}

/// A theory whose variables are called `v0`, `v1` and so on.
pub(crate) fn theory(trees: &[Vec<Row>]) -> Theory {
    let taxonomies = trees.iter().map(|rows| Taxonomy::from_rows(rows).unwrap());
    Theory::new((0..).map(|index| format!("v{index}")).zip(taxonomies)).unwrap()
}

/// Every combination of one row from each tree.
pub(crate) fn product(trees: &[Vec<Row>]) -> Vec<Vec<&Row>> {
    trees.iter().fold(vec![Vec::new()], |examples, rows| {
        let longer = |example| rows.iter().map(move |row| [example, &[row][..]].concat());
        examples
            .iter()
            .map(Vec::as_slice)
            .flat_map(longer)
            .collect()
    })
}

pub(crate) fn values<'a>(example: &[&'a Row]) -> Vec<&'a str> {
    example.iter().map(|row| row[0].as_str()).collect()
}

/// How many levels to climb from each value of `seed`, each level being equally likely.
pub(crate) fn random_levels(rng: &mut Rng, seed: &[&Row]) -> Vec<usize> {
    seed.iter().map(|row| rng.usize(..row.len())).collect()
}

/// Whether each value of `example` is under the class that many `levels` above that of `seed`.
pub(crate) fn is_under(example: &[&Row], seed: &[&Row], levels: &[usize]) -> bool {
    (0..seed.len()).all(|v| example[v].contains(&seed[v][levels[v]]))
}
