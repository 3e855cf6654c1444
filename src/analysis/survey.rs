//! Every hand against a range of targets.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::ser::{self, SerializeSeq};
use serde::{Serialize, Serializer};

use super::tally::Ranking;
use crate::error::{Error, Result, refuse};
use crate::game::{Catalog, Hand, Rules, Setup, Targets, checked_target};
use crate::parallel::Progress;
use crate::solve::{MAX_REACH_CARDS, Solver};
use crate::text::grouped;

const MAX_TARGETS: u32 = 10_000;
/// The most hands, by hand size. Each keeps a run to minutes.
const MAX_HANDS: [u64; MAX_REACH_CARDS] = [100_000_000, 100_000_000, 100_000_000, 20_000_000, 1_000_000, 50_000];
/// The same for operators with no ratings, whose search is far slower.
const MAX_UNRATED_HANDS: [u64; 4] = [20_000; 4];

/// What every hand makes of a range of targets. It serialises as the tool's JSON.
///
/// ```
/// let survey = make24::Survey::of(&make24::Rules::default(), 1..=100, &())?;
/// let best = survey.furthest.top()[0];
/// assert_eq!((best.hand.cards(), best.first_missed), (&[1, 2, 5, 8][..], Some(52)));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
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

impl Survey {
    /// Tries every hand against every target. The target of the rules plays no part.
    /// [`SurveyByHand::new`] has the limits.
    pub fn of(rules: &Rules, targets: RangeInclusive<u32>, progress: &dyn Progress) -> Result<Self> {
        SurveyByHand::new(rules, targets, progress)?.run(|_| Ok(()))
    }

    /// The targets to survey if none are named: the setup's one, or else those that its preset deals, or else 1 to 100.
    pub fn usual_targets(setup: &Setup) -> RangeInclusive<u32> {
        match (setup.target, setup.preset.unwrap_or_default().targets()) {
            (Some(target), _) => target..=target,
            (None, Targets::Range(targets)) => targets,
            (None, Targets::One(_)) => 1..=100,
        }
    }

    fn add(&mut self, row: SurveyedHand) {
        self.deals += row.deals;
        self.solvable_pairs += row.targets;
        self.perfect_hands += u64::from(row.first_missed.is_none());
        self.furthest.offer(row.first_missed.map_or(u64::MAX, u64::from), || row);
    }
}

