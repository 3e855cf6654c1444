//! Ctrl-C and its kin. A signal waits for work that must not be cut short, removes any draft, and then ends the
//! process as it would have, so that a shell's loop stops too.

use std::ffi::c_int;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How often a signal is looked for.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// The signal that has come, or 0. It is set once signals are caught.
static SIGNAL: OnceLock<Arc<AtomicUsize>> = OnceLock::new();
/// The file to remove before dying. Whoever holds the lock can't be cut short.
static LITTER: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Whether a signal is waiting. Long work should then clean up and return.
pub fn has_come() -> bool {
    SIGNAL.get().is_some_and(|signal| signal.load(SeqCst) != 0)
}

/// Runs work that no signal cuts short, and then obeys one that has come. The work may name a file to remove.
pub fn postponed<T>(work: impl FnOnce(&mut Option<PathBuf>) -> T) -> io::Result<T> {
    let mut litter = LITTER.lock().unwrap_or_else(PoisonError::into_inner);
    let signal = SIGNAL.get_or_init(|| {
        let noted = Arc::new(AtomicUsize::new(0));
        for signal in signals_to_catch() {
            // One that can't be caught ends the process as usual.
            let _ = signal_hook::flag::register_usize(signal, noted.clone(), signal as usize);
        }
        noted
    });
    let result = work(&mut litter);
    if has_come() {
        litter.take().map(fs::remove_file);
        signal_hook::low_level::emulate_default_handler(signal.load(SeqCst) as c_int)?;
    }
    Ok(result)
}

/// Obeys a signal from another thread, since this one may be deep in a search or waiting for input.
/// Where no thread can start, a signal waits for the next [`postponed`] work.
pub fn watch() {
    let _ = thread::Builder::new().spawn(|| {
        while !has_come() {
            thread::sleep(WATCH_INTERVAL);
        }
        postponed(|_| ())
    });
}

/// A signal that the parent ignored stays ignored: `nohup` and a script's `&` rely on that.
#[cfg(target_os = "linux")]
fn signals_to_catch() -> Vec<c_int> {
    use signal_hook::consts::{SIGHUP, SIGXFSZ};
    let Some(ignored) = ignored_signals() else { return vec![SIGINT, SIGTERM] };
    // SIGXFSZ comes when a file reaches the size that `ulimit` allows.
    [SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(|signal| ignored & (1 << (signal - 1)) == 0).collect()
}

/// Only Linux tells safe code which signals are ignored. Catching SIGHUP here could undo `nohup`.
#[cfg(not(target_os = "linux"))]
fn signals_to_catch() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// A bit for each signal, from 1.
#[cfg(target_os = "linux")]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
