//! A deal may mix solvable and unsolvable puzzles, which are counted and drawn apart.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    Solvable,
    Unsolvable,
}

impl Solvability {
    pub const BOTH: [Self; 2] = [Self::Solvable, Self::Unsolvable];

    pub fn of(is_solvable: bool) -> Self {
        if is_solvable { Self::Solvable } else { Self::Unsolvable }
    }

    pub fn adjective(self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
        }
    }
}

/// One value for the solvable puzzles, and one for the unsolvable.
#[derive(Clone, Copy, Debug, Default)]
pub struct BySolvability<T> {
    pub solvable: T,
    pub unsolvable: T,
}

impl<T> BySolvability<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> BySolvability<U> {
        BySolvability { solvable: convert(self.solvable), unsolvable: convert(self.unsolvable) }
    }
}

impl BySolvability<usize> {
    pub fn total(self) -> usize {
        self.solvable.saturating_add(self.unsolvable)
    }
}

impl<T> Index<Solvability> for BySolvability<T> {
    type Output = T;

    fn index(&self, solvability: Solvability) -> &T {
        match solvability {
            Solvability::Solvable => &self.solvable,
            Solvability::Unsolvable => &self.unsolvable,
        }
    }
}

impl<T> IndexMut<Solvability> for BySolvability<T> {
    fn index_mut(&mut self, solvability: Solvability) -> &mut T {
        match solvability {
            Solvability::Solvable => &mut self.solvable,
            Solvability::Unsolvable => &mut self.unsolvable,
        }
    }
}
