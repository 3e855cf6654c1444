//! What is known of each part that a deck's hands can have, worked out on first use and shared by all threads.
//!
//! Memory is capped. Past a cap the solver works more out again, and its answers are the same.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::cards::Cards;
use super::moves::{Arithmetic, Meeting};
use super::sieve::{Probe, Sieve};
use super::values::{Unsorted, Values};
use crate::game::{Deck, Hand, MAX_CARDS, Value, choose};
use crate::solve::part::Part;

/// The largest part whose values are stored.
const MAX_SHELVED: usize = 5;
/// The caps for the parts of one size.
const MAX_SLOTS: u64 = 2_000_000;
const MAX_WANT_SLOTS: u64 = 50_000;
const MAX_SIEVE_BYTES: u64 = 256 << 20;
const MAX_VALUE_BYTES: usize = 512 << 20;

/// A slot for every part of up to some size.
struct Shelf<T>(Vec<Box<[OnceLock<T>]>>);

impl<T> Shelf<T> {
    fn new(slots_by_size: impl Iterator<Item = u64>) -> Self {
        Self(slots_by_size.map(|slots| (0..slots).map(|_| OnceLock::new()).collect()).collect())
    }

    #[inline(always)]
    fn slot(&self, cards: &Cards, part: Part) -> Option<&OnceLock<T>> {
        Some(&self.0.get(part.len() - 1)?[cards.slot(part)])
    }

    #[inline(always)]
    fn get_or_make(&self, cards: &Cards, part: Part, make: impl FnOnce() -> T) -> Option<&T> {
        /// Two threads may both make it, which costs less than one sleeping on the other.
        #[cold]
        fn fill<T>(slot: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
            let made = make();
            slot.get_or_init(|| made)
        }
        let slot = self.slot(cards, part)?;
        Some(slot.get().unwrap_or_else(|| fill(slot, make)))
    }
}

/// Each value of a part, a way to meet another, and what that other must be. The needs' probes lie apart, to be read fast.
pub struct Wants {
    pub probes: Vec<Probe>,
    pub steps: Vec<(Value, Meeting, Value)>,
    needs: Sieve,
    /// The part's own values. It has at most two cards.
    values: ArrayVec<Probe, 6>,
}

impl Wants {
    /// Whether the other part may make one of these needs. A pair has a sixth as many values as needs.
    #[inline(always)]
    pub fn may_meet(&self, other: &Self) -> bool {
        other.values.iter().any(|&value| self.needs.may_hold(value))
    }
}

pub struct Tables {
    pub arithmetic: Arithmetic,
    pub target: Value,
    /// What each card adds to a part's slot, by how many higher cards the part has: the
    /// combinatorial number system, turned so that hands in order read slots in order.
    offsets: Vec<[u32; MAX_CARDS]>,
    values: Shelf<Values>,
    value_bytes: [AtomicUsize; MAX_SHELVED + 1],
    sieves: Shelf<Sieve>,
    wants: Shelf<Wants>,
}

impl Tables {
    pub fn new(arithmetic: Arithmetic, target: u32, deck: &Deck, hand_size: usize) -> Self {
        let mut offsets = vec![[0; MAX_CARDS]; deck.cards().next_back().map_or(0, usize::from) + 1];
        for (higher, card) in deck.cards().rev().enumerate() {
            offsets[usize::from(card)] =
                std::array::from_fn(|i| if i < MAX_SHELVED { choose(higher + i, i + 1) as u32 } else { 0 });
        }
        let different = deck.cards().count();
        let slots = |largest: usize| {
            (1..=largest.min(hand_size - 1))
                .map(|size| choose(different + size - 1, size))
                .take_while(|&slots| slots <= MAX_SLOTS)
        };
        let sieves = slots(MAX_SHELVED).zip(&Sieve::WORDS[1..]);
        let sieves = sieves.take_while(|&(slots, &words)| slots * 8 * words as u64 <= MAX_SIEVE_BYTES);
        Self {
            arithmetic,
            target: Value::whole(target.into()),
            offsets,
            values: Shelf::new(slots(MAX_SHELVED)),
            value_bytes: Default::default(),
            sieves: Shelf::new(sieves.map(|(slots, _)| slots)),
            wants: Shelf::new(slots(2.min(hand_size / 2)).take_while(|&slots| slots <= MAX_WANT_SLOTS)),
        }
    }

