//! A Bloom filter over values. It can only rule a value out; the search confirms the rest exactly.

use crate::game::Value;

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
