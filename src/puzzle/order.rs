use crate::error::Result;
use crate::game::Solutions;
use crate::named::named;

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

named!(Order, "an order", { Hand => "hand", Difficulty => "difficulty", Solutions => "solutions" });

impl Order {
    /// Whether it can be had only from all of a hand's solutions.
    pub fn needs_ratings(self) -> bool {
        self != Self::Hand
    }

    pub(super) fn check(self, solutions: Solutions) -> Result<()> {
        if self.needs_ratings() { solutions.require_ratings(&format!("sorting by {self}")) } else { Ok(()) }
    }
}
