//! The puzzles that a dealer may deal, and where their records come from.

use std::ops::{Range, RangeInclusive};

use super::band::Band;
use super::limits::Limits;
use super::matcher::{Matcher, scan_table};
use super::solvability::Solvability;
use super::space::listed_hands;
use super::{Filter, Puzzle};
use crate::database::Database;
use crate::error::Result;
use crate::game::{Catalog, Hand, Rules, Solutions};
use crate::parallel::{Progress, check_not_stopped, for_each_chunk};
use crate::rating::Record;
use crate::solve::{Solver, solve};

/// A search for a rare band waits this many times as long as one find should take, so that it almost never fails.
const PATIENCE_IN_FINDS: u64 = 20;

/// A dealer's choices of what to deal, once they are checked.
#[derive(Clone, Debug)]
pub struct Pool {
    pub rules: Rules,
    /// `None` if every puzzle has the target of the rules.
    pub own_targets: Option<RangeInclusive<u32>>,
    pub solutions: Solutions,
    pub filter: Filter,
    /// That of the filter's percentile.
    pub band: Option<Band>,
    /// The table of the rules, if there is one and puzzles have no targets of their own.
    pub database: Option<Database>,
}

impl Pool {
    pub fn targets(&self) -> RangeInclusive<u32> {
        self.own_targets.clone().unwrap_or(self.rules.target()..=self.rules.target())
    }

    /// Finds the cuts of the filter's percentile. It can take seconds, so it comes after all that can be refused.
    pub fn find_band(&mut self, progress: &dyn Progress) -> Result<()> {
        if let Some(percentile) = &self.filter.percentile {
            self.band = Some(Band::new(percentile, &self.rules, &self.targets(), self.database.as_ref(), progress)?);
        }
        Ok(())
    }

    /// The record, with its easiest solution first.
    pub fn plain_record(&self, (hand, target): Puzzle) -> Result<Record> {
        match &self.database {
            Some(database) => database.get(&hand),
            None => solve(&hand, &self.rules.with_target(target)?, self.solutions),
        }
    }

    /// The record, with a solution by the filter's techniques first.
    pub fn record(&self, puzzle: Puzzle) -> Result<Record> {
        Ok(self.filter.lead_with_techniques(self.plain_record(puzzle)?))
    }

    /// [Tests](Matcher::test) a puzzle by solving it.
    pub fn test(&self, (hand, target): Puzzle) -> Result<Option<Solvability>> {
        let rules = self.rules.with_target(target)?;
        Ok(Matcher::new(&self.filter, self.band.as_ref(), target, Solver::new(&rules)).test(&hand))
    }

    /// Whether a test must find all of a hand's ways.
    pub fn rates_each_hand(&self) -> bool {
        self.filter.reads_records() || self.band.as_ref().is_some_and(|band| !band.is_exact())
    }

    /// How many tries may fail before a search gives up.
    pub fn patience(&self) -> u64 {
        let for_band = self.band.as_ref().map_or(0, |band| PATIENCE_IN_FINDS * band.rarity);
        self.limits().patience(self.rules.cards()).max(for_band)
    }

    /// Whether it has one target, and so few hands that all can be tested.
    pub fn can_scan(&self) -> bool {
        let hands = self.filter.only.as_ref().map_or_else(|| Catalog::new(&self.rules).len(), |only| only.len() as u64);
        self.own_targets.is_none() && (self.database.is_some() || hands <= self.limits().scanned(self.rules.cards()))
    }

    fn limits(&self) -> &'static Limits {
        Limits::of(&self.rules, self.rates_each_hand())
    }

    /// Gives `each` the hands that [match](Matcher::test), in ascending order.
    pub fn scan(&self, progress: &dyn Progress, mut each: impl FnMut(Hand, Solvability)) -> Result<()> {
        let (Self { rules, filter, .. }, band) = (self, self.band.as_ref());
        if let Some(database) = &self.database {
            let convert = |record: &Record| (record.hand, Solvability::of(record.is_solvable()));
            return scan_table(database, filter, band, progress, convert, |(hand, solvability)| {
                each(hand, solvability)
            });
        }
        let listed = listed_hands(rules, filter);
        let solver = if listed.is_some() { Solver::new(rules) } else { Solver::for_deck(rules) };
        let matcher = Matcher::new(filter, band, rules.target(), solver);
        let test = |hand: Hand| Some((hand, matcher.test(&hand)?));
        let sink = |matches: Vec<(Hand, Solvability)>| -> Result<()> {
            matches.into_iter().for_each(|(hand, solvability)| each(hand, solvability));
            check_not_stopped(progress)
        };
        let Some(listed) = listed else {
            return Catalog::new(rules).for_each_chunk(progress, |_, hands| hands.filter_map(test).collect(), sink);
        };
        let test_chunk = |places: Range<u64>| {
            listed[places.start as usize..places.end as usize].iter().copied().filter_map(test).collect()
        };
        for_each_chunk(listed.len() as u64, rules.cards(), progress, test_chunk, sink)
    }
}
