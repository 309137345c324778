//! The `coverset` command on a million lines: `filter` beside ripgrep with the exported regex, and
//! `pick` beside the library in this process. Each pair must write the same bytes.
//!
//! `cargo bench --features cli --bench filter` needs `rg`, and prints Markdown tables.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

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
    /// Ours, then the peer's.
    outputs: [PathBuf; 2],
}

fn main() {
    let directory = tempfile::tempdir().unwrap();
    let [list, rule, ours, theirs] =
        ["list", "rule", "ours", "theirs"].map(|name| directory.path().join(name));
    let scratch = Scratch {
        list,
        rule,
        outputs: [ours, theirs],
    };
    for workload in &WORKLOADS {
        let list = draw_lines(workload.pools);
        fs::write(&scratch.list, &list).unwrap();
        println!(
            "\n{LINES} lines of {}, {} MB\n",
            workload.pools,
            list.len() / 1_000_000
        );
        println!("| Task | Selected | coverset (ms) | Peer (ms) | Ratio |\n|---|--:|--:|--:|--:|");
        for rule in workload.rules {
            scratch.time_filter(rule);
        }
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
        self.race(
            &format!("filter `{rule}`"),
            FILTER_ROUNDS,
            |out| finish(self.coverset("filter").arg(&self.rule), out),
            // ripgrep is given the file's name, which lets it map the file.
            |out| match &regexes.exclude {
                None => finish(ripgrep(&regexes.include).arg(&self.list), out),
                Some(exclude) => {
                    let mut first = ripgrep(&regexes.include);
                    let mut first = first
                        .arg(&self.list)
                        .stdout(Stdio::piped())
                        .spawn()
                        .unwrap();
                    finish(
                        ripgrep(exclude)
                            .arg("-v")
                            .stdin(first.stdout.take().unwrap()),
                        out,
                    );
                    first.wait().unwrap();
                }
            },
        );
    }

    fn time_pick(&self, target: &str, list: &str) {
        let concept: Concept = target.parse().unwrap();
        let example = list.lines().find(|line| concept.matches(line)).unwrap();
        let oracle = format!("case $1 in {target}) ;; *) exit 1; esac");
        self.race(
            &format!("pick `{target}`"),
            PICK_ROUNDS,
            |out| {
                finish(
                    self.coverset("pick")
                        .args(["--batch", "--oracle", &oracle, example]),
                    out,
                )
            },
            |out| {
                let list = fs::read(&self.list).unwrap();
                let mut learner = Learner::new(Framing::Lines.split(&list)).unwrap();
                learner.teach(example, Answer::Yes).unwrap();
                learner
                    .run(&mut |line: &[u8]| concept.matches(line))
                    .unwrap();
                let mut out = BufWriter::new(out);
                learner
                    .selected()
                    .for_each(|(_, line)| line.write_to(&mut out).unwrap());
                out.flush().unwrap();
            },
        );
    }

    fn coverset(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coverset"));
        command
            .arg(subcommand)
            .stdin(File::open(&self.list).unwrap());
        command
    }

    /// Runs the two in turn, and prints the best time of each.
    fn race(&self, task: &str, rounds: usize, ours: impl Fn(File), theirs: impl Fn(File)) {
        let contenders: [&dyn Fn(File); 2] = [&ours, &theirs];
        let mut best = [Duration::MAX; 2];
        for side in (0..rounds).flat_map(|_| 0..2) {
            let out = File::create(&self.outputs[side]).unwrap();
            let start = Instant::now();
            contenders[side](out);
            best[side] = best[side].min(start.elapsed());
        }
        let [ours, theirs] = self
            .outputs
            .each_ref()
            .map(|path| fs::read_to_string(path).unwrap());
        assert!(ours == theirs, "{task}: the outputs differ");
        let selected = ours.lines().count();
        let [ours, theirs] = best.map(|time| time.as_secs_f64() * 1e3);
        println!(
            "| {task} | {selected} | {ours:.1} | {theirs:.1} | {:.2} |",
            ours / theirs
        );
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
