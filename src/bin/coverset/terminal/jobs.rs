//! Job control: a stop waits until the screen has been given back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[derive(Default)]
pub(super) struct Jobs {
    /// While it is set, a stop takes effect at once.
    is_away: Arc<AtomicBool>,
    is_told_to_stop: Arc<AtomicBool>,
    has_continued: Arc<AtomicBool>,
}

impl Jobs {
    pub(super) fn set_on_screen(&self, is_on_screen: bool) {
        self.is_away.store(!is_on_screen, SeqCst);
        self.is_told_to_stop.store(false, SeqCst);
        self.has_continued.store(false, SeqCst);
    }

    pub(super) fn is_told_to_stop(&self) -> bool {
        self.is_told_to_stop.load(SeqCst)
    }

    pub(super) fn has_continued(&self) -> bool {
        self.has_continued.load(SeqCst)
    }
}

#[cfg(unix)]
impl Jobs {
    pub(super) fn watch() -> io::Result<Self> {
        use rustix::process::{getpgrp, getsid};
        use signal_hook::consts::{SIGCONT, SIGTSTP};
        use signal_hook::flag;

        let jobs = Self::default();
        jobs.set_on_screen(false);
        flag::register(SIGCONT, Arc::clone(&jobs.has_continued))?;
        // In the session's own group no shell could resume us, so the system discards the signal.
        if getsid(None)? != getpgrp() {
            flag::register(SIGTSTP, Arc::clone(&jobs.is_told_to_stop))?;
            flag::register_conditional_default(SIGTSTP, Arc::clone(&jobs.is_away))?;
        }
        Ok(jobs)
    }

    /// Stops the whole pipeline, as Ctrl-Z does, and returns when it goes on.
    pub(super) fn stop_job(&self) {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    }

    pub(super) fn stop_process(&self) {
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
    }
}

#[cfg(not(unix))]
impl Jobs {
    pub(super) fn watch() -> io::Result<Self> {
        Ok(Self::default())
    }

    pub(super) fn stop_job(&self) {}

    pub(super) fn stop_process(&self) {}
}
