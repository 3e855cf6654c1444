//! What a part can make: as an exact list, and as a sieve.

use crate::game::Value;

/// All that a part can make, each value once and in a fixed order.
#[derive(Clone, Default)]
pub struct Values {
    /// Ascending. They are apart because surveys want these alone.
    pub wholes: Box<[u64]>,
    /// In lowest terms.
    pub fractions: Box<[Value]>,
}

impl Values {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.wholes.iter().map(|&whole| Value::whole(whole)).chain(self.fractions.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.wholes) + size_of_val(&*self.fractions)
    }
}

/// Values as they come: in any order, and most of them many times.
pub struct Unsorted {
    /// A bit for each small whole number, which spares most of the sorting.
    small: Vec<u64>,
    large: Vec<u64>,
    fractions: Vec<Value>,
}

impl Unsorted {
    pub fn new(cards: usize) -> Self {
        Self { small: vec![0; 1 << (2 * cards)], large: Vec::new(), fractions: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        match value.reduced() {
            Value { num, den: 1 } if num / 64 < self.small.len() as u64 => {
                self.small[(num / 64) as usize] |= 1 << (num % 64)
            }
            Value { num, den: 1 } => self.large.push(num),
            fraction => self.fractions.push(fraction),
        }
    }

    pub fn sorted(mut self) -> Values {
        self.large.sort_unstable();
        self.large.dedup();
        self.fractions.sort_unstable_by_key(|fraction| (fraction.den, fraction.num));
        self.fractions.dedup();
        let small: u32 = self.small.iter().map(|word| word.count_ones()).sum();
        let mut wholes = Vec::with_capacity(small as usize + self.large.len());
        for (mut word, start) in self.small.into_iter().zip((0..).step_by(64)) {
            while word != 0 {
                wholes.push(start + u64::from(word.trailing_zeros()));
                word &= word - 1;
            }
        }
        wholes.extend(self.large);
        Values { wholes: wholes.into(), fractions: self.fractions.into() }
    }
}

/// A value, hashed: three bits to look for, and the word to look in.
#[derive(Clone, Copy)]
pub struct Probe {
    word: usize,
    bits: u64,
}

impl Probe {
    #[inline(always)]
    pub fn of(value: Value) -> Self {
        // Folding the product in half lets every bit of the fingerprint reach every bit of the hash.
        let product = u128::from(value.fingerprint() ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        let hash = (product >> 64) as u64 ^ product as u64;
        Self { word: (hash >> 32) as usize, bits: 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 58) }
    }
}

/// A Bloom filter over values. It can only rule a value out; the search confirms the rest exactly.
pub struct Sieve(Box<[u64]>);

impl Sieve {
    /// Words for a part of each size: 12 to 30 bits for each value that it can make.
    pub const WORDS: [usize; 5] = [0, 1, 1, 16, 256];

    pub fn new(cards: usize) -> Self {
        Self(vec![0; Self::WORDS[cards]].into())
    }

    #[inline(always)]
    pub fn insert(&mut self, probe: Probe) {
        self.0[probe.word & (self.0.len() - 1)] |= probe.bits;
    }

    #[inline(always)]
    pub fn may_hold(&self, probe: Probe) -> bool {
        probe.bits & !self.0[probe.word & (self.0.len() - 1)] == 0
    }
}
