//! All the records that match a filter, in a chosen order.

use itertools::Itertools;

use super::candidates::{Candidates, Puzzle};
use super::filter::Filter;
use super::pool::{Matcher, Pool, Source};
use super::rank::{Order, Rank};
use crate::database::{Database, Generator};
use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Catalog, Hand, Solutions, Targets};
use crate::parallel::{Progress, for_each_on_all_cores, push_to};
use crate::rating::Record;
use crate::text::grouped;

/// The most hands that are solved for a list.
const MOST_SOLVED: u128 = 1_000_000;
/// Looking one hand up takes about as long as reading this many in a row.
const LOOK_UP_COST: u128 = 8;

impl Source<'_> {
    /// Goes through the records that match, in rising order or, if `reverse`, in falling. `convert` turns each into
    /// something on all cores, and `sink` gets those in order. Hands that fail a condition on cards are never solved.
    ///
    /// # Errors
    /// If a condition is impossible, there is a range of targets, over a million hands would have to be solved, the
    /// database is damaged or lacks the ratings that are needed, the work is stopped, or the sink fails.
    pub fn list<T: Send, E: From<Error>>(
        &self,
        filter: &Filter,
        order: Order,
        reverse: bool,
        convert: impl Fn(Record) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let pool = self.pool_to_list(filter, order)?;
        let matcher = pool.matcher();
        if order == Order::Hand && !reverse {
            let convert = |puzzle, stored| matcher.record(puzzle, stored).map(&convert);
            return scan(&matcher, self.progress, convert, sink);
        }
        let puzzles = sorted_matches(&matcher, order, reverse, self.progress)?;
        let work = |_, &puzzle: &Puzzle| matcher.record(puzzle, None).map(&convert);
        for_each_on_all_cores(&puzzles, self.rules.cards(), self.progress, work, sink)
    }

    fn pool_to_list(&self, filter: &Filter, order: Order) -> Result<Pool> {
        let rules = &self.rules;
        if let Targets::Range(targets) = &self.targets {
            return Err(invalid!("a list is of hands that have one target; give one, such as {}", targets.end())
                .with_choice("target", targets.end()));
        }
        filter.check(rules)?;
        let (hands, mut source) = (Candidates::new(rules, filter)?.count(), self.clone());
        if self.database.is_none() && hands > MOST_SOLVED {
            let (hands, limit) = (grouped(hands), grouped(MOST_SOLVED));
            refuse!(
                "that leaves {hands} hands to solve, and the limit for a table in memory is {limit}; \
                 use a smaller deck, name cards that the hands must hold, or generate a database"
            );
        }
        // If no hand is spared, a table solves each just once for the test, the order and the record.
        if self.database.is_none() && hands == Catalog::new(rules).count() {
            let needs_ratings = filter.needs_ratings() || order != Order::Hand;
            let solutions = Some(Solutions::choose(self.solutions, needs_ratings, rules, rules.cards())?);
            let generator = Generator { solutions, progress: self.progress, ..Generator::new(rules) };
            source.database = Some(generator.in_memory()?);
        }
        Pool::new(&source, filter, order)
    }
}

impl Filter {
    /// What [`Source::list`] gives of a database, as an iterator.
    pub fn list(&self, table: &Database, order: Order, reverse: bool) -> Result<impl Iterator<Item = Result<Record>>> {
        let pool = Pool::new(&table.into(), self, order)?;
        let puzzles = sorted_matches(&pool.matcher(), order, reverse, &())?;
        Ok(puzzles.into_iter().map(|(hand, _)| table.get(&hand)).map_ok(|record| self.lead_with_techniques(record)))
    }
}

/// Only the puzzles are held, since a table may have millions of records.
pub fn sorted_matches(matcher: &Matcher, order: Order, reverse: bool, progress: &dyn Progress) -> Result<Vec<Puzzle>> {
    let mut ranks = Vec::new();
    let rank = |puzzle, _| matcher.records.rank(puzzle, order);
    scan(matcher, progress, rank, push_to(&mut ranks))?;
    ranks.sort_unstable_by(Rank::compare);
    if reverse {
        let placed = ranks.partition_point(|rank| !rank.is_last);
        ranks[..placed].reverse();
        ranks[placed..].reverse();
    }
    Ok(ranks.into_iter().map(|rank| rank.puzzle).collect())
}

/// Gives `convert` each puzzle that matches and the table's record of it, and `sink` the results in order of hands.
fn scan<T: Send, E: From<Error>>(
    matcher: &Matcher,
    progress: &dyn Progress,
    convert: impl Fn(Puzzle, Option<Record>) -> Result<T> + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let Pool { rules, candidates, database, .. } = matcher.pool;
    let keep = |hand: Hand, stored: Option<Record>| -> Result<Option<T>> {
        let puzzle = (hand, rules.target());
        let is_kept = candidates.admits(&hand) && matcher.keeps(puzzle, stored.as_ref())?;
        is_kept.then(|| convert(puzzle, stored)).transpose()
    };
    let Some(table) = database.as_ref().filter(|table| LOOK_UP_COST * candidates.count() > table.totals().hands.into())
    else {
        let work = |_, &hand: &Hand| keep(hand, matcher.records.stored((hand, rules.target()))?);
        let sink = |kept: Option<T>| kept.map_or(Ok(()), &mut sink);
        return for_each_on_all_cores(&candidates.ascending(), rules.cards(), progress, work, sink);
    };
    let read_chunk = |start: u64, hands: &mut dyn Iterator<Item = Hand>| -> Result<Vec<T>> {
        hands.zip(table.records_from(start)).map(|(hand, record)| keep(hand, Some(record?))).flatten_ok().collect()
    };
    Catalog::new(rules).for_each_chunk(progress, read_chunk, |kept| kept?.into_iter().try_for_each(&mut sink))
}
