//! The options object of a call. The library reads it, and this adds what only JavaScript needs.

use std::ops::{Deref, DerefMut};

use make24::{Database, Dealer, Generator, Lang, Rules};
use serde::Deserialize;
use serde_json::Value;

use crate::values::{Result, Word, parse};

/// A million records fill about half a gigabyte of JavaScript's heap.
const MAX_DEALT: u64 = 1_000_000;

pub struct Options {
    options: make24::Options,
    has_seed: bool,
    pub lang: Lang,
}

impl Options {
    pub fn new(json: &str) -> Result<Self> {
        let mut given = parse(json);
        let seed = given.get_mut("seed").filter(|seed| !seed.is_null());
        let has_seed = seed.is_some();
        if let Some(seed) = seed {
            *seed = exact_seed(seed)?.into();
        }
        let mut options = make24::Options::new(given)?;
        Ok(Self { lang: options.named("lang")?.unwrap_or_default(), has_seed, options })
    }

    /// The table of the rules, solved now unless it is the classic one. No option can be read after it.
    pub fn database(&mut self, rules: &Rules, needs_ratings: bool) -> Result<Database> {
        let solutions = self.solutions(needs_ratings, rules, rules.cards())?;
        self.finish()?;
        Ok(Generator::new(rules).solutions(solutions).in_memory()?)
    }

    /// WebAssembly has no chance of its own, so `chance` stands in for a seed that is left out.
    pub fn seeded<'a>(&self, dealer: Dealer<'a>, chance: u32) -> Dealer<'a> {
        if self.has_seed { dealer } else { dealer.seed(chance.into()) }
    }

    /// Gives a dealer of so many sheets its count, which is an argument of its own.
    pub fn counted<'a>(&mut self, dealer: Dealer<'a>, count: &str, sheets: u32) -> Result<Dealer<'a>> {
        if self.get::<Value>("count", "")?.is_some() {
            return Err("`count` is not an option; give it as the first argument".into());
        }
        let count: Option<u32> =
            serde_json::from_str(count).map_err(|_| "the count must be a whole number, 1 or more")?;
        if u64::from(count.unwrap_or(1)) * u64::from(sheets) > MAX_DEALT {
            return Err("that is past the limit of 1,000,000 puzzles in a deal; ask for fewer".into());
        }
        Ok(if let Some(count) = count { dealer.count(count as usize) } else { dealer })
    }
}

/// A `bigint` arrives as text, and a large number may have been rounded.
fn exact_seed(seed: &Value) -> Result<u64> {
    let refusal = "`seed` must be a whole number from 0 to 2^64 - 1";
    Ok(Word::deserialize(seed).map_err(|_| refusal)?.text()?.parse().map_err(|_| refusal)?)
}

impl Deref for Options {
    type Target = make24::Options;

    fn deref(&self) -> &Self::Target {
        &self.options
    }
}

impl DerefMut for Options {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.options
    }
}
