//! What a long job needs: threads, a progress bar and Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::parallel::Watch;

/// A job that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{msg} {wide_bar} {human_pos}/{human_len} hands, {eta} left";

#[derive(clap::Args)]
pub struct ThreadsArg {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn start(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).use_current_thread();
        pool.build_global().map_err(|cause| anyhow!("cannot start the threads: {cause}; use fewer --threads"))
    }
}

pub struct Progress {
    job: &'static str,
    start: Instant,
    done: AtomicU64,
    bar: OnceLock<Option<ProgressBar>>,
    stopped: Arc<AtomicBool>,
}

impl Progress {
    pub fn new(job: &'static str) -> Self {
        Self { job, start: Instant::now(), done: 0.into(), bar: OnceLock::new(), stopped: Arc::default() }
    }

    /// Makes Ctrl-C stop the job in good order, where it would end the process at once.
    pub fn catching_signals(self) -> io::Result<Self> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, self.stopped.clone())?;
        }
        Ok(self)
    }

    fn new_bar(&self, done: u64, of: u64) -> Option<ProgressBar> {
        let style = ProgressStyle::with_template(TEMPLATE).ok().filter(|_| io::stderr().is_terminal())?;
        let bar = ProgressBar::new(of).with_style(style).with_message(self.job).with_position(done);
        // The hands done before the bar appeared would inflate its first estimate of speed.
        bar.reset_eta();
        Some(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Watch for Progress {
    fn advance(&self, hands: u64, of: u64) {
        let done = self.done.fetch_add(hands, Relaxed) + hands;
        if self.start.elapsed() > PATIENCE
            && let Some(bar) = self.bar.get_or_init(|| self.new_bar(done, of))
        {
            if done < of { bar.set_position(done) } else { bar.finish_and_clear() }
        }
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}
