use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::Hand;
use crate::rating::{Record, Technique};

/// Which hands of a database are wanted. Every condition must hold.
#[derive(Default)]
pub struct Filter {
    pub solvable: Option<bool>,
    pub levels: Option<RangeInclusive<u8>>,
    pub techniques: Vec<Technique>,
    /// A card named twice must be held twice.
    pub with: Vec<u16>,
    pub no_fractions: bool,
    pub excluded: HashSet<Hand>,
}

impl Filter {
    /// The records that match, in order.
    pub fn apply(&self, database: &Database) -> Result<impl Iterator<Item = Result<Record>>> {
        let rated = [
            ("--level", self.levels.is_some()),
            ("--technique", !self.techniques.is_empty()),
            ("--no-fractions", self.no_fractions),
        ];
        rated
            .iter()
            .filter(|(_, is_asked)| *is_asked)
            .try_for_each(|(flag, _)| database.solutions().require_ratings(flag))?;
        let target = database.rules().target();
        for technique in &self.techniques {
            if matches!(*technique, Technique::Factors(a, b) if a.checked_mul(b) != Some(target)) {
                return Err(Error::invalid(format!(
                    "{technique} is not a factor pair of the target; choose two numbers that multiply to {target}"
                )));
            }
        }
        Ok(database.records().filter_ok(|record| self.matches(record)))
    }

    fn matches(&self, record: &Record) -> bool {
        let copies = |cards: &[u16], card: u16| cards.iter().filter(|&&other| other == card).count();
        self.solvable.is_none_or(|solvable| solvable == record.is_solvable())
            && self.levels.as_ref().is_none_or(|levels| record.level().is_some_and(|level| levels.contains(&level)))
            && self.techniques.iter().all(|technique| record.techniques().contains(technique))
            && self.with.iter().all(|&card| copies(record.hand.cards(), card) >= copies(&self.with, card))
            && !(self.no_fractions && record.needs_fractions() == Some(true))
            && !self.excluded.contains(&record.hand)
    }
}
