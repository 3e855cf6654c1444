//! A dealer, its choices, and the deal that it makes.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Deserialize;

use super::candidates::Puzzle;
use super::draw::{Quota, Search, in_rounds};
use super::filter::Filter;
use super::pool::{Pool, Source};
use super::random::{Random, Seed};
use super::rank::{Order, Rank};
use crate::database::Database;
use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Hand, Rules, Targets};
use crate::parallel::{Progress, for_each_on_all_cores, map_on_all_cores, push_to};
use crate::rating::Record;
use crate::solve::RecordView;
use crate::text::{grouped, say};

/// One page of a worksheet.
pub const USUAL_COUNT: usize = 12;
/// The most puzzles in a deal. They are held in memory, at 24 bytes each.
const MAX_DEALT: usize = 20_000_000;

/// How puzzles are drawn and set out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Draw {
    /// How many puzzles, or how many on each sheet. The default is 12, or all that match if fewer
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub count: Option<usize>,
    /// A number, or a sheet's such as 944362-2, that gives the same puzzles on every machine. By default one is chosen
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub seed: Option<Seed>,
    /// This share of the puzzles, 0 to 1, has no solution. Of the filters, only those on cards apply to them
    #[cfg_attr(feature = "cli", arg(long, value_name = "F", default_value = "0", allow_negative_numbers = true))]
    pub unsolvable_share: f64,
    /// Order what was drawn, or each sheet. By default it is in random order
    #[cfg_attr(feature = "cli", arg(long))]
    pub sort: Option<Order>,
    /// Allow more puzzles than match. None comes again until all have come, and none twice on a sheet
    #[cfg_attr(feature = "cli", arg(long))]
    pub repeat: bool,
    /// Give each hand's cards in a random order. The puzzles stay those of the seed
    #[cfg_attr(feature = "cli", arg(long))]
    pub shuffle: bool,
}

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
    /// Where the hands come from.
    pub source: Source<'a>,
    /// Which of them it may deal.
    pub filter: Filter,
    /// How many it deals, and how.
    pub draw: Draw,
}

impl<'a> Dealer<'a> {
    /// A dealer that needs no table, however many hands the rules have.
    pub fn new(rules: &Rules) -> Self {
        Self { source: rules.into(), filter: Filter::new(), draw: Draw::default() }
    }

    /// A dealer of this database's records. It deals what the database's rules deal.
    pub fn from_database(database: &Database) -> Self {
        Self { source: database.into(), ..Self::new(database.rules()) }
    }

    /// Gives each puzzle its own target, in place of that of the rules.
    pub fn targets(self, targets: RangeInclusive<u32>) -> Self {
        Self { source: Source { targets: Targets::Range(targets), ..self.source }, ..self }
    }

    /// Sets the filter.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets the count.
    pub fn count(self, count: usize) -> Self {
        Self { draw: Draw { count: Some(count), ..self.draw }, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { draw: Draw { seed: Some(seed.into()), ..self.draw }, ..self }
    }

    /// Draws puzzles. Each one that matches has the same chance. The number of a sheet gives that sheet's puzzles.
    ///
    /// # Errors
    /// If too few match or they are too rare to find, the choices contradict each other, or it is stopped.
    pub fn deal(&self) -> Result<Deal<'a>> {
        let mut deal = self.deal_onto(self.draw.seed.and_then(Seed::fewest_sheets))?;
        if let Some(sheet) = self.draw.seed.and_then(|seed| seed.sheet) {
            deal.puzzles = deal.puzzles[(sheet.get() - 1) * deal.sheet_len..][..deal.sheet_len].to_vec();
        }
        Ok(deal)
    }

    /// Deals so many sheets, or with `None` puzzles that are not to be printed.
    pub(super) fn deal_onto(&self, printed_sheets: Option<usize>) -> Result<Deal<'a>> {
        let (Self { source, filter, draw }, sheets) = (self, printed_sheets.unwrap_or(1));
        let mut on_a_sheet = self.counts_on_a_sheet(sheets)?;
        let pool = Pool::new(source, filter, draw.sort.unwrap_or_default())?;
        let seed = Seed::or_chosen(draw.seed);
        let mut random = Random::new(seed);

