//! Filters, lists, deals, the shoe and worksheets.
//!
//! All of them work alike. A [`Filter`]'s conditions on cards narrow the hands of a [`Source`] to some `candidates`,
//! with no solving. Those come in some order, a `pool` tests each, and the caller takes as many as it wants.

mod candidates;
mod dealer;
mod draw;
mod filter;
mod list;
mod pool;
mod random;
mod rank;
mod sheets;
mod shoe;
mod worksheet;

pub use dealer::{Deal, Dealer, Draw};
pub use filter::Filter;
pub use pool::Source;
pub use random::Seed;
pub use rank::Order;
pub use sheets::{PuzzleList, Sheets, Worksheet};
pub use shoe::{Face, Shoe};
