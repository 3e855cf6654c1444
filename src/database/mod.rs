//! The files of a database, which `docs/reference.md` describes. Reading never solves.

mod files;
mod generate;
mod index;
mod manifest;
mod row;
mod staging;
mod table;
mod verify;

pub use generate::Generator;
pub use manifest::Totals;
pub use row::Row;
pub use table::Database;
