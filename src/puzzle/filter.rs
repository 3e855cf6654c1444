use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::Order;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::Hand;
use crate::rating::{Record, Solutions, Technique};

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
    levels: Option<RangeInclusive<u8>>,
    pub(super) techniques: Vec<Technique>,
    solution_count: Option<RangeInclusive<usize>>,
    pub(super) needs_fractions: Option<bool>,
    pub(super) with: Vec<u16>,
    excluded: Arc<HashSet<Hand>>,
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

    /// Hands other than these, whatever their targets.
    pub fn exclude(mut self, hands: impl IntoIterator<Item = Hand>) -> Self {
        Arc::make_mut(&mut self.excluded).extend(hands);
        self
    }

    /// The records that match, in rising order or, if `reverse`, in falling.
    ///
    /// # Errors
    /// If a condition or the order needs ratings that the database lacks, or a condition is impossible.
    pub fn list(
        &self,
        database: &Database,
        order: Order,
        reverse: bool,
    ) -> Result<impl Iterator<Item = Result<Record>>> {
        let target = database.rules().target();
        self.check(database.solutions(), target..=target)?;
        order.check(database.solutions())?;
        let matches = database.records().filter_ok(|record| self.admits(&record.hand) && self.passes(record));
        let records = if order == Order::Hand && !reverse {
            Either::Left(matches)
        } else {
            // Only keys are held, since the table may have millions of records.
            let mut keys: Vec<_> = matches.map_ok(|record| (order.key(&record), record.hand)).try_collect()?;
            keys.sort_unstable();
            if reverse {
                keys.chunk_by_mut(|(a, _), (b, _)| a.0 == b.0).for_each(<[_]>::reverse);
            }
            Either::Right(keys.into_iter().map(|(_, hand)| database.get(&hand)))
        };
        Ok(records.map_ok(|record| self.present(record)))
    }

    /// Refuses what can't be asked, and returns the targets that are left: a factor pair leaves one.
    pub(super) fn check(&self, solutions: Solutions, mut targets: RangeInclusive<u32>) -> Result<RangeInclusive<u32>> {
        if self.needs_ratings() || self.needs_fractions.is_some() {
            solutions.require_ratings("a filter by level, technique, fractions or number of solutions")?;
        }
        if self.levels.as_ref().is_some_and(|levels| levels.is_empty() || *levels.start() < 1 || *levels.end() > 5) {
            return Err(Error::invalid("choose a level from 1 to 5, or a rising range of them"));
        }
        for technique in &self.techniques {
            let Technique::Factors(a, b) = *technique else { continue };
            let product = a.checked_mul(b).filter(|product| targets.contains(product)).ok_or_else(|| {
                let targets = [targets.start(), targets.end()].into_iter().dedup().join(" up to ");
                Error::invalid(format!(
                    "{technique} is not a factor pair of the target; choose two numbers that multiply to {targets}"
                ))
            })?;
            targets = product..=product;
        }
        Ok(targets)
    }

    /// Whether a hand must have all its solutions found to be judged.
    pub(super) fn needs_ratings(&self) -> bool {
        self.levels.is_some() || !self.techniques.is_empty() || self.solution_count.is_some()
    }

    /// The conditions on the cards alone.
    pub(super) fn admits(&self, hand: &Hand) -> bool {
        let copies = |cards: &[u16], card: u16| cards.iter().filter(|&&other| other == card).count();
        self.with.iter().all(|&card| copies(hand.cards(), card) >= copies(&self.with, card))
            && !self.excluded.contains(hand)
    }

    /// The conditions on the solutions.
    pub(super) fn passes(&self, record: &Record) -> bool {
        self.solvable.is_none_or(|solvable| solvable == record.is_solvable())
            && self.levels.as_ref().is_none_or(|levels| record.level().is_some_and(|level| levels.contains(&level)))
            && self.techniques.iter().all(|technique| record.techniques().contains(technique))
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&record.solutions.len()))
            && self.needs_fractions.is_none_or(|needs| Some(needs) == record.needs_fractions())
    }

    /// Whether an unsolvable hand passes them.
    pub(super) fn passes_unsolvable(&self) -> bool {
        self.solvable != Some(true)
            && self.levels.is_none()
            && self.techniques.is_empty()
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&0))
            && self.needs_fractions != Some(true)
    }

    pub(super) fn present(&self, mut record: Record) -> Record {
        record.lead_with(&self.techniques);
        record
    }
}
