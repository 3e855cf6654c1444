//! Hands as a shuffled deck gives them, and their cards as they lie on the table.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::candidates::Puzzle;
use super::dealer::Dealer;
use super::draw::is_few;
use super::list::sorted_matches;
use super::pool::Pool;
use super::random::{Random, Seed};
use super::rank::Order;
use crate::error::Result;
use crate::game::{Deck, Hand, Rules, SUITS};
use crate::rating::Record;
use crate::text::{Lang, grouped, say};

/// The most deals for one draw. Those turned away for their cards need no solving, so this many take a second.
const MAX_DEALS: u64 = 5_000_000;
/// After so many deals from the whole pack, the cards that the filter asks for are dealt first. Seeds rest on this.
const PLAIN_DEALS: u64 = 100_000;
const SUIT_SIGNS: [char; SUITS as usize] = ['♠', '♥', '♦', '♣'];

/// Hands as a shuffled deck gives them: 1 2 3 4 comes 256 times as often as 1 1 1 1, and some have
/// no solution unless the filter says otherwise. [`Dealer::shoe`] makes one.
#[derive(Debug)]
pub struct Shoe {
    /// The seed that gives these hands.
    pub seed: u64,
    pool: Pool,
    random: Random,
    /// If the hands can be listed, each with the number of ways to deal it or any hand before it.
    listed: Vec<(Hand, u64)>,
}

impl Dealer<'_> {
    /// An endless supply of puzzles for a game. Of the draw it uses only the seed.
    ///
    /// # Errors
    /// If no hand matches, or it is stopped.
    pub fn shoe(&self) -> Result<Shoe> {
        let pool = Pool::new(&self.source, &self.filter, Order::Hand)?;
        let mut hands = pool.candidates.listed.clone();
        if is_few(pool.candidates.count(), &pool) {
            let matches = sorted_matches(&pool.matcher(), Order::Hand, false, self.source.progress)?;
            hands = Some(matches.into_iter().map(|(hand, _)| hand).collect());
        }
        if pool.candidates.count() == 0 || hands.as_ref().is_some_and(Vec::is_empty) {
            return Err(pool.filter.too_few(|lang| say!(lang, "0 hands match;", "没有符合条件的牌；请")));
        }
        let (mut listed, mut deals) = (Vec::new(), 0);
        for hand in hands.unwrap_or_default() {
            deals += pool.rules.deck().deals(&hand);
            listed.push((hand, deals));
        }
        let seed = Seed::or_chosen(self.draw.seed);
        Ok(Shoe { seed, pool, random: Random::new(seed), listed })
    }
}

impl Shoe {
    /// The [instructions](Rules::instructions) for its puzzles, which name no target if each has its own.
    pub fn instructions(&self, lang: Lang) -> Vec<String> {
        if self.pool.has_one_target() {
            return self.pool.rules.instructions(lang);
        }
        self.pool.rules.instructions_for(&say!(lang, "each hand's target", "每题的目标数"), lang)
    }

    /// The next puzzle, and its cards as they lie on the table. The record has its target.
    ///
    /// # Errors
    /// If the hands that match are too rare to find, or the database is damaged.
    pub fn draw(&mut self) -> Result<(Record, Vec<Face>)> {
        let Self { pool, random, listed, .. } = self;
        let (matcher, targets) = (pool.matcher(), pool.filter.solvable_targets(pool.targets.range())?);
        let (mut held, mut packs) = (&[][..], vec![(pool.rules.deck().pack(), pool.rules.cards())]);
        let (patience, mut deals, mut tests) = (pool.patience(), 0, 0);
        while deals < MAX_DEALS && tests < patience {
            deals += 1;
            if deals == PLAIN_DEALS {
                held = &pool.candidates.held;
                packs = pool.candidates.catalogs.iter().map(|it| (it.pack().to_vec(), it.hand_size())).collect();
            }
            let hand = pick(listed, random).or_else(|| deal_from(held, &mut packs, random));
            let Some(hand) = hand.filter(|hand| pool.candidates.admits(hand)) else { continue };
            tests += 1;
            let puzzle: Puzzle = (hand, pick_target(&targets, random));
            if matcher.keeps(puzzle, matcher.records.stored(puzzle)?.as_ref())? {
                return Ok((matcher.record(puzzle, None)?, lay_out(&hand, &pool.rules, random)));
            }
        }
        let deals = grouped(deals);
        Err(pool.filter.too_few(|lang| {
            say!(lang, "the hands are too rare to find: none came in {deals} deals;", "发了 {deals} 次都不符合条件；请")
        }))
    }
}

