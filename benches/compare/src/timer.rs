//! Times whole processes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wait4::Wait4;

/// A command runs again until it has had this long.
const BUDGET: Duration = Duration::from_secs(4);
/// Commands that are compared take turns of this length, so that a busy machine slows them alike.
const TURN: Duration = Duration::from_millis(200);

pub struct Job<'a> {
    pub name: &'a str,
    pub program: &'a Path,
    pub arguments: &'a str,
}

/// Runs the jobs in `dir`, prints what it measured, and returns their median seconds.
pub fn time<const N: usize>(jobs: [Job; N], dir: &Path) -> Result<[f64; N]> {
    let mut runs: [Vec<(Duration, u64)>; N] = std::array::from_fn(|_| Vec::new());
    for turn in 1..=BUDGET.div_duration_f64(TURN) as u32 {
        for (job, runs) in jobs.iter().zip(&mut runs) {
            while runs.iter().map(|(time, _)| time).sum::<Duration>() < TURN * turn {
                runs.push(job.run(dir)?);
            }
        }
    }
    Ok(std::array::from_fn(|i| jobs[i].report(&mut runs[i])))
}

impl Job<'_> {
    /// Its time, and its peak memory in bytes.
    fn run(&self, dir: &Path) -> Result<(Duration, u64)> {
        let mut command = Command::new(self.program);
        let output = File::create(dir.join("output"))?;
        command.args(self.arguments.split(' ')).current_dir(dir).stdout(output).stderr(Stdio::null());
        let start = Instant::now();
        let exit = command.spawn()?.wait4()?;
        // An unsolvable hand exits with 1.
        ensure!(matches!(exit.status.code(), Some(0 | 1)), "{command:?} ended with {}", exit.status);
        Ok((start.elapsed(), exit.rusage.maxrss))
    }

    fn report(&self, runs: &mut [(Duration, u64)]) -> f64 {
        runs.sort_unstable();
        let seconds = runs[runs.len() / 2].0.as_secs_f64();
        let mib = runs.iter().map(|&(_, bytes)| bytes).max().unwrap_or(0) as f64 / f64::from(1 << 20);
        let (name, arguments) = (self.name, self.arguments);
        println!("{:10.2} ms {mib:7.1} MiB {:5} runs  {name} {arguments}", 1000.0 * seconds, runs.len());
        seconds
    }
}
