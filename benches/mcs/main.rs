//! Times the MCS kernel beside its peers, and checks that all give the same answers.
//!
//! ```text
//! cargo bench --bench mcs [-- FILTER...]    beside `rapidfuzz`, `similar` and `imara-diff`
//! benches/peers/rapidfuzz-cpp [FILTER...]   beside rapidfuzz-cpp and WFA2 too
//! ```
//!
//! A filter picks the workloads whose name contains it; `sweep` picks the sweeps, which are
//! otherwise left out, and `threads` compares two threads with one. Names and paths are read from
//! the tree at `MCS_TREE`, and log lines from the file at `MCS_LOG`. The files to diff come from
//! the Git history at `MCS_HISTORY`, and from the two trees that `MCS_RELEASES` lists.
//!
//! Each contender runs in a process of its own, so that its memory can be measured. It reads a
//! workload, runs it once, and prints a hash of its answers and its growth in KiB. Then for each
//! number that it reads, it prints the nanoseconds that so many runs take. All input is 32-bit
//! little-endian words, and each list starts with its length.

mod contenders;
mod real;
mod synthetic;
#[cfg(feature = "rayon")]
mod threads;
mod workloads;

use std::env;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use coverset::mcs::Kernel;
use workloads::{Task, Workload};

const ROUNDS: usize = 9;
/// How long one contender runs in one round, in nanoseconds.
const TURN: f64 = 2e6;

/// A contender that has read a workload.
struct Process {
    name: String,
    child: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
    answers: u64,
    kib: u64,
    /// The least time of one run so far.
    nanos: f64,
}