        let mut quotas = [Quota::new(true, on_a_sheet[0] * sheets), Quota::new(false, on_a_sheet[1] * sheets)];
        let used_hands = (sheets > 1 && !draw.repeat).then(HashSet::new);
        let search = Search { matcher: pool.matcher(), takes_all: draw.repeat, used_hands, progress: source.progress };
        search.fill(&mut quotas, &mut random)?;
        if draw.count.is_none() && on_a_sheet[1] == 0 && (sheets == 1 || draw.repeat) {
            on_a_sheet[0] = quotas[0].found.len().clamp(1, USUAL_COUNT);
        }
        for (quota, sheet_len) in quotas.iter_mut().zip(on_a_sheet) {
            self.check_enough(quota, sheet_len, printed_sheets)?;
            quota.found = in_rounds(std::mem::take(&mut quota.found), sheet_len * sheets, sheet_len, &mut random);
        }

        let mut puzzles = mix_sheets(quotas.map(|quota| quota.found), on_a_sheet, &mut random);
        let sheet_len = on_a_sheet.iter().sum();
        if let Some(order) = draw.sort {
            let records = pool.records();
            let rank = |&puzzle: &Puzzle| records.rank(puzzle, order);
            let mut ranks = map_on_all_cores(&puzzles, pool.rules.cards(), source.progress, rank)?;
            ranks.chunks_mut(sheet_len).for_each(|sheet| sheet.sort_unstable_by(Rank::compare));
            puzzles = ranks.into_iter().map(|rank| rank.puzzle).collect();
        }
        let (warning, progress) = (self.left_out(&puzzles), source.progress);
        Ok(Deal { seed, puzzles, warning, pool, random, sheet_len, shuffles: draw.shuffle, progress })
    }

    /// How many solvable puzzles a sheet has, and how many unsolvable ones.
    fn counts_on_a_sheet(&self, sheets: usize) -> Result<[usize; 2]> {
        let (count, share) = (self.draw.count.unwrap_or(USUAL_COUNT), self.draw.unsolvable_share);
        if count == 0 || sheets == 0 {
            refuse!("a deal can't be empty; ask for at least 1 puzzle and 1 sheet", "题数和份数都至少是 1");
        }
        if count.saturating_mul(sheets) > MAX_DEALT {
            let limit = grouped(MAX_DEALT);
            refuse!("that is past the limit of {limit} puzzles in a deal; ask for fewer");
        }
        if !(0.0..=1.0).contains(&share) {
            refuse!("the unsolvable share must be from 0 to 1, such as 0.25");
        }
        if self.filter.solvable == Some(false) && share < 1.0 {
            let error = invalid!(
                "a deal of unsolvable hands alone needs an unsolvable share of 1; \
                list them, or for a mix leave the filter out, or set that share"
            );
            return Err(error.with_choice("unsolvable_share", 1));
        }
        if self.filter.solvable == Some(true) && share > 0.0 {
            refuse!("solvable hands alone can't have an unsolvable share; ask for one of the two");
        }
        let unsolvable = (count as f64 * share).round() as usize;
        Ok([count - unsolvable, unsolvable])
    }

    /// Refuses a deal for which too few puzzles were found to put `sheet_len` of them on each sheet.
    fn check_enough(&self, quota: &Quota, sheet_len: usize, printed_sheets: Option<usize>) -> Result<()> {
        let needed = match (self.draw.repeat, printed_sheets) {
            (false, sheets) => sheet_len * sheets.unwrap_or(1),
            (true, Some(_)) => sheet_len,
            (true, None) => sheet_len.min(1),
        };
        let found = quota.found.len();
        if found >= needed {
            return Ok(());
        }
        let noun = if matches!(self.source.targets, Targets::One(_)) { "hand" } else { "puzzle" };
        Err(self.filter.too_few(|lang| {
            let (asked, left) = (quota.so_many(needed, "puzzle", lang), quota.so_many(found, noun, lang));
            let repeat = say!(lang, ", let them repeat", "、允许重复");
            let repeat = if !self.draw.repeat && found >= sheet_len { repeat.as_str() } else { "" };
            match (found, self.draw.repeat) {
                (0, _) => say!(lang, "{left} match;", "符合条件的只有 {left}；请"),
                (_, true) => say!(
                    lang,
                    "a sheet has {asked} and none twice, and the filters leave {left}; put fewer on a sheet, or",
                    "每份需要 {asked}且不重复，但符合条件的只有 {left}；请减少每份的题数，或"
                ),
                (_, false) => say!(
                    lang,
                    "you asked for {asked}, and the filters leave {left}; ask for fewer{repeat}, or",
                    "需要 {asked}，但符合条件的只有 {left}；请减少题数{repeat}，或"
                ),
            }
        }))
    }

    /// A teacher who gives a list and no count may expect to get every hand of it.
    fn left_out(&self, puzzles: &[Puzzle]) -> Option<String> {
        let listed = self.filter.only.as_ref().filter(|_| self.draw.count.is_none())?.iter().unique().count();
        let dealt = puzzles.iter().map(|(hand, _)| hand).unique().count();
        (dealt < listed).then(|| {
            format!(
                "this deal has {dealt} of the {listed} hands of `only`, since a hand is left out if it fails a filter, \
                 has no solution or is past the count; to print them all, give them as your own list of puzzles"
            )
        })
    }
}

