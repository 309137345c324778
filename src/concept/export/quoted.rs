//! The regexes that find their way through fields that may be in quotes.

use super::narrow::{all_but, group, narrow};
use super::{Dialect, Obstacle};
use crate::pattern::{Pattern, Repeat, Token};

const QUOTE: &[u8] = b"\"";

/// `*` between quotes, where a quote stands only doubled.
pub(super) fn anything(dialect: Dialect) -> Result<String, Obstacle> {
    let plain = dialect.set(&all_but(QUOTE), Repeat::ZeroOrMore)?;
    Ok(format!("{plain}(\"\"{plain})*"))
}

/// The end of the text between quotes.
pub(super) fn end(dialect: Dialect) -> Result<String, Obstacle> {
    let other = dialect.set(&all_but(QUOTE), dialect.step())?;
    Ok(format!("(\"{other}|\"?{})", dialect.end()))
}

/// A whole field, with the `delimiter` that ends it. No text fits it in two ways, so an engine that
/// backtracks stays quick.
pub(super) fn field(dialect: Dialect, delimiter: &[u8]) -> Result<String, Obstacle> {
    let inside = dialect.set(&all_but(QUOTE), Repeat::ZeroOrMore)?;
    let first = dialect.set(&all_but(&[QUOTE, delimiter].concat()), dialect.step())?;
    let rest = dialect.set(&all_but(delimiter), Repeat::ZeroOrMore)?;
    let gap = dialect.set(&group(delimiter).into(), Repeat::One)?;
    Ok(format!("(\"{inside}\")*({first}{rest})?{gap}"))
}

/// Whether nothing in `pattern` but `*` can take a quote, and so half of a doubled one.
pub(super) fn leaves_quotes_to_stars(pattern: &Pattern) -> bool {
    let mut runs = pattern.tokens().split(Token::is_anything);
    runs.all(|run| {
        let narrowed = narrow(&Pattern::new(run.to_vec()), QUOTE);
        !run.contains(&Token::Directories) && narrowed.as_deref() == Some(run)
    })
}