impl Process {
    fn start(program: &Path, name: String, way: &str, workload: &Workload) -> io::Result<Self> {
        let mut child = Command::new(program)
            .args([
                "--serve",
                way,
                &format!("{:?}", workload.task),
                &format!("{:?}", workload.symbols),
            ])
            // Otherwise glibc returns memory after some calls, and page faults blur both sides.
            .env("MALLOC_MMAP_THRESHOLD_", "33554432")
            .env("MALLOC_TRIM_THRESHOLD_", "1073741824")
            // The peers have one thread.
            .env("RAYON_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = BufWriter::new(child.stdin.take().expect("piped"));
        let output = BufReader::new(child.stdout.take().expect("piped"));
        let mut process = Self {
            name,
            child,
            input,
            output,
            answers: 0,
            kib: 0,
            nanos: f64::MAX,
        };
        for side in [&workload.a, &workload.b] {
            process.send(&[side.len() as u32])?;
            for sequence in side {
                process.send(&[sequence.len() as u32])?;
                process.send(sequence)?;
            }
        }
        (process.answers, process.kib) = (process.receive()?, process.receive()?);
        Ok(process)
    }

    fn send(&mut self, words: &[u32]) -> io::Result<()> {
        words
            .iter()
            .try_for_each(|word| self.input.write_all(&word.to_le_bytes()))
    }

    fn receive(&mut self) -> io::Result<u64> {
        self.input.flush()?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        line.trim().parse().map_err(io::Error::other)
    }

    fn take_turn(&mut self) -> io::Result<()> {
        let runs = (TURN / self.nanos).max(1.0) as u32;
        self.send(&[runs])?;
        self.nanos = self.nanos.min(self.receive()? as f64 / f64::from(runs));
        Ok(())
    }

    fn stop(mut self) -> io::Result<()> {
        drop(self.input);
        self.child.wait().map(drop)
    }
}

/// The peers that can do `workload`, with each way that a caller might use them.
fn start_peers(workload: &Workload) -> io::Result<Vec<Process>> {
    let mut ways = match workload.task {
        Task::Length | Task::Align | Task::Leftmost => vec!["plain", "doubling"],
        Task::Cutoff => vec!["plain"],
        Task::Plain => vec!["cached"],
        Task::Prepared | Task::Nearest => vec!["cached", "lanes", "lanes by 96", "lanes by 384"],
        // Small buckets let it skip the pairs above the diagonal.
        Task::AllPairs => vec!["cached", "lanes by 96", "lanes by 192", "lanes by 384"],
        Task::Prepare => vec!["lanes"],
        Task::Diff => vec![],
    };
    ways.extend(workload.suits_wfa2().then_some("WFA2"));
    let drivers = env::var_os("MCS_DRIVERS");
    let drivers: Vec<PathBuf> = drivers.iter().flat_map(env::split_paths).collect();
    let mut peers = Vec::new();
    for driver in &drivers {
        for way in &ways {
            let way = &match workload.name.contains("unordered") && way.starts_with("lanes") {
                true => format!("{way} unordered"),
                false => way.to_string(),
            };
            let name = format!("{} {way}", driver.file_name().unwrap_or_default().display());
            peers.push(Process::start(driver, name, way, workload)?);
        }
    }
    let crates: &[&str] = match workload.task {
        Task::Diff => &["similar", "imara-diff"],
        Task::Align | Task::Leftmost if workload.suits_myers() => &["similar"],
        // The `rapidfuzz` crate gives wrong answers under some cutoffs.
        Task::Align | Task::Leftmost | Task::Cutoff | Task::Prepare => &[],
        _ => &["rapidfuzz"],
    };
    for name in crates {
        peers.push(Process::start(
            &env::current_exe()?,
            format!("{name} crate"),
            name,
            workload,
        )?);
    }
    Ok(peers)
}

/// Prints one row, and returns the speed-up at each level if there is a peer.
fn race(workload: &Workload, levels: &[String]) -> io::Result<Option<Vec<f64>>> {
    let this = env::current_exe()?;
    let ours = levels
        .iter()
        .map(|level| Process::start(&this, level.clone(), level, workload));
    let mut ours = ours.collect::<io::Result<Vec<_>>>()?;
    let mut peers = start_peers(workload)?;
    for process in ours.iter().chain(&peers) {
        // Even in its minimal mode, it sets frequent lines aside. A diff's answer is the lines kept.
        if process.name.starts_with("imara-diff") && process.answers < ours[0].answers {
            eprintln!(
                "imara-diff keeps {} of {} lines",
                process.answers, ours[0].answers
            );
            continue;
        }
        assert_eq!(
            process.answers, ours[0].answers,
            "{}: {} disagrees",
            workload.name, process.name
        );
    }

    for round in 0..ROUNDS {
        let best = peers.iter().map(|peer| peer.nanos).fold(f64::MAX, f64::min);
        // A peer that is far behind is not timed again.
        let hopeful = peers.iter_mut().filter(|peer| {
            round == 0
                || peer.nanos
                    < if round < 3 {
                        (2.0 * best).max(TURN)
                    } else {
                        1.5 * best
                    }
        });
        ours.iter_mut()
            .chain(hopeful)
            .try_for_each(Process::take_turn)?;
    }
    peers.sort_by(|x, y| x.nanos.total_cmp(&y.nanos));

    let time = |process: &Process| show_time(process.nanos / workload.units() as f64);
    let best = peers.first();
    let krate = peers.iter().find(|peer| peer.name.ends_with("crate"));
    let ratios = best.map(|best| Vec::from_iter(ours.iter().map(|ours| best.nanos / ours.nanos)));
    print!(
        "| {} | {} ",
        workload.name,
        krate.map(time).unwrap_or_default()
    );
    print!(
        "| {} ",
        best.map(|best| format!("{} ({})", time(best), best.name))
            .unwrap_or_default()
    );
    for (index, process) in ours.iter().enumerate() {
        let ratio = ratios
            .as_ref()
            .map(|ratios| format!(", **{:.2}x**", ratios[index]));
        print!("| {}{} ", time(process), ratio.unwrap_or_default());
    }
    if workload.task == Task::Align && workload.units() == 1 {
        let sizes = best
            .into_iter()
            .chain(&ours)
            .map(|process| process.kib.to_string());
        print!("| {} ", Vec::from_iter(sizes).join(" / "));
    }
    println!("|");
    ours.into_iter().chain(peers).try_for_each(Process::stop)?;
    Ok(ratios)
}

fn show_time(nanos: f64) -> String {
    let (value, unit) = match nanos {
        ..1e3 => (nanos, "ns"),
        ..1e6 => (nanos / 1e3, "µs"),
        _ => (nanos / 1e6, "ms"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [flag, way, task, symbols] = &args[..]
        && flag == "--serve"
    {
        return contenders::serve(way, task, symbols);
    }

    #[cfg(feature = "rayon")]
    if args == ["threads"] {
        threads::compare();
        return Ok(());
    }

    let mut levels: Vec<String> = Kernel::all().iter().map(Kernel::to_string).collect();
    levels.truncate(
        levels
            .iter()
            .position(|level| level == "Avx2")
            .map_or(1, |avx2| avx2 + 1),
    );
    println!(
        "| Workload | Rust peer | Fastest peer | {} | KiB, in that order |",
        levels.join(" | ")
    );
    println!("|---|---|---|{}---|", "---|".repeat(levels.len()));

    let is_wanted = |name: &str| match &args[..] {
        [] => !name.starts_with("sweep"),
        filters => filters.iter().any(|filter| {
            name.contains(filter) && name.starts_with("sweep") == filter.starts_with("sweep")
        }),
    };
    let mut rows = Vec::new();
    for workload in workloads::all(args.iter().any(|filter| filter.starts_with("sweep")))
        .iter()
        .filter(|workload| is_wanted(&workload.name))
    {
        rows.extend(race(workload, &levels)?);
    }
    println!();
    for (index, level) in levels.iter().enumerate().filter(|_| !rows.is_empty()) {
        let mut ratios = Vec::from_iter(rows.iter().map(|ratios| ratios[index]));
        ratios.sort_by(f64::total_cmp);
        let count = ratios.len();
        println!(
            "{level}: median {:.2}x, worst {:.2}x, and {} of {count} rows under 2x",
            ratios[(count - 1) / 2].midpoint(ratios[count / 2]),
            ratios[0],
            ratios.partition_point(|&ratio| ratio < 2.0),
        );
    }
    Ok(())
}
