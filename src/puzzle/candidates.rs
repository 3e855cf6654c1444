//! The hands that meet a filter's conditions on cards. They are numbered, so that any of billions can be picked
//! without listing them, and none is solved.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::filter::Filter;
use crate::error::Result;
use crate::game::{Catalog, Hand, MAX_CARDS, Rules};

/// As in Countdown, whose large tiles are 25, 50, 75 and 100.
const SMALLEST_LARGE_CARD: u16 = 25;

/// A hand and its target.
pub type Puzzle = (Hand, u32);

/// Seeds rest on how these hands are numbered.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    /// All of them, ascending, if the filter lists them or none can be dealt.
    pub listed: Option<Vec<Hand>>,
    /// Otherwise each has these cards,
    pub held: Vec<u16>,
    /// and a group of cards from each of these. The excluded hands are numbered too.
    pub catalogs: Vec<Catalog>,
    large: Option<usize>,
    excluded: FxHashSet<Hand>,
}

impl Candidates {
    pub fn new(rules: &Rules, filter: &Filter) -> Result<Self> {
        let (held, excluded) = (filter.held(rules)?, filter.exclude.iter().copied().collect());
        let mut candidates = Self { held, large: filter.large, excluded, ..Self::default() };
        match (&filter.only, candidates.catalogs_of_free_places(rules)) {
            (None, Some(catalogs)) => candidates.catalogs = catalogs,
            (only, _) => {
                let can_be_dealt = |hand: &Hand| hand.len() == rules.cards() && rules.deck().deals(hand) > 0;
                let hands = only.iter().flatten().copied().filter(|hand| can_be_dealt(hand) && candidates.admits(hand));
                candidates.listed = Some(hands.sorted_unstable().dedup().collect());
            }
        }
        Ok(candidates)
    }

    /// `None` if no hand can hold the cards that are asked for.
    fn catalogs_of_free_places(&self, rules: &Rules) -> Option<Vec<Catalog>> {
        let (deck, free_places) = (rules.deck().without(&self.held)?, rules.cards().checked_sub(self.held.len())?);
        let Some(large) = self.large else { return Some(vec![Catalog::of(deck, free_places)]) };
        let large_places = large.checked_sub(count_large(&self.held))?;
        let small_places = free_places.checked_sub(large_places)?;
        let (large_cards, small_cards): (Vec<u16>, Vec<u16>) =
            deck.pack().into_iter().partition(|&card| card >= SMALLEST_LARGE_CARD);
        let (large_deck, small_deck) = (deck.without(&small_cards)?, deck.without(&large_cards)?);
        Some(vec![Catalog::of(large_deck, large_places), Catalog::of(small_deck, small_places)])
    }

    /// Whether a hand that the rules can deal is one of them.
    pub fn admits(&self, hand: &Hand) -> bool {
        let copies = |cards: &[u16], card: u16| cards.iter().filter(|&&other| other == card).count();
        self.held.iter().all(|&card| copies(hand.cards(), card) >= copies(&self.held, card))
            && self.large.is_none_or(|large| large == count_large(hand.cards()))
            && self.listed.as_ref().is_none_or(|listed| listed.binary_search(hand).is_ok())
            && !self.excluded.contains(hand)
    }

    /// How many hands are numbered.
    pub fn count(&self) -> u128 {
        let combined = || self.catalogs.iter().map(Catalog::count).product();
        self.listed.as_ref().map_or_else(combined, |hands| hands.len() as u128)
    }

    /// How many puzzles they make with these targets.
    pub fn puzzle_count(&self, targets: &RangeInclusive<u32>) -> u128 {
        self.count() * width(targets)
    }

    /// The puzzle of a number below that count.
    pub fn puzzle(&self, number: u128, targets: &RangeInclusive<u32>) -> Puzzle {
        (self.hand(number / width(targets)), targets.start() + (number % width(targets)) as u32)
    }

    /// All of them, in order. The caller has seen that they are few enough.
    pub fn ascending(&self) -> Vec<Hand> {
        (0..self.count()).map(|number| self.hand(number)).filter(|hand| self.admits(hand)).sorted_unstable().collect()
    }

    fn hand(&self, mut number: u128) -> Hand {
        if let Some(hands) = &self.listed {
            return hands[number as usize];
        }
        let mut cards = ArrayVec::<u16, MAX_CARDS>::from_iter(self.held.iter().copied());
        for catalog in &self.catalogs {
            cards.extend(catalog.at(number % catalog.count()).cards().iter().copied());
            number /= catalog.count();
        }
        cards.sort_unstable();
        Hand::from_ascending(cards.into_iter())
    }
}

fn count_large(cards: &[u16]) -> usize {
    cards.iter().filter(|&&card| card >= SMALLEST_LARGE_CARD).count()
}

fn width(targets: &RangeInclusive<u32>) -> u128 {
    (targets.end() - targets.start() + 1).into()
}
