use super::SOLVABLE;
use super::draw::patience;
use super::faces::{Face, lay_out};
use super::luck::Luck;
use super::source::{Judge, Source};
use crate::error::{Error, Result};
use crate::game::{Catalog, Hand};
use crate::parallel::Progress;
use crate::rating::Record;
use crate::solve::Solver;
use crate::text::grouped;

/// Hands as a shuffled deck gives them: 1 2 3 4 comes 256 times as often as 1 1 1 1, and some have
/// no solution unless the filter says otherwise. [`Dealer::shoe`](crate::Dealer::shoe) makes one.
#[derive(Clone, Debug)]
pub struct Shoe {
    source: Source,
    seed: u64,
    luck: Luck,
    /// Each hand that matches, with its deals and those of all before it. Empty if there are too many to go through.
    hands: Vec<(Hand, u64)>,
}

impl Shoe {
    pub(super) fn new(source: Source, seed: u64, progress: &dyn Progress) -> Result<Self> {
        let (Source { rules, filter, .. }, mut hands, mut deals) = (&source, Vec::new(), 0);
        let mut add = |hand: Hand| {
            deals += rules.deck().deals(&hand);
            hands.push((hand, deals));
        };
        if source.can_scan() {
            if filter.solvable.is_none() && filter.needs_fractions.is_none() && !filter.needs_ratings() {
                Catalog::new(rules).hands_from(0).filter(|hand| filter.admits(hand)).for_each(add);
            } else {
                source.scan(progress, |hand, kind| {
                    if kind == SOLVABLE || filter.passes_unsolvable() {
                        add(hand);
                    }
                })?;
            }
            if hands.is_empty() {
                return Err(Error::invalid("0 hands match; loosen the filters"));
            }
        }
        Ok(Self { source, seed, luck: Luck::new(seed), hands })
    }

    /// The seed that gives these hands.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The next hand, and its cards as they lie on the table.
    ///
    /// # Errors
    /// If the hands that match are too rare to find, or the database is damaged.
    pub fn draw(&mut self) -> Result<(Record, Vec<Face>)> {
        let hand = match self.hands.last() {
            Some(&(_, deals)) => {
                let deal = self.luck.below(deals);
                self.hands[self.hands.partition_point(|&(_, so_far)| so_far <= deal)].0
            }
            None => self.draw_from_the_pack()?,
        };
        let rules = &self.source.rules;
        Ok((self.source.record((hand, rules.target()))?, lay_out(&hand, rules, &mut self.luck)))
    }

    fn draw_from_the_pack(&mut self) -> Result<Hand> {
        let (Source { rules, filter, .. }, tries) = (&self.source, patience(&self.source));
        let mut pack = rules.deck().pack();
        for _ in 0..tries {
            for top in 0..rules.cards() {
                let other = top + self.luck.below((pack.len() - top) as u64) as usize;
                pack.swap(top, other);
            }
            let hand = Hand::new(&pack[..rules.cards()])?;
            let kind = Judge::new(filter, Solver::new(rules)).kind(&hand);
            if kind.is_some_and(|kind| kind == SOLVABLE || filter.passes_unsolvable()) {
                return Ok(hand);
            }
        }
        let tries = grouped(tries);
        Err(Error::invalid(format!(
            "the hands that match are too rare to find: none came in {tries} deals; loosen the filters"
        )))
    }
}
