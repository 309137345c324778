//! `.gitignore` lines, checked against known paths by following git's rules.

use std::collections::BTreeMap;

use memchr::memchr_iter;

use super::fit::widen;
use super::glob::{name, spell_token, variants};
use super::{Budget, ExportError, Fitted, Obstacle};
use crate::Item;
use crate::concept::{Concept, Matcher};
use crate::pattern::{Pattern, Token, WordGroup};

/// The longest path, in bytes, as on Linux. A longer pattern is not drafted either.
const MAX_PATH_LEN: usize = 4096;
/// The most lines that are drafted for one pattern.
const MAX_LINES: usize = 256;

/// A known path, or a directory above one.
#[derive(Clone, Copy, Default)]
struct Node {
    is_directory: bool,
    /// Whether git must ignore it, where that matters.
    ignored: Option<bool>,
}

/// By path, so that a directory comes before what it holds.
type Tree<'t> = BTreeMap<&'t [u8], Node>;

impl Concept {
    /// `.gitignore` lines that make git ignore the `items` that this concept selects, and no other
    /// of them. They may be wrong for other paths: to git, `*.c` also takes `x.c/readme`.
    ///
    /// Items are paths from the directory of the `.gitignore`, of up to 4,096 bytes, and may start
    /// with `./`. One counts as a directory if it ends in `/` or another lies below it.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let built: Concept = "*.o or target/*".parse()?;
    /// let fitted = built.fit_gitignore(["a.c", "a.o", "target/a", "notes.o/todo"])?;
    /// assert_eq!(fitted.rules, ["*.o", "/target/**", "!*/"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is no such path, if a directory is selected and an item below it is not, or if an
    /// item that must be named holds a newline or is not UTF-8.
    pub fn fit_gitignore(
        &self,
        items: impl IntoIterator<Item: Item>,
    ) -> Result<Fitted<Vec<String>>, ExportError> {
        self.check_export_size()?;
        let items: Vec<_> = items.into_iter().collect();
        let tree = tree(&self.compile(), items.iter().map(Item::text))?;
        let lines = |patterns: &[Pattern]| {
            let mut budget = Budget::new();
            let widened = patterns
                .iter()
                .filter_map(|pattern| widen(pattern, self.part()));
            let lines = widened.flat_map(|pattern| lines(&pattern));
            lines
                .map(|line| budget.spend(&line.text).map(|()| line))
                .collect::<Result<Vec<_>, _>>()
        };
        let (include, exclude) = (lines(self.include())?, lines(self.exclude())?);

        // Git does not look inside an ignored directory, so an exception may need `!*/` to be seen.
        let drafts = [
            draft(&tree, &include, &exclude, false),
            draft(&tree, &include, &exclude, true),
            draft(&tree, &[], &[], false),
        ];
        let best = drafts.into_iter().min_by_key(|draft| match draft {
            Ok(draft) => draft.named,
            Err(_) => usize::MAX,
        });
        Ok(Fitted {
            rules: best.expect("there are three drafts")?.lines,
            checked: items.len(),
        })
    }
}

fn tree<'t>(
    matcher: &Matcher,
    texts: impl Iterator<Item = &'t [u8]>,
) -> Result<Tree<'t>, Obstacle> {
    let mut tree = Tree::new();
    for text in texts {
        let selected = matcher.matches(text);
        let inside = text.strip_prefix(b"./").unwrap_or(text);
        let path = inside.strip_suffix(b"/").unwrap_or(inside);
        // Git never ignores the top, which `find` lists first.
        if !selected && matches!(text, b"." | b"./") {
            continue;
        }
        if path.len() > MAX_PATH_LEN
            || path.contains(&0)
            || path
                .split(|&byte| byte == b'/')
                .any(|name| matches!(name, b"" | b"." | b".."))
        {
            return Err(Obstacle::NotAPath(text.into()));
        }
        let node = tree.entry(path).or_default();
        node.is_directory |= path != inside;
        if node.ignored.replace(selected) == Some(!selected) {
            return Err(Obstacle::BelowIgnored(text.into()));
        }
    }
    let known: Vec<_> = tree
        .iter()
        .map(|(&path, node)| (path, node.ignored))
        .collect();
    for (path, ignored) in known {
        let is_kept = ignored == Some(false);
        for directory in directories(path).rev() {
            let node = tree.entry(directory).or_default();
            // An earlier path has then marked all that lies above.
            if node.is_directory && (!is_kept || node.ignored == Some(false)) {
                break;
            }
            node.is_directory = true;
            if is_kept && node.ignored.replace(false) == Some(true) {
                return Err(Obstacle::BelowIgnored(path.into()));
            }
        }
    }
    Ok(tree)
}

fn directories(path: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    memchr_iter(b'/', path).map(|slash| &path[..slash])
}

/// A line, and the paths that git matches it with.
struct Line {
    text: String,
    pattern: Pattern,
}

struct Draft {
    lines: Vec<String>,
    /// How many of the lines name one path.
    named: usize,
}

