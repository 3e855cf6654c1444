use std::fmt;

use crate::error::{Result, refuse};
use crate::text::counted;

pub const MAX_CARDS: usize = 8;
/// The most cards for which every solution is found and rated.
pub const MAX_RATED_CARDS: usize = 6;
pub const MAX_CARD: u16 = 1000;

/// One to eight cards of 0 to 1,000, in ascending order.
///
/// It parses from what people type, and displays as `3 3 8 8`.
///
/// ```
/// let hand: make24::Hand = "K♠, 5♥, a, J".parse()?;
/// assert_eq!(hand.cards(), [1, 5, 11, 13]);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hand {
    len: u8,
    cards: [u16; MAX_CARDS],
}

impl Hand {
    /// A hand of these cards, given in any order.
    ///
    /// # Errors
    /// If there are no cards or more than eight, or a card is above 1,000.
    pub fn new(cards: &[u16]) -> Result<Self> {
        if !(1..=MAX_CARDS).contains(&cards.len()) {
            let (count, cards) = (cards.len(), counted(cards.len(), "card"));
            refuse!(
                "this hand has {cards}; give 1 to {MAX_CARDS}, such as 3 3 8 8",
                "这手牌有 {count} 张；请给出 1 到 {MAX_CARDS} 张，例如 3 3 8 8"
            );
        }
        if let Some(card) = cards.iter().find(|&&card| card > MAX_CARD) {
            refuse!("{card} is not a card; the highest is 1,000", "{card} 不是一张牌；最大的牌是 1,000");
        }
        let mut hand = Self::from_ascending(cards.iter().copied());
        hand.cards[..cards.len()].sort_unstable();
        Ok(hand)
    }

    /// The cards, in ascending order.
    pub fn cards(&self) -> &[u16] {
        &self.cards[..self.len()]
    }

    pub(crate) fn from_ascending(cards: impl Iterator<Item = u16>) -> Self {
        let mut hand = Self { len: 0, cards: [0; MAX_CARDS] };
        for (place, card) in hand.cards.iter_mut().zip(cards) {
            *place = card;
            hand.len += 1;
        }
        hand
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    /// Each different card, with its number of copies.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (u16, usize)> {
        self.cards().chunk_by(u16::eq).map(|run| (run[0], run.len()))
    }

    pub(crate) fn write(&self, out: &mut String) {
        for &card in self.cards() {
            write_card(card, out);
            out.push(' ');
        }
        out.pop();
    }
}

/// A table of millions of hands is mostly this, and `fmt` would be most of its time.
#[inline(always)]
pub fn write_card(card: u16, out: &mut String) {
    let digit = |number: u16| char::from(b'0' + (number % 10) as u8);
    for unit in [1000, 100, 10] {
        if card >= unit {
            out.push(digit(card / unit));
        }
    }
    out.push(digit(card));
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(5 * MAX_CARDS);
        self.write(&mut text);
        f.pad(&text)
    }
}

/// As its cards: `[3,3,8,8]`.
impl serde::Serialize for Hand {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cards().serialize(serializer)
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}
