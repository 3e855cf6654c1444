//! What is timed.

use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::Bench;

const FORMATS: [&str; 3] = ["text", "csv", "json"];

fn rate(rows: usize, seconds: f64) {
    println!("{:10.0} rows a second", rows as f64 / seconds);
}

fn ratio(ratio: f64, what: &str) {
    println!("{ratio:10.2} x   {what}");
}

pub fn classic(bench: &Bench) -> Result<()> {
    let [inrust, generate] = bench.time(["peer all 4 13 peer.csv", "make24 generate --out classic"])?;
    ratio(inrust / generate, "faster than inrust");
    let [version, query] = bench.time(["make24 --version", "make24 query 3 3 8 8"])?;
    ratio(query / version, "the time of --version");
    Ok(())
}

/// Every solution of larger hands.
pub fn all(bench: &Bench) -> Result<()> {
    let [inrust, five] = bench.time(["peer all 5 13 peer.csv", "make24 generate --cards 5 --out five"])?;
    ratio(inrust / five, "faster than inrust, for five cards");
    let six = "make24 generate --cards 6 --deck 1..8 --solutions all --out six-all";
    let [inrust, six] = bench.time(["peer all 6 8 peer.csv", six])?;
    ratio(inrust / six, "faster than inrust, for six cards of 1..8");
    Ok(())
}

pub fn ops(bench: &Bench) -> Result<()> {
    let [classic, signed, every] = bench.time([
        "make24 generate --out classic",
        "make24 generate --ops -*/ --out signed",
        "make24 generate --ops +-*/^! --out every",
    ])?;
    ratio(signed / classic, "the time of the classic table, for -*/");
    ratio(every / classic, "the time of the classic table, for +-*/^!");
    Ok(())
}

pub fn six(bench: &Bench) -> Result<()> {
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

pub fn decks(bench: &Bench) -> Result<()> {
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

    const LOOK_UPS: usize = 300_000;
    let mut random = Rng::with_seed(24);
    bench.write("hands.csv", "hand", (0..LOOK_UPS).map(|_| (0..4).map(|_| random.u32(1..=100)).join(" ")))?;
    let [seconds] = bench.time(["make24 query --file hands.csv --db hundred --format csv"])?;
    rate(LOOK_UPS, seconds);
    Ok(())
}

/// Different cards and a target out of reach leave nothing to skip.
pub fn solve(bench: &Bench) -> Result<()> {
    let six = "make24 solve 971 977 983 991 997 1000 --target 500000 --spare-cards";
    bench.time([six, "make24 solve 2 3 5 7 11 13 17 19 --target 999983 --spare-cards"]).map(drop)
}

/// The rows are the classic hands and their solutions, out of order.
pub fn files(bench: &Bench) -> Result<()> {
    let table = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/hands.csv"))?;
    let table: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let rows = || table.iter().cycle().step_by(997);
    for count in [200_000, 2_000_000] {
        let answer = |cells: &Vec<&str>| if cells[2].is_empty() { "no solution" } else { cells[2] }.to_owned();
        let lines = rows().take(count).map(|cells| format!("{},{}", cells[0], answer(cells)));
        let name = format!("{count}.csv");
        bench.write(&name, "hand,answer", lines)?;
        for (command, format) in iproduct!(["query", "check"], FORMATS) {
            let [seconds] = bench.time([&format!("make24 {command} --file {name} --format {format}")])?;
            rate(count, seconds);
        }
    }
    Ok(())
}

/// Three or four numbers of 1 to 99, each with a target of 1 to 100.
pub fn rows(bench: &Bench) -> Result<()> {
    const ROWS: usize = 100_000;
    let mut random = Rng::with_seed(24);
    let row = |_| {
        let numbers = (0..random.usize(3..=4)).map(|_| random.u32(1..=99)).join(" ");
        format!("{numbers},{}", random.u32(1..=100))
    };
    bench.write("rows.csv", "nums,target", (0..ROWS).map(row))?;
    for format in FORMATS {
        let [seconds] = bench.time([&format!("make24 solve --file rows.csv --format {format}")])?;
        rate(ROWS, seconds);
    }
    Ok(())
}

/// Two cards and what two others made; then six numbers that share nothing and can't reach the target.
pub fn moves(bench: &Bench) -> Result<()> {
    const ROWS: usize = 200_000;
    let mut random = Rng::with_seed(24);
    let row = |_| {
        let [a, b, c, d]: [i32; 4] = std::array::from_fn(|_| random.i32(1..=13));
        let made = [(a + b).to_string(), (a - b).to_string(), (a * b).to_string(), format!("{a}/{b}")];
        format!("{} {c} {d}", made[random.usize(..made.len())])
    };
    bench.write("positions.csv", "numbers", (0..ROWS).map(row))?;
    let [seconds] = bench.time(["make24 moves --file positions.csv --format json"])?;
    rate(ROWS, seconds);
    let fractions = "make24 moves 971/13 -977/11 983/7 991/17 997/19 1000/23 --target 999983";
    bench.time(["make24 moves 971 977 983 991 997 1000 --target 500000 --spare-cards", fractions]).map(drop)
}

pub fn deal(bench: &Bench) -> Result<()> {
    const ROWS: usize = 1_000_000;
    for format in FORMATS {
        let deal = format!("make24 deal --deck 1..99 --targets 1..100 --count {ROWS} --seed 1 --format {format}");
        let [seconds] = bench.time([&deal])?;
        rate(ROWS, seconds);
    }
    bench.time(["make24 deal --cards 5 --deck 0..20 --target 0 --count 1 --seed 1 --format json"])?;
    let easiest = "make24 deal --cards 6 --deck 1..99 --targets 10..100 --count 100 --percentile 0..20 --seed 1";
    bench.time([easiest]).map(drop)
}
