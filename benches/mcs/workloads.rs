//! What is timed.

use fastrand::Rng;

use crate::real::{self, Side};
use crate::synthetic::{edited, random};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    /// The length of each `a[i]` against `b[i]`.
    Length,
    /// The same, or 0 if it is under nine tenths of the shorter. It is for bytes only.
    Cutoff,
    /// Their alignment.
    Align,
    /// Their leftmost alignment. Peers may give any.
    Leftmost,
    /// Each of `a` against all of `b`, as plain slices.
    Plain,
    /// The same, with `b` prepared beforehand.
    Prepared,
    /// The same, counting only the items within a small distance.
    Nearest,
    /// Each of `b`, which is prepared beforehand, against those before it.
    AllPairs,
    /// Preparing `b`.
    Prepare,
    /// A shortest edit script between the lines of each `a[i]` and `b[i]`, split beforehand.
    Diff,
}

/// How a contender holds the symbols.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbols {
    Bytes,
    Wide,
    Utf8,
}

pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) task: Task,
    pub(crate) symbols: Symbols,
    pub(crate) a: Side,
    pub(crate) b: Side,
}

impl Workload {
    /// How many pairs a run compares, or how many items it prepares.
    pub(crate) fn units(&self) -> usize {
        match self.task {
            Task::Plain | Task::Prepared | Task::Nearest => self.a.len() * self.b.len(),
            Task::AllPairs => self.b.len() * (self.b.len() - 1) / 2,
            _ => self.b.len(),
        }
    }

    /// Whether WFA2 can do it. It takes bytes, and marks the ends of a pair with `!` and `?`.
    pub(crate) fn suits_wfa2(&self) -> bool {
        let is_free = |side: &Side| {
            !side
                .iter()
                .flatten()
                .any(|&code| b"!?".contains(&(code as u8)))
        };
        matches!(self.task, Task::Length | Task::Align | Task::Leftmost)
            && self.symbols == Symbols::Bytes
            && is_free(&self.a)
            && is_free(&self.b)
            && self.suits_myers()
    }

    /// Whether an O(ND) peer finishes within a second or so.
    pub(crate) fn suits_myers(&self) -> bool {
        let distance =
            |(a, b): (&Vec<u32>, &Vec<u32>)| a.len() + b.len() - 2 * coverset::mcs::length(a, b);
        let steps = self
            .a
            .iter()
            .zip(&self.b)
            .map(|pair| (distance(pair) as f64).powi(2));
        steps.sum::<f64>() < 3e8
    }
}

/// The same strings with each letter moved to one of `scripts` runs of code points from `start`.
fn transliterated(side: &Side, start: u32, scripts: u32) -> Side {
    let convert = |(index, text): (u32, &Vec<u32>)| {
        let offset = start + 64 * (index % scripts);
        text.iter()
            .map(|&code| if code >= 64 { offset + code - 64 } else { code })
            .collect()
    };
    (0..).zip(side).map(convert).collect()
}

struct Builder {
    rng: Rng,
    workloads: Vec<Workload>,
}

impl Builder {
    fn add(&mut self, name: &str, task: Task, symbols: Symbols, (a, b): (Side, Side)) {
        self.workloads.push(Workload {
            name: name.into(),
            task,
            symbols,
            a,
            b,
        });
    }

    fn add_pairs(&mut self, name: &str, symbols: Symbols, pairs: (Side, Side)) {
        self.add(
            &format!("{name}: length"),
            Task::Length,
            symbols,
            pairs.clone(),
        );
        self.add(&format!("{name}: align"), Task::Align, symbols, pairs);
    }

    fn draw(&mut self, pool: &Side, a: usize, b: usize) -> (Side, Side) {
        let mut draw = |count| {
            (0..count)
                .map(|_| pool[self.rng.usize(..pool.len())].clone())
                .collect()
        };
        (draw(a), draw(b))
    }

    fn draw_neighbours(&mut self, pool: &Side, count: usize) -> (Side, Side) {
        let starts = (0..count).map(|_| self.rng.usize(1..pool.len()));
        starts
            .map(|index| (pool[index - 1].clone(), pool[index].clone()))
            .unzip()
    }

    /// Enough pairs that a branch predictor cannot learn them.
    fn synthetic(
        &mut self,
        lens: (usize, usize),
        alphabet: u32,
        edit_rate: Option<f64>,
    ) -> (Side, Side) {
        let rng = &mut self.rng;
        let pair = |_| {
            let a = random(rng, lens.0, alphabet);
            let b = match edit_rate {
                Some(rate) => edited(rng, &a, rate, alphabet),
                None => random(rng, lens.1, alphabet),
            };
            (a, b)
        };
        (0..(100_000 / lens.0.max(lens.1)).clamp(1, 4000))
            .map(pair)
            .unzip()
    }

