//! Where a dealer's hands come from, and how it learns which of them match.

use super::{Filter, Puzzle, SOLVABLE, UNSOLVABLE};
use crate::database::Database;
use crate::error::Result;
use crate::game::{Catalog, Hand, MAX_CARDS, Rules};
use crate::parallel::Progress;
use crate::rating::{Record, Solutions};
use crate::solve::{Solver, solve};

/// The most hands, by hand size, that are all gone through. Seeds rest on these, so they never change.
const MAX_SCANNED: [u64; MAX_CARDS] =
    [1_000_000, 1_000_000, 1_000_000, 1_000_000, 1_000_000, 1_000_000, 500_000, 150_000];
/// The same, where each must be rated.
const MAX_SCANNED_RATED: [u64; MAX_CARDS] = [20_000, 20_000, 20_000, 20_000, 0, 0, 0, 0];

#[derive(Clone, Debug)]
pub struct Source {
    pub rules: Rules,
    pub solutions: Solutions,
    pub filter: Filter,
    /// The table for those rules, if there is one.
    pub database: Option<Database>,
}

impl Source {
    pub fn record(&self, (hand, target): Puzzle) -> Result<Record> {
        let record = match &self.database {
            Some(database) if target == self.rules.target() => database.get(&hand)?,
            _ => solve(&hand, &self.rules.with_target(target)?, self.solutions)?,
        };
        Ok(self.filter.present(record))
    }

    pub fn can_scan(&self) -> bool {
        let limits = if self.filter.needs_ratings() { MAX_SCANNED_RATED } else { MAX_SCANNED };
        self.database.is_some() || Catalog::new(&self.rules).len() <= limits[self.rules.cards() - 1]
    }

    /// Gives, in order, each hand that the filter admits and that has a [kind](Judge::kind).
    pub fn scan(&self, progress: &dyn Progress, mut each: impl FnMut(Hand, usize)) -> Result<()> {
        let Self { rules, filter, .. } = self;
        let Some(database) = &self.database else {
            let judge = Judge::new(filter, Solver::for_deck(rules));
            return Catalog::new(rules).for_each_chunk(
                progress,
                |_, hands| Vec::from_iter(hands.filter_map(|hand| Some((hand, judge.kind(&hand)?)))),
                |matches| {
                    matches.into_iter().for_each(|(hand, kind)| each(hand, kind));
                    Ok(())
                },
            );
        };
        database.scan(progress, |record| {
            if filter.admits(&record.hand) && (!record.is_solvable() || filter.passes(&record)) {
                each(record.hand, if record.is_solvable() { SOLVABLE } else { UNSOLVABLE });
            }
        })
    }
}

/// Applies a filter with no table, solving no more than it must.
pub struct Judge<'a> {
    filter: &'a Filter,
    solver: Solver<'a>,
    /// A solvable hand needs a fraction if this one can't solve it.
    whole_steps: Option<Solver<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(filter: &'a Filter, solver: Solver<'a>) -> Self {
        Self { filter, whole_steps: filter.needs_fractions.map(|_| solver.in_whole_steps()), solver }
    }

    /// `SOLVABLE` for a solvable hand that matches, and `UNSOLVABLE` for any unsolvable one whose cards do.
    pub fn kind(&self, hand: &Hand) -> Option<usize> {
        if !self.filter.admits(hand) {
            return None;
        }
        if !self.solver.is_solvable(hand) {
            return Some(UNSOLVABLE);
        }
        let needs_fractions = self.whole_steps.as_ref().map(|solver| !solver.is_solvable(hand));
        (self.filter.solvable != Some(false)
            && needs_fractions == self.filter.needs_fractions
            && (!self.filter.needs_ratings() || self.filter.passes(&self.solver.record(hand, Solutions::All))))
        .then_some(SOLVABLE)
    }
}
