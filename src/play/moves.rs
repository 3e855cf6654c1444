//! Every step that can be played from a position.

use serde::{Serialize, Serializer};

use super::position::Position;
use crate::error::Result;
use crate::game::{Exact, Op, Rules, Step, Variant};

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
        Ok(Move { step, solvable: !is_lost && position.is_solvable(rules)?, numbers: position })
    };
    let mut moves = position.steps(rules)?.into_iter().map(judge).collect::<Result<Vec<_>>>()?;
    // `2!` changes nothing, so a player who always takes the first move must not be given it.
    moves.sort_by_key(|next| (!next.solvable, next.numbers == position));
    let solvable = position.is_won(rules) || moves.iter().any(|next| next.solvable);
    Ok(Moves { numbers: position, target: rules.target(), solvable, moves, variant: rules.variant() })
}

/// The outcome of [`moves`]. It serialises as the tool's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Moves {
    /// The position that they start from.
    pub numbers: Position,
    /// The number to make.
    pub target: u32,
    /// Whether the target is made, or can still be.
    pub solvable: bool,
    /// The moves, those that can still win first.
    pub moves: Vec<Move>,
    /// What a step may do.
    #[serde(flatten)]
    pub variant: Variant,
}

impl Moves {
    /// The moves, those that can still win first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// A legal step, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The step.
    #[serde(flatten, serialize_with = "in_parts")]
    pub step: Step,
    /// What it leaves.
    pub numbers: Position,
    /// Whether the target can be made after it.
    pub solvable: bool,
}

impl Move {
    /// The step.
    pub fn step(&self) -> Step {
        self.step
    }
}

fn in_parts<S: Serializer>(step: &Step, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Parts {
        left: Exact,
        op: Op,
        right: Option<Exact>,
        value: Exact,
    }
    let right = step.right().map(Exact);
    Parts { left: Exact(step.left), op: step.op, right, value: Exact(step.value) }.serialize(serializer)
}