    fn add_names(&mut self, names: &Side) {
        let pairs = self.draw(names, 10_000, 10_000);
        self.add_pairs("names", Symbols::Bytes, pairs.clone());
        self.add(
            "names as `&str`: length",
            Task::Length,
            Symbols::Utf8,
            pairs,
        );
        let pairs = self.draw_neighbours(names, 10_000);
        self.add_pairs("neighbouring names", Symbols::Bytes, pairs);
        let repeated = |name: &str| vec![name.bytes().map(u32::from).collect(); 1000];
        let pairs = (
            repeated("libcoverset-0.1.0.so"),
            repeated("coverset_bench.rs.bk"),
        );
        self.add_pairs("one name pair repeated", Symbols::Bytes, pairs);
        let cyrillic = transliterated(names, 0x40F, 1);
        let pairs = self.draw(&cyrillic, 10_000, 10_000);
        self.add_pairs("Cyrillic names as `u32`", Symbols::Wide, pairs.clone());
        self.add_pairs("Cyrillic names as `&str`", Symbols::Utf8, pairs);

        let batch = self.draw(names, 64, 10_000);
        self.add(
            "batch: plain names",
            Task::Plain,
            Symbols::Bytes,
            batch.clone(),
        );
        // In the second, the peer may leave its results in the order of its lanes.
        for name in ["batch: prepared names", "sweep unordered: prepared names"] {
            self.add(name, Task::Prepared, Symbols::Bytes, batch.clone());
        }
        self.add(
            "batch: nearest names",
            Task::Nearest,
            Symbols::Bytes,
            batch.clone(),
        );
        self.add(
            "batch: preparing a name",
            Task::Prepare,
            Symbols::Bytes,
            batch,
        );
        let (items, _) = self.draw(names, 4000, 0);
        for name in [
            "batch: all pairs of names",
            "sweep unordered: all pairs of names",
        ] {
            self.add(
                name,
                Task::AllPairs,
                Symbols::Bytes,
                (items.clone(), items.clone()),
            );
        }
        let batch = self.draw(&cyrillic, 16, 10_000);
        self.add(
            "batch: plain Cyrillic names",
            Task::Plain,
            Symbols::Wide,
            batch.clone(),
        );
        self.add(
            "batch: prepared Cyrillic names",
            Task::Prepared,
            Symbols::Wide,
            batch,
        );
        let batch = self.draw(&transliterated(names, 0x4E00, 50), 16, 10_000);
        self.add(
            "batch: prepared CJK names",
            Task::Prepared,
            Symbols::Wide,
            batch,
        );
    }

    fn add_lines(&mut self, name: &str, pool: &Side) {
        let pairs = self.draw(pool, 8000, 8000);
        self.add_pairs(name, Symbols::Bytes, pairs);
        let pairs = self.draw_neighbours(pool, 8000);
        self.add_pairs(&format!("neighbouring {name}"), Symbols::Bytes, pairs);
        let batch = self.draw(pool, 16, 4000);
        self.add(
            &format!("batch: plain {name}"),
            Task::Plain,
            Symbols::Bytes,
            batch.clone(),
        );
        self.add(
            &format!("batch: prepared {name}"),
            Task::Prepared,
            Symbols::Bytes,
            batch,
        );
    }

    fn add_long(&mut self) {
        let kinds = [
            ("random", None, 200),
            ("95% similar", Some(0.05), 1000),
            ("99.9% similar", Some(0.001), 10_000),
        ];
        for (kind, edit_rate, shortest) in kinds {
            for len in [200, 1000, 10_000, 100_000]
                .into_iter()
                .filter(|&len| len >= shortest)
            {
                let pairs = self.synthetic((len, len), 26, edit_rate);
                self.add_pairs(&format!("{kind} {len}"), Symbols::Bytes, pairs);
            }
        }
    }

