//! One symbol for each character. A Unicode class then costs an automaton one state, where over
//! bytes it would cost hundreds, and an invalid byte is a character like any other.

use std::sync::LazyLock;

use crate::pattern::{CharSet, Character, Class, Token, case_variants, characters};

/// The classes that characters beyond ASCII fall in.
const LEAVES: [Class; 3] = [Class::Special, Class::Upper, Class::Lower];
const FIRST_LEAF: u8 = 0x80;
const FIRST_NAMED: u8 = FIRST_LEAF + LEAVES.len() as u8;
const MAX_NAMED: usize = (u8::MAX - FIRST_NAMED) as usize + 1;

/// The leaf symbol of each code point of the first plane, where nearly all text lies.
static FIRST_PLANE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut symbols = vec![FIRST_LEAF; 1 << 16];
    for (leaf, symbol) in LEAVES.into_iter().zip(FIRST_LEAF..) {
        for range in CharSet::from(leaf).members().iter() {
            let codes = symbols.iter_mut().take(range.end() as usize + 1);
            codes
                .skip(range.start() as usize)
                .for_each(|entry| *entry = symbol);
        }
    }
    symbols
});

/// ASCII stands for itself. Each other character that the patterns name has a symbol of its own,
/// and the rest have their class's.
#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    /// Sorted by code.
    named: Vec<Character>,
    /// Whether any pattern tells the [`LEAVES`] apart.
    has_classes: bool,
}

impl Alphabet {
    pub(super) fn new<'t>(tokens: impl Iterator<Item = &'t Token>) -> Option<Self> {
        let mut alphabet = Self {
            named: Vec::new(),
            has_classes: false,
        };
        for token in tokens {
            match token {
                Token::Literal(text) => alphabet.name(characters(text))?,
                Token::Words(group) => alphabet.name(group.words().flat_map(characters))?,
                Token::Folded(text) => {
                    alphabet.name(text.chars().flat_map(case_variants).map(Character::Valid))?
                }
                Token::Set(CharSet::Group(group), _) => {
                    alphabet.name(group.ranges().flatten().map(Character::Valid))?
                }
                Token::Set(CharSet::Class(class), _) => {
                    let [special, upper, lower] = LEAVES.map(|leaf| class.includes(leaf));
                    alphabet.has_classes |= special != upper || upper != lower;
                }
                Token::Directories
                | Token::Number(_)
                | Token::And
                | Token::Inside
                | Token::Outside => {}
            }
        }
        Some(alphabet)
    }

    /// Fails when the symbols run out.
    fn name(&mut self, characters: impl Iterator<Item = Character>) -> Option<()> {
        for character in characters.filter(|character| character.code() >= 0x80) {
            if let Err(at) = self.position(character) {
                (self.named.len() < MAX_NAMED).then(|| self.named.insert(at, character))?;
            }
        }
        Some(())
    }

    fn position(&self, character: Character) -> Result<usize, usize> {
        self.named
            .binary_search_by_key(&character.code(), |named| named.code())
    }

    #[inline]
    pub(super) fn symbol(&self, character: Character) -> u8 {
        match (character.code(), self.position(character)) {
            (ascii @ ..0x80, _) => ascii as u8,
            (_, Ok(at)) => FIRST_NAMED + at as u8,
            _ if !self.has_classes => FIRST_LEAF,
            (code, _) => FIRST_PLANE.get(code as usize).copied().unwrap_or_else(|| {
                let leaf = LEAVES.iter().position(|&leaf| leaf == character.class());
                FIRST_LEAF + leaf.unwrap_or(0) as u8
            }),
        }
    }

    /// The first character's symbol, and the rest.
    #[inline]
    pub(super) fn split_first<'t>(&self, text: &'t [u8]) -> Option<(u8, &'t [u8])> {
        if let [byte @ ..0x80, rest @ ..] = text {
            return Some((*byte, rest));
        }
        let character = Character::first(text)?;
        Some((self.symbol(character), &text[character.len()..]))
    }

    /// The last character's symbol, and the rest.
    #[inline]
    pub(super) fn split_last<'t>(&self, text: &'t [u8]) -> Option<(u8, &'t [u8])> {
        if let [rest @ .., byte @ ..0x80] = text {
            return Some((*byte, rest));
        }
        let character = Character::last(text)?;
        Some((
            self.symbol(character),
            &text[..text.len() - character.len()],
        ))
    }

    pub(super) fn holds(&self, set: &CharSet, symbol: u8) -> bool {
        match (symbol, set) {
            (..FIRST_LEAF, _) => set.contains(Character::Valid(symbol.into())),
            (FIRST_NAMED.., _) => {
                let named = self.named.get(usize::from(symbol - FIRST_NAMED));
                named.is_none_or(|&character| set.contains(character))
            }
            (_, CharSet::Class(class)) => class.includes(LEAVES[usize::from(symbol - FIRST_LEAF)]),
            (_, CharSet::Group(group)) => group.is_negated(),
        }
    }
}
