//! What the algebra must do for any two concepts. The fuzz target runs this too.

use coverset::concept::AlgebraError;
use coverset::{Concept, Escaped};

/// Checks each combination and decision against matching `items`, and each witness by matching it.
/// Returns the first refusal, if there is one.
pub(crate) fn hold(a: &Concept, b: &Concept, items: &[Vec<u8>]) -> Result<(), AlgebraError> {
    let verdicts: Vec<_> = items
        .iter()
        .map(|item| (item, a.matches(item), b.matches(item)))
        .collect();
    let check = |name: &str, result: &Concept, expected: fn(bool, bool) -> bool| {
        assert_eq!(result.to_string().parse().as_ref(), Ok(result));
        for &(item, in_a, in_b) in &verdicts {
            assert_eq!(
                result.matches(item),
                expected(in_a, in_b),
                "the {name} of `{a}` and `{b}` is `{result}`, on `{}`",
                Escaped(item)
            );
        }
    };
    check("simplified first", &a.simplified(), |a, _| a);
    check("complement", &a.complement(), |a, _| !a);
    check("union", &a.union(b)?, |a, b| a || b);
    check("intersection", &a.intersection(b)?, |a, b| a && b);
    check("difference", &a.difference(b)?, |a, b| a && !b);

    let (comparison, nothing) = (a.compare(b)?, Concept::default());
    for (witness, inside, outside) in [
        (comparison.only_first, a, b),
        (comparison.only_second, b, a),
        (a.witness()?, a, &nothing),
    ] {
        let parts = |item: &&Vec<u8>| inside.matches(item) && !outside.matches(item);
        match &witness {
            Some(item) => assert!(
                parts(&item),
                "`{}` is in `{inside}` less `{outside}`",
                Escaped(item)
            ),
            None => assert_eq!(
                items.iter().find(parts),
                None,
                "`{inside}` less `{outside}`"
            ),
        }
    }
    Ok(())
}
