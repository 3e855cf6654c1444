//! The pieces of the game: numbers, steps, cards and rules.

mod catalog;
mod deck;
mod fraction;
mod hand;
mod op;
mod own_rules;
mod rules;
mod setup;
mod solutions;
mod step;
mod typed;
mod typed_cards;
pub(crate) mod typed_numbers;
mod value;
mod words;

pub(crate) use catalog::Catalog;
pub use deck::Deck;
pub(crate) use deck::{SUITS, choose};
pub(crate) use fraction::Fraction;
pub use hand::Hand;
pub(crate) use hand::{MAX_CARD, MAX_CARDS, MAX_RATED_CARDS, write_card};
pub use op::{Op, Ops};
pub use own_rules::Game;
pub use rules::{Letters, Rules, Variant};
pub(crate) use rules::{MAX_TARGET, checked_target};
pub use setup::{Preset, Setup, Targets};
pub use solutions::Solutions;
pub(crate) use solutions::check_ratable;
pub(crate) use step::{Exact, Foul, is_same, is_within_bound};
pub use step::{Number, Step};
pub use typed::TypedPuzzle;
pub(crate) use value::Value;
