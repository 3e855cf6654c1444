//! Times make24 beside the inrust crate. Name groups as arguments to run only those.
//!
//!     cargo run --release --manifest-path benches/compare/Cargo.toml

mod groups;
mod timer;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use timer::Job;

const RAM_DISK: &str = "/dev/shm";

type Group = fn(&Bench) -> Result<()>;
const GROUPS: [(&str, Group); 10] = [
    ("classic", groups::classic),
    ("all", groups::all),
    ("ops", groups::ops),
    ("six", groups::six),
    ("decks", groups::decks),
    ("solve", groups::solve),
    ("files", groups::files),
    ("rows", groups::rows),
    ("moves", groups::moves),
    ("deal", groups::deal),
];

struct Bench {
    make24: PathBuf,
    peer: PathBuf,
    dir: TempDir,
}

impl Bench {
    /// Each command is `make24 …`, or `peer …` for inrust.
    fn time<const N: usize>(&self, commands: [&str; N]) -> Result<[f64; N]> {
        let jobs = commands.map(|command| {
            let (name, arguments) = command.split_once(' ').unwrap_or_default();
            let program = if name == "peer" { &self.peer } else { &self.make24 };
            Job { name, program, arguments }
        });
        timer::time(jobs, self.dir.path())
    }

    fn write(&self, name: &str, header: &str, mut lines: impl Iterator<Item = String>) -> Result<()> {
        let mut file = BufWriter::new(File::create(self.dir.path().join(name))?);
        writeln!(file, "{header}")?;
        lines.try_for_each(|line| writeln!(file, "{line}"))?;
        Ok(file.flush()?)
    }
}

fn main() -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let dir = if Path::new(RAM_DISK).is_dir() { TempDir::new_in(RAM_DISK)? } else { TempDir::new()? };
    let bench = Bench { make24: build(&here.join("../.."), "make24")?, peer: build(here, "peer")?, dir };
    println!("Writing to {}", bench.dir.path().display());
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = GROUPS.map(|(name, _)| name);
    ensure!(chosen.iter().all(|name| names.contains(&name.as_str())), "choose among the groups {names:?}");
    for (name, group) in
        GROUPS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        println!("\n{name}");
        group(&bench)?;
    }
    Ok(())
}

fn build(package: &Path, program: &str) -> Result<PathBuf> {
    let arguments = ["build", "--release", "--target-dir", "target", "--bin", program];
    ensure!(
        Command::new(env!("CARGO")).args(arguments).current_dir(package).status()?.success(),
        "{program} did not build"
    );
    Ok(package.join("target/release").join(program))
}
