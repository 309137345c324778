//! The share of tasks that are exact after each number of questions.

use crate::measure::{QUESTIONS, Run};
use crate::report::mean;

pub(crate) struct Curve {
    name: &'static str,
    exact: Vec<f64>,
}

impl Curve {
    pub(crate) fn of(runs: &[Run]) -> Self {
        let share = |count: usize| {
            mean(
                runs.iter()
                    .map(|run| f64::from(run.curve[count].wrong == 0)),
            )
        };
        Self {
            name: "coverset",
            exact: (0..=QUESTIONS).map(share).collect(),
        }
    }

    /// Reads the table that `benches/peers/scikit_learn.py --curve` writes.
    pub(crate) fn parse(name: &'static str, table: &str) -> Self {
        let share = |row: &str| row.split_once('\t')?.1.parse().ok();
        Self {
            name,
            exact: table
                .lines()
                .skip(1)
                .map(|row| share(row).expect("a count and a share"))
                .collect(),
        }
    }

    pub(crate) fn at(&self, questions: usize) -> f64 {
        self.exact[questions.min(self.exact.len() - 1)]
    }

    fn questions_for(&self, percent: u8) -> String {
        // The peer's table is rounded.
        let count = self
            .exact
            .iter()
            .position(|share| share * 100.0 + 0.01 >= f64::from(percent));
        count.map_or(format!("over {}", self.exact.len() - 1), |count| {
            count.to_string()
        })
    }
}

pub(crate) fn compare(ours: &Curve, peer: &Curve) {
    println!(
        "\nQuestions to reach an exact share\n\n| Exact | {} | {} |\n|---|---|---|",
        ours.name, peer.name
    );
    for percent in (30..=90).step_by(10) {
        println!(
            "| {percent}% | {} | {} |",
            ours.questions_for(percent),
            peer.questions_for(percent)
        );
    }
}

pub(crate) fn svg(curves: &[Curve], tasks: usize) -> String {
    const SHOWN: usize = 40;
    let x = |count: usize| 56 + count * 12;
    let y = |share: f64| 270.0 - share * 230.0;
    let text = |x: usize, y: f64, anchor: &str, colour: &str, text: &str| {
        format!(r#"<text x="{x}" y="{y:.0}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#)
    };
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" width="640" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="640" height="320" fill="white"/>"#.into(),
        text(x(0), 22.0, "start", "black", &format!("Share of {tasks} tasks with no wrong item")),
        text(x(SHOWN / 2), 310.0, "middle", "dimgray", "questions answered"),
    ];
    for percent in (0..=100).step_by(20) {
        let level = y(f64::from(percent) / 100.0);
        parts.push(format!(
            r#"<path d="M{} {level:.0}H{}" stroke="gainsboro"/>"#,
            x(0),
            x(SHOWN)
        ));
        parts.push(text(
            x(0) - 8,
            level + 4.0,
            "end",
            "dimgray",
            &format!("{percent}%"),
        ));
    }
    parts.extend(
        (0..=SHOWN)
            .step_by(5)
            .map(|count| text(x(count), 290.0, "middle", "dimgray", &count.to_string())),
    );
    for (curve, (colour, lift)) in curves.iter().zip([("#0969da", -2.0), ("#bc4c00", 12.0)]) {
        let points: Vec<_> = (0..=SHOWN)
            .map(|count| format!("{},{:.1}", x(count), y(curve.exact[count])))
            .collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#,
            points.join(" ")
        ));
        parts.push(text(
            x(SHOWN) + 8,
            y(curve.exact[SHOWN]) + lift,
            "start",
            colour,
            curve.name,
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
