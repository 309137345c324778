//! Assembling regexes: anchors, shared affixes and look-ahead.

use super::body::{Body, factor};
use super::narrow::{all_but, group, narrow};
use super::prefix::split;
use super::spell::choice;
use super::{Budget, Dialect, ExportError, Obstacle, quoted, size};
use crate::concept::part::{Fields, Part, SPACES};
use crate::pattern::find_unescaped;
use crate::pattern::{Character, NumberRange, Pattern, Repeat, Token, characters};

/// The largest `{n}` that POSIX promises.
const MAX_REPEAT: usize = 255;

/// A letter before the start is found nowhere.
const NOWHERE: &str = "a^";

/// A concept as regexes. An item is selected if `include` is found in it and `exclude` is not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Regexes {
    /// What takes an item in.
    pub include: String,
    /// What keeps it out. `None` if nothing does, or the dialect
    /// [has look-ahead](Dialect::has_look_ahead).
    pub exclude: Option<String>,
}

/// Where a branch may begin.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Item,
    /// At the start of the item or after a `/`.
    Name,
    Anywhere,
}

/// One alternative of a regex.
pub(super) struct Branch {
    start: Start,
    text: String,
}

impl Branch {
    /// A regex that must match at the start of an item.
    pub(super) fn from_start(text: String) -> Self {
        let start = Start::Item;
        Self { start, text }
    }

    fn search(&self) -> String {
        let start = match self.start {
            Start::Name => "(^|/)",
            Start::Anywhere if !self.text.is_empty() => "",
            Start::Item | Start::Anywhere => "^",
        };
        format!("{start}{}", self.text)
    }

    /// The form that follows a `^`.
    pub(super) fn anchored(&self) -> String {
        let start = match self.start {
            Start::Name => "(.*/)?",
            Start::Anywhere if !self.text.is_empty() => ".*",
            Start::Item | Start::Anywhere => "",
        };
        format!("{start}{}", self.text)
    }
}

/// What stands around a pattern so that it meets the concept's part of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ends<'f> {
    start: Start,
    lead: &'f str,
    end: &'f str,
}

/// How one dialect finds one [`Part`].
pub(super) struct Frame {
    dialect: Dialect,
    part: Part,
    /// The bytes that the part never holds.
    separators: Vec<u8>,
    /// The fields before the part.
    lead: String,
    /// What follows the part.
    end: String,
    /// The same two, for a single field that is in quotes.
    in_quotes: Option<(String, String)>,
}

impl Frame {
    pub(super) fn new(dialect: Dialect, part: Part) -> Result<Self, Obstacle> {
        let (mut separators, mut lead, mut end) = (Vec::new(), String::new(), dialect.end().into());
        let mut in_quotes = None;
        match part {
            Part::Whole | Part::Path => {}
            Part::BaseName => (separators, end) = (vec![b'/'], format!("/?{end}")),
            Part::Fields(fields) => {
                let between = fields.delimiter.map_or(SPACES.to_vec(), |byte| vec![byte]);
                lead = earlier_fields(dialect, fields, &between)?;
                if fields.is_single() {
                    let separator = dialect.set(&group(&between).into(), Repeat::One)?;
                    (separators, end) = (between, format!("({separator}|{end})"));
                    if fields.is_quoted {
                        in_quotes = Some((format!("{lead}\""), quoted::end(dialect)?));
                    }
                } else if fields.last.is_some() {
                    return Err(Obstacle::Part);
                }
            }
        }
        Ok(Self {
            dialect,
            part,
            separators,
            lead,
            end,
            in_quotes,
        })
    }

    /// The regexes for the items that one of `include` finds and none of `exclude` does.
    pub(super) fn regexes(
        &self,
        include: &[Branch],
        exclude: &[Branch],
    ) -> Result<Regexes, ExportError> {
        let search = |branches: &[Branch]| {
            let spelt: Vec<_> = branches.iter().map(Branch::search).collect();
            self.finish(spelt.join("|"))
        };
        let (include, exclude) = if include.is_empty() {
            (NOWHERE.into(), None)
        } else if exclude.is_empty() {
            (search(include)?, None)
        } else if self.dialect.has_look_ahead() {
            let exclude: Vec<_> = exclude.iter().map(Branch::anchored).collect();
            let include = choice(include.iter().map(Branch::anchored).collect());
            (
                self.finish(format!("^(?!{}){include}", exclude.join("|")))?,
                None,
            )
        } else {
            (search(include)?, Some(search(exclude)?))
        };
        Ok(Regexes { include, exclude })
    }

