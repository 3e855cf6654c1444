//! What is known of each part that a deck's hands can have, worked out on first use and shared by all threads.
//!
//! Memory is capped. Past a cap the solver works more out again, and its answers are the same.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::values::{Probe, Sieve, Unsorted, Values};
use crate::expr::Tree;
use crate::game::{Deck, Hand, MAX_CARDS, Value, choose};
use crate::solve::arithmetic::{Arithmetic, Operation};
use crate::solve::part::{Part, Repeats};

/// The largest part whose values are stored.
const MAX_CACHED: usize = 5;
/// The caps for the parts of one size.
const MAX_SLOTS: u64 = 2_000_000;
const MAX_NEED_SLOTS: u64 = 50_000;
const MAX_SIEVE_BYTES: u64 = 256 << 20;
const MAX_VALUE_BYTES: usize = 512 << 20;

/// A slot for every part of up to some size.
struct Cache<T>(Vec<Box<[OnceLock<T>]>>);

impl<T> Cache<T> {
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

/// Each value of a part, an operation, and what the other operand must be to make the target.
/// The needs' probes lie apart, to be read fast.
pub struct Needs {
    pub probes: Vec<Probe>,
    pub steps: Vec<(Value, Operation, Value)>,
    sieve: Sieve,
    /// The part's own values. It has at most two cards.
    values: ArrayVec<Probe, 6>,
}

impl Needs {
    /// Whether the other part may make one of these needs. A pair has a sixth as many values as needs.
    #[inline(always)]
    pub fn may_be_met_by(&self, other: &Self) -> bool {
        other.values.iter().any(|&value| self.sieve.may_hold(value))
    }
}

pub struct Tables {
    pub arithmetic: Arithmetic,
    pub target: Value,
    /// What each card adds to a part's slot, by how many higher cards the part has: the
    /// combinatorial number system, turned so that hands in order read slots in order.
    offsets: Vec<[u32; MAX_CARDS]>,
    values: Cache<Values>,
    value_bytes: [AtomicUsize; MAX_CACHED + 1],
    sieves: Cache<Sieve>,
    needs: Cache<Needs>,
}

impl Tables {
    pub fn new(arithmetic: Arithmetic, target: u32, deck: &Deck, hand_size: usize) -> Self {
        let mut offsets = vec![[0; MAX_CARDS]; deck.cards().next_back().map_or(0, usize::from) + 1];
        for (higher, card) in deck.cards().rev().enumerate() {
            offsets[usize::from(card)] =
                std::array::from_fn(|i| if i < MAX_CACHED { choose(higher + i, i + 1) as u32 } else { 0 });
        }
        let different = deck.cards().count();
        let slots = |largest: usize| {
            (1..=largest.min(hand_size - 1))
                .map(|size| choose(different + size - 1, size))
                .take_while(|&slots| slots <= MAX_SLOTS)
        };
        let sieves = slots(MAX_CACHED).zip(&Sieve::WORDS[1..]);
        let sieves = sieves.take_while(|&(slots, &words)| slots * 8 * words as u64 <= MAX_SIEVE_BYTES);
        Self {
            arithmetic,
            target: Value::whole(target.into()),
            offsets,
            values: Cache::new(slots(MAX_CACHED)),
            value_bytes: Default::default(),
            sieves: Cache::new(sieves.map(|(slots, _)| slots)),
            needs: Cache::new(slots(2.min(hand_size / 2)).take_while(|&slots| slots <= MAX_NEED_SLOTS)),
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
    pub fn needs(&self, cards: &Cards, part: Part) -> Option<&Needs> {
        self.needs.get_or_make(cards, part, || {
            let (values, mut steps) = (self.values(cards, part), Vec::with_capacity(32));
            for known in values.iter() {
                Operation::each_to_undo(known, |operation| {
                    steps.extend(
                        self.arithmetic.need(operation, known, self.target).map(|need| (known, operation, need)),
                    );
                });
            }
            let probes = Vec::from_iter(steps.iter().map(|&(_, _, need)| Probe::of(need)));
            // A pair has about as many needs as three cards have values.
            let mut sieve = Sieve::new(3);
            probes.iter().for_each(|&probe| sieve.insert(probe));
            Needs { probes, steps, sieve, values: values.iter().map(Probe::of).collect() }
        })
    }
}

/// A hand, and where the tables keep each of its parts.
pub struct Cards<'a> {
    pub hand: &'a Hand,
    pub repeats: Repeats,
    slots: [u32; 1 << MAX_CARDS],
}

impl<'a> Cards<'a> {
    /// A part's slot is the sum of `offsets[card][i]` over its cards, counting from the highest.
    #[inline]
    pub fn new(hand: &'a Hand, offsets: &[[u32; MAX_CARDS]]) -> Self {
        let mut cards = Self { hand, repeats: Repeats::of(hand.cards()), slots: [0; _] };
        match hand.cards() {
            // Knowing the usual size, the compiler unrolls the loop.
            &[a, b, c, d] => cards.fill_slots(&[a, b, c, d], offsets),
            any => cards.fill_slots(any, offsets),
        }
        cards
    }

    #[inline(always)]
    fn fill_slots(&mut self, cards: &[u16], offsets: &[[u32; MAX_CARDS]]) {
        for part in (1..(1 << cards.len()) - 1).map(|part: usize| Part::of(part as u8)) {
            let higher = part.without(Part::single(part.first()));
            let offset = offsets[usize::from(cards[part.first()])][higher.len()];
            // Only the slots of parts too large for any table can wrap.
            self.slots[part.index()] = (self.slot(higher) as u32).wrapping_add(offset);
        }
    }

    #[inline]
    pub fn slot(&self, part: Part) -> usize {
        self.slots[part.index()] as usize
    }

    #[inline]
    pub fn value(&self, place: usize) -> Value {
        Value::whole(self.hand.cards()[place].into())
    }

    /// Equal cards give equal trees.
    #[inline]
    pub fn tree(&self, place: usize) -> Tree {
        Tree::card(self.repeats.first_copy(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Solutions};
    use crate::solve::Solver;

    #[test]
    fn the_answers_are_the_same_past_every_cap() {
        let rules = crate::Setup { cards: Some(5), ..Rules::builder(crate::Preset::Classic) }.build().unwrap();
        let (roomy, mut full) = (Solver::for_deck(&rules), Solver::for_deck(&rules));
        let tables = full.table.tables.as_mut().unwrap();
        tables.value_bytes.iter().for_each(|bytes| bytes.store(MAX_VALUE_BYTES, Relaxed));
        tables.sieves.0.truncate(2);
        tables.needs.0.clear();
        for hand in crate::game::Catalog::new(&rules).hands_from(0).step_by(199) {
            for solutions in [Solutions::One, Solutions::All] {
                assert_eq!(full.record(&hand, solutions), roomy.record(&hand, solutions));
            }
        }
        let mut cached = full.table.tables.iter().flat_map(|tables| tables.values.0.iter().flatten());
        assert!(cached.all(|slot| slot.get().is_none()));
    }
}
