//! Tests hands against a filter, with a table or without one.

use super::Filter;
use super::band::Band;
use super::rank::{Rank, Ranker};
use super::solvability::Solvability;
use crate::database::Database;
use crate::error::Result;
use crate::game::{Catalog, Hand, Solutions};
use crate::parallel::Progress;
use crate::rating::Record;
use crate::solve::Solver;

/// Applies a filter for one target with no table, solving no more than it must.
pub struct Matcher<'a> {
    filter: &'a Filter,
    band: Option<&'a Band>,
    target: u32,
    solver: Solver<'a>,
    /// A solvable hand needs a fraction if this one can't solve it.
    whole_steps: Option<Solver<'a>>,
}

impl<'a> Matcher<'a> {
    /// The solver is that of the target, and the band is that of the filter's percentile.
    pub fn new(filter: &'a Filter, band: Option<&'a Band>, target: u32, solver: Solver<'a>) -> Self {
        Self { filter, band, target, whole_steps: filter.needs_fractions.map(|_| solver.in_whole_steps()), solver }
    }

    /// `None` if the hand doesn't match. One with no solution need only meet the conditions on cards.
    pub fn test(&self, hand: &Hand) -> Option<Solvability> {
        let Self { filter, solver, .. } = self;
        if !filter.admits(hand) {
            return None;
        }
        if !solver.is_solvable(hand) {
            return Some(Solvability::Unsolvable);
        }
        let matches = filter.solvable != Some(false)
            && self.whole_steps.as_ref().map(|solver| !solver.is_solvable(hand)) == filter.needs_fractions
            && self.band.is_none_or(|band| band.holds((*hand, self.target), || solver.cost(hand)))
            && (!filter.reads_records() || filter.passes(&solver.record(hand, Solutions::All)));
        matches.then_some(Solvability::Solvable)
    }
}

/// Goes through a table on all cores, and gives `each` the records that match, in order. As with a [`Matcher`], one
/// with no solution need only meet the conditions on cards.
pub fn scan_table<T: Send>(
    database: &Database,
    filter: &Filter,
    band: Option<&Band>,
    progress: &dyn Progress,
    convert: impl Fn(&Record) -> T + Sync,
    mut each: impl FnMut(T),
) -> Result<()> {
    let band_and_ranker = band.map(|band| (band, Ranker::for_deck(database.rules(), Some(database))));
    let matches = |record: &Record| -> Result<bool> {
        if !filter.admits(&record.hand) || (record.is_solvable() && !filter.passes(record)) {
            return Ok(false);
        }
        match (&band_and_ranker, Rank::by_stored_difficulty(record)) {
            (Some((band, ranker)), Some(rank)) => band.holds_stored(rank, ranker),
            _ => Ok(true),
        }
    };
    let scan_chunk = |start: u64, hands: &mut dyn Iterator<Item = Hand>| -> Result<Vec<T>> {
        let mut found = Vec::new();
        for (_, record) in hands.zip(database.records_from(start)) {
            let record = record?;
            if matches(&record)? {
                found.push(convert(&record));
            }
        }
        Ok(found)
    };
    Catalog::new(database.rules()).for_each_chunk(progress, scan_chunk, |found| {
        found?.into_iter().for_each(&mut each);
        Ok(())
    })
}
