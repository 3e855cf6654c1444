//! The hardest hands of a table, in the order of their unrounded cost.
//!
//! A table stores difficulty in tenths of a scale that ends at 100, so thousands of hands can share the highest.
//! The cost behind it tells them apart, but only the solver knows it. So just the hands that tie for a place in
//! the ranking are solved again.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::Ranking;
use super::ranking::TOP;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::Hand;
use crate::parallel::{Progress, for_each_chunk};
use crate::rating::Record;
use crate::solve::Solver;

/// The hands that may yet be among the hardest, by their stored difficulty in tenths.
#[derive(Default)]
pub struct HardestHands(BTreeMap<u16, Vec<Hand>>);

impl HardestHands {
    pub fn add(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        self.0.entry(rating.tenths).or_default().push(*record.hand());
        // The easiest are dropped once the others fill the ranking without them.
        if self.0.values().skip(1).map(Vec::len).sum::<usize>() >= TOP {
            self.0.pop_first();
        }
    }

    /// The stored difficulty comes first, so a table of another revision keeps its own order.
    pub fn rank(self, database: &Database, progress: &dyn Progress) -> Result<Ranking<Record>> {
        let solver = Solver::for_deck(database.rules());
        let mut ranking = Ranking::default();
        for (tenths, hands) in self.0.into_iter().rev() {
            let hands = if hands.len() > 1 { costliest_first(&hands, &solver, progress)? } else { hands };
            for hand in hands {
                ranking.offer(tenths.into(), || hand);
            }
        }
        ranking.try_map(|hand| database.get(&hand))
    }
}

/// Hands of equal cost keep their order.
fn costliest_first(hands: &[Hand], solver: &Solver, progress: &dyn Progress) -> Result<Vec<Hand>> {
    let with_cost = |hand: &Hand| (*hand, solver.cost(hand).unwrap_or(f64::NEG_INFINITY));
    let solve =
        |places: Range<u64>| hands[places.start as usize..places.end as usize].iter().map(with_cost).collect_vec();
    let mut costs = Vec::with_capacity(hands.len());
    for_each_chunk(hands.len() as u64, hands[0].len(), progress, solve, |chunk| {
        costs.extend(chunk);
        Ok::<(), Error>(())
    })?;
    costs.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    Ok(costs.into_iter().map(|(hand, _)| hand).collect())
}
