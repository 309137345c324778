//! Questions to learn a random conjunction, beside candidate elimination.

use coverset::apt::{Apt, Example};
use fastrand::Rng;

use crate::real;
use crate::world::{Row, is_under, product, random_levels, random_tree, theory, values};

const RUNS: u32 = 1000;

pub(crate) fn report() {
    println!(
        "| Theory | Slots | Examples | 1 rule | 3 rules | Any number | CE | 1 rule / CE | Floor |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (slots, depth) in [(2, 3), (3, 3), (5, 2)] {
        print_row(&format!("random, depth {depth}"), slots, |rng| {
            let trees: Vec<_> = (0..slots).map(|_| random_tree(rng, depth, 2..=3)).collect();
            run(rng, &trees, product(&trees), false)
        });
    }
    if let Some(directory) = std::env::var_os("COVERSET_TAXONOMIES") {
        for data in real::read(directory.as_ref()) {
            let pool = data.pool();
            print_row(data.name, data.trees.len(), |rng| {
                run(rng, &data.trees, pool.clone(), true)
            });
        }
    }
    println!();
}

fn print_row(name: &str, slots: usize, mut run: impl FnMut(&mut Rng) -> [f64; 6]) {
    let (mut rng, mut means) = (Rng::with_seed(1992), [0.0; 6]);
    for _ in 0..RUNS {
        for (mean, value) in means.iter_mut().zip(run(&mut rng)) {
            *mean += value / f64::from(RUNS);
        }
    }
    let [examples, one, three, any, peer, floor] = means;
    println!(
        "| {name} | {slots} | {examples:.0} | {one:.2} | {three:.2} | {any:.2} | {peer:.2} | {:.2} | {floor:.2} |",
        one / peer
    );
}

/// The figures of one row for one random seed and concept.
fn run(rng: &mut Rng, trees: &[Vec<Row>], mut pool: Vec<Vec<&Row>>, is_real: bool) -> [f64; 6] {
    let seed = pool[rng.usize(..pool.len())].clone();
    let levels = random_levels(rng, &seed);
    let belongs = |example: &[&Row]| is_under(example, &seed, &levels);
    let mut oracle = |example: &Example| {
        let rows = trees.iter().zip(example);
        let rows = rows.filter_map(|(rows, value)| rows.iter().find(|row| row[0] == *value));
        belongs(&rows.collect::<Vec<_>>())
    };

    let mut apt = Apt::new(theory(trees), values(&seed)).unwrap();
    if is_real {
        apt.set_pool(pool.iter().map(|e| values(e))).unwrap();
    }
    // A higher limit asks the same questions first, so one learner gives all three counts.
    let [one, three, any] = [1, 3, usize::MAX].map(|max_rules| {
        apt.set_max_rules(max_rules).unwrap();
        apt.run(&mut oracle).unwrap();
        apt.answers().len() - 1
    });
    let [rule] = &apt.rules()[..] else {
        panic!("a conjunction is one rule");
    };
    assert!(
        pool.iter()
            .all(|e| rule.covers(values(e)) == Ok(belongs(e)))
    );

    rng.shuffle(&mut pool);
    let cells: Vec<_> = pool.iter().map(|example| cell(example, &seed)).collect();
    let peer = candidate_elimination(&cells, &levels);
    let [examples, one, three, any, peer] = [pool.len(), one, three, any, peer].map(|n| n as f64);
    [
        examples,
        one,
        three,
        any,
        peer,
        surprise(&cells, &seed, &levels),
    ]
}

/// How many levels each value of `seed` must climb to take in `example`.
fn cell(example: &[&Row], seed: &[&Row]) -> Vec<usize> {
    let level = |(row, above): (&&Row, &&Row)| above.iter().position(|class| row.contains(class));
    example.iter().zip(seed).filter_map(level).collect()
}

fn is_within(cell: &[usize], levels: &[usize]) -> bool {
    cell.iter().zip(levels).all(|(level, top)| level <= top)
}

fn join(a: &[usize], b: &[usize]) -> Vec<usize> {
    a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect()
}

/// Mitchell's algorithm, which reads the pool in order and asks only what it cannot decide.
fn candidate_elimination(cells: &[Vec<usize>], target: &[usize]) -> usize {
    let (mut lower, mut negatives, mut questions) = (vec![0; target.len()], Vec::<&[_]>::new(), 0);
    for cell in cells {
        let wider = join(&lower, cell);
        if wider != lower && !negatives.iter().any(|no| is_within(no, &wider)) {
            questions += 1;
            if is_within(cell, target) {
                lower = wider;
            } else {
                negatives.push(cell);
            }
        }
    }
    assert!(
        cells
            .iter()
            .all(|c| is_within(c, &lower) == is_within(c, target))
    );
    questions
}

/// The bits of information in the concept. No learner can average fewer yes/no questions.
fn surprise(cells: &[Vec<usize>], seed: &[&Row], target: &[usize]) -> f64 {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    let choices: usize = seed.iter().map(|row| row.len()).product();
    let alike = (0..choices).filter(|&(mut choice)| {
        let mut next_level = |row: &&Row| {
            let level = choice % row.len();
            choice /= row.len();
            level
        };
        let levels: Vec<_> = seed.iter().map(&mut next_level).collect();
        cells
            .iter()
            .all(|c| is_within(c, &levels) == is_within(c, target))
    });
    (choices as f64 / alike.count() as f64).log2()
}
