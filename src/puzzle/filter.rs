use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::game::{Hand, Rules, Solutions};
use crate::rating::{Record, Technique};

const LEVELS: RangeInclusive<u8> = 1..=5;
/// As in Countdown, whose large tiles are 25, 50, 75 and 100.
pub const SMALLEST_LARGE_CARD: u16 = 25;

/// Which hands are wanted. Every condition must hold, and a new filter has none.
///
/// ```
/// use make24::{Database, Filter, Order};
///
/// let (database, filter) = (Database::classic(), Filter::new().needs_fractions(true));
/// assert_eq!(filter.list(&database, Order::Difficulty, false)?.count(), 16);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    pub(super) solvable: Option<bool>,
    pub(super) levels: Option<RangeInclusive<u8>>,
    pub(super) percentile: Option<RangeInclusive<f64>>,
    pub(super) techniques: Vec<Technique>,
    pub(super) solution_count: Option<RangeInclusive<usize>>,
    pub(super) needs_fractions: Option<bool>,
    pub(super) with: Vec<u16>,
    pub(super) large: Option<usize>,
    pub(super) only: Option<Arc<BTreeSet<Hand>>>,
    pub(super) excluded: Arc<HashSet<Hand>>,
}

impl Filter {
    /// A filter that every hand passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands with a solution, or with none.
    pub fn solvable(self, solvable: bool) -> Self {
        Self { solvable: Some(solvable), ..self }
    }

    /// Hands at these levels, within 1 to 5.
    pub fn levels(self, levels: RangeInclusive<u8>) -> Self {
        Self { levels: Some(levels), ..self }
    }

    /// Of the solvable puzzles of the rules and targets, from easiest to hardest, those from one percentage up to
    /// another: `0.0..=20.0` is the easiest fifth. Other conditions don't move the cuts, and bands that touch share no
    /// puzzle.
    ///
    /// The cuts are exact for up to 20,000 puzzles, with ties in order of hands. Above that they may come from a fixed
    /// sample, which no seed changes.
    pub fn percentile(self, band: RangeInclusive<f64>) -> Self {
        Self { percentile: Some(band), ..self }
    }

    /// Hands with a solution by this technique, which then comes first. Each call adds one.
    pub fn technique(mut self, technique: Technique) -> Self {
        self.techniques.push(technique);
        self
    }

    /// Hands with this many distinct solutions.
    pub fn solution_count(self, count: RangeInclusive<usize>) -> Self {
        Self { solution_count: Some(count), ..self }
    }

    /// Hands that are solvable only through a fraction, or all the others.
    pub fn needs_fractions(self, needs_fractions: bool) -> Self {
        Self { needs_fractions: Some(needs_fractions), ..self }
    }

    /// Hands that hold this card. Each call adds one, so a card named twice must be held twice.
    pub fn with_card(mut self, card: u16) -> Self {
        self.with.push(card);
        self
    }

    /// Hands with exactly this many cards of 25 or more, as in Countdown.
    pub fn large(self, count: usize) -> Self {
        Self { large: Some(count), ..self }
    }

    /// Hands other than these, whatever their targets.
    pub fn exclude(mut self, hands: impl IntoIterator<Item = Hand>) -> Self {
        Arc::make_mut(&mut self.excluded).extend(hands);
        self
    }

    /// Hands among these, whatever their targets. Each call allows more.
    pub fn only(mut self, hands: impl IntoIterator<Item = Hand>) -> Self {
        Arc::make_mut(self.only.get_or_insert_default()).extend(hands);
        self
    }

    /// Whether it has a condition that needs [all the solutions](Solutions::All) of a hand: a level, a percentile, a
    /// technique, a number of solutions, or fractions.
    pub fn needs_ratings(&self) -> bool {
        self.reads_records() || self.percentile.is_some() || self.needs_fractions.is_some()
    }

    /// Whether a hand can be tested only by its whole record.
    pub(super) fn reads_records(&self) -> bool {
        self.levels.is_some() || !self.techniques.is_empty() || self.solution_count.is_some()
    }

    /// Whether it has any condition but those on the cards.
    pub(super) fn needs_solving(&self) -> bool {
        self.solvable.is_some() || self.needs_ratings()
    }

