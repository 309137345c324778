//! The questions and outlines that selections from tables take.

use std::path::Path;

use crate::{reader, records};

/// The numbers of questions after which a selection is judged.
const MARKS: [usize; 4] = [5, 10, 15, 20];

pub(crate) const HEAD: &str = "
| Tables | Tasks | Exact after 5 | 10 | 15 | 20 | At the stop | Questions | With the outline | Screens | Keys | Lines to be sure |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|";

/// The row of a corpus, if it is one of tables.
pub(crate) fn row(directory: &Path) -> Option<String> {
    let pools = records::load(directory)?;
    let runs = pools
        .iter()
        .flat_map(records::Pool::starts)
        .map(|(mut learner, truth)| {
            let exact = |wrong: usize| 100.0 * f64::from(wrong == 0);
            reader::answer_until(&mut learner, truth, MARKS[0]);
            let (weak, thorough) = (
                reader::weak(learner.clone(), truth),
                reader::thorough(learner.clone(), truth),
            );
            let mut settled = None;
            let [a, b, c, d] = MARKS.map(|mark| {
                if settled.is_none() {
                    reader::answer_until(&mut learner, truth, mark);
                    settled = learner.is_settled().then(|| learner.clone());
                }
                while learner.transcript().questions() < mark
                    && reader::answer_next(&mut learner, truth)
                {}
                exact(reader::wrong(&learner, truth))
            });
            let mut settled = settled.unwrap_or(learner);
            reader::answer_until(&mut settled, truth, usize::MAX);
            assert_eq!(thorough.wrong, 0, "the thorough reader ends exact");
            let [questions, screens, keys, lines] = [
                settled.transcript().questions(),
                weak.screens,
                weak.keys,
                thorough.lines,
            ]
            .map(|count| count as f64);
            [
                a,
                b,
                c,
                d,
                exact(reader::wrong(&settled, truth)),
                questions,
                exact(weak.wrong),
                screens,
                keys,
                lines,
            ]
        });
    let runs: Vec<_> = runs.collect();
    let [a, b, c, d, stop, questions, outline, screens, keys, lines] =
        std::array::from_fn(|at| runs.iter().map(|run| run[at]).sum::<f64>() / runs.len() as f64);
    let (name, tasks) = (directory.file_name()?.display(), runs.len());
    Some(format!(
        "| {name} | {tasks} | {a:.0}% | {b:.0}% | {c:.0}% | {d:.0}% | {stop:.0}% | {questions:.1} | {outline:.0}% | {screens:.1} | {keys:.1} | {lines:.0} |"
    ))
}
