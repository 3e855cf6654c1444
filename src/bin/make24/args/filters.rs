use std::ops::RangeInclusive;

use anyhow::Result;
use make24::{Filter, Rules, Technique};

use super::exclude::ExcludeArgs;
use crate::text::parse_range;

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only hands with a solution
    #[arg(long, conflicts_with = "unsolvable")]
    solvable: bool,
    /// Only hands with no solution
    #[arg(long, conflicts_with_all = ["level", "technique"])]
    unsolvable: bool,
    /// Only this level, 1 to 5, or these: 2..4
    #[arg(long, value_name = "N|A..B", value_parser = levels)]
    level: Option<RangeInclusive<u8>>,
    /// Only hands with a solution by this method: 3x8 (any factor pair), sum, difference, zero-one,
    /// shared-factor, multiple or fraction. Repeat it to ask for several
    #[arg(long, value_name = "NAME")]
    technique: Vec<Technique>,
    /// Only hands that hold this card. Repeat it to ask for several
    #[arg(long, value_name = "CARD")]
    with: Vec<String>,
    /// Leave out the hands that need a fraction
    #[arg(long)]
    no_fractions: bool,
    #[command(flatten)]
    exclude: ExcludeArgs,
}

fn levels(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let levels = parse_range(text).filter(|levels| *levels.start() >= 1 && *levels.end() <= 5);
    levels.ok_or("choose a level from 1 to 5, or a rising range such as 2..4")
}

impl FilterArgs {
    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        Ok(Filter {
            solvable: (self.solvable || self.unsolvable).then_some(self.solvable),
            levels: self.level.clone(),
            techniques: self.technique.clone(),
            with: self.with.iter().map(|card| rules.read_card(card)).collect::<Result<_, _>>()?,
            no_fractions: self.no_fractions,
            excluded: self.exclude.hands(rules)?,
        })
    }
}
