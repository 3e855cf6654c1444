//! The orders of puzzles, and percentiles of the order of difficulty.
//!
//! A record's difficulty is rounded, and in some games it is often 0 or 100. The cost behind it keeps the order, so
//! puzzles are ranked by that. A table stores only the difficulty, and an older revision may have rated it otherwise,
//! so in a table the stored difficulty comes first and the cost breaks its ties.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::candidates::{Candidates, Puzzle};
use super::filter::Filter;
use super::random::{Permutation, Random};
use crate::database::Database;
use crate::error::{Result, refuse};
use crate::game::{Rules, Solutions};
use crate::named::named;
use crate::parallel::{Progress, check_not_stopped};
use crate::rating::Record;
use crate::solve::Solver;
use crate::text::{counted, grouped};

/// Every sample has this seed, so that all deals agree on the cuts.
const SAMPLE_SEED: u64 = 24;
/// Puzzles are ranked this many at a time, whatever the number of threads, so that a sample always ends at one place.
const BATCH: u64 = 500;

/// What hands are sorted by. It reads and displays as `difficulty`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Their cards.
    #[default]
    Hand,
    /// Their difficulty, before it is rounded or capped. Unsolvable hands have none, and come last.
    Difficulty,
    /// Their number of distinct solutions.
    Solutions,
}

named!(Order, "an order", { Hand => "hand", Difficulty => "difficulty", Solutions => "solutions" });

/// A puzzle's place in some order. The fields are compared in turn.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rank {
    /// Whether the order has no place for it but the end.
    pub is_last: bool,
    /// The number of solutions, or a table's difficulty in tenths.
    figure: u32,
    /// In a table it is `None` until it is needed to break a tie.
    cost: Option<f64>,
    pub puzzle: Puzzle,
}

impl Rank {
    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).expect("a cost is a number")
    }
}

/// Gives the records of puzzles of any target, from the table if there is one. Threads share it.
pub struct Records<'a> {
    rules: &'a Rules,
    database: Option<&'a Database>,
    /// For the rules' own target.
    solver: Solver<'a>,
}

impl<'a> Records<'a> {
    /// With `shares_work`, what is found of one hand's parts is kept for the others.
    pub fn new(rules: &'a Rules, database: Option<&'a Database>, shares_work: bool) -> Self {
        Self { rules, database, solver: if shares_work { Solver::for_deck(rules) } else { Solver::new(rules) } }
    }

    /// The table's record, if there is a table.
    pub fn stored(&self, (hand, _): Puzzle) -> Result<Option<Record>> {
        self.database.map(|database| database.get(&hand)).transpose()
    }

    pub fn record(&self, puzzle: Puzzle, solutions: Solutions) -> Result<Record> {
        Ok(self.stored(puzzle)?.unwrap_or_else(|| self.solving(puzzle.1, |solver| solver.record(&puzzle.0, solutions))))
    }

    pub fn is_solvable(&self, (hand, target): Puzzle) -> bool {
        self.solving(target, |solver| solver.is_solvable(&hand))
    }

    pub fn rank(&self, puzzle: Puzzle, order: Order) -> Result<Rank> {
        let plain = Rank { is_last: false, figure: 0, cost: None, puzzle };
        Ok(match order {
            Order::Hand => plain,
            Order::Solutions => Rank { figure: self.record(puzzle, Solutions::All)?.solutions.len() as u32, ..plain },
            Order::Difficulty => match self.rough_rank(puzzle, self.stored(puzzle)?.as_ref()) {
                Some(rank) => self.break_tie(rank),
                None => Rank { is_last: true, ..plain },
            },
        })
    }

    /// The rank by difficulty, with a table's ties not yet broken. `None` if the puzzle is unsolvable.
    fn rough_rank(&self, puzzle: Puzzle, stored: Option<&Record>) -> Option<Rank> {
        let (figure, cost) = match stored {
            Some(record) => (record.rating?.tenths.into(), None),
            None => (0, Some(self.cost(puzzle)?)),
        };
        Some(Rank { is_last: false, figure, cost, puzzle })
    }

    fn break_tie(&self, rank: Rank) -> Rank {
        Rank { cost: rank.cost.or_else(|| self.cost(rank.puzzle)), ..rank }
    }

    fn cost(&self, (hand, target): Puzzle) -> Option<f64> {
        self.solving(target, |solver| solver.cost(&hand))
    }

    fn solving<T>(&self, target: u32, work: impl FnOnce(&Solver) -> T) -> T {
        if target == self.rules.target() {
            return work(&self.solver);
        }
        work(&Solver::new(&self.rules.with_target(target).expect("the targets were checked")))
    }
}

