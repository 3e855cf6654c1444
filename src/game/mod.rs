//! The pieces of the game: numbers, cards, rules and positions.

mod catalog;
mod deck;
mod hand;
mod moves;
mod op;
mod position;
mod rules;
mod step;
mod typed;
mod typed_numbers;
mod value;
mod winning;
mod words;

pub(crate) use catalog::Catalog;
pub use deck::Deck;
pub(crate) use deck::{SUITS, choose};
pub use hand::Hand;
pub(crate) use hand::{MAX_CARD, MAX_CARDS, MAX_RATED_CARDS, write_card};
pub use moves::{Move, Moves, moves};
pub use op::Op;
pub(crate) use op::Ops;
pub(crate) use position::Exact;
pub use position::Position;
pub(crate) use rules::{Letters, MAX_TARGET};
pub use rules::{Preset, Rules, RulesBuilder};
pub(crate) use step::Foul;
pub use step::{Number, Step};
pub(crate) use value::Value;
