//! The database format, described in `docs/format.md`. Reading never solves.

mod draft;
mod files;
mod generate;
mod index;
mod manifest;
mod row;
mod staging;
mod table;
mod verify;

pub use draft::{create_draft, sync};
pub use generate::Generator;
pub use manifest::Totals;
pub use row::Row;
pub use table::Database;
