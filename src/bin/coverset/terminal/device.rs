//! The terminal's file and modes, shared with whatever may have to restore them at any moment.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

const PATH: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };

/// What is written to it is shown in one piece, by [`present`](Self::present).
///
/// Writes fail only once the terminal is gone, which [`is_alive`](Self::is_alive) reports.
#[derive(Clone)]
pub(super) struct Device(Arc<Mutex<Shared>>);

struct Shared {
    file: File,
    state: State,
    frame: Vec<u8>,
}

#[derive(PartialEq)]
enum State {
    Away,
    OnScreen,
    /// The process is ending, and must not take the screen again.
    Closed,
}

impl Device {
    pub(super) fn open() -> io::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Shared {
            file: File::options().read(true).write(true).open(PATH)?,
            state: State::Away,
            frame: Vec::new(),
        }))))
    }

    pub(super) fn is_alive(&self) -> bool {
        self.lock().file.is_terminal()
    }

    /// Takes over the terminal, and starts the next frame from a blank screen.
    pub(super) fn enter(&self) -> io::Result<()> {
        let mut shared = self.lock();
        if shared.state == State::Away {
            terminal::enable_raw_mode()?;
            shared.state = State::OnScreen;
            execute!(shared.file, EnterAlternateScreen, EnableBracketedPaste)?;
        }
        shared.frame.clear();
        queue!(shared.frame, Clear(ClearType::All))
    }

    pub(super) fn present(&self) {
        let mut shared = self.lock();
        let frame = std::mem::take(&mut shared.frame);
        if shared.state == State::OnScreen {
            let _ = queue!(shared.file, BeginSynchronizedUpdate);
            let _ = shared.file.write_all(&frame);
            let _ = execute!(shared.file, EndSynchronizedUpdate);
        }
    }

    pub(super) fn leave(&self) {
        self.lock().leave();
    }

    /// Leaves for good.
    pub(super) fn close(&self) {
        let mut shared = self.lock();
        shared.leave();
        shared.state = State::Closed;
    }

    pub(super) fn say(&self, line: &str) {
        let _ = writeln!(self.lock().file, "{line}");
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shared {
    fn leave(&mut self) {
        if self.state == State::OnScreen {
            self.state = State::Away;
            let _ = execute!(
                self.file,
                DisableBracketedPaste,
                LeaveAlternateScreen,
                cursor::Show
            );
            let _ = terminal::disable_raw_mode();
        }
    }
}

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
