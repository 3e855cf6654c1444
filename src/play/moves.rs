use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Position;
use crate::error::Result;
use crate::game::{Exact, Rules, Step};

/// Each different legal step from a position, and whether it can still win. `a+b` and `b+a` are one step.
///
/// ```
/// let moves = make24::moves(&"8/3 3 8".parse()?, &make24::Rules::default())?;
/// assert_eq!(moves.moves()[0].step().to_string(), "3 − 8/3 = 1/3");
/// # Ok::<(), make24::Error>(())
/// ```
///
/// # Errors
/// If there are more than six numbers, or they are too large to work with exactly.
pub fn moves(position: &Position, rules: &Rules) -> Result<Moves> {
    let position = Position::new(position.numbers())?;
    // One search shows that a position is lost, and spares a search for each of its moves.
    let is_lost = matches!(position.is_solvable(rules), Ok(false));
    let judge = |(step, position): (Step, Position)| {
        Ok(Move { step, is_solvable: !is_lost && position.is_solvable(rules)?, position })
    };
    let mut moves = position.steps(rules)?.into_iter().map(judge).collect::<Result<Vec<_>>>()?;
    // `2!` changes nothing, so a player who always takes the first move must not be given it.
    moves.sort_by_key(|next| (!next.is_solvable, next.position == position));
    let is_solvable = position.is_won(rules) || moves.iter().any(Move::is_solvable);
    Ok(Moves { position, target: rules.target(), is_solvable, moves })
}

/// The outcome of [`moves`]. It serialises as the tool's JSON.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Moves {
    #[serde(rename = "numbers")]
    position: Position,
    target: u32,
    #[serde(rename = "solvable")]
    is_solvable: bool,
    moves: Vec<Move>,
}

impl Moves {
    /// The position that they start from.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// Whether the target is made, or can still be.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The moves, those that can still win first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// A legal step, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    step: Step,
    position: Position,
    is_solvable: bool,
}

impl Move {
    /// The step.
    pub fn step(&self) -> Step {
        self.step
    }

    /// What it leaves.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the target can be made after it.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Move", 6)?;
        json.serialize_field("left", &Exact(self.step.left))?;
        json.serialize_field("op", &self.step.op)?;
        json.serialize_field("right", &self.step.right().map(Exact))?;
        json.serialize_field("value", &Exact(self.step.value))?;
        json.serialize_field("numbers", &self.position)?;
        json.serialize_field("solvable", &self.is_solvable)?;
        json.end()
    }
}
