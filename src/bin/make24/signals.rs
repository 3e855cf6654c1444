//! Ctrl-C and its kin, for work that must clean up before it dies.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that has asked the process to end, if any.
#[derive(Clone, Default)]
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// From now on such a signal is noted here, and no longer ends the process.
    pub fn catch(&self) -> io::Result<()> {
        for signal in signals_to_catch() {
            signal_hook::flag::register_usize(signal, self.0.clone(), signal as usize)?;
        }
        Ok(())
    }

    pub fn has_come(&self) -> bool {
        self.0.load(SeqCst) != 0
    }

    /// Dies by the signal, if one has come, so that a shell's loop stops too.
    pub fn obey(&self) -> io::Result<()> {
        match self.0.load(SeqCst) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as c_int),
        }
    }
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
