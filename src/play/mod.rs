//! Playing a game one step at a time: positions, their moves, and hints from them.

mod hints;
mod moves;
mod position;

pub use moves::{Move, Moves, moves};

pub use position::Position;
