//! The concept that says what git makes of some lines.
//!
//! Git ignores a file if the last line that matches it says so, or if the same holds of a directory
//! above it. The first half is a concept's layers. The second is one [`inside`] pattern, but most
//! lines can do without it, and read better so.

use crate::concept::Concept;
use crate::concept::wildcard::{Line, Overlaps, Shape, below, depth, inside, is_star, tidy};
use crate::layers::Layers;
use crate::pattern::{Pattern, Token};

/// What a line does to the directories that it matches.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Nothing: it is an exception to no line, or a later one takes them all back.
    Idle,
    /// It ignores them for good.
    Final,
    /// That depends on other lines.
    Contested,
}

struct Reading<'l> {
    lines: &'l [Line],
    /// For each line, what it matches and what lies below that.
    shapes: Vec<[Shape; 2]>,
    reach: Vec<Reach>,
    exceptions: Vec<usize>,
    overlaps: Overlaps,
}

pub(in crate::concept) fn meaning(lines: &[Line]) -> Concept {
    let mut reading = Reading::new(lines);
    let is_level = reading.contests_are_level();
    let (mut terms, mut last, mut contested) = (Vec::new(), Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let reach = reading.reach[at];
        let needs_test = reach == Reach::Contested && !is_level;
        contested.extend(needs_test.then_some(line));
        let patterns = patterns(line, reach != Reach::Idle && !needs_test).into_iter();
        if reach == Reach::Final && reading.has_exception_below(at) {
            last.extend(patterns);
        } else if line.ignores || !terms.is_empty() {
            terms.extend(patterns.map(|pattern| (line.ignores, pattern)));
        }
    }
    last.extend((!contested.is_empty()).then(|| inside(contested)));
    terms.extend(last.into_iter().map(|pattern| (true, pattern)));
    Concept::from_layers(Layers::in_turn(terms).as_slice().to_vec())
}

/// For the files that `line` matches and, with `contents`, those below its directories.
fn patterns(line: &Line, contents: bool) -> Vec<Pattern> {
    let (tokens, files) = (line.glob.tokens(), !line.only_directories);
    if files && contents && tokens.last().is_some_and(is_star) {
        return vec![tidy(&[tokens, &[Token::ANYTHING]].concat())];
    }
    let files = files.then(|| tidy(tokens)).into_iter();
    files.chain(contents.then(|| below(&line.glob))).collect()
}

impl<'l> Reading<'l> {
    fn new(lines: &'l [Line]) -> Self {
        let shapes = |line: &Line| [&line.glob, &below(&line.glob)].map(Shape::of);
        let mut reading = Self {
            lines,
            shapes: lines.iter().map(shapes).collect(),
            reach: vec![Reach::Idle; lines.len()],
            exceptions: (0..lines.len()).filter(|&at| !lines[at].ignores).collect(),
            overlaps: Overlaps::new(),
        };
        for at in (0..lines.len()).filter(|&at| lines[at].ignores) {
            if reading.overlaps.is_spent() {
                reading.reach.fill(Reach::Contested);
                break;
            }
            reading.weigh(at);
        }
        reading
    }

    fn weigh(&mut self, at: usize) {
        let Self { lines, shapes, .. } = self;
        let rivals = after(&self.exceptions, at).iter().copied();
        let rivals = rivals.filter(|&rival| self.overlaps.test(&shapes[at][0], &shapes[rival][0]));
        let rivals: Vec<_> = rivals.collect();
        let covers = |&rival: &usize| tidy(lines[rival].glob.tokens()).subsumes(&lines[at].glob);
        if rivals.is_empty() {
            self.reach[at] = Reach::Final;
        } else if self.overlaps.is_spent() || !rivals.iter().any(covers) {
            for line in rivals.into_iter().chain([at]) {
                self.reach[line] = Reach::Contested;
            }
        }
    }

    /// Whether each contest is between lines of one fixed depth. A path has only one directory
    /// there, so the last line that matches the path or a directory above it decides.
    fn contests_are_level(&mut self) -> bool {
        let Self {
            lines,
            shapes,
            reach,
            exceptions,
            overlaps,
        } = self;
        let mut unsettled =
            (0..lines.len()).filter(|&at| lines[at].ignores && reach[at] != Reach::Final);
        !reach.contains(&Reach::Contested)
            || unsettled.all(|at| {
                let own = depth(&lines[at].glob);
                after(exceptions, at).iter().all(|&rival| {
                    let [ours, theirs] = [at, rival].map(|at| extent(&lines[at], reach[at]));
                    let mut pairs = ours.flat_map(|a| theirs.clone().map(move |b| (a, b)));
                    // Between two files, the layers are right at any depth.
                    let meet = pairs.any(|(a, b)| {
                        overlaps.test(&shapes[at][a], &shapes[rival][b]) && a + b > 0
                    });
                    (!meet || own.is_some() && own == depth(&lines[rival].glob))
                        && !overlaps.is_spent()
                })
            })
    }

    /// Whether a later exception may match something below the line's directories.
    fn has_exception_below(&mut self, at: usize) -> bool {
        let Self {
            lines,
            shapes,
            reach,
            exceptions,
            overlaps,
        } = self;
        after(exceptions, at).iter().any(|&rival| {
            let mut theirs = extent(&lines[rival], reach[rival]);
            theirs.any(|of| overlaps.test(&shapes[at][1], &shapes[rival][of]))
        })
    }
}

/// Which of a line's two shapes may stand in the layers.
fn extent(line: &Line, reach: Reach) -> std::ops::Range<usize> {
    usize::from(line.only_directories)..1 + usize::from(reach != Reach::Idle)
}

fn after(indices: &[usize], at: usize) -> &[usize] {
    &indices[indices.partition_point(|&index| index <= at)..]
}
