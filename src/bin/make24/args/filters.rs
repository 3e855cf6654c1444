use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use make24::{Filter, Hand, Rules, Technique};

use super::hand_lists::HandListArgs;
use crate::note;
use crate::text::{counted, parse_range};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only hands with a solution
    #[arg(long, conflicts_with = "unsolvable")]
    solvable: bool,
    /// Only hands with no solution
    #[arg(long, conflicts_with_all = ["level", "percentile", "technique"])]
    unsolvable: bool,
    /// Only this level, 1 to 5, or these: 2..4
    #[arg(long, value_name = "N|A..B", value_parser = levels)]
    level: Option<RangeInclusive<u8>>,
    /// Only this part of the solvable puzzles, from easiest to hardest: 0..20 is the easiest fifth of any rules
    #[arg(long, value_name = "A..B", value_parser = percentile, allow_hyphen_values = true)]
    percentile: Option<RangeInclusive<f64>>,
    /// Only hands with a solution by this method: 3x8 (any factor pair), sum, difference, zero-one,
    /// shared-factor, multiple or fraction. Repeat it to ask for several
    #[arg(long, value_name = "NAME")]
    technique: Vec<Technique>,
    /// Only hands that hold this card. Repeat it to ask for several
    #[arg(long, value_name = "CARD")]
    with: Vec<String>,
    /// Only hands with exactly this many cards of 25 or more, as in Countdown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    large: Option<usize>,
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
    files: HandListArgs,
}

fn levels(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let levels = parse_range(text).filter(|levels| *levels.start() >= 1 && *levels.end() <= 5);
    levels.ok_or("choose a level from 1 to 5, or a rising range such as 2..4")
}

fn counts(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_range(text).ok_or("write a number, or a rising range such as 2..4")
}

fn percentile(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    parse_range(text).ok_or("write a rising range within 0 to 100, such as 0..20 for the easiest fifth")
}

impl FilterArgs {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.files.inputs()
    }

    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        Ok(self.filter_and_own_hands(rules)?.0)
    }

    /// The filter, and how many different hands `--only` gave it.
    pub fn filter_and_own_hands(&self, rules: &Rules) -> Result<(Filter, Option<usize>)> {
        let mut filter = self.filter_of_flags(rules)?.exclude(self.files.hands(rules)?);
        let mut own_hands = None;
        if let Some(hands) = self.files.only_hands(rules)? {
            let hands: Vec<Hand> = hands.into_iter().unique().collect();
            warn_of_hands_outside_the_deck(&hands, rules);
            own_hands = Some(hands.len());
            filter = filter.only(hands);
        }
        Ok((filter, own_hands))
    }

    fn filter_of_flags(&self, rules: &Rules) -> Result<Filter> {
        let mut filter = Filter::new();
        if self.solvable || self.unsolvable {
            filter = filter.solvable(self.solvable);
        }
        if self.needs_fractions || self.no_fractions {
            filter = filter.needs_fractions(self.needs_fractions);
        }
        if let Some(levels) = &self.level {
            filter = filter.levels(levels.clone());
        }
        if let Some(band) = &self.percentile {
            filter = filter.percentile(band.clone());
        }
        if let Some(count) = &self.solution_count {
            filter = filter.solution_count(count.clone());
        }
        if let Some(count) = self.large {
            filter = filter.large(count);
        }
        for &technique in &self.technique {
            filter = filter.technique(technique);
        }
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

fn warn_of_hands_outside_the_deck(hands: &[Hand], rules: &Rules) {
    let deck = rules.deck();
    let is_outside = |hand: &&Hand| hand.cards().chunk_by(u16::eq).any(|run| run.len() > deck.copies(run[0]));
    let outside: Vec<&Hand> = hands.iter().filter(is_outside).collect();
    if let Some(example) = outside.first() {
        let count = counted(outside.len(), "hand");
        note(&format!(
            "warning: the deck {deck} can't deal {count} of --only, such as {example}; choose another --deck"
        ));
    }
}