/// Gives each sheet its share of the solvable and the unsolvable puzzles, in random order.
fn mix_sheets([solvable, unsolvable]: [Vec<Puzzle>; 2], on_a_sheet: [usize; 2], random: &mut Random) -> Vec<Puzzle> {
    if unsolvable.is_empty() {
        return solvable;
    }
    let (mut solvable, mut puzzles) = (solvable.into_iter(), Vec::new());
    for unsolvable in unsolvable.chunks(on_a_sheet[1]) {
        let start = puzzles.len();
        puzzles.extend(solvable.by_ref().take(on_a_sheet[0]));
        puzzles.extend(unsolvable);
        random.shuffle(&mut puzzles[start..]);
    }
    puzzles
}

/// The puzzles that a [`Dealer`] drew. Their solutions are found only when asked for.
pub struct Deal<'a> {
    /// The seed that gives this deal.
    pub seed: u64,
    pub(super) puzzles: Vec<Puzzle>,
    /// Says so if it lacks hands of the filter's `only` that the caller may expect.
    pub warning: Option<String>,
    pub(super) pool: Pool,
    /// What is left of the seed's stream, which lays the cards out on a worksheet.
    pub(super) random: Random,
    pub(super) sheet_len: usize,
    shuffles: bool,
    progress: &'a dyn Progress,
}

impl Deal<'_> {
    /// Each puzzle's target, and its cards as they are shown: ascending, unless they are [shuffled](Draw::shuffle).
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = (Vec<u16>, u32)> {
        self.puzzles.iter().enumerate().map(|(place, (hand, target))| (self.shown(place, hand), *target))
    }

    /// The record of each puzzle.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.for_each(|view| view.record, push_to(&mut records)).map(|()| records)
    }

    /// Turns each record into something on all cores, and gives those to `sink` in order, holding few at a time.
    /// Its view has the cards as they are shown.
    pub fn for_each<T: Send, E: From<Error>>(
        &self,
        convert: impl Fn(RecordView) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let matcher = self.pool.matcher();
        let work = |place, &puzzle: &Puzzle| {
            let shuffled = self.shuffles.then(|| self.shown(place, &puzzle.0));
            Ok(convert(RecordView { shuffled, ..RecordView::new(matcher.record(puzzle, None)?) }))
        };
        for_each_on_all_cores(&self.puzzles, self.pool.rules.cards(), self.progress, work, sink)
    }

    fn shown(&self, place: usize, hand: &Hand) -> Vec<u16> {
        let mut cards = hand.cards().to_vec();
        if self.shuffles {
            // Each puzzle has a stream of its own, so the threads can take them in any order.
            Random::on_stream(self.seed, place as u64 + 1).shuffle(&mut cards);
        }
        cards
    }
}
