//! The time and memory of a dialogue on a large table.

use std::time::Instant;

use coverset::table::{Filter, Format, Reader};
use coverset::{Answer, Learner};
use peak_alloc::PeakAlloc;

use crate::requests;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const GOALS: [&str; 3] = [
    "country is JP",
    "status >= 500 and path is /api/*",
    "seconds > 0.4",
];

pub(crate) fn run(format: Format, rows: usize) {
    println!("\nLearning on {rows} rows of {format}\n");
    println!(
        "| Goal | First question | Later: median | Slowest | Questions | Selection | Outline | Wrong rows | Memory over file |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let file = requests::write(format, rows);
    for goal in GOALS {
        let before = MEMORY.current_usage();
        MEMORY.reset_peak_usage();
        let mut clock = Instant::now();
        let mut lap = || {
            std::mem::replace(&mut clock, Instant::now())
                .elapsed()
                .as_secs_f64()
                * 1e3
        };

        let table = Reader::new(format).read(&*file).unwrap();
        let truth = goal
            .parse::<Filter>()
            .unwrap()
            .compile(table.columns())
            .unwrap();
        let mut learner = Learner::of_rows(table.columns(), table.records()).unwrap();
        learner
            .teach(
                table.records().find(|row| truth.matches(row)).unwrap(),
                Answer::Yes,
            )
            .unwrap();
        let mut times = Vec::new();
        while let Some(question) = learner.next_question().filter(|_| !learner.is_settled()) {
            times.push(lap());
            let answer = truth.matches(learner.items()[question.index()]);
            learner.answer(question.index(), answer.into()).unwrap();
        }
        times.push(lap());
        let (selected, selection) = (learner.selected().count(), lap());
        let (_, outline) = (learner.outline(40), lap());
        let memory = (MEMORY.peak_usage() - before) as f64 / file.len() as f64;

        let hits = learner
            .selected()
            .filter(|(_, row)| truth.matches(row))
            .count();
        let wrong = selected + table.records().filter(|row| truth.matches(row)).count() - 2 * hits;
        let first = times.remove(0);
        times.sort_by(f64::total_cmp);
        let (questions, median, slowest) =
            (times.len(), times[times.len() / 2], times[times.len() - 1]);
        println!(
            "| `{goal}` | {first:.0} | {median:.1} | {slowest:.0} | {questions} | {selection:.0} | {outline:.0} | {wrong} | {memory:.2} |"
        );
    }
}
