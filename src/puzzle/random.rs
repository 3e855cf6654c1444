//! Random numbers that a seed repeats on every machine and in every release.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::str::FromStr;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result, invalid};
use crate::options::Given;
use crate::text::{excerpt, narrow};

/// A seed that is chosen for the user is below this, so that it is short enough to type.
const CHOSEN_SEEDS: u64 = 1_000_000_000;

/// What makes a deal come again. It reads from a number, or from what is printed on a sheet: `944362-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    /// What starts the random numbers.
    pub number: u64,
    /// The place of one sheet in its set.
    pub sheet: Option<NonZeroUsize>,
}

impl Seed {
    pub(super) fn or_chosen(seed: Option<Self>) -> u64 {
        seed.map_or_else(|| RandomState::new().hash_one(()) % CHOSEN_SEEDS, |seed| seed.number)
    }

    /// The size of the smallest set that holds its sheet, if it names one. A lone sheet has no place in its number.
    pub(super) fn fewest_sheets(self) -> Option<usize> {
        self.sheet.map(|sheet| sheet.get().max(2))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self { number, sheet: None }
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain: String = text.trim().chars().map(narrow).collect();
        let read = || match plain.split_once(['-', '–']) {
            Some((number, sheet)) => Some(Self { number: number.parse().ok()?, sheet: Some(sheet.parse().ok()?) }),
            None => plain.parse::<u64>().ok().map(Self::from),
        };
        let text = excerpt(text);
        read().ok_or(invalid!(
            "`{text}` is not a seed; give a whole number from 0 to 2^64 - 1, or a sheet's number such as 944362-2",
            "“{text}”不是编号；请写一个整数，或练习纸上印的编号，如 944362-2"
        ))
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Given::deserialize(deserializer)?.0.to_string().trim_matches('"').parse().map_err(serde::de::Error::custom)
    }
}

/// It uses only the generator's raw stream, which is stable where its sampling methods are not.
#[derive(Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Another of the seed's streams, whose use leaves the first one, number 0, as it is.
    pub fn on_stream(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// The numbers below some length in a random order, without holding them: a Feistel cipher of each place.
pub struct Permutation {
    len: u128,
    /// The widths of a number's high and low halves.
    bits: [u32; 2],
    keys: [[u64; 2]; 4],
}

impl Permutation {
    pub fn new(len: u128, random: &mut Random) -> Self {
        // Narrower halves would need more rounds to mix evenly.
        let bits = len.next_power_of_two().ilog2().max(12);
        Self {
            len,
            bits: [bits / 2, bits.div_ceil(2)],
            keys: std::array::from_fn(|_| [random.next_u64(), random.next_u64()]),
        }
    }

    /// The number at a place below the length.
    pub fn at(&self, place: u128) -> u128 {
        // The cipher permutes a power of two, so a number past the end goes round again.
        let mut number = self.encipher(place);
        while number >= self.len {
            number = self.encipher(number);
        }
        number
    }

    fn encipher(&self, number: u128) -> u128 {
        let [high_bits, low_bits] = self.bits;
        let (mut high, mut low) = ((number >> low_bits) as u64, (number % (1 << low_bits)) as u64);
        for [first, second] in self.keys {
            high ^= mix(low ^ first) >> (u64::BITS - high_bits);
            low ^= mix(high ^ second) >> (u64::BITS - low_bits);
        }
        u128::from(high) << low_bits | u128::from(low)
    }
}

/// SplitMix64's two multiplications, after which each high bit depends on every bit given.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB)
}
