//! The `coverset` command on a million lines: `filter` beside ripgrep with the exported regex, and
//! `pick` beside the library in this process. All must write the same bytes.
//!
//! `cargo bench --features cli --bench filter` needs `rg`, and prints tables of milliseconds.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use coverset::concept::{Dialect, Framing};
use coverset::{Answer, Concept, Learner};

const LINES: usize = 1_000_000;
const FILTER_ROUNDS: usize = 9;
const PICK_ROUNDS: usize = 3;

struct Workload {
    /// The start of the names of the corpus pools that the lines are drawn from.
    pools: &'static str,
    rules: &'static [&'static str],
    /// What `pick` is to find: a rule that the shell's `case` reads alike.
    target: &'static str,
}

const WORKLOADS: [Workload; 2] = [
    Workload {
        pools: "paths",
        rules: &[
            "*.py",
            "*.c or *.h",
            "*.c or *.h, except */contrib/*",
            "*/tests/*",
            "77*",
            "*<anycase:readme>*",
            "*_<digit+>.<lower+>",
            "base name: test_*",
        ],
        target: "*.py",
    },
    Workload {
        pools: "logs",
        rules: &[
            "*DHCPOFFER*",
            "*opendir* or *closedir*",
            "*dhcpd*, except *balanc*",
            "*LOG:*duration*SELECT*",
            r#""* size <digit+>""#,
            "*segfault*",
            "field 5: upload",
        ],
        target: "*DHCP*",
    },
];

/// The files of one workload.
struct Scratch {
    list: PathBuf,
    rule: PathBuf,
    output: PathBuf,
}

fn main() {
    let directory = tempfile::tempdir().unwrap();
    let [list, rule, output] = ["list", "rule", "output"].map(|name| directory.path().join(name));
    let scratch = Scratch { list, rule, output };
    for workload in &WORKLOADS {
        let list = draw_lines(workload.pools);
        fs::write(&scratch.list, &list).unwrap();
        println!(
            "\n{LINES} lines of {}, {} MB\n",
            workload.pools,
            list.len() / 1_000_000
        );
        println!("| Rule | Selected | `filter` | `rg <FILE` | Ratio | `rg FILE` | Ratio |");
        println!("|---|--:|--:|--:|--:|--:|--:|");
        for rule in workload.rules {
            scratch.time_filter(rule);
        }
        println!("\n| Target | Selected | `pick` | Library | Ratio |\n|---|--:|--:|--:|--:|");
        scratch.time_pick(workload.target, &list);
    }
}

/// Real lines drawn at random, each after its own number so that no two are alike.
fn draw_lines(pools: &str) -> String {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/corpus/open/pools");
    let mut files: Vec<_> = fs::read_dir(corpus)
        .unwrap()
        .map(|entry| entry.unwrap())
        .collect();
    files.retain(|file| file.file_name().to_string_lossy().starts_with(pools));
    files.sort_by_key(|file| file.file_name());
    let text: String = files
        .iter()
        .map(|file| fs::read_to_string(file.path()).unwrap())
        .collect();
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();

    let separator = if pools == "paths" { '/' } else { ' ' };
    let mut rng = fastrand::Rng::with_seed(1);
    (0..LINES)
        .map(|n| format!("{n}{separator}{}\n", lines[rng.usize(..lines.len())]))
        .collect()
}

impl Scratch {
    fn time_filter(&self, rule: &str) {
        let concept: Concept = rule.parse().unwrap();
        fs::write(&self.rule, serde_json::to_string(&concept).unwrap()).unwrap();
        let regexes = concept.to_regex(Dialect::Rust).unwrap();
        let ripgrep = |regex: &str| {
            let mut command = Command::new("rg");
            command.args(["--no-config", "--no-line-number", "--regexp", regex]);
            command
        };
        let search = |first: &mut Command, out| match &regexes.exclude {
            None => finish(first, out),
            Some(exclude) => {
                let mut first = first.stdout(Stdio::piped()).spawn().unwrap();
                finish(
                    ripgrep(exclude)
                        .arg("-v")
                        .stdin(first.stdout.take().unwrap()),
                    out,
                );
                first.wait().unwrap();
            }
        };
        self.race(
            &format!("`{rule}`"),
            FILTER_ROUNDS,
            &[
                &|out| finish(self.coverset("filter").arg(&self.rule), out),
                &|out| search(ripgrep(&regexes.include).stdin(self.open_list()), out),
                // Given the file's name, ripgrep maps it rather than read it.
                &|out| search(ripgrep(&regexes.include).arg(&self.list), out),
            ],
        );
    }

    fn time_pick(&self, target: &str, list: &str) {
        let concept: Concept = target.parse().unwrap();
        let example = list.lines().find(|line| concept.matches(line)).unwrap();
        let oracle = format!("case $1 in {target}) ;; *) exit 1; esac");
        let command = |out| {
            let options = ["--batch", "--max-error=100", "--oracle", &oracle, example];
            finish(self.coverset("pick").args(options), out);
        };
        let library = |out| {
            let list = fs::read(&self.list).unwrap();
            let mut learner = Learner::new(Framing::Lines.split(&list)).unwrap();
            learner.teach(example, Answer::Yes).unwrap();
            learner
                .run(&mut |line: &[u8]| concept.matches(line))
                .unwrap();
            let mut out = BufWriter::new(out);
            for (_, line) in learner.selected() {
                line.write_to(&mut out).unwrap();
            }
            out.flush().unwrap();
        };
        self.race(&format!("`{target}`"), PICK_ROUNDS, &[&command, &library]);
    }

    fn open_list(&self) -> File {
        File::open(&self.list).unwrap()
    }

    fn coverset(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coverset"));
        command.arg(subcommand).stdin(self.open_list());
        command
    }

    /// Runs the contenders in turn, and prints the best time of each, with the first's ratio to it.
    fn race(&self, task: &str, rounds: usize, contenders: &[&dyn Fn(File)]) {
        let mut best = vec![f64::INFINITY; contenders.len()];
        let mut expected = None;
        for _ in 0..rounds {
            for (contender, best) in contenders.iter().zip(&mut best) {
                let out = File::create(&self.output).unwrap();
                let start = Instant::now();
                contender(out);
                *best = best.min(start.elapsed().as_secs_f64() * 1e3);
                let output = fs::read_to_string(&self.output).unwrap();
                assert!(
                    *expected.get_or_insert_with(|| output.clone()) == output,
                    "{task}: the outputs differ"
                );
            }
        }
        let selected = expected.unwrap().lines().count();
        print!("| {task} | {selected} | {:.1} |", best[0]);
        for time in &best[1..] {
            print!(" {time:.1} | {:.2} |", best[0] / time);
        }
        println!();
    }
}

fn finish(command: &mut Command, out: File) {
    let status = command.stdout(out).status();
    let status = status.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(
        matches!(status.code(), Some(0 | 1)),
        "{command:?}: {status}"
    );
}
