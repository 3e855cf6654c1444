//! Every hand against a range of targets.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::{Catalog, Hand, MAX_TARGET, Rules};
use crate::parallel::Progress;
use crate::solve::{MAX_REACH_CARDS, Solver};
use crate::text::grouped;

const MAX_TARGETS: u32 = 10_000;
/// The most hands, by hand size. `docs/limits.md` has the times behind them.
const LIMITS: [u64; MAX_REACH_CARDS] = [100_000_000, 100_000_000, 100_000_000, 20_000_000, 1_000_000, 50_000];

/// A survey that is within the limits, and not yet run.
pub struct Plan {
    /// Their target plays no part.
    rules: Rules,
    targets: RangeInclusive<u32>,
    catalog: Catalog,
}

#[derive(Serialize)]
pub struct Survey {
    pub hands: u64,
    pub deals: u64,
    pub solvable_pairs: u64,
    pub perfect_hands: u64,
    pub targets: Vec<TargetRow>,
}

#[derive(Clone, Copy, Serialize)]
pub struct TargetRow {
    pub target: u32,
    pub solvable: u64,
    pub deals_solvable: u64,
}

pub struct HandRow {
    pub hand: Hand,
    /// How many it reaches.
    pub targets: u64,
    pub deals: u64,
}

impl Plan {
    pub fn new(rules: &Rules, targets: RangeInclusive<u32>) -> Result<Self> {
        let (cards, count) = (rules.cards(), u64::from(targets.end() - targets.start()) + 1);
        let refusal = if cards > MAX_REACH_CARDS {
            format!("a survey takes up to {MAX_REACH_CARDS} cards, not {cards}; use fewer --cards")
        } else if count > MAX_TARGETS.into() {
            format!(
                "that is {} targets, and the limit for a survey is {}; narrow --targets",
                grouped(count),
                grouped(MAX_TARGETS)
            )
        } else if *targets.end() > MAX_TARGET {
            format!("targets go up to {}; lower --targets", grouped(MAX_TARGET))
        } else {
            return Ok(Self {
                catalog: Catalog::within(rules, LIMITS[cards - 1], "a survey")?,
                rules: rules.clone(),
                targets,
            });
        };
        Err(Error::invalid(refusal))
    }

    /// Gives each hand's row to `sink`, in order, and returns the totals.
    pub fn run<E: From<Error> + Send>(
        &self,
        progress: &dyn Progress,
        mut sink: impl FnMut(HandRow) -> Result<(), E> + Send,
    ) -> Result<Survey, E> {
        let solver = Solver::for_deck(&self.rules);
        let zeros: Vec<TargetRow> =
            self.targets.clone().map(|target| TargetRow { target, solvable: 0, deals_solvable: 0 }).collect();
        let work = |_, hands: &mut dyn Iterator<Item = Hand>| {
            let mut counts = zeros.clone();
            let row = |hand: Hand| {
                let (deals, mut targets) = (self.rules.deck().deals(&hand), 0);
                for (count, reached) in counts.iter_mut().zip(solver.reach(&hand, &self.targets)) {
                    count.solvable += u64::from(reached);
                    count.deals_solvable += u64::from(reached) * deals;
                    targets += u64::from(reached);
                }
                HandRow { hand, targets, deals }
            };
            (hands.map(row).collect::<Vec<_>>(), counts)
        };
        let mut survey =
            Survey { hands: self.catalog.len(), deals: 0, solvable_pairs: 0, perfect_hands: 0, targets: zeros.clone() };
        self.catalog.for_each_chunk(progress, work, |(rows, counts)| {
            for (total, count) in survey.targets.iter_mut().zip(counts) {
                total.solvable += count.solvable;
                total.deals_solvable += count.deals_solvable;
            }
            rows.into_iter().try_for_each(|row| {
                survey.deals += row.deals;
                survey.solvable_pairs += row.targets;
                survey.perfect_hands += u64::from(row.targets == zeros.len() as u64);
                sink(row)
            })
        })?;
        Ok(survey)
    }
}
