//! The hardest hands of a table, in the order of their unrounded cost.
//!
//! A table stores difficulty in tenths of a scale that ends at 100, so thousands of hands can share the highest.
//! The cost behind it tells them apart, but only the solver knows it. So just the hands that tie for a place in
//! the ranking are solved again.

use std::collections::BTreeMap;

use super::Ranking;
use super::ranking::TOP;
use crate::database::Database;
use crate::error::Result;
use crate::parallel::Progress;
use crate::puzzle::{Rank, Ranker};
use crate::rating::Record;

/// The hands that may yet be among the hardest, by their stored difficulty in tenths.
#[derive(Default)]
pub struct HardestHands(BTreeMap<Option<u16>, Vec<Rank>>);

impl HardestHands {
    pub fn add(&mut self, record: &Record) {
        let Some(rank) = Rank::by_stored_difficulty(record) else { return };
        self.0.entry(rank.stored).or_default().push(rank);
        // The easiest are dropped once the others fill the ranking without them.
        if self.0.values().skip(1).map(Vec::len).sum::<usize>() >= TOP {
            self.0.pop_first();
        }
    }

    pub fn rank(self, database: &Database, progress: &dyn Progress) -> Result<Ranking<Record>> {
        let mut ranks = Vec::from_iter(self.0.into_values().flatten());
        Ranker::for_deck(database.rules(), Some(database)).break_ties(&mut ranks, progress)?;
        let mut ranking = Ranking::default();
        for Rank { stored, puzzle: (hand, _), .. } in ranks.into_iter().rev() {
            ranking.offer(stored.unwrap_or_default().into(), || hand);
        }
        ranking.try_map(|hand| database.get(&hand))
    }
}
