use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::hands::FileArgs;
use crate::cli::note;
use crate::deck::parse_range;
use crate::error::{Error, Result};
use crate::filter::Filter;
use crate::hand::Hand;
use crate::input::read_card;
use crate::rules::Rules;
use crate::technique::Technique;
use crate::text::counted;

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
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

fn levels(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let levels = parse_range(text).filter(|levels| *levels.start() >= 1 && *levels.end() <= 5);
    levels.ok_or("choose a level from 1 to 5, or a rising range such as 2..4")
}

impl FilterArgs {
    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        let mut excluded = HashSet::new();
        self.exclude.iter().try_for_each(|path| self.read_hands(path, rules, &mut excluded))?;
        Ok(Filter {
            solvable: (self.solvable || self.unsolvable).then_some(self.solvable),
            levels: self.level.clone(),
            techniques: self.technique.clone(),
            with: self.with.iter().map(|card| read_card(card, rules)).collect::<Result<_>>()?,
            no_fractions: self.no_fractions,
            excluded,
        })
    }

    /// A row that can't be read stops the work, since skipping it could let two sets overlap.
    fn read_hands(&self, path: &Path, rules: &Rules, hands: &mut HashSet<Hand>) -> Result<()> {
        let mut rows = self.file.open(path, None, rules)?;
        let mut misfits: u64 = 0;
        while let Some(row) = rows.next(&mut || ())? {
            let bad_row = |error: Error| Error::invalid(format!("{}, line {}: {error}", path.display(), row.line));
            let hand = row.entry.map_err(bad_row)?.hand;
            misfits += u64::from(hand.len() != rules.cards());
            hands.insert(hand);
        }
        if misfits > 0 {
            let (path, misfits, cards) = (path.display(), counted(misfits, "row"), counted(rules.cards(), "card"));
            note(&format!(
                "warning: {path} has {misfits} not of {cards}, which can exclude nothing; if it has other columns, give it a header"
            ));
        }
        Ok(())
    }
}
