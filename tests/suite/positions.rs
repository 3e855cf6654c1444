//! Positions and their moves.
