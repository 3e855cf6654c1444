//! A hand's values as the cards that lie on the table.

use std::fmt;

use itertools::Itertools;

use super::random::Random;
use crate::game::{Hand, Rules, SUITS};

const SUIT_SIGNS: [char; SUITS as usize] = ['♠', '♥', '♦', '♣'];

/// A playing card, or with no suit a number tile. It displays as `Q♥`, and serialises as its three parts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Face {
    value: u16,
    rank: String,
    suit: Option<char>,
}

impl Face {
    /// What it counts.
    pub fn value(&self) -> u16 {
        self.value
    }

    /// The number or letter on it.
    pub fn rank(&self) -> &str {
        &self.rank
    }

    /// One of `♠ ♥ ♦ ♣`, unless it is a tile.
    pub fn suit(&self) -> Option<char> {
        self.suit
    }

    /// Whether it is a heart or a diamond.
    pub fn is_red(&self) -> bool {
        matches!(self.suit, Some('♥' | '♦'))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.map(String::from).unwrap_or_default())
    }
}

/// The playing cards in the deck that count this value.
fn playing_cards(value: u16, rules: &Rules) -> Vec<Face> {
    let cards = rules.ranks(value).into_iter().cartesian_product(SUIT_SIGNS);
    cards.take(rules.deck().copies(value)).map(|(rank, suit)| Face { value, rank, suit: Some(suit) }).collect()
}

/// The hand as dealt: playing cards if a real pack holds the deck, else tiles, in random order.
pub fn lay_out(hand: &Hand, rules: &Rules, random: &mut Random) -> Vec<Face> {
    let mut faces = Vec::new();
    let is_pack = rules.fits_a_pack();
    for (value, drawn) in hand.groups() {
        let tiles = || (0..drawn).map(|_| Face { value, rank: value.to_string(), suit: None }).collect();
        let mut copies = if is_pack { playing_cards(value, rules) } else { tiles() };
        random.shuffle(&mut copies);
        faces.extend(copies.into_iter().take(drawn));
    }
    random.shuffle(&mut faces);
    faces
}
