//! Filters, dealing and the worksheet.

#![allow(missing_docs)]

mod deal;
mod faces;
mod filter;
mod worksheet;

pub use deal::{Dealer, Shoe};
pub use faces::{Face, instructions, lay_out};
pub use filter::Filter;
pub use worksheet::worksheet;
