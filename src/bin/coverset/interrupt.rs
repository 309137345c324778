//! Signals that end the process, held back while it does what must not be left half done.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;

/// Held during work that a signal must wait for.
static BUSY: Mutex<()> = Mutex::new(());
/// The signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal that would end the process waits for [`deferred`] work, runs `tidy`, and
/// then ends it as it would have. Call this once.
#[cfg(unix)]
pub(crate) fn watch(tidy: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut fatal = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    fatal.retain(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(&fatal)?;
    for signal in fatal {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _busy = BUSY.lock();
            tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn watch(_tidy: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Whether the parent has us ignore `signal`, as `nohup` does. Only Linux tells safe code.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Does all of `work`, even if a signal comes meanwhile.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let busy = BUSY.lock();
    let result = work();
    drop(busy);
    give_way();
    result
}

/// Never returns if a signal has come, so that the process ends by the signal and does no more.
pub(crate) fn give_way() {
    while CAUGHT.load(Ordering::SeqCst) != 0 {
        thread::park();
    }
}
