//! Every hand against a range of targets.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::{Measure, Ranking, SurveyByHand};
use crate::error::Result;
use crate::game::{Hand, Rules};
use crate::parallel::Progress;

/// What every hand makes of a range of targets. It serialises as the tool's JSON.
///
/// ```
/// let survey = make24::Survey::of(&make24::Rules::default(), 1..=100, &())?;
/// let best = survey.furthest.top()[0];
/// assert_eq!((best.hand.cards(), best.first_missed), (&[1, 2, 5, 8][..], Some(52)));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// The hands that the rules can deal.
    pub hands: u64,
    /// The ways to draw a hand from the deck.
    pub deals: u64,
    /// The pairs of a hand and a target that it makes.
    pub solvable_pairs: u64,
    /// The hands that make every target.
    pub perfect_hands: u64,
    /// Each target, ascending.
    pub targets: Vec<SurveyedTarget>,
    /// The hands that count furthest from the first target without a miss.
    pub furthest: Ranking<SurveyedHand>,
}

/// One target of a [`Survey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SurveyedTarget {
    /// The target.
    pub target: u32,
    /// The hands that make it.
    pub solvable: u64,
    /// The deals that make it.
    pub deals_solvable: u64,
}

/// One hand of a [`Survey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SurveyedHand {
    /// The hand.
    pub hand: Hand,
    /// How many of the targets it makes.
    pub targets: u64,
    /// The ways to draw it from the deck.
    pub deals: u64,
    /// The least of the targets that it can't make.
    pub first_missed: Option<u32>,
}

impl SurveyedTarget {
    /// The hands or the deals that make it.
    pub fn count(&self, measure: Measure) -> u64 {
        if measure == Measure::Hands { self.solvable } else { self.deals_solvable }
    }
}

impl Survey {
    /// Tries every hand against every target. The target of the rules plays no part.
    ///
    /// # Errors
    /// As [`SurveyByHand::new`], or if `progress` stops the work.
    pub fn of(rules: &Rules, targets: RangeInclusive<u32>, progress: &dyn Progress) -> Result<Self> {
        SurveyByHand::new(rules, targets, progress)?.run(|_| Ok(()))
    }

    /// The targets, the most often made first. Of equals, the lower comes first.
    pub fn ranked(&self, measure: Measure) -> Vec<SurveyedTarget> {
        self.targets.iter().copied().sorted_by_key(|target| Reverse(target.count(measure))).collect()
    }

    pub(super) fn add(&mut self, row: SurveyedHand) {
        self.deals += row.deals;
        self.solvable_pairs += row.targets;
        self.perfect_hands += u64::from(row.first_missed.is_none());
        self.furthest.offer(row.first_missed.map_or(u64::MAX, u64::from), || row);
    }
}
