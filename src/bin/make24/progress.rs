//! What a long job needs: threads and a progress bar.

use std::io::{self, IsTerminal};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use make24::Progress;

use crate::signals;

/// A job that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left";

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadsArg {
    /// Makes this thread one of a pool, which rayon then uses. A thread that can't start leaves its
    /// share to the others, where rayon's own pool would panic.
    pub fn start(&self) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).use_current_thread();
        let (starting, all_started) = mpsc::channel::<()>();
        let pool = pool.spawn_handler(move |worker| {
            let starting = starting.clone();
            let _ = std::thread::Builder::new().spawn(|| {
                drop(starting);
                worker.run();
            });
            Ok(())
        });
        std::mem::forget(pool.build());
        // Linux may queue a new thread behind this one for milliseconds, unless this one sleeps.
        let _ = all_started.recv();
    }
}

/// The one bar, once a job has taken long enough to need it. It is `None` unless standard error is a terminal.
static BAR: OnceLock<Option<ProgressBar>> = OnceLock::new();

fn new_bar() -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(TEMPLATE).ok().filter(|_| io::stderr().is_terminal())?;
    Some(ProgressBar::no_length().with_style(style))
}

/// Takes any bar off the terminal while something else is written, so that the two don't run together.
pub fn without_bar<T>(write: impl FnOnce() -> T) -> T {
    if let Some(Some(bar)) = BAR.get() { bar.suspend(write) } else { write() }
}

/// Shows a job's progress on a terminal.
pub struct Meter {
    job: &'static str,
    start: Instant,
}

impl Meter {
    pub fn new(job: &'static str) -> Self {
        Self { job, start: Instant::now() }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        BAR.get().into_iter().flatten().for_each(ProgressBar::finish_and_clear);
    }
}

impl Progress for Meter {
    fn advance(&self, done: u64, total: u64) {
        let Some(Some(bar)) = (self.start.elapsed() > PATIENCE).then(|| BAR.get_or_init(new_bar)) else { return };
        // A job's next pass starts the bar again. What was done before then would inflate its estimate of speed.
        if bar.is_finished() || bar.length().is_none() {
            bar.reset();
            bar.set_message(self.job);
            bar.set_position(done);
            bar.reset_eta();
        }
        bar.set_length(total);
        if done < total { bar.set_position(done) } else { bar.finish_and_clear() }
    }

    fn is_stopped(&self) -> bool {
        signals::has_come()
    }
}
