use super::luck::Luck;
use super::source::Source;
use super::{Order, Puzzle, worksheet};
use crate::error::{Error, Result};
use crate::game::Hand;
use crate::lang::Lang;
use crate::parallel::{Progress, for_each_chunk, go_on};
use crate::rating::Record;

/// The puzzles that a [`Dealer`](crate::Dealer) drew. Their solutions are found only when asked for.
pub struct Deal<'a> {
    pub(super) source: Source,
    pub(super) seed: u64,
    /// What is left of the seed's stream, which lays the cards out.
    pub(super) luck: Luck,
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) sheet_len: usize,
    pub(super) has_own_targets: bool,
    pub(super) progress: &'a dyn Progress,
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

    /// The record of each puzzle.
    ///
    /// # Errors
    /// If the database is damaged, or the work is stopped.
    pub fn records(&self) -> Result<Vec<Record>> {
        let mut records = Vec::with_capacity(self.puzzles.len());
        self.for_each(
            |record| record,
            |record| {
                records.push(record);
                Ok::<(), Error>(())
            },
        )?;
        Ok(records)
    }

    /// Turns each record into something on all cores, and gives those to `sink` in order, holding few at a time.
    ///
    /// # Errors
    /// As [`records`](Self::records), or the sink's own.
    pub fn for_each<T: Send, E: From<Error>>(
        &self,
        convert: impl Fn(Record) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let solve = |&puzzle: &Puzzle| go_on(self.progress).and_then(|()| self.source.record(puzzle)).map(&convert);
        for_each_chunk(
            self.puzzles.len() as u64,
            // Rated records are slow and large, so their chunks are as short as those of larger hands.
            self.source.rules.cards() + 1,
            self.progress,
            |places| {
                self.puzzles[places.start as usize..places.end as usize].iter().map(solve).collect::<Result<Vec<T>>>()
            },
            |results| results?.into_iter().try_for_each(&mut sink),
        )
    }

    /// A web page to print on A4 or Letter: each sheet, and then the answer keys.
    ///
    /// # Errors
    /// As [`records`](Self::records), or if there are more than 100,000 puzzles.
    pub fn worksheet(&self, lang: Lang) -> Result<String> {
        worksheet::document(self, lang)
    }

    pub(super) fn sort(&mut self, order: Order) -> Result<()> {
        let mut keys = Vec::new();
        if order != Order::Hand {
            self.for_each(
                |record| order.key(&record),
                |key| {
                    keys.push(key);
                    Ok::<(), Error>(())
                },
            )?;
        }
        let mut keys = keys.into_iter();
        for sheet in self.puzzles.chunks_mut(self.sheet_len) {
            let mut keyed = Vec::from_iter(sheet.iter().map(|&puzzle| (keys.next(), puzzle)));
            keyed.sort_unstable();
            sheet.iter_mut().zip(keyed).for_each(|(place, (_, puzzle))| *place = puzzle);
        }
        Ok(())
    }
}
