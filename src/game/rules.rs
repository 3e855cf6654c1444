//! The rules of a game, once they are checked. A [`Setup`](super::Setup) makes them.

use std::collections::BTreeMap;
use std::ops::Not;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::hand::{Hand, MAX_CARD, MAX_CARDS};
use super::op::{Op, Ops};
use crate::error::{Result, refuse};
use crate::text::grouped;

pub const MAX_TARGET: u32 = 1_000_000;

/// What is dealt and what counts as a solution. The default is the classic game.
///
/// ```
/// use make24::{Preset, Rules};
///
/// let rules = Rules::builder(Preset::Countdown).target(952).build()?;
/// assert!(rules.whole_steps());
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) target: u32,
    pub(super) cards: usize,
    pub(super) deck: Deck,
    pub(super) variant: Variant,
    pub(super) letters: Letters,
}

impl Rules {
    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The number of cards in a hand.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// The cards that hands are drawn from.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// What a solution may do.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The operators that a solution may use.
    pub fn ops(&self) -> Ops {
        self.variant.ops
    }

    /// Whether a solution may use this operator.
    pub fn allows(&self, op: Op) -> bool {
        self.ops().has(op)
    }

    /// Whether every step must give a whole number, 0 or more.
    pub fn whole_steps(&self) -> bool {
        self.variant.whole_steps
    }

    /// Whether a solution may leave cards unused.
    pub fn spare_cards(&self) -> bool {
        self.variant.spare_cards
    }

    /// The same rules with another target.
    ///
    /// # Errors
    /// If the target is above 1,000,000.
    pub fn with_target(&self, target: u32) -> Result<Self> {
        Ok(Self { target: checked_target(target)?, ..self.clone() })
    }

    /// The same rules with another variant.
    pub fn with_variant(&self, variant: Variant) -> Self {
        Self { variant, ..self.clone() }
    }

    /// A hand that these rules can deal, spread over the deck, to show what one looks like.
    pub fn example_hand(&self) -> Hand {
        let pack = self.deck.pack();
        Hand::from_ascending((0..self.cards).map(|i| pack[(2 * i + 1) * pack.len() / (2 * self.cards)]))
    }

    /// Each hand that these cards and so many jokers can be, in order. A joker is any card that the deck still has.
    ///
    /// # Errors
    /// If that makes no card or more than eight, or the deck has too few cards left.
    pub fn hands_with_jokers(&self, cards: &[u16], jokers: usize) -> Result<Vec<Hand>> {
        let copies = |cards: &[u16], card: u16| cards.iter().filter(|&&other| other == card).count();
        let hands = self.deck.cards().combinations_with_replacement(jokers).filter_map(|values| {
            let all = [cards, &values].concat();
            values.iter().all(|&value| copies(&all, value) <= self.deck.copies(value)).then(|| Hand::new(&all))
        });
        let hands: Vec<Hand> = hands.try_collect()?;
        if hands.is_empty() {
            let deck = &self.deck;
            refuse!("the deck {deck} has no card left for a joker; choose a larger deck");
        }
        Ok(hands)
    }

    /// Whether distinct solutions and ratings are defined for these operators.
    pub(crate) fn can_rate(&self) -> bool {
        self.ops().can_rate()
    }

    /// The most cards that can be searched with these operators. The general engine takes seconds for so many.
    pub(crate) fn max_cards(&self) -> usize {
        match (self.can_rate(), self.ops().grows_fast()) {
            (true, _) => MAX_CARDS,
            (false, false) => 7,
            (false, true) => 6,
        }
    }

    pub(crate) fn letters(&self) -> Letters {
        self.letters
    }

    pub(crate) fn with_whole_steps(&self) -> Self {
        self.with_variant(Variant { whole_steps: true, ..self.variant })
    }

    /// These rules less an operator. `None` if no other is left.
    pub(crate) fn without(&self, op: Op) -> Option<Self> {
        self.ops().without(op).map(|ops| self.with_variant(Variant { ops, ..self.variant }))
    }

    /// Whether a card is this target as it stands, and the others may be left.
    pub(crate) fn needs_no_step(&self, hand: &Hand, target: u32) -> bool {
        (hand.len() == 1 || self.spare_cards()) && hand.cards().iter().any(|&card| target == u32::from(card))
    }
}

pub fn checked_target(target: u32) -> Result<u32> {
    if target > MAX_TARGET {
        let limit = grouped(MAX_TARGET);
        refuse!("the target {target} is too large; choose one from 0 to {limit}");
    }
    Ok(target)
}

/// The rules that say what a solution may do. With a hand and a target they make a puzzle, so every result has them.
///
/// It serialises as the keys that differ from the classic game, which is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Variant {
    /// The operators.
    #[serde(skip_serializing_if = "Ops::is_classic")]
    pub ops: Ops,
    /// Every step must give a whole number, 0 or more.
    #[serde(skip_serializing_if = "Not::not")]
    pub whole_steps: bool,
    /// A solution may leave cards unused.
    #[serde(skip_serializing_if = "Not::not")]
    pub spare_cards: bool,
}

impl Variant {
    /// The names of its keys, and of its columns in a table.
    pub const COLUMNS: [&str; 3] = ["ops", "whole_steps", "spare_cards"];

    /// For each of the [`COLUMNS`](Self::COLUMNS), whether it differs from the classic game.
    pub fn differs(self) -> [bool; 3] {
        [!self.ops.is_classic(), self.whole_steps, self.spare_cards]
    }

    /// A cell for each of the [`COLUMNS`](Self::COLUMNS). A spreadsheet would run `+-`, so operators go by name.
    pub fn cells(self) -> [String; 3] {
        [self.ops.iter().map(Op::name).join(" "), self.whole_steps.to_string(), self.spare_cards.to_string()]
    }
}

/// What A, T, J, Q and K count. It serialises as an object with those keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<char, u16>", try_from = "BTreeMap<char, u16>")]
pub struct Letters(pub(crate) [u16; 5]);

impl Letters {
    const NAMES: [char; 5] = ['A', 'T', 'J', 'Q', 'K'];

    pub(crate) fn value(&self, letter: char) -> Option<u16> {
        Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(&letter)).map(|i| self.0[i])
    }
}

impl From<Letters> for BTreeMap<char, u16> {
    fn from(letters: Letters) -> Self {
        Letters::NAMES.into_iter().zip(letters.0).collect()
    }
}

impl TryFrom<BTreeMap<char, u16>> for Letters {
    type Error = &'static str;

    fn try_from(values: BTreeMap<char, u16>) -> Result<Self, Self::Error> {
        let cards = Self::NAMES.iter().filter_map(|name| values.get(name).copied().filter(|&card| card <= MAX_CARD));
        cards.collect_array().map(Self).ok_or("give each of A, T, J, Q and K a value from 0 to 1,000")
    }
}
