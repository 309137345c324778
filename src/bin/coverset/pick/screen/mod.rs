//! The screen of a dialogue. The learner thinks on a thread of its own, so keys are always heard.

mod draw;
mod help;
mod keys;
mod list;
mod state;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;

use super::dialogue::{Action, Dialogue, Ending, Stage, View};
use super::subject::{Subject, Term};
use crate::output;
use crate::terminal::{Input, Terminal};
pub(super) use draw::list_height;
use keys::Urgency;
use state::Screen;

/// A result that comes this soon is drawn at once, with no frame between.
const BLINK: Duration = Duration::from_millis(30);
/// A verdict that is typed after waiting this long is not about what comes next.
const PATIENCE: Duration = Duration::from_millis(300);

/// The way to the thread that has the dialogue. It does one action at a time.
struct Worker<S: Subject> {
    actions: Sender<Action<Term<S>>>,
    views: Receiver<Result<View<S::Rule>>>,
    busy_since: Option<Instant>,
}

/// Runs the dialogue to its end, and gives the terminal back.
pub(super) fn show<S: Subject>(
    mut dialogue: Dialogue<S>,
    terminal: &mut Terminal,
) -> Result<Ending> {
    let screen = Screen::new(dialogue.subject(), output::take_notes());
    thread::scope(|scope| {
        let (actions, inbox) = mpsc::channel();
        let (outbox, views) = mpsc::channel();
        scope.spawn(move || {
            inbox
                .iter()
                .try_for_each(|it| outbox.send(dialogue.act(it)).ok())
        });
        let worker = Worker {
            actions,
            views,
            busy_since: None,
        };
        let ending = run(screen, worker, terminal);
        // The worker may still be saving an answer, which the scope waits for.
        terminal.release();
        ending
    })
}

/// The rows of the screen for `view`, in a window of this size.
pub(super) fn as_text<S: Subject>(
    subject: &S,
    view: View<S::Rule>,
    window: Rect,
) -> Result<Vec<String>> {
    let mut screen = Screen::new(subject, Vec::new());
    screen.update(view);
    let mut canvas = ratatui::Terminal::new(TestBackend::new(window.width, window.height))?;
    let frame = canvas.draw(|frame| draw::frame(&mut screen, None, frame))?;
    let rows = frame.buffer.content.chunks(window.width.into());
    Ok(rows
        .map(|row| row.iter().map(|cell| cell.symbol()).collect())
        .collect())
}

fn run<S: Subject>(
    mut screen: Screen<S>,
    mut worker: Worker<S>,
    terminal: &mut Terminal,
) -> Result<Ending> {
    // Keys that need the worker's result, and any that were typed after them.
    let mut waiting = VecDeque::<Input>::new();
    loop {
        if worker.busy_since.is_none() {
            let height = list_height(terminal.area());
            if let Some(action) = screen.catch_up(height) {
                worker.start(action);
            }
        }
        let can_go = |it: &Input| worker.busy_since.is_none() || screen.urgency(it) == Urgency::Now;
        if waiting.front().is_some_and(can_go)
            && let Some(input) = waiting.pop_front()
        {
            if let Some(action) = screen.take(&input)? {
                worker.start(action);
            }
            continue;
        }
        if let Some(view) = worker.result()? {
            if let Stage::Ended(ending) = view.stage {
                return Ok(ending);
            }
            screen.update(view);
            continue;
        }

        let busy_for = worker.busy_since.map(|since| since.elapsed());
        terminal.draw(|frame| draw::frame(&mut screen, busy_for, frame))?;
        let mut next = match busy_for {
            Some(_) => terminal.poll(Duration::from_millis(1))?,
            None => Some(terminal.wait()?),
        };
        let is_slow = busy_for.is_some_and(|time| time > PATIENCE);
        while let Some(input) = next {
            match screen.urgency(&input) {
                // The terminal has been given back, and is not to be read until it is drawn.
                _ if matches!(input, Input::Window) => break,
                Urgency::Verdict if is_slow && waiting.is_empty() => {}
                _ => waiting.push_back(input),
            }
            next = terminal.poll(Duration::from_millis(1))?;
        }
    }
}

impl<S: Subject> Worker<S> {
    fn start(&mut self, action: Action<Term<S>>) {
        // If the thread is gone, `result` says so.
        let _ = self.actions.send(action);
        self.busy_since = Some(Instant::now());
    }

    /// The view after the action in hand, if it comes within a blink.
    fn result(&mut self) -> Result<Option<View<S::Rule>>> {
        match self.busy_since.map(|_| self.views.recv_timeout(BLINK)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => Ok(None),
            Some(Err(RecvTimeoutError::Disconnected)) => bail!("the learner has failed"),
            Some(Ok(view)) => {
                self.busy_since = None;
                view.map(Some)
            }
        }
    }
}
