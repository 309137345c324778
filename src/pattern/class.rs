//! Baltes's hierarchy of character classes.

use std::cmp::Ordering;
use std::sync::LazyLock;

use regex_syntax::hir::{self, ClassUnicode, HirKind};

use super::Character;
use crate::taxonomy::Taxonomy;

/// One of Baltes's character classes. Each character is in exactly one of the seven leaves.
///
/// ```text
/// any ─┬─ alnum ─┬─ letter ─┬─ upper
///      │         │          └─ lower
///      │         └─ digit
///      └─ sign ──── punct, operator, space, special
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// `upper` (Baltes's U): upper- and title-case letters of any script.
    Upper,
    /// `lower` (L): all other letters, and combining marks.
    Lower,
    /// `digit` (D): `0` to `9`.
    Digit,
    /// `punct` (P): ``! " ' ( ) , . : ; ? [ ] _ ` { }``.
    Punctuation,
    /// `operator` (O): `% & * + - / < = > ^ |`.
    Operator,
    /// `space` (W): ASCII white space.
    Space,
    /// `special` (S): everything else, invalid bytes included.
    Special,
    /// `letter` (B): upper and lower.
    Letter,
    /// `alnum` (A): letters and digits.
    Alphanumeric,
    /// `sign` (R): everything but letters and digits.
    Sign,
    /// `any` (C): every character.
    Any,
}

use Class::*;

const COUNT: usize = Any as usize + 1;

/// Each class in declaration order, with its name, its letter in the paper and its parent.
const TREE: [(Class, &str, char, Option<Class>); COUNT] = [
    (Upper, "upper", 'U', Some(Letter)),
    (Lower, "lower", 'L', Some(Letter)),
    (Digit, "digit", 'D', Some(Alphanumeric)),
    (Punctuation, "punct", 'P', Some(Sign)),
    (Operator, "operator", 'O', Some(Sign)),
    (Space, "space", 'W', Some(Sign)),
    (Special, "special", 'S', Some(Sign)),
    (Letter, "letter", 'B', Some(Alphanumeric)),
    (Alphanumeric, "alnum", 'A', Some(Any)),
    (Sign, "sign", 'R', Some(Any)),
    (Any, "any", 'C', None),
];

const ASCII_LEAVES: [Class; 128] = {
    let mut leaves = [Special; 128];
    let mut byte = 0;
    while byte < 128 {
        leaves[byte as usize] = match byte {
            b'A'..=b'Z' => Upper,
            b'a'..=b'z' => Lower,
            b'0'..=b'9' => Digit,
            b'!' | b'"' | b'\'' | b'(' | b')' | b',' | b'.' | b':' | b';' | b'?' => Punctuation,
            b'[' | b']' | b'_' | b'`' | b'{' | b'}' => Punctuation,
            b'%' | b'&' | b'*' | b'+' | b'-' | b'/' | b'<' | b'=' | b'>' | b'^' | b'|' => Operator,
            b' ' | b'\t'..=b'\r' => Space,
            _ => Special,
        };
        byte += 1u8;
    }
    leaves
};