    /// One branch for each pair of ends that the patterns have.
    pub(super) fn branches(&self, patterns: &[Pattern]) -> Result<Vec<Branch>, ExportError> {
        let mut groups: Vec<(Ends<'_>, Vec<Body>)> = Vec::new();
        let mut budget = Budget::new();
        for pattern in patterns {
            let forms = self.forms(pattern, &mut budget);
            for (ends, body) in forms.map_err(|why| why.at(pattern))? {
                match groups.iter_mut().find(|group| group.0 == ends) {
                    Some((_, bodies)) => bodies.push(body),
                    None => groups.push((ends, vec![body])),
                }
            }
        }
        let branch = |(Ends { start, lead, end }, bodies): (Ends<'_>, Vec<_>)| Branch {
            start,
            text: format!("{lead}{}{end}", factor(&bodies)),
        };
        Ok(groups.into_iter().map(branch).collect())
    }

    /// The ways in which a match of `pattern` can stand in an item.
    fn forms(
        &self,
        pattern: &Pattern,
        budget: &mut Budget,
    ) -> Result<Vec<(Ends<'_>, Body)>, Obstacle> {
        let mut forms = Vec::new();
        let mut bare = Vec::from_iter(narrow(pattern, &self.separators));
        if let Some((lead, end)) = &self.in_quotes
            && pattern.tokens() != [Token::ANYTHING]
        {
            if pattern.matches("") || !quoted::leaves_quotes_to_stars(pattern) {
                return Err(Obstacle::Part);
            }
            let (start, tokens) = (Start::Item, pattern.tokens());
            let star = quoted::anything(self.dialect)?;
            forms.push((
                Ends { start, lead, end },
                self.spell(tokens, tokens, Some(&star), budget)?,
            ));
            if let Some(tokens) = bare.pop() {
                let unquoted = split(&tokens, b'"', self.dialect.step())?.others;
                bare.extend(unquoted.iter().map(|pattern| pattern.tokens().to_vec()));
            }
        }
        for tokens in &bare {
            let (ends, body) = self.trim(pattern, tokens)?;
            forms.push((ends, self.spell(body, tokens, None, budget)?));
        }
        Ok(forms)
    }

    /// Turns the wildcards at a pattern's ends into absent anchors.
    fn trim<'t>(
        &self,
        pattern: &Pattern,
        tokens: &'t [Token],
    ) -> Result<(Ends<'_>, &'t [Token]), Obstacle> {
        let star = Token::Set(all_but(&self.separators), Repeat::ZeroOrMore);
        let (lead, end) = (&*self.lead, &*self.end);
        if tokens == std::slice::from_ref(&star) {
            return Ok((
                Ends {
                    start: Start::Anywhere,
                    lead: "",
                    end: "",
                },
                &[],
            ));
        }
        // An empty match could also be found between two separators, or miss an absent field.
        if self.part != Part::Whole && pattern.matches("") {
            return Err(Obstacle::Part);
        }
        let (start, body) = match (self.part, tokens) {
            (Part::Fields(fields), _) if fields.delimiter.is_none() && fields.last.is_none() => {
                // Otherwise the pattern could take some of the white space before the field.
                let first = tokens.iter().find(|&token| *token != star);
                match first {
                    Some(Token::Literal(text)) if !SPACES.contains(&text[0]) => {
                        (Start::Item, tokens)
                    }
                    _ => return Err(Obstacle::Part),
                }
            }
            (Part::Fields(_), _) => (Start::Item, tokens),
            (_, [first, rest @ ..]) if *first == star && self.can_search_for(rest) => {
                (Start::Anywhere, rest)
            }
            (_, [Token::Directories, rest @ ..]) => (Start::Name, rest),
            (Part::BaseName, _) => (Start::Name, tokens),
            (Part::Whole | Part::Path, _) => (Start::Item, tokens),
        };
        Ok(match body {
            // Only its end shows that a name is the last.
            [body @ .., last] if *last == star && self.part != Part::BaseName => (
                Ends {
                    start,
                    lead,
                    end: "",
                },
                body,
            ),
            _ => (Ends { start, lead, end }, body),
        })
    }

    /// Java 8 also starts a search between the two halves of a character, so nothing that could
    /// take a half may come first.
    fn can_search_for(&self, tokens: &[Token]) -> bool {
        let mut first = tokens
            .iter()
            .take_while(|token| !matches!(token, Token::Literal(_)));
        let takes_half = |token: &Token| matches!(token, Token::Set(set, _) if set.holds_invalid_bytes() || set.contains(Character::Valid('\u{D7FF}')));
        !(self.dialect.has_look_ahead() && first.any(takes_half))
    }

