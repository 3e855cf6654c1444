//! The order of puzzles from easiest to hardest.
//!
//! A record's difficulty is rounded, and outside the classic game it is often 0 or 100. The cost behind it keeps the
//! order, so puzzles are ranked by that. A table stores only the difficulty, and an older revision may have rated it
//! otherwise, so in a table the stored difficulty comes first and the cost breaks its ties.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Puzzle;
use crate::database::Database;
use crate::error::Result;
use crate::game::Rules;
use crate::parallel::{Progress, check_not_stopped};
use crate::rating::Record;
use crate::solve::Solver;

/// A solvable puzzle's place. The fields are compared in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The table's difficulty in tenths, or `None` with no table.
    pub stored: Option<u16>,
    /// `None` until it is needed to break a tie.
    cost: Option<Cost>,
    pub puzzle: Puzzle,
}

impl Rank {
    /// The rank of a puzzle that is in no table.
    pub fn by_cost(puzzle: Puzzle, cost: f64) -> Self {
        Self { stored: None, cost: Some(Cost(cost)), puzzle }
    }

    /// The rank of a table's record, with its ties not yet broken. `None` if it is unsolvable.
    pub fn by_stored_difficulty(record: &Record) -> Option<Self> {
        Some(Self { stored: Some(record.rating?.tenths), cost: None, puzzle: (record.hand, record.target) })
    }
}

#[derive(Clone, Copy, Debug)]
struct Cost(f64);

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

/// Finds the ranks of puzzles under one set of rules. Threads share it.
pub struct Ranker<'a> {
    rules: &'a Rules,
    database: Option<&'a Database>,
    /// For the rules' own target.
    solver: Solver<'a>,
}

impl<'a> Ranker<'a> {
    /// For a few of the deck's hands.
    pub fn new(rules: &'a Rules, database: Option<&'a Database>) -> Self {
        Self { rules, database, solver: Solver::new(rules) }
    }

    /// For many of the deck's hands, which can then share their work.
    pub fn for_deck(rules: &'a Rules, database: Option<&'a Database>) -> Self {
        Self { rules, database, solver: Solver::for_deck(rules) }
    }

    /// The rank, with a table's ties not yet broken. `None` if the puzzle is unsolvable.
    pub fn rough_rank(&self, puzzle: Puzzle) -> Result<Option<Rank>> {
        Ok(match self.database {
            Some(database) => Rank::by_stored_difficulty(&database.get(&puzzle.0)?),
            None => self.cost(puzzle)?.map(|cost| Rank::by_cost(puzzle, cost)),
        })
    }

    /// The rank with its cost, so that it ties with no other.
    pub fn complete(&self, rank: Rank) -> Result<Rank> {
        if rank.cost.is_some() { Ok(rank) } else { Ok(Rank { cost: self.cost(rank.puzzle)?.map(Cost), ..rank }) }
    }

    /// Completes these ranks on all cores, and sorts them.
    pub fn break_ties(&self, ranks: &mut [Rank], progress: &dyn Progress) -> Result<()> {
        let (total, done) = (ranks.len() as u64, AtomicU64::new(0));
        ranks.par_iter_mut().try_for_each(|rank| -> Result<()> {
            check_not_stopped(progress)?;
            *rank = self.complete(*rank)?;
            progress.advance(done.fetch_add(1, Relaxed) + 1, total);
            Ok(())
        })?;
        ranks.sort_unstable();
        Ok(())
    }

    fn cost(&self, (hand, target): Puzzle) -> Result<Option<f64>> {
        if target == self.rules.target() {
            return Ok(self.solver.cost(&hand));
        }
        Ok(Solver::new(&self.rules.with_target(target)?).cost(&hand))
    }
}
