//! The tables, in Markdown.

use std::collections::BTreeMap;

use crate::measure::{EARLY, Run, Score, Stop};

type Group<'r> = (String, Vec<&'r Run>);

pub(crate) fn print(runs: &[Run]) {
    let mut groups = grouped(runs, |run| run.family.clone());
    let corpora = grouped(runs, |run| format!("`{}/`", run.corpus));
    groups.extend(corpora.iter().filter(|_| corpora.len() > 1).cloned());
    groups.push(("all".into(), runs.iter().collect()));

    let counts = [5, 10, 20, 40];
    table(
        "Exact share, mean wrong items and F1, by the number of questions",
        &counts.map(|count| count.to_string()),
        &groups,
        |runs| counts.map(|count| scores(runs.iter().map(|run| run.curve[count]))),
    );
    let heads = [
        "Learner",
        "Questions (median, mean)",
        "Corrections",
        "Rule (terms, characters)",
        "Svs",
        "Questions (median, mean)",
    ];
    table("At each learner's own stop", &heads, &groups, |runs| {
        let average = |value: fn(&Run) -> usize| mean(runs.iter().map(|run| value(run) as f64));
        [
            scores(runs.iter().map(|run| run.stop.score)),
            questions(runs.iter().map(|run| run.stop)),
            format!("{:.2}", average(|run| run.corrections)),
            format!(
                "{:.1}, {:.0}",
                average(|run| run.rule_terms),
                average(|run| run.rule_chars)
            ),
            scores(runs.iter().map(|run| run.svs.score)),
            questions(runs.iter().map(|run| run.svs)),
        ]
    });
    let heads = [
        "Rule on the unseen half",
        "Slip flagged",
        "Exact once the slip is changed",
    ];
    table(
        "On half of each pool, and with one wrong answer",
        &heads,
        &groups,
        |runs| {
            let slips = || runs.iter().filter_map(|run| run.slip.as_ref());
            [
                scores(runs.iter().map(|run| run.held_out)),
                percent(slips().map(|slip| slip.flagged)),
                percent(slips().map(|slip| slip.mended.wrong == 0)),
            ]
        },
    );
    table(
        "At other cautions",
        &["Low", "Questions", "High", "Questions"],
        &groups,
        |runs| {
            let stops = |level: usize| runs.iter().map(move |run| run.cautious[level]);
            let score = |level| scores(stops(level).map(|stop| stop.score));
            [score(0), questions(stops(0)), score(1), questions(stops(1))]
        },
    );
    for (moment, when) in [&format!("after {EARLY} questions"), "at the stop"]
        .iter()
        .enumerate()
    {
        let title = format!("Inferred verdicts {when} that are right, by confidence");
        let heads = ["under 80%", "80% to 95%", "95% to 99%", "99% or more"];
        table(&title, &heads, &groups, |runs| {
            [0.0..0.8, 0.8..0.95, 0.95..0.99, 0.99..2.0].map(|band| {
                let verdicts = runs.iter().flat_map(|run| &run.verdicts[moment]);
                let verdicts = verdicts.filter(|verdict| band.contains(&verdict.confidence));
                match verdicts.clone().count() {
                    0 => "none".into(),
                    all => format!(
                        "{:.2}% of {all}",
                        100.0 * mean(verdicts.map(|verdict| f64::from(verdict.is_right)))
                    ),
                }
            })
        });
    }
}

fn grouped(runs: &[Run], key: impl Fn(&Run) -> String) -> Vec<Group<'_>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    runs.iter()
        .for_each(|run| groups.entry(key(run)).or_default().push(run));
    groups.into_iter().collect()
}

fn table<const N: usize>(
    title: &str,
    heads: &[impl AsRef<str>; N],
    groups: &[Group<'_>],
    cells: impl Fn(&[&Run]) -> [String; N],
) {
    println!(
        "\n{title}\n\n| | Tasks | {} |",
        heads.each_ref().map(AsRef::as_ref).join(" | ")
    );
    println!("|{}", "---|".repeat(N + 2));
    for (name, runs) in groups {
        println!("| {name} | {} | {} |", runs.len(), cells(runs).join(" | "));
    }
}

fn scores(scores: impl Iterator<Item = Score> + Clone) -> String {
    let exact = percent(scores.clone().map(|score| score.wrong == 0));
    let wrong = mean(scores.clone().map(|score| score.wrong as f64));
    format!(
        "{exact}, {wrong:.1}, {:.2}",
        mean(scores.map(|score| score.f1))
    )
}

fn questions(stops: impl Iterator<Item = Stop>) -> String {
    let mut counts: Vec<_> = stops.map(|stop| stop.questions).collect();
    counts.sort_unstable();
    format!(
        "{}, {:.1}",
        counts[counts.len() / 2],
        mean(counts.iter().map(|&count| count as f64))
    )
}

fn percent(outcomes: impl Iterator<Item = bool>) -> String {
    format!("{:.0}%", 100.0 * mean(outcomes.map(f64::from)))
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
