//! The puzzles that match a filter: where they come from, and the one test of each.

use std::ops::RangeInclusive;

use super::candidates::{Candidates, Puzzle};
use super::filter::Filter;
use super::rank::{Band, Order, Records};
use crate::database::Database;
use crate::error::{Result, refuse};
use crate::game::{Catalog, Rules, Setup, Solutions, Targets};
use crate::options::Options;
use crate::parallel::Progress;
use crate::rating::Record;

/// Among up to this many hands, the same parts come so often that their work is worth sharing.
const MOST_SHARING: u64 = 1_000_000;

/// Where hands and their records come from: rules, or a database of them.
#[derive(Clone)]
pub struct Source<'a> {
    /// With a database, these must be its own.
    pub rules: Rules,
    /// The target of the rules, or a range that gives each puzzle its own.
    pub targets: Targets,
    /// A table to read the records from. With none, hands are solved as they are needed.
    pub database: Option<Database>,
    /// For hands that it solves. Without this it [chooses](Solutions::choose), by whether the work needs ratings.
    pub solutions: Option<Solutions>,
    /// What follows the work, and may stop it.
    pub progress: &'a dyn Progress,
}

impl Source<'_> {
    /// Reads the options of a [`Setup`], `targets` and `solutions`. With a database, it refuses any of the rules.
    pub fn read(options: &mut Options, database: Option<Database>) -> Result<Self> {
        let (setup, targets, solutions) = (options.take()?, options.targets()?, options.get("solutions")?);
        if solutions.is_some() && database.is_some() {
            refuse!("db and solutions can't go together, since a database has its own; give one");
        }
        Ok(Self { solutions, ..Self::new(&setup, targets, database)? })
    }

    /// The hands of a database, or else of the setup. Their `targets` are these, or else as the setup has them.
    pub fn new(setup: &Setup, targets: Option<RangeInclusive<u32>>, database: Option<Database>) -> Result<Self> {
        let (rules, targets) = match &database {
            None => setup.build_for(targets)?,
            Some(_) if *setup != Setup::default() => {
                refuse!("db and rules can't go together, since a database has its own; give one");
            }
            Some(it) => (it.rules().clone(), targets.map_or(Targets::One(it.rules().target()), Targets::Range)),
        };
        Ok(Self { rules, targets, database, solutions: None, progress: &() })
    }
}

impl From<&Rules> for Source<'_> {
    fn from(rules: &Rules) -> Self {
        let targets = Targets::One(rules.target());
        Self { rules: rules.clone(), targets, database: None, solutions: None, progress: &() }
    }
}

impl From<&Database> for Source<'_> {
    fn from(database: &Database) -> Self {
        Self { database: Some(database.clone()), ..database.rules().into() }
    }
}

/// A source and a filter, once they are checked.
#[derive(Clone, Debug)]
pub struct Pool {
    pub rules: Rules,
    pub targets: Targets,
    pub database: Option<Database>,
    pub solutions: Solutions,
    pub filter: Filter,
    pub candidates: Candidates,
    stricter_rules: Vec<(Rules, bool)>,
    band: Option<Band>,
}

impl Pool {
    /// For puzzles that will be put in this order. A percentile takes seconds, so refuse all that can be refused first.
    pub fn new(source: &Source, filter: &Filter, order: Order) -> Result<Self> {
        let Source { rules, targets, database, solutions, progress } = source.clone();
        let (stored, has_one_target) = (database.as_ref().map(Database::solutions), matches!(targets, Targets::One(_)));
        if stored.is_some() && !has_one_target {
            refuse!("a database holds one target; for a range of targets, deal from rules instead");
        }
        // A caller may have set the range by hand.
        Setup::default().build_for(Some(targets.range()))?;

        let needs_ratings = filter.needs_ratings() || order != Order::Hand;
        let solutions = Solutions::choose(stored.or(solutions), needs_ratings, &rules, rules.cards())?;
        if needs_ratings {
            solutions.require_ratings("a filter or an order by difficulty, technique, fractions or solutions")?;
        }
        filter.check(&rules)?;
        filter.solvable_targets(targets.range())?;
        let stricter_rules = filter.stricter_rules(&rules);
        stricter_rules.iter().try_for_each(|(rules, _)| Solutions::One.check(rules, rules.cards()))?;

        let is_built_in = rules == Rules::default() && solutions == Solutions::All && has_one_target;
        let database = database.or_else(|| is_built_in.then(Database::classic));
        let (candidates, filter) = (Candidates::new(&rules, filter)?, filter.clone());
        let mut pool = Self { rules, targets, database, solutions, filter, candidates, stricter_rules, band: None };
        if let Some(percentile) = &pool.filter.percentile {
            let band = Band::new(percentile, &pool.targets.range(), &pool.records(), progress)?;
            pool.band = Some(band);
        }
        Ok(pool)
    }

