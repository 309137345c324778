//! A user at a real pseudo-terminal.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use bstr::ByteSlice;
use regex::Regex;
use rexpect::process::PtyProcess;

use crate::sandbox::Sandbox;

/// Each frame is one synchronised update.
pub(crate) const FRAME_END: &str = "\x1b[?2026l";
pub(crate) const ESC: &str = "\x1b";
pub(crate) const LEFT: &str = "\x1b[D";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const UP: &str = "\x1b[A";
pub(crate) const TIMEOUT: Duration = Duration::from_secs(90);

pub(crate) struct Pty {
    /// Dropping it ends the script.
    _process: PtyProcess,
    keyboard: File,
    output: Receiver<u8>,
    pub(crate) terminal: vt100::Parser,
    /// Every byte so far, as text.
    pub(crate) raw: String,
    /// The rows of the screen after a frame, or else the latest lines less their control sequences.
    pub(crate) lines: Vec<String>,
}

impl Pty {
    /// Runs `script` in a window of 80 by 24.
    pub(crate) fn start(sandbox: &Sandbox, script: &str) -> Self {
        Self::start_in((80, 24), sandbox, script)
    }

    /// Starts `script` and waits for its first screen.
    pub(crate) fn open(sandbox: &Sandbox, script: &str) -> Self {
        Self::open_in((80, 24), sandbox, script)
    }

    pub(crate) fn open_in(size: (u16, u16), sandbox: &Sandbox, script: &str) -> Self {
        let mut pty = Self::start_in(size, sandbox, script);
        pty.settle();
        pty
    }

    fn start_in((columns, rows): (u16, u16), sandbox: &Sandbox, script: &str) -> Self {
        let script = format!(
            "stty cols {columns} rows {rows}; before=$(stty -g); {script}; code=$?; \
             [ \"$(stty -g)\" = \"$before\" ] && echo \"restored, exit $code\""
        );
        let process = PtyProcess::new(sandbox.shell(&script)).unwrap();
        let keyboard = process.get_file_handle().unwrap();
        let bytes = BufReader::new(keyboard.try_clone().unwrap()).bytes();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            bytes
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(it))
        });
        Self {
            _process: process,
            keyboard,
            output,
            terminal: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            raw: String::new(),
            lines: Vec::new(),
        }
    }

    /// Returns the first of `texts` to appear.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, texts: &[&str]) -> String {
        let mut bytes = Vec::new();
        let found = loop {
            if let Some(&text) = texts.iter().find(|text| bytes.ends_with_str(text)) {
                break text;
            }
            match self.output.recv_timeout(TIMEOUT) {
                Ok(byte) => bytes.push(byte),
                Err(_) => panic!(
                    "no {texts:?} in {:?}, after {:#?}",
                    bytes.as_bstr(),
                    self.lines
                ),
            }
        };
        self.terminal.process(&bytes);
        let text = String::from_utf8(bytes).unwrap();
        self.raw += &text;
        self.lines = if found == FRAME_END {
            let screen = self.terminal.screen();
            let rows = screen.rows(0, screen.size().1.get());
            rows.map(|row| row.trim_end().into()).collect()
        } else {
            let controls = Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]|\r").unwrap();
            let text = controls.replace_all(&text[..text.len() - found.len()], "");
            text.lines().map(String::from).collect()
        };
        found.into()
    }

    /// Whether the spinner is on the screen.
    pub(crate) fn is_thinking(&self) -> bool {
        self.lines[0].ends_with(|c| ('⠀'..='⣿').contains(&c))
    }

    /// Waits for a frame that is drawn once the learner has done its thinking.
    #[track_caller]
    pub(crate) fn settle(&mut self) {
        self.wait_for(&[FRAME_END]);
        while self.is_thinking() {
            self.wait_for(&[FRAME_END]);
        }
    }

    pub(crate) fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Presses each key in turn, or the one that an escape sequence stands for.
    #[track_caller]
    pub(crate) fn press(&mut self, keys: &str) {
        for key in keys.split_inclusive(|_| !keys.starts_with(ESC)) {
            self.send(key);
            self.settle();
        }
    }

    /// Waits until an Enter would count.
    pub(crate) fn pause(&self) {
        std::thread::sleep(Duration::from_millis(450));
    }

    /// Sends the last keys, checks that the terminal is as it was, and returns the exit code.
    #[track_caller]
    pub(crate) fn finish(&mut self, keys: &str) -> u8 {
        self.send(keys);
        self.wait_for(&["restored, exit "]);
        self.check_is_given_back();
        let code = self.output.iter().take_while(u8::is_ascii_digit);
        code.map(char::from).collect::<String>().parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn check_is_given_back(&self) {
        let screen = self.terminal.screen();
        assert!(!screen.hide_cursor() && !screen.alternate_screen() && !screen.bracketed_paste());
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }

    #[track_caller]
    pub(crate) fn expect(&self, text: &str) {
        assert!(self.shows(text), "no `{text}` in {:#?}", self.lines);
    }

    /// The item that is being asked about, as shown.
    pub(crate) fn question(&self) -> Option<String> {
        let lines = self.lines.iter();
        let mut lines = lines.skip_while(|line| !line.ends_with("this belong?"));
        lines
            .find_map(|line| line.strip_prefix("  "))
            .map(String::from)
    }

    /// Answers until the questions end, and returns what was asked.
    pub(crate) fn answer_all(&mut self, belongs: impl Fn(&str) -> bool) -> Vec<String> {
        let mut asked = Vec::new();
        while let Some(item) = self.question() {
            self.press(if belongs(&item) { "y" } else { "n" });
            asked.push(item);
        }
        asked
    }

    /// The row under the cursor.
    #[track_caller]
    pub(crate) fn current(&self) -> &str {
        let row = self.lines.iter().find_map(|line| line.strip_prefix("> "));
        row.unwrap_or_else(|| panic!("no cursor in {:#?}", self.lines))
    }

    /// Takes the cursor to the first row that is wanted, and says whether there is one.
    pub(crate) fn seek(&mut self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.press("g");
        while !is_wanted(self.current()) {
            let before = self.lines.clone();
            self.press("j");
            if self.lines == before {
                return false;
            }
        }
        true
    }

    #[track_caller]
    pub(crate) fn go_to(&mut self, text: &str) {
        assert!(
            self.seek(|row| row.contains(text)),
            "no `{text}` in {:#?}",
            self.lines
        );
    }

    /// Answers the questions, then lists all the items and mends them.
    pub(crate) fn teach(&mut self, belongs: impl Fn(&str) -> bool) -> Vec<String> {
        let asked = self.answer_all(&belongs);
        self.press("/\r");
        self.mend(belongs);
        self.press(ESC);
        asked
    }

    /// Moves the wrong items of a list until there are none.
    pub(crate) fn mend(&mut self, belongs: impl Fn(&str) -> bool) {
        while self.seek(|row| belongs(row.rsplit(' ').next().unwrap()) != row.starts_with('+')) {
            self.press(" ");
        }
    }
}