    /// Refuses what can't be asked of hands that have these solutions and targets.
    pub(super) fn check(&self, rules: &Rules, solutions: Solutions, targets: &RangeInclusive<u32>) -> Result<()> {
        if self.needs_ratings() {
            solutions.require_ratings("a filter by level, percentile, technique, fractions or number of solutions")?;
        }
        if self.levels.as_ref().is_some_and(|levels| !is_within(levels, LEVELS)) {
            return Err(Error::invalid("choose a level from 1 to 5, or a rising range of them"));
        }
        if self.percentile.as_ref().is_some_and(|band| !is_within(band, 0.0..=100.0) || band.start() == band.end()) {
            return Err(Error::invalid(
                "a percentile is a rising range within 0 to 100, such as 0..20 for the easiest fifth",
            ));
        }
        if let Some(large) = self.large.filter(|&large| large > rules.cards()) {
            let cards = rules.cards();
            return Err(Error::invalid(format!(
                "a hand of {cards} can't hold {large} large cards; choose 0 to {cards}"
            )));
        }
        self.solvable_targets(targets).map(drop)
    }

    /// The targets that a solvable puzzle can have and still match. A factor pair leaves only its product.
    pub(super) fn solvable_targets(&self, targets: &RangeInclusive<u32>) -> Result<RangeInclusive<u32>> {
        let mut targets = targets.clone();
        for technique in &self.techniques {
            let Technique::Factors(a, b) = *technique else { continue };
            let Some(product) = a.checked_mul(b).filter(|product| targets.contains(product)) else {
                let targets = [targets.start(), targets.end()].into_iter().dedup().join(" up to ");
                return Err(Error::invalid(format!(
                    "{technique} is not a factor pair of the target; choose two numbers that multiply to {targets}"
                )));
            };
            targets = product..=product;
        }
        Ok(targets)
    }

    /// Whether the hand meets the conditions on the cards alone.
    pub(super) fn admits(&self, hand: &Hand) -> bool {
        let copies = |cards: &[u16], card: u16| cards.iter().filter(|&&other| other == card).count();
        self.with.iter().all(|&card| copies(hand.cards(), card) >= copies(&self.with, card))
            && self.large.is_none_or(|large| large == count_large(hand.cards()))
            && self.only.as_ref().is_none_or(|only| only.contains(hand))
            && !self.excluded.contains(hand)
    }

    /// Whether the record meets the conditions on solutions. The percentile needs other hands too, so `Band` tests it.
    pub(super) fn passes(&self, record: &Record) -> bool {
        self.solvable.is_none_or(|solvable| solvable == record.is_solvable())
            && self.levels.as_ref().is_none_or(|levels| record.level().is_some_and(|level| levels.contains(&level)))
            && self.techniques.iter().all(|technique| record.techniques().contains(technique))
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&record.solutions.len()))
            && self.needs_fractions.is_none_or(|needs| Some(needs) == record.needs_fractions())
    }

    /// Whether a hand with no solution meets the conditions on solutions.
    pub(super) fn passes_unsolvable(&self) -> bool {
        self.solvable != Some(true)
            && self.levels.is_none()
            && self.percentile.is_none()
            && self.techniques.is_empty()
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&0))
            && self.needs_fractions != Some(true)
    }

    /// The record, with a solution by the chosen techniques first.
    pub(super) fn lead_with_techniques(&self, mut record: Record) -> Record {
        record.lead_with(&self.techniques);
        record
    }

    /// The error for when too few puzzles match. `problem` says how few, and names any other way out.
    pub(super) fn too_few(&self, problem: &str) -> Error {
        let Some(levels) = self.levels.as_ref().filter(|_| self.percentile.is_none()) else {
            return Error::invalid(format!("{problem} loosen the filters"));
        };
        // In the classic game, each level is a fifth of the solvable hands.
        let (from, to) = (20 * (levels.start() - 1), 20 * levels.end());
        Error::invalid(format!(
            "{problem} loosen the filters. A level may hold few of a game's puzzles, but a percentile takes any share \
             of them: in place of the level, try the percentile {from}..{to} or a wider one"
        ))
    }
}

pub fn count_large(cards: &[u16]) -> usize {
    cards.iter().filter(|&&card| card >= SMALLEST_LARGE_CARD).count()
}

/// Whether the range rises and lies within the bounds.
fn is_within<T: PartialOrd>(range: &RangeInclusive<T>, bounds: RangeInclusive<T>) -> bool {
    !range.is_empty() && bounds.contains(range.start()) && bounds.contains(range.end())
}
