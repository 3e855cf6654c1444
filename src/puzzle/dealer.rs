use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use super::deal::Presentation;
use super::limits::MAX_DEALT;
use super::lots::draw_lots;
use super::pool::Pool;
use super::random::Random;
use super::repeat::in_rounds;
use super::solvability::{BySolvability, Solvability};
use super::tries::Tries;
use super::{Deal, Filter, Order, Puzzle, Shoe, worksheet};
use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::{Rules, Solutions};
use crate::parallel::Progress;
use crate::text::{counted, grouped};

/// One page of a worksheet.
const USUAL_COUNT: usize = 12;
/// A seed that the dealer chooses is below this, so that it is short enough to type.
const CHOSEN_SEEDS: u64 = 1_000_000_000;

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
    rules: Rules,
    /// The one that the caller gave, whose records no fresh ones may stand in for.
    database: Option<Database>,
    solutions: Option<Solutions>,
    filter: Filter,
    targets: Option<RangeInclusive<u32>>,
    seed: Option<u64>,
    count: Option<usize>,
    sheets: usize,
    unsolvable_share: f64,
    presentation: Presentation,
    progress: &'a dyn Progress,
}

impl<'a> Dealer<'a> {
    /// A dealer that needs no table, however many hands the rules have.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            database: None,
            solutions: None,
            filter: Filter::new(),
            targets: None,
            seed: None,
            count: None,
            sheets: 1,
            unsolvable_share: 0.0,
            presentation: Presentation::default(),
            progress: &(),
        }
    }

    /// A dealer of this database's records. It refuses to deal with [`targets`](Self::targets), or with other
    /// [`solutions`](Self::solutions) than the database holds.
    pub fn from_database(database: &Database) -> Self {
        Self { database: Some(database.clone()), ..Self::new(database.rules()) }
    }

    /// The rules that it deals by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many solutions its records have. Without this it [chooses](Solutions::choose): all of them if the filter
    /// or the order needs ratings, and else the usual number.
    pub fn solutions(self, solutions: Solutions) -> Self {
        Self { solutions: Some(solutions), ..self }
    }

    /// Which hands it may deal.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Without a seed it chooses one, which the [`Deal`] or the [`Shoe`] tells.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// How many puzzles a deal, or each of its sheets, has. The default is 12, or all that match if fewer.
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Deals this many sheets, with no hand twice unless it may [`repeat`](Self::repeat). Each has the count, the
    /// unsolvable share and the order.
    pub fn sheets(self, sheets: usize) -> Self {
        Self { sheets, ..self }
    }

    /// Gives each puzzle of a deal or a shoe its own target, in place of that of the rules.
    pub fn targets(self, targets: RangeInclusive<u32>) -> Self {
        Self { targets: Some(targets), ..self }
    }

    /// This share of a deal, rounded, has no solution. Of the filter, only the conditions on cards apply to those.
    pub fn unsolvable_share(self, unsolvable_share: f64) -> Self {
        Self { unsolvable_share, ..self }
    }

    /// Sorts a deal, which is otherwise in random order.
    pub fn sort(mut self, order: Order) -> Self {
        self.presentation.order = Some(order);
        self
    }

    /// Whether a deal may have more puzzles than match. None comes again until all have come, and none comes twice on
    /// a worksheet.
    pub fn repeat(mut self, repeat: bool) -> Self {
        self.presentation.repeats = repeat;
        self
    }

    /// Whether each hand's cards are shown in a random order, which the seed repeats. The puzzles stay the same.
    ///
    /// A [`Hand`](crate::Hand) is always ascending, so the order is in [`Deal::cards`] and [`Deal::for_each_view`].
    pub fn shuffle(mut self, shuffle: bool) -> Self {
        self.presentation.shuffles_cards = shuffle;
        self
    }

    /// The heading of a worksheet, as plain text of up to 80 characters. A blank one leaves the usual heading.
    pub fn title(mut self, title: &str) -> Self {
        self.presentation.title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        self
    }

    /// What follows the work, and may stop it.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Draws puzzles. Each one that matches has the same chance.
    ///
    /// # Errors
    /// If too few match or they are too rare to find, the choices contradict each other, or it is stopped.
    pub fn deal(&self) -> Result<Deal<'a>> {
        self.deal_for(self.sheets > 1)
    }

    /// The same puzzles as [`deal`](Self::deal), for a [worksheet](Deal::worksheet).
    ///
    /// # Errors
    /// Also, before any dealing, if worksheets can't hold so many puzzles or so long a title.
    pub fn deal_sheets(&self) -> Result<Deal<'a>> {
        worksheet::check(self.count.unwrap_or(USUAL_COUNT).saturating_mul(self.sheets), &self.presentation)?;
        self.deal_for(true)
    }

    /// An endless supply of puzzles for a game, by the filter, the targets and the seed alone.
    ///
    /// # Errors
    /// If no hand matches, or it is stopped.
    pub fn shoe(&self) -> Result<Shoe> {
        let mut pool = self.checked_pool(Order::Hand)?;
        pool.find_band(self.progress)?;
        Shoe::new(pool, self.chosen_seed(), self.progress)
    }

    /// With `is_for_sheets`, repeats can't make up the count of a sheet.
    fn deal_for(&self, is_for_sheets: bool) -> Result<Deal<'a>> {
        let mut pool = self.checked_pool(self.presentation.order.unwrap_or_default())?;
        let mut on_a_sheet = self.counts_on_a_sheet()?;
        let wanted = on_a_sheet.map(|count| count.saturating_mul(self.sheets));
        if wanted.total() > MAX_DEALT && (self.presentation.repeats || !pool.can_scan()) {
            let limit = grouped(MAX_DEALT);
            return Err(Error::invalid(format!("that is past the limit of {limit} puzzles in a deal; ask for fewer")));
        }
        pool.find_band(self.progress)?;

        let seed = self.chosen_seed();
        let mut random = Random::new(seed);
        let mut found = self.draw(&pool, wanted, &mut random)?;
        if self.count.is_none() && wanted.unsolvable == 0 && (self.sheets == 1 || self.presentation.repeats) {
            on_a_sheet.solvable = found.solvable.len().clamp(1, USUAL_COUNT);
        }
        for solvability in Solvability::BOTH {
            let (puzzles, sheet_len) = (std::mem::take(&mut found[solvability]), on_a_sheet[solvability]);
            self.check_enough(solvability, puzzles.len(), sheet_len, is_for_sheets)?;
            found[solvability] = in_rounds(puzzles, sheet_len * self.sheets, sheet_len, &mut random);
        }

        let puzzles = mix_sheets(found, on_a_sheet, &mut random);
        let (sheet_len, presentation) = (on_a_sheet.total(), self.presentation.clone());
        let mut deal = Deal { pool, seed, random, puzzles, sheet_len, presentation, progress: self.progress };
        if let Some(order) = self.presentation.order {
            deal.sort(order)?;
        }
        Ok(deal)
    }

    fn draw(
        &self,
        pool: &Pool,
        wanted: BySolvability<usize>,
        random: &mut Random,
    ) -> Result<BySolvability<Vec<Puzzle>>> {
        if pool.can_scan() {
            return draw_lots(pool, wanted, random, self.progress);
        }
        let used_hands = (self.sheets > 1 && !self.presentation.repeats).then(HashSet::new);
        Tries { pool, takes_all: self.presentation.repeats, used_hands, progress: self.progress }.draw(wanted, random)
    }

    fn chosen_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % CHOSEN_SEEDS)
    }

    /// What may be dealt and then put in this order. Its band is still to be found.
    fn checked_pool(&self, order: Order) -> Result<Pool> {
        let Self { rules, filter, .. } = self;
        let stored = self.database.as_ref().map(Database::solutions);
        if stored.is_some() && self.targets.is_some() {
            return Err(Error::invalid("a database holds one target; for a range of targets, deal from rules instead"));
        }
        if stored.zip(self.solutions).is_some_and(|(stored, chosen)| stored != chosen) {
            return Err(Error::invalid("a database has its own solutions; for others, deal from rules instead"));
        }
        let needs_ratings = filter.needs_ratings() || order.needs_ratings();
        let solutions = Solutions::choose(self.solutions.or(stored), needs_ratings, rules, rules.cards())?;
        if let Some(targets) = &self.targets {
            if targets.is_empty() {
                return Err(Error::invalid("the targets must be a rising range, such as 1 to 100"));
            }
            rules.with_target(*targets.end())?;
        }

        let is_classic = *rules == Rules::default() && solutions == Solutions::All && self.targets.is_none();
        let database = self.database.clone().or_else(|| is_classic.then(Database::classic));
        let (own_targets, filter) = (self.targets.clone(), filter.clone());
        let pool = Pool { rules: rules.clone(), own_targets, solutions, filter, band: None, database };
        pool.filter.check(rules, solutions, &pool.targets())?;
        order.check(solutions)?;
        Ok(pool)
    }

    fn counts_on_a_sheet(&self) -> Result<BySolvability<usize>> {
        let (count, share) = (self.count.unwrap_or(USUAL_COUNT), self.unsolvable_share);
        if count == 0 || self.sheets == 0 {
            return Err(Error::invalid("a deal can't be empty; ask for at least 1 puzzle and 1 sheet"));
        }
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::invalid("the unsolvable share must be from 0 to 1, such as 0.25"));
        }
        if self.filter.solvable == Some(false) && share < 1.0 {
            let message = "a deal of unsolvable hands alone needs an unsolvable share of 1; \
                set that, or for a mix leave the filter out";
            return Err(Error::invalid(message).with_choice("unsolvable_share", 1));
        }
        if self.filter.solvable == Some(true) && share > 0.0 {
            return Err(Error::invalid(
                "solvable hands alone can't have an unsolvable share; ask for one or the other",
            ));
        }
        let unsolvable = ((count as f64 * share).round() as usize).min(count);
        Ok(BySolvability { solvable: count - unsolvable, unsolvable })
    }

    /// Refuses a deal for which too few puzzles were `found` to put `sheet_len` of them on each sheet.
    fn check_enough(
        &self,
        solvability: Solvability,
        found: usize,
        sheet_len: usize,
        is_for_sheets: bool,
    ) -> Result<()> {
        let wanted = sheet_len.saturating_mul(self.sheets);
        let needed = match (self.presentation.repeats, is_for_sheets) {
            (false, _) => wanted,
            (true, true) => sheet_len,
            (true, false) => wanted.min(1),
        };
        if found >= needed {
            return Ok(());
        }
        let adjective = solvability.adjective();
        let asked = counted(needed, &format!("{adjective} puzzle"));
        let left = counted(found, &format!("{adjective} {}", if self.targets.is_some() { "puzzle" } else { "hand" }));
        Err(self.filter.too_few(&if found == 0 {
            format!("{left} match;")
        } else if self.presentation.repeats {
            format!("a sheet has {asked} and none twice, and the filters leave {left}; put fewer on a sheet, or")
        } else if found >= sheet_len {
            format!("you asked for {asked}, and the filters leave {left}; ask for fewer, let them repeat, or")
        } else {
            format!("you asked for {asked}, and the filters leave {left}; ask for fewer, or")
        }))
    }
}

/// Gives each sheet its share of both kinds, in random order.
fn mix_sheets(found: BySolvability<Vec<Puzzle>>, on_a_sheet: BySolvability<usize>, random: &mut Random) -> Vec<Puzzle> {
    if found.unsolvable.is_empty() {
        return found.solvable;
    }
    let (mut solvable, mut puzzles) = (found.solvable.into_iter(), Vec::new());
    for unsolvable in found.unsolvable.chunks(on_a_sheet.unsolvable) {
        let start = puzzles.len();
        puzzles.extend(solvable.by_ref().take(on_a_sheet.solvable));
        puzzles.extend(unsolvable);
        random.shuffle(&mut puzzles[start..]);
    }
    puzzles
}