/// A [`Survey`] that is not yet run, and that gives its hands one by one, in bounded memory.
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
    /// If there are no targets or more than 10,000, too many hands, or more than six cards. Operators with no
    /// ratings allow four cards and 20,000 hands.
    pub fn new(rules: &Rules, targets: RangeInclusive<u32>, progress: &'a dyn Progress) -> Result<Self> {
        let (low, high) = targets.into_inner();
        check_targets(low, high)?;
        Ok(Self { rules: rules.clone(), targets: low..=high, catalog: hands_to_survey(rules)?, progress })
    }

    /// Gives each hand to `sink`, in ascending order, and returns the totals. An error from `sink` ends it.
    pub fn run<E: From<Error>>(&self, mut sink: impl FnMut(SurveyedHand) -> Result<(), E>) -> Result<Survey, E> {
        let solver = Solver::for_deck(&self.rules);
        let mut survey = Survey { hands: self.catalog.len(), targets: self.uncounted_targets(), ..Survey::default() };
        self.catalog.for_each_chunk(
            self.progress,
            |_, hands| self.survey_chunk(hands, &solver),
            |(rows, counts)| {
                for (total, count) in survey.targets.iter_mut().zip(counts) {
                    total.solvable += count.solvable;
                    total.deals_solvable += count.deals_solvable;
                }
                for row in rows {
                    survey.add(row);
                    sink(row)?;
                }
                Ok::<(), E>(())
            },
        )?;
        Ok(survey)
    }

    /// Gives `sink` each hand with each target that it makes, in ascending order of hands and then of targets.
    pub fn for_each_pair<E: From<Error>>(&self, mut sink: impl FnMut(Hand, u32) -> Result<(), E>) -> Result<(), E> {
        let solver = Solver::for_deck(&self.rules);
        let pairs = |hand: Hand| {
            let reach = self.targets.clone().zip(solver.reach(&hand, &self.targets));
            (hand, reach.filter_map(|(target, is_made)| is_made.then_some(target)).collect_vec())
        };
        let mut sink = |(hand, made): (Hand, Vec<u32>)| made.into_iter().try_for_each(|target| sink(hand, target));
        let work = |_, hands: &mut dyn Iterator<Item = Hand>| hands.map(pairs).collect_vec();
        self.catalog.for_each_chunk(self.progress, work, |hands| hands.into_iter().try_for_each(&mut sink))
    }

    fn uncounted_targets(&self) -> Vec<SurveyedTarget> {
        self.targets.clone().map(|target| SurveyedTarget { target, solvable: 0, deals_solvable: 0 }).collect()
    }

    /// A row for each of these hands, and how many of them make each target.
    fn survey_chunk(
        &self,
        hands: impl Iterator<Item = Hand>,
        solver: &Solver,
    ) -> (Vec<SurveyedHand>, Vec<SurveyedTarget>) {
        let (mut rows, mut counts) = (Vec::new(), self.uncounted_targets());
        for hand in hands {
            let (reach, deals) = (solver.reach(&hand, &self.targets), self.rules.deck().deals(&hand));
            let mut targets = 0;
            for (count, &is_made) in counts.iter_mut().zip(&reach) {
                count.solvable += u64::from(is_made);
                count.deals_solvable += u64::from(is_made) * deals;
                targets += u64::from(is_made);
            }
            let first_missed = reach.iter().position(|is_made| !is_made).map(|place| counts[place].target);
            rows.push(SurveyedHand { hand, targets, deals, first_missed });
        }
        (rows, counts)
    }
}

fn check_targets(low: u32, high: u32) -> Result<()> {
    if low > high {
        refuse!("there are no targets from {low} to {high}; give the lower first");
    } else if high - low >= MAX_TARGETS {
        let (count, limit) = (grouped(u64::from(high - low) + 1), grouped(MAX_TARGETS));
        refuse!("that is {count} targets, and the limit for a survey is {limit}; narrow the range");
    }
    checked_target(high).map(drop)
}

/// Every hand of the rules, if they are within the limits.
fn hands_to_survey(rules: &Rules) -> Result<Catalog> {
    let (job, max_hands) = if rules.can_rate() {
        ("a survey".to_owned(), &MAX_HANDS[..])
    } else {
        (format!("a survey with the operators {}", rules.signs()), &MAX_UNRATED_HANDS[..])
    };
    let (cards, max_cards) = (rules.cards(), max_hands.len());
    if cards > max_cards {
        refuse!("{job} takes up to {max_cards} cards, not {cards}; use fewer cards");
    }
    Catalog::within(rules, max_hands[cards - 1], &job)
}

impl Serialize for SurveyByHand<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The hands come first, since the totals are known only after them.
        #[derive(Serialize)]
        struct Json<'a> {
            by_hand: HandList<'a>,
            #[serde(flatten)]
            totals: &'a RefCell<Survey>,
        }
        let totals = &RefCell::default();
        Json { by_hand: HandList { job: self, totals }, totals }.serialize(serializer)
    }
}

/// Serialising it runs the survey, writes the hands as a list, and stores the totals in `totals`.
struct HandList<'a> {
    job: &'a SurveyByHand<'a>,
    totals: &'a RefCell<Survey>,
}

impl Serialize for HandList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The serialiser's error, wrapped so that the survey's own error can convert to it.
        struct Failure<E>(E);
        impl<E: ser::Error> From<Error> for Failure<E> {
            fn from(error: Error) -> Self {
                Self(E::custom(error))
            }
        }
        let mut list = serializer.serialize_seq(self.job.catalog.len().try_into().ok())?;
        let survey = self.job.run(|row| list.serialize_element(&row).map_err(Failure)).map_err(|failure| failure.0)?;
        self.totals.replace(survey);
        list.end()
    }
}
