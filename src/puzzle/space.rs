//! Puzzles by number, so that any of billions can be picked without listing them.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::filter::{SMALLEST_LARGE_CARD, count_large};
use super::{Filter, Puzzle};
use crate::game::{Catalog, Hand, MAX_CARDS, Rules};

/// Some hands, each with every target of a range. Seeds rest on how these puzzles are numbered.
pub struct Space {
    hands: Hands,
    first_target: u32,
    target_count: u128,
}

enum Hands {
    Listed(Vec<Hand>),
    /// Every hand that has the `held` cards, and a group of cards from each catalog.
    Combined {
        held: Vec<u16>,
        catalogs: Vec<Catalog>,
    },
}

impl Space {
    /// The puzzles that the filter may admit. It leaves out as many as it can of those that the filter would turn
    /// away for their cards, so that no tries are spent on them.
    pub fn new(rules: &Rules, filter: &Filter, targets: &RangeInclusive<u32>) -> Self {
        let hands = match listed_hands(rules, filter) {
            Some(hands) => Hands::Listed(hands),
            None => combined_hands(rules, filter).unwrap_or(Hands::Listed(Vec::new())),
        };
        Self { hands, first_target: *targets.start(), target_count: (targets.end() - targets.start() + 1).into() }
    }

    pub fn len(&self) -> u128 {
        let hand_count = match &self.hands {
            Hands::Listed(hands) => hands.len() as u128,
            Hands::Combined { catalogs, .. } => catalogs.iter().map(Catalog::count).product(),
        };
        hand_count * self.target_count
    }

    /// The puzzle of a number below the length.
    pub fn puzzle(&self, number: u128) -> Puzzle {
        (self.hand(number / self.target_count), self.first_target + (number % self.target_count) as u32)
    }

    fn hand(&self, mut number: u128) -> Hand {
        match &self.hands {
            Hands::Listed(hands) => hands[number as usize],
            Hands::Combined { held, catalogs } => {
                let mut cards = ArrayVec::<u16, MAX_CARDS>::from_iter(held.iter().copied());
                for catalog in catalogs {
                    cards.extend(catalog.at(number % catalog.count()).cards().iter().copied());
                    number /= catalog.count();
                }
                cards.sort_unstable();
                Hand::from_ascending(cards.into_iter())
            }
        }
    }
}

/// If the filter allows only some listed hands, those of them that it admits and the rules can deal, ascending.
pub fn listed_hands(rules: &Rules, filter: &Filter) -> Option<Vec<Hand>> {
    let can_be_dealt = |hand: &Hand| hand.len() == rules.cards() && rules.deck().deals(hand) > 0;
    Some(filter.only.as_ref()?.iter().copied().filter(|hand| can_be_dealt(hand) && filter.admits(hand)).collect())
}

/// `None` if no hand can hold the cards that the filter asks for.
fn combined_hands(rules: &Rules, filter: &Filter) -> Option<Hands> {
    let held = filter.with.clone();
    let (deck, free_places) = (rules.deck().without(&held)?, rules.cards().checked_sub(held.len())?);
    let Some(large) = filter.large else {
        return Some(Hands::Combined { held, catalogs: vec![Catalog::of(deck, free_places)] });
    };
    let large_places = large.checked_sub(count_large(&held))?;
    let small_places = free_places.checked_sub(large_places)?;
    let (large_cards, small_cards): (Vec<u16>, Vec<u16>) =
        deck.pack().into_iter().partition(|&card| card >= SMALLEST_LARGE_CARD);
    let catalogs = [(deck.without(&small_cards)?, large_places), (deck.without(&large_cards)?, small_places)];
    Some(Hands::Combined {
        held,
        catalogs: catalogs.into_iter().map(|(deck, size)| Catalog::of(deck, size)).collect_vec(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Preset;

    #[test]
    fn it_numbers_each_admitted_puzzle_once() {
        let rules = crate::Setup { cards: Some(4), ..Rules::builder(Preset::Countdown) }.target(1).build().unwrap();
        for large in 0..=4 {
            for held in [&[][..], &[25], &[3, 3], &[50, 7], &[50, 50]] {
                let mut filter = Filter::new().large(large);
                filter.with = held.to_vec();
                let space = Space::new(&rules, &filter, &(8..=9));
                let catalog = Catalog::new(&rules);
                let expected = catalog.hands_from(0).filter(|hand| filter.admits(hand)).cartesian_product(8..=9);
                assert!((0..space.len()).map(|number| space.puzzle(number)).sorted().eq(expected), "{filter:?}");
            }
        }
    }
}
