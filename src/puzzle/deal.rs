use super::pool::Pool;
use super::random::Random;
use super::rank::Ranker;
use super::{Order, Puzzle, worksheet};
use crate::error::{Error, Result};
use crate::game::Hand;
use crate::lang::Lang;
use crate::parallel::{Progress, check_not_stopped, for_each_chunk};
use crate::rating::Record;
use crate::solve::RecordView;

/// The puzzles that a [`Dealer`](crate::Dealer) drew. Their solutions are found only when asked for.
pub struct Deal<'a> {
    pub(super) pool: Pool,
    pub(super) seed: u64,
    /// What is left of the seed's stream, which lays the cards out on a worksheet.
    pub(super) random: Random,
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) sheet_len: usize,
    pub(super) presentation: Presentation,
    pub(super) progress: &'a dyn Progress,
}

/// A dealer's choices of how to set the puzzles out.
#[derive(Clone, Debug, Default)]
pub struct Presentation {
    pub order: Option<Order>,
    pub repeats: bool,
    pub shuffles_cards: bool,
    pub title: Option<String>,
}

impl Deal<'_> {
    /// The seed that gives this deal.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each hand and its target, one sheet after another.
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = (Hand, u32)> {
        self.puzzles.iter().copied()
    }

    /// The cards of each puzzle as they are shown: ascending, unless they were [shuffled](crate::Dealer::shuffle).
    pub fn cards(&self) -> impl ExactSizeIterator<Item = Vec<u16>> {
        (0..self.puzzles.len()).map(|place| self.cards_at(place))
    }

    /// The record of each puzzle.
    ///
    /// # Errors
    /// If the database is damaged, or the work is stopped.
    pub fn records(&self) -> Result<Vec<Record>> {
        self.map_puzzles(|puzzle| self.pool.record(puzzle))
    }

    /// Turns each record into something on all cores, and gives those to `sink` in order, holding few at a time.
    ///
    /// A record's hand is always ascending. To print a deal, use [`for_each_view`](Self::for_each_view).
    ///
    /// # Errors
    /// As [`records`](Self::records), or the sink's own.
    pub fn for_each<T: Send, E: From<Error>>(
        &self,
        convert: impl Fn(Record) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_place(|place| self.pool.record(self.puzzles[place]).map(&convert), sink)
    }

    /// As [`for_each`](Self::for_each), with views that give each puzzle's [cards](Self::cards) as they are shown.
    ///
    /// # Errors
    /// As [`for_each`](Self::for_each).
    pub fn for_each_view<T: Send, E: From<Error>>(
        &self,
        convert: impl Fn(RecordView) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let view_at = |place: usize| -> Result<RecordView> {
            let view = RecordView::new(self.pool.record(self.puzzles[place])?);
            Ok(if self.presentation.shuffles_cards {
                RecordView { shuffled: Some(self.cards_at(place)), ..view }
            } else {
                view
            })
        };
        self.for_each_place(|place| view_at(place).map(&convert), sink)
    }

    /// A web page to print on A4 or Letter: each sheet, and then the answer keys.
    ///
    /// # Errors
    /// As [`records`](Self::records), or if there are more than 100,000 puzzles, or a sheet would have one twice.
    /// [`Dealer::deal_sheets`](crate::Dealer::deal_sheets) refuses those two sooner.
    pub fn worksheet(&self, lang: Lang) -> Result<String> {
        worksheet::document(self, lang)
    }

    fn cards_at(&self, place: usize) -> Vec<u16> {
        let mut cards = self.puzzles[place].0.cards().to_vec();
        if self.presentation.shuffles_cards {
            // Each puzzle has a stream of its own, so the threads can take them in any order.
            Random::on_stream(self.seed, place as u64 + 1).shuffle(&mut cards);
        }
        cards
    }

    /// Sorts each sheet.
    pub(super) fn sort(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Hand => self.sort_by(vec![(); self.puzzles.len()]),
            Order::Solutions => self.sort_by(self.map_puzzles(|puzzle| Ok(self.pool.record(puzzle)?.solutions.len()))?),
            Order::Difficulty => {
                let ranker = Ranker::new(&self.pool.rules, self.pool.database.as_ref());
                let keys = self.map_puzzles(|puzzle| {
                    let rank = ranker.rough_rank(puzzle)?.map(|rank| ranker.complete(rank)).transpose()?;
                    // Unsolvable puzzles have no rank, and come last.
                    Ok((rank.is_none(), rank))
                })?;
                drop(ranker);
                self.sort_by(keys);
            }
        }
        Ok(())
    }

    /// Sorts each sheet by a key for each puzzle, and by hand among equals.
    fn sort_by<K: Ord>(&mut self, keys: Vec<K>) {
        let mut keyed: Vec<(K, Puzzle)> = keys.into_iter().zip(self.puzzles.drain(..)).collect();
        for sheet in keyed.chunks_mut(self.sheet_len) {
            sheet.sort_unstable();
        }
        self.puzzles.extend(keyed.into_iter().map(|(_, puzzle)| puzzle));
    }

    /// The result of `work` for each puzzle, found on all cores.
    pub(super) fn map_puzzles<T: Send>(&self, work: impl Fn(Puzzle) -> Result<T> + Sync) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(self.puzzles.len());
        let keep = |result: T| -> Result<()> {
            results.push(result);
            Ok(())
        };
        self.for_each_place(|place| work(self.puzzles[place]), keep)?;
        Ok(results)
    }

    fn for_each_place<T: Send, E: From<Error>>(
        &self,
        work: impl Fn(usize) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let work_unless_stopped = |place: u64| check_not_stopped(self.progress).and_then(|()| work(place as usize));
        for_each_chunk(
            self.puzzles.len() as u64,
            // Rated records are slow and large, so their chunks are as short as those of larger hands.
            self.pool.rules.cards() + 1,
            self.progress,
            |places| places.map(work_unless_stopped).collect::<Result<Vec<T>>>(),
            |results| results?.into_iter().try_for_each(&mut sink),
        )
    }
}
