//! Times whole processes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

/// A command runs again until it has had this long, or this many runs.
const BUDGET: Duration = Duration::from_secs(3);
const MAX_RUNS: usize = 500;

#[derive(Clone, Copy)]
pub struct Timing {
    /// The median.
    pub seconds: f64,
    pub peak_mib: f64,
}

/// Runs the program in `dir`, with its output going to a file there, and prints what it measured.
pub fn time(program: &Path, arguments: &str, dir: &Path) -> Result<Timing> {
    let (begun, mut times, mut peak) = (Instant::now(), Vec::new(), 0);
    while begun.elapsed() < BUDGET && times.len() < MAX_RUNS {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(dir)
            .stdout(File::create(dir.join("output"))?)
            .stderr(Stdio::null());
        let start = Instant::now();
        let exit = command.spawn()?.wait4()?;
        times.push(start.elapsed());
        peak = peak.max(exit.rusage.maxrss);
        // An unsolvable hand exits with 1.
        ensure!(matches!(exit.status.code(), Some(0 | 1)), "{command:?} ended with {}", exit.status);
    }
    times.sort_unstable();
    let timing = Timing { seconds: times[times.len() / 2].as_secs_f64(), peak_mib: peak as f64 / f64::from(1 << 20) };
    let (name, runs) = (program.file_name().unwrap_or_default().display(), times.len());
    println!("{:10.2} ms {:7.1} MiB {runs:4} runs  {name} {arguments}", 1000.0 * timing.seconds, timing.peak_mib);
    Ok(timing)
}
