//! Draws puzzles from a space too large to go through: it tries them in a shuffled order, and keeps those that match.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::luck::{Luck, Shuffled};
use super::source::{Judge, Source};
use super::{Kinds, Puzzle};
use crate::error::{Error, Result};
use crate::game::{Catalog, Hand, MAX_CARDS};
use crate::parallel::{Progress, go_on};
use crate::solve::Solver;
use crate::text::grouped;

/// The tries that take a few seconds, by hand size. They are counted and not timed, so that a seed
/// succeeds or fails alike on every machine.
const PATIENCE: [u64; MAX_CARDS] = [2_000_000, 2_000_000, 2_000_000, 2_000_000, 100_000, 4_000, 300, 30];
const PATIENCE_RATED: [u64; MAX_CARDS] = [1_000_000, 1_000_000, 1_000_000, 1_000_000, 10_000, 200, 0, 0];

pub fn patience(source: &Source) -> u64 {
    (if source.filter.needs_ratings() { PATIENCE_RATED } else { PATIENCE })[source.rules.cards() - 1]
}

/// Every puzzle that holds the cards that the filter names, each with a number.
struct Space<'a> {
    held: &'a [u16],
    /// The other cards.
    others: Catalog,
    first_target: u32,
    targets: u128,
}

impl<'a> Space<'a> {
    /// `None` if no hand holds those cards.
    fn new(source: &'a Source, targets: RangeInclusive<u32>) -> Option<Self> {
        let held = &source.filter.with;
        let others = Catalog::of(source.rules.deck().without(held)?, source.rules.cards().checked_sub(held.len())?);
        Some(Self {
            held,
            others,
            first_target: *targets.start(),
            targets: (targets.end() - targets.start() + 1).into(),
        })
    }

    fn len(&self) -> u128 {
        self.others.count() * self.targets
    }

    fn puzzle(&self, number: u128) -> Puzzle {
        let others = self.others.at(number / self.targets);
        let mut cards =
            arrayvec::ArrayVec::<u16, MAX_CARDS>::from_iter(others.cards().iter().chain(self.held).copied());
        cards.sort_unstable();
        (Hand::from_ascending(cards.into_iter()), self.first_target + (number % self.targets) as u32)
    }
}

/// The search for one kind of puzzle.
struct Hunt {
    name: &'static str,
    wanted: usize,
    patience: u64,
    found: Vec<Puzzle>,
    /// The tries that had been made at the last find.
    last_find: u64,
}

impl Hunt {
    fn missing(&self) -> usize {
        self.wanted - self.found.len()
    }

    /// About how many more tries it needs.
    fn tries_left(&self, tried: u64) -> f64 {
        self.missing() as f64 * (tried + 1) as f64 / (self.found.len() + 1) as f64
    }

    /// Gives up if the finds so far show that the rest are not there, or would take too long.
    fn check(&self, tried: u64, space: u128) -> Result<()> {
        let (found, patience) = (self.found.len() as f64, self.patience);
        // Four standard deviations better than what was seen.
        let best_rate = (found + 4.0 * found.sqrt() + 16.0) / tried as f64;
        let has_dried_up =
            (tried - self.last_find) as f64 >= patience as f64 + 20.0 * self.last_find as f64 / found.max(1.0);
        let is_rare = found < tried as f64 / 1000.0 && self.missing() as f64 / best_rate > 30.0 * patience as f64;
        let (name, wanted) = (self.name, grouped(self.wanted));
        let why = if self.missing() == 0 {
            return Ok(());
        } else if has_dried_up || is_rare {
            format!("they are too rare to find: {} of {} tries matched", grouped(found), grouped(tried))
        } else if best_rate * (space as f64) < self.wanted as f64 {
            format!("only about {} match", grouped((found / tried as f64 * space as f64).round()))
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!(
            "you asked for {wanted} {name} puzzles, and {why}; ask for fewer, or loosen the filters"
        )))
    }
}

/// As many of each kind as are wanted, or all that there are if fewer. With `hands_differ`, no hand comes twice.
pub fn draw(
    source: &Source,
    targets: RangeInclusive<u32>,
    wanted: Kinds<usize>,
    hands_differ: bool,
    luck: &mut Luck,
    progress: &dyn Progress,
) -> Result<Kinds<Vec<Puzzle>>> {
    let Some(space) = Space::new(source, targets) else { return Ok(Default::default()) };
    let (order, patience) = (Shuffled::new(space.len(), luck), patience(source));
    let try_at = |place: u64| -> Result<Option<(Puzzle, usize)>> {
        go_on(progress)?;
        let (hand, target) = space.puzzle(order.at(place.into()));
        let rules = source.rules.with_target(target)?;
        Ok(Judge::new(&source.filter, Solver::new(&rules)).kind(&hand).map(|kind| ((hand, target), kind)))
    };
    let hunt = |name, wanted, patience| Hunt { name, wanted, patience, found: Vec::new(), last_find: 0 };
    // The misses of a hunt for unsolvable hands are solvable ones, which among large hands are far quicker to judge.
    let longer = if source.rules.cards() > 5 && !source.filter.needs_ratings() { 10 } else { 1 };
    let mut hunts = [hunt("solvable", wanted[0], patience), hunt("unsolvable", wanted[1], longer * patience)];
    let (mut tried, mut hands, total) = (0, HashSet::new(), wanted.iter().sum::<usize>() as u64);
    loop {
        let left = u64::try_from(space.len() - u128::from(tried)).unwrap_or(u64::MAX);
        let missing = hunts.iter().map(Hunt::missing).sum::<usize>() as u64;
        progress.advance(total - missing, total);
        if left == 0 || missing == 0 {
            return Ok(hunts.map(|hunt| hunt.found));
        }
        // If the end is near, going on to it gives an exact answer.
        for hunt in hunts.iter().filter(|hunt| tried.min(left) > hunt.patience) {
            hunt.check(tried, space.len())?;
        }
        let likely = hunts.iter().map(|hunt| hunt.tries_left(tried) as u64).max().unwrap_or(0);
        let batch = likely.clamp(2, (patience / 32).max(8)).min(left) as usize;
        let outcomes: Vec<_> = (0..batch).into_par_iter().map(|i| try_at(tried + i as u64)).collect();
        for outcome in outcomes {
            tried += 1;
            if let Some((puzzle, kind)) = outcome?
                && hunts[kind].missing() > 0
                && (!hands_differ || hands.insert(puzzle.0))
            {
                hunts[kind].found.push(puzzle);
                hunts[kind].last_find = tried;
            }
        }
    }
}
