use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, one_of};
use crate::game::Solutions;

/// What hands are sorted by. It reads and displays as `difficulty`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Their cards.
    #[default]
    Hand,
    /// Their difficulty, before it is rounded or capped. Unsolvable hands have none, and come last.
    Difficulty,
    /// Their number of distinct solutions.
    Solutions,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Hand, Self::Difficulty, Self::Solutions];

    /// Whether it can be had only from all of a hand's solutions.
    pub fn needs_ratings(self) -> bool {
        self != Self::Hand
    }

    pub(super) fn check(self, solutions: Solutions) -> Result<()> {
        if self.needs_ratings() { solutions.require_ratings(&format!("sorting by {self}")) } else { Ok(()) }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["hand", "difficulty", "solutions"][*self as usize])
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(Self::ALL, name, "an order")
    }
}
