//! Sub-hands, and the ways to cut one in two.

use crate::game::{Hand, MAX_CARDS};

const PARTS: usize = 1 << MAX_CARDS;

/// Some of the cards of a hand, a bit for each place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(u8);

impl Part {
    pub fn whole(hand: &Hand) -> Self {
        Self(u8::MAX >> (u8::BITS as usize - hand.len()))
    }

    #[inline]
    pub fn len(self) -> usize {
        // Baseline x86-64 has no instruction that counts bits.
        const LENGTHS: [u8; PARTS] = {
            let (mut lengths, mut part) = ([0; PARTS], 0);
            while part < PARTS {
                lengths[part] = part.count_ones() as u8;
                part += 1;
            }
            lengths
        };
        LENGTHS[usize::from(self.0)].into()
    }

    /// The place of its lowest card.
    #[inline]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// The place of its highest card.
    #[inline]
    pub fn last(self) -> usize {
        self.0.ilog2() as usize
    }

    /// The places of its cards, the highest first.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let place = rest.checked_ilog2()?;
            rest ^= 1 << place;
            Some(place as usize)
        })
    }
}

/// A hand that is being cut into parts.
pub struct Cards<'a> {
    pub hand: &'a Hand,
    /// The places whose card equals the one before.
    repeats: u8,
    /// Where the tables keep each part.
    slots: [u32; PARTS],
}

impl<'a> Cards<'a> {
    /// A part's slot is the sum of `offsets[card][i]` over its cards, counting from the highest.
    #[inline]
    pub fn new(hand: &'a Hand, offsets: &[[u32; MAX_CARDS]]) -> Self {
        let mut cards = Self { hand, repeats: 0, slots: [0; PARTS] };
        match hand.cards() {
            // Knowing the usual size, the compiler unrolls the loops.
            &[a, b, c, d] => cards.fill(&[a, b, c, d], offsets),
            any => cards.fill(any, offsets),
        }
        cards
    }

    #[inline(always)]
    fn fill(&mut self, cards: &[u16], offsets: &[[u32; MAX_CARDS]]) {
        self.repeats = cards.windows(2).rev().fold(0, |bits, pair| (bits | u8::from(pair[0] == pair[1])) << 1);
        for part in (1..(1 << cards.len()) - 1).map(|part: usize| Part(part as u8)) {
            let higher = Part(part.0 & (part.0 - 1));
            let offset = offsets[usize::from(cards[part.first()])][higher.len()];
            // Only the slots of parts too large for any table can wrap.
            self.slots[usize::from(part.0)] = (self.slot(higher) as u32).wrapping_add(offset);
        }
    }

    #[inline]
    pub fn slot(&self, part: Part) -> usize {
        self.slots[usize::from(part.0)] as usize
    }

    #[inline]
    pub fn at(&self, place: usize) -> u16 {
        self.hand.cards()[place]
    }

    /// The first place that holds the same card, so that equal cards make equal trees.
    pub fn first_copy(&self, place: usize) -> usize {
        (!self.repeats & (u8::MAX >> (7 - place))).ilog2() as usize
    }

    /// Each different non-empty choice from the part. Of equal cards, it takes the first.
    #[inline]
    fn choices(&self, Part(part): Part) -> impl Iterator<Item = Part> {
        let followers = self.repeats & part << 1;
        let mut choice: u8 = 0;
        std::iter::from_fn(move || {
            loop {
                choice = choice.wrapping_sub(part) & part;
                if (choice & followers) >> 1 & !choice == 0 {
                    return (choice != 0).then_some(Part(choice));
                }
            }
        })
    }

    /// Each way to cut the part in two, the smaller side first.
    #[inline]
    pub fn splits(&self, part: Part) -> impl Iterator<Item = (Part, Part)> {
        let (size, lowest) = (part.len(), part.first());
        self.choices(part)
            .filter(move |small| 2 * small.len() < size || (2 * small.len() == size && small.first() == lowest))
            .map(move |small| (small, Part(part.0 ^ small.0)))
    }

    /// The parts that leave a card over, the smallest first.
    pub fn smaller_parts(&self) -> impl Iterator<Item = Part> {
        let whole = Part::whole(self.hand);
        (1..self.hand.len()).flat_map(move |size| self.choices(whole).filter(move |part| part.len() == size))
    }
}
