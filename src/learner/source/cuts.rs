//! Where a person would part ordered values: at the roundest point of a gap.

use crate::pattern::Decimal;

/// An ordered value as a whole number, such as a decimal times a power of ten.
pub(super) type Position = i128;

/// A position `at` which to part two neighbouring values.
pub(super) struct Cut {
    pub(super) below: Position,
    pub(super) above: Position,
    pub(super) at: Position,
    pub(super) weight: f32,
}

/// The powers of ten that have up to this many `digits`, and five times each, longest first.
pub(super) fn decimal_steps(digits: usize) -> Vec<Position> {
    let powers = (0..digits as u32)
        .rev()
        .map(|power| Position::pow(10, power));
    powers.flat_map(|power| [5 * power, power]).collect()
}

/// The number at a position that has this many decimal `places`.
pub(super) fn decimal(at: Position, places: usize) -> Decimal {
    let (sign, one) = (
        if at < 0 { "-" } else { "" },
        Position::pow(10, places as u32),
    );
    let text = format!("{sign}{}.{:0places$}", at.abs() / one, at.abs() % one);
    text.parse().expect("it is a numeral")
}

/// At most `most` cuts, whose weights sum to 1: in each gap the roundest position, and the value above.
/// The `values` rise, and the `steps` fall to 1.
pub(super) fn cuts(values: &[Position], steps: &[Position], most: usize) -> Vec<Cut> {
    let largest = values.iter().map(|value| value.abs()).max().unwrap_or(0);
    let steps = &steps[steps.partition_point(|&step| step > largest)..];
    // A number is as likely as the values that round to it.
    let cut = |below: Position, above: Position, at: Position, step: Position| {
        let near = values.partition_point(|&value| value <= at + step / 2)
            - values.partition_point(|&value| value < at - step / 2);
        Cut {
            below,
            above,
            at,
            weight: libm::powf(near.max(1) as f32, 1.3),
        }
    };
    let mut cuts = Vec::new();
    for gap in values.windows(2) {
        let (below, above) = (gap[0], gap[1]);
        // Division of 128 bits is slow, so steps are ruled out in floats first.
        let may_fit = |step: &&Position| {
            libm::floor(above as f64 / **step as f64 + 1e-6) >= below as f64 / **step as f64 - 1e-6
        };
        let mut floors = steps
            .iter()
            .filter(may_fit)
            .map(|&step| (above - above.rem_euclid(step), step));
        let (at, step) = floors
            .find(|&(at, _)| at >= below)
            .expect("the last step is 1");
        cuts.push(cut(below, above, at, step));
        cuts.extend((at != above).then_some(Cut {
            below,
            above,
            at: above,
            weight: 0.5,
        }));
    }
    cuts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    cuts.truncate(most);
    cuts.sort_by_key(|cut| cut.above);
    let total: f32 = cuts.iter().map(|cut| cut.weight).sum();
    cuts.iter_mut().for_each(|cut| cut.weight /= total);
    cuts
}
