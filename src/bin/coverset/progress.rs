//! A spinner for work that turns out to be slow.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that is quicker than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);

thread_local! {
    /// Work within other work gets no spinner of its own.
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

/// Does `work`, with a spinner on standard error if that is a terminal and the work is slow.
pub(crate) fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || IS_WATCHED.replace(true) {
        return work();
    }
    let result = thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}");
                let spinner = ProgressBar::new_spinner()
                    .with_style(style.expect("the template is valid"))
                    .with_elapsed(PATIENCE)
                    .with_message(activity);
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    spinner.tick();
                }
                spinner.finish_and_clear();
            }
        });
        work()
    });
    IS_WATCHED.set(false);
    result
}
