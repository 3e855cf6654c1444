//! Every hand against a range of targets.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::ser::{self, SerializeSeq};
use serde::{Serialize, Serializer};

use super::{Measure, Ranking};
use crate::error::{Error, Result};
use crate::game::{Catalog, Hand, MAX_TARGET, Rules};
use crate::parallel::Progress;
use crate::solve::{MAX_REACH_CARDS, Solver};
use crate::text::grouped;

const MAX_TARGETS: u32 = 10_000;
/// The most hands, by hand size. `docs/limits.md` has the times behind them.
const LIMITS: [u64; MAX_REACH_CARDS] = [100_000_000, 100_000_000, 100_000_000, 20_000_000, 1_000_000, 50_000];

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

    fn add(&mut self, row: SurveyedHand) {
        self.deals += row.deals;
        self.solvable_pairs += row.targets;
        self.perfect_hands += u64::from(row.first_missed.is_none());
        self.furthest.offer(row.first_missed.map_or(u64::MAX, u64::from), || row);
    }
}

/// A [`Survey`] that is not yet run, and that gives up its hands one by one, in bounded memory.
///
/// Serialising it runs it, and streams the survey's JSON with one more key, `by_hand`.
pub struct SurveyByHand<'a> {
    rules: Rules,
    targets: RangeInclusive<u32>,
    catalog: Catalog,
    progress: &'a dyn Progress,
}

impl<'a> SurveyByHand<'a> {
    /// Checks the job against the limits.
    ///
    /// # Errors
    /// If there are more than six cards, no targets or more than 10,000, or too many hands.
    pub fn new(rules: &Rules, targets: RangeInclusive<u32>, progress: &'a dyn Progress) -> Result<Self> {
        let (cards, low, high) = (rules.cards(), *targets.start(), *targets.end());
        let refusal = if cards > MAX_REACH_CARDS {
            format!("a survey takes up to {MAX_REACH_CARDS} cards, not {cards}; use fewer cards")
        } else if low > high {
            format!("there are no targets from {low} to {high}; give the lower first")
        } else if high - low >= MAX_TARGETS {
            let (count, limit) = (grouped(u64::from(high - low) + 1), grouped(MAX_TARGETS));
            format!("that is {count} targets, and the limit for a survey is {limit}; narrow the range")
        } else if high > MAX_TARGET {
            format!("targets go up to {}; choose lower ones", grouped(MAX_TARGET))
        } else {
            let catalog = Catalog::within(rules, LIMITS[cards - 1], "a survey")?;
            return Ok(Self { rules: rules.clone(), targets: low..=high, catalog, progress });
        };
        Err(Error::invalid(refusal))
    }

    /// Gives each hand to `sink`, in ascending order, and returns the totals.
    ///
    /// # Errors
    /// The first that `sink` returns, or if the work is stopped.
    pub fn run<E: From<Error>>(&self, mut sink: impl FnMut(SurveyedHand) -> Result<(), E>) -> Result<Survey, E> {
        let solver = Solver::for_deck(&self.rules);
        let zeros =
            self.targets.clone().map(|target| SurveyedTarget { target, solvable: 0, deals_solvable: 0 }).collect_vec();
        let work = |_, hands: &mut dyn Iterator<Item = Hand>| {
            let mut counts = zeros.clone();
            (hands.map(|hand| self.try_hand(hand, &solver, &mut counts)).collect_vec(), counts)
        };
        let mut survey = Survey {
            hands: self.catalog.len(),
            deals: 0,
            solvable_pairs: 0,
            perfect_hands: 0,
            targets: zeros.clone(),
            furthest: Ranking::default(),
        };
        self.catalog.for_each_chunk(self.progress, work, |(rows, counts)| {
            for (total, count) in survey.targets.iter_mut().zip(counts) {
                total.solvable += count.solvable;
                total.deals_solvable += count.deals_solvable;
            }
            rows.into_iter().try_for_each(|row| {
                survey.add(row);
                sink(row)
            })
        })?;
        Ok(survey)
    }

    fn try_hand(&self, hand: Hand, solver: &Solver, counts: &mut [SurveyedTarget]) -> SurveyedHand {
        let (reach, deals, mut targets) = (solver.reach(&hand, &self.targets), self.rules.deck().deals(&hand), 0);
        for (count, &is_made) in counts.iter_mut().zip(&reach) {
            count.solvable += u64::from(is_made);
            count.deals_solvable += u64::from(is_made) * deals;
            targets += u64::from(is_made);
        }
        let first_missed = reach.iter().position(|is_made| !is_made).map(|place| counts[place].target);
        SurveyedHand { hand, targets, deals, first_missed }
    }
}

impl Serialize for SurveyByHand<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The hands come first, since the totals are known only after them.
        #[derive(Serialize)]
        struct Json<'a> {
            by_hand: Hands<'a>,
            #[serde(flatten, serialize_with = "once_known")]
            totals: &'a OnceCell<Survey>,
        }
        fn once_known<S: Serializer>(totals: &OnceCell<Survey>, serializer: S) -> Result<S::Ok, S::Error> {
            totals.get().serialize(serializer)
        }
        let totals = &OnceCell::new();
        Json { by_hand: Hands { job: self, totals }, totals }.serialize(serializer)
    }
}

/// Runs the survey as a list, and leaves its totals behind.
struct Hands<'a> {
    job: &'a SurveyByHand<'a>,
    totals: &'a OnceCell<Survey>,
}

impl Serialize for Hands<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Failure<E>(E);
        impl<E: ser::Error> From<Error> for Failure<E> {
            fn from(error: Error) -> Self {
                Self(E::custom(error))
            }
        }
        let mut list = serializer.serialize_seq(self.job.catalog.len().try_into().ok())?;
        let survey = self.job.run(|row| list.serialize_element(&row).map_err(Failure)).map_err(|failure| failure.0)?;
        self.totals.get_or_init(|| survey);
        list.end()
    }
}
