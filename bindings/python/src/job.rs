//! Long work: on other threads, without the interpreter lock, and stopped by Ctrl-C.
//!
//! Each job starts its own threads. A forked child inherits a pool's state but none of its threads,
//! so any pool that outlived a call, such as rayon's global one, would hang there.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use make24::Progress;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use crate::output::{OrRaise, json, load};

/// How often the caller looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);
const BATCH_BYTES: usize = 1 << 18;
const WAITING_BATCHES: usize = 16;

struct Stop(AtomicBool);

impl Progress for Stop {
    fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The results of a job, on their way to the caller in JSON arrays.
pub struct Rows {
    batch: String,
    caller: SyncSender<String>,
}

impl Rows {
    pub fn push(&mut self, json: &str) {
        self.batch.push(if self.batch.is_empty() { '[' } else { ',' });
        self.batch.push_str(json);
        if self.batch.len() >= BATCH_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.batch.is_empty() {
            // A caller that has left has also stopped the job.
            let _ = self.caller.send(std::mem::take(&mut self.batch) + "]");
        }
    }
}

/// Runs `work` on a pool, and returns its rows. With 0 threads, the pool has one for each core.
pub fn run(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&dyn Progress, &mut Rows) -> make24::Result<()> + Send,
) -> PyResult<Bound<'_, PyList>> {
    let list = PyList::empty(py).unbind();
    py.detach(|| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
            PyOSError::new_err(format!("cannot start the threads: {cause}; ask for fewer, such as threads=1"))
        })?;
        let (stop, mut outcome) = (Stop(AtomicBool::new(false)), Ok(()));
        let (caller, batches) = sync_channel(WAITING_BATCHES);
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let mut rows = Rows { batch: String::new(), caller };
                outcome = work(&stop, &mut rows);
                rows.flush();
            });
            collect(batches, &list).inspect_err(|_| stop.0.store(true, Relaxed))
        })?;
        outcome.or_raise()
    })?;
    Ok(list.into_bound(py))
}

/// As [`run`], for work with one result.
pub fn run_for_one<T: Serialize>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&dyn Progress) -> make24::Result<T> + Send,
) -> PyResult<Bound<'_, PyAny>> {
    run(py, threads, |progress, rows| work(progress).map(|result| rows.push(&json(&result))))?.get_item(0)
}

/// Python handles signals on its main thread alone, so the caller waits here, and doesn't join the work.
fn collect(batches: Receiver<String>, list: &Py<PyList>) -> PyResult<()> {
    loop {
        let batch = batches.recv_timeout(PATIENCE);
        if batch == Err(RecvTimeoutError::Disconnected) {
            return Ok(());
        }
        Python::attach(|py| {
            if let Ok(batch) = &batch {
                list.call_method1(py, "extend", (load(py, batch)?,))?;
            }
            py.check_signals()
        })?;
    }
}

/// Works on one hand. Taking the lock back from a busy thread costs milliseconds, so short work keeps it.
pub fn on_hand<T: Send>(py: Python<'_>, cards: usize, reply: &str, work: impl FnOnce() -> T + Send) -> T {
    if cards > 4 || reply.len() > 100_000 { py.detach(work) } else { work() }
}
