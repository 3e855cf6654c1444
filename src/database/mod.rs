//! The database format, described in `docs/format.md`. Nothing here solves.

mod encode;
mod folder;
mod index;
mod manifest;
mod reader;
pub mod row;
mod store;

pub use encode::{Chunk, Encoder};
pub use folder::Staging;
pub use manifest::{Manifest, rules_json};
pub use reader::Database;

/// The files of a database, in the order that they are moved into place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// First, because its header tells a later run whose files these are.
    Index,
    Hands,
    Solutions,
    Unsolvable,
    Manifest,
}

impl Table {
    pub const ALL: [Self; 5] = [Self::Index, Self::Hands, Self::Solutions, Self::Unsolvable, Self::Manifest];

    pub fn name(self) -> &'static str {
        ["index.bin", "hands.csv", "solutions.csv", "unsolvable.csv", "manifest.json"][self as usize]
    }

    /// The files of a database that keeps these solutions.
    pub fn of(kept: crate::Solutions) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&table| table != Self::Solutions || kept == crate::Solutions::All)
    }
}
