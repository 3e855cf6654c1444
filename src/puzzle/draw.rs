//! Draws the puzzles of a deal: by lots in a small game, and else by trying them in a seeded order.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;
use rayon::prelude::*;

use super::candidates::Puzzle;
use super::pool::{Matcher, Pool};
use super::random::{Permutation, Random};
use crate::error::Result;
use crate::game::{Catalog, Hand};
use crate::parallel::{Progress, check_not_stopped, map_on_all_cores};
use crate::text::{Lang, counted, grouped, say};

/// The finds have dried up if the wait for the next is this many times their average, and the patience besides.
const LONG_WAIT: f64 = 20.0;
/// Puzzles are too rare if fewer than this share of the tries match,
const RARE_SHARE: f64 = 0.001;
/// and the rest would take this many times the patience.
const LONG_SEARCH: f64 = 30.0;
/// A search looks up from its tries at least this many times before its patience ends.
const BATCHES_IN_PATIENCE: u64 = 32;

/// Whether so many of the pool's hands can all be tested at once. Seeds rest on this.
pub fn is_few(hands: u128, pool: &Pool) -> bool {
    pool.has_one_target() && pool.rules.cards() <= 4 && hands <= 5_000
}

/// How many solvable or unsolvable puzzles are wanted, and how the search for them is going.
#[derive(Default)]
pub struct Quota {
    pub is_solvable: bool,
    pub wanted: usize,
    pub found: Vec<Puzzle>,
    /// The tries that had been made at the last find.
    last_find: u64,
}

impl Quota {
    pub fn new(is_solvable: bool, wanted: usize) -> Self {
        Self { is_solvable, wanted, ..Self::default() }
    }

    /// `3 solvable puzzles`. Chinese has no need of the noun.
    pub fn so_many(&self, count: usize, noun: &str, lang: Lang) -> String {
        let (kind, kind_in_chinese) = if self.is_solvable { ("solvable", "有解") } else { ("unsolvable", "无解") };
        let (count, puzzles) = (grouped(count), counted(count, &format!("{kind} {noun}")));
        say!(lang, "{puzzles}", "{count} 道{kind_in_chinese}的题")
    }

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

    fn is_too_rare(&self, tried: u64, patience: f64) -> bool {
        let average_wait = self.last_find as f64 / self.found.len().max(1) as f64;
        let has_dried_up = (tried - self.last_find) as f64 >= patience + LONG_WAIT * average_wait;
        let would_take_long = self.missing() as f64 / self.best_rate(tried) > LONG_SEARCH * patience;
        has_dried_up || (would_take_long && (self.found.len() as f64) < RARE_SHARE * tried as f64)
    }
}

/// A search for the puzzles of a deal.
pub struct Search<'a> {
    pub matcher: Matcher<'a>,
    /// Whether the caller will repeat puzzles if fewer match than are wanted, and so wants all that there are.
    pub takes_all: bool,
    /// The hands found so far, if none may come again with another target.
    pub used_hands: Option<HashSet<Hand>>,
    pub progress: &'a dyn Progress,
}