    /// The other functions, on strings of each width.
    fn add_variants(&mut self) {
        for (kind, edit_rate) in [("random", None), ("95%", Some(0.05))] {
            for len in [20, 100, 1000, 10_000] {
                let (a, b) = self.synthetic((len, len), 26, edit_rate);
                let name = format!("sweep variant {kind} {len}");
                for (function, task) in [("cutoff", Task::Cutoff), ("leftmost", Task::Leftmost)] {
                    let pairs = (a.clone(), b.clone());
                    self.add(&format!("{name}: {function}"), task, Symbols::Bytes, pairs);
                }
                let cyrillic = |side: Side| {
                    let letters =
                        |codes: &Vec<u32>| codes.iter().map(|code| 0x430 + code).collect();
                    side.iter().map(letters).collect()
                };
                let pairs = (cyrillic(a), cyrillic(b));
                self.add_pairs(&format!("{name} as Cyrillic `&str`"), Symbols::Utf8, pairs);
            }
        }
    }

    fn add_sweeps(&mut self) {
        // Both sides of each switch between paths.
        let lens = [
            4, 16, 32, 36, 64, 68, 128, 132, 248, 260, 496, 512, 1000, 1040, 2000, 2100, 2550,
            2600, 4100, 30_000,
        ];
        for (name, symbols) in [("bytes", Symbols::Bytes), ("`u32`", Symbols::Wide)] {
            for (kind, edit_rate) in [("random", None), ("95%", Some(0.05))] {
                for len in lens {
                    let pairs = self.synthetic((len, len), 26, edit_rate);
                    self.add_pairs(&format!("sweep {name} {kind} {len}"), symbols, pairs);
                }
            }
        }
        for alphabet in [2, 4, 256, 5000] {
            let symbols = if alphabet <= 256 {
                Symbols::Bytes
            } else {
                Symbols::Wide
            };
            for (len, kind, edit_rate) in [
                (200, "random", None),
                (10_000, "random", None),
                (10_000, "95%", Some(0.05)),
            ] {
                let pairs = self.synthetic((len, len), alphabet, edit_rate);
                self.add_pairs(
                    &format!("sweep alphabet {alphabet} {kind} {len}"),
                    symbols,
                    pairs,
                );
            }
        }
        for (short, long) in [(10, 1_000_000), (300, 100_000), (1000, 100_000)] {
            let (mut a, b) = self.synthetic((short, long), 26, None);
            // With a symbol that the long side lacks, no contender can stop early.
            a[0][short / 2] = 26;
            self.add_pairs(
                &format!("sweep shape {short} x {long}"),
                Symbols::Bytes,
                (a.clone(), b.clone()),
            );
            self.add_pairs(
                &format!("sweep shape {long} x {short}"),
                Symbols::Bytes,
                (b, a),
            );
        }
        for len in [1000, 10_000] {
            let (a, mut b) = self.synthetic((len, len), 26, Some(0.005));
            b.iter_mut()
                .for_each(|b| b[len / 4..len / 2].rotate_left(len / 20));
            self.add_pairs(
                &format!("sweep shape moved block {len}"),
                Symbols::Bytes,
                (a, b),
            );
        }
        for len in [1000, 30_000] {
            let run = |first, len, last| vec![[vec![first], vec![0; len], vec![last]].concat()];
            let pairs = (run(1, len, 2), run(3, len / 2, 4));
            self.add_pairs(
                &format!("sweep shape one symbol {len}"),
                Symbols::Bytes,
                pairs,
            );
        }
    }
}

/// Every workload. Those on real strings are left out if there are too few.
pub(crate) fn all(with_sweeps: bool) -> Vec<Workload> {
    let mut builder = Builder {
        rng: Rng::with_seed(1),
        workloads: Vec::new(),
    };
    let [names, paths, lines] = real::strings();
    for (name, pool) in [("names", &names), ("paths", &paths), ("log lines", &lines)] {
        let mean = pool.iter().map(Vec::len).sum::<usize>() / pool.len().max(1);
        eprintln!("{} {name}, of mean length {mean}", pool.len());
        match name {
            _ if pool.len() < 100 => eprintln!("too few {name}: set MCS_TREE and MCS_LOG"),
            "names" => builder.add_names(pool),
            _ => builder.add_lines(name, pool),
        }
    }
    builder.add_long();
    for (name, files) in [("commits", real::commits()), ("releases", real::releases())] {
        let lines = files
            .0
            .iter()
            .flatten()
            .filter(|&&code| code == u32::from('\n'));
        eprintln!(
            "{} files of {name}, with {} lines",
            files.0.len(),
            lines.count()
        );
        if !files.0.is_empty() {
            builder.add(
                &format!("line diff: {name}"),
                Task::Diff,
                Symbols::Utf8,
                files,
            );
        }
    }
    if with_sweeps {
        builder.add_sweeps();
        builder.add_variants();
    }
    builder.workloads
}
