//! Files as people save them. A [`Source`] cuts the text into rows, its first rows decide its
//! [`Shape`](shape::Shape), and any thread can then read any row.

mod cells;
mod chat;
mod columns;
mod document;
mod feed;
mod field;
mod framing;
mod header;
mod rows;
mod shape;
mod source;
mod subject;
mod table;

use std::io;
use std::path::Path;

pub use chat::Answer;
pub use columns::{Columns, Entry};
pub use rows::Rows;
pub use shape::Structure;
pub use source::{RawRow, Source};
pub use subject::Subject;

pub fn unreadable(path: &Path, cause: io::Error) -> anyhow::Error {
    anyhow::anyhow!("cannot read {}: {cause}; check the path and its permissions", path.display())
}
