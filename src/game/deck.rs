use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result, invalid};
use crate::game::{Hand, MAX_CARD};
use crate::text::{excerpt, parse_range};

const MAX_COPIES: u8 = 16;
pub const SUITS: u8 = 4;

/// The cards that hands are drawn from. It reads and displays as `1x16,2..10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    /// Indexed by card, up to the highest.
    copies: Arc<[u8]>,
}

impl Deck {
    /// The deck that is just this hand.
    pub(crate) fn of(hand: &Hand) -> Self {
        let mut copies = vec![0; hand.cards().last().map_or(0, |&card| usize::from(card) + 1)];
        hand.cards().iter().for_each(|&card| copies[usize::from(card)] += 1);
        Self { copies: copies.into() }
    }

    /// The deck less these cards, if it has them.
    pub(crate) fn without(&self, cards: &[u16]) -> Option<Self> {
        let mut copies = self.copies.to_vec();
        for &card in cards {
            let left = copies.get_mut(usize::from(card))?;
            *left = left.checked_sub(1)?;
        }
        Some(Self { copies: copies.into() })
    }

    /// How many of this card it has.
    pub fn copies(&self, card: u16) -> usize {
        self.copies.get(usize::from(card)).map_or(0, |&copies| copies.into())
    }

    /// Each different card, ascending.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = u16> {
        (0..self.copies.len() as u16).filter(|&card| self.copies(card) > 0)
    }

    /// Every copy of every card, ascending.
    pub(crate) fn pack(&self) -> Vec<u16> {
        self.cards().flat_map(|card| std::iter::repeat_n(card, self.copies(card))).collect()
    }

    pub(crate) fn size(&self) -> usize {
        self.cards().map(|card| self.copies(card)).sum()
    }

    /// The ways to draw the hand: 0 if the deck lacks its cards.
    pub(crate) fn deals(&self, hand: &Hand) -> u64 {
        hand.groups().map(|(card, drawn)| choose(self.copies(card), drawn)).product()
    }
}

/// The ways to pick `k` things of `n`.
#[inline]
pub fn choose(n: usize, k: usize) -> u64 {
    match k {
        1 => n as u64,
        _ if k > n => 0,
        _ => (0..k).fold(1, |ways, i| ways * (n - i) as u64 / (i + 1) as u64),
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        let mut deck: Vec<u8> = Vec::new();
        for item in spec.split([',', '，']) {
            let refuse = |why: &str| invalid!("`{}` in the deck {why}", excerpt(item));
            let (cards, copies) = match item.split_once(['x', 'X', '×']) {
                Some((cards, copies)) => (cards, copies.trim().parse().ok()),
                None => (item, Some(SUITS)),
            };
            let cards = parse_range::<u16>(cards).ok().filter(|cards| *cards.end() <= MAX_CARD).ok_or_else(|| {
                refuse("is not a value or a rising range within 0 to 1,000; write a deck like 1..13 or 1x16,2..10")
            })?;
            let copies = copies
                .filter(|copies| (1..=MAX_COPIES).contains(copies))
                .ok_or_else(|| refuse("must have 1 to 16 copies after its x"))?;
            deck.resize(deck.len().max(usize::from(*cards.end()) + 1), 0);
            for card in cards {
                if std::mem::replace(&mut deck[usize::from(card)], copies) > 0 {
                    return Err(refuse(&format!("names {card} again; name it once, with its copies: {card}x2")));
                }
            }
        }
        Ok(Self { copies: deck.into() })
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut next = 0;
        let mut items = self.copies.chunk_by(u8::eq).filter_map(|run| {
            let (low, high) = (next, next + run.len() - 1);
            next += run.len();
            let cards = if low == high { low.to_string() } else { format!("{low}..{high}") };
            match run[0] {
                0 => None,
                SUITS => Some(cards),
                copies => Some(format!("{cards}x{copies}")),
            }
        });
        f.write_str(&items.join(","))
    }
}
