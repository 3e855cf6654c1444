//! Filters, dealing and the worksheet.

mod deal;
mod dealer;
mod draw;
mod faces;
mod filter;
mod luck;
mod order;
mod shoe;
mod source;
mod worksheet;

pub use deal::Deal;
pub use dealer::Dealer;
pub use faces::Face;
pub use filter::Filter;
pub use order::Order;
pub use shoe::Shoe;

/// A hand and its target.
type Puzzle = (crate::game::Hand, u32);

/// Something for the solvable puzzles, and something for the unsolvable.
type Kinds<T> = [T; 2];
const SOLVABLE: usize = 0;
const UNSOLVABLE: usize = 1;
