//! The database format, described in `docs/format.md`. Reading never solves.

mod encode;
mod files;
mod generate;
mod index;
mod manifest;
mod old;
mod row;
mod staging;
mod store;
mod table;
mod verify;

pub use generate::{Generator, generate};
use manifest::Manifest;
pub use manifest::Totals;
pub use row::Row;
pub use staging::sync;
pub use table::Database;

use crate::game::Solutions;

/// The files of a database, in the order that they are moved into place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DataFile {
    /// First, because its header tells a later run whose files these are.
    Index,
    Hands,
    Solutions,
    Unsolvable,
    Manifest,
}

/// Something for each file, indexed by `DataFile`.
type PerFile<T> = [T; DataFile::ALL.len()];

impl DataFile {
    const ALL: [Self; 5] = [Self::Index, Self::Hands, Self::Solutions, Self::Unsolvable, Self::Manifest];

    fn name(self) -> &'static str {
        Database::FILE_NAMES[self as usize]
    }

    /// The files of a database that holds these solutions.
    fn of(solutions: Solutions) -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&file| file != Self::Solutions || solutions == Solutions::All)
    }

    /// Those of them that the manifest lists: all but itself.
    fn listed(solutions: Solutions) -> impl DoubleEndedIterator<Item = Self> {
        Self::of(solutions).filter(|&file| file != Self::Manifest)
    }
}
