//! Every operation, path and SIMD level against the textbook table. The fuzz target shares these.

use std::hash::Hash;

use coverset::mcs::{self, Collection, Edit, Kernel, Neighbor, Path, Run, Symbol};

type Pairs = Vec<(usize, usize)>;

/// The pairs of a longest common subsequence, each as early as possible in `a`, then in `b`.
fn leftmost<T: Eq>(a: &[T], b: &[T]) -> Pairs {
    // `table[i][j]` is the length for `a[i..]` and `b[j..]`.
    let mut table = vec![vec![0_u16; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        let [row, below] = table.get_disjoint_mut([i, i + 1]).unwrap();
        for j in (0..b.len()).rev() {
            row[j] = if a[i] == b[j] {
                below[j + 1] + 1
            } else {
                below[j].max(row[j + 1])
            };
        }
    }
    let (mut pairs, mut from) = (Vec::new(), 0);
    for i in 0..a.len() {
        let is_optimal = |&j: &usize| a[i] == b[j] && table[i + 1][j + 1] + 1 == table[i][from];
        if let Some(j) = (from..b.len()).find(is_optimal) {
            pairs.push((i, j));
            from = j + 1;
        }
    }
    pairs
}

/// The pairs in `runs`, which must be in order, as long as they can be, and shared by `a` and `b`.
pub(crate) fn pairs<T: Eq>(runs: &[Run], a: &[T], b: &[T]) -> Pairs {
    for run in runs {
        assert!(
            run.len > 0 && a[run.a..][..run.len] == b[run.b..][..run.len],
            "{run:?}"
        );
    }
    for (run, next) in runs.iter().zip(runs.iter().skip(1)) {
        let end = (run.a + run.len, run.b + run.len);
        assert!(
            end.0 <= next.a && end.1 <= next.b && end != (next.a, next.b),
            "{run:?} {next:?}"
        );
    }
    runs.iter()
        .flat_map(|run| (run.a..).zip(run.b..).take(run.len))
        .collect()
}

/// How many items `edits` keep. They must turn `a` into `b`, in the form that `diff` promises.
pub(crate) fn kept<T: Eq>(edits: &[Edit], a: &[T], b: &[T]) -> usize {
    let (mut done, mut kept, mut kinds) = ((0, 0), 0, String::new());
    for edit in edits.iter().cloned() {
        let (kind, old, new) = match edit {
            Edit::Keep { old, new } => ('=', old, new),
            Edit::Delete(old) => ('-', old, done.1..done.1),
            Edit::Insert(new) => ('+', done.0..done.0, new),
        };
        assert!(
            (old.start, new.start) == done && old.len() + new.len() > 0,
            "{edits:?}"
        );
        done = (old.end, new.end);
        kinds.push(kind);
        if kind == '=' {
            kept += old.len();
            assert!(a[old] == b[new], "{edits:?}");
        }
    }
    assert_eq!(done, (a.len(), b.len()));
    assert!(
        !["==", "--", "++", "+-"]
            .iter()
            .any(|pair| kinds.contains(pair)),
        "{kinds}"
    );
    kept
}

fn ratio(length: usize, total: usize) -> f64 {
    if total == 0 {
        1.0
    } else {
        (2 * length) as f64 / total as f64
    }
}

/// Cutoffs on both sides of `length`, with what each must give.
fn cutoffs(length: usize) -> [(usize, Option<usize>); 5] {
    [0, length / 2, length, length + 1, usize::MAX]
        .map(|least| (least, (length >= least).then_some(length)))
}

/// Checks one pair, and returns its length.
pub(crate) fn pair<T: Symbol + Hash>(a: &[T], b: &[T]) -> usize {
    let expected = leftmost(a, b);
    let aligned = mcs::align(a, b);
    assert_eq!(pairs(&aligned, a, b).len(), expected.len());
    assert_eq!(pairs(&mcs::align_leftmost(a, b), a, b), expected);
    assert_eq!(mcs::length(a, b), expected.len());
    assert_eq!(mcs::ratio(a, b), ratio(expected.len(), a.len() + b.len()));
    let edits = mcs::diff(a, b);
    assert_eq!(kept(&edits, a, b), expected.len());
    for (least, length) in cutoffs(expected.len()) {
        assert_eq!(mcs::length_at_least(a, b, least), length, "{least}");
    }
    let [a_reversed, b_reversed] =
        [a, b].map(|side| side.iter().rev().copied().collect::<Vec<_>>());

    for kernel in Kernel::all() {
        assert_eq!(kernel.length(a, b), expected.len(), "{kernel}");
        assert_eq!(kernel.align(a, b), aligned, "{kernel}");
        assert_eq!(kernel.diff(a, b), edits, "{kernel}");
        assert_eq!(
            pairs(&kernel.align_leftmost(a, b), a, b),
            expected,
            "{kernel}"
        );
        for (least, length) in cutoffs(expected.len()) {
            assert_eq!(
                kernel.length_at_least(a, b, least),
                length,
                "{kernel} {least}"
            );
            for path in [Path::Blocks, Path::Strips] {
                let in_band = kernel.length_by(path, a, b, least);
                assert_eq!(in_band, length, "{kernel} {path:?} {least}");
            }
        }
        for path in [Path::Blocks, Path::Greedy, Path::Strips, Path::Splits] {
            let is_slow = a.len() + b.len() - 2 * expected.len() > 1000;
            if matches!(path, Path::Greedy) && is_slow {
                continue;
            }
            assert_eq!(
                kernel.length_by(path, a, b, 0),
                Some(expected.len()),
                "{kernel} {path:?}"
            );
            let mut runs = kernel.align_by(path, &a_reversed, &b_reversed);
            for run in &mut runs {
                (run.a, run.b) = (a.len() - run.a - run.len, b.len() - run.b - run.len);
            }
            assert_eq!(pairs(&runs, a, b), expected, "{kernel} {path:?}");
        }
    }
    expected.len()
}

/// Checks that strings are compared by character, and that their runs count bytes.
pub(crate) fn strings(a: &str, b: &str) {
    let [a_chars, b_chars] = [a, b].map(|text| text.char_indices().unzip::<_, _, Vec<_>, Vec<_>>());
    let expected = leftmost(&a_chars.1, &b_chars.1);
    let expected_bytes: Pairs = (expected.iter())
        .flat_map(|&(i, j)| {
            (a_chars.0[i]..)
                .zip(b_chars.0[j]..)
                .take(a_chars.1[i].len_utf8())
        })
        .collect();
    assert_eq!(
        mcs::ratio(a, b),
        ratio(expected.len(), a_chars.1.len() + b_chars.1.len())
    );

    for kernel in Kernel::all() {
        for (least, length) in cutoffs(expected.len()) {
            assert_eq!(
                kernel.length_at_least(a, b, least),
                length,
                "{kernel} {least}"
            );
        }
        let runs = kernel.align_leftmost(a, b);
        assert_eq!(
            pairs(&runs, a.as_bytes(), b.as_bytes()),
            expected_bytes,
            "{kernel}"
        );

        let runs = kernel.align(a, b);
        pairs(&runs, a.as_bytes(), b.as_bytes());
        let shared = runs.iter().flat_map(|run| a[run.a..][..run.len].chars());
        assert_eq!(shared.count(), expected.len(), "{kernel}");

        let (items, lengths) = ([b; 12], [expected.len(); 12]);
        assert_eq!(kernel.lengths(a, items.into_iter()), lengths, "{kernel}");
        assert_eq!(kernel.collection(items).lengths(a), lengths, "{kernel}");
    }
}

/// Checks one query against many items, plain and prepared.
pub(crate) fn batch<T: Symbol>(query: &[T], items: &[Vec<T>], count: usize, max_distance: usize) {
    let lengths: Vec<usize> = items
        .iter()
        .map(|item| leftmost(query, item).len())
        .collect();
    let all: Vec<Neighbor> = (lengths.iter().enumerate())
        .map(|(index, &length)| {
            let distance = query.len() + items[index].len() - 2 * length;
            Neighbor {
                index,
                length,
                distance,
            }
        })
        .collect();
    let ratio =
        |neighbor: &Neighbor| ratio(neighbor.length, query.len() + items[neighbor.index].len());
    assert!(
        all.iter()
            .all(|neighbor| neighbor.ratio() == ratio(neighbor))
    );
    // A cutoff that some item meets exactly.
    let min_ratio = all.get(max_distance).map_or(0.0, ratio);
    let mut by_ratio = Vec::from_iter(
        all.iter()
            .copied()
            .filter(|neighbor| ratio(neighbor) >= min_ratio),
    );
    by_ratio.sort_by(|x, y| ratio(y).total_cmp(&ratio(x)));
    by_ratio.truncate(count);
    let mut nearest = all;
    nearest.retain(|neighbor| neighbor.distance <= max_distance);
    nearest.sort_by_key(|neighbor| neighbor.distance);
    nearest.truncate(count);
    assert_eq!(mcs::lengths(query, items), lengths);
    assert_eq!(Collection::new(items).lengths(query), lengths);

    // With the query among the items, its row of all pairs is known too.
    let (before, after) = items.split_at(items.len() / 2);
    let query_inside = [before, &[query.to_vec()], after].concat();

    for kernel in Kernel::all() {
        assert_eq!(
            kernel.lengths(query, items.iter().map(Vec::as_slice)),
            lengths,
            "{kernel}"
        );
        let collection = kernel.collection(items);
        assert_eq!(collection.lengths(query), lengths, "{kernel}");
        assert_eq!(
            collection.nearest(query, count, max_distance),
            nearest,
            "{kernel}"
        );
        assert_eq!(
            collection.nearest_by_ratio(query, count, min_ratio),
            by_ratio,
            "{kernel}"
        );

        let rows: Vec<_> = kernel.collection(&query_inside).all_pairs().collect();
        let column = rows[before.len() + 1..]
            .iter()
            .map(|row| &row[before.len()]);
        assert!(
            rows[before.len()].iter().chain(column).eq(&lengths),
            "{kernel}"
        );
    }
}
