//! A hand, and where the tables keep each of its parts.

use crate::expr::Tree;
use crate::game::{Hand, MAX_CARDS, Value};
use crate::solve::part::{Part, Repeats};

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
