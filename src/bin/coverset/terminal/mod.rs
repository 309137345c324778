//! The controlling terminal: lines that stay, a frame below them that is redrawn, and single keys.

mod list;
mod text;

pub(crate) use list::{List, Section};
pub(crate) use text::{Line, hints, shorten, wrap};

use std::fs::File;
use std::io::{self, Write};

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use crate::{interrupt, output};

const DEVICE: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };

/// The user gave up. It travels as an error, so that nothing more is printed.
#[derive(Debug, thiserror::Error)]
#[error("aborted")]
pub(crate) struct Aborted;

impl Aborted {
    /// What a shell reports for an interrupt.
    pub(crate) const CODE: u8 = 130;
}

/// The room that a frame has, in characters.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

/// Between calls, the cursor rests on a blank line above the frame. So erasing the frame takes no
/// count of its lines, which a resize would spoil, and a spinner has a line to itself.
pub(crate) struct Terminal {
    device: File,
    colour: bool,
}

impl Terminal {
    pub(crate) fn open() -> Result<Self> {
        let device = File::options().read(true).write(true).open(DEVICE).ok();
        let device = device.context(
            "there is no terminal to ask on; add --batch, with answers from --yes, --no, --resume or --oracle",
        )?;
        let spare = device.try_clone()?;
        interrupt::watch(move || restore(&spare))?;
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let colour = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        Ok(Self { device, colour })
    }

    pub(crate) fn size(&self) -> Size {
        // A serial line or a bare pty reports no size.
        let size = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 1);
        let (columns, rows) = size.unwrap_or((80, 24));
        // Text in the last column makes some terminals wrap. The cursor keeps a row, and a tall
        // window keeps a few more for what was last said.
        let kept = 1 + (rows / 8).saturating_sub(1) * 2;
        Size {
            width: usize::from(columns - 1),
            height: usize::from(rows - kept),
        }
    }

    /// Shows a frame and waits for a key, drawing it again whenever the window changes.
    ///
    /// Fails with [`Aborted`] on Ctrl-C and Ctrl-D.
    pub(crate) fn key(&mut self, frame: impl Fn(Size) -> Vec<Line>) -> Result<KeyCode> {
        terminal::enable_raw_mode().context("cannot set up the terminal")?;
        loop {
            self.draw(&frame)?;
            let key = match event::read().context("cannot read the terminal")? {
                Event::Key(key) if key.kind != KeyEventKind::Release => key,
                _ => continue,
            };
            match (key.modifiers, key.code) {
                (KeyModifiers::CONTROL, KeyCode::Char('c' | 'd')) => return Err(Aborted.into()),
                (KeyModifiers::CONTROL, KeyCode::Char('h')) => return Ok(KeyCode::Backspace),
                (KeyModifiers::CONTROL, KeyCode::Char('n')) => return Ok(KeyCode::Down),
                (KeyModifiers::CONTROL, KeyCode::Char('p')) => return Ok(KeyCode::Up),
                (KeyModifiers::CONTROL | KeyModifiers::ALT, _) => {}
                (_, code) => return Ok(code),
            }
        }
    }

    /// Shows what each key does, until any is pressed.
    pub(crate) fn help(&mut self, keys: &[(&str, &str)]) -> Result<()> {
        self.key(|size| text::key_table(keys, size.width)).map(drop)
    }

    /// Prints a line that stays. The terminal wraps it, so it can be copied whole.
    pub(crate) fn say(&mut self, line: &Line) -> io::Result<()> {
        let mut bytes = b"\r".to_vec();
        queue!(bytes, Clear(ClearType::FromCursorDown))?;
        write!(bytes, "{}\r\n", line.render(self.colour))?;
        self.device.write_all(&bytes)
    }

    /// Writes to standard error, which may be this terminal.
    pub(crate) fn interject(&mut self, text: &str) {
        if !text.is_empty() {
            self.release();
            output::to_stderr(text);
        }
    }

    /// Erases the frame and hands the terminal back as it was, until the next [`key`](Self::key).
    pub(crate) fn release(&mut self) {
        restore(&self.device);
    }

    fn draw(&mut self, frame: impl Fn(Size) -> Vec<Line>) -> io::Result<()> {
        let size = self.size();
        let mut lines = frame(size);
        lines.truncate(size.height);
        let mut bytes = b"\r".to_vec();
        queue!(
            bytes,
            cursor::Hide,
            terminal::DisableLineWrap,
            Clear(ClearType::CurrentLine)
        )?;
        for line in &lines {
            write!(bytes, "\r\n{}", line.render(self.colour))?;
            queue!(bytes, Clear(ClearType::UntilNewLine))?;
        }
        let up = cursor::MoveUp(lines.len() as u16);
        queue!(
            bytes,
            Clear(ClearType::FromCursorDown),
            up,
            terminal::EnableLineWrap
        )?;
        bytes.push(b'\r');
        self.device.write_all(&bytes)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}

fn restore(mut device: &File) {
    // These fail only if the terminal is gone.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = device.write_all(b"\r");
        let _ = crossterm::execute!(device, Clear(ClearType::FromCursorDown), cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
