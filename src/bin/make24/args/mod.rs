//! The flags that several commands take.

mod filters;
mod hand_lists;
mod hands;
mod source;

use std::ops::RangeInclusive;

pub use filters::FilterArgs;
pub use hands::*;
pub use source::{DbArg, SourceArgs};

use make24::{Lang, Rules, Solutions};

use super::note;
use crate::text::say;

/// Parses the value of `--targets`.
pub fn targets(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    crate::text::parse_range(text).ok_or("write a rising range within 0 to 1000000, such as 1..100")
}

#[derive(clap::Args)]
pub struct TargetsArg {
    /// Give each puzzle its own target from this range, with both ends [default: 100..999 in countdown, 1..25 in krypto]
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true, conflicts_with = "target")]
    pub targets: Option<RangeInclusive<u32>>,
}

#[derive(clap::Args)]
pub struct LangArg {
    /// The language of the text for players
    #[arg(long, default_value = "en")]
    pub lang: Lang,
}

#[derive(clap::Args)]
pub struct SolutionsArg {
    /// Every distinct solution, rated, or just one [default: all up to 5 cards, one above]
    #[arg(long)]
    pub solutions: Option<Solutions>,
}

impl SolutionsArg {
    /// For work that needs no ratings.
    pub fn for_rules(&self, rules: &Rules) -> make24::Result<Solutions> {
        Solutions::choose(self.solutions, false, rules, rules.cards())
    }
}

/// Says which seed was chosen, for a user who gave none.
pub fn report_seed(seed: u64, lang: Lang) {
    note(&say!(lang, "To get these hands again, add --seed {seed}", "想再得到同样的题，请加上 --seed {seed}"));
}
