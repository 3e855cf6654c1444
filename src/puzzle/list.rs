//! A table's records that match a filter, in a chosen order.

use itertools::{Either, Itertools};

use super::band::Band;
use super::matcher::scan_table;
use super::rank::{Rank, Ranker};
use super::{Filter, Order};
use crate::database::Database;
use crate::error::Result;
use crate::game::{Hand, Solutions};
use crate::parallel::Progress;
use crate::rating::Record;

impl Filter {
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
        self.list_with(database, order, reverse, &())
    }

    /// As [`list`](Self::list), with something to follow the sorting and ranking, and to stop them.
    ///
    /// # Errors
    /// Also if it is stopped.
    pub fn list_with<'f, 'd>(
        &'f self,
        database: &'d Database,
        order: Order,
        reverse: bool,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Result<Record>> + use<'f, 'd>> {
        let rules = database.rules();
        let needs_ratings = self.needs_ratings() || order.needs_ratings();
        let solutions = Solutions::choose(Some(database.solutions()), needs_ratings, rules, rules.cards())?;
        self.check(rules, solutions, &(rules.target()..=rules.target()))?;
        order.check(solutions)?;

        let records = if order == Order::Hand && !reverse && self.percentile.is_none() {
            Either::Left(database.records().filter_ok(|record| self.admits(&record.hand) && self.passes(record)))
        } else {
            // Only the hands are held, since the table may have millions of records.
            let hands = match order {
                Order::Hand => self.sorted_by(database, |_| 0, reverse, progress)?,
                Order::Solutions => self.sorted_by(database, |record| record.solutions.len(), reverse, progress)?,
                Order::Difficulty => self.sorted_by_difficulty(database, reverse, progress)?,
            };
            Either::Right(hands.into_iter().map(|hand| database.get(&hand)))
        };
        Ok(records.map_ok(|record| self.lead_with_techniques(record)))
    }

    fn sorted_by(
        &self,
        database: &Database,
        key: fn(&Record) -> usize,
        reverse: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Hand>> {
        let mut keyed = Vec::new();
        self.for_each_match(database, progress, |record| (key(record), record.hand), |found| keyed.push(found))?;
        keyed.sort_unstable();
        if reverse {
            keyed.reverse();
        }
        Ok(keyed.into_iter().map(|(_, hand)| hand).collect())
    }

    /// Unsolvable hands come last in either direction.
    fn sorted_by_difficulty(&self, database: &Database, reverse: bool, progress: &dyn Progress) -> Result<Vec<Hand>> {
        let (mut ranks, mut unsolvable) = (Vec::new(), Vec::new());
        self.for_each_match(
            database,
            progress,
            |record| (Rank::by_stored_difficulty(record), record.hand),
            |(rank, hand)| match rank {
                Some(rank) => ranks.push(rank),
                None => unsolvable.push(hand),
            },
        )?;
        // Nearly every hand ties with another, so all are solved again, in the table's order, which is the quickest.
        Ranker::for_deck(database.rules(), Some(database)).break_ties(&mut ranks, progress)?;
        if reverse {
            ranks.reverse();
            unsolvable.reverse();
        }
        Ok(ranks.into_iter().map(|rank| rank.puzzle.0).chain(unsolvable).collect())
    }

    fn for_each_match<T: Send>(
        &self,
        database: &Database,
        progress: &dyn Progress,
        convert: impl Fn(&Record) -> T + Sync,
        mut each: impl FnMut(T),
    ) -> Result<()> {
        let (rules, target) = (database.rules(), database.rules().target());
        let band = match &self.percentile {
            Some(percentile) => Some(Band::new(percentile, rules, &(target..=target), Some(database), progress)?),
            None => None,
        };
        let keep = |record: &Record| (record.is_solvable() || self.passes_unsolvable()).then(|| convert(record));
        scan_table(database, self, band.as_ref(), progress, keep, |kept| {
            if let Some(kept) = kept {
                each(kept);
            }
        })
    }
}