/// The given lines, then one for each path that they get wrong.
fn draft(
    tree: &Tree<'_>,
    include: &[Line],
    exclude: &[Line],
    spare_directories: bool,
) -> Result<Draft, ExportError> {
    let patterns = |lines: &[Line]| {
        lines
            .iter()
            .map(|line| line.pattern.clone())
            .collect::<Vec<_>>()
    };
    let matcher = Concept::new(patterns(include), patterns(exclude)).compile();
    let mut lines: Vec<_> = include.iter().map(|line| line.text.clone()).collect();
    lines.extend(exclude.iter().map(|line| format!("!{}", line.text)));
    lines.extend(spare_directories.then(|| "!*/".into()));

    let general = lines.len();
    let mut ignored_directories = hashbrown::HashSet::new();
    for (&path, node) in tree {
        let parent = directories(path).next_back();
        let found = parent.is_some_and(|parent| ignored_directories.contains(parent))
            || !(spare_directories && node.is_directory) && matcher.matches(path);
        let wanted = node.ignored.unwrap_or(found);
        if wanted != found {
            let text = escape(path).map_err(|why| why.at(&Pattern::literal(path)))?;
            lines.push(format!("{}/{text}", if wanted { "" } else { "!" }));
        }
        if wanted && node.is_directory {
            ignored_directories.insert(path);
        }
    }
    let mut budget = Budget::new();
    lines.iter().try_for_each(|line| budget.spend(line))?;
    let named = lines.len() - general;
    Ok(Draft { lines, named })
}

/// The lines for as much of `pattern` as git can say.
fn lines(pattern: &Pattern) -> Vec<Line> {
    if pattern.to_string().len() > MAX_PATH_LEN {
        return Vec::new();
    }
    let mut tokens = pattern.tokens().to_vec();
    if let Some(Token::Literal(text)) = tokens.first_mut()
        && text.starts_with(b"./")
    {
        text.drain(..2);
    }
    // Git has no braces.
    let mut spellings = vec![Vec::new()];
    for token in tokens {
        let choices = match token {
            Token::Words(group) => literals(&group),
            token => vec![token],
        };
        if spellings.len() * choices.len() > MAX_LINES {
            return Vec::new();
        }
        if let [only] = &*choices {
            spellings
                .iter_mut()
                .for_each(|tokens| tokens.push(only.clone()));
        } else {
            let with =
                |tokens: &[Token], choice: &Token| [tokens, std::slice::from_ref(choice)].concat();
            spellings = spellings
                .iter()
                .flat_map(|tokens| choices.iter().map(|choice| with(tokens, choice)))
                .collect();
        }
    }
    let globs = spellings
        .into_iter()
        .flat_map(|tokens| variants(&Pattern::new(tokens), true).unwrap_or_default());
    let globs: Vec<_> = globs.take(MAX_LINES + 1).collect();
    if globs.len() > MAX_LINES {
        return Vec::new();
    }
    globs.into_iter().filter_map(line).collect()
}

fn literals(group: &WordGroup) -> Vec<Token> {
    group
        .words()
        .map(|word| Token::Literal(word.into()))
        .collect()
}

fn line(tokens: Vec<Token>) -> Option<Line> {
    let spell = |token: &Token| match token {
        Token::Literal(text) => escape(text).ok(),
        // Letters and digits, bare or in brackets, read the same in git as in `globset`.
        _ if *token == name() || *token == Token::Directories => spell_token(token).ok(),
        _ => spell_token(token).ok().filter(|glob| is_plain(glob)),
    };
    let glob = tokens.iter().map(spell).collect::<Option<String>>()?;
    // A `/` at the end would mean "directories only", and no path here has one.
    if glob.is_empty() || glob.ends_with('/') {
        return None;
    }
    let text = match glob.strip_prefix("**/") {
        Some(name) if !name.contains('/') => name.into(),
        _ => {
            let anchor = if glob.starts_with("**/") { "" } else { "/" };
            match glob.strip_suffix("/**/*") {
                Some(directory) => format!("{anchor}{directory}/**"),
                None => format!("{anchor}{glob}"),
            }
        }
    };
    Some(Line {
        text,
        pattern: Pattern::new(tokens),
    })
}

fn is_plain(glob: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"[]-._".contains(&byte);
    glob.bytes().all(is_plain) && !glob.contains("[[]") && !glob.contains("[]]")
}

fn escape(text: &[u8]) -> Result<String, Obstacle> {
    let mut out = String::new();
    for c in str::from_utf8(text)
        .map_err(|_| Obstacle::InvalidUtf8)?
        .chars()
    {
        match c {
            '\n' | '\0' => return Err(Obstacle::LineBreak),
            // Git drops a bare one at the end of a line, even after a backslash.
            '\r' => out += "[\r]",
            '\\' | '*' | '?' | '[' | '!' | '#' | ' ' | '\u{FEFF}' => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    Ok(out)
}
