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
    let heads = counts.map(|count| count.to_string());
    table(
        "Exact, by the number of questions",
        &heads,
        &groups,
        |runs| counts.map(|count| exact(runs.iter().map(|run| run.curve[count]))),
    );
    let average = |runs: &[&Run], value: fn(&Run) -> usize| {
        format!("{:.1}", mean(runs.iter().map(|run| value(run) as f64)))
    };
    let heads = [
        "Exact",
        "Screens",
        "Lines",
        "Keys",
        "Opening groups: exact",
        "Lines",
        "Keys",
    ];
    table("With the outline", &heads, &groups, |runs| {
        [
            percent(runs.iter().map(|run| run.weak.wrong == 0)),
            format!(
                "{:.2}",
                mean(runs.iter().map(|run| run.weak.screens as f64))
            ),
            average(runs, |run| run.weak.lines),
            average(runs, |run| run.weak.keys),
            percent(runs.iter().map(|run| run.thorough.wrong == 0)),
            average(runs, |run| run.thorough.lines),
            average(runs, |run| run.thorough.keys),
        ]
    });
    let heads = [
        "Exact",
        "Wrong",
        "Questions",
        "Terms",
        "Characters",
        "Rules that cut a word",
        "`Svs`: exact",
        "Questions",
    ];
    table("At each learner's own stop", &heads, &groups, |runs| {
        [
            exact(runs.iter().map(|run| run.stop.score)),
            average(runs, |run| run.stop.score.wrong),
            average(runs, |run| run.stop.questions),
            average(runs, |run| run.rule_terms),
            average(runs, |run| run.rule_chars),
            runs.iter()
                .filter(|run| run.cuts_a_word)
                .count()
                .to_string(),
            exact(runs.iter().map(|run| run.svs.score)),
            average(runs, |run| run.svs.questions),
        ]
    });
    let heads = [
        "Exact on the unseen half",
        "Wrong",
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
                exact(runs.iter().map(|run| run.held_out)),
                format!(
                    "{:.2}",
                    mean(runs.iter().map(|run| run.held_out.wrong as f64))
                ),
                percent(slips().map(|slip| slip.flagged)),
                exact(slips().map(|slip| slip.mended)),
            ]
        },
    );
    let heads = [
        "Least sure third: stated",
        "Exact",
        "Middle: stated",
        "Exact",
        "Surest: stated",
        "Exact",
    ];
    table(
        "The stated chance of an exact selection, at the stop",
        &heads,
        &groups,
        |runs| {
            let mut runs = runs.to_vec();
            runs.sort_by(|a, b| a.chance_exact.total_cmp(&b.chance_exact));
            std::array::from_fn(|cell| {
                let third = runs[cell / 2 * runs.len() / 3..(cell / 2 + 1) * runs.len() / 3].iter();
                match cell % 2 {
                    0 => format!(
                        "{:.0}%",
                        100.0 * mean(third.map(|run| run.chance_exact.into()))
                    ),
                    _ => exact(third.map(|run| run.stop.score)),
                }
            })
        },
    );
    table(
        "At other cautions",
        &["Low", "Questions", "High", "Questions"],
        &groups,
        |runs| {
            let stops = |level: usize| runs.iter().map(move |run| run.cautious[level]);
            let score = |level| exact(stops(level).map(|stop| stop.score));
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

fn exact(scores: impl Iterator<Item = Score>) -> String {
    percent(scores.map(|score| score.wrong == 0))
}

fn questions(stops: impl Iterator<Item = Stop>) -> String {
    format!("{:.1}", mean(stops.map(|stop| stop.questions as f64)))
}

fn percent(outcomes: impl Iterator<Item = bool>) -> String {
    format!("{:.1}%", 100.0 * mean(outcomes.map(f64::from)))
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