/// The solvable puzzles from one percentage up to another, in order of difficulty.
#[derive(Clone, Debug)]
pub struct Band {
    /// The ranks from one cut up to, and not including, the other. At 0% and at 100% there is no cut.
    cuts: [Option<Rank>; 2],
    /// About how many puzzles there are for each one in the band. It is 0 if the band is empty.
    pub rarity: u64,
}

impl Band {
    /// Ranks all the puzzles of the rules and targets, or a sample if they are many.
    pub fn new(
        percentile: &RangeInclusive<f64>,
        targets: &RangeInclusive<u32>,
        records: &Records,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let all = Candidates::new(records.rules, &Filter::new())?;
        let (mut ranks, tried) = sample(&all, targets, records, progress)?;
        ranks.sort_unstable_by(Rank::compare);

        // Both ends are rounded alike, so bands that touch share no place.
        let place = |percent: &f64| (percent * ranks.len() as f64 / 100.0).ceil() as usize;
        let places: Range<usize> = place(percentile.start())..place(percentile.end());
        if places.is_empty() && u128::from(tried) < all.puzzle_count(targets) {
            let (tried, solvable) = (grouped(tried), counted(ranks.len(), "solvable one"));
            refuse!(
                "the percentile is cut from a sample of {tried} puzzles, and that band holds none of its {solvable}; \
                 choose a wider band, or rules with fewer puzzles"
            );
        }
        let figures = [places.start, places.end].map(|place| ranks.get(place).map(|cut| cut.figure));
        let tied = ranks.par_iter_mut().filter(|rank| figures.contains(&Some(rank.figure)));
        tied.try_for_each(|rank| check_not_stopped(progress).map(|()| *rank = records.break_tie(*rank)))?;
        ranks.sort_unstable_by(Rank::compare);

        let cuts = [ranks.get(places.start).filter(|_| places.start > 0).copied(), ranks.get(places.end).copied()];
        Ok(Self { cuts, rarity: tried.checked_div(places.len() as u64).unwrap_or(0) })
    }

    /// A puzzle of a table is solved again only if its difficulty ties with a cut.
    pub fn holds(&self, puzzle: Puzzle, stored: Option<&Record>, records: &Records) -> bool {
        let Some(mut rank) = records.rough_rank(puzzle, stored).filter(|_| self.rarity > 0) else { return false };
        if self.cuts.iter().flatten().any(|cut| cut.figure == rank.figure) {
            rank = records.break_tie(rank);
        }
        let [from, to] = self.cuts;
        from.is_none_or(|from| from <= rank) && to.is_none_or(|to| rank < to)
    }
}

/// The ranks of all the solvable puzzles if they are few, or else of a sample, and how many puzzles were tried.
fn sample(
    hands: &Candidates,
    targets: &RangeInclusive<u32>,
    records: &Records,
    progress: &dyn Progress,
) -> Result<(Vec<Rank>, u64)> {
    // Seeds rest on these. A sample takes a few seconds, and puts a cut at 20% within 1.8 points, 19 times in 20.
    let (most_exact, most_solvable, most_tries) = match records.rules.cards() {
        ..=4 => (200_000, 20_000, 1_000_000),
        5 => (20_000, 10_000, 100_000),
        _ => (20_000, 2_000, 20_000),
    };
    let count = hands.puzzle_count(targets);
    let shuffle = (count > most_exact).then(|| Permutation::new(count, &mut Random::new(SAMPLE_SEED)));
    let rank_at = |place: u64| -> Result<Option<Rank>> {
        check_not_stopped(progress)?;
        let puzzle = hands.puzzle(shuffle.as_ref().map_or(place.into(), |shuffle| shuffle.at(place.into())), targets);
        Ok(records.rough_rank(puzzle, records.stored(puzzle)?.as_ref()))
    };
    let (most_tries, enough) = (count.min(most_tries) as u64, if shuffle.is_some() { most_solvable } else { u64::MAX });
    let (mut ranks, mut tried) = (Vec::new(), 0);
    while tried < most_tries && (ranks.len() as u64) < enough {
        let end = most_tries.min(tried + BATCH);
        let batch: Vec<Option<Rank>> = (tried..end).into_par_iter().map(rank_at).collect::<Result<_>>()?;
        ranks.extend(batch.into_iter().flatten());
        tried = end;
        // Whichever of the two limits is nearer ends the work.
        progress.advance(tried.max(most_tries * enough.min(ranks.len() as u64) / enough), most_tries);
    }
    Ok((ranks, tried))
}