impl Search<'_> {
    /// Fills the quota of solvable puzzles and that of unsolvable ones, or finds all that match if they are fewer.
    pub fn fill(mut self, quotas: &mut [Quota; 2], random: &mut Random) -> Result<()> {
        let Pool { rules, filter, targets, .. } = self.matcher.pool;
        let chosen = filter.only.as_ref().map_or(u128::MAX, |only| only.iter().unique().count() as u128);
        if is_few(Catalog::new(rules).count().min(chosen), self.matcher.pool) {
            return self.draw_lots(quotas, random);
        }
        let solvable_targets = filter.solvable_targets(targets.range())?;
        if solvable_targets == targets.range() {
            return self.try_in_turn(quotas, &solvable_targets, random);
        }
        // A factor pair fixes the target of the solvable puzzles. The others keep the whole range.
        self.try_in_turn(&mut quotas[..1], &solvable_targets, random)?;
        self.try_in_turn(&mut quotas[1..], &targets.range(), random)
    }

    /// Each hand that matches takes the seed's next random number as its lot, and the lowest lots win.
    fn draw_lots(&self, quotas: &mut [Quota], random: &mut Random) -> Result<()> {
        let Pool { rules, candidates, .. } = self.matcher.pool;
        let puzzles = candidates.ascending().into_iter().map(|hand| (hand, rules.target())).collect_vec();
        let outcomes = map_on_all_cores(&puzzles, rules.cards(), self.progress, |&puzzle| self.matcher.test(puzzle))?;
        let is_wanted = |outcome| quotas.iter().any(|quota| outcome == Some(quota.is_solvable) && quota.wanted > 0);
        let entrants = puzzles.into_iter().zip(outcomes).filter(|&(_, outcome)| is_wanted(outcome));
        let lots = entrants.map(|entrant| (random.next_u64(), entrant)).sorted_unstable().collect_vec();
        for (_, (puzzle, outcome)) in lots {
            if let Some(quota) = unfilled(quotas, outcome) {
                quota.found.push(puzzle);
            }
        }
        Ok(())
    }

    /// Tries the candidates in a random order, and keeps those that match.
    fn try_in_turn(&mut self, quotas: &mut [Quota], targets: &RangeInclusive<u32>, random: &mut Random) -> Result<()> {
        let (pool, progress) = (self.matcher.pool, self.progress);
        let (count, patience) = (pool.candidates.puzzle_count(targets), pool.patience());
        let (order, wanted) = (Permutation::new(count, random), quotas.iter().map(|it| it.wanted as u64).sum::<u64>());
        let mut tried: u64 = 0;
        loop {
            let untried = u64::try_from(count - u128::from(tried)).unwrap_or(u64::MAX);
            progress.advance(quotas.iter().map(|quota| quota.found.len() as u64).sum(), wanted);
            let unfilled_quotas = quotas.iter().filter(|quota| quota.missing() > 0);
            let likely = unfilled_quotas.clone().map(|quota| quota.tries_left(tried)).max();
            let Some(likely) = likely.filter(|_| untried > 0) else { return Ok(()) };
            for quota in unfilled_quotas {
                // A search for unsolvable hands passes over solvable ones, which among large hands are far quicker.
                let is_quick = !quota.is_solvable && pool.rules.cards() > 5 && !pool.filter.needs_ratings();
                let patience = if is_quick { 10 * patience } else { patience };
                // If the end is near, going on to it gives an exact answer.
                if tried.min(untried) > patience {
                    self.give_up_if_hopeless(quota, tried, patience, count)?;
                }
            }

            let try_at = |place: u64| -> Result<(Puzzle, Option<bool>)> {
                check_not_stopped(progress)?;
                let puzzle = pool.candidates.puzzle(order.at(place.into()), targets);
                Ok((puzzle, self.matcher.test(puzzle)?))
            };
            let batch = tried..tried + likely.clamp(2, (patience / BATCHES_IN_PATIENCE).max(8)).min(untried);
            for result in batch.into_par_iter().map(try_at).collect::<Vec<_>>() {
                tried += 1;
                let (puzzle, outcome) = result?;
                if let Some(quota) = unfilled(quotas, outcome)
                    && self.used_hands.as_mut().is_none_or(|used| used.insert(puzzle.0))
                {
                    quota.found.push(puzzle);
                    quota.last_find = tried;
                }
            }
        }
    }

    /// Fails if the finds among so many of `count` puzzles show that the rest are not there, or would take too long.
    fn give_up_if_hopeless(&self, quota: &Quota, tried: u64, patience: u64, count: u128) -> Result<()> {
        let is_too_rare = quota.is_too_rare(tried, patience as f64);
        if !is_too_rare && (self.takes_all || quota.best_rate(tried) * count as f64 >= quota.wanted as f64) {
            return Ok(());
        }
        let about = grouped((quota.found.len() as f64 / tried as f64 * count as f64).round());
        let (found, tried) = (grouped(quota.found.len()), grouped(tried));
        Err(self.matcher.pool.filter.too_few(|lang| {
            let why = if is_too_rare {
                say!(
                    lang,
                    "they are too rare to find: {found} of {tried} tries matched",
                    "试了 {tried} 次只找到 {found} 道"
                )
            } else {
                say!(lang, "only about {about} match", "大约只有 {about} 道")
            };
            let asked = quota.so_many(quota.wanted, "puzzle", lang);
            say!(lang, "you asked for {asked}, and {why}; ask for fewer, or", "需要 {asked}，但{why}；请减少题数，或")
        }))
    }
}

/// The quota that has room for a puzzle with this outcome of its test.
fn unfilled(quotas: &mut [Quota], outcome: Option<bool>) -> Option<&mut Quota> {
    quotas.iter_mut().find(|quota| outcome == Some(quota.is_solvable) && quota.missing() > 0)
}

/// Deals the puzzles in rounds until there are `count`. Each round has them all, the first in the order given.
///
/// No sheet has one twice, as long as there are enough for a sheet.
pub fn in_rounds(mut round: Vec<Puzzle>, count: usize, sheet_len: usize, random: &mut Random) -> Vec<Puzzle> {
    if round.len() >= count {
        return round;
    }
    let mut dealt = round.clone();
    while dealt.len() < count {
        random.shuffle(&mut round);
        if sheet_len <= round.len() {
            // The last round may have ended partway through a sheet. What is on that sheet goes to the back.
            let on_sheet: HashSet<&Puzzle> = dealt[dealt.len() - dealt.len() % sheet_len..].iter().collect();
            round.sort_by_cached_key(|puzzle| on_sheet.contains(puzzle));
        }
        dealt.extend(round.iter().take(count - dealt.len()));
    }
    dealt
}
