//! Random puzzles, the same for a seed on every machine and in every release.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::error::Result;
use crate::game::Hand;
use crate::rating::Record;

/// It uses only the generator's raw stream, which is stable where its sampling methods are not.
pub struct Dealer {
    seed: u64,
    stream: ChaCha8Rng,
}

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self { seed, stream: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Chooses a seed that is short enough to type.
    pub fn unseeded() -> Self {
        Self::new(RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A number below `bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.stream.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|i| items.swap(i, self.below(i as u64 + 1) as usize));
    }

    /// Up to `count` different records, all equally likely. Each draws a lot, and the lowest lots win.
    pub fn pick(&mut self, records: impl Iterator<Item = Result<Record>>, count: usize) -> Result<Vec<Record>> {
        let mut winners = BTreeMap::new();
        for record in records {
            let mut record = record?;
            record.lead_with(&[]);
            winners.insert((self.stream.next_u64(), record.hand), record);
            if winners.len() > count {
                winners.pop_last();
            }
        }
        Ok(winners.into_values().collect())
    }
}

/// Hands to draw from as a shuffled deck would: 1 2 3 4 comes 256 times as often as 1 1 1 1.
pub struct Shoe {
    /// Each hand, with the deals of all before it.
    hands: Vec<(Hand, u64)>,
    deals: u64,
}

impl Shoe {
    /// `None` if there are no records.
    pub fn new(records: impl Iterator<Item = Result<Record>>) -> Result<Option<Self>> {
        let mut shoe = Self { hands: Vec::new(), deals: 0 };
        for record in records {
            let record = record?;
            shoe.hands.push((record.hand, shoe.deals));
            shoe.deals += record.deals;
        }
        Ok((shoe.deals > 0).then_some(shoe))
    }

    pub fn draw(&self, dealer: &mut Dealer) -> Hand {
        let deal = dealer.below(self.deals);
        self.hands[self.hands.partition_point(|&(_, before)| before <= deal) - 1].0
    }
}
