//! The controlling terminal, as a full screen that gives way to signals and job control.

mod device;
mod editor;
mod input;
mod jobs;
pub(crate) mod text;
pub(crate) mod widgets;

pub(crate) use editor::Editor;
pub(crate) use input::Input;
pub(crate) use text::shorten;

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event, KeyEventKind};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::{Frame, TerminalOptions, Viewport};

use crate::interrupt;
use device::Device;
use jobs::Jobs;

/// An Enter that comes sooner than this was typed after an answer, not after a look at what followed.
pub(crate) const GLANCE: Duration = Duration::from_millis(400);
/// The longest that a stop or a hang-up goes unnoticed.
const TICK: Duration = Duration::from_millis(100);

/// The user gave up. It travels as an error, so that nothing more is printed.
#[derive(Debug, thiserror::Error)]
#[error("aborted")]
pub(crate) struct Aborted;

impl Aborted {
    /// What a shell reports for an interrupt.
    pub(crate) const CODE: u8 = 130;
}

pub(crate) struct Terminal {
    device: Device,
    jobs: Jobs,
    /// What is on the screen, while that is ours, and its size.
    canvas: Option<(ratatui::Terminal<CrosstermBackend<Device>>, Rect)>,
    has_colour: bool,
}

impl Terminal {
    /// Leaves the screen as it is, until the first [`draw`](Self::draw).
    pub(crate) fn open() -> Result<Self> {
        let device = Device::open().ok().context(
            "there is no terminal to ask on; add --batch, with answers from --yes, --no, --resume or --oracle",
        )?;
        let (for_signal, for_panic) = (device.clone(), device.clone());
        interrupt::watch(move || for_signal.close())?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            for_panic.close();
            report(panic);
        }));
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        Ok(Self {
            device,
            jobs: Jobs::watch()?,
            canvas: None,
            has_colour: variable("NO_COLOR").is_empty() && variable("TERM") != "dumb",
        })
    }

    pub(crate) fn area(&self) -> Rect {
        // A serial line or a bare pty reports no size.
        let size = crossterm::terminal::size().ok();
        let size = size.filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        Rect::new(0, 0, columns, rows)
    }

    pub(crate) fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> Result<()> {
        let area = self.area();
        let mut canvas = match self.canvas.take() {
            Some((canvas, known)) if known == area => canvas,
            _ => self.blank(area).context("cannot set up the terminal")?,
        };
        canvas.draw(|frame| {
            render(frame);
            for cell in (frame.buffer_mut().content.iter_mut()).filter(|_| !self.has_colour) {
                cell.fg = Color::Reset;
            }
        })?;
        self.device.present();
        self.canvas = Some((canvas, area));
        Ok(())
    }

    /// Waits for the user, though no longer than `patience`.
    ///
    /// Fails with [`Aborted`] on Ctrl-C.
    pub(crate) fn poll(&mut self, patience: Duration) -> Result<Option<Input>> {
        // On a terminal that has hung up, a wait without a limit would spin for ever.
        let event = event::poll(patience.min(TICK))
            .and_then(|is_ready| is_ready.then(event::read).transpose());
        ensure!(self.device.is_alive(), "the terminal has hung up");
        let input = match event.context("cannot read the terminal")? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Input::Key(key),
            Some(Event::Paste(text)) => Input::Paste(text),
            Some(Event::Resize(..)) => Input::Window,
            _ if self.jobs.is_told_to_stop() => return Ok(Some(self.suspend(Jobs::stop_process))),
            // Whoever had the terminal meanwhile has left it in their own state.
            _ if self.jobs.has_continued() => return Ok(Some(self.suspend(|_| ()))),
            _ => return Ok(None),
        };
        ensure!(!input.is_control('c'), Aborted);
        Ok(Some(match input {
            _ if input.is_control('z') => self.suspend(Jobs::stop_job),
            _ if input.is_control('l') => self.suspend(|_| ()),
            input => input,
        }))
    }

    /// As [`poll`](Self::poll), for as long as it takes.
    pub(crate) fn wait(&mut self) -> Result<Input> {
        loop {
            if let Some(input) = self.poll(TICK)? {
                return Ok(input);
            }
        }
    }

    /// Hands the terminal back as it was, until the next [`draw`](Self::draw).
    pub(crate) fn release(&mut self) {
        self.canvas = None;
        self.device.leave();
        self.jobs.set_on_screen(false);
    }

    /// Prints a line that stays. The terminal wraps it, so it can be copied whole.
    pub(crate) fn say(&mut self, line: &str) {
        self.release();
        self.device.say(line);
    }

    fn suspend(&mut self, stop: fn(&Jobs)) -> Input {
        self.release();
        stop(&self.jobs);
        // A job that is killed while stopped goes on only in order to end.
        interrupt::give_way();
        Input::Window
    }

    fn blank(&mut self, area: Rect) -> io::Result<ratatui::Terminal<CrosstermBackend<Device>>> {
        self.device.enter()?;
        self.jobs.set_on_screen(true);
        // Any other viewport asks where the cursor is, and does so on standard output.
        let viewport = Viewport::Fixed(area);
        let backend = CrosstermBackend::new(self.device.clone());
        ratatui::Terminal::with_options(backend, TerminalOptions { viewport })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}
