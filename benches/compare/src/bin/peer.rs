//! Solves every hand with inrust and writes the answers: `peer all|one CARDS HIGHEST FILE`.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use inrust::calc24::{Calc24Algo, Rational, calc24_coll, calc24_first};
use itertools::Itertools;

const SUITS: usize = 4;

fn main() -> Result<()> {
    let [kept, cards, highest, path] = std::env::args().skip(1).collect_array().context("give four arguments")?;
    let (cards, highest, target): (usize, i32, Rational) = (cards.parse()?, highest.parse()?, 24.into());
    let algorithm = if cards == 4 { Calc24Algo::DynProg } else { Calc24Algo::SplitSet };
    let mut out = BufWriter::new(File::create(path)?);
    for hand in (1..=highest).combinations_with_replacement(cards) {
        if hand.windows(SUITS + 1).any(|run| run[0] == run[SUITS]) {
            continue;
        }
        let numbers = hand.iter().map(|&card| Rational::from(card)).collect_vec();
        let answer = if kept == "all" {
            calc24_coll(&target, &numbers, algorithm).join(" ")
        } else {
            calc24_first(&target, &numbers, algorithm)
        };
        writeln!(out, "{},{answer}", hand.iter().format(" "))?;
    }
    Ok(out.flush()?)
}
