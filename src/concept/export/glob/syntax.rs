//! The table of what each format can say. Nothing else knows one from another.

use crate::concept::Star;

/// How a glob is written.
pub(super) struct Syntax {
    pub(super) star: Star,
    /// The wildcard that crosses `/` wherever it stands, if there is one.
    pub(super) anything: Option<&'static str>,
    /// The spellings that together say `**/`.
    pub(super) directories: &'static [&'static str],
    pub(super) brackets: Brackets,
    /// Whether `?` and brackets take a byte, and not a character.
    pub(super) reads_bytes: bool,
    /// The signs that a backslash makes plain.
    pub(super) backslashed: &'static str,
    /// The signs that brackets make plain.
    pub(super) bracketed: &'static str,
    /// The characters that cannot be written.
    pub(super) refused: &'static str,
    /// The most globs that one pattern becomes.
    pub(super) max_variants: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    None,
    /// They have no escapes, but there are braces.
    Plain,
    /// They never take a `/`, and must not name one.
    WithinName,
    /// They are negated by this sign.
    NegatedBy(char),
}

/// How a file of globs is written and read.
pub(super) struct Layout {
    pub(super) syntax: &'static Syntax,
    pub(super) reading: Reading,
    /// What starts a glob that is matched from the top.
    pub(super) top: &'static str,
    pub(super) floating: Floating,
    /// What follows a directory, to take all that it holds.
    pub(super) contents: &'static str,
    /// What stands before and after a glob.
    pub(super) rule: [&'static str; 2],
    /// The same for an exception, if there are any.
    pub(super) exception: Option<[&'static str; 2]>,
    /// The signs that mean something at the start of a line.
    pub(super) openers: &'static str,
    pub(super) first_match_wins: bool,
}

/// What a line does to directories.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// The tool tests each directory, and does not look inside one that is ignored.
    Walk,
    /// A line that matches a directory matches all that it holds.
    Contents,
    /// The same, but `docs/*` takes only the files right in `docs`.
    ContentsUnlessStar,
}

/// Which globs match at any depth without a `**/`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floating {
    Never,
    /// Those of one name.
    Names,
    Always,
}

/// What stands in CODEOWNERS lines until the owners are known.
pub(super) const OWNER: &str = " @owner";

const GIT: Syntax = Syntax {
    star: Star::StopsAtSlash,
    anything: None,
    directories: &["**/"],
    brackets: Brackets::WithinName,
    reads_bytes: true,
    backslashed: r"\*?[",
    bracketed: "",
    refused: "\n\0",
    max_variants: 256,
};

/// `globset`, with `literal_separator`. Brackets escape on every platform, which `\` does not.
pub(super) const GLOBSET_NAMES: Syntax = Syntax {
    brackets: Brackets::Plain,
    backslashed: "",
    bracketed: r"*?[]{}\",
    refused: "",
    max_variants: 64,
    ..GIT
};

pub(super) const GLOBSET: Syntax = Syntax {
    star: Star::CrossesSlash,
    anything: Some("*"),
    ..GLOBSET_NAMES
};

/// `fnmatch` on a name, as for `find -name`.
pub(super) const NAME: Syntax = Syntax {
    brackets: Brackets::NegatedBy('!'),
    ..GIT
};

/// `fnmatch` on a path, as for `find -path` and `tar`.
pub(super) const PATH: Syntax = Syntax {
    star: Star::CrossesSlash,
    anything: Some("*"),
    directories: &["", "*/"],
    ..NAME
};

pub(super) const GITIGNORE: Layout = Layout {
    syntax: &GIT,
    reading: Reading::Walk,
    top: "/",
    floating: Floating::Names,
    contents: "/",
    rule: ["", ""],
    exception: Some(["!", ""]),
    openers: "#!\u{FEFF}",
    first_match_wins: false,
};

pub(super) const DOCKERIGNORE: Layout = Layout {
    syntax: &Syntax {
        brackets: Brackets::NegatedBy('^'),
        reads_bytes: false,
        // Docker turns a glob into a regex, and leaves a `^` in it as it is.
        backslashed: r"\*?[]^",
        ..GIT
    },
    reading: Reading::Contents,
    top: "",
    floating: Floating::Never,
    contents: "/**",
    ..GITIGNORE
};

pub(super) const CODEOWNERS: Layout = Layout {
    syntax: &Syntax {
        brackets: Brackets::None,
        backslashed: " ",
        refused: "\n\0\r\t\x0B\x0C#[]\\*?",
        ..GIT
    },
    reading: Reading::ContentsUnlessStar,
    rule: ["", OWNER],
    exception: Some(["", ""]),
    openers: "!^\u{FEFF}",
    ..GITIGNORE
};

pub(super) const RSYNC: Layout = Layout {
    syntax: &Syntax {
        anything: Some("**"),
        directories: &["", "**/"],
        // A backslash escapes only in a pattern that has a wildcard.
        backslashed: "",
        bracketed: r"\*?[",
        refused: "\n\0\r",
        ..GIT
    },
    floating: Floating::Always,
    rule: ["- ", ""],
    exception: Some(["+ ", ""]),
    openers: "",
    first_match_wins: true,
    ..GITIGNORE
};

pub(super) const TAR: Layout = Layout {
    syntax: &Syntax {
        backslashed: "",
        bracketed: r"\*?[",
        ..PATH
    },
    reading: Reading::Contents,
    top: "./",
    floating: Floating::Always,
    contents: "/*",
    exception: None,
    openers: "",
    ..GITIGNORE
};
