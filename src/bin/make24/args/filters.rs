use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use make24::{Filter, Rules, Technique};

use super::exclude::ExcludeArgs;
use crate::note;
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
    /// Only hands that need a fraction
    #[arg(long, conflicts_with_all = ["no_fractions", "unsolvable"])]
    needs_fractions: bool,
    /// Only hands with this many distinct solutions: 1, or 5..11
    #[arg(long, value_name = "N|A..B", value_parser = counts)]
    solution_count: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    exclude: ExcludeArgs,
}

fn levels(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let levels = parse_range(text).filter(|levels| *levels.start() >= 1 && *levels.end() <= 5);
    levels.ok_or("choose a level from 1 to 5, or a rising range such as 2..4")
}

fn counts(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text).ok_or("write a number, or a rising range such as 2..4")
}

impl FilterArgs {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.exclude.exclude.iter().cloned()
    }

    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        let mut filter = Filter::new().exclude(self.exclude.hands(rules)?);
        filter = either(self.solvable, self.unsolvable).into_iter().fold(filter, Filter::solvable);
        filter = either(self.needs_fractions, self.no_fractions).into_iter().fold(filter, Filter::needs_fractions);
        filter = self.level.iter().cloned().fold(filter, Filter::levels);
        filter = self.solution_count.iter().cloned().fold(filter, Filter::solution_count);
        filter = self.technique.iter().copied().fold(filter, Filter::technique);
        for card in &self.with {
            let (card, deck) = (rules.read_card(card)?, rules.deck());
            if deck.copies(card) == 0 {
                note(&format!(
                    "warning: {card} is not in the deck {deck}, so no hand holds it; choose another card or --deck"
                ));
            }
            filter = filter.with_card(card);
        }
        Ok(filter)
    }
}
