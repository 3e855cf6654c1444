//! Long work: on other threads, while Python collects the results and so stays free to handle Ctrl-C.
//!
//! Each job starts its own threads. A forked child inherits a pool's state but none of its threads,
//! so any pool that outlived a call, such as rayon's global one, would hang there.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use make24::Progress;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use serde::Deserialize;

use crate::output::{OrRaise, json};

/// How often the caller gets a chance to look for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const BATCH_BYTES: usize = 1 << 18;
const WAITING_BATCHES: usize = 16;
const MAX_THREADS: u16 = 256;
/// Work on up to this many cards, and on a reply of up to this many bytes, takes microseconds.
const QUICK_CARDS: usize = 4;
const QUICK_REPLY_BYTES: usize = 100_000;

#[derive(Default)]
struct Stop(AtomicBool);

impl Progress for Stop {
    fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The results of a job, on their way to the caller in JSON arrays. A warning goes as a JSON string.
pub struct Rows {
    batch: String,
    caller: SyncSender<String>,
}

impl Rows {
    /// It never fails, but has the type of the library's sinks.
    pub fn push(&mut self, json: &str) -> make24::Result<()> {
        self.batch.push(if self.batch.is_empty() { '[' } else { ',' });
        self.batch.push_str(json);
        if self.batch.len() >= BATCH_BYTES {
            self.flush();
        }
        Ok(())
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        warnings.into_iter().for_each(|warning| self.send(json(&warning)));
    }

    fn flush(&mut self) {
        if !self.batch.is_empty() {
            let batch = std::mem::take(&mut self.batch) + "]";
            self.send(batch);
        }
    }

    fn send(&self, json: String) {
        // A caller that has left has also stopped the job.
        let _ = self.caller.send(json);
    }
}

/// Work that has started. It is an iterator of what [`Rows`] sends, and of empty arrays, and raises if the work fails.
#[pyclass]
pub struct Job {
    stop: Arc<Stop>,
    running: Option<Running>,
}

struct Running {
    /// Only the caller reads it, but a Python object must be `Sync`.
    batches: Mutex<Receiver<String>>,
    worker: JoinHandle<make24::Result<()>>,
}

impl Job {
    pub fn start(
        threads: Threads,
        work: impl FnOnce(&dyn Progress, &mut Rows) -> make24::Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.count()?).build().map_err(no_threads)?;
        let (caller, batches) = sync_channel(WAITING_BATCHES);
        let stop = Arc::new(Stop::default());
        let progress = Arc::clone(&stop);
        let run = move || {
            let mut rows = Rows { batch: String::new(), caller };
            pool.install(|| work(&*progress, &mut rows))?;
            rows.flush();
            Ok(())
        };
        let worker = thread::Builder::new().spawn(run).map_err(no_threads)?;
        Ok(Self { stop, running: Some(Running { batches: Mutex::new(batches), worker }) })
    }

    fn join(&mut self, py: Python) -> make24::Result<()> {
        let Some(Running { batches, worker }) = self.running.take() else { return Ok(()) };
        // The worker may be waiting for room to send a batch.
        drop(batches);
        py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[pymethods]
impl Job {
    fn __iter__(job: PyRef<Self>) -> PyRef<Self> {
        job
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<String>> {
        let Some(Running { batches, .. }) = &mut self.running else { return Ok(None) };
        let batches = batches.get_mut().expect("nothing locks it");
        match py.detach(move || batches.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(batch) => Ok(Some(batch)),
            Err(RecvTimeoutError::Timeout) => Ok(Some("[]".to_owned())),
            Err(RecvTimeoutError::Disconnected) => self.join(py).map(|()| None).or_raise(),
        }
    }

    /// Stops any work that is left, and waits until it has cleared up.
    fn close(&mut self, py: Python) {
        self.stop.0.store(true, Relaxed);
        // Its error would only say that it was stopped.
        let _ = self.join(py);
    }
}

/// Ctrl-C can come before the caller is ready to close the job.
impl Drop for Job {
    fn drop(&mut self) {
        self.stop.0.store(true, Relaxed);
    }
}

#[derive(Deserialize)]
pub struct Threads {
    threads: Option<u16>,
}

impl Threads {
    fn count(self) -> PyResult<usize> {
        match self.threads {
            // Rayon then takes one for each core.
            None => Ok(0),
            Some(threads @ 1..=MAX_THREADS) => Ok(threads.into()),
            Some(threads) => Err(PyValueError::new_err(format!("threads: {threads} is not from 1 to {MAX_THREADS}"))),
        }
    }
}

fn no_threads(cause: impl std::fmt::Display) -> PyErr {
    PyOSError::new_err(format!("cannot start the threads: {cause}; ask for fewer, such as threads=1"))
}

/// Works on one hand. Taking the lock back from a busy thread costs milliseconds, so quick work keeps it.
pub fn on_hand<T: Send>(py: Python<'_>, cards: usize, reply: &str, work: impl FnOnce() -> T + Send) -> T {
    if cards > QUICK_CARDS || reply.len() > QUICK_REPLY_BYTES { py.detach(work) } else { work() }
}
