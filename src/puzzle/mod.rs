//! Filters, lists, deals, the shoe and worksheets.
//!
//! A [`Dealer`] checks its choices and gathers them in a `Pool`: the puzzles that it may deal. It draws from a small
//! pool by `lots`, and from a large one by `tries`. To add a filter, give [`Filter`] a field and test it in `admits`
//! if it looks at the cards alone, or else in `passes`. Then name it in `worksheet/choices.rs`.

mod band;
mod deal;
mod dealer;
mod faces;
mod filter;
mod limits;
mod list;
mod lots;
mod matcher;
mod order;
mod pool;
mod random;
mod rank;
mod repeat;
mod shoe;
mod solvability;
mod space;
mod tries;
mod worksheet;

pub use deal::Deal;
pub use dealer::Dealer;
pub use faces::Face;
pub use filter::Filter;
pub use order::Order;
pub(crate) use rank::{Rank, Ranker};
pub use shoe::Shoe;

/// A hand and its target.
type Puzzle = (crate::game::Hand, u32);
