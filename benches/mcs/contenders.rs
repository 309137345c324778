//! This crate and its Rust peers, each as a process that serves one workload.

use std::borrow::Borrow;
use std::fs;
use std::hash::Hash;
use std::hint::black_box;
use std::io::{self, Read};
use std::time::Instant;

use coverset::mcs::{self, Edit, Kernel, Run, Sequence};
use imara_diff::{Diff, InternedInput};
use rapidfuzz::distance::{indel, lcs_seq};
use similar::{Algorithm, DiffOp};

/// The cutoff of the `Nearest` task. The C++ driver has the same.
const MAX_DISTANCE: usize = 4;

/// Takes answers, and hashes them if they are to be checked.
struct Answers(Option<u64>);

impl Answers {
    fn take(&mut self, answers: &[usize]) {
        black_box(answers);
        if let Some(hash) = &mut self.0 {
            for &answer in answers {
                *hash = hash.wrapping_mul(1_000_003).wrapping_add(answer as u64);
            }
        }
    }
}

/// One run of a workload.
type Job<'a> = Box<dyn Fn(&mut Answers) + 'a>;

fn each<'a, S>(items: &'a [S], run: impl Fn(&S, &mut Answers) + 'a) -> Job<'a> {
    Box::new(move |answers| items.iter().for_each(|item| run(item, answers)))
}

fn each_pair<'a, S>(a: &'a [S], b: &'a [S], length: impl Fn(&S, &S) -> usize + 'a) -> Job<'a> {
    Box::new(move |answers| {
        a.iter()
            .zip(b)
            .for_each(|(a, b)| answers.take(&[length(a, b)]))
    })
}

/// `count` turns runs into symbols, and only when the answers are checked.
fn each_alignment<'a, S: Sequence>(
    a: &'a [S],
    b: &'a [S],
    count: fn(&S, &Run) -> usize,
    align: impl Fn(&S::Slice, &S::Slice) -> Vec<Run> + 'a,
) -> Job<'a> {
    Box::new(move |answers| {
        for (a, b) in a.iter().zip(b) {
            let runs = align(a.contents(), b.contents());
            black_box(&runs[..]);
            if answers.0.is_some() {
                answers.take(&[runs.iter().map(|run| count(a, run)).sum()]);
            }
        }
    })
}

fn ours<'a, S: Sequence>(
    kernel: Kernel,
    task: &str,
    (a, b): (&'a [S], &'a [S]),
    count: fn(&S, &Run) -> usize,
) -> Job<'a> {
    match task {
        // At the best level, the shortest calls pay for detecting it as a user's do.
        "Length" if kernel.to_string() == Kernel::best().to_string() => {
            each_pair(a, b, mcs::length)
        }
        "Length" => each_pair(a, b, move |a, b| kernel.length(a.contents(), b.contents())),
        "Cutoff" => each_pair(a, b, move |a, b| {
            let (a, b) = (a.contents(), b.contents());
            let least = size_of_val(a).min(size_of_val(b)) * 9 / 10;
            kernel.length_at_least(a, b, least).unwrap_or(0)
        }),
        "Align" => each_alignment(a, b, count, move |a, b| kernel.align(a, b)),
        "Leftmost" => each_alignment(a, b, count, move |a, b| kernel.align_leftmost(a, b)),
        "Plain" => each(a, move |query, answers| {
            answers.take(&kernel.lengths(query.contents(), b.iter().map(S::contents)));
        }),
        "Prepare" => {
            Box::new(move |answers| answers.take(&[black_box(kernel.collection(b)).len()]))
        }
        _ => {
            let items = kernel.collection(b);
            match task {
                "Prepared" => each(a, move |query, answers| answers.take(&items.lengths(query))),
                "Nearest" => each(a, move |query, answers| {
                    answers.take(&[items.nearest(query, usize::MAX, MAX_DISTANCE).len()]);
                }),
                _ => Box::new(move |answers| items.all_pairs().for_each(|row| answers.take(&row))),
            }
        }
    }
}

fn rapidfuzz<'a, S, I>(
    task: &str,
    (a, b): (&'a [S], &'a [S]),
    symbols: impl Fn(&'a S) -> I + 'a,
) -> Job<'a>
where
    I: DoubleEndedIterator<Item: rapidfuzz::HashableChar + Copy + Eq> + Clone,
{
    let is_triangle = task == "AllPairs";
    match task {
        "Length" => Box::new(move |answers| {
            for (a, b) in a.iter().zip(b) {
                answers.take(&[lcs_seq::similarity(symbols(a), symbols(b))]);
            }
        }),
        "Nearest" => Box::new(move |answers| {
            let cutoff = indel::Args::default().score_cutoff(MAX_DISTANCE);
            for query in a.iter().map(&symbols).map(indel::BatchComparator::new) {
                let near = b
                    .iter()
                    .filter_map(|item| query.distance_with_args(symbols(item), &cutoff));
                answers.take(&[near.count()]);
            }
        }),
        _ => Box::new(move |answers| {
            for (index, query) in a
                .iter()
                .map(&symbols)
                .map(lcs_seq::BatchComparator::new)
                .enumerate()
            {
                let items = if is_triangle { &b[..index] } else { b };
                answers.take(&Vec::from_iter(
                    items.iter().map(|item| query.similarity(symbols(item))),
                ));
            }
        }),
    }
}

