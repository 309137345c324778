//! How each regex dialect spells one token. All escaping for regexes happens here.

use super::narrow::{Listing, cases};
use super::{Dialect, Obstacle};
use crate::Escaped;
use crate::concept::part::SPACES;
use crate::pattern::{CharSet, Character, Repeat, WordGroup, characters};

impl Dialect {
    /// In Python and PCRE `$` also matches before a last newline, and `\z` is not in Python.
    pub(super) fn end(self) -> &'static str {
        match self {
            Self::Pcre => r"\z",
            Self::Portable => r"(?![\s\S])",
            _ => "$",
        }
    }

    /// How a negated set is repeated where one character would do, and so would more.
    pub(super) fn step(self) -> Repeat {
        if self.reads_bytes() {
            Repeat::OneOrMore
        } else {
            Repeat::One
        }
    }

    /// Adds one character of a literal to `out`.
    pub(super) fn write(self, out: &mut String, character: Character) -> Result<(), Obstacle> {
        match character {
            Character::Valid('\n' | '\0') if self.is_posix() => return Err(Obstacle::LineBreak),
            Character::Valid(c) => self.escape(out, c, r"\.+*?()|[{^$"),
            Character::Invalid(byte) if self == Self::RustBytes => {
                *out += &format!(r"(?-u:\x{byte:02X})");
            }
            Character::Invalid(_) => return Err(Obstacle::InvalidUtf8),
        }
        Ok(())
    }

    pub(super) fn literal(self, text: &[u8]) -> Result<String, Obstacle> {
        let mut out = String::new();
        characters(text).try_for_each(|c| self.write(&mut out, c))?;
        Ok(out)
    }

    pub(super) fn folded(self, c: char) -> Result<String, Obstacle> {
        self.set(&cases(c), Repeat::One)
    }

    pub(super) fn words(self, group: &WordGroup) -> Result<String, Obstacle> {
        let words = group.words().map(|word| self.literal(word));
        Ok(choice(words.collect::<Result<_, _>>()?))
    }

    pub(super) fn set(self, set: &CharSet, repeat: Repeat) -> Result<String, Obstacle> {
        // A run of bytes that avoids some ASCII is a run of characters that does. No more holds.
        match repeat {
            Repeat::One if self.reads_bytes() && set.holds_invalid_bytes() => {
                Err(Obstacle::Characters)
            }
            _ => self.repeated(set, repeat),
        }
    }

    /// One character of `set`, or one byte of that if the set is negated and the dialect reads bytes.
    pub(super) fn unit(self, set: &CharSet) -> Result<String, Obstacle> {
        self.repeated(set, Repeat::One)
    }

    fn repeated(self, set: &CharSet, repeat: Repeat) -> Result<String, Obstacle> {
        let mut listing = Listing::of(set);
        let negated = listing.negated;
        if self.reads_bytes() && negated && !listing.listed.is_ascii() {
            return Err(Obstacle::Characters);
        }
        if self == Self::PosixAscii && listing.ranges().any(|range| range.start().is_ascii()) {
            listing.take_beyond_ascii();
        }
        let first = listing.ranges().next().map(|range| *range.start());
        let one = match first {
            None => ".".into(),
            Some(only) if !negated && listing.len() == 1 && only.is_ascii() => {
                self.literal(&[only as u8])?
            }
            Some(_) if self.is_posix() => posix_set(listing)?,
            Some(_) => self.brackets(listing),
        };
        let repeated = match repeat {
            Repeat::One => one,
            Repeat::ZeroOrMore => one + "*",
            Repeat::OneOrMore => one + "+",
        };
        Ok(match self {
            Self::RustBytes if negated => format!("(?-u:{repeated})"),
            _ => repeated,
        })
    }

    /// Letters are listed, never named: `\p{L}` differs with each engine's version of Unicode.
    fn brackets(self, listing: Listing) -> String {
        let out = String::from(if listing.negated { "[^" } else { "[" });
        out + &listing.write(|out, c| self.escape(out, c, r"\[]^-&~|")) + "]"
    }

    fn escape(self, out: &mut String, c: char, reserved: &str) {
        let code = u32::from(c);
        let is_unseen = || {
            let text = c.to_string();
            Character::Valid(c).is_mark() || c.is_whitespace() || Escaped(&text).to_string() != text
        };
        match c {
            _ if c.is_ascii_alphanumeric() => out.push(c),
            _ if reserved.contains(c) => out.extend(['\\', c]),
            _ if self.is_posix() => out.push(c),
            '\t' | '\n' | '\r' => out.extend(c.escape_default()),
            _ if c.is_control() => *out += &format!(r"\x{code:02X}"),
            // Python and PCRE share no escape for the rest.
            _ if !c.is_ascii() && self != Self::Portable && is_unseen() => {
                *out += &format!(r"\x{{{code:X}}}");
            }
            _ => out.push(c),
        }
    }
}

/// POSIX brackets have no escapes: a sign is made plain by where it stands.
fn posix_set(mut listing: Listing) -> Result<String, Obstacle> {
    let negated = listing.negated;
    let wide = listing.take_beyond_ascii();
    if !negated && wide.len() > Listing::MAX_ALTERNATIVES {
        return Err(Obstacle::Characters);
    }
    // Named, white space can be shown and copied. No input holds a newline.
    let has_spaces = SPACES.iter().all(|&byte| {
        let c = char::from(byte);
        listing.ranges().any(|range| range.contains(&c))
    });
    let mut spaces = String::new();
    if has_spaces {
        listing.take('\t'..='\r');
        listing.take(' '..=' ');
        spaces += "[:space:]";
    }
    let [_, _, close, open, caret, dash] =
        ['\0', '\n', ']', '[', '^', '-'].map(|c| listing.take(c..=c).write(String::push));
    let members = [
        close,
        spaces,
        listing.write(String::push),
        open,
        caret,
        dash,
    ]
    .concat();
    let ascii = match &*members {
        "" if negated => ".".into(),
        _ if negated => format!("[^{members}]"),
        "" => String::new(),
        "^" => r"\^".into(),
        "^-" => "[-^]".into(),
        _ => format!("[{members}]"),
    };
    if negated || wide.len() == 0 {
        return Some(ascii)
            .filter(|set| !set.is_empty())
            .ok_or(Obstacle::LineBreak);
    }
    let alternatives = wide.ranges().flatten().map(String::from).chain([ascii]);
    let alternatives: Vec<_> = alternatives.filter(|text| !text.is_empty()).collect();
    Ok(format!("({})", alternatives.join("|")))
}

/// Any one of the regexes. POSIX has no empty alternative, so that becomes `?`.
pub(super) fn choice(mut alternatives: Vec<String>) -> String {
    let optional = alternatives.iter().any(String::is_empty);
    alternatives.retain(|alternative| !alternative.is_empty());
    match alternatives.len() {
        0 => String::new(),
        1 if !optional => alternatives.remove(0),
        _ => format!(
            "({}){}",
            alternatives.join("|"),
            if optional { "?" } else { "" }
        ),
    }
}
