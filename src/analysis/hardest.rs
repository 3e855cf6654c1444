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
use crate::puzzle::{Filter, Order};
use crate::rating::Record;

/// The hands that may yet be among the hardest, by their stored difficulty in tenths.
#[derive(Default)]
pub struct HardestHands(BTreeMap<u16, Vec<crate::game::Hand>>);

impl HardestHands {
    pub fn add(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        self.0.entry(rating.tenths).or_default().push(record.hand);
        // The easiest are dropped once the others fill the ranking without them.
        if self.0.values().skip(1).map(Vec::len).sum::<usize>() >= TOP {
            self.0.pop_first();
        }
    }

    pub fn rank(self, database: &Database, _: &dyn Progress) -> Result<Ranking<Record>> {
        let mut ranking = Ranking::default();
        if !self.0.is_empty() {
            let ties = Filter { only: Some(self.0.into_values().flatten().collect()), ..Filter::new() };
            for record in ties.list(database, Order::Difficulty, true)? {
                let record = record?;
                ranking.offer(record.rating.map_or(0, |rating| rating.tenths).into(), || record.hand);
            }
        }
        ranking.try_map(|hand| database.get(&hand))
    }
}
