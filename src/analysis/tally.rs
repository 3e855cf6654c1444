//! Two ways to sum hands up as they stream past: a share, and a top ten.

use serde::Serialize;

/// The solvable part of some hands, deals or draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Share {
    /// How many there are.
    pub total: u64,
    /// How many of them are solvable.
    pub solvable: u64,
}

impl Share {
    /// From 0 to 1, and 0 if there are none.
    pub fn fraction(self) -> f64 {
        self.solvable as f64 / self.total.max(1) as f64
    }

    /// How many are not solvable.
    pub fn unsolvable(self) -> u64 {
        self.total - self.solvable
    }

    pub(super) fn add(&mut self, weight: u64, is_solvable: bool) {
        self.total += weight;
        self.solvable += weight * u64::from(is_solvable);
    }

    /// Compares the fractions exactly, so that ties are ties.
    pub(super) fn compare(self, other: Self) -> std::cmp::Ordering {
        let scaled = |a: Self, b: Self| u128::from(a.solvable) * u128::from(b.total);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

/// How many hands a ranking lists.
pub const TOP: usize = 10;

/// The ten best hands by some score, and how far their scores tie.
///
/// Of hands with one score, the lower comes first. It serialises as the list of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Ranking<T> {
    top: Vec<T>,
    #[serde(skip)]
    scores: Vec<u64>,
    #[serde(skip)]
    more_tied: u64,
}

impl<T> Ranking<T> {
    /// Up to ten, the best first.
    pub fn top(&self) -> &[T] {
        &self.top
    }

    /// How many hands share the best score, listed or not.
    pub fn tied_first(&self) -> u64 {
        let listed = self.scores.iter().take_while(|&score| Some(score) == self.scores.first()).count();
        listed as u64 + if listed == TOP { self.more_tied } else { 0 }
    }

    /// How many hands are not listed, though they have the score of the last that is.
    pub fn more_tied(&self) -> u64 {
        self.more_tied
    }

    /// Ranks an item behind all that score as much. `item` is called only if it makes the list.
    pub(super) fn offer(&mut self, score: u64, item: impl FnOnce() -> T) {
        if let Some(&last) = self.scores.get(TOP - 1)
            && score <= last
        {
            self.more_tied += u64::from(score == last);
            return;
        }
        let place = self.scores.partition_point(|&other| other >= score);
        self.scores.insert(place, score);
        self.top.insert(place, item());
        if let Some(&dropped) = self.scores.get(TOP) {
            self.more_tied = if dropped == self.scores[TOP - 1] { self.more_tied + 1 } else { 0 };
            self.scores.truncate(TOP);
            self.top.truncate(TOP);
        }
    }
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self { top: Vec::new(), scores: Vec::new(), more_tied: 0 }
    }
}
