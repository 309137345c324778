//! Random ignore files, rules and trees, over so few names that they often meet.

use fastrand::Rng;

const NAMES: &[&str] = &[
    "a", "b", "ab", "a.c", "b.c", ".a", "é", "a é", "#a", "!a", "[a]", "a*", "7",
];

#[rustfmt::skip]
const GLOBS: &[&str] = &[
    "a", "a", "b", "b", "ab", "a.c", ".a", "*", "*", "**", "**", "*.c", "a*", "*b", "*a*", ".*", "?", "??",
    "?*", "*?.c", "[ab]", "[!a]", "[!a]*[^b]", "[a-c]?", "[]a]", "[b-a]", "[[:digit:]a]", "[[:no:]]", "[a",
    "é", r"a\ é", r"\#a", r"\!a", r"\[a]", r"a\*", "**.c", "a ", r"a\",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "a", "b", "a/", "a/", "b/", "/", ".c", ".", "*", "*", "*", "*", "**/", "**/", "<[^/]*>", "<[^/]+>",
    "?", "[ab]", "[^a]", "{a,b}", "{,a/}", "<digit+>", "<anycase:a>", "é", "#", "!", r"\[", r"\*",
];

fn some(rng: &mut Rng, of: &[&'static str], most: usize) -> Vec<&'static str> {
    let few = rng.usize(4..=of.len());
    (0..rng.usize(1..=most))
        .map(|_| of[rng.usize(..few)])
        .collect()
}

pub(crate) fn gitignore(rng: &mut Rng) -> String {
    let lines = (0..rng.usize(1..7)).map(|_| {
        let mut sign = |sign, odds| if rng.u8(..odds) == 0 { sign } else { "" };
        let [not, top, directory, cr] = [sign("!", 3), sign("/", 4), sign("/", 4), sign("\r", 9)];
        let most = rng.usize(1..=3);
        format!(
            "{not}{top}{}{directory}{cr}\n",
            some(rng, GLOBS, most).join("/")
        )
    });
    lines.collect()
}

pub(crate) fn concept(rng: &mut Rng) -> coverset::Concept {
    let layers = (0..rng.usize(1..=4)).map(|_| {
        let patterns =
            (0..rng.usize(1..=2)).map(|_| some(rng, PIECES, 4).concat().parse().unwrap());
        patterns.collect()
    });
    coverset::Concept::from_layers(layers.collect::<Vec<_>>())
}

/// The files of a tree.
pub(crate) fn files(rng: &mut Rng) -> Vec<Vec<u8>> {
    let paths = (0..80).map(|_| some(rng, NAMES, 4).join("/").into_bytes());
    only_files(paths.collect())
}

/// Those of `items` that can be the files of one tree. Of two that cannot, the first stays.
pub(crate) fn only_files(items: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let is_name = |name: &[u8]| !matches!(name, b"" | b"." | b"..") && !name.contains(&0);
    let holds = |a: &[u8], b: &[u8]| {
        b.strip_prefix(a)
            .is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
    };
    let mut files = Vec::<Vec<u8>>::new();
    for item in items {
        let clashes = files
            .iter()
            .any(|file| holds(file, &item) || holds(&item, file));
        if item.split(|&byte| byte == b'/').all(is_name) && !clashes {
            files.push(item);
        }
    }
    files.sort();
    files
}
