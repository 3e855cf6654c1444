use std::collections::BinaryHeap;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use super::draw::draw;
use super::luck::Luck;
use super::source::Source;
use super::{Deal, Filter, Kinds, Order, Puzzle, SOLVABLE, Shoe, UNSOLVABLE};
use crate::database::Database;
use crate::error::{Error, Remedy, Result};
use crate::game::{Hand, Rules};
use crate::parallel::Progress;
use crate::rating::Solutions;
use crate::text::{counted, grouped};

/// One page of a worksheet.
const USUAL_COUNT: usize = 12;
/// With no table. They are held in memory, at 24 bytes each.
const MAX_DRAWN: usize = 20_000_000;

/// Deals random puzzles. A seed gives the same ones on every machine and any number of threads.
///
/// ```
/// use make24::{Dealer, Filter, Preset, Rules};
///
/// let rules = Rules::builder(Preset::Classic).deck("1..99").build()?;
/// let deal = Dealer::new(&rules).targets(1..=100).filter(Filter::new().levels(1..=2)).count(5).seed(7).deal()?;
/// assert!(deal.records()?.iter().all(|record| record.level() <= Some(2)));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Dealer<'a> {
    source: Source,
    /// Whether the caller chose the database, whose records no fresh ones may then stand in for.
    has_given_database: bool,
    seed: Option<u64>,
    count: Option<usize>,
    sheets: usize,
    targets: Option<RangeInclusive<u32>>,
    unsolvable_share: f64,
    order: Option<Order>,
    progress: &'a dyn Progress,
}

impl<'a> Dealer<'a> {
    /// A dealer that needs no table, however many hands the rules have.
    pub fn new(rules: &Rules) -> Self {
        let database = (*rules == Rules::default()).then(Database::classic);
        Self::with(Source {
            rules: rules.clone(),
            solutions: Solutions::usual(rules, rules.cards()),
            filter: Filter::new(),
            database,
        })
    }

    /// A dealer of this database's records. It refuses to deal with [`targets`](Self::targets), or with other
    /// [`solutions`](Self::solutions) than the database holds.
    pub fn from_database(database: &Database) -> Self {
        let (rules, solutions) = (database.rules().clone(), database.solutions());
        let source = Source { rules, solutions, filter: Filter::new(), database: Some(database.clone()) };
        Self { has_given_database: true, ..Self::with(source) }
    }

    fn with(source: Source) -> Self {
        Self {
            source,
            has_given_database: false,
            seed: None,
            count: None,
            sheets: 1,
            targets: None,
            unsolvable_share: 0.0,
            order: None,
            progress: &(),
        }
    }

    /// The rules that it deals by.
    pub fn rules(&self) -> &Rules {
        &self.source.rules
    }

    /// How many solutions its records have, in place of the [usual choice](Solutions::default_for).
    pub fn solutions(mut self, solutions: Solutions) -> Self {
        self.source.solutions = solutions;
        self.source.database.take_if(|database| !self.has_given_database && database.solutions() != solutions);
        self
    }