    #[inline]
    pub fn cards<'a>(&self, hand: &'a Hand) -> Cards<'a> {
        Cards::new(hand, &self.offsets)
    }

    /// Gives every value of the part, some more than once.
    #[inline(always)]
    pub fn each_result(&self, cards: &Cards, part: Part, mut each: impl FnMut(Value)) {
        if part.len() == 1 {
            each(cards.value(part.first()));
        }
        for (small, large) in cards.repeats.splits(part) {
            let large = self.values(cards, large);
            for a in self.values(cards, small).iter() {
                large.iter().for_each(|b| self.arithmetic.steps(a, b, |_, value| each(value)));
            }
        }
    }

    /// The values of a part of at most six cards.
    #[inline]
    pub fn values(&self, cards: &Cards, part: Part) -> Cow<'_, Values> {
        let slot = self.values.slot(cards, part);
        slot.and_then(OnceLock::get).map_or_else(|| self.new_values(cards, part, slot), Cow::Borrowed)
    }

    #[inline(never)]
    fn new_values<'a>(&self, cards: &Cards, part: Part, slot: Option<&'a OnceLock<Values>>) -> Cow<'a, Values> {
        let mut values = Unsorted::new(part.len());
        self.each_result(cards, part, |value| values.push(value));
        let values = values.sorted();
        match slot {
            Some(slot) if self.value_bytes[part.len()].load(Relaxed) < MAX_VALUE_BYTES => {
                self.value_bytes[part.len()].fetch_add(values.bytes(), Relaxed);
                Cow::Borrowed(slot.get_or_init(|| values))
            }
            _ => Cow::Owned(values),
        }
    }

    /// The sieve of the part's values, if parts of its size have one.
    #[inline(always)]
    pub fn sieve(&self, cards: &Cards, part: Part) -> Option<&Sieve> {
        self.sieves.get_or_make(cards, part, || {
            let mut sieve = Sieve::new(part.len());
            self.each_result(cards, part, |value| sieve.insert(Probe::of(value)));
            sieve
        })
    }

    /// What a small part needs from the rest of a hand to make the target, ready hashed.
    #[inline(always)]
    pub fn wants(&self, cards: &Cards, part: Part) -> Option<&Wants> {
        self.wants.get_or_make(cards, part, || {
            let (values, mut steps) = (self.values(cards, part), Vec::with_capacity(32));
            for known in values.iter() {
                self.arithmetic.needs(known, self.target, |meeting, need| steps.push((known, meeting, need)));
            }
            let probes = Vec::from_iter(steps.iter().map(|&(_, _, need)| Probe::of(need)));
            // A pair has about as many needs as three cards have values.
            let mut needs = Sieve::new(3);
            probes.iter().for_each(|&probe| needs.insert(probe));
            Wants { probes, steps, needs, values: values.iter().map(Probe::of).collect() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::Solutions;
    use crate::solve::Solver;

    #[test]
    fn the_answers_are_the_same_past_every_cap() {
        let rules = crate::Setup { cards: Some(5), ..Rules::builder(crate::Preset::Classic) }.build().unwrap();
        let (roomy, mut full) = (Solver::for_deck(&rules), Solver::for_deck(&rules));
        let tables = full.table.tables.as_mut().unwrap();
        tables.value_bytes.iter().for_each(|bytes| bytes.store(MAX_VALUE_BYTES, Relaxed));
        tables.sieves.0.truncate(2);
        tables.wants.0.clear();
        for hand in crate::game::Catalog::new(&rules).hands_from(0).step_by(199) {
            for solutions in [Solutions::One, Solutions::All] {
                assert_eq!(full.record(&hand, solutions), roomy.record(&hand, solutions));
            }
        }
        let mut shelved = full.table.tables.iter().flat_map(|tables| tables.values.0.iter().flatten());
        assert!(shelved.all(|slot| slot.get().is_none()));
    }
}
