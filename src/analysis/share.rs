use serde::Serialize;

/// The solvable part of some hands, deals or draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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

/// How hands are counted. The two can rank cards and targets differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Each set of values counts once.
    Hands,
    /// Each hand counts as often as a shuffled deck gives it.
    Deals,
}