    /// Spells `body`, which is a run of `tokens`, with `star` for `*` if that is given.
    fn spell(
        &self,
        body: &[Token],
        tokens: &[Token],
        star: Option<&str>,
        budget: &mut Budget,
    ) -> Result<Body, Obstacle> {
        let dialect = self.dialect;
        if dialect.reads_bytes() && may_split_a_character(tokens) {
            return Err(Obstacle::Characters);
        }
        let len = body.iter().map(Token::text_len).sum();
        let (mut pieces, mut piece) = (Body::with_capacity(len), String::new());
        let mut push = |piece: &str| budget.spend(piece).map(|()| pieces.push(piece));
        for token in body {
            if let Some(star) = star.filter(|_| token.is_anything()) {
                push(star)?;
                continue;
            }
            match token {
                Token::Literal(text) => characters(text).try_for_each(|c| {
                    piece.clear();
                    dialect.write(&mut piece, c)?;
                    push(&piece)
                }),
                Token::Folded(text) => text.chars().try_for_each(|c| push(&dialect.folded(c)?)),
                Token::Set(set, repeat) => push(&dialect.set(set, *repeat)?),
                Token::Words(group) => push(&dialect.words(group)?),
                Token::Number(range) => push(&self.numerals(range)?),
                Token::And => Err(Obstacle::Layers),
                Token::Inside | Token::Outside => Err(Obstacle::DirectoryTest),
                Token::Directories => {
                    let run = dialect.set(&all_but(&self.separators), Repeat::ZeroOrMore)?;
                    push(&format!("({run}/)?"))
                }
            }?;
        }
        Ok(pieces)
    }

    /// The numerals of `range` that hold no separator.
    fn numerals(&self, range: &NumberRange) -> Result<String, Obstacle> {
        let spell = |tokens: Vec<Token>| {
            let mut pieces = Body::with_capacity(tokens.len());
            for run in tokens.chunk_by(|a, b| a == b) {
                let one = self
                    .spell(&run[..1], &[], None, &mut Budget::new())?
                    .into_text();
                match run.len() {
                    1 => pieces.push(&one),
                    count => pieces.push(&format!("{one}{{{count}}}")),
                }
            }
            Ok(pieces)
        };
        let spellings = range.spellings().iter();
        let bodies = spellings
            .filter_map(|spelling| narrow(spelling, &self.separators))
            .map(spell);
        Ok(match &*bodies.collect::<Result<Vec<_>, Obstacle>>()? {
            [] => NOWHERE.into(),
            bodies => factor(bodies),
        })
    }

    /// Adds the flag that lets `.` take a newline, and checks that the engine has room.
    fn finish(&self, mut regex: String) -> Result<String, Obstacle> {
        if find_unescaped(&regex, b'.').is_some() && !self.dialect.is_posix() {
            regex.insert_str(0, "(?s)");
        }
        let fits = match self.dialect {
            Dialect::Rust => size::fits_rust(&regex, true),
            Dialect::RustBytes => size::fits_rust(&regex, false),
            Dialect::Pcre => size::fits_pcre(&regex, &self.lead, self.part),
            _ => true,
        };
        fits.then_some(regex).ok_or(Obstacle::TooLarge)
    }
}

/// The regex for what comes before the first chosen field.
fn earlier_fields(dialect: Dialect, fields: Fields, between: &[u8]) -> Result<String, Obstacle> {
    let inside = |repeat| dialect.set(&all_but(between), repeat);
    let gap = |repeat| dialect.set(&group(between).into(), repeat);
    let (margin, field) = match fields.delimiter {
        Some(_) if fields.is_quoted => (String::new(), quoted::field(dialect, between)?),
        Some(_) => (
            String::new(),
            inside(Repeat::ZeroOrMore)? + &gap(Repeat::One)?,
        ),
        None => (
            gap(Repeat::ZeroOrMore)?,
            inside(Repeat::OneOrMore)? + &gap(Repeat::OneOrMore)?,
        ),
    };
    match fields.first - 1 {
        0 => Ok(margin),
        1 => Ok(margin + &field),
        count @ ..=MAX_REPEAT => Ok(format!("{margin}({field}){{{count}}}")),
        _ => Err(Obstacle::TooLarge),
    }
}

/// Whether an engine that reads bytes could share one character between two tokens.
fn may_split_a_character(tokens: &[Token]) -> bool {
    let is_loose = |text: &[u8]| {
        let starts_inside = text.first().is_some_and(|byte| byte & 0xC0 == 0x80);
        let tail = text
            .utf8_chunks()
            .last()
            .map_or(&[][..], |chunk| chunk.invalid());
        starts_inside || str::from_utf8(tail).is_err_and(|error| error.error_len().is_none())
    };
    let has_loose_end = tokens.iter().any(|token| match token {
        Token::Literal(text) => is_loose(text),
        Token::Words(group) => group.words().any(is_loose),
        _ => false,
    });
    let needs_a_byte = |token: &&Token| matches!(token, Token::Set(set, Repeat::OneOrMore) if set.holds_invalid_bytes());
    let mut stretches = tokens.split(|token| matches!(token, Token::Literal(_) | Token::Folded(_)));
    (has_loose_end && tokens.len() > 1)
        || stretches.any(|run| run.iter().filter(needs_a_byte).count() > 1)
}
