//! Files as people save them. Each module uses only those before it:
//!
//! - `text` cuts a file into lines, without parsing them;
//! - `columns` says by its name what a column is for;
//! - `json` holds the values of a row, and `replies` finds what is to be graded in one;
//! - `puzzle` reads a row's values as a puzzle with its rules;
//! - `table` finds a table's header, and cuts its cells;
//! - `rows` decides a file's shape, and answers its rows on all cores.

mod columns;
mod json;
mod puzzle;
mod replies;
mod rows;
mod table;
mod text;

pub use columns::Columns;
pub use puzzle::{Entry, Subject};
pub use replies::Reply;
pub use rows::{FileArgs, FileRow};
pub use text::unreadable;
