//! What is known of each sub-hand of a deck, worked out on first use and shared by all threads.
//!
//! Memory is capped. Past a cap the solver works more out again, and its answers are the same.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::moves::Moves;
use super::part::{Cards, Part};
use super::sieve::{Probe, Sieve};
use super::values::Values;
use crate::deck::{Deck, choose};
use crate::number::Value;
use crate::rules::Rules;

/// The largest part whose values are kept.
const MAX_KEPT: usize = 5;
/// The caps for the parts of one size.
const MAX_SLOTS: u64 = 2_000_000;
const MAX_SIEVE_BYTES: u64 = 256 << 20;
const MAX_VALUE_BYTES: usize = 512 << 20;

/// A slot for every part of up to some size.
struct Shelf<T>(Vec<Box<[OnceLock<T>]>>);

impl<T> Shelf<T> {
    fn new(slots_by_size: impl Iterator<Item = u64>) -> Self {
        Self(slots_by_size.map(|slots| (0..slots).map(|_| OnceLock::new()).collect()).collect())
    }
}

pub struct Tables {
    pub moves: Moves,
    pub target: Value,
    /// A part's slot is the sum of `offsets[card][i]` over its cards, the highest first:
    /// the combinatorial number system, turned so that hands in order read slots in order.
    offsets: Vec<[u64; MAX_KEPT]>,
    values: Shelf<Values>,
    value_bytes: [AtomicUsize; MAX_KEPT + 1],
    sieves: Shelf<Sieve>,
    wants: Shelf<Box<[Probe]>>,
}

impl Tables {
    pub fn new(rules: &Rules, deck: &Deck, hand_size: usize) -> Self {
        let mut offsets = vec![[0; MAX_KEPT]; deck.cards().next_back().map_or(0, usize::from) + 1];
        for (higher, card) in deck.cards().rev().enumerate() {
            offsets[usize::from(card)] = std::array::from_fn(|i| choose(higher + i, i + 1));
        }
        let different = deck.cards().count();
        let slots = |largest: usize| {
            (1..=largest.min(hand_size - 1))
                .map(|size| choose(different + size - 1, size))
                .take_while(|&slots| slots <= MAX_SLOTS)
        };
        let sieves = slots(MAX_KEPT).zip(&Sieve::WORDS[1..]);
        let sieves = sieves.take_while(|&(slots, &words)| slots * 8 * words as u64 <= MAX_SIEVE_BYTES);
        Self {
            moves: Moves { whole_steps: rules.whole_steps() },
            target: Value::whole(rules.target().into()),
            offsets,
            values: Shelf::new(slots(MAX_KEPT)),
            value_bytes: Default::default(),
            sieves: Shelf::new(sieves.map(|(slots, _)| slots)),
            wants: Shelf::new(slots(2.min(hand_size / 2))),
        }
    }

    #[inline]
    fn slot<'a, T>(&self, shelf: &'a Shelf<T>, cards: Cards, part: Part) -> Option<&'a OnceLock<T>> {
        let slots = shelf.0.get(part.len() - 1)?;
        let slot: u64 = part.places().enumerate().map(|(i, place)| self.offsets[usize::from(cards.at(place))][i]).sum();
        Some(&slots[slot as usize])
    }

    /// Gives every value of the part, some more than once.
    #[inline(always)]
    pub fn each_result(&self, cards: Cards, part: Part, mut each: impl FnMut(Value)) {
        if part.len() == 1 {
            each(Value::whole(cards.at(part.first()).into()));
        }
        for (small, large) in cards.splits(part) {
            let large = self.values(cards, large);
            for a in self.values(cards, small).iter() {
                large.iter().for_each(|b| self.moves.results(a, b, &mut each));
            }
        }
    }

    /// The values of a part of at most six cards.
    #[inline]
    pub fn values(&self, cards: Cards, part: Part) -> Cow<'_, Values> {
        let slot = self.slot(&self.values, cards, part);
        slot.and_then(OnceLock::get).map_or_else(|| self.new_values(cards, part, slot), Cow::Borrowed)
    }

    #[inline(never)]
    fn new_values<'a>(&self, cards: Cards, part: Part, slot: Option<&'a OnceLock<Values>>) -> Cow<'a, Values> {
        let mut values = Values::default();
        self.each_result(cards, part, |value| values.push(value));
        let values = values.finish();
        match slot {
            Some(slot) if self.value_bytes[part.len()].load(Relaxed) < MAX_VALUE_BYTES => {
                self.value_bytes[part.len()].fetch_add(values.bytes(), Relaxed);
                Cow::Borrowed(slot.get_or_init(|| values))
            }
            _ => Cow::Owned(values),
        }
    }

    /// The sieve of the part's values, if parts of its size have one.
    #[inline]
    pub fn sieve(&self, cards: Cards, part: Part) -> Option<&Sieve> {
        Some(self.slot(&self.sieves, cards, part)?.get_or_init(|| {
            let mut sieve = Sieve::new(part.len());
            self.each_result(cards, part, |value| sieve.insert(Probe::of(value)));
            sieve
        }))
    }

    /// What a small part needs from the rest of a hand to make the target, ready hashed.
    #[inline]
    pub fn wants(&self, cards: Cards, part: Part) -> Option<&[Probe]> {
        Some(self.slot(&self.wants, cards, part)?.get_or_init(|| {
            let mut wants = Vec::new();
            for known in self.values(cards, part).iter() {
                self.moves.needs(known, self.target, |_, need| wants.push(Probe::of(need)));
            }
            wants.into()
        }))
    }
}
