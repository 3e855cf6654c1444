//! How much work a deal may take. Work is counted and not timed, so a seed succeeds or fails alike on every machine.

use crate::game::{MAX_CARDS, MAX_RATED_CARDS, Rules};

/// The most puzzles in a deal that is not bounded by a table. They are held in memory, at 24 bytes each.
pub const MAX_DEALT: usize = 20_000_000;

/// The limits that depend on how slow a hand is to test, each by hand size.
pub struct Limits {
    /// The most hands that are all tested, to draw lots among them. Seeds rest on these, so they never change.
    scanned: [u64; MAX_CARDS],
    /// The tries that take a few seconds.
    patience: [u64; MAX_CARDS],
}

const MILLION: u64 = 1_000_000;

/// Where it is enough to know whether a hand is solvable.
const SOLVING: Limits = Limits {
    scanned: [MILLION, MILLION, MILLION, MILLION, MILLION, MILLION, 500_000, 150_000],
    patience: [2 * MILLION, 2 * MILLION, 2 * MILLION, 2 * MILLION, 100_000, 4_000, 300, 30],
};

/// Where each hand must be rated.
const RATING: Limits = Limits {
    scanned: [20_000, 20_000, 20_000, 20_000, 0, 0, 0, 0],
    patience: [MILLION, MILLION, MILLION, MILLION, 10_000, 1_000, 0, 0],
};

/// Under the operators that have no ratings, whose solver is slower, most of all for a hand with no solution.
const SOLVING_SLOWLY: Limits = Limits {
    scanned: [20_000, 20_000, 20_000, 5_000, 0, 0, 0, 0],
    patience: [200_000, 200_000, 100_000, 20_000, 3_500, 200, 200, 0],
};

impl Limits {
    pub fn of(rules: &Rules, rates_each_hand: bool) -> &'static Self {
        if !rules.can_rate() {
            &SOLVING_SLOWLY
        } else if rates_each_hand {
            &RATING
        } else {
            &SOLVING
        }
    }

    pub fn scanned(&self, cards: usize) -> u64 {
        self.scanned[cards - 1]
    }

    pub fn patience(&self, cards: usize) -> u64 {
        self.patience[cards - 1]
    }
}

/// How the cuts of a percentile are found, for one hand size. Seeds rest on these too.
pub struct SampleLimits {
    /// Up to this many puzzles are all ranked, and the cuts are exact.
    pub exact: u64,
    /// Above that, a sample ends once it has this many solvable puzzles,
    pub sample: usize,
    /// or after this many tries.
    pub tries: u64,
}

/// A sample takes a few seconds of one core. The smallest puts a cut at 20% within 1.8 points, 19 times in 20.
pub const SAMPLE_LIMITS: [SampleLimits; MAX_RATED_CARDS] = [
    SampleLimits { exact: 200_000, sample: 20_000, tries: MILLION },
    SampleLimits { exact: 200_000, sample: 20_000, tries: MILLION },
    SampleLimits { exact: 200_000, sample: 20_000, tries: MILLION },
    SampleLimits { exact: 200_000, sample: 20_000, tries: MILLION },
    SampleLimits { exact: 20_000, sample: 10_000, tries: 100_000 },
    SampleLimits { exact: 20_000, sample: 2_000, tries: 20_000 },
];
