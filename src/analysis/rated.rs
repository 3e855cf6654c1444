use std::collections::BTreeMap;

use super::Ranking;
use super::stats::MAX_LISTED;
use crate::game::Hand;
use crate::rating::{Record, Technique};

/// The points of difficulty in a band, and where the last band begins. That one takes in 100 itself.
const BAND_WIDTH: u8 = 10;
const LAST_BAND: u8 = 90;

/// The [statistics](super::Stats) that only a table of all solutions has.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RatedStats {
    /// The distinct solutions of all hands.
    pub solutions: u64,
    /// The solvable hands with each number of distinct solutions.
    pub solution_counts: BTreeMap<usize, u64>,
    /// The hands that are solvable only through a fraction.
    pub needs_fractions: u64,
    /// The first 1,000 of them.
    pub fraction_hands: Vec<Hand>,
    /// The hands at each level.
    pub levels: BTreeMap<u8, u64>,
    /// The hands in each band of difficulty, by where it begins. A band ends at the next, or at 100.
    pub difficulties: BTreeMap<u8, u64>,
    /// The hands that have a solution by each technique.
    pub techniques: BTreeMap<Technique, u64>,
    /// By difficulty, and then by the unrounded cost behind it. Its counts of ties are of hands with one difficulty.
    pub hardest: Ranking<Record>,
    /// By number of distinct solutions.
    pub most_solutions: Ranking<Record>,
}

impl RatedStats {
    /// Counts the record in all but `hardest`, which can be ranked only once the whole table is read.
    pub(super) fn add(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        let solutions = record.solutions().len();
        self.solutions += solutions as u64;
        *self.solution_counts.entry(solutions).or_default() += 1;
        self.most_solutions.offer(solutions as u64, || record.clone());

        *self.levels.entry(rating.level).or_default() += 1;
        if self.difficulties.is_empty() {
            self.difficulties.extend((0..=LAST_BAND).step_by(BAND_WIDTH.into()).map(|band| (band, 0)));
        }
        let points = (rating.tenths / 10) as u8;
        *self.difficulties.entry((points - points % BAND_WIDTH).min(LAST_BAND)).or_default() += 1;

        for technique in record.techniques() {
            *self.techniques.entry(technique).or_default() += 1;
        }
        self.needs_fractions += u64::from(rating.needs_fractions);
        if rating.needs_fractions && self.fraction_hands.len() < MAX_LISTED {
            self.fraction_hands.push(*record.hand());
        }
    }
}
