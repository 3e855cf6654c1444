use std::ops::RangeInclusive;

use super::Puzzle;
use super::faces::{Face, lay_out};
use super::pool::Pool;
use super::random::Random;
use super::solvability::Solvability;
use super::space::{Space, listed_hands};
use crate::error::Result;
use crate::game::{Catalog, Hand};
use crate::lang::Lang;
use crate::parallel::Progress;
use crate::rating::Record;
use crate::text::{grouped, say};

/// The most deals for one draw. Those turned away for their cards need no solving, so this many take a second.
const MAX_DEALS: u64 = 5_000_000;

/// Hands as a shuffled deck gives them: 1 2 3 4 comes 256 times as often as 1 1 1 1, and some have
/// no solution unless the filter says otherwise. [`Dealer::shoe`](crate::Dealer::shoe) makes one.
#[derive(Clone, Debug)]
pub struct Shoe {
    pool: Pool,
    targets: RangeInclusive<u32>,
    seed: u64,
    random: Random,
    supply: Supply,
}

/// Where the next hand comes from.
#[derive(Clone, Debug)]
enum Supply {
    /// Every hand that matches.
    Matches(WeightedHands),
    /// The hands that the filter lists, which are tested as they come.
    Candidates(WeightedHands),
    /// Every card of the deck. Hands are dealt from it, and tested as they come.
    Pack,
}

/// Each hand, with the number of ways to deal it or any hand before it.
#[derive(Clone, Debug)]
struct WeightedHands(Vec<(Hand, u64)>);

impl WeightedHands {
    fn new(hands: Vec<Hand>, pool: &Pool) -> Result<Self> {
        if hands.is_empty() {
            return Err(pool.filter.too_few("0 hands match;"));
        }
        let (mut weighted, mut deals) = (Vec::with_capacity(hands.len()), 0);
        for hand in hands {
            deals += pool.rules.deck().deals(&hand);
            weighted.push((hand, deals));
        }
        Ok(Self(weighted))
    }

    fn pick(&self, random: &mut Random) -> Hand {
        let deal = random.below(self.0.last().map_or(0, |&(_, all_deals)| all_deals));
        self.0[self.0.partition_point(|&(_, deals)| deals <= deal)].0
    }
}

impl Shoe {
    pub(super) fn new(pool: Pool, seed: u64, progress: &dyn Progress) -> Result<Self> {
        let supply = if pool.can_scan() {
            Supply::Matches(WeightedHands::new(matching_hands(&pool, progress)?, &pool)?)
        } else if let Some(hands) = listed_hands(&pool.rules, &pool.filter) {
            Supply::Candidates(WeightedHands::new(hands, &pool)?)
        } else if Space::new(&pool.rules, &pool.filter, &pool.targets()).len() == 0 {
            return Err(pool.filter.too_few("0 hands match;"));
        } else {
            Supply::Pack
        };
        let targets = pool.filter.solvable_targets(&pool.targets())?;
        Ok(Self { pool, targets, seed, random: Random::new(seed), supply })
    }

    /// The seed that gives these hands.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The [instructions](crate::Rules::instructions) for its puzzles, which name no target if each has its own.
    pub fn instructions(&self, lang: Lang) -> Vec<String> {
        let Pool { rules, own_targets, .. } = &self.pool;
        match own_targets {
            Some(_) => rules.instructions_for(&say!(lang, "each hand's target", "每题的目标数"), lang),
            None => rules.instructions(lang),
        }
    }

    /// The next puzzle, and its cards as they lie on the table. The record has its target.
    ///
    /// # Errors
    /// If the hands that match are too rare to find, or the database is damaged.
    pub fn draw(&mut self) -> Result<(Record, Vec<Face>)> {
        let puzzle = match &self.supply {
            Supply::Matches(hands) => (hands.pick(&mut self.random), self.pool.rules.target()),
            Supply::Candidates(_) | Supply::Pack => self.deal_until_one_matches()?,
        };
        Ok((self.pool.record(puzzle)?, lay_out(&puzzle.0, &self.pool.rules, &mut self.random)))
    }

    fn deal_until_one_matches(&mut self) -> Result<Puzzle> {
        let Self { pool, targets, random, supply, .. } = self;
        let mut pack = pool.rules.deck().pack();
        let (patience, mut deals, mut tests) = (pool.patience(), 0, 0);
        while deals < MAX_DEALS && tests < patience {
            deals += 1;
            let hand = match supply {
                Supply::Matches(hands) | Supply::Candidates(hands) => hands.pick(random),
                Supply::Pack => deal_from(&mut pack, pool.rules.cards(), random)?,
            };
            if !pool.filter.admits(&hand) {
                continue;
            }
            tests += 1;
            let puzzle = (hand, pick_target(targets, random));
            if !pool.filter.needs_solving() || pool.test(puzzle)?.is_some_and(|found| is_wanted(found, pool)) {
                return Ok(puzzle);
            }
        }
        let deals = grouped(deals);
        Err(pool.filter.too_few(&format!("the hands that match are too rare to find: none came in {deals} deals;")))
    }
}

/// Those of a pool that [can be scanned](Pool::can_scan).
fn matching_hands(pool: &Pool, progress: &dyn Progress) -> Result<Vec<Hand>> {
    let Pool { rules, filter, .. } = pool;
    if !filter.needs_solving() {
        let admitted = || Catalog::new(rules).hands_from(0).filter(|hand| filter.admits(hand)).collect();
        return Ok(listed_hands(rules, filter).unwrap_or_else(admitted));
    }
    let mut hands = Vec::new();
    pool.scan(progress, |hand, solvability| {
        if is_wanted(solvability, pool) {
            hands.push(hand);
        }
    })?;
    Ok(hands)
}

/// A test lets any unsolvable hand through, but in a shoe that too must meet every condition.
fn is_wanted(solvability: Solvability, pool: &Pool) -> bool {
    solvability == Solvability::Solvable || pool.filter.passes_unsolvable()
}

/// Shuffles just the top of the pack, and takes it.
fn deal_from(pack: &mut [u16], cards: usize, random: &mut Random) -> Result<Hand> {
    for top in 0..cards {
        let other = top + random.below((pack.len() - top) as u64) as usize;
        pack.swap(top, other);
    }
    Hand::new(&pack[..cards])
}

/// A lone target takes no random number, so a seed gives the hands that it would with the target in the rules.
fn pick_target(targets: &RangeInclusive<u32>, random: &mut Random) -> u32 {
    let (&first, &last) = (targets.start(), targets.end());
    if first == last { first } else { first + random.below(u64::from(last - first) + 1) as u32 }
}
