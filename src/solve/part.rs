//! Parts of a hand or a position, and the ways to cut one in two. Both engines use them.

/// Some of up to eight numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// A bit for each place.
    bits: u8,
    len: u8,
}

impl Part {
    #[inline(always)]
    pub fn of(bits: u8) -> Self {
        Self { bits, len: bits.count_ones() as u8 }
    }

    /// All of so many numbers.
    pub fn whole(len: usize) -> Self {
        Self { bits: u8::MAX >> (u8::BITS as usize - len), len: len as u8 }
    }

    pub fn single(place: usize) -> Self {
        Self { bits: 1 << place, len: 1 }
    }

    /// A number below 256 that no other part has.
    #[inline]
    pub fn index(self) -> usize {
        self.bits.into()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len.into()
    }

    /// Its lowest place.
    #[inline]
    pub fn first(self) -> usize {
        self.bits.trailing_zeros() as usize
    }

    /// Its highest place.
    #[inline]
    pub fn last(self) -> usize {
        self.bits.ilog2() as usize
    }

    /// Its places, the highest first.
    pub fn places(self) -> impl Iterator<Item = usize> {
        (0..u8::BITS as usize).rev().filter(move |place| self.bits >> place & 1 == 1)
    }

    /// What is left without some of it.
    #[inline]
    pub fn without(self, some: Self) -> Self {
        Self { bits: self.bits ^ some.bits, len: self.len - some.len }
    }
}

/// Which of some sorted numbers equal the one before. Swapping equal numbers makes nothing new, so parts that
/// differ only in that are given once.
#[derive(Clone, Copy)]
pub struct Repeats(u8);

impl Repeats {
    #[inline(always)]
    pub fn of<T: PartialEq>(sorted: &[T]) -> Self {
        Self(sorted.windows(2).rev().fold(0, |bits, pair| (bits | u8::from(pair[0] == pair[1])) << 1))
    }

    /// The first place that holds the same number, so that equal cards make equal trees.
    pub fn first_copy(self, place: usize) -> usize {
        (!self.0 & Part::whole(place + 1).bits).ilog2() as usize
    }

    /// The part with the same numbers in the earliest places.
    #[inline]
    pub fn earliest(self, mut part: Part) -> Part {
        loop {
            let can_move_down = part.bits & self.0 & !(part.bits << 1);
            if can_move_down == 0 {
                return part;
            }
            part.bits ^= can_move_down | can_move_down >> 1;
        }
    }

    /// Each different non-empty choice from the part. Of equal numbers, it takes the first.
    #[inline]
    fn choices(self, Part { bits: part, .. }: Part) -> impl Iterator<Item = Part> {
        let followers = self.0 & part << 1;
        let mut choice: u8 = 0;
        std::iter::from_fn(move || {
            loop {
                // This counts upward in the bits of the part alone.
                choice = choice.wrapping_sub(part) & part;
                let skips_a_copy = (choice & followers) >> 1 & !choice != 0;
                if !skips_a_copy {
                    return (choice != 0).then_some(Part::of(choice));
                }
            }
        })
    }

    /// Each way to cut the part in two, the smaller side first.
    #[inline]
    pub fn splits(self, part: Part) -> impl Iterator<Item = (Part, Part)> {
        let (size, lowest) = (part.len(), part.first());
        self.choices(part)
            .filter(move |small| 2 * small.len() < size || (2 * small.len() == size && small.first() == lowest))
            .map(move |small| (small, part.without(small)))
    }

    /// The parts that a solution may use, the smallest first: the whole and, with spare cards, all the others.
    pub fn usable_parts(self, len: usize, spare_cards: bool) -> impl Iterator<Item = Part> {
        let (whole, smallest) = (Part::whole(len), if spare_cards { 1 } else { len });
        let smaller = (smallest..len).flat_map(move |size| self.choices(whole).filter(move |part| part.len() == size));
        smaller.chain([whole])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_cards_are_split_once() {
        let splits = |cards: &[u16]| Repeats::of(cards).splits(Part::whole(cards.len())).count();
        assert_eq!([splits(&[1, 2, 3, 4]), splits(&[1, 2, 2, 2]), splits(&[6, 6, 6, 6])], [7, 3, 2]);
    }

    #[test]
    fn a_part_moves_to_the_first_copies_of_its_cards() {
        let repeats = Repeats::of(&[1, 5, 5, 5, 7, 7]);
        assert_eq!(repeats.earliest(Part::of(0b10_1100)), Part::of(0b01_0110));
        assert_eq!([0, 3, 5].map(|place| repeats.first_copy(place)), [0, 1, 4]);
    }
}