    /// Which hands it may deal.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.source.filter = filter;
        self
    }

    /// Without a seed it chooses one, which the [`Deal`] or the [`Shoe`] tells.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How many puzzles a deal, or each of its sheets, has. The default is 12, or all that match if fewer.
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Deals this many sheets, with no hand twice. Each has the count, the unsolvable share and the order.
    pub fn sheets(self, sheets: usize) -> Self {
        Self { sheets, ..self }
    }

    /// Gives each puzzle of a deal its own target, in place of that of the rules.
    pub fn targets(self, targets: RangeInclusive<u32>) -> Self {
        Self { targets: Some(targets), ..self }
    }

    /// This share of a deal, rounded, has no solution. Of the filter, only the conditions on cards apply to those.
    pub fn unsolvable_share(self, unsolvable_share: f64) -> Self {
        Self { unsolvable_share, ..self }
    }

    /// Sorts a deal, which is otherwise in random order.
    pub fn sort(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// What follows the work, and may stop it.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Draws puzzles without repeats. Each one that matches has the same chance.
    ///
    /// # Errors
    /// If too few match or they are too rare to find, the choices contradict each other, or it is stopped.
    pub fn deal(&self) -> Result<Deal<'a>> {
        let (targets, each_sheet) = (self.checked_targets()?, self.kinds_on_a_sheet()?);
        self.order.unwrap_or_default().check(self.source.solutions)?;
        let (seed, wanted) = (self.chosen_seed(), each_sheet.map(|count| count.saturating_mul(self.sheets)));
        let mut luck = Luck::new(seed);
        let found = if self.targets.is_none() && self.source.can_scan() {
            self.draw_lots(wanted, &mut luck)?
        } else if wanted[SOLVABLE].saturating_add(wanted[UNSOLVABLE]) > MAX_DRAWN {
            let limit = grouped(MAX_DRAWN);
            return Err(Error::invalid(format!("that is past the limit of {limit} puzzles in a deal; ask for fewer")));
        } else {
            draw(&self.source, targets, wanted, self.sheets > 1, &mut luck, self.progress)?
        };
        self.check_enough(wanted, found.each_ref().map(Vec::len))?;

        let [mut puzzles, unsolvable] = found;
        if !unsolvable.is_empty() {
            let mut solvable = std::mem::take(&mut puzzles).into_iter();
            for unsolvable in unsolvable.chunks(each_sheet[UNSOLVABLE]) {
                let start = puzzles.len();
                puzzles.extend(solvable.by_ref().take(each_sheet[SOLVABLE]).chain(unsolvable.iter().copied()));
                luck.shuffle(&mut puzzles[start..]);
            }
        }
        let mut deal = Deal {
            source: self.source.clone(),
            seed,
            luck,
            sheet_len: puzzles.len() / self.sheets,
            puzzles,
            has_own_targets: self.targets.is_some(),
            progress: self.progress,
        };
        self.order.map_or(Ok(()), |order| deal.sort(order))?;
        Ok(deal)
    }

    /// An endless supply of hands for a game, by the filter and the seed alone.
    ///
    /// # Errors
    /// If no hand matches, or it is stopped.
    pub fn shoe(&self) -> Result<Shoe> {
        self.checked_targets()?;
        Shoe::new(self.source.clone(), self.chosen_seed(), self.progress)
    }

    fn chosen_seed(&self) -> u64 {
        // Short enough to type.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    fn checked_targets(&self) -> Result<RangeInclusive<u32>> {
        let Source { rules, solutions, filter, database } = &self.source;
        if self.has_given_database && self.targets.is_some() {
            return Err(Error::invalid("a database holds one target; for a range of targets, deal from rules instead"));
        }
        if database.as_ref().is_some_and(|database| database.solutions() != *solutions) {
            return Err(Error::invalid("a database has its own solutions; for others, deal from rules instead"));
        }
        solutions.check(rules, rules.cards())?;
        let targets = self.targets.clone().unwrap_or(rules.target()..=rules.target());
        if targets.is_empty() {
            return Err(Error::invalid("the targets must be a rising range, such as 1 to 100"));
        }
        rules.with_target(*targets.end())?;
        filter.check(*solutions, targets)
    }

    fn kinds_on_a_sheet(&self) -> Result<Kinds<usize>> {
        let (count, share) = (self.count.unwrap_or(USUAL_COUNT), self.unsolvable_share);
        let refusal = match self.source.filter.solvable {
            _ if count == 0 || self.sheets == 0 => "a deal can't be empty; ask for at least 1 puzzle and 1 sheet",
            _ if !(0.0..=1.0).contains(&share) => "the unsolvable share must be from 0 to 1, such as 0.25",
            Some(false) if share < 1.0 => {
                let message = "a deal of unsolvable hands alone needs an unsolvable share of 1; \
                    set that, or for a mix leave the filter out";
                return Err(Error::invalid(message).with_remedy(Remedy::Unsolvable));
            }
            Some(true) if share > 0.0 => {
                "solvable hands alone can't have an unsolvable share; ask for one or the other"
            }
            _ => {
                let unsolvable = ((count as f64 * share).round() as usize).min(count);
                return Ok([count - unsolvable, unsolvable]);
            }
        };
        Err(Error::invalid(refusal))
    }

    /// Each hand that matches draws a lot, in order, and the lowest lots win.
    fn draw_lots(&self, wanted: Kinds<usize>, luck: &mut Luck) -> Result<Kinds<Vec<Puzzle>>> {
        let mut winners: Kinds<BinaryHeap<(u64, Hand)>> = Default::default();
        self.source.scan(self.progress, |hand, kind| {
            if wanted[kind] > 0 {
                winners[kind].push((luck.lot(), hand));
            }
            if winners[kind].len() > wanted[kind] {
                winners[kind].pop();
            }
        })?;
        let target = self.source.rules.target();
        Ok(winners.map(|winners| winners.into_sorted_vec().into_iter().map(|(_, hand)| (hand, target)).collect()))
    }

    fn check_enough(&self, wanted: Kinds<usize>, found: Kinds<usize>) -> Result<()> {
        let takes_fewer = self.count.is_none() && self.sheets == 1 && wanted[UNSOLVABLE] == 0;
        let Some(kind) = [SOLVABLE, UNSOLVABLE].into_iter().find(|&kind| found[kind] < wanted[kind]) else {
            return Ok(());
        };
        let name = ["solvable", "unsolvable"][kind];
        let noun = [name, if self.targets.is_some() { "puzzle" } else { "hand" }].join(" ");
        let (asked, left) = (counted(wanted[kind], &format!("{name} puzzle")), counted(found[kind], &noun));
        match found[kind] {
            0 => Err(Error::invalid(format!("{left} match; loosen the filters"))),
            _ if takes_fewer => Ok(()),
            _ => Err(Error::invalid(format!(
                "you asked for {asked}, and the filters leave {left}; ask for fewer, or loosen the filters"
            ))),
        }
    }
}
