//! Goals of several terms on a large list of real paths, such as `find /usr -type f` gives.

use coverset::{Answer, Concept, Learner};

use crate::reader;
use crate::report::mean;

const EXAMPLES: usize = 5;
const GOALS: [&str; 10] = [
    "*.py, except **/test/* or **/tests/*",
    "*.h or *.hpp",
    "*.png or *.svg or *.gif or *.jpg",
    "*.h, except **/linux/* or **/openssl/*",
    "*.gz, except **/man/*",
    "*.so or *.a",
    "*.js or *.json, except **/test/*",
    "**/doc/* or **/man/*",
    "*.pm or *.pl or *.pod",
    "**/include/*, except **/c++/* or **/node/* or **/boost/*",
];

pub(crate) fn print(list: &str) {
    let paths: Vec<_> = list.lines().collect();
    let start = Learner::new(&paths).expect("the list is within the limits");
    println!("{} paths\n", paths.len());
    println!(
        "| Goal | Belong | Questions | Exact runs | Worst wrongly selected | Worst missed | Exact with the outline |"
    );
    println!("|---|---|---|---|---|---|---|");
    for goal in GOALS {
        let rule: Concept = goal.parse().expect("it is well formed");
        let truth: Vec<_> = paths.iter().map(|path| rule.matches(path)).collect();
        let members: Vec<_> = paths.iter().filter(|path| rule.matches(path)).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let runs: Vec<_> = (0..EXAMPLES)
            .filter_map(|_| {
                let mut learner = start.clone();
                learner
                    .teach(rng.choice(&members)?, Answer::Yes)
                    .expect("it is the first answer");
                let reading = reader::weak(learner.clone(), &truth);
                reader::answer_until(&mut learner, &truth, usize::MAX);
                let selected = learner.counts().selected as f64;
                let hits = learner
                    .selected()
                    .filter(|&(index, _)| truth[index])
                    .count() as f64;
                let shares = [1.0 - hits / selected, 1.0 - hits / members.len() as f64];
                Some((learner.transcript().questions(), shares, reading.wrong))
            })
            .collect();
        let worst = |side: usize| 100.0 * runs.iter().map(|run| run.1[side]).fold(0.0, f64::max);
        println!(
            "| `{goal}` | {} | {:.0} | {} | {:.1}% | {:.1}% | {} |",
            members.len(),
            mean(runs.iter().map(|run| run.0 as f64)),
            runs.iter().filter(|run| run.1 == [0.0; 2]).count(),
            worst(0),
            worst(1),
            runs.iter().filter(|run| run.2 == 0).count(),
        );
    }
}
