//! Results on their way out: an [`Out`] takes a document, and [`Rows`] put a result on each line of one.

mod draft;
mod out;
mod record;
mod rows;

pub use out::*;
pub use record::*;
pub use rows::*;