    pub fn has_one_target(&self) -> bool {
        matches!(self.targets, Targets::One(_))
    }

    fn shares_work(&self) -> bool {
        self.has_one_target() && Catalog::new(&self.rules).len() <= MOST_SHARING
    }

    pub fn records(&self) -> Records<'_> {
        Records::new(&self.rules, self.database.as_ref(), self.shares_work())
    }

    pub fn matcher(&self) -> Matcher<'_> {
        let shares_work = self.shares_work();
        let stricter =
            self.stricter_rules.iter().map(|(rules, needs)| (Records::new(rules, None, shares_work), *needs));
        Matcher { pool: self, records: self.records(), stricter: stricter.collect() }
    }

    /// How many tests a search may spend in vain: a few seconds' worth. They are counted and not timed, so that a seed
    /// succeeds or fails alike on every machine.
    pub fn patience(&self) -> u64 {
        const MILLION: u64 = 1_000_000;
        let is_slow = !self.rules.can_rate() || self.stricter_rules.iter().any(|(rules, _)| !rules.can_rate());
        let by_hand_size = if is_slow {
            [200_000, 200_000, 100_000, 20_000, 3_500, 200, 200, 200]
        } else if self.database.is_some() {
            [MILLION; 8]
        } else if self.filter.reads_records() || self.band.is_some() {
            [MILLION, MILLION, MILLION, MILLION, 10_000, 1_000, 0, 0]
        } else {
            let speed = if self.shares_work() { 10 } else { 1 };
            [2 * MILLION, 2 * MILLION, 2 * MILLION, 2 * MILLION, 100_000, 4_000, 300, 30].map(|tests| speed * tests)
        };
        // Twenty times as long as one find in a narrow band should take, so that such a search almost never fails.
        by_hand_size[self.rules.cards() - 1].max(self.band.as_ref().map_or(0, |band| 20 * band.rarity))
    }
}

/// Tests and solves the puzzles of a pool. Threads share it.
pub struct Matcher<'a> {
    pub pool: &'a Pool,
    pub records: Records<'a>,
    stricter: Vec<(Records<'a>, bool)>,
}

impl Matcher<'_> {
    /// Whether the puzzle is solvable, or `None` if it doesn't match. One with no solution need only meet the
    /// conditions on cards, since a deal has a share of those beside the puzzles that match.
    pub fn test(&self, puzzle: Puzzle) -> Result<Option<bool>> {
        if !self.pool.candidates.admits(&puzzle.0) {
            return Ok(None);
        }
        self.test_candidate(puzzle, self.records.stored(puzzle)?.as_ref())
    }

    /// Whether a candidate meets every condition, as it must in a list or a shoe. `stored` is the table's record.
    pub fn keeps(&self, puzzle: Puzzle, stored: Option<&Record>) -> Result<bool> {
        let filter = &self.pool.filter;
        if filter.solvable.is_none() && !filter.needs_ratings() && filter.needs_op.is_empty() {
            return Ok(true);
        }
        Ok(self.test_candidate(puzzle, stored)?.is_some_and(|is_solvable| is_solvable || filter.passes_unsolvable()))
    }

    /// The quickest tests come first, so that no more is solved than must be.
    fn test_candidate(&self, puzzle: Puzzle, stored: Option<&Record>) -> Result<Option<bool>> {
        let (Pool { rules, filter, band, .. }, records, (hand, target)) = (self.pool, &self.records, puzzle);
        if !stored.map_or_else(|| records.is_solvable(puzzle), Record::is_solvable) {
            return Ok(Some(false));
        }
        let matches = filter.solvable != Some(false)
            && (filter.needs_op.is_empty() || !rules.needs_no_step(&hand, target))
            && stored.is_none_or(|record| filter.passes(record))
            && self.stricter.iter().all(|(stricter, needs)| stricter.is_solvable(puzzle) != *needs)
            && band.as_ref().is_none_or(|band| band.holds(puzzle, stored, records))
            && (stored.is_some() || !filter.reads_records() || filter.passes(&records.record(puzzle, Solutions::All)?));
        Ok(matches.then_some(true))
    }

    /// The record, with a solution by the filter's techniques first. `stored` saves a second look at the table.
    pub fn record(&self, puzzle: Puzzle, stored: Option<Record>) -> Result<Record> {
        let record = stored.map_or_else(|| self.records.record(puzzle, self.pool.solutions), Ok)?;
        Ok(self.pool.filter.lead_with_techniques(record))
    }
}
