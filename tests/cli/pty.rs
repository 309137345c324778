//! A user at a real pseudo-terminal.

use regex::Regex;
use rexpect::ReadUntil;
use rexpect::session::{PtySession, spawn_command};

use crate::sandbox::Sandbox;

/// The tool turns line wrapping back on when it has drawn a frame.
const FRAME_END: &str = "\x1b[?7h";
const TIMEOUT_MS: u64 = 60_000;

pub(crate) struct Pty {
    session: PtySession,
    /// Every byte so far, as text.
    pub(crate) raw: String,
    /// What came with the latest frame, less its control sequences.
    pub(crate) lines: Vec<String>,
}

impl Pty {
    /// Runs `script` in a window of 80 columns, tall enough for a short list to be seen whole.
    pub(crate) fn start(sandbox: &Sandbox, script: &str) -> Self {
        let script = format!(
            "stty cols 80 rows 60; before=$(stty -g); {script}; code=$?; \
             [ \"$(stty -g)\" = \"$before\" ] && echo \"restored, exit $code\""
        );
        let session = spawn_command(sandbox.shell(&script), Some(TIMEOUT_MS)).unwrap();
        Self {
            session,
            raw: String::new(),
            lines: Vec::new(),
        }
    }

    /// Starts `script` and waits for its first frame.
    pub(crate) fn open(sandbox: &Sandbox, script: &str) -> Self {
        let mut pty = Self::start(sandbox, script);
        pty.wait_for(&[FRAME_END]);
        pty
    }

    /// Returns the first of `texts` to appear.
    pub(crate) fn wait_for(&mut self, texts: &[&str]) -> String {
        let needles = texts.iter().map(|&text| ReadUntil::String(text.into()));
        let (before, found) = self.session.exp_any(needles.collect()).unwrap();
        // The session makes a character of each byte.
        let bytes = before.chars().map(|c| u8::try_from(c).unwrap());
        let text = String::from_utf8(bytes.collect()).unwrap();
        let controls = Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]|\r").unwrap();
        self.lines = controls
            .replace_all(&text, "")
            .lines()
            .map(String::from)
            .collect();
        self.raw += &(text + &found);
        found
    }

    pub(crate) fn send(&mut self, keys: &str) {
        self.session.send(keys).unwrap();
        self.session.flush().unwrap();
    }

    /// Each key brings a frame.
    pub(crate) fn press(&mut self, keys: &str) {
        self.send(keys);
        for _ in keys.chars() {
            self.wait_for(&[FRAME_END]);
        }
    }

    /// Sends the last keys, checks that the terminal is as it was, and returns the exit code.
    pub(crate) fn finish(&mut self, keys: &str) -> u8 {
        self.send(keys);
        self.wait_for(&["restored, exit "]);
        assert!(
            self.raw.rfind("\x1b[?25l") <= self.raw.rfind("\x1b[?25h"),
            "the cursor is hidden"
        );
        self.session.read_line().unwrap().parse().unwrap()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }

    /// The item that is being asked about, as shown.
    pub(crate) fn question(&self) -> Option<String> {
        let mut lines = self
            .lines
            .iter()
            .skip_while(|line| !line.starts_with("Does this belong?"));
        lines
            .find_map(|line| line.strip_prefix("  "))
            .map(String::from)
    }

    /// Answers until the review comes, and returns what was asked.
    pub(crate) fn answer_all(&mut self, belongs: impl Fn(&str) -> bool) -> Vec<String> {
        let mut asked = Vec::new();
        while let Some(item) = self.question() {
            self.press(if belongs(&item) { "y" } else { "n" });
            asked.push(item);
        }
        assert!(self.shows("enter accept"), "{:#?}", self.lines);
        asked
    }

    /// The review's rows from the top: each item, with the title of its section.
    pub(crate) fn rows(&self) -> Vec<(&str, &str)> {
        let mut title = "";
        let mut rows = Vec::new();
        for line in &self.lines {
            if line.starts_with("  ") || line.starts_with("> ") {
                rows.push((&line["> inferred  ".len()..], title));
            } else {
                title = line;
            }
        }
        rows
    }

    /// Moves to an item in the review, and says that it is wrong.
    pub(crate) fn flip(&mut self, item: &str) {
        let rows = self.rows();
        let row = rows.iter().position(|row| row.0 == item).unwrap();
        self.press(&format!("{}{} ", "k".repeat(rows.len()), "j".repeat(row)));
    }

    /// Answers the questions, then points at wrong items in the review until there are none.
    pub(crate) fn teach(&mut self, belongs: impl Fn(&str) -> bool) -> Vec<String> {
        let asked = self.answer_all(&belongs);
        while let Some(item) = self.misplaced(&belongs) {
            self.flip(&item);
        }
        asked
    }

    fn misplaced(&self, belongs: impl Fn(&str) -> bool) -> Option<String> {
        self.rows().into_iter().find_map(|(item, title)| {
            let wrong_side = if belongs(item) {
                "Left out"
            } else {
                "Selected"
            };
            title.starts_with(wrong_side).then(|| item.into())
        })
    }
}
