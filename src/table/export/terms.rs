//! What the exports share: the logic that joins conditions, and the checks on their values.

use super::error::{ExportError, Obstacle};
use crate::Concept;
use crate::concept::{Dialect, Regexes};
use crate::layers::takes_in;
use crate::pattern::{Decimal, Pattern};
use crate::table::rule::{Clause, Condition, Filter};

/// Each layer nests the ones before it, and SQLite's parser has room for little more.
const MAX_LAYERS: usize = 20;

/// A language's words for logic.
pub(super) struct Logic {
    pub(super) and: &'static str,
    pub(super) or: &'static str,
    /// False, then true.
    pub(super) constants: [&'static str; 2],
    /// What goes around an expression to hold wherever it does not.
    pub(super) not: [&'static str; 2],
    pub(super) max_conditions: usize,
}

impl Logic {
    /// The expression for `filter`, given one for each condition's test that binds as `and` does.
    pub(super) fn write(
        &self,
        filter: &Filter,
        mut test: impl FnMut(&Condition) -> Result<String, Obstacle>,
    ) -> Result<String, ExportError> {
        if filter.layers().len() > MAX_LAYERS || filter.conditions().count() > self.max_conditions {
            let (obstacle, condition) = (Obstacle::TooLarge, None);
            return Err(ExportError {
                obstacle,
                condition,
            });
        }
        let mut condition = |condition: &Condition| match test(condition) {
            Ok(test) if condition.is_negated => Ok(self.negate(&test)),
            Ok(test) => Ok(test),
            Err(obstacle) => {
                let conditions = vec![condition.clone()];
                Err(ExportError {
                    obstacle,
                    condition: Some(Clause { conditions }),
                })
            }
        };
        // The alternatives so far.
        let mut taken = Vec::new();
        for (depth, layer) in filter.layers().iter().enumerate() {
            let mut clauses = Vec::new();
            for clause in layer {
                let all: Vec<_> = clause
                    .conditions
                    .iter()
                    .map(&mut condition)
                    .collect::<Result<_, _>>()?;
                clauses.push(if all.is_empty() {
                    self.constants[1].into()
                } else {
                    all.join(self.and)
                });
            }
            if takes_in(depth) {
                taken.extend(clauses);
            } else {
                taken =
                    vec![[self.any(&taken), self.negate(&clauses.join(self.or))].join(self.and)];
            }
        }
        Ok(self.any(&taken))
    }

    /// An expression that binds as `and` does.
    pub(super) fn any(&self, alternatives: &[String]) -> String {
        match alternatives {
            [] => self.constants[0].into(),
            [only] => only.clone(),
            _ => format!("({})", alternatives.join(self.or)),
        }
    }

    pub(super) fn negate(&self, expression: &str) -> String {
        self.not.join(expression)
    }
}

pub(super) fn text(bytes: &[u8]) -> Result<&str, Obstacle> {
    let text = str::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains('\0'));
    text.ok_or(Obstacle::NotText)
}

pub(super) fn regexes(pattern: &Pattern, dialect: Dialect) -> Result<Regexes, Obstacle> {
    let regexes = Concept::new([pattern.clone()], []).to_regex(dialect);
    regexes.map_err(|error| Obstacle::Regex(error.obstacle().clone()))
}

/// Whether a 64-bit float tells `number` from every other of up to 15 digits.
pub(super) fn fits_a_float(number: &Decimal) -> bool {
    let numeral = number.numeral();
    let digits = [numeral.whole, numeral.fraction].concat();
    let first = digits
        .iter()
        .position(|&digit| digit != b'0')
        .unwrap_or_default();
    let last = digits
        .iter()
        .rposition(|&digit| digit != b'0')
        .unwrap_or_default();
    last - first < f64::DIGITS as usize && digits.len() < f64::MAX_10_EXP as usize
}
