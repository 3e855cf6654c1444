use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, one_of};
use crate::rating::{Record, Solutions};

/// What hands are sorted by. It reads and displays as `difficulty`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Their cards.
    #[default]
    Hand,
    /// Their difficulty. Unsolvable hands have none, and come last.
    Difficulty,
    /// Their number of distinct solutions.
    Solutions,
}

impl Order {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Hand, Self::Difficulty, Self::Solutions];

    pub(super) fn check(self, solutions: Solutions) -> Result<()> {
        if self == Self::Hand { Ok(()) } else { solutions.require_ratings(&format!("sorting by {self}")) }
    }

    /// Whether the record has no place in this order, and if it has, which. The cards break ties.
    pub(super) fn key(self, record: &Record) -> (bool, u32) {
        match self {
            Self::Hand => (false, 0),
            Self::Difficulty => record.rating.map_or((true, 0), |rating| (false, rating.tenths.into())),
            Self::Solutions => (false, record.solutions.len() as u32),
        }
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