/// `None` if no hands are listed.
fn pick(listed: &[(Hand, u64)], random: &mut Random) -> Option<Hand> {
    let deal = random.below(listed.last()?.1);
    Some(listed[listed.partition_point(|&(_, deals)| deals <= deal)].0)
}

/// The held cards, and so many from the top of each pack, which alone is shuffled. `None` if it must be dealt again.
fn deal_from(held: &[u16], packs: &mut [(Vec<u16>, usize)], random: &mut Random) -> Option<Hand> {
    let mut cards = held.to_vec();
    for (pack, count) in packs {
        for top in 0..*count {
            let other = top + random.below((pack.len() - top) as u64) as usize;
            pack.swap(top, other);
            cards.push(pack[top]);
        }
    }
    let hand = Hand::new(&cards).ok()?;
    // A hand comes once for each way to pick the held cards out of it, so it is kept just once in so many times.
    let ways = Hand::new(held).ok().filter(|_| !held.is_empty()).map_or(1, |held| Deck::of(&hand).deals(&held));
    (ways == 1 || random.below(ways) == 0).then_some(hand)
}

/// A lone target takes no random number, so a seed gives the hands that it would with the target in the rules.
fn pick_target(targets: &RangeInclusive<u32>, random: &mut Random) -> u32 {
    let (&first, &last) = (targets.start(), targets.end());
    if first == last { first } else { first + random.below(u64::from(last - first) + 1) as u32 }
}

/// A playing card, or with no suit a number tile. It displays as `Q♥`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Face {
    /// What it counts.
    pub value: u16,
    /// The number or letter on it.
    pub rank: String,
    /// One of `♠ ♥ ♦ ♣`, unless it is a tile.
    pub suit: Option<char>,
}

impl Face {
    /// Whether it is a heart or a diamond.
    pub fn is_red(&self) -> bool {
        matches!(self.suit, Some('♥' | '♦'))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.map(String::from).unwrap_or_default())
    }
}

/// The hand as dealt, in random order: playing cards if a real pack holds the deck and the deck the hand, else tiles.
pub fn lay_out(hand: &Hand, rules: &Rules, random: &mut Random) -> Vec<Face> {
    let (mut faces, is_pack) = (Vec::new(), rules.fits_a_pack() && rules.deck().deals(hand) > 0);
    for (value, drawn) in hand.groups() {
        let mut copies = if is_pack {
            let cards = rules.ranks(value).into_iter().cartesian_product(SUIT_SIGNS).take(rules.deck().copies(value));
            cards.map(|(rank, suit)| Face { value, rank, suit: Some(suit) }).collect()
        } else {
            vec![Face { value, rank: value.to_string(), suit: None }; drawn]
        };
        random.shuffle(&mut copies);
        faces.extend(copies.into_iter().take(drawn));
    }
    random.shuffle(&mut faces);
    faces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn held_cards_leave_the_odds_of_a_real_deal() {
        // Of three 1s and two 2s, three pairs are 1 1, and six are 1 2.
        let (mut packs, mut random) = ([(vec![1, 1, 2, 2], 1)], Random::new(1));
        let counts = (0..9000).filter_map(|_| deal_from(&[1], &mut packs, &mut random)).counts_by(|it| it.cards()[1]);
        assert!((1.9..2.1).contains(&(counts[&2] as f64 / counts[&1] as f64)), "{counts:?}");
    }
}
