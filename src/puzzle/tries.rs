//! Draws puzzles from a pool too large to go through: it tries them in a random order, and keeps those that match.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Puzzle;
use super::pool::Pool;
use super::random::{Permutation, Random};
use super::solvability::{BySolvability, Solvability};
use super::space::Space;
use crate::error::Result;
use crate::game::Hand;
use crate::parallel::{Progress, check_not_stopped};
use crate::text::grouped;

/// The finds have dried up if the wait for the next is this many times their average, and the patience besides.
const LONG_WAIT: f64 = 20.0;
/// Puzzles are too rare if fewer than this share of the tries match,
const RARE_SHARE: f64 = 0.001;
/// and the rest would take this many times the patience.
const LONG_SEARCH: f64 = 30.0;
/// A search looks up from its tries about this many times before its patience ends.
const BATCHES_IN_PATIENCE: u64 = 32;

/// A draw by tries.
pub struct Tries<'a> {
    pub pool: &'a Pool,
    /// Whether the caller will repeat puzzles if fewer match than are wanted, and so wants all that there are.
    pub takes_all: bool,
    /// The hands found so far, if none may come again with another target.
    pub used_hands: Option<HashSet<Hand>>,
    pub progress: &'a dyn Progress,
}

impl Tries<'_> {
    /// As many puzzles as are wanted, or all that match if fewer.
    pub fn draw(mut self, wanted: BySolvability<usize>, random: &mut Random) -> Result<BySolvability<Vec<Puzzle>>> {
        let targets = self.pool.targets();
        let solvable_targets = self.pool.filter.solvable_targets(&targets)?;
        if solvable_targets == targets {
            return self.draw_for(&targets, wanted, random);
        }
        // A factor pair fixes the target of the solvable puzzles. The others keep the whole range.
        let solvable = self.draw_for(&solvable_targets, BySolvability { unsolvable: 0, ..wanted }, random)?.solvable;
        let unsolvable = self.draw_for(&targets, BySolvability { solvable: 0, ..wanted }, random)?.unsolvable;
        Ok(BySolvability { solvable, unsolvable })
    }

    fn draw_for(
        &mut self,
        targets: &RangeInclusive<u32>,
        wanted: BySolvability<usize>,
        random: &mut Random,
    ) -> Result<BySolvability<Vec<Puzzle>>> {
        let (pool, progress) = (self.pool, self.progress);
        let space = Space::new(&pool.rules, &pool.filter, targets);
        let order = Permutation::new(space.len(), random);
        let try_at = |place: u64| -> Result<(Puzzle, Option<Solvability>)> {
            check_not_stopped(progress)?;
            let puzzle = space.puzzle(order.at(place.into()));
            Ok((puzzle, pool.test(puzzle)?))
        };
        let mut quotas = self.quotas(wanted);
        let longest_batch = (pool.patience() / BATCHES_IN_PATIENCE).max(8);
        let mut tried: u64 = 0;
        loop {
            let untried = u64::try_from(space.len() - u128::from(tried)).unwrap_or(u64::MAX);
            let missing = quotas.solvable.missing() + quotas.unsolvable.missing();
            progress.advance((wanted.total() - missing) as u64, wanted.total() as u64);
            if untried == 0 || missing == 0 {
                return Ok(quotas.map(|quota| quota.found));
            }
            for solvability in Solvability::BOTH {
                // If the end is near, going on to it gives an exact answer.
                if tried.min(untried) > quotas[solvability].patience {
                    self.give_up_if_hopeless(&quotas[solvability], solvability, tried, space.len())?;
                }
            }

            let likely = quotas.solvable.tries_left(tried).max(quotas.unsolvable.tries_left(tried));
            let batch = tried..tried + likely.clamp(2, longest_batch).min(untried);
            for outcome in batch.into_par_iter().map(try_at).collect::<Vec<_>>() {
                tried += 1;
                if let (puzzle, Some(solvability)) = outcome?
                    && quotas[solvability].missing() > 0
                    && self.used_hands.as_mut().is_none_or(|used| used.insert(puzzle.0))
                {
                    quotas[solvability].found.push(puzzle);
                    quotas[solvability].last_find = tried;
                }
            }
        }
    }

    fn quotas(&self, wanted: BySolvability<usize>) -> BySolvability<Quota> {
        let patience = self.pool.patience();
        let mut quotas = wanted.map(|wanted| Quota { wanted, patience, found: Vec::new(), last_find: 0 });
        // A search for unsolvable hands passes over solvable ones, which among large hands are far quicker to test.
        if self.pool.rules.cards() > 5 && !self.pool.rates_each_hand() {
            quotas.unsolvable.patience *= 10;
        }
        quotas
    }

    /// Fails if the finds so far show that the rest are not there, or would take too long.
    fn give_up_if_hopeless(&self, quota: &Quota, solvability: Solvability, tried: u64, space: u128) -> Result<()> {
        let found = quota.found.len();
        let why = if quota.missing() == 0 {
            return Ok(());
        } else if quota.has_dried_up(tried) || quota.is_too_rare(tried) {
            format!("they are too rare to find: {} of {} tries matched", grouped(found), grouped(tried))
        } else if !self.takes_all && quota.best_rate(tried) * (space as f64) < quota.wanted as f64 {
            format!("only about {} match", grouped((found as f64 / tried as f64 * space as f64).round()))
        } else {
            return Ok(());
        };
        let (wanted, adjective) = (grouped(quota.wanted), solvability.adjective());
        Err(self
            .pool
            .filter
            .too_few(&format!("you asked for {wanted} {adjective} puzzles, and {why}; ask for fewer, or")))
    }
}

/// How many solvable or unsolvable puzzles are wanted, and how the search for them is going.
struct Quota {
    wanted: usize,
    patience: u64,
    found: Vec<Puzzle>,
    /// The tries that had been made at the last find.
    last_find: u64,
}

impl Quota {
    fn missing(&self) -> usize {
        self.wanted - self.found.len()
    }

    /// About how many more tries it needs.
    fn tries_left(&self, tried: u64) -> u64 {
        (self.missing() as f64 * (tried + 1) as f64 / (self.found.len() + 1) as f64) as u64
    }

    /// The share of tries that match, at four standard deviations above what was seen.
    fn best_rate(&self, tried: u64) -> f64 {
        let found = self.found.len() as f64;
        (found + 4.0 * found.sqrt() + 16.0) / tried as f64
    }

    fn has_dried_up(&self, tried: u64) -> bool {
        let average_wait = self.last_find as f64 / self.found.len().max(1) as f64;
        (tried - self.last_find) as f64 >= self.patience as f64 + LONG_WAIT * average_wait
    }

    fn is_too_rare(&self, tried: u64) -> bool {
        (self.found.len() as f64) < RARE_SHARE * tried as f64
            && self.missing() as f64 / self.best_rate(tried) > LONG_SEARCH * self.patience as f64
    }
}