/// The default algorithm of `similar` is not exact, so this asks for the one that is.
fn similar<T: Hash + Ord>(a: impl Borrow<[T]>, b: impl Borrow<[T]>) -> usize {
    let edits = similar::capture_diff_slices(Algorithm::RawMyers, a.borrow(), b.borrow());
    let equal = edits
        .iter()
        .filter(|edit| matches!(edit, DiffOp::Equal { .. }));
    equal.map(|edit| edit.old_range().len()).sum()
}

/// Gives how many lines a diff keeps.
type Differ = Box<dyn Fn(&[&str], &[&str]) -> usize>;

fn differ(way: &str) -> Differ {
    match way {
        "similar" => Box::new(|a, b| similar::<&str>(a, b)),
        "imara-diff" => Box::new(|a, b| {
            let mut input = InternedInput::default();
            input.reserve(a.len() as u32, b.len() as u32);
            input.update_before(a.iter().copied());
            input.update_after(b.iter().copied());
            let diff = Diff::compute(imara_diff::Algorithm::MyersMinimal, &input);
            a.len() - diff.hunks().map(|hunk| hunk.before.len()).sum::<usize>()
        }),
        _ => {
            let kernel = level(way);
            let kept = |edit| match edit {
                Edit::Keep { old, .. } => old.len(),
                _ => 0,
            };
            Box::new(move |a, b| kernel.diff(a, b).into_iter().map(kept).sum())
        }
    }
}

fn read_word() -> io::Result<u32> {
    let mut bytes = [0; 4];
    io::stdin().read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

fn read_list<T>(read: impl Fn() -> io::Result<T>) -> io::Result<Vec<T>> {
    let len = read_word()? as usize;
    let mut list = Vec::with_capacity(len);
    for _ in 0..len {
        list.push(read()?);
    }
    Ok(list)
}

/// The most memory that this process has held, in KiB, or 0 if the system does not say.
fn peak_kib() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    words.nth(1).and_then(|kib| kib.parse().ok()).unwrap_or(0)
}

fn obey(job: &Job<'_>) -> io::Result<()> {
    let (before, mut checked) = (peak_kib(), Answers(Some(0)));
    job(&mut checked);
    println!(
        "{}\n{}",
        checked.0.unwrap_or(0),
        peak_kib().saturating_sub(before)
    );
    while let Ok(runs) = read_word() {
        let start = Instant::now();
        (0..runs).for_each(|_| job(&mut Answers(None)));
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}

fn level(name: &str) -> Kernel {
    Kernel::all()
        .into_iter()
        .find(|kernel| kernel.to_string() == name)
        .expect("a known level")
}

fn serve_slices<T>(way: &str, task: &str, symbol: fn(u32) -> T) -> io::Result<()>
where
    T: mcs::Symbol + rapidfuzz::HashableChar + Hash + Ord,
{
    let read_side = || read_list(|| read_list(|| read_word().map(symbol)));
    let (a, b) = (&read_side()?[..], &read_side()?[..]);
    obey(&match way {
        "rapidfuzz" => rapidfuzz(task, (a, b), |symbols| symbols.iter().copied()),
        "similar" => each_pair(a, b, |a, b| similar::<T>(&a[..], &b[..])),
        _ => ours(level(way), task, (a, b), |_, run| run.len),
    })
}

fn serve_strings(way: &str, task: &str) -> io::Result<()> {
    let read_string = || {
        Ok(read_list(read_word)?
            .into_iter()
            .filter_map(char::from_u32)
            .collect())
    };
    let (a, b): (&[String], &[String]) = (&read_list(read_string)?, &read_list(read_string)?);
    if task == "Diff" {
        let [a, b] = [a, b]
            .map(|files| Vec::from_iter(files.iter().map(|file| Vec::from_iter(file.lines()))));
        let kept = differ(way);
        let total = || a.iter().zip(&b).map(|(a, b)| kept(a, b)).sum();
        return obey(&(Box::new(|answers: &mut Answers| answers.take(&[total()])) as Job<'_>));
    }
    obey(&match way {
        "rapidfuzz" => rapidfuzz(task, (a, b), |text| text.chars()),
        "similar" => each_pair(a, b, |a, b| {
            similar::<char>(Vec::from_iter(a.chars()), Vec::from_iter(b.chars()))
        }),
        _ => ours(level(way), task, (a, b), |a, run| {
            a[run.a..][..run.len].chars().count()
        }),
    })
}

/// Serves `task` as the peer or SIMD level named `way`.
pub(crate) fn serve(way: &str, task: &str, symbols: &str) -> io::Result<()> {
    match symbols {
        "Bytes" => serve_slices(way, task, |word| word as u8),
        "Wide" => serve_slices(way, task, |word| word),
        _ => serve_strings(way, task),
    }
}
