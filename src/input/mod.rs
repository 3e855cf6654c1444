//! Hands, answers and files as people write them.

#[cfg(feature = "cli")]
mod cells;
mod hand;
#[cfg(feature = "cli")]
mod layout;
#[cfg(feature = "cli")]
mod lines;
mod reply;
#[cfg(feature = "cli")]
mod rows;

pub use hand::read_card;
#[cfg(feature = "cli")]
pub use layout::{Columns, Entry};
#[cfg(feature = "cli")]
pub use lines::Lines;
pub use reply::{Answer, find_answer};
#[cfg(feature = "cli")]
pub use rows::Rows;
