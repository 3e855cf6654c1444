//! Times make24 beside the inrust crate. Name groups as arguments to run only those.
//!
//!     cargo run --release --manifest-path benches/compare/Cargo.toml

mod timer;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use timer::Job;

const RAM_DISK: &str = "/dev/shm";

type Group = fn(&Bench) -> Result<()>;
const GROUPS: [(&str, Group); 5] =
    [("classic", classic), ("six", six), ("decks", decks), ("solve", solve), ("files", files)];

struct Bench {
    make24: PathBuf,
    peer: PathBuf,
    dir: TempDir,
}

impl Bench {
    /// Each command is `make24 …` or `peer …`.
    fn time<const N: usize>(&self, commands: [&str; N]) -> Result<[f64; N]> {
        let jobs = commands.map(|command| match command.strip_prefix("make24 ") {
            Some(arguments) => Job { program: &self.make24, arguments },
            None => Job { program: &self.peer, arguments: command.trim_start_matches("peer ") },
        });
        timer::time(jobs, self.dir.path())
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

fn ratio(ratio: f64, what: &str) {
    println!("{ratio:10.2} x   {what}");
}

fn classic(bench: &Bench) -> Result<()> {
    let [inrust, generate] = bench.time(["peer all 4 13 peer.csv", "make24 generate --out classic"])?;
    ratio(inrust / generate, "faster than inrust");
    let [version, query] = bench.time(["make24 --version", "make24 query 3 3 8 8"])?;
    ratio(query / version, "the time of --version");
    Ok(())
}

fn six(bench: &Bench) -> Result<()> {
    let [inrust, generate, one_thread, two_threads] = bench.time([
        "peer one 6 13 peer.csv",
        "make24 generate --cards 6 --out six",
        "make24 survey --preset countdown --threads 1",
        "make24 survey --preset countdown --threads 2",
    ])?;
    ratio(inrust / generate, "faster than inrust, generating");
    ratio(inrust / two_threads, "faster than inrust's six cards, surveying");
    ratio(one_thread / two_threads, "faster on two threads");
    Ok(())
}

fn decks(bench: &Bench) -> Result<()> {
    let hands = |highest: f64| highest * (highest + 1.0) * (highest + 2.0) * (highest + 3.0) / 24.0;
    let [inrust, fifty, hundred] = bench.time([
        "peer one 4 50 peer.csv",
        "make24 generate --deck 1..50 --solutions one --out fifty",
        "make24 generate --deck 1..100 --solutions one --out hundred",
    ])?;
    ratio(inrust / fifty, "faster than inrust, for 1..50");
    ratio((hundred / hands(100.0)) / (fifty / hands(50.0)), "the cost of a hand, for 1..100");
    let [version, query] = bench.time(["make24 --version", "make24 query 17 42 76 99 --db hundred"])?;
    ratio(query / version, "the time of --version");
    Ok(())
}

/// Different cards and a target out of reach leave nothing to skip.
fn solve(bench: &Bench) -> Result<()> {
    let six = "make24 solve 971 977 983 991 997 1000 --target 500000 --spare-cards";
    bench.time([six, "make24 solve 2 3 5 7 11 13 17 19 --target 999983 --spare-cards"]).map(drop)
}

/// The rows are the classic hands and their solutions, out of order.
fn files(bench: &Bench) -> Result<()> {
    let table = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/hands.csv"))?;
    let table: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    for rows in [200_000, 2_000_000] {
        let name = format!("{rows}.csv");
        let mut file = BufWriter::new(File::create(bench.dir.path().join(&name))?);
        writeln!(file, "hand,answer")?;
        for cells in table.iter().cycle().step_by(997).take(rows) {
            writeln!(file, "{},{}", cells[0], if cells[2].is_empty() { "no solution" } else { cells[2] })?;
        }
        file.flush()?;
        for (command, format) in itertools::iproduct!(["query", "check"], ["text", "csv", "json"]) {
            let [seconds] = bench.time([&format!("make24 {command} --file {name} --format {format}")])?;
            println!("{:10.0} rows a second", rows as f64 / seconds);
        }
    }
    Ok(())
}
