//! A percentile as a test of single puzzles.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rayon::prelude::*;

use super::limits::{SAMPLE_LIMITS, SampleLimits};
use super::random::{Permutation, Random};
use super::rank::{Rank, Ranker};
use super::space::Space;
use super::{Filter, Puzzle};
use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::parallel::{Progress, check_not_stopped};
use crate::text::{counted, grouped};

/// Every sample has this seed, so that all deals agree on the cuts.
const SAMPLE_SEED: u64 = 24;
/// Puzzles are ranked this many at a time, whatever the number of threads, so that a sample always ends at one place.
const BATCH: u64 = 500;

/// The solvable puzzles from one percentage up to another, in order of difficulty.
#[derive(Clone, Debug)]
pub struct Band {
    members: Members,
    /// About how many puzzles there are for each one in the band. It is 0 if the band is empty.
    pub rarity: u64,
}

#[derive(Clone, Debug)]
enum Members {
    /// Every puzzle was ranked.
    Known(Arc<HashSet<Puzzle>>),
    /// The ranks from one cut up to, and not including, the other. At 0% and at 100% there is no cut.
    Between { from: Option<Rank>, to: Option<Rank> },
}

impl Band {
    /// Ranks the puzzles of the rules and targets, or a sample of them. A database must be that of the one target.
    pub fn new(
        percentile: &RangeInclusive<f64>,
        rules: &Rules,
        targets: &RangeInclusive<u32>,
        database: Option<&Database>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (space, limits) = (Space::new(rules, &Filter::new(), targets), &SAMPLE_LIMITS[rules.cards() - 1]);
        let is_small = space.len() <= limits.exact.into();
        let ranker = if is_small { Ranker::for_deck(rules, database) } else { Ranker::new(rules, database) };
        let (mut ranks, tried) = rank_puzzles(&space, limits, &ranker, progress)?;
        ranks.sort_unstable();

        let places = places(percentile, ranks.len());
        for place in [places.start, places.end] {
            if let Some(cut) = ranks.get(place).copied() {
                let first_tied = ranks.partition_point(|rank| rank.stored < cut.stored);
                let past_tied = ranks.partition_point(|rank| rank.stored <= cut.stored);
                ranker.break_ties(&mut ranks[first_tied..past_tied], progress)?;
            }
        }

        let rarity = tried.checked_div(places.len() as u64).unwrap_or(0);
        let members = if u128::from(tried) == space.len() {
            Members::Known(Arc::new(ranks[places].iter().map(|rank| rank.puzzle).collect()))
        } else if places.is_empty() {
            let (tried, solvable) = (grouped(tried), counted(ranks.len(), "solvable one"));
            return Err(Error::invalid(format!(
                "the percentile is cut from a sample of {tried} puzzles, and that band holds none of its {solvable}; \
                 choose a wider band, or rules with fewer puzzles"
            )));
        } else {
            let from = (places.start > 0).then(|| ranks[places.start]);
            Members::Between { from, to: ranks.get(places.end).copied() }
        };
        Ok(Self { members, rarity })
    }

    /// Whether every puzzle has been ranked already, so that a test needs no solving.
    pub fn is_exact(&self) -> bool {
        matches!(self.members, Members::Known(_))
    }

    /// Whether it holds a solvable puzzle that is in no table. `cost` is called only if it is needed.
    pub fn holds(&self, puzzle: Puzzle, cost: impl FnOnce() -> Option<f64>) -> bool {
        match &self.members {
            Members::Known(puzzles) => puzzles.contains(&puzzle),
            Members::Between { from, to } => {
                cost().is_some_and(|cost| is_between(Rank::by_cost(puzzle, cost), from, to))
            }
        }
    }

    /// Whether it holds a puzzle of the table, which is solved again only if its difficulty ties with a cut.
    pub fn holds_stored(&self, rank: Rank, ranker: &Ranker) -> Result<bool> {
        match &self.members {
            Members::Known(puzzles) => Ok(puzzles.contains(&rank.puzzle)),
            Members::Between { from, to } => {
                let ties = from.iter().chain(to).any(|cut| cut.stored == rank.stored);
                Ok(is_between(if ties { ranker.complete(rank)? } else { rank }, from, to))
            }
        }
    }
}

fn is_between(rank: Rank, from: &Option<Rank>, to: &Option<Rank>) -> bool {
    from.is_none_or(|from| from <= rank) && to.is_none_or(|to| rank < to)
}

/// Where a band lies among so many sorted puzzles. Both ends are rounded alike, so bands that touch share no place.
fn places(percentile: &RangeInclusive<f64>, count: usize) -> Range<usize> {
    let place = |percent: f64| (percent * count as f64 / 100.0).ceil() as usize;
    place(*percentile.start())..place(*percentile.end())
}

/// The ranks of all the solvable puzzles of a small space, or of a sample of a large one, and how many were tried.
fn rank_puzzles(
    space: &Space,
    limits: &SampleLimits,
    ranker: &Ranker,
    progress: &dyn Progress,
) -> Result<(Vec<Rank>, u64)> {
    let is_sampled = space.len() > limits.exact.into();
    let shuffle = is_sampled.then(|| Permutation::new(space.len(), &mut Random::new(SAMPLE_SEED)));
    let rank_at = |place: u64| -> Result<Option<Rank>> {
        check_not_stopped(progress)?;
        let number = shuffle.as_ref().map_or(place.into(), |shuffle| shuffle.at(place.into()));
        ranker.rough_rank(space.puzzle(number))
    };
    let most_tries = space.len().min(limits.tries.into()) as u64;
    let enough = if is_sampled { limits.sample } else { usize::MAX };
    let (mut ranks, mut tried) = (Vec::new(), 0);
    while tried < most_tries && ranks.len() < enough {
        let end = most_tries.min(tried + BATCH);
        let batch: Vec<Option<Rank>> = (tried..end).into_par_iter().map(rank_at).collect::<Result<_>>()?;
        ranks.extend(batch.into_iter().flatten());
        tried = end;
        // Whichever of the two limits is nearer ends the work.
        progress.advance(tried.max(most_tries * ranks.len().min(enough) as u64 / enough as u64), most_tries);
    }
    Ok((ranks, tried))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_starts_at_the_first_puzzle_that_has_its_share_before_it() {
        assert_eq!(places(&(0.0..=20.0), 552), 0..111);
        assert_eq!(places(&(20.0..=40.0), 550), 110..220);
        assert_eq!(places(&(99.5..=100.0), 1000), 995..1000);
        assert_eq!(places(&(0.0..=100.0), 0), 0..0);
    }
}
