//! Files as people save them.

mod cells;
mod layout;
mod lines;
mod rows;
mod subject;

use std::io;
use std::path::Path;

pub use layout::{Columns, Entry};
pub use rows::Rows;
pub use subject::Subject;

pub fn unreadable(path: &Path, cause: io::Error) -> anyhow::Error {
    anyhow::anyhow!("cannot read {}: {cause}; check the path and its permissions", path.display())
}