static UPPER: LazyLock<ClassUnicode> = LazyLock::new(|| unicode(r"[\p{Lu}\p{Lt}]"));
static LOWER: LazyLock<ClassUnicode> = LazyLock::new(|| unicode(r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"));
static MARKS: LazyLock<ClassUnicode> = LazyLock::new(|| unicode(r"\p{M}"));

impl Class {
    /// The leaf class of a character.
    #[inline]
    pub fn of(c: char) -> Self {
        match ASCII_LEAVES.get(c as usize) {
            Some(&leaf) => leaf,
            None if holds(&LOWER, c) => Lower,
            None if holds(&UPPER, c) => Upper,
            None => Special,
        }
    }

    /// The name that patterns use, as in `<digit+>`.
    pub fn name(self) -> &'static str {
        TREE[self as usize].1
    }

    /// The lowest class that includes both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        static JOINS: LazyLock<[[Class; COUNT]; COUNT]> = LazyLock::new(|| {
            let tree = Class::taxonomy();
            let nodes = TREE.map(|(_, name, ..)| tree.node(name).expect("each class is a node"));
            let class = |node| Class::named(tree.name(node)).expect("each node is a class");
            nodes.map(|a| nodes.map(|b| class(tree.common_ancestor(a, b))))
        });
        JOINS[self as usize][other as usize]
    }

    /// Whether every character of `other` is in this class.
    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self.join(other) == self
    }

    /// The hierarchy as a [`Taxonomy`], with a node for each [name](Self::name).
    pub fn taxonomy() -> Taxonomy {
        let pairs = TREE
            .iter()
            .filter_map(|&(_, name, _, parent)| Some((name, parent?.name())));
        Taxonomy::from_pairs(pairs).expect("the classes form a tree")
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|class| class.name() == name)
    }

    /// Children come before their parents.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        TREE.iter().map(|entry| entry.0)
    }

    pub(super) fn letter(self) -> char {
        TREE[self as usize].2
    }

    /// The number of its valid characters.
    pub(super) fn len(self) -> usize {
        static LENS: LazyLock<[usize; COUNT]> = LazyLock::new(|| {
            let len = |range: &hir::ClassUnicodeRange| (range.start()..=range.end()).count();
            TREE.map(|(class, ..)| class.members().iter().map(len).sum())
        });
        LENS[self as usize]
    }

    /// Its first valid character that has `code` or a greater one.
    pub(crate) fn first_from(self, code: u32) -> Option<char> {
        let ranges = self.members().ranges();
        let range = ranges.get(ranges.partition_point(|range| u32::from(range.end()) < code))?;
        // A code among the surrogates is no character.
        Some(
            char::from_u32(code)
                .unwrap_or('\u{E000}')
                .max(range.start()),
        )
    }

    /// The valid characters of this class.
    pub(super) fn members(self) -> &'static ClassUnicode {
        static MEMBERS: LazyLock<[ClassUnicode; COUNT]> = LazyLock::new(|| {
            TREE.map(|(class, ..)| {
                // Special is defined by what it lacks, so build the complement of what holds it.
                let complement = class.includes(Special);
                let wanted = |leaf| class.includes(leaf) != complement;
                let ascii = ('\0'..='\x7F').filter(|&c| wanted(Class::of(c)));
                let mut set = ClassUnicode::new(ascii.map(|c| hir::ClassUnicodeRange::new(c, c)));
                for (leaf, letters) in [(Upper, &UPPER), (Lower, &LOWER)] {
                    if wanted(leaf) {
                        set.union(letters);
                    }
                }
                if complement {
                    set.negate();
                }
                set
            })
        });
        &MEMBERS[self as usize]
    }
}

impl Character {
    #[inline]
    pub(crate) fn class(self) -> Class {
        match self {
            Self::Valid(c) => Class::of(c),
            Self::Invalid(_) => Special,
        }
    }

    /// Whether this is a combining mark, which belongs with the character before it.
    #[inline]
    pub(crate) fn is_mark(self) -> bool {
        matches!(self, Self::Valid(c) if !c.is_ascii() && holds(&MARKS, c))
    }
}

/// Classes come from the table of `regex-syntax`, so that exports agree with matching.
pub(super) fn unicode(source: &str) -> ClassUnicode {
    match regex_syntax::parse(source).map(hir::Hir::into_kind) {
        Ok(HirKind::Class(hir::Class::Unicode(set))) => set,
        _ => unreachable!("`{source}` is a Unicode class"),
    }
}

pub(super) fn holds(set: &ClassUnicode, c: char) -> bool {
    set.ranges()
        .binary_search_by(|range| place(range.start(), range.end(), c))
        .is_ok()
}

/// Where the range from `start` to `end` lies in relation to `c`.
pub(super) fn place(start: char, end: char, c: char) -> Ordering {
    c.clamp(start, end).cmp(&c)
}
